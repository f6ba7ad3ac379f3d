"""Records as the columns of a table: the user's own, as they were read, and then ours.

What an earlier run added is not the user's, and is written anew. A column of the user's that has
the name of one of our fields keeps its cells, and is headed `source_<key>`.
"""

import itertools
import pickle
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import IO, Any, BinaryIO, NamedTuple

from colortools.errors import ColortoolsError
from colortools.lists.context import WriteContext
from colortools.lists.shapes import Row, Table
from colortools.records.record import MAX_COLUMNS, ROW, Record, free_source_key
from colortools.records.results import RESULTS_FOR, find_results, results_for

_NO_ROW: Row = (0, [], "")
_COPIES = ("name", "hex")
_CELLS_AT_ONCE = 1 << 20


class GridPart(NamedTuple):
    """Some rows. `edits` has new values for their own cells, by row and then by column."""

    rows: list[Row]
    edits: dict[int, dict[int, object]]
    added: list[list[Any]]


class Grid:
    """Rows wait in the file `spool`, because the last one may still bring a new column."""

    def __init__(self, context: WriteContext, spool: IO[bytes]) -> None:
        self.context, self._spool = context, spool
        self._is_tied = not context.fields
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

    @property
    def added(self) -> list[str]:
        own, renamed = self.own, self._renamed()
        keys = [key for key in self._keys if key not in (ROW, RESULTS_FOR)]
        if self.table:
            moved = {*renamed.values(), *(free_source_key(key, own) for key in _COPIES)}
            keys = [key for key in keys if key in renamed or not (key in own or key in moved)]
            results = [key for key in keys if key not in _COPIES]
            copies = [key for key in _COPIES if key in keys]
            is_hex_last = self.table.may_own_hex and copies == ["hex"]
            keys = (results and results + copies) if is_hex_last else copies + results
        return keys + [key for key in self._keys if key == RESULTS_FOR]

    @property
    def header_edits(self) -> dict[int, object]:
        own = self.own
        headers = {key: key for key in own} if self.table and not self.table.header else {}
        return {own[key]: header for key, header in (headers | self._renamed()).items()}

    def add(self, records: Sequence[Record]) -> None:
        keys = dict.fromkeys(itertools.chain.from_iterable(records))
        self._is_tied &= ROW in keys or not records
        self._keys.update(keys)
        if len(self._keys) > MAX_COLUMNS:
            raise ColortoolsError("over the limit of 16,384 columns; write JSONL, or use --fields")
        size = 1 + _CELLS_AT_ONCE // (1 + len(keys))
        for start in range(0, len(records), size):
            pickler = pickle.Pickler(self._spool)
            pickler.fast = True  # nothing here refers to itself, and checking takes half the time
            pickler.dump(self._part(records[start : start + size], list(keys)))
            self._parts += 1

    def parts(self) -> Iterator[GridPart]:
        added = self.added
        self._spool.seek(0)
        for _ in range(self._parts):
            rows, edits, columns = pickle.load(self._spool)
            yield GridPart(rows, edits, [columns.get(key) or [None] * len(rows) for key in added])

    def _renamed(self) -> dict[str, str]:
        """The new header of each of the user's columns that is in the way of one of ours."""
        own, renamed = self.own, {}
        for key in filter(self._keys.__contains__, own):
            header = free_source_key(key, own)
            is_read = self.table and key in self.table.read
            if (not is_read) if key in _COPIES else header in self._keys:
                renamed[key] = header
        return renamed

    def _part(self, records: Sequence[Record], keys: list[str]) -> object:
        """The rows, the edits of their own cells, and the values of each added field."""
        rows = [record[ROW] for record in records] if self.table else [_NO_ROW] * len(records)
        own, renamed = self.own, self._renamed()
        added = [key for key in keys if key != ROW and (key in renamed or key not in own)]
        columns = {key: list(map(dict.get, records, itertools.repeat(key))) for key in added}
        for key in renamed.keys() - _COPIES:  # a row that did not get our field has the user's
            columns[key] = [each[key] if renamed[key] in each else None for each in records]
        # Two copies show the next tool which rows were edited. Without them, this column does.
        has_copies = self.table and all(key in columns for key in _COPIES)
        can_go_stale = any(owner.can_go_stale for owner in find_results(tuple(keys)).values())
        if can_go_stale and not has_copies and not self.context.fields:
            columns[RESULTS_FOR], self._keys[RESULTS_FOR] = list(map(results_for, records)), None
        edits: dict[int, dict[int, object]] = {}
        for key in self.table.changed & own.keys() if self.table else ():
            for i, (record, (_, cells, _)) in enumerate(zip(records, rows, strict=True)):
                if cells[own[key] : own[key] + 1] != [record[key] or ""]:
                    edits.setdefault(i, {})[own[key]] = record[key]
        return rows, edits, columns


def write_text(
    file: BinaryIO, grid: Grid, header: Callable[[Row], str], rows: Callable[[GridPart], list[str]]
) -> None:
    """A table of lines, encoded as it was read, with what stood among its rows in place."""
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
