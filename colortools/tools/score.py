"""Add how concrete and how subjective each name is."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from colortools.names import scores
from colortools.names.tags import Tagger
from colortools.records.record import Batch, Columns, Record
from colortools.tools.job import Job
from colortools.tools.settings import Between, checked
from colortools.tools.workers import worked


@checked
def score(
    job: Job,
    *,
    pos: bool = False,
    assume_english: bool = False,
    summary: bool = False,
    top: Annotated[int, Between(0)] = 10,
) -> Iterator[list[Record]]:
    """Add how concrete and how subjective each name is."""
    scored = _scored(job, Tagger() if pos else None, assume_english)
    if not summary:
        for batch, columns in scored:
            yield job.add_columns(batch.records, columns)
        return
    totals = scores.Totals()
    for batch, columns in scored:
        totals.add(batch.names, columns)
    yield totals.records(top)


def _scored(
    job: Job, tagger: Tagger | None, assume_english: bool
) -> Iterator[tuple[Batch, Columns]]:
    work = partial(scores.score_all, assume_english=assume_english)
    for batch, columns in worked(work, job.batches(), job.may_fork):
        foreign = columns["subjectivity"].count(None) - columns["words"].count(None)
        job.counts["names that are not English, left null (see --assume-english)"] += foreign
        if tagger:
            pairs = zip(tagger.patterns(batch.names), columns["subjectivity"], strict=True)
            columns["pos"] = [None if scored is None else pattern for pattern, scored in pairs]
        yield batch, columns
