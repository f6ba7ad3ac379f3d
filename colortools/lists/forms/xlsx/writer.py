"""Add a grid's cells to the sheet that was read, or to an empty one."""

import datetime
import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

from colortools.color.parse import CANONICAL
from colortools.errors import ColortoolsError
from colortools.lists.forms.xlsx import package
from colortools.lists.forms.xlsx.moves import with_rows_moved
from colortools.lists.forms.xlsx.package import PREFIX, Sheet
from colortools.lists.forms.xlsx.styles import Styles
from colortools.lists.grid import Grid
from colortools.lists.writing import Write, Writing
from colortools.records.jsontext import cell_text

# A row's number, and the value for each of some columns.
Change = tuple[int, dict[int, Any]]

_MOST_ROWS, _LONGEST_CELL = 1_048_576, 32_767
_DATA = re.compile(rf"<({PREFIX})sheetData\b[^>]*?(?:/>|>(.*)</{PREFIX}sheetData>)", re.DOTALL)
_ROW = re.compile(rf"<{PREFIX}row\b([^>]*?)(?:/>|>(.*?)</{PREFIX}row>)", re.DOTALL)
_FORMULA = re.compile(rf"<{PREFIX}f\b")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9a-fA-F]{4}_)")


@contextmanager
def write(stream: BinaryIO, writing: Writing) -> Iterator[Write]:
    with Grid(writing) as grid:
        yield grid.add
        sheet, header_line, lines = _prepared(grid)
        if max(lines, default=0) > _MOST_ROWS:
            raise ColortoolsError("over a sheet's limit of 1,048,576 rows; write CSV")
        styles = Styles(sheet.part(package.STYLES))
        path = sheet.path()
        patcher = _Patcher(sheet.part(path), styles, header_line, grid.width + len(grid.added))
        parts = {path: patcher.patched(_changes(grid, header_line, lines))}
        sheet.save(stream, parts | ({package.STYLES: styles.patched()} if styles.exist else {}))
        writing.counts["swatches left unfilled, past a workbook's limit of styles"] += (
            styles.refused
        )


def _prepared(grid: Grid) -> tuple[Sheet, int, list[int]]:
    """The sheet with its rows in their new places, the header's line, and each record's."""
    origin = grid.origin
    if origin is None:
        return _empty_sheet(grid.added), 1, list(range(2, grid.row_count + 2))
    lines = [line for block in grid.blocks() for line, _, _ in block.rows]
    kept = list(dict.fromkeys(filter(None, lines)))
    others = {line for line, _, _ in origin.others}
    dropped = sorted(set(range(origin.first_line, origin.last_line + 1)) - others - set(kept))
    sheet: Sheet = origin.table.dialect
    moves = dict(zip(kept, kept, strict=True))
    header_line = origin.first_line - 1 if origin.header else origin.first_line
    if dropped or kept != sorted(kept) or not origin.header:
        sheet, moves = with_rows_moved(sheet, kept, dropped, 0 if origin.header else header_line)
    # A record that has no row of its own, or shares one, goes below all the others.
    free = iter(range(origin.last_line + 1 - len(dropped) + (not origin.header), 1 << 62))
    return sheet, header_line, [moves.pop(line, 0) or next(free) for line in lines]


def _empty_sheet(header: list[str]) -> Sheet:
    import openpyxl

    book = openpyxl.Workbook()
    book.properties.created = book.properties.modified = datetime.datetime(2000, 1, 1)
    sheet = book.active
    sheet.title, sheet.freeze_panes = "Colours", "A2"
    for place, key in enumerate(header):
        width = 26 if key in ("name", "suggestions", "nearest") else min(max(len(key), 8) + 2, 40)
        sheet.column_dimensions[package.column_letters(place)].width = width
    sheet["A1"].font = openpyxl.styles.Font(bold=True)
    return Sheet.of(book, sheet.title)


