"""Records as the columns of a table: those of the table that was read, then the added ones.

No value of the table that was read is lost. An empty cell may be filled. Where a tool's field has
the name of one of the user's columns and other values, that column stays whole as `source_<key>`,
and the field is added on the right. The columns of an earlier run are brought up to date in place,
and the values that change move to `source_<key>`, as in any record.
"""

import itertools
import pickle
import re
import tempfile
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from operator import itemgetter
from typing import Any, BinaryIO, NamedTuple, Self

from colortools.errors import ColortoolsError
from colortools.lists.origin import Origin, unique_keys
from colortools.lists.reading import Row
from colortools.lists.source import Source
from colortools.lists.writing import Writing
from colortools.records.record import MAX_COLUMNS, ROW, Record, is_empty, is_same, source_keys

# The row of a record that was not read from the table.
_NEW_ROW: Row = (0, [], "")
_MOVED_ASIDE = re.compile(r"source_(.*?)(?:_\d+)?", re.DOTALL)
_CELLS_AT_ONCE = 1 << 20


class Block(NamedTuple):
    """Some rows. `edits` has new values for their own cells, by row and then by column."""

    rows: list[Row]
    edits: dict[int, dict[int, object]]
    added: list[list[Any]]


class Grid:
    """Rows wait in a temporary file, because the last one may still bring a new column.

    `width` counts the columns of `origin`, which is None where the records are not its rows.
    """

    def __init__(self, writing: Writing) -> None:
        self._writing = writing
        self._spool = tempfile.TemporaryFile()  # noqa: SIM115
        self._blocks = 0
        self._is_tied: bool | None = None if not writing.fields else False
        self._widest = 0
        self._keys: dict[str, None] = {}
        self._differing: set[str] = set()
        self.row_count = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self._spool.close()

    @property
    def origin(self) -> Origin | None:
        return None if self._is_tied is False else self._writing.origin

    @property
    def width(self) -> int:
        return max(self._widest, len(self.origin.keys)) if self.origin else 0

    @property
    def own_keys(self) -> list[str]:
        keys = self.origin.keys if self.origin else []
        return unique_keys(keys + [""] * (self.width - len(keys)))

    @property
    def added(self) -> list[str]:
        own, displaced = set(self.own_keys), self._displaced
        # Their values are still in the table's own cells.
        unmoved = own - (self._differing - displaced)
        new = [key for key in self._keys if key not in own and _moved_from(key) not in unmoved]
        return new + [key for key in self._keys if key in displaced]

    @property
    def _displaced(self) -> set[str]:
        """A table that has `name`, `hex` and nearly all of the fields is from an earlier run."""
        own = set(self.own_keys)
        new = [key for key in self._keys if key not in own and _moved_from(key) not in own]
        return set() if {"name", "hex"} <= own and len(new) <= 2 else self._differing

    @property
    def header_edits(self) -> dict[int, object]:
        """New headers for the table's own columns."""
        taken, displaced = {*self.own_keys, *self.added}, self._displaced
        edits: dict[int, object] = {}
        for place, key in enumerate(self.own_keys):
            if key in displaced:
                edits[place] = next(name for name in source_keys(key) if name not in taken)
            elif self.origin and self.origin.header is None:
                edits[place] = key
        return edits

    @property
    def line_end(self) -> str:
        origin = self._writing.origin
        return origin.line_end if origin else "\n"

    def add(self, records: Sequence[Record]) -> None:
        if not records:
            return
        if self._is_tied is None:
            self._is_tied = self._writing.origin is not None and ROW in records[0]
        orders = list(dict.fromkeys(map(tuple, records)))
        keys = dict.fromkeys(itertools.chain.from_iterable(orders))
        self._keys.update((key, None) for key in keys if not key.endswith(ROW))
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
            self._spool_block(dict(zip(keys, map(list, columns), strict=True)), len(records))
        else:
            self._spool_block({k: [each.get(k) for each in records] for k in keys}, len(records))

    def blocks(self) -> Iterator[Block]:
        added, displaced = self.added, self._displaced
        places = {key: place for place, key in enumerate(self.own_keys)}
        self._spool.seek(0)
        for _ in range(self._blocks):
            rows, columns = pickle.load(self._spool)
            edits: dict[int, dict[int, object]] = {}
            for key in columns.keys() & places.keys():
                is_updated = key in self._differing - displaced
                cells = _own(rows, places[key])
                for i, (cell, value) in enumerate(zip(cells, columns[key], strict=True)):
                    is_open = not cell.strip() and (key not in displaced or not rows[i][0])
                    if (is_open or is_updated) and not is_same(cell, value):
                        edits.setdefault(i, {})[places[key]] = value
            nothing = [None] * len(rows)
            # A column that is not spooled has the values of the table's own cells.
            same = {key: _own(rows, places[key]) for key in displaced - columns.keys()}
            yield Block(rows, edits, [columns.get(k) or same.get(k, nothing) for k in added])

    def _spool_block(self, columns: dict[str, list[Any]], count: int) -> None:
        origin, tied = self.origin, columns.pop(ROW, [None] * count)
        rows = [row or _NEW_ROW for row in tied] if origin else [_NEW_ROW] * count
        self._widest = max(self._widest, *map(len, map(itemgetter(1), rows)))
        for place, key in enumerate(self.own_keys):
            if origin and key in columns:
                cells, values = _own(rows, place), columns[key]
                if all(tied) and set(map(type, values)) == {str} and values == cells:
                    del columns[key]
                elif key not in origin.read and any(map(_differs, cells, values)):
                    self._differing.add(key)
        pickler = pickle.Pickler(self._spool)
        pickler.fast = True  # nothing here refers to itself, and checking takes half the time
        pickler.dump((rows, columns))
        self._blocks += 1
        self.row_count += count


def write_text(
    stream: BinaryIO,
    grid: Grid,
    source: Source | None,
    header: Callable[[Row | None], str],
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

    if not grid.width and not grid.added:
        return
    put("\ufeff" * bool(source and source.decoder.has_byte_order_mark))
    if origin:
        put_others(origin.first_line)
    if not origin or origin.header is None:
        put(header(None) + end)
    for block in grid.blocks():
        lines = rows(block)
        if others and others[0][0] < max(line for line, _, _ in block.rows):
            for (line, _, _), text in zip(block.rows, lines, strict=True):
                put_others(line)
                put(text + end)
        else:
            put(end.join(lines) + end)
    put_others(float("inf"))


def _moved_from(key: str) -> str | None:
    match = _MOVED_ASIDE.fullmatch(key)
    return match[1] if match else None


def _own(rows: list[Row], place: int) -> list[str]:
    return [cells[place] if place < len(cells) else "" for _, cells, _ in rows]


def _differs(cell: str, value: object) -> bool:
    return not is_empty(cell) and not is_same(cell, value)
