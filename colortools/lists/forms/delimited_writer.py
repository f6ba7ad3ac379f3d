"""Write CSV and TSV. A table that is written back keeps the text of each of the user's cells."""

import re
from collections.abc import Sequence
from typing import BinaryIO

from colortools.lists.formulas import FORMULA_START, escape
from colortools.lists.grid import Grid, GridPart, write_text
from colortools.lists.shapes import Row
from colortools.records.jsontext import are_numbers, cell_texts
from colortools.records.record import with_decimal_comma

# Without quotes round such a cell, a reader would drop its leading space, or cut it at whichever
# separator it expects.
_NEEDS_QUOTES = re.compile(r'^ |[\r\n\t,;|"]')
_MAY_NEED_CARE = re.compile(rf"""\0[ '{re.escape(FORMULA_START)}]|[\r\n\t,;|"]""")


def write_table(stream: BinaryIO, grid: Grid) -> None:
    table, usual = grid.context.table, "\t" if grid.context.form == "tsv" else ","
    separator = table.dialect if table else usual
    places = list(grid.own.values())
    raw_cell = re.compile(rf'( *"(?:[^"]|"")*+" *|[^{separator}]*)[{separator}]')
    # Where the user's decimals have a comma, a spreadsheet would take our 15.1 for a date.
    has_decimal_commas = separator == ";" and table and table.has_decimal_commas

    def added_cells(values: Sequence[object]) -> list[str]:
        texts = cell_texts(values)
        if has_decimal_commas:
            pairs = zip(values, texts, strict=True)
            texts = [with_decimal_comma(text) if type(x) is float else text for x, text in pairs]
        if are_numbers(values) or not _MAY_NEED_CARE.search("\0" + "\0".join(texts)):
            return texts
        return [_quote(escape(x)) if _MAY_NEED_CARE.search("\0" + x) else x for x in texts]

    def own_text(row: Row, edits: dict[int, object] | None) -> str:
        cells, text = row[1], row[2].rstrip("\r\n")
        raw = raw_cell.findall(text + separator) if '"' in text else text.split(separator)
        # In a table of one column, a separator, a first space or a quote was part of the cell.
        if len(raw) != len(cells) or (raw == cells and len(raw) == 1):
            raw = list(map(_quote, cells))
        raw += [""] * (places[-1] + 1 - len(raw))
        for place, value in (edits or {}).items():
            raw[place] = added_cells([value])[0]
        return separator.join([raw[place] for place in places])

    def header(row: Row) -> str:
        own = [own_text(row, grid.header_edits)] if places else []
        return separator.join(own + added_cells(grid.added))

    def rows(part: GridPart) -> list[str]:
        columns = list(map(added_cells, part.added))
        widths = {len(cells) for _, cells, _ in part.rows}
        keeps_all_cells = len(places) > 1 and widths == {len(places)} == {places[-1] + 1}
        if keeps_all_cells and not part.edits:
            # The user's part of each row is copied just as it was read.
            columns.insert(0, [text.rstrip("\r\n") for _, _, text in part.rows])
        elif places:
            columns.insert(0, [own_text(row, part.edits.get(i)) for i, row in enumerate(part.rows)])
        return [text or '""' for text in map(separator.join, zip(*columns, strict=True))]

    write_text(stream, grid, header, rows)


def _quote(text: str) -> str:
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
