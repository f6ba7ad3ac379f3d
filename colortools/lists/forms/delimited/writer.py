"""Write CSV and TSV. A table that is written back keeps the text of each of the user's cells."""

import itertools
import re
from collections.abc import Sequence
from typing import BinaryIO, NamedTuple

from colortools.lists.formulas import FORMULA_START, escape
from colortools.lists.grid import Block, Grid, write_text
from colortools.lists.layout.columns import SAMPLE_ROWS
from colortools.lists.reading import Row
from colortools.lists.source import Source
from colortools.records.jsontext import are_numbers, cell_texts
from colortools.records.record import with_decimal_comma

# Unquoted, a reader would drop the space, or cut the cell at whichever separator it expects.
_NEEDS_QUOTES = re.compile(r'^ |[\r\n\t,;|"]')
_MAY_NEED_CARE = re.compile(rf"""\0[ '{re.escape(FORMULA_START)}]|[\r\n\t,;|"]""")
# As in a price. With three digits after it, a comma may mark thousands.
_DECIMAL_COMMA = re.compile(r"-?(?:[\d.]+,\d\d?|0,\d+) ?[€%]?")


class Dialect(NamedTuple):
    """Without `is_cut` the rows were never cut into cells, so their text may hold the separator."""

    separator: str
    source: Source
    is_cut: bool = True


def write_table(stream: BinaryIO, grid: Grid) -> None:
    dialect = grid.writing.dialect
    separator = dialect.separator if dialect else "\t" if grid.writing.form == "tsv" else ","
    lines = _Lines(grid, separator, dialect.is_cut if dialect else True)
    write_text(stream, grid, dialect and dialect.source, lines.header, lines.rows)


class _Lines:
    def __init__(self, grid: Grid, separator: str, is_cut: bool) -> None:
        self._grid, self._separator, self._places = grid, separator, list(grid.own.values())
        self._is_as_read = is_cut and not (grid.origin and grid.origin.ours)
        self._cell = re.compile(rf'( *"(?:[^"]|"")*+"|[^{separator}]*)[{separator}]')
        self._has_decimal_commas = separator == ";" and _has_decimal_commas(grid, self._places)

    def header(self, row: Row) -> str:
        own = [self._own(row, self._grid.header_edits)] if self._places else []
        return self._separator.join(own + _quoted(self._grid.added))

    def rows(self, block: Block) -> list[str]:
        # The columns that a block lacks are all one list.
        distinct = {id(column): column for column in block.added}
        texts = {key: _quoted(self._texts(column), column) for key, column in distinct.items()}
        columns = [texts[id(column)] for column in block.added]
        if self._places:
            columns.insert(0, self._own_columns(block))
        return [text or '""' for text in map(self._separator.join, zip(*columns, strict=True))]

    def _texts(self, values: list[object]) -> list[str]:
        """Where decimals have a comma, a spreadsheet would take 15.1 for a date."""
        texts = cell_texts(values)
        if not self._has_decimal_commas:
            return texts
        pairs = zip(values, texts, strict=True)
        return [with_decimal_comma(text) if type(value) is float else text for value, text in pairs]

    def _own_columns(self, block: Block) -> list[str]:
        is_even = {len(cells) for _, cells, _ in block.rows} == {len(self._places)}
        if is_even and self._is_as_read and not block.edits:
            return [text.rstrip("\r\n") for _, _, text in block.rows]
        return [self._own(row, block.edits.get(i, {})) for i, row in enumerate(block.rows)]

    def _own(self, row: Row, edits: dict[int, object]) -> str:
        _, cells, text = row
        text = text.rstrip("\r\n")
        raw = self._cell.findall(text + self._separator) if '"' in text else None
        raw = raw or text.split(self._separator)
        if len(raw) != len(cells):  # a cell holds the separator, and had no quotes
            raw = list(map(_quote, cells))
        raw += [""] * (self._places[-1] + 1 - len(raw))
        for place, value in edits.items():
            raw[place] = _quoted(self._texts([value]))[0]
        return self._separator.join([raw[place] for place in self._places])


def _has_decimal_commas(grid: Grid, places: list[int]) -> bool:
    rows = itertools.islice((row for block in grid.blocks() for row in block.rows), SAMPLE_ROWS)
    own = (cells[place] for _, cells, _ in rows for place in places if place < len(cells))
    return any(map(_DECIMAL_COMMA.fullmatch, own))


def _quoted(texts: list[str], values: Sequence[object] = ("",)) -> list[str]:
    """`values` are those that the texts were made of. Numbers need no care."""
    if are_numbers(values) or not _MAY_NEED_CARE.search("\0" + "\0".join(texts)):
        return texts
    return [_quote(escape(text)) if _MAY_NEED_CARE.search("\0" + text) else text for text in texts]


def _quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
