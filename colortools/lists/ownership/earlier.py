"""What earlier runs left in a table: which columns are theirs, and which rows were edited since."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from colortools.errors import ColortoolsError, UnclearNames
from colortools.lists.context import ReadContext
from colortools.lists.layout.colors import is_close
from colortools.lists.layout.columns import Cells, Column, label
from colortools.lists.options import ReadOptions
from colortools.lists.ownership import migration, sources
from colortools.lists.ownership.marks import Marks, Typed
from colortools.lists.ownership.provenance import COPY, Provenance, find_provenance
from colortools.lists.ownership.trial import FLAGS, Trial, values_read
from colortools.lists.shapes import TypedCell, unique_keys
from colortools.records.old_results import find_results, unlike_ours
from colortools.records.record import Owner, Record, free_source_key, set_columns

# These read nothing but names and colours. The other tools may need an earlier one's results.
_ROW_TOOLS = ("estimate", "score", "filter", "embed", "ask")


class EarlierRuns:
    """Tells our columns from the user's, by a table's headers and a sample of each column.

    `ours` has the keys of all that earlier runs added, and `kept` the results that are to stay.
    Without `may_migrate`, a `name` or `hex` that no record lists is never taken for our copy.
    """

    def __init__(
        self,
        headers: Sequence[str],
        sample: Sequence[Sequence[str]],
        context: ReadContext,
        may_migrate: bool = True,
    ) -> None:
        self._context = context
        self._record, place, owners = _our_places(headers, sample)
        tool = context.options.owner
        self.columns, self.retitled = _columns(headers, sample, owners, place, tool)
        self._marks_key = None if place is None else self.columns[place].key
        self._owners = {self.columns[i].key: owner for i, owner in owners.items()}
        self._headers = {column.key: column.header for column in self.columns}

        reading = self._choose_reading(may_migrate)
        self.layout, self._rival = reading.layout, reading.rival
        self._rival_layout = self._rival and self._rival.choose_layout(lambda message: None)
        self._settle_owners(reading.copies)
        self.ours = {*self._owners, *filter(None, [self._marks_key])}
        self.kept = self._results_to_keep()
        self.provenance = replace(reading.provenance(self.columns), columns=self.kept)
        replaced = [key for key, x in self._owners.items() if x != COPY and key not in self.kept]
        if replaced and not self._record and context.round_trip.is_in_place:
            context.note(
                f"the table has no record column, so the earlier results from {replaced[0]!r} on "
                "are replaced without a full check for cells that you changed by hand"
            )
        # The first cell that a person typed into each of our columns.
        self.typed: dict[str, TypedCell] = {}

    def ask_about_rival(self, lines: Sequence[int], cells: Cells) -> None:
        """Stop at a row in which a column that may be our copy differs from its source."""
        if not self._rival or not self._rival_layout:
            return
        read = values_read(self._rival_layout, cells)
        for field, key in self._rival.hidden.items():
            if getattr(self._context.options, FLAGS[field]):
                continue
            own = values_read(self.layout, cells)[field]
            is_same = str.__eq__ if field == "name" else is_close
            for line, one, other in zip(lines, own, read[field], strict=True):
                if one != other and not is_same(one, other):
                    raise self._disagreement(self._rival, field, key, line)

    def carry_over(
        self,
        lines: Sequence[int],
        records: Sequence[Record],
        cells: Cells,
        values: Mapping[str, Sequence[Any]],
    ) -> None:
        """Add the kept results to the records, from `values`. Those of an edited row are null."""
        if not self._owners:
            return
        set_columns(records, {key: values[key] for key in self.kept})
        marks = None
        if self._record and self._marks_key:
            marks = Marks(cells[self._marks_key], len(self._record.columns))
        stale = [key for key, owner in self.kept.items() if owner.can_go_stale]
        edited = set(self._edited_rows(marks, records, cells) if stale else ())
        for key, owner in self._owners.items():
            for row in self._typed_rows(key, marks, cells[key]):
                cell, record = cells[key][row], records[row]
                if owner == COPY and _is_same_text(cell, record.get(self._headers[key])):
                    continue
                is_kept = key in self.kept and not (key in stale and row in edited)
                if is_kept and isinstance(record[key], str):
                    record[key] = Typed(cell)
                self._note_typed(key, TypedCell(lines[row], self._headers[key], cell, is_kept))
        for row in edited:
            records[row].update(dict.fromkeys(stale))
        self._context.counts["new or edited rows, left without earlier results"] += len(edited)

    def _choose_reading(self, may_migrate: bool) -> sources.Reading:
        options, note = self._context.options, self._context.note
        if not self._record:
            return sources.unrecorded(self.columns, options, note, may_migrate)
        copies = {self._headers[key]: key for key, owner in self._owners.items() if owner == COPY}
        cells = {column.key: column.cells for column in self.columns}
        marks = Marks(cells[self._marks_key or ""], len(self._record.columns))
        copies = {field: copies[field] for field in FLAGS if field in copies}
        typed = {field: self._typed_rows(key, marks, cells[key]) for field, key in copies.items()}
        return sources.recorded(self.columns, self._record, copies, typed, options, note)

    def _settle_owners(self, copies: Sequence[str]) -> None:
        """A column that is read is the user's from now on, and so is a copy with no source left."""
        for key, owner in list(self._owners.items()):
            if key in self.layout.keys or (owner == COPY and self._headers[key] in FLAGS):
                del self._owners[key]
        self._owners |= dict.fromkeys(copies, COPY)

    def _results_to_keep(self) -> dict[str, Owner]:
        """Other tools' results stay, unless they are from release 0.2 and may be out of date."""
        tool = self._context.options.owner
        others = {key: owner for key, owner in self._owners.items() if owner not in (tool, COPY)}
        would_edits_show = self._marks_key or list(self._owners.values()).count(COPY) == 2
        doubtful = [key for key, owner in others.items() if owner.can_go_stale]
        if would_edits_show or not doubtful or not tool or tool.tool not in _ROW_TOOLS:
            return others
        self._context.note(
            f"left out the results from {doubtful[0]!r} on, since the table does not show whether "
            f"they are out of date; to keep them, first run ct-{others[doubtful[0]].tool} again"
        )
        return {key: owner for key, owner in others.items() if key not in doubtful}

    def _edited_rows(
        self, marks: Marks | None, records: Sequence[Record], cells: Cells
    ) -> list[int]:
        if marks:
            return marks.edited_rows(records)
        if self._marks_key:
            then = cells[self._marks_key]
        elif list(self._owners.values()).count(COPY) == 2:
            then = [
                f"{name} {code}" for name, code in zip(cells["name"], cells["hex"], strict=True)
            ]
        else:
            return []
        now = map(migration.results_for, records)
        return [row for row, text in enumerate(now) if text != then[row].strip()]

    def _typed_rows(self, key: str, marks: Marks | None, cells: Sequence[str]) -> list[int]:
        """An old table has no marks, so there only a value unlike any of ours shows."""
        header = self._headers[key]
        if marks and self._record:
            return marks.typed_rows(self._record.listed.index(header), cells)
        field = header.removeprefix(self._owners[key].prefix)
        return unlike_ours(field, cells)

    def _note_typed(self, key: str, cell: TypedCell) -> None:
        if key not in self.typed or (self.typed[key].is_kept and not cell.is_kept):
            self.typed[key] = cell
        if not cell.is_kept:
            self._context.counts[f"cells typed into our column {cell.header!r}, not kept"] += 1

    def _disagreement(self, rival: Trial, field: str, key: str, line: int) -> ColortoolsError:
        flag, error = (
            ("--name-field", UnclearNames)
            if field == "name"
            else ("--color-field", ColortoolsError)
        )
        if columns := rival.sources(field):
            other, cure = label(*columns), self._context.options.cure(flag)
        else:
            other, cure = "the rest of the row", f"delete the column {key!r}, or give {flag} {key}"
        return error(
            f"{self._context.unit} {line}: {key!r} and {other} differ, "
            f"and either may be the one that was edited; {cure}"
        )