def _changes(grid: Grid, header_line: int, lines: list[int]) -> Iterator[Change]:
    """In the order of the sheet."""

    def of_records() -> Iterator[Change]:
        places, seen = iter(lines), set()
        for block in grid.blocks():
            for i, (old_line, cells, _) in enumerate(block.rows):
                is_copy = old_line in seen
                own = dict(enumerate(cells)) if is_copy else {}
                added = {place: each[i] for place, each in enumerate(block.added, grid.width)}
                yield next(places), own | block.edits.get(i, {}) | added
                seen.add(old_line)

    yield header_line, grid.header_edits | dict(enumerate(grid.added, grid.width))
    is_in_order = lines == sorted(lines)
    yield from of_records() if is_in_order else sorted(of_records(), key=lambda change: change[0])


class _Patcher:
    def __init__(self, xml: str, styles: Styles, header_line: int, width: int) -> None:
        data = _DATA.search(xml)
        if data is None:
            raise ColortoolsError("the workbook is damaged; save it again")
        self._data, self._tag, self._styles, self._header_line = data, data[1], styles, header_line
        self._letters = [package.column_letters(place) for place in range(width)]

    def patched(self, changes: Iterator[Change]) -> Iterator[str]:
        xml, tag = self._data.string, self._tag
        # The stated size may be left out, and would now be wrong.
        yield re.sub(rf"<{PREFIX}dimension\b[^>]*/>", "", xml[: self._data.start()])
        yield f"<{tag}sheetData>"
        pieces, line = [], 0
        change = next(changes, None)
        for row in _ROW.finditer(self._data[2] or ""):
            stated = re.search(r' r="(\d+)"', row[1])
            line = int(stated[1]) if stated else line + 1
            while change and change[0] < line:
                pieces.append(self._row(*change))
                change = next(changes, None)
            if change and change[0] == line:
                pieces.append(self._row(*change, row[1], row[2] or ""))
                change = next(changes, None)
            else:
                pieces.append(row[0])
            if len(pieces) > 1000:
                yield "".join(pieces)
                pieces = []
        yield "".join(pieces) + (self._row(*change) if change else "")
        yield from (self._row(*change) for change in changes)
        yield f"</{tag}sheetData>{xml[self._data.end() :]}"

    def _row(self, line: int, values: dict[int, Any], attributes: str = "", old: str = "") -> str:
        cells: dict[int, str] = {}
        place, style = -1, ""
        for cell in package.CELL.finditer(old):
            stated = package.cell_place(cell[1])
            place = stated[1] if stated else place + 1
            cells[place] = cell[0]
            if line == self._header_line and (cell[2] or not style):
                style = "".join(re.findall(r' s="\d+"', cell[1]))
        for place, value in values.items():
            # A formula that gives empty text is no empty cell.
            if place not in cells or not _FORMULA.search(cells[place]):
                cells[place] = self._cell(f"{self._letters[place]}{line}", value, style)
        attributes = re.sub(r' (?:r|spans)="[^"]*"', "", attributes) if attributes else ""
        content = "".join([cells[place] for place in sorted(cells)])
        return f'<{self._tag}row r="{line}"{attributes}>{content}</{self._tag}row>'

    def _cell(self, place: str, value: Any, style: str) -> str:
        """Text is an inline string, which is never a formula. So is a number past 15 digits."""
        tag, kind = self._tag, type(value)
        if kind is bool:
            return f'<{tag}c r="{place}" t="b"><{tag}v>{value:d}</{tag}v></{tag}c>'
        if (kind is float and math.isfinite(value)) or (kind is int and abs(value) < 10**15):
            return f'<{tag}c r="{place}"><{tag}v>{value}</{tag}v></{tag}c>'
        if not (text := cell_text(value)):
            return ""
        if len(text) > _LONGEST_CELL:
            raise ColortoolsError(
                f"cell {place} is over Excel's limit of 32,767 characters; use --fields, or CSV"
            )
        if CANONICAL.fullmatch(text):
            style = self._styles.filled(text)
        elif not text.isalnum():
            text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
            text = _NOT_IN_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", text)
        inner = f'<{tag}is><{tag}t xml:space="preserve">{text}</{tag}t></{tag}is>'
        return f'<{tag}c r="{place}"{style} t="inlineStr">{inner}</{tag}c>'
