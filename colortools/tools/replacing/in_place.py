"""Check that a list which is written over itself has lost nothing.

The reader sums the hashes of the cells in each of the user's columns. The draft is read back and
summed in the same way, so memory does not grow with the list.
"""

import csv
import itertools
import os
import pickle
import tempfile
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import IO, BinaryIO

from colortools.errors import ColortoolsError, SettingError
from colortools.lists import forms
from colortools.lists.options import ReadOptions
from colortools.lists.ownership.provenance import find_provenance
from colortools.lists.shapes import Objects, RoundTrip, Row, Table, in_chunks
from colortools.records.record import Batch
from colortools.records.results import is_review_sheet
from colortools.tools.replacing.old_sheet import OldSheet, is_sheet
from colortools.tools.replacing.stored import FORMS_WITH_CELLS, Stored, shapes_in, stored_tables

# This many rows are few enough to stay in the processor's cache.
_ROWS_AT_ONCE = 256
_ELSEWHERE = "write to another file"


class InPlace:
    """Guards a list that is written over. `rejects` is the path and the draft of its rejects."""

    def __init__(self, path: str, round_trip: RoundTrip) -> None:
        self.path, self._round_trip = path, round_trip
        self.rejects: tuple[str, BinaryIO] | None = None
        self._version = _version(path)
        self._dropped_tally: Counter[int] = Counter()
        self._dropped: IO[bytes] | None = None
        self._dropped_batches = 0

    def drop(self, batch: Batch) -> None:
        """Take note of rows that must turn up in the rejects."""
        if not batch.records or not isinstance(self._round_trip.original, Table):
            return
        if not self.rejects:
            raise ColortoolsError(
                f"the rows dropped from {self.path} would be lost; "
                f"keep them with --rejects FILE, or {_ELSEWHERE}"
            )
        rows = [cells for _, cells, _ in batch.rows or ()]
        self._dropped_tally.update(dict(enumerate(_tally(rows))))
        self._dropped = self._dropped or tempfile.TemporaryFile()  # noqa: SIM115
        pickle.dump(rows, self._dropped)
        self._dropped_batches += 1

    def check(self, draft: str) -> None:
        """Raises ColortoolsError with the cure, unless the draft may take the file's place."""
        if _version(self.path) != self._version:
            raise ColortoolsError(f"{self.path} was changed during this run; run again")
        original = self._round_trip.original
        if zipfile.is_zipfile(self.path) and not zipfile.is_zipfile(draft):
            raise self._not_whole("it is an archive, which may hold more than the list")
        if isinstance(original, Table):
            try:
                self._check_table(original, _Draft(original, _plain_rows(original, draft)))
            except (ColortoolsError, csv.Error):
                # Our reader mends some cells that a plain one does not, so it has the last word.
                self._check_table(original, _Draft(original, _rows(original, draft)))
            self._check_rejects(original)
            # A correction in a review sheet must also go on counting as one.
            sheets = stored_tables(self.path) if is_review_sheet(original.keys) else []
            for sheet in filter(is_sheet, sheets):
                OldSheet(self.path, sheet, is_read=True, is_given_back=True).check(draft)
        elif not (original and _is_document_whole(original, draft)):
            raise self._not_whole("this list would not come back whole")

    def _check_table(self, table: Table, reading: "_Draft") -> None:
        for cell in table.typed.values():
            if not cell.is_kept or not reading.has_column(cell.header):
                raise ColortoolsError(
                    f"{self.path}: line {cell.line}: {cell.text[:40]!r} was typed into our column "
                    f"{cell.header!r}, which this run writes anew; rename that column to keep it, "
                    f"empty the cell to let it go, or {_ELSEWHERE}"
                )
        if reading.missing_lines:
            raise self._not_whole("a title or a comment would be lost")
        found = iter(reading.sums)
        for place, key in enumerate(table.keys):
            if key in table.ours or key in table.changed:
                continue
            expected = table.tally[key] - self._dropped_tally[place]
            header = "".join((table.header or [])[place : place + 1]).strip()
            if (expected and expected not in found) or (header and not reading.has_column(header)):
                raise self._not_whole(f"cells of the column {key!r} would be lost or repeated")

    def _check_rejects(self, table: Table) -> None:
        """The rows that were dropped must be in the draft of the rejects."""
        if not self._dropped or not self.rejects:
            return
        path, draft = self.rejects
        with self._dropped as spool:
            # Rejects that the user sent to /dev/null or into a pipe cannot be read back.
            if not os.path.isfile(draft.name):
                return
            spool.seek(0)
            dropped = (row for _ in range(self._dropped_batches) for row in pickle.load(spool))
            if not _holds_rows(draft.name, forms.form_of(path), dropped, table):
                raise ColortoolsError(
                    f"{path} would not hold every cell of the rows dropped from {self.path}; "
                    f"give --rejects a file that ends in .{table.forms[0]}, or {_ELSEWHERE}"
                )

    def _not_whole(self, problem: str) -> SettingError:
        return SettingError(f"{self.path} is also an input, and {problem}; {_ELSEWHERE}")


