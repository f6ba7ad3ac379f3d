"""Records as a table with swatches, for people to read."""

import itertools
import os
import shutil
from collections.abc import Sequence
from functools import partial
from typing import BinaryIO

from colortools.cli.messages import CLEAR_LINE, printable
from colortools.cli.shown import Shown
from colortools.cli.table.cell_text import fitted, for_each
from colortools.cli.table.columns import GAP, TableColumn, Worth, share_room
from colortools.cli.table.terminal import Terminal
from colortools.records.record import Record

_MOST_NAMED = 4


class TerminalTable:
    """Shows batch after batch. The header comes again only when the columns change.

    `first` are the fields to show first, most wanted first; with `only_first`, the only ones.
    """

    def __init__(self, stream: BinaryIO, first: Sequence[Shown], only_first: bool) -> None:
        self._stream, self._only_first = stream, only_first
        self._on_terminal = stream.isatty()
        self._terminal = Terminal(self._on_terminal)
        is_limited = self._on_terminal or "COLUMNS" in os.environ
        self._room = _screen_width() if is_limited else None
        self._first = {shown.key: shown for shown in first}
        self._columns: dict[str, TableColumn] = {}
        self._widths: dict[str, int] = {}
        self._hidden: dict[str, None] = {}

    def show(self, records: Sequence[Record]) -> None:
        if not records:
            return
        self._add_columns(records)
        # A column that once found no room stays out, and costs no more time.
        columns = [column for key, column in self._columns.items() if key not in self._hidden]
        cells = {column.key: column.read(records, self._terminal.has_colors) for column in columns}
        widths = share_room(columns, self._room)
        for column in columns:
            if column.key not in widths and column.worth > Worth.USUAL:
                self._hidden[column.key] = None
        shown = [(self._columns[key], width) for key, width in widths.items()]
        text = ""
        if widths != self._widths:
            header = _lines(shown, [[printable(key)] for key in widths])
            text = "\n" * bool(self._widths) + self._terminal.bold(header) + "\n"
        self._widths = widths
        text += self._terminal.paint(_lines(shown, [cells[key] for key in widths])) + "\n"
        self._stream.write((CLEAR_LINE * self._on_terminal + text).encode())
        self._stream.flush()

    def note(self) -> str:
        """A line about the columns that found no room, or "" if there are none."""
        keys = [key if len(key) <= 30 else key[:29] + "…" for key in self._hidden]
        if not keys:
            return ""
        if len(keys) > _MOST_NAMED + 1:
            keys[_MOST_NAMED:] = [f"and {len(keys) - _MOST_NAMED} more"]
        return f"no room for {', '.join(keys)} (choose with --fields)"

    def _add_columns(self, records: Sequence[Record]) -> None:
        present = dict.fromkeys(itertools.chain(self._columns, *records))
        keys = [key for key in self._first if key in present]
        if not (self._only_first and keys):
            keys += present
        listed = [shown for key, shown in self._first.items() if key in present]
        covered = {key for shown in listed for key in shown.covers if key not in self._first}
        covered |= {shown.more for shown in listed if shown.more}
        self._columns = {
            key: self._columns.get(key) or TableColumn(key, self._first.get(key))
            for key in keys
            if key not in covered
        }


def _screen_width() -> int:
    return max(20, shutil.get_terminal_size().columns)


def _lines(shown: Sequence[tuple[TableColumn, int]], cells: Sequence[Sequence[str]]) -> str:
    """Rows of text from a list of cells for each column. A row may take several lines."""
    gap, lines = " " * GAP, []
    columns = [
        for_each(partial(fitted, width, column.is_numeric, column.is_wanted), column_cells)
        for (column, width), column_cells in zip(shown, cells, strict=True)
    ]
    for row in zip(*columns, strict=True):
        line = gap.join(row)
        if "\n" not in line:
            lines.append(line.rstrip())
            continue
        parts = [cell.split("\n") for cell in row]
        for depth in range(max(map(len, parts))):
            level = (
                part[depth] if depth < len(part) else " " * width
                for part, (_, width) in zip(parts, shown, strict=True)
            )
            lines.append(gap.join(level).rstrip())
    return "\n".join(lines)
