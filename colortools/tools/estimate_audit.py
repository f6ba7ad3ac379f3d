"""Judge how well rows' colours fit their names: the gate of --min-fit, and --worst."""

import heapq
from collections.abc import Iterable, Sequence

from colortools.curation.baseline import ExcusedNames
from colortools.errors import ColortoolsError
from colortools.records.record import Batch, Record
from colortools.tools.job import Job, ListGiven

# A row as it was read, and its new fields.
Row = tuple[Record, Record]

_MOST_NAMED = 10


class Audit:
    """Counts the rows that cannot be judged, and names the first that fit less than `min_fit`."""

    def __init__(
        self,
        job: Job,
        min_fit: float | None,
        check: bool,
        baseline: ListGiven | None,
        allowlist: ListGiven | None,
    ) -> None:
        self._job, self._min_fit, self._check = job, min_fit, check
        self._rows = self._judged = self._failed = 0
        batches = () if baseline is None else job.side_batches(baseline, same_columns=True)
        self._baseline_rows = {
            row for each in batches for row in zip(each.names, each.colors, strict=True)
        }
        self._excused = ExcusedNames(job.side_names(allowlist))

    def mark(
        self, names: Sequence[str], colors: Sequence[str | None], results: Sequence[Record]
    ) -> None:
        """Add `fits`. A row of the baseline passes whatever its fit, as does an excused name."""
        if self._min_fit is None:
            return
        for name, color, result in zip(names, colors, results, strict=True):
            fit = result.get("fit")
            is_spared = (name, color) in self._baseline_rows or name in self._excused
            result["fits"] = None if fit is None else fit >= self._min_fit or is_spared

    def count(self, batch: Batch, results: Sequence[Record]) -> None:
        self._rows += len(results)
        self._judged += sum(map(_is_judged, results))
        colorless = sum(not record["hex"] for record in batch.records)
        self._job.counts["rows without a colour, not judged"] += colorless
        for (line, record), result in zip(batch, results, strict=True):
            if result.get("fits") is False:
                self._failed += 1
                if self._failed <= _MOST_NAMED:
                    self._job.note(f"{batch.place(line)}: {_misfit(record, result)}")

    def finish(self) -> None:
        if self._check and self._rows and not self._judged:
            raise ColortoolsError("nothing was checked: no row has both a colour and a known word")
        self._job.failed = self._check and self._failed > 0
        if self._min_fit is None or not self._judged:
            return
        total = f"rows with a fit under {self._min_fit:g}: {self._failed:,} of {self._judged:,}"
        # Among sound rows, fit is spread evenly from 0 to 1.
        if (
            self._failed
            and not self._baseline_rows
            and (by_chance := round(self._min_fit * self._judged))
        ):
            total += f"; a sound list of this length may have {by_chance:,}"
        self._job.note(total)
        if self._failed > _MOST_NAMED:
            self._job.note(f"the first {_MOST_NAMED} are named; --worst {self._failed} lists all")
        if self._job.failed:
            self._job.note(
                "correct those rows, or list the ones that are meant in --allowlist FILE"
            )


def least_fitting(rows: Iterable[Row], count: int) -> list[Row]:
    """Worst first, in bounded memory: by `fit`, then `delta_e`, which is all a point model has."""
    judged = (row for row in rows if _is_judged(row[1]))
    return heapq.nsmallest(
        count, judged, key=lambda row: (row[1]["fit"] or 0, -(row[1]["delta_e"] or 0))
    )


def _is_judged(result: Record) -> bool:
    return result.get("fit") is not None or result.get("delta_e") is not None


def _misfit(record: Record, result: Record) -> str:
    listed = f"{record['name']!r} is listed as {record['hex']} ({result['color_family']})"
    suggested = f"{result['estimate']} ({result['family']})" if result["estimate"] else "others"
    return f"{listed}, but suggests {suggested}; fit {result['fit']:.4f}"
