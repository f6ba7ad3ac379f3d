"""Say why rows were rejected: in their fields, in notes and in a count."""

from collections import Counter
from collections.abc import Callable

from colortools.curation.entry import Entry, Verdict
from colortools.records.record import BAD_COLOR, Batch, Record

_MOST_NOTES_A_REASON = 10


class Rejects:
    """Describes rejected rows. `note`, if given, is told of the first few for each reason."""

    def __init__(
        self, note: Callable[[str], None] | None, spelling: bool, several_inputs: bool
    ) -> None:
        self._note, self._spelling, self._several_inputs = note, spelling, several_inputs
        self._reasons: Counter[str] = Counter()
        self.count = 0

    def fields(self, entry: Entry, verdict: Verdict) -> Record:
        """Count a rejected row, and give the fields that it gains."""
        reasons = verdict.faults + [clash.reason for clash in verdict.clashes]
        self.count += 1
        self._reasons.update(reasons)
        if self._note and min(self._reasons[r] for r in reasons) <= _MOST_NOTES_A_REASON:
            self._note(_told(entry, verdict))

        fields = self._placed(", ".join(reasons), entry.source, entry.line)
        if self._spelling:
            fields["suggestion"] = verdict.suggestion
        # The name may clash with one row, and the colour with a second.
        others = {clash.other: clash.distance for clash in verdict.clashes}
        for start, (other, distance) in zip(("", "second_"), others.items(), strict=False):
            fields[f"{start}other"], fields[f"{start}other_hex"] = other.name, other.color
            if self._several_inputs or other.source != entry.source:
                fields[f"{start}other_file"] = other.source
            fields[f"{start}other_line"], fields[f"{start}distance"] = other.line, distance
        return fields

    def bad_rows(self, batch: Batch) -> dict[int, Record]:
        """Give the fields that each row with an unreadable colour gains, by its place in the batch.

        The reader has already named and counted those rows.
        """
        return {
            place: self._placed(f"bad-row: {record.pop(BAD_COLOR)}", batch.source, line)
            for place, (line, record) in enumerate(batch)
            if BAD_COLOR in record
        }

    def summary(self, rows: int) -> str:
        counts = ", ".join(f"{reason} {count:,}" for reason, count in self._reasons.most_common())
        return f"dropped {self.count:,} of {rows:,} rows" + (f": {counts}" if counts else "")

    def _placed(self, reason: str, source: str, line: int) -> Record:
        fields: Record = {"reason": reason, "line": line}
        if self._several_inputs:
            fields["file"] = source
        return fields


def _told(entry: Entry, verdict: Verdict) -> str:
    reasons = [f"typo for {verdict.suggestion!r}" if f == "typo" else f for f in verdict.faults]
    for reason, other, distance in verdict.clashes:
        place = f"{other.unit} {other.line}"
        if other.source != entry.source:
            place += f" of {other.source}"
        if reason == "too-close":
            reasons.append(f"too-close to {place} ({_label(other)}, {distance} away)")
        else:
            reasons.append(f"{reason} of {place} ({_label(other)})")
    return f"{entry.source}: {entry.unit} {entry.line}: {_label(entry)}: {'; '.join(reasons)}"


def _label(entry: Entry) -> str:
    return repr(entry.name[:60]) if entry.name else entry.color or "no name"
