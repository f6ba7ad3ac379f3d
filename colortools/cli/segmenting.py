"""The options that divide the rows into segments."""

from collections.abc import Callable
from typing import Any, TypeVar

import click

_Command = TypeVar("_Command", bound=Callable[..., Any])

_OPTIONS = (
    click.option(
        "--by",
        multiple=True,
        metavar="FIELD",
        help="Segment on a numeric or categorical field. Repeat it to cross fields.",
    ),
    click.option("--bins", type=int, metavar="N", help="Bins of a numeric field. Default: 5."),
    click.option(
        "--binning",
        type=click.Choice(["width", "quantile"]),
        help="Bins of equal width (default), or of equal size.",
    ),
    click.option(
        "--merge-unrated", is_flag=True, help="Bin scores with no coverage too, as the paper does."
    ),
)


def segmenting(command: _Command) -> _Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
