"""Check that a file of rejects is not the only copy of its rows before it is replaced."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from colortools.errors import ColortoolsError
from colortools.lists.ownership.marks import Marks
from colortools.lists.ownership.provenance import find_provenance
from colortools.lists.shapes import RoundTrip, Table
from colortools.records.jsontext import cell_text
from colortools.records.record import Batch, Owner
from colortools.tools.replacing.stored import Stored, has_additions, our_columns


def is_rejects(table: Stored, is_for_rejects: bool) -> bool:
    """Tell whether a table holds ct-filter's rejects.

    A file that is given to --rejects again counts even if most of our columns were deleted.
    """
    tools = {owner.tool for owner in our_columns(table.start[0]).values()}
    return "filter" in tools or (
        is_for_rejects and not {"reason", "line"}.isdisjoint(table.start[0])
    )


class OldRejects:
    """Holds a hash of each old row, until this run writes a row with the same cells."""

    def __init__(self, path: str, old: Stored, round_trip: RoundTrip) -> None:
        self._path, self._round_trip = path, round_trip
        if has_additions(old):
            raise self._refusal("holds other sheets, formulas, links, comments or pictures")
        # JSON records may differ in their keys, so the rows are kept for each choice of keys.
        # Each hash has an entry for each old row: its line if it clashed with another, or None.
        self._unseen: dict[tuple[str, ...], dict[int, list[str | None]]] = {}
        ours_by_keys: dict[tuple[str, ...], dict[str, Owner]] = {}
        for row in old.rows():
            if (header := _typed_column(row)) is not None:
                raise self._refusal(f"holds notes that were typed into the column {header!r}")
            if tuple(row) not in ours_by_keys:
                ours_by_keys[tuple(row)] = our_columns(row)
            ours = ours_by_keys[tuple(row)]
            keys = tuple(key for key in row if key not in ours)
            prefix = next((each.prefix for each in ours.values() if each.tool == "filter"), "")
            line = row.get(f"{prefix}line") if row.get(f"{prefix}other_line") else None
            self._unseen.setdefault(keys, {}).setdefault(_hash(row, keys), []).append(line)

    def cross_off(self, batch: Batch, is_dropped: bool) -> None:
        """Mark an old reject as safe for each equal row that this run keeps or rejects.

        An old duplicate may equal the row that it clashed with. So a kept row counts as that
        duplicate only if it stands on the duplicate's line.
        """
        if not any(self._unseen.values()):
            return
        for line, row in zip(batch.lines, self._source_rows(batch), strict=True):
            for keys, unseen in self._unseen.items():
                # Equal rows come in the order in which they were rejected before.
                entries = unseen.get(digest := _hash(row, keys))
                if entries and (is_dropped or entries[0] in (None, str(line))):
                    del entries[0]
                    if not entries:
                        del unseen[digest]

    def check(self, draft: str) -> None:
        if count := sum(len(x) for unseen in self._unseen.values() for x in unseen.values()):
            raise self._refusal(
                f"may hold the only copy of some rows or notes (rows not in the input: {count:,})"
            )

    def _source_rows(self, batch: Batch) -> Iterable[Mapping[str, Any]]:
        """A table's rows are compared by their cells, since `name` and `hex` were tidied."""
        table = self._round_trip.original
        if not batch.rows or not isinstance(table, Table):
            return batch.records
        own = [(place, key) for place, key in enumerate(table.keys) if key not in table.ours]
        return (
            record | {key: cells[place] for place, key in own if place < len(cells)}
            for record, (_, cells, _) in zip(batch.records, batch.rows, strict=True)
        )

    def _refusal(self, problem: str) -> ColortoolsError:
        return ColortoolsError(f"{self._path} {problem}; name a new file, or delete that one")


def _typed_column(row: Mapping[str, str]) -> str | None:
    """Find a column of ours in which a person has typed, by the marks in the row's last cell."""
    if found := find_provenance(list(row)):
        place, record = found
        marks = Marks([list(row.values())[place]], len(record.columns))
        for number, key in enumerate(record.listed):
            if marks.typed_rows(number, [row.get(key, "")]):
                return key
    return None


def _hash(row: Mapping[str, Any], keys: Sequence[str]) -> int:
    """A column that was moved aside in the old file may stand under its first key in this row."""
    values = (row[key] if key in row else row.get(key.removeprefix("source_")) for key in keys)
    return hash(tuple(cell_text(value).strip() for value in values))
