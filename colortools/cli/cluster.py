"""ct-cluster"""

from typing import TYPE_CHECKING, Any

import click

from colortools.cli import options
from colortools.cli.shell import tool
from colortools.cli.shown import Shown, ShownFields

if TYPE_CHECKING:
    from colortools.cli.run import Run

_COLUMNS: ShownFields = [
    "name", "hex", "cluster", "cluster_label", "cluster_hex", Shown("cluster_distance", places=2),
]  # fmt: skip
_GAP_COLUMNS: ShownFields = ["hex", Shown("distance", places=2), "other", "other_hex"]


@tool(
    "ct-cluster",
    shared=options.ROW_TOOL,
    fields=[
        ("cluster", "A number from 0, largest first. Null for a row with no colour or embedding."),
        ("cluster_label", "The cluster's typical words and mean colour."),
        ("cluster_hex", "That mean colour, taken in Lab."),
        ("cluster_distance", "How far the row is from its cluster's centre. Small is typical."),
        (
            "hex, distance, other, other_hex",
            "With --gaps: a colour to name, the CIEDE2000 to the nearest listed colour, and that "
            "one's name and colour. The farthest comes first.",
        ),
    ],
    examples=[
        ("Group a list by colour", "ct-cluster names.csv --k 12"),
        ("The twenty colours to name next", "ct-cluster names.csv --gaps 20"),
        (
            "Then by spelling, keeping both",
            "ct-cluster names.csv | ct-embed --model ngrams | "
            "ct-cluster --on embedding --prefix text_",
        ),
    ],
)
@click.option(
    "--on",
    metavar="[color|embedding]",
    help="Lab colours, or embeddings at unit length. Default: color.",
)
@click.option("--k", type=int, metavar="N", help="Clusters. Default: 12.")
@click.option(
    "--sample",
    type=int,
    metavar="N",
    help="Rows to fit on; all are then assigned. Default: 20000.",
)
@click.option(
    "--gaps",
    type=int,
    metavar="N",
    help="In place of the rows, write the N sRGB colours farthest from any listed one.",
)
@options.seed
def main(run: "Run", **settings: Any) -> None:
    """Group rows by colour or by embedding, or find the colours that a list lacks."""
    from colortools.tools.cluster import cluster

    columns = _GAP_COLUMNS if settings["gaps"] else _COLUMNS
    run.write(cluster(run.job, **options.given(settings)), columns)
