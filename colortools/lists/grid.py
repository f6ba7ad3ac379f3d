"""Records as the columns of a table: the user's own as they were read, ours, and then the record.

What an earlier run added is not the user's, and is written anew. A column of the user's that has
the name of one of our fields keeps its cells, and is headed `source_<key>`.
"""

import itertools
import pickle
from collections import deque
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from typing import IO, Any, BinaryIO, NamedTuple

from colortools.errors import ColortoolsError
from colortools.lists.context import WriteContext
from colortools.lists.ownership.marks import input_marks, marks_of
from colortools.lists.ownership.provenance import Provenance
from colortools.lists.ownership.recorder import Recorder
from colortools.lists.shapes import Row, Table
from colortools.records.jsontext import cell_texts
from colortools.records.record import (
    MAX_COLUMNS,
    Batch,
    Columns,
    Output,
    Record,
    free_source_key,
    records_of,
)

_NO_ROW: Row = (0, [], "")
_COPIES = ("name", "hex")
_CELLS_AT_ONCE = 1 << 20


class GridPart(NamedTuple):
    """Some rows. `edits` has new values for their own cells, by row and then by column."""

    rows: list[Row]
    edits: dict[int, dict[int, object]]
    added: list[list[Any]]


class _Spooled(NamedTuple):
    """Some rows as they wait in the spool, with the values of each added field."""

    rows: list[Row]
    edits: dict[int, dict[int, object]]
    columns: Columns
    input_marks: bytes

    def column(self, key: str) -> list[Any]:
        return self.columns.get(key) or [None] * len(self.rows)


class Grid:
    """Rows wait in the file `spool`, because the last one may still bring a new column.

    `added`, `header_edits` and `parts` are for when all rows have been added.
    """

    def __init__(self, context: WriteContext, spool: IO[bytes]) -> None:
        self.context, self._spool = context, spool
        self._is_tied = not context.fields
        self._recorder = Recorder(context)
        self._parts = 0
        self._keys: dict[str, None] = {}

    @property
    def table(self) -> Table | None:
        """The table that was read, if the records are its rows."""
        return self.context.table if self._is_tied else None

    @property
    def line_end(self) -> str:
        return self.context.table.line_end if self.context.table else "\n"

    @property
    def own(self) -> dict[str, int]:
        """The place of each of the user's columns."""
        keys, ours = (self.table.keys, self.table.ours) if self.table else ([], set())
        return {key: place for place, key in enumerate(keys) if key not in ours}

    @cached_property
    def added(self) -> list[str]:
        """The headers of the columns that follow the user's own, which in a new table are all."""
        return self._fields + ([self.provenance.header] if self.provenance else [])

    @cached_property
    def header_edits(self) -> dict[int, object]:
        """The new header for each of the user's columns that gets one, by its place."""
        if not self.table:
            return {}
        own = self.own
        titled = self.table.retitled if self.table.header else own
        headers = {key: key for key in titled} | self._renamed()
        return {own[key]: header for key, header in headers.items()}

    @cached_property
    def provenance(self) -> Provenance | None:
        """What the last column records, or None if the table has no columns of ours."""
        return self._recorder.provenance(self._fields, not self.table, self._texts)

    def add(self, output: Output) -> None:
        records = records_of(output)
        rows = output.rows if isinstance(output, Batch) else None
        self._recorder.note_output(output)
        self._is_tied &= rows is not None or not records
        keys = dict.fromkeys(itertools.chain.from_iterable(records))
        if self.context.is_editing and self.table:
            keys = {key: None for key in keys if key in self.table.changed}
        self._keys.update(keys)
        if len(self._keys) > MAX_COLUMNS:
            raise ColortoolsError("over the limit of 16,384 columns; write JSONL, or use --fields")
        rows = rows if rows and self.table else [_NO_ROW] * len(records)
        size = 1 + _CELLS_AT_ONCE // (1 + len(keys))
        for start in range(0, len(records), size):
            part = slice(start, start + size)
            pickler = pickle.Pickler(self._spool)
            pickler.fast = True  # nothing here refers to itself, and checking takes half the time
            pickler.dump(self._part(records[part], rows[part], list(keys)))
            self._parts += 1

    def lines(self) -> list[int]:
        """The line that each record was read from."""
        return [line for part in self._spooled() for line, _, _ in part.rows]

    def parts(self) -> Iterator[GridPart]:
        provenance = self.provenance
        for part in self._spooled():
            added = list(map(part.column, self._fields))
            if provenance:
                added.append(marks_of(part.input_marks, list(map(part.column, provenance.listed))))
            yield GridPart(part.rows, part.edits, added)

    @cached_property
    def _fields(self) -> list[str]:
        """The fields that get a column after the user's own. Our copies come first."""
        keys = list(self._keys)
        if not self.table:
            is_left_out = self.context.is_editing and not self.context.fields
            ours = {*_COPIES, *self._recorder.results(keys, True)} if is_left_out else ()
            return [key for key in keys if key not in ours]
        own, renamed = self.own, self._renamed()
        moved = {*renamed.values(), *(free_source_key(key, own) for key in _COPIES)}
        keys = [key for key in keys if key in renamed or not (key in own or key in moved)]
        return sorted(keys, key=lambda key: key not in _COPIES)

    def _renamed(self) -> dict[str, str]:
        """The new header of each of the user's columns that is in the way of one of ours."""
        own, renamed = self.own, {}
        moved = self.context.round_trip.additions.moved
        for key in filter(self._keys.__contains__, own):
            if key in _COPIES and not self.context.is_editing:
                if self.table and key not in self.table.read:
                    renamed[key] = free_source_key(key, own)
            elif header := next((x for x in moved if moved[x] == key and x in self._keys), None):
                renamed[key] = header
        return renamed

    def _spooled(self) -> Iterator[_Spooled]:
        self._spool.seek(0)
        return (pickle.load(self._spool) for _ in range(self._parts))

    def _texts(self, left_out: Collection[str]) -> Iterator[dict[str, list[str]]]:
        keys = [key for key in self._keys if key not in left_out]
        return ({key: cell_texts(part.column(key)) for key in keys} for part in self._spooled())

    def _part(self, records: Sequence[Record], rows: list[Row], keys: list[str]) -> _Spooled:
        own, renamed = self.own, self._renamed()
        added = [key for key in keys if key in renamed or key not in own]
        columns = {key: list(map(dict.get, records, itertools.repeat(key))) for key in added}
        # A row that did not get our field still has the user's value under that key.
        for key in renamed.keys() - _COPIES:
            columns[key] = [each[key] if renamed[key] in each else None for each in records]
        self._recorder.note_columns(columns)
        cells = {key: _as_cells(values) for key, values in columns.items()}
        return _Spooled(rows, self._edits(records, rows), cells, input_marks(records))

    def _edits(self, records: Sequence[Record], rows: list[Row]) -> dict[int, dict[int, object]]:
        """Find the user's cells that the tool has changed, by row and then by column."""
        own = self.own
        edits: dict[int, dict[int, object]] = {}
        for key in self.table.changed & own.keys() if self.table else ():
            for i, (record, (_, cells, _)) in enumerate(zip(records, rows, strict=True)):
                if cells[own[key] : own[key] + 1] != [record[key] or ""]:
                    edits.setdefault(i, {})[own[key]] = record[key]
        return edits


