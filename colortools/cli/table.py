"""Records as a table with swatches."""

import io
from collections.abc import Sequence
from typing import Any, BinaryIO

from rich.console import Console
from rich.table import Table
from rich.text import Text

from colortools.cli.messages import CLEAR_LINE, printable
from colortools.color.parse import CANONICAL
from colortools.records.jsontext import cell_text
from colortools.records.record import Record

_WIDEST, _NARROWEST = 44, 14
_GAP = 2
_PLACES = {"spread": 1, "delta_e": 1, "fit": 4, "perplexity": 4, "mse": 5, "mse_paper": 5}
_ROWS_AT_ONCE = 256
_UNLIMITED = 10_000


class Tables:
    """Shows batch after batch under one header. Columns that do not fit are left out."""

    def __init__(self, stream: BinaryIO, first: Sequence[str], only_first: bool) -> None:
        self._stream, self._first, self._only_first = stream, first, only_first
        self._on_terminal = stream.isatty()
        self._console = Console(
            file=io.StringIO(),
            force_terminal=self._on_terminal or None,
            width=None if self._on_terminal else _UNLIMITED,
        )
        self._swatches = bool(self._console.color_system) and not self._console.no_color
        self._widths: dict[str, int] = {}
        self.hidden: dict[str, None] = {}

    def show(self, records: Sequence[Record]) -> None:
        present = dict.fromkeys(key for record in records for key in record)
        wanted = [*self._first, *(() if self._only_first else present)]
        keys = [key for key in dict.fromkeys(wanted) if key in present]
        columns = {
            key: [self._cell(key, record.get(key)) for record in records]
            for key in keys
            if key in self._widths or _says_something(key, records)
        }
        widths = self._fit(columns)
        for start in range(0, len(records), _ROWS_AT_ONCE):
            table = Table(box=None, pad_edge=False, show_header=widths != self._widths)
            self._widths = widths
            for key, width in widths.items():
                numeric = any(type(record.get(key)) in (int, float) for record in records[:50])
                table.add_column(
                    Text(printable(key)), width=width, justify="right" if numeric else "left"
                )
            for row in range(start, min(start + _ROWS_AT_ONCE, len(records))):
                table.add_row(*(columns[key][row] for key in widths))
            with self._console.capture() as captured:
                self._console.print(table)
            self._stream.write((CLEAR_LINE * self._on_terminal + captured.get()).encode())
            self._stream.flush()

    def _fit(self, columns: dict[str, list[Text]]) -> dict[str, int]:
        room, widths = self._console.width + _GAP, {}
        for key, cells in columns.items():
            longest = max(Text(printable(key)).cell_len, *(cell.cell_len for cell in cells))
            wanted = max(self._widths.get(key, 0), min(longest, _WIDEST, self._console.width // 3))
            wanted = max(wanted, min(len(key), _WIDEST))
            can_wrap = key in self._first and room - _GAP >= max(_NARROWEST, len(key))
            if wanted + _GAP <= room or can_wrap:
                widths[key] = min(wanted, room - _GAP)
                room -= widths[key] + _GAP
            else:
                self.hidden[key] = None
        return widths

    def _cell(self, key: str, value: Any) -> Text:
        if value is None:
            return Text("-", "dim")
        if key.endswith("embedding"):
            return Text("[base64]" if isinstance(value, str) else f"[{_size(value)} values]", "dim")
        if isinstance(value, bool):
            return Text("yes" if value else "no")
        if isinstance(value, float):
            places = next((n for ending, n in _PLACES.items() if key.endswith(ending)), 3)
            return Text(f"{value:.{places}f}")
        if isinstance(value, str) and self._swatches and CANONICAL.fullmatch(value):
            return Text.assemble(("   ", f"on {value}"), " ", value)
        if isinstance(value, list) and all(isinstance(each, str) for each in value):
            return Text(", ").join(self._cell("", each) for each in value[:12]) + Text(
                ", …" if len(value) > 12 else ""
            )
        text = cell_text(value)
        return Text(printable(text if len(text) <= 1000 else text[:60] + "…"))


def _size(value: Any) -> int:
    return len(value) if hasattr(value, "__len__") else 1


def _says_something(key: str, records: Sequence[Record]) -> bool:
    """False for an empty column, and for the source's own copy of `name` or `hex`."""

    def is_idle(record: Record) -> bool:
        value = record.get(key)
        if isinstance(value, str) and key not in ("name", "hex") and not key.endswith("estimate"):
            bare = "#" + value.strip().lower().removeprefix("#")
            return value.strip() in ("", record.get("name")) or bare == record.get("hex")
        return value is None or (isinstance(value, list) and not value)

    # A null result is an answer.
    return key.endswith(("estimate", "score", "concreteness")) or not all(map(is_idle, records))
