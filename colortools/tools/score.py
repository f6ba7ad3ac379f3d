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
        for batch, fields in scored:
            yield list(map(job.add, batch.records, fields))
        return
    totals = scores.Totals()
    for batch, fields in scored:
        totals.add(batch.names, fields)
    yield totals.records(top)


def _scored(
    job: Job, tagger: Tagger | None, assume_english: bool
) -> Iterator[tuple[Batch, list[Record]]]:
    for batch in job.batches():
        names = batch.names
        results = [scores.score(name, assume_english) for name in names]
        unscored = [fields["subjectivity"] for fields in results].count(None)
        job.counts["names that are not English, left null (see --assume-english)"] += (
            unscored - names.count("")
        )
        if tagger:
            for fields, pattern in zip(results, tagger.patterns(names), strict=True):
                fields["pos"] = None if fields["subjectivity"] is None else pattern
        yield batch, results
