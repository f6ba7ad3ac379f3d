"""ct-data"""

import os
from typing import TYPE_CHECKING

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
    type=click.Path(exists=True, dir_okay=False),
    help="An archive on disk, in place of the download.",
)
@click.option("--url", metavar="URL", help="Download from this address instead.")
@click.option("--refresh", is_flag=True, help="Download again; colornames changes daily.")
def main(
    run: "Run", corpus: str, split: str | None, archive: str | None, url: str | None, refresh: bool
) -> None:
    """Download a public corpus once into your cache, and write its rows."""
    from colortools.corpora.colornames import read_colornames
    from colortools.corpora.download import fetch
    from colortools.corpora.munroe import read_munroe
    from colortools.corpora.sources import SOURCES
    from colortools.errors import SettingError

    if split and corpus != "munroe":
        raise SettingError(f"{corpus} has no splits; leave out --split")
    source = SOURCES[corpus]
    run.note(f"{source.credit} From {archive or url or source.url}")
    path = archive or fetch(url or source.url, source.file_name, run.progress.show, refresh)
    run.progress.show("reading", at_once=corpus != "fasttext")
    if corpus == "munroe":
        run.write(read_munroe(path, split or "train"))
    elif corpus == "colornames":
        run.write(read_colornames(path, run.job.counts))
    else:
        with run.open_output() as stream:
            stream.write(os.fsencode(os.path.abspath(path)) + b"\n")
            stream.flush()
