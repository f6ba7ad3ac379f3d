"""Download a public corpus once into the cache, and read its rows."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from colortools.corpora.colornames import read_colornames
from colortools.corpora.download import fetch
from colortools.corpora.munroe import read_munroe
from colortools.corpora.sources import CORPORA
from colortools.errors import SettingError
from colortools.records.record import Record
from colortools.tools.job import Job
from colortools.tools.settings import checked


@checked
def data(
    job: Job,
    *,
    corpus: Literal["munroe", "colornames", "fasttext"],
    split: Literal["train", "dev", "test"] | None = None,
    archive: str | None = None,
    url: str | None = None,
    refresh: bool = False,
) -> Iterator[list[Record]] | Path:
    """Give the rows of a corpus. For fasttext, which has no rows, give the path of its vectors."""
    if split and corpus != "munroe":
        raise SettingError(f"{corpus} has no splits; leave out --split")
    if archive and (url or refresh):
        raise SettingError("--from downloads nothing; leave out --url and --refresh")
    source = CORPORA[corpus]
    job.note(f"{source.credit} From {archive or url or source.url}")
    path = Path(archive or fetch(url or source.url, source.file_name, job.progress, refresh))
    if corpus == "fasttext":
        return path.absolute()
    job.progress("reading")
    if corpus == "munroe":
        return read_munroe(path, split or "train")
    return read_colornames(path, job.counts)
