"""The usual output of ct-estimate: the input's rows, or the worst of them, with new fields."""

import heapq
import itertools
from collections.abc import Iterable, Iterator, Sequence

from colortools.estimation.estimates import Estimates
from colortools.records.record import Batch
from colortools.tools.job import Job

# A batch of rows, and what was estimated for them.
Estimated = tuple[Batch, Estimates]

_NO_SWATCH = {
    "none": "rows with no swatch, as the name says no colour (a size, a code or unknown words)",
    "vague": "rows with no swatch, as the name is too vague (see --min-confidence)",
    "multi": "rows with no swatch, as the name is of a pattern or several colours",
    "clear": "rows with no swatch, as the name says clear",
}


def count_missing_swatches(job: Job, estimates: Estimates) -> None:
    pairs = zip(estimates.kind, estimates.estimate, strict=True)
    kinds = (kind for kind, swatch in pairs if not swatch)
    job.counts.update(_NO_SWATCH[kind] for kind in kinds if kind in _NO_SWATCH)
    with_swatch = itertools.compress(estimates.family, estimates.estimate)
    if ungrouped := list(with_swatch).count(None):
        job.counts["rows with no family, as their colour is near none in --families"] += ungrouped


def with_new_fields(job: Job, batch: Batch, estimates: Estimates) -> Batch:
    for rows, columns in estimates.by_fields():
        job.add_columns([batch.records[row] for row in rows], columns)
    return batch


def least_fitting(estimated: Iterable[Estimated], count: int) -> Iterator[Estimated]:
    """Yield one batch of the rows that fit least, worst first. Memory grows only with `count`."""
    kept: list[Estimated] = []
    for each in estimated:
        kept.append(_worst_of(each, count))
        if sum(len(estimates) for _, estimates in kept) > 2 * count:
            kept = [_worst_of(joined(kept), count)]
    if kept:
        yield _worst_of(joined(kept), count)


def joined(parts: Sequence[Estimated]) -> Estimated:
    batches, estimates = zip(*parts, strict=True)
    return Batch.joined(batches), Estimates.joined(estimates)


def _worst_of(estimated: Estimated, count: int) -> Estimated:
    """Rank by `fit`, and then by `delta_e`, which is all that a point model gives."""
    batch, estimates = estimated
    measures = enumerate(zip(estimates.fit, estimates.delta_e, strict=True))
    ranks = [
        (fit or 0, -(distance or 0), row)
        for row, (fit, distance) in measures
        if fit is not None or distance is not None
    ]
    rows = [row for _, _, row in heapq.nsmallest(count, ranks)]
    return batch.select(rows), estimates.select(rows)
