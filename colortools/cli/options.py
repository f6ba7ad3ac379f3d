"""The options that tools share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from colortools.lists import forms

Command = TypeVar("Command", bound=Callable[..., Any])

INPUT_FILE = click.Path(exists=True, dir_okay=False)
_FORMATS = (*forms.WRITTEN, "table")


class OutputPath(click.Path):
    """A file that the tool writes. It may be no input, and no other output."""


def given(settings: dict[str, Any]) -> dict[str, Any]:
    """The flags that the user typed. The defaults of the rest stand in the tool's signature."""
    return {key: value for key, value in settings.items() if value not in (None, ())}


INPUT = (
    click.Argument(["files"], nargs=-1, type=click.Path(allow_dash=True, readable=False)),
    click.Option(
        ["-n", "--name", "names"],
        multiple=True,
        metavar="NAME",
        help="A name, or a #colour, given directly. Repeatable.",
    ),
    click.Option(
        ["--name-field"], metavar="COLUMN", help="The names: a header, or a number from 1."
    ),
    click.Option(
        ["--color-field"], metavar="COLUMN", help="The colours: one column, R,G,B, or none."
    ),
    click.Option(
        ["--option"],
        multiple=True,
        metavar="TITLE",
        help="A shop export's colour option. Repeatable. Default: Color.",
    ),
    click.Option(
        ["--input-format"],
        type=click.Choice(list(forms.FORMS), case_sensitive=False),
        metavar="FORM",
        help="Override the guess: csv, yaml, lines and so on.",
    ),
    click.Option(["--encoding"], metavar="NAME", help="Override the guess: cp1250, say."),
    click.Option(["--sheet"], metavar="TITLE", help="The worksheet of an xlsx file."),
    click.Option(["--skip-bad"], is_flag=True, help="Skip bad rows, and name the first ten."),
)
OUTPUT = (
    click.Option(
        ["--format", "output_format"],
        type=click.Choice(_FORMATS, case_sensitive=False),
        metavar="FORM",
        help=f"{', '.join(_FORMATS)}. Default: as -o ends, table on a terminal, else jsonl.",
    ),
    click.Option(["--fields"], metavar="A,B", help="Write only these fields."),
    click.Option(
        ["-o", "--output"],
        type=OutputPath(),
        metavar="FILE",
        help="Write this file, whole or not at all.",
    ),
)
PREFIX = click.Option(["--prefix"], default="", help="Put this before the names of new fields.")
QUIET = click.Option(["-q", "--quiet"], is_flag=True, help="No progress or counts.")
ROW_TOOL = (*INPUT, *OUTPUT, PREFIX)
SHARED = {parameter.name for parameter in (*ROW_TOOL, QUIET)} | {"version"}

seed = click.option("--seed", type=int, metavar="N", help="Random seed. Default: 0.")
device = click.option(
    "--device", metavar="NAME", help="cpu, cuda or mps. Default: a GPU when there is one."
)
