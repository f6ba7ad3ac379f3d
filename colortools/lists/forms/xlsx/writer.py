"""Put a grid's cells into the sheet that was read, or into a new one."""

import html
import itertools
import math
import re
from collections.abc import Iterator
from typing import Any, BinaryIO

from colortools.color.parse import CANONICAL
from colortools.errors import ColortoolsError
from colortools.lists.forms.xlsx import package, plain
from colortools.lists.forms.xlsx.package import PREFIX, Sheet
from colortools.lists.forms.xlsx.styles import Styles
from colortools.lists.grid import Grid
from colortools.lists.origin import Origin, Writing
from colortools.records.jsontext import cell_text

# A row's number, and the value for each of some columns.
Change = tuple[int, dict[int, Any]]

_LONGEST_CELL = 32_767
_CALCULATION = re.compile(rf"<{PREFIX}calcPr\b(?![^>]*fullCalcOnLoad)")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9a-fA-F]{4}_)")


def write_table(stream: BinaryIO, grid: Grid) -> None:
    read = [line for block in grid.blocks() for line, _, _ in block.rows]
    if origin := grid.origin:
        sheet, lines = _rows_placed(origin, read, grid.writing)
        columns = _columns_placed(grid, origin, sheet)
    else:
        sheet = plain.empty_sheet(grid.added, grid.writing.choices)
        lines, columns = list(range(1, len(read) + 2)), dict(enumerate(grid.added))
    if lines[-1] > package.MOST_ROWS:
        raise ColortoolsError("over a sheet's limit of 1,048,576 rows; write CSV")
    styles = Styles(sheet.part(package.STYLES))
    parts = {sheet.path(): _Patcher(sheet, styles).patched(_changes(grid, lines, columns))}
    if origin and (origin.ours or origin.changed):
        # A formula may read a cell that has changed, so its saved value must not be shown.
        book = sheet.part(package.BOOK)
        parts[package.BOOK] = iter([_CALCULATION.sub(r'\g<0> fullCalcOnLoad="1"', book)])
    sheet.save(stream, parts | ({package.STYLES: styles.patched()} if styles.exist else {}))
    grid.writing.counts["swatches left unfilled, past a workbook's limit of styles"] += (
        styles.refused
    )


def _rows_placed(origin: Origin, read: list[int], writing: Writing) -> tuple[Sheet, list[int]]:
    """The sheet to write into, and in it the lines of the header and of each record.

    `read` has the line that each record was read from, or 0.
    """
    sheet: Sheet = origin.table.dialect
    others = {line for line, _, _ in origin.others}
    data = [line for line in range(origin.first_line, origin.last_line + 1) if line not in others]
    stay = read[: len(data)] == data and not any(read[len(data) :])
    if stay and origin.header:
        below = range(origin.last_line + 1, origin.last_line + 1 + len(read) - len(data))
        return sheet, [origin.first_line - 1, *data, *below]
    if plain.holds_more(sheet):
        more = "the workbook holds more than the list's values, such as formulas or other sheets"
        if stay:
            raise ColortoolsError(f"{more}, and has no header; put a row of headers above the list")
        if writing.is_in_place:
            raise ColortoolsError(f"{more}, which dropping rows would lose; write to another file")
        writing.note(f"{more}; as rows were dropped or moved, only the values are written")
    above = [*range(1, origin.first_line), *([] if origin.header else [0])]
    # Empty rows and comments stay among the rows, unless those change their order.
    among = others.difference(above) if read == sorted(read) else set()
    body = sorted([*read, *among]) if among else read
    lines = [new for new, line in enumerate(body, len(above) + 1) if line not in among]
    return plain.plain_copy(sheet, above + body), [len(above), *lines]


def _columns_placed(grid: Grid, origin: Origin, sheet: Sheet) -> dict[int, str | None]:
    """Our field for each column, or None for one of an earlier run that is to be emptied."""
    earlier = {key: place for place, key in enumerate(origin.keys) if key in origin.ours}
    columns: dict[int, str | None] = dict.fromkeys(earlier.values())
    taken = set(grid.own.values())
    if earlier and plain.holds_more(sheet):
        # A formula may read one of our columns, so each field stays in its place.
        columns.update((earlier[key], key) for key in grid.added if key in earlier)
        taken.update(columns)
    free = (place for place in itertools.count() if place not in taken)
    columns.update((next(free), key) for key in grid.added if key not in columns.values())
    # Excel finds a file damaged in which a table and its header cells differ.
    tables = "".join(sheet.part(name) for name in sheet.names() if name.startswith("xl/tables/"))
    for place in [*grid.header_edits, *(place for place, key in columns.items() if not key)]:
        if f' name="{html.escape(origin.keys[place])}"' in tables:
            raise ColortoolsError(
                f"the header {origin.keys[place]!r} must change, and is in an Excel table; "
                "rename or delete that column"
            )
    return columns


def _changes(grid: Grid, lines: list[int], columns: dict[int, str | None]) -> Iterator[Change]:
    """In the order of the sheet, the header first."""
    yield lines[0], grid.header_edits | columns
    numbers, added = iter(lines[1:]), grid.added
    was_at = {key: place for place, key in enumerate(grid.origin.keys)} if grid.origin else {}
    for block in grid.blocks():
        values = dict(zip(added, block.added, strict=True))
        filled = [(place, values.get(key or "")) for place, key in columns.items()]
        kept = [place for place, key in columns.items() if was_at.get(key or "") == place]
        for i, (_, cells, _) in enumerate(block.rows):
            change = {place: column and column[i] for place, column in filled}
            # Another tool's results were read as text, and their cells may hold numbers.
            for place in kept:
                if change[place] and cells[place : place + 1] == [change[place]]:
                    del change[place]
            yield next(numbers), block.edits.get(i, {}) | change


class _Patcher:
    def __init__(self, sheet: Sheet, styles: Styles) -> None:
        self._data, self._styles = sheet.data(), styles
        self._tag, self._header_line = self._data[1], 0

    def patched(self, changes: Iterator[Change]) -> Iterator[str]:
        xml, tag = self._data.string, self._tag
        # The stated size may be left out, and would now be wrong.
        yield re.sub(rf"<{PREFIX}dimension\b[^>]*/>", "", xml[: self._data.start()])
        yield f"<{tag}sheetData>"
        pieces = []
        change = next(changes, None)
        self._header_line = change[0] if change else 0
        for line, row in package.rows_of(self._data[2] or ""):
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
        style = ""
        for place, cell in package.cells_of(old):
            cells[place] = cell[0]
            if line == self._header_line and (cell[2] or not style):
                style = "".join(re.findall(r' s="\d+"', cell[1]))
        for place, value in values.items():
            # A formula is the user's, wherever it stands.
            if place not in cells or not package.FORMULA.search(cells[place]):
                cells[place] = self._cell(f"{package.column_letters(place)}{line}", value, style)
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
