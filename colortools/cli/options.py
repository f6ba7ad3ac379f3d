"""The options that tools share."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

from colortools.lists import forms

Command = TypeVar("Command", bound=Callable[..., Any])

INPUT_FILE = click.Path(exists=True, dir_okay=False)
_FORMATS = (*forms.WRITTEN, "table")


class OutputPath(click.Path):
    """This type marks an option that names a file for the tool to write."""


def given(settings: dict[str, Any]) -> dict[str, Any]:
    """Keep the flags that the user typed. The tool's signature holds the others' defaults."""
    return {key: value for key, value in settings.items() if value not in (None, ())}


INPUT = (
    click.Argument(["files"], nargs=-1, type=click.Path(allow_dash=True, readable=False)),
    click.Option(
        ["-n", "--name", "names"],
        multiple=True,
        metavar="NAME",
        help="Read this name, or this #colour, in place of a file. Repeatable.",
    ),
    click.Option(
        ["--name-field"],
        metavar="COLUMN",
        help="The column of names: its header, or its number from 1.",
    ),
    click.Option(
        ["--color-field"],
        metavar="COLUMN",
        help="The column of colours, or several such as R,G,B, or none.",
    ),
    click.Option(
        ["--option"],
        multiple=True,
        metavar="TITLE",
        help="In a shop's export, the product option that holds the colour. Repeatable.",
    ),
    click.Option(
        ["--input-format"],
        type=click.Choice(list(forms.FORMS), case_sensitive=False),
        metavar="FORM",
        help="Read the input as this form: csv, yaml, lines and so on.",
    ),
    click.Option(
        ["--encoding"], metavar="NAME", help="Read the input in this text encoding, such as cp1250."
    ),
    click.Option(["--sheet"], metavar="TITLE", help="The worksheet to read in an xlsx file."),
    click.Option(
        ["--skip-bad"], is_flag=True, help="Skip rows that cannot be read, and name the first ten."
    ),
)
OUTPUT = (
    click.Option(
        ["--format", "output_format"],
        type=click.Choice(_FORMATS, case_sensitive=False),
        metavar="FORM",
        help=f"{', '.join(_FORMATS)}. By default the ending of -o decides. "
        "Without -o, it is a table on a terminal, and jsonl in a pipe.",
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
QUIET = click.Option(["-q", "--quiet"], is_flag=True, help="Show no progress, notes or counts.")
ROW_TOOL = (*INPUT, *OUTPUT, PREFIX)
SHARED = {parameter.name for parameter in (*ROW_TOOL, QUIET)} | {"version"}

seed = click.option("--seed", type=int, metavar="N", help="Random seed. Default: 0.")
device = click.option(
    "--device", metavar="NAME", help="cpu, cuda or mps. Default: a GPU when there is one."
)
