"""Check that a file of rejects is not the only copy of its rows before it is replaced."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from colortools.errors import ColortoolsError
from colortools.lists.ownership.marks import Marks
from colortools.lists.ownership.provenance import find_provenance
from colortools.lists.shapes import RoundTrip, Table
from colortools.records.jsontext import cell_text
from colortools.records.record import Batch
from colortools.tools.replacing.stored import Stored, has_additions, our_columns


def is_rejects(table: Stored, is_for_rejects: bool) -> bool:
    """A file that is given to --rejects again counts even if most of our columns were deleted."""
    tools = {owner.tool for owner in our_columns(table.start[0]).values()}
    return "filter" in tools or (
        is_for_rejects and not {"reason", "line"}.isdisjoint(table.start[0])
    )


class OldRejects:
    """Holds a hash of each old row, until this run writes a row with the same cells."""

    def __init__(self, path: str, old: Stored, round_trip: RoundTrip) -> None:
        self._path, self._round_trip = path, round_trip
        if has_additions(old):
            raise self._refusal("holds other sheets, formulas, comments or pictures")
        # JSON records may differ in their keys, so there is a set for each choice of keys.
        self._unseen: dict[tuple[str, ...], set[int]] = {}
        own_keys: dict[tuple[str, ...], tuple[str, ...]] = {}
        for row in old.rows():
            if (header := _typed_column(row)) is not None:
                raise self._refusal(f"holds notes that were typed into the column {header!r}")
            if (keys := tuple(row)) not in own_keys:
                own_keys[keys] = tuple(key for key in keys if key not in our_columns(row))
            self._unseen.setdefault(own_keys[keys], set()).add(_hash(row, own_keys[keys]))

    def cross_off(self, batch: Batch) -> None:
        """A row that this run writes, whether it passes or not, is in no danger."""
        rows: Iterable[Mapping[str, Any]] = batch.records
        table = self._round_trip.original
        if batch.rows and isinstance(table, Table):  # a record's `name` and `hex` were tidied
            own = [(place, key) for place, key in enumerate(table.keys) if key not in table.ours]
            rows = (
                record | {key: cells[place] for place, key in own if place < len(cells)}
                for record, (_, cells, _) in zip(batch.records, batch.rows, strict=True)
            )
        for row in rows if any(self._unseen.values()) else ():
            for keys, hashes in self._unseen.items():
                hashes.discard(_hash(row, keys))

    def check(self, draft: str) -> None:
        if count := sum(map(len, self._unseen.values())):
            raise self._refusal(
                f"may hold the only copy of some rows or notes (rows not in the input: {count:,})"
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
