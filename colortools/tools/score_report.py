"""ct-score --report and --findings, which judge each list or each part of one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from colortools.curation.entry import Entry, entries_of
from colortools.curation.findings import Review, review
from colortools.curation.report import report
from colortools.errors import ColortoolsError
from colortools.lists.shops import is_shop_row
from colortools.names.scores import score_all
from colortools.records.record import Batch, Record
from colortools.records.segments import Segmenter, Segmenting
from colortools.tools.job import Job, ListGiven


class ReviewedList(NamedTuple):
    """`by` and `segment` say which part of the file this is. They are None for a whole file."""

    source: str
    by: str | None
    segment: str | None
    review: Review


def reviewed_lists(
    job: Job, by: Sequence[str], lang: str | None, trade: str | None, allowlist: ListGiven | None
) -> Iterator[ReviewedList]:
    """Review each input, or with `by` each of its parts."""
    allowed, segmenting = job.side_names(allowlist), Segmenting(by)
    lists: dict[str, list[Entry]] = defaultdict(list)
    segmenters: dict[str, Segmenter] = defaultdict(lambda: Segmenter(segmenting))
    seen = set()
    for batch in job.batches():
        for entry, record in zip(entries_of(batch), _with_scores(batch, by), strict=True):
            # The reader has counted the rows without a name.
            if not entry.name:
                continue
            # A shop has a colour once for each size and product, and that is no fault.
            key = (batch.source, entry.name, entry.color, *(str(record.get(each)) for each in by))
            if key in seen and is_shop_row(record):
                job.counts["variants that repeat a colour's name, left out"] += 1
                continue
            seen.add(key)
            lists[batch.source].append(entry)
            segmenters[batch.source].add(record)
    for source, entries in lists.items():
        for label, rows in segmenters[source].groups():
            if len(rows):
                part = [entries[row] for row in rows.tolist()]
                reviewed = review(part, lang=lang, trade=trade, allowed=allowed)
                yield ReviewedList(source, segmenting.label, label if by else None, reviewed)


def reports(lists: Iterator[ReviewedList], most_weak: int) -> list[Record]:
    """Make a record for each list, the clearest list first."""
    records = [
        {"list": source, "by": by, "segment": segment, **report(reviewed, most_weak)}
        for source, by, segment, reviewed in lists
    ]
    if not records:
        raise ColortoolsError("too few rows: --report needs one or more names")
    return sorted(records, key=_best_first)


def findings(job: Job, lists: Iterator[ReviewedList], most: int | None) -> Iterator[list[Record]]:
    """Give each list's rows to mend, worst first, and count them on stderr."""
    for source, _, segment, reviewed in lists:
        origin: Record = {"list": source} if len(job.inputs) > 1 else {}
        if segment is not None:
            origin["segment"] = segment
        yield [finding | origin for finding in reviewed.findings[:most]]
        title = "".join(f"{part}: " for part in origin.values())
        total = f"{len(reviewed.findings):,} of {len(reviewed.entries):,} rows have a finding"
        counts = ", ".join(f"{reason} {count:,}" for reason, count in reviewed.counts().items())
        job.note(f"{title}{total}: {counts}" if counts else f"{title}{total}")


def _with_scores(batch: Batch, by: Sequence[str]) -> list[Record]:
    """Add each name's scores, so that --by concreteness needs no run of ct-score before it."""
    if not by:
        return batch.records
    columns = score_all(batch.names)
    scores = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
    return [each | record for each, record in zip(scores, batch.records, strict=True)]


def _best_first(record: Record) -> tuple[bool, float, float]:
    return record["information"] is None, -(record["information"] or 0), record["vague"]
