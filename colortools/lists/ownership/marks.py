"""The cells of a table's last column, which show a later run what was edited in each row.

A cell is `x` and hex digits: four bytes of a checksum of the row's name and colour, and then one
byte for each of our cells in that row. So one in 256 cells that a person types goes unnoticed.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import repeat
from struct import pack
from typing import Any
from zlib import crc32

from colortools.records.jsontext import cell_text, cell_texts
from colortools.records.record import Record, as_number, with_decimal_comma

_INPUT_BYTES = 4
_MANY_DECIMALS = re.compile(r"[.,]\d{7}")
_LONG_NUMBER = re.compile(r"-?\d{1,15}[.,]\d{7,}")
_TRUTH_VALUES = {
    "true": ("true", "wahr", "vrai", "verdadero", "verdadeiro", "vero", "waar", "истина"),
    "false": ("false", "falsch", "faux", "falso", "onwaar", "ложь"),
}


class Typed(str):
    """A person's text in another tool's column. It keeps a mark that shows it as not ours."""


def input_marks(records: Sequence[Record]) -> bytes:
    """Compute the four bytes for each record's name and colour."""
    names, colors = (map(dict.get, records, repeat(key)) for key in ("name", "hex"))
    return _checksums(map("{}\0{}".format, names, colors), len(records))


def marks_of(inputs: bytes, columns: Sequence[Sequence[Any]]) -> list[str]:
    """Make each row's cell from `input_marks` and the values in our columns."""
    width = _INPUT_BYTES + len(columns)
    marks = bytearray(len(inputs) // _INPUT_BYTES * width)
    for place in range(_INPUT_BYTES):
        marks[place::width] = inputs[place::_INPUT_BYTES]
    for place, values in enumerate(columns, _INPUT_BYTES):
        marks[place::width] = _column_marks(cell_texts(values))
        if Typed in set(map(type, values)):
            for row in (row for row, value in enumerate(values) if type(value) is Typed):
                marks[row * width + place] ^= 0xFF
    return ("x" + marks.hex(" ", width).replace(" ", " x")).split()


class Marks:
    """The marks of some rows. A row that was added has those of empty cells."""

    def __init__(self, cells: Sequence[str], column_count: int) -> None:
        self._width = _INPUT_BYTES + column_count
        is_whole, blank = (
            re.compile(f"x[0-9a-f]{{{2 * self._width}}}").fullmatch,
            "00" * self._width,
        )
        self._bytes = bytes.fromhex("".join([x[1:] if is_whole(x) else blank for x in cells]))

    def edited_rows(self, records: Sequence[Record]) -> list[int]:
        """Find the rows whose name or colour is not the one that their results were made for."""
        now = input_marks(records)
        return [
            row
            for row in range(len(records))
            if not self._bytes.startswith(
                now[row * _INPUT_BYTES : (row + 1) * _INPUT_BYTES], row * self._width
            )
        ]

    def typed_rows(self, number: int, cells: Sequence[str]) -> list[int]:
        """Find the rows in which a person has filled our column of this number, from 0."""
        marks = self._bytes[_INPUT_BYTES + number :: self._width]
        if (now := _column_marks(cells)) == marks:
            return []
        return [
            row
            for row, (cell, one, other) in enumerate(zip(cells, now, marks, strict=True))
            if one != other and cell.strip() and other not in _marks_before_saving(cell)
        ]


@lru_cache(maxsize=1 << 16)
def _marks_before_saving(cell: str) -> bytes:
    """Spreadsheets and pandas respell numbers and truth values, as in 15, 15,0, TRUE and WAHR."""
    if (number := as_number(cell.replace(",", "."))) is not None:
        text = cell_text(number)
        return _column_marks([text, with_decimal_comma(text), text.removesuffix(".0")])
    for english, spellings in _TRUTH_VALUES.items():
        if cell.lower() in spellings:
            return _column_marks([english, english.title(), english.upper()])
    return b""


def _column_marks(texts: Sequence[str]) -> bytes:
    """A spreadsheet saves fewer digits than a float has, so only six decimals count."""
    distinct = set(texts)
    if _MANY_DECIMALS.search("\0".join(distinct)):
        rounded = {text: _rounded(text) for text in filter(_LONG_NUMBER.fullmatch, distinct)}
        texts = [rounded.get(text, text) for text in texts]
    return _checksums(texts, len(texts))[::4]


def _rounded(number: str) -> str:
    return cell_text(round(float(number.replace(",", ".")), 6))


def _checksums(texts: Iterable[str], count: int) -> bytes:
    return pack(
        f"<{count}I", *map(crc32, map(str.encode, texts, repeat("utf-8"), repeat("replace")))
    )
