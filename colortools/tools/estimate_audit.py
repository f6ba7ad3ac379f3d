"""Judge how well rows' colours fit their names: the gate of ct-estimate --min-fit."""

from collections.abc import Sequence

from colortools.curation.baseline import ExcusedNames, changes_since
from colortools.curation.entry import Entry, entries_of
from colortools.errors import ColortoolsError
from colortools.estimation.estimates import Estimates
from colortools.records.record import Batch, Record
from colortools.tools.job import Job, ListGiven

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
        self._baseline = [entry for batch in batches for entry in entries_of(batch)]
        self._baseline_rows = {(entry.name or "", entry.color) for entry in self._baseline}
        # Today's rows are kept only if there is a baseline, to count those that it has lost.
        self._entries: list[Entry] = []
        self._excused = ExcusedNames(job.side_names(allowlist))

    def marks(
        self, names: Sequence[str], colors: Sequence[str | None], fits: Sequence[float | None]
    ) -> list[bool | None] | None:
        """Return the column `fits`, or None without --min-fit.

        A row of the baseline passes whatever its fit, and so does an excused name.
        """
        if self._min_fit is None:
            return None
        marks: list[bool | None] = []
        for name, color, fit in zip(names, colors, fits, strict=True):
            is_spared = (name, color) in self._baseline_rows or name in self._excused
            marks.append(None if fit is None else fit >= self._min_fit or is_spared)
        return marks

    def tally(self, batch: Batch, estimates: Estimates) -> None:
        """Count a batch's rows, and name the first few that fail."""
        self._rows += len(estimates)
        if self._baseline:
            self._entries += entries_of(batch)
        # A point model gives a distance, but no fit.
        measures = zip(estimates.fit, estimates.delta_e, strict=True)
        self._judged += sum(each != (None, None) for each in measures)
        self._job.counts["rows without a colour, not judged"] += batch.colors.count(None)
        for row, fits in enumerate(estimates.trailing.get("fits", ())):
            if fits is False:
                self._failed += 1
                if self._failed <= _MOST_NAMED:
                    problem = _misfit(batch.records[row], estimates, row)
                    self._job.note(f"{batch.place(batch.lines[row])}: {problem}")

    def finish(self) -> None:
        if self._check and self._rows and not self._judged:
            raise ColortoolsError("nothing was checked: no row has both a colour and a known word")
        changes = changes_since(self._baseline, self._entries)
        if changes.removed:
            self._job.note(changes.removal_note())
        self._job.failed = self._check and (self._failed > 0 or changes.is_half_gone)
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
        if self._check and self._failed:
            self._job.note(
                "correct those rows, or list the ones that are meant in --allowlist FILE"
            )


def _misfit(record: Record, estimates: Estimates, row: int) -> str:
    color_family = estimates.color_family[row]
    listed = f"{record['name']!r} is listed as {record['hex']} ({color_family})"
    if estimates.estimate[row]:
        objection = f"suggests {estimates.estimate[row]} ({estimates.family[row]})"
    else:
        objection = f"a name like it is hardly ever {color_family}"
    return f"{listed}, but {objection}; fit {estimates.fit[row]:.4f}"
