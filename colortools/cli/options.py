"""The options that tools share."""

import math
from collections.abc import Callable
from typing import Any, TypeVar

import click

_Command = TypeVar("_Command", bound=Callable[..., Any])

INPUT_FORMATS = (
    "jsonl",
    "json",
    "csv",
    "tsv",
    "lines",
    "xkcd",
    "x11",
    "gpl",
    "css",
    "scss",
    "xlsx",
)


class OutputPath(click.Path):
    """A file that the tool writes. It may be no input, and no other output."""


class Number(click.FloatRange):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if not math.isfinite(number):
            self.fail(f"{value!r} is not a finite number.", param, ctx)
        return number

    def _describe_range(self) -> str:
        return ""


class Count(click.IntRange):
    """A whole number. Its range shows in errors, and not in --help."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = click.INT.convert(value, param, ctx)
        least, most = self.min or 0, self.max or 2**32 - 1
        if not least <= number <= most:
            span = f"from {least} to {most:,}" if self.max or number > most else f"{least} or more"
            self.fail(f"{number} is out of range; give {span}.", param, ctx)
        return number

    def _describe_range(self) -> str:
        return ""


def given(settings: dict[str, Any]) -> dict[str, Any]:
    """The flags that the user typed. The defaults of the rest stand in the tool's signature."""
    return {key: value for key, value in settings.items() if value not in (None, ())}


INPUT = (
    click.Argument(["files"], nargs=-1, type=click.Path(allow_dash=True, readable=False)),
    click.Option(
        ["-n", "--name", "names"],
        multiple=True,
        metavar="NAME",
        help="A name, given directly. Repeatable.",
    ),
    click.Option(
        ["--name-field"], metavar="COLUMN", help="The names: a header, or a number from 1."
    ),
    click.Option(["--color-field"], metavar="COLUMN", help="The colours: one column, or R,G,B."),
    click.Option(
        ["--input-format"],
        type=click.Choice(INPUT_FORMATS, case_sensitive=False),
        metavar="FORM",
        help=f"Override the guess: {', '.join(INPUT_FORMATS)}.",
    ),
    click.Option(["--sheet"], metavar="TITLE", help="The worksheet of an xlsx file."),
    click.Option(["--skip-bad"], is_flag=True, help="Skip and count bad rows, and go on."),
)
OUTPUT = (
    click.Option(
        ["--format", "output_format"],
        type=click.Choice(["jsonl", "csv", "table"], case_sensitive=False),
        metavar="FORM",
        help="jsonl, csv or table. Default: table on a terminal, csv for -o *.csv, else jsonl.",
    ),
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

seed = click.option(
    "--seed", type=Count(0), default=0, metavar="N", help="Random seed. Default: 0."
)
device = click.option(
    "--device", metavar="NAME", help="cpu, cuda or mps. Default: a GPU when there is one."
)
dtype = click.option(
    "--dtype",
    type=click.Choice(["float32", "bfloat16"]),
    default="float32",
    help="bfloat16 is less exact, and faster where the processor has it.",
)
SEGMENTING = ("by", "bins", "binning", "merge_unrated")


def segmenting(command: _Command) -> _Command:
    """The options that make a `Segmenting`."""
    for option in (
        click.option(
            "--merge-unrated",
            is_flag=True,
            help="Bin scores with no coverage too, as the paper does.",
        ),
        click.option(
            "--binning",
            type=click.Choice(["width", "quantile"]),
            default="width",
            help="Bins of equal width (default), or of equal size.",
        ),
        click.option(
            "--bins", type=Count(1, 100), metavar="N", help="Bins of a numeric field. Default: 5."
        ),
        click.option("--by", metavar="FIELD", help="Segment on a numeric or categorical field."),
    ):
        command = option(command)
    return command
