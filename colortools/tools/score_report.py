"""ct-score --report: a record for each list, or for each part of one."""

from collections import defaultdict
from collections.abc import Sequence

from colortools.curation.entry import Entry, entries_of
from colortools.curation.report import Reporter, yardsticks
from colortools.errors import ColortoolsError
from colortools.estimation.estimator import Estimator
from colortools.names.languages import load
from colortools.names.scores import score_all
from colortools.records.record import Batch, Record
from colortools.records.segments import Segmenter, Segmenting
from colortools.tools.job import Job


def report(
    job: Job, by: Sequence[str], lang: str | None, trade: str | None, top: int
) -> list[Record]:
    """The most informative first."""
    segmenting = Segmenting(by)
    lists: dict[str, list[Entry]] = defaultdict(list)
    segmenters: dict[str, Segmenter] = defaultdict(lambda: Segmenter(segmenting))
    for batch in job.batches():
        for entry, record in zip(entries_of(batch), _with_scores(batch, by), strict=True):
            if entry.name:
                lists[batch.source].append(entry)
                segmenters[batch.source].add(record)
            else:
                job.counts["rows without a name, left out"] += 1
    if not lists:
        raise ColortoolsError("too few rows: --report needs one or more names")
    reporter = Reporter(Estimator(lang=lang, trade=trade), load(lang or "en"), top)
    records = [
        {
            "list": source,
            "by": segmenting.label,
            "segment": label if by else None,
            **reporter.report([entries[row] for row in rows.tolist()]),
            "yardsticks": yardsticks(),
        }
        for source, entries in lists.items()
        for label, rows in segmenters[source].groups()
        if len(rows)
    ]
    return sorted(records, key=_best_first)


def _with_scores(batch: Batch, by: Sequence[str]) -> list[Record]:
    """So that --by concreteness needs no run of ct-score before it."""
    if not by:
        return batch.records
    columns = score_all(batch.names)
    scores = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
    return [each | record for each, record in zip(scores, batch.records, strict=True)]


def _best_first(record: Record) -> tuple[bool, float, float]:
    return record["information"] is None, -(record["information"] or 0), record["vague"]
