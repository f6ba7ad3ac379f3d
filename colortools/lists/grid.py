"""Records as the columns of a table: the user's own, as they were read, and then ours.

What an earlier run added is not the user's, and is written anew. A column of the user's that has
the name of one of our fields keeps its cells, and is headed `source_<key>`.
"""

import itertools
import pickle
import tempfile
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any, BinaryIO, NamedTuple, Self

from colortools.errors import ColortoolsError
from colortools.lists.origin import Origin, Writing, unique_keys
from colortools.lists.reading import Row
from colortools.lists.source import Source
from colortools.records.record import MAX_COLUMNS, ROW, Columns, Record, free_source_key

# The row of a record that was not read from the table.
NEW_ROW: Row = (0, [], "")
_COPIES = ("name", "hex")
_CELLS_AT_ONCE = 1 << 20


class Block(NamedTuple):
    """Some rows. `edits` has new values for their own cells, by row and then by column."""

    rows: list[Row]
    edits: dict[int, dict[int, object]]
    added: list[list[Any]]


class Grid:
    """Rows wait in a temporary file, because the last one may still bring a new column.

    `origin` is None where the records are not the rows of a table in this form.
    """

    def __init__(self, writing: Writing) -> None:
        self.writing = writing
        self._spool = tempfile.TemporaryFile()  # noqa: SIM115
        self._blocks = 0
        self._is_tied = not writing.fields
        self._widest = 0
        self._keys: dict[str, None] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self._spool.close()

    @property
    def origin(self) -> Origin | None:
        return self.writing.origin if self._is_tied else None

    @property
    def line_end(self) -> str:
        return self.writing.origin.line_end if self.writing.origin else "\n"

    @property
    def own(self) -> dict[str, int]:
        """The place of each of the user's columns. A row may run on past the header."""
        if not (origin := self.origin):
            return {}
        keys = unique_keys(origin.keys + [""] * (self._widest - len(origin.keys)))
        return {key: place for place, key in enumerate(keys) if key not in origin.ours}

    @property
    def added(self) -> list[str]:
        if not (origin := self.origin):
            return list(self._keys)
        own, renamed = self.own, self._renamed()
        moved = {*renamed.values(), *(free_source_key(key, own) for key in _COPIES)}
        keys = [key for key in self._keys if key in renamed or not (key in own or key in moved)]
        results = [key for key in keys if key not in _COPIES]
        copies = [key for key in _COPIES if key in keys]
        if origin.may_own_hex and copies == ["hex"]:
            return results and results + copies
        return copies + results

    @property
    def header_edits(self) -> dict[int, object]:
        own = self.own
        given = {key: key for key in own} if self.origin and not self.origin.header else {}
        return {own[key]: header for key, header in (given | self._renamed()).items()}

    def add(self, records: Sequence[Record]) -> None:
        if not records:
            return
        self._is_tied &= self._blocks > 0 or ROW in records[0]
        orders = list(dict.fromkeys(map(tuple, records)))
        keys = dict.fromkeys(itertools.chain.from_iterable(orders))
        self._keys.update((key, None) for key in keys if key != ROW)
        if len(self._keys) > MAX_COLUMNS:
            raise ColortoolsError("over the limit of 16,384 columns; write JSONL, or use --fields")
        # In halves where rows keep bringing new keys, so that no block is mostly empty.
        if min(len(orders), len(keys)) > 64 or (
            len(records) * len(keys) > _CELLS_AT_ONCE and len(records) > 1
        ):
            self.add(records[: len(records) // 2])
            self.add(records[len(records) // 2 :])
        elif len(orders) == 1:
            columns = zip(*map(dict.values, records), strict=True)
            self._spool_block(dict(zip(keys, map(list, columns), strict=True)), records)
        else:
            self._spool_block({key: [each.get(key) for each in records] for key in keys}, records)

    def blocks(self) -> Iterator[Block]:
        added = self.added
        self._spool.seek(0)
        for _ in range(self._blocks):
            rows, edits, columns = pickle.load(self._spool)
            nothing = [None] * len(rows)
            yield Block(rows, edits, [columns.get(key, nothing) for key in added])

    def _renamed(self) -> dict[str, str]:
        """The new header of each of the user's columns that is in the way of one of ours."""
        own, read = self.own, self.origin.read if self.origin else ()
        headers = {key: free_source_key(key, own) for key in own if key in self._keys}
        return {
            key: header
            for key, header in headers.items()
            if (key not in read if key in _COPIES else header in self._keys)
        }

    def _spool_block(self, columns: Columns, records: Sequence[Record]) -> None:
        tied = columns.pop(ROW, None) if self.origin else None
        rows = [row or NEW_ROW for row in tied] if tied else [NEW_ROW] * len(records)
        self._widest = max(self._widest, *(len(cells) for _, cells, _ in rows))
        renamed, edits = self._renamed(), dict[int, dict[int, object]]()
        new_rows = [i for i, row in enumerate(rows) if row is NEW_ROW]
        for key, place in self.own.items():
            moved = renamed.get(key, key)
            is_changed = self.origin and key in self.origin.changed
            for i in _changed(rows, place, columns[key]) if is_changed else new_rows:
                edits.setdefault(i, {})[place] = records[i].get(moved, records[i].get(key))
            if key not in renamed:
                columns.pop(key, None)
            elif key not in _COPIES:  # a row that did not get our field still has the user's
                columns[key] = [each[key] if moved in each else None for each in records]
        columns.pop(ROW, None)
        pickler = pickle.Pickler(self._spool)
        pickler.fast = True  # nothing here refers to itself, and checking takes half the time
        pickler.dump((rows, edits, columns))
        self._blocks += 1


def write_text(
    stream: BinaryIO,
    grid: Grid,
    source: Source | None,
    header: Callable[[Row], str],
    rows: Callable[[Block], list[str]],
) -> None:
    """A table of lines, in the encoding of `source`, with what stood among its rows in place."""
    origin, end = grid.origin, grid.line_end
    others = deque(origin.others if origin else ())
    encoding = source.decoder.encoding if source else "utf-8"

    def put(text: str) -> None:
        try:
            stream.write(text.encode(encoding))
        except UnicodeEncodeError as error:
            raise ColortoolsError(
                f"the table's encoding, {encoding}, has no {error.object[error.start]!r}; "
                "save the table as UTF-8, or write another form"
            ) from None

    def put_others(before: float) -> None:
        while others and others[0][0] < before:
            row = others.popleft()
            put(header(row) + end if origin and row[1] == origin.header else row[2])

    if not grid.own and not grid.added:
        return
    put("\ufeff" * bool(source and source.decoder.has_byte_order_mark))
    if origin:
        put_others(origin.first_line)
    if not origin or origin.header is None:
        put(header(NEW_ROW) + end)
    for block in grid.blocks():
        lines = rows(block)
        if others and others[0][0] < max(line for line, _, _ in block.rows):
            for (line, _, _), text in zip(block.rows, lines, strict=True):
                put_others(line)
                put(text + end)
        else:
            put(end.join(lines) + end)
    put_others(float("inf"))


def _changed(rows: list[Row], place: int, values: list[Any]) -> list[int]:
    return [i for i, row in enumerate(rows) if row[1][place : place + 1] != [values[i] or ""]]
