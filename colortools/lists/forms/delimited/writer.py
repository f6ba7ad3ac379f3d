"""Write CSV and TSV. A table that is written back keeps the text of each of its rows."""

import itertools
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import BinaryIO, NamedTuple

from colortools.lists.formulas import FORMULA_START, can_run, escape
from colortools.lists.grid import Block, Grid, write_text
from colortools.lists.layout.columns import SAMPLE_ROWS
from colortools.lists.reading import Row
from colortools.lists.source import Source
from colortools.lists.writing import Write, Writing
from colortools.records.jsontext import are_numbers, cell_texts
from colortools.records.record import with_decimal_comma

# Unquoted, a reader would drop the space, or cut the cell at whichever separator it expects.
_NEEDS_QUOTES = re.compile(r'^ |[\r\n\t,;|"]')
_MAY_NEED_CARE = re.compile(rf"""\0[ '{re.escape(FORMULA_START)}]|[\r\n\t,;|"]""")
_MAY_RUN = re.compile(rf"\0[{re.escape(FORMULA_START)}]")
# As in a price. With three digits after it, a comma may mark thousands.
_DECIMAL_COMMA = re.compile(r"-?(?:[\d.]+,\d\d?|0,\d+) ?[€%]?")


class Dialect(NamedTuple):
    """Without `is_cut` the rows were never cut into cells, so their text may hold the separator."""

    separator: str
    source: Source
    is_cut: bool = True


@contextmanager
def write(stream: BinaryIO, writing: Writing) -> Iterator[Write]:
    with Grid(writing) as grid:
        yield grid.add
        dialect = writing.dialect
        separator = dialect.separator if dialect else "\t" if writing.form == "tsv" else ","
        lines = _Lines(grid, separator, dialect.is_cut if dialect else True)
        write_text(stream, grid, dialect and dialect.source, lines.header, lines.rows)


class _Lines:
    def __init__(self, grid: Grid, separator: str, is_cut: bool) -> None:
        self._grid, self._separator, self._is_cut = grid, separator, is_cut
        self._has_decimal_commas = separator == ";" and _has_decimal_commas(grid)

    def header(self, row: Row | None) -> str:
        grid = self._grid
        own = [] if not grid.width else [self._own(row or (0, [], ""), grid.header_edits)]
        return self._separator.join(own + _quoted(grid.added))

    def rows(self, block: Block) -> list[str]:
        # The columns that a block lacks are all one list.
        distinct = {id(column): column for column in block.added}
        texts = {key: _quoted(self._texts(column), column) for key, column in distinct.items()}
        columns = [texts[id(column)] for column in block.added]
        if self._grid.width:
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
        all_cells = [cells for _, cells, _ in block.rows]
        may_run = _MAY_RUN.search("\0" + "\0".join(itertools.chain.from_iterable(all_cells)))
        is_even = set(map(len, all_cells)) == {self._grid.width}
        if is_even and self._is_cut and not may_run and not block.edits:
            return [text.rstrip("\r\n") for _, _, text in block.rows]
        return [self._own(row, block.edits.get(i, {})) for i, row in enumerate(block.rows)]

    def _own(self, row: Row, edits: dict[int, object]) -> str:
        """The row's own text where that will do, and else its cells anew."""
        _, cells, text = row
        missing = self._grid.width - len(cells)
        is_safe = not any(can_run(cell) and f"'{cell}" not in text for cell in cells)
        if text and self._is_cut and is_safe and not edits and missing >= 0:
            return text.rstrip("\r\n") + self._separator * missing
        padded = enumerate([*cells, *[""] * missing])
        return self._separator.join(_quoted(self._texts([edits.get(i, c) for i, c in padded])))


def _has_decimal_commas(grid: Grid) -> bool:
    rows = (cells for block in grid.blocks() for _, cells, _ in block.rows)
    cells = itertools.chain.from_iterable(itertools.islice(rows, SAMPLE_ROWS))
    return any(map(_DECIMAL_COMMA.fullmatch, cells))


def _quoted(texts: list[str], values: Sequence[object] = ("",)) -> list[str]:
    """`values` are those that the texts were made of. Numbers need no care."""
    if are_numbers(values) or not _MAY_NEED_CARE.search("\0" + "\0".join(texts)):
        return texts
    return [_quote(escape(text)) if _MAY_NEED_CARE.search("\0" + text) else text for text in texts]


def _quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