def may_hold_copies(
    headers: Sequence[str], sample: Sequence[Sequence[str]], options: ReadOptions
) -> bool:
    """Whether a table with no record has a `name` or `hex` that an earlier run may have added."""
    owners = find_results(tuple(headers), sample.__getitem__)
    columns, _ = _columns(headers, sample, owners, None, None)
    return migration.find_copies(columns, options) is not None


def _our_places(
    headers: Sequence[str], sample: Sequence[Sequence[str]]
) -> tuple[Provenance | None, int | None, dict[int, Owner]]:
    """Find the record, the place of the column that shows edits, and the places of our others."""
    if found := find_provenance(headers):
        place, record = found
        marks = Marks(sample[place], len(record.columns))
        return record, place, _listed_places(record, marks, headers, sample, place)
    owners = find_results(tuple(headers), sample.__getitem__)
    if owners and migration.RESULTS_FOR in headers:
        return None, headers.index(migration.RESULTS_FOR), owners
    return None, None, owners


def _listed_places(
    record: Provenance,
    marks: Marks,
    headers: Sequence[str],
    sample: Sequence[Sequence[str]],
    last: int,
) -> dict[int, Owner]:
    """Find each listed column. One that is mostly typed is the user's, under a header of ours."""
    owners = {}
    for number, listed in enumerate(record.listed):
        places = [place for place, header in enumerate(headers) if header == listed]
        typed = {place: len(marks.typed_rows(number, sample[place])) for place in places}
        written = {place: sum(map(bool, sample[place])) - typed[place] for place in places}
        # A copy may have been changed along with its source, which `sources` looks into.
        if record.columns[listed] != COPY or listed not in FLAGS:
            places = [place for place in places if typed[place] <= written[place]]
        if places:
            best = max(places, key=lambda i: (written[i] - typed[i], i < last, i))
            owners[best] = record.columns[listed]
    return owners


def _columns(
    headers: Sequence[str],
    sample: Sequence[Sequence[str]],
    owners: Mapping[int, Owner],
    last: int | None,
    tool: Owner | None,
) -> tuple[list[Column], set[str]]:
    """Make the columns. Also gives the keys of the user's that must make way for a kept result."""
    # A table that had no header is given ours, which says nothing of its columns.
    headers = ["" if header == f"column_{i}" else header for i, header in enumerate(headers, 1)]
    named, retitled = list(headers), set()
    for place, owner in owners.items():
        others = [i for i, header in enumerate(headers) if header == headers[place] and i != place]
        if others and owner in (tool, COPY):
            named[place] = f"our {headers[place]}"
            continue
        for other in others:
            named[other] = free_source_key(headers[place], named)
            retitled.add(named[other])
    columns = []
    for place, key in enumerate(unique_keys(named)):
        may_be_read = owners.get(place) == COPY and headers[place] in FLAGS
        is_ours = (place in owners and not may_be_read) or place == last
        columns.append(Column(key, headers[place], sample[place], is_ours))
    return columns, retitled


def _is_same_text(cell: str, value: str | None) -> bool:
    return cell.strip().casefold().lstrip("#") == (value or "").casefold().lstrip("#")