def _as_cells(values: list[Any]) -> list[Any]:
    """Turn lists into their texts here, once, since both the marks and the writer need those."""
    kinds = set(map(type, values))
    has_lists, has_numbers = list in kinds or dict in kinds, bool(kinds & {int, float, bool})
    return cell_texts(values) if has_lists and not has_numbers else values


def write_text(
    file: BinaryIO, grid: Grid, header: Callable[[Row], str], rows: Callable[[GridPart], list[str]]
) -> None:
    """Write a table of lines in the encoding that it was read in.

    Titles, comments and empty lines stay where they stood among its rows.
    """
    table, end = grid.table, grid.line_end
    others = deque(table.others if table else ())
    decoder = grid.context.table.decoder if grid.context.table else None
    encoding = decoder.encoding if decoder else "utf-8"

    def others_before(line: float) -> Iterator[str]:
        while others and others[0][0] < line:
            row = others.popleft()
            yield header(row) + end if table and row[1] == table.header else row[2]

    def texts() -> Iterator[str]:
        yield "\ufeff" if decoder and decoder.has_byte_order_mark else ""
        yield from others_before(table.first_line if table else 0)
        yield "" if table and table.header else header(_NO_ROW) + end
        for part in grid.parts():
            lines = rows(part)
            if others:
                pairs = zip(part.rows, lines, strict=True)
                lines = ["".join(others_before(row[0])) + text for row, text in pairs]
            yield end.join(lines) + end
        yield from others_before(float("inf"))

    try:
        file.writelines(text.encode(encoding) for text in texts() if grid.own or grid.added)
    except UnicodeEncodeError as error:
        raise ColortoolsError(
            f"the table's encoding, {encoding}, has no {error.object[error.start]!r}; "
            "save the table as UTF-8, or write another form"
        ) from None