class _Draft:
    """The new table as it reads back. `sums` has the sum of each column that is the user's.

    `missing_lines` counts the titles and comments of the old table that it lacks.
    """

    def __init__(self, old: Table, chunks: Iterable[list[list[str]]]) -> None:
        self.header: list[str] = []
        self._old_header = _filled(old.header or ())
        others = (_filled(_cells(row)) for row in old.others if row[1] != old.header)
        self.missing_lines = Counter(filter(None, others))
        self._has_other_lines = bool(self.missing_lines)
        sums: Counter[int] = Counter()
        own: set[int] = set()
        for chunk in chunks:
            rows = self._data(chunk)
            if self.header and not own:
                own = self._own_places(len(old.keys))
            columns = itertools.zip_longest(*rows, fillvalue="")
            # Our columns are most of a row, and mostly stand last, so they are not gone through.
            for place, column in enumerate(itertools.islice(columns, max(own, default=-1) + 1)):
                sums[place] += sum(map(hash, column)) if place in own else 0
        self.missing_lines = +self.missing_lines
        self.sums = [sums[place] for place in sorted(sums)]

    def has_column(self, header: str) -> bool:
        """A column that was in the way of one of ours is headed `source_<header>`."""
        return any(x.strip() == header or x.startswith(f"source_{header}") for x in self.header)

    def _own_places(self, least_width: int) -> set[int]:
        """A listed header that is repeated may be the user's, so both of its columns count."""
        last, record = find_provenance(self.header) or (None, None)
        listed = [key for key in (record.columns if record else ()) if self.header.count(key) == 1]
        width = len(self.header) if record else max(len(self.header), least_width)
        return set(range(width)) - {last, *map(self.header.index, listed)}

    def _data(self, rows: list[list[str]]) -> list[list[str]]:
        """Leave out the header, wherever it is repeated, and the lines that are no rows."""
        if self._has_other_lines or not self.header:
            rows = list(filter(self._is_data, rows))
        return [cells for cells in rows if cells != self.header]

    def _is_data(self, cells: list[str]) -> bool:
        filled = _filled(cells)
        if self.missing_lines[filled] > 0:
            self.missing_lines[filled] -= 1
            return False
        if filled and not self.header:
            self.header = cells
        return filled != self._old_header


def _holds_rows(draft: str, form: str, dropped: Iterable[list[str]], table: Table) -> bool:
    """Whether a file of rejects has all the cells of each dropped row, in their order."""
    if form not in FORMS_WITH_CELLS:
        return False
    is_same_form = form in table.forms
    options = _options(table, form) if is_same_form else ReadOptions(input_format=form)
    # A new table has what was read from a column with no header as `name` and `hex`.
    skipped = table.ours if table.header or is_same_form else table.ours | table.read
    places = [place for place, key in enumerate(table.keys) if key not in skipped]
    written = (_texts(row.values()) for row in Stored(draft, options).rows())
    for cells in dropped:
        wanted = _texts(cells[place] for place in places if place < len(cells))
        if not any(wanted <= texts for texts in written):  # a comment may stand between two rows
            return False
    return True


def _rows(table: Table, draft: str) -> Iterator[list[list[str]]]:
    """Read the draft of a table back, in chunks."""
    for shape in shapes_in(draft, _options(table, table.forms[0])):
        if isinstance(shape, Table):
            yield from (list(map(_cells, chunk)) for chunk in shape.chunks)


def _plain_rows(table: Table, draft: str) -> Iterator[list[list[str]]]:
    """Do as `_rows` does, but with the form's library alone, in half the time or less."""
    if table.forms[0] == "xlsx":
        from colortools.lists.forms.xlsx.reader import plain_rows

        yield from in_chunks(plain_rows(draft, table.dialect.title), _ROWS_AT_ONCE)
    elif table.forms[0] in ("csv", "tsv") and table.decoder:
        with open(draft, encoding=table.decoder.encoding, newline="") as file:
            file.read(int(table.decoder.has_byte_order_mark))
            rows = csv.reader(file, delimiter=table.dialect, skipinitialspace=True)
            yield from in_chunks(rows, _ROWS_AT_ONCE)
    else:
        yield from _rows(table, draft)


def _is_document_whole(document: Objects, draft: str) -> bool:
    """Tokens and feeds are edited where they stand, so the draft must read as the same items."""
    if not document.is_given_back or document.has_lost_comments:
        return False
    shapes = shapes_in(draft, ReadOptions(input_format=document.forms[0]))
    return sum(len(chunk) for shape in shapes for chunk in shape.chunks) == len(document.numbers)


def _options(table: Table, form: str) -> ReadOptions:
    encoding = table.decoder.encoding if table.decoder else None
    sheet = table.dialect.title if form == "xlsx" else None
    return ReadOptions(input_format=form, encoding=encoding, sheet=sheet)


def _tally(rows: Sequence[list[str]]) -> Iterator[int]:
    """Sum the hashes of each column's cells. The hash of an empty cell is 0."""
    return (sum(map(hash, column)) for column in itertools.zip_longest(*rows, fillvalue=""))


def _cells(row: Row) -> list[str]:
    """A line that has no cells, such as the text around a Markdown table, counts as one."""
    return row[1] or [row[2].strip()]


def _filled(cells: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(None, cells))


def _texts(cells: Iterable[str]) -> set[str]:
    """A hex code is the same in any case and with or without #, as `hex` is written anew."""
    return {cell.strip().lower().removeprefix("#") for cell in cells} - {""}


def _version(path: str) -> tuple[int, int]:
    status = os.stat(path)
    return status.st_mtime_ns, status.st_size
