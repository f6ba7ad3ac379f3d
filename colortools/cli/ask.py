"""ct-ask"""

from typing import TYPE_CHECKING, Any

import click

from colortools.cli import models, options
from colortools.cli.shell import tool
from colortools.cli.shown import Shown, ShownFields

if TYPE_CHECKING:
    from colortools.cli.run import Run

_ROW_COLUMNS: ShownFields = [
    "name", "hex", "estimate", Shown("family", is_answer=True), "color_family",
    Shown("delta_e", places=1), "answer",
]  # fmt: skip
_SUMMARY_COLUMNS: ShownFields = [
    "measure", "n", Shown("score", places=2, is_answer=True),
    *(Shown(key, places=2) for key in ("low", "high", "estimator", "constant", "people")),
    *(Shown(key, places=2) for key in ("difference_low", "difference_high")),
]  # fmt: skip
_SERVER = "--server http://localhost:11434/v1 --model smollm2-135m"


@tool(
    "ct-ask",
    jobs={
        "The question": "--server --model --task --prompt --summary",
        "Requests": "--parallel --timeout --refresh --temperature --seed",
    },
    shared=options.ROW_TOOL,
    fields=[
        (
            "estimate, family",
            "The colour that the model gave, and that colour's basic term. With --task name, "
            "family is the term that the model gave. Null if the answer could not be read.",
        ),
        ("answer, answer_model", "The answer as it came, and the model that gave it."),
        (
            "color_family, delta_e",
            "Where the row has a colour: its basic term, and its CIEDE2000 from the estimate.",
        ),
        (
            "measure, score, low, high",
            "With --summary: delta_e, the mean error, or right_family, the share of right "
            "families; its value for the model; and the 95% interval.",
        ),
        (
            "estimator, difference, difference_low, difference_high",
            "The score of ct-estimate on the same rows, the model's score less that, and the 95% "
            "interval of this difference.",
        ),
        ("constant, constant_guess", "The score of the best single answer, and that answer."),
        (
            "people, n_people",
            "Where rows give different answers to one question: how one such answer scores "
            "against another, and on how many rows.",
        ),
        (
            "n, n_questions, n_unreadable",
            "The rows scored, the distinct questions among them, and the rows left out for an "
            "answer that could not be read.",
        ),
        (
            "n_seen, n_unestimated",
            "The rows whose name ct-estimate was trained on, and those for which it has no "
            "colour and so makes the constant guess.",
        ),
        (
            "judged_by, n_without_term",
            "The field that the right answer comes from; and with --task name, the rows left out "
            "because their name says no colour term.",
        ),
        ("task, higher_is_better", "The task, and whether a higher score is the better one."),
    ],
    examples=[
        ("A model's colour for a name", f'ct-ask -n "dusty rose" {_SERVER}'),
        ("Is it better than ct-estimate on your list?", f"ct-ask names.csv --summary {_SERVER}"),
    ],
)
@models.server
@click.option("--model", metavar="NAME", help="The model's name on the server.")
@click.option(
    "--task",
    type=click.Choice(["color", "name"]),
    help="Ask for each name's colour, or for each colour's basic term. Default: color.",
)
@click.option(
    "--prompt",
    metavar="TEXT",
    help="Your own question, with {} where the name goes, or with --task name the hex code.",
)
@click.option(
    "--summary",
    is_flag=True,
    help="Write the model's scores beside ct-estimate's and a constant guess's, not the rows.",
)
@models.temperature
@options.seed
@models.sending_requests
def main(run: "Run", **settings: Any) -> None:
    """Ask a chat model on a server for each name's colour, or for each colour's basic term."""
    from colortools.tools.ask import ask

    records = ask(run.job, **options.given(settings))
    if settings["summary"]:
        run.write(records, _SUMMARY_COLUMNS, only_these=True)
        run.legend("The difference is score less estimator. For delta_e, lower is better.")
    else:
        run.write(records, _ROW_COLUMNS)
