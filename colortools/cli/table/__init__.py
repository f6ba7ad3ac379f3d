"""Show records as a table with swatches. We choose the columns, and rich lays them out."""

import io
import itertools
import os
import shutil
from collections.abc import Sequence
from typing import BinaryIO

from rich.console import Console
from rich.table import Table
from rich.text import Text

from colortools.cli.messages import CLEAR_LINE, printable
from colortools.cli.shown import Shown
from colortools.cli.table.columns import GAP, TableColumn, Worth, share_room
from colortools.cli.table.terminal import Terminal
from colortools.records.record import Record

_MOST_NAMED = 4


class TerminalTable:
    """A table shows batch after batch, and repeats its header only when the columns change.

    `first` lists the fields to show first, the most wanted at the start. If `only_first` is true,
    no others are shown.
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
        """Name the columns that found no room in one line, which is empty if there are none."""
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
    """Lay out a list of cells for each column. A cell that is too long is wrapped if the tool
    lists its field, and otherwise cut short."""
    table = Table.grid(padding=(0, GAP, 0, 0))
    for column, width in shown:
        table.add_column(
            width=width,
            justify="right" if column.is_numeric else "left",
            no_wrap=not column.is_wanted,
            overflow="fold" if column.is_wanted else "ellipsis",
        )
    for row in zip(*cells, strict=True):
        # A Text is never read as markup, so a name such as "[bold]" stays as it is.
        table.add_row(*map(Text, row))
    laid_out = io.StringIO()
    full_width = sum(width + GAP for _, width in shown)
    console = Console(file=laid_out, width=full_width, height=1, color_system=None)
    console.print(table)
    return "\n".join(line.rstrip() for line in laid_out.getvalue().splitlines())
