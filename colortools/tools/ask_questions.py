"""The two tasks of ct-ask: what each asks about a row, and the fields that its answer gives."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from colortools.color.difference import delta_e
from colortools.color.spaces import hex_to_lab
from colortools.errors import SettingError
from colortools.estimation.families import basic_terms_of
from colortools.names.parse.tables import BASIC_TERMS
from colortools.records.record import Record
from colortools.served.questions import AnswerForm, Question, one_of, quoted

TaskName: TypeAlias = Literal["color", "name"]


class Task(NamedTuple):
    """The model is shown the row's field `shown`. The field `hidden` holds the row's own answer."""

    shown: str
    hidden: str
    prompt: str
    form: AnswerForm


TASKS = {
    "color": Task(
        shown="name",
        hidden="hex",
        prompt='Which colour does the name "{}" describe?',
        form=AnswerForm("hex", {"pattern": "^#[0-9a-fA-F]{6}$"}, "the colour's sRGB hex code"),
    ),
    "name": Task(
        shown="hex",
        hidden="name",
        prompt="Which basic colour term best describes the colour {}?",
        form=one_of("term", BASIC_TERMS),
    ),
}


def chosen_task(name: TaskName, prompt: str | None) -> Task:
    """Look up the task, and give it the user's own wording if there is one."""
    task = TASKS[name]
    if prompt is None:
        return task
    if f"{{{task.hidden}}}" in prompt:
        raise SettingError(
            f"{{{task.hidden}}} in --prompt would give the model the row's own answer; "
            f"use only {{{task.shown}}}"
        )
    prompt = prompt.replace(f"{{{task.shown}}}", "{}")
    if "{}" not in prompt:
        raise SettingError(
            f"--prompt needs {{}} where the {task.shown} goes, as in {task.prompt!r}"
        )
    return task._replace(prompt=prompt)


def question_about(task: Task, shown: str) -> Question:
    # The prompt has its own quotes round the name, or by the user's choice none.
    return Question(task.prompt.replace("{}", quoted(shown)[1:-1]), task.form)


def answer_fields(
    task: Task, model: str, answers: Sequence[str | None], colors: Sequence[str | None]
) -> list[Record]:
    """Make each row's fields from its answer (None if it was not asked) and its own colour."""
    values = [None if answer is None else task.form.read(answer) for answer in answers]
    if task.shown == "name":
        estimates, families = values, families_of(values)
    else:
        estimates, families = [None] * len(values), values
    results: list[Record] = [
        {"estimate": estimate, "family": family, "answer": answer, "answer_model": model}
        for estimate, family, answer in zip(estimates, families, answers, strict=True)
    ]
    for result, color_family in zip(results, families_of(colors), strict=True):
        if color_family:
            result |= {"color_family": color_family, "delta_e": None}
    judged = [(row, color) for row, color in enumerate(colors) if color and estimates[row]]
    errors = delta_e(
        hex_to_lab(color for _, color in judged),
        hex_to_lab(results[row]["estimate"] for row, _ in judged),
    )
    for (row, _), error in zip(judged, errors.tolist(), strict=True):
        results[row]["delta_e"] = round(error, 2)
    return results


def families_of(colors: Sequence[str | None]) -> list[str | None]:
    """Give the basic term of each colour, and None where there is no colour."""
    terms = iter(basic_terms_of(hex_to_lab(filter(None, colors))))
    return [next(terms) if color else None for color in colors]
