"""ct-filter"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from colortools.cli import options
from colortools.cli.shell import tool

if TYPE_CHECKING:
    from colortools.cli.run import Run

_RULES = "not-english, url, mashing, repeats, code, no-letters, too-many-words"


@tool(
    "ct-filter",
    jobs={
        "Repeats, near colours and typos": (
            "--duplicates --near-duplicates --min-distance --spelling --against"
        ),
        "Keeping and checking the result": "--rejects --check --baseline --allowlist",
        "Language and spam": (
            "--lang --allow --blocklist --max-words --max-repeat --english-margin"
        ),
        "Empty cells": "--require-name --require-color",
    },
    shared=options.ROW_TOOL,
    fields=[
        (
            "reason",
            f"On rejected rows, every reason, with commas between: {_RULES}, blocklist, typo, "
            "duplicate, near-duplicate, too-close, empty, no-color, overlong; or with "
            "--skip-bad, bad-row and the cause. Rows that pass gain no field.",
        ),
        ("line", "On rejected rows: the line, or the item of a JSON document."),
        ("suggestion", "For a typo: the name as it was probably meant."),
        ("other, other_hex, other_line", "For a clash: the other row's name, colour and line."),
        ("distance", "The CIEDE2000 between the two rows, or null if one has no colour."),
        (
            "second_other, second_other_hex, second_other_line, second_distance",
            "The row that the colour is too close to, where the name clashes with another.",
        ),
        ("file, other_file, second_other_file", "The files of those lines, if there are several."),
    ],
    examples=[
        (
            "Clean a list, and keep what was dropped",
            "ct-filter names.csv --rejects rejects.csv -o clean.csv",
        ),
        (
            "Review new names against a list",
            "ct-filter new.csv --against names.csv --near-duplicates --min-distance 0.7 --spelling",
        ),
        (
            "A gate on what has changed",
            "ct-filter names.csv --baseline old.csv --near-duplicates --check > /dev/null",
        ),
    ],
)
@click.option(
    "--against",
    type=options.INPUT_FILE,
    multiple=True,
    help="A list that the rows are to join. Implies --duplicates. Repeatable.",
)
@click.option(
    "--baseline",
    type=options.INPUT_FILE,
    help="An earlier version of the list. Only the names and colours that changed are judged.",
)
@click.option(
    "--duplicates",
    is_flag=True,
    help="Drop repeats, whatever their case, spacing, punctuation, accents or grey/gray.",
)
@click.option(
    "--near-duplicates", is_flag=True, help="Also ignore plurals, small words and word order."
)
@click.option(
    "--min-distance",
    type=float,
    metavar="D",
    help="Drop a colour within CIEDE2000 D of an earlier one, or of one in --against.",
)
@click.option("--spelling", is_flag=True, help="Drop likely typos, and suggest what was meant.")
@click.option(
    "--allowlist",
    type=options.INPUT_FILE,
    help="Whole names that pass every rule, though other rows are still compared with them. "
    "Their words count as neither typos, foreign words nor spam.",
)
@click.option(
    "--blocklist",
    type=options.INPUT_FILE,
    help="Drop names that hold a word or phrase of this list, as whole words.",
)
@click.option("--lang", metavar="CODE", help="The language to keep, such as fr. Default: en.")
@click.option(
    "--allow", multiple=True, metavar="RULE", help=f"Turn a rule off: {_RULES}, or all. Repeatable."
)
@click.option(
    "--max-words",
    type=int,
    metavar="N",
    help="Drop names of more words. Default: 5, or 12 in a product's title; 0 for any.",
)
@click.option(
    "--max-repeat",
    type=int,
    metavar="N",
    help="The longest run of one character. Default: 3; 0 for any.",
)
@click.option(
    "--english-margin",
    type=float,
    metavar="X",
    help="Drop a name that is 10^X times as likely in another language. Default: 1.5.",
)
@click.option("--require-name", is_flag=True, help="Drop rows with no name. By default they pass.")
@click.option("--require-color", is_flag=True, help="Drop rows with no colour.")
@click.option(
    "--rejects",
    type=options.OutputPath(),
    metavar="FILE",
    help="Keep the dropped rows, in the form that the extension says. Needed if -o is the input.",
)
@click.option(
    "--check", is_flag=True, help="Exit 1 if any row is dropped, or half of --baseline is gone."
)
def main(run: "Run", **settings: Any) -> None:
    """Drop foreign names and spam, and on request repeats, typos and near colours."""
    from colortools.tools.filter import filter

    # Plain strings would be taken for names.
    settings["against"] = tuple(map(Path, settings["against"]))
    run.write(filter(run.job, **options.given(settings)), ["name", "hex"])
