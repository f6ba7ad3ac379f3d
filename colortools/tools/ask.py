"""Ask a served model for each name's colour, or for each colour's basic term."""

from collections.abc import Iterator

from colortools.errors import SettingError
from colortools.records.record import Batch, Output, Record
from colortools.served.model import PARALLEL, TIMEOUT, ServedModel
from colortools.tools.ask_questions import (
    Task,
    TaskName,
    answer_fields,
    chosen_task,
    question_about,
)
from colortools.tools.ask_summary import AnsweredRow, summary_records
from colortools.tools.job import Job
from colortools.tools.serving import Parallel, Temperature, Timeout
from colortools.tools.settings import Seed, checked

# Rows are written in parts of this size, while the later ones are still being asked.
_ROWS_AT_ONCE = 256


@checked
def ask(
    job: Job,
    *,
    server: str | None = None,
    model: str | None = None,
    task: TaskName = "color",
    prompt: str | None = None,
    summary: bool = False,
    temperature: Temperature = 0,
    seed: Seed = 0,
    parallel: Parallel = PARALLEL,
    timeout: Timeout = TIMEOUT,
    refresh: bool = False,
) -> Iterator[Output]:
    """Ask a served model for each name's colour, or with task="name" for each colour's basic term.

    `server` and `model` are required. The key, if one is needed, comes from COLORTOOLS_API_KEY.
    """
    if server is None:
        raise SettingError(
            "there is no default server; give --server and --model, "
            "as in --server http://localhost:11434/v1 --model smollm2-135m"
        )
    served = ServedModel(server, model, parallel, timeout, refresh, job.progress_bar)
    chosen = chosen_task(task, prompt)
    parts = _answered(job, served, chosen, summary, temperature, seed)
    if not summary:
        for part, results in parts:
            yield job.add_all(part, results)
        return
    job.writes_new_table()
    rows = [
        AnsweredRow(record["name"] or "", record["hex"], result["estimate"], result["family"])
        for part, results in parts
        for record, result in zip(part.records, results, strict=True)
    ]
    yield [each | {"answer_model": served.name} for each in summary_records(task, rows)]


def _answered(
    job: Job, served: ServedModel, task: Task, needs_color: bool, temperature: float, seed: int
) -> Iterator[tuple[Batch, list[Record]]]:
    """Yield the input's rows a part at a time, with the new fields of each row."""
    read = job.colored_batches if needs_color else job.batches
    for batch in read(need_name=task.shown == "name"):
        shown = [record[task.shown] for record in batch.records]
        questions = [question_about(task, each) for each in shown if each]
        replies = served.answers(questions, temperature, seed)
        if task.shown == "hex":
            job.counts["rows without a colour, not asked"] += len(shown) - len(questions)
        for part in batch.parts(_ROWS_AT_ONCE):
            answers = [next(replies) if record[task.shown] else None for record in part.records]
            results = answer_fields(task, served.name, answers, part.colors)
            job.counts["answers that could not be read, left null (see answer)"] += sum(
                result["answer"] is not None and not result["family"] for result in results
            )
            yield part, results
