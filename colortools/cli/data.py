"""ct-data"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from colortools.cli import options
from colortools.cli.shell import tool

if TYPE_CHECKING:
    from colortools.cli.run import Run


@tool(
    "ct-data",
    shared=options.OUTPUT,
    fields=[
        ("name, hex", "Each row of munroe or colornames. For fasttext the output is one path."),
        ("votes", "For colornames."),
    ],
    examples=[
        ("The survey of White et al.", "ct-data munroe --split train -o train.jsonl"),
        (
            "The corpus of Loyola et al., from an archive on disk",
            "ct-data colornames --from colornames.zip | ct-filter -o clean.jsonl",
        ),
    ],
)
@click.argument("corpus", type=click.Choice(["munroe", "colornames", "fasttext"]))
@click.option(
    "--split", type=click.Choice(["train", "dev", "test"]), help="For munroe. Default: train."
)
@click.option(
    "--from",
    "archive",
    type=options.INPUT_FILE,
    help="An archive on disk, in place of the download.",
)
@click.option("--url", metavar="URL", help="Download from this address instead.")
@click.option("--refresh", is_flag=True, help="Download again; colornames changes daily.")
def main(run: "Run", **settings: Any) -> None:
    """Download a public corpus once into your cache, and write its rows."""
    from colortools.tools.data import data

    result = data(run.job, **options.given(settings))
    if not isinstance(result, Path):
        run.write(result)
        return
    with run.open_output() as stream:
        stream.write(bytes(result) + b"\n")
        stream.flush()
