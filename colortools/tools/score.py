"""Add how concrete and how subjective each name is."""

from collections.abc import Iterator
from typing import Annotated

from colortools.names import scores
from colortools.names.tags import Tagger
from colortools.records.record import Batch, Record
from colortools.tools.job import Job
from colortools.tools.settings import Between, checked


@checked
def score(
    job: Job, *, pos: bool = False, summary: bool = False, top: Annotated[int, Between(0)] = 10
) -> Iterator[list[Record]]:
    """Add how concrete and how subjective each name is."""
    scored = _scored(job, Tagger() if pos else None)
    if not summary:
        for batch, fields in scored:
            yield list(map(job.add, batch.records, fields))
        return
    totals = scores.Totals()
    for batch, fields in scored:
        totals.add(batch.names, fields)
    yield totals.records(top)


def _scored(job: Job, tagger: Tagger | None) -> Iterator[tuple[Batch, list[Record]]]:
    for batch in job.batches():
        results = list(map(scores.score, batch.names))
        if tagger:
            for fields, pattern in zip(results, tagger.patterns(batch.names), strict=True):
                fields["pos"] = pattern
        yield batch, results
