"""The options that divide the rows into segments."""

import click

from colortools.cli import options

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
        "--merge-unrated",
        is_flag=True,
        help="Also bin names that have no rated word, as Loyola et al. do.",
    ),
)


def segmenting(command: options.Command) -> options.Command:
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
