"""Put a grid's cells into the sheet that was read, or into a new one."""

import html
import itertools
import math
import re
from collections import deque
from collections.abc import Iterator
from typing import Any, BinaryIO

from colortools.color.parse import CANONICAL
from colortools.errors import ColortoolsError
from colortools.lists.context import WriteContext
from colortools.lists.forms.xlsx import new_books, parts
from colortools.lists.forms.xlsx.parts import Worksheet
from colortools.lists.forms.xlsx.styles import Styles
from colortools.lists.grid import Grid
from colortools.lists.ownership.provenance import find_provenance
from colortools.lists.shapes import Table, in_chunks
from colortools.records.jsontext import cell_text

# A change is a row's number, and the new values of some of its columns.
Change = tuple[int, dict[int, Any]]

_LONGEST_CELL = 32_767
_CALCULATION = re.compile(r"<calcPr\b(?![^>]*fullCalcOnLoad)")
_NOT_IN_XML = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9a-fA-F]{4}_)")


def write_table(stream: BinaryIO, grid: Grid) -> None:
    read = grid.lines()
    if table := grid.table:
        sheet, lines = _rows_placed(table, read, grid.context)
        columns = _columns_placed(grid, table, sheet)
    else:
        sheet = new_books.empty_sheet(grid.added, grid.context.choices)
        lines, columns = list(range(1, len(read) + 2)), dict(enumerate(grid.added))
    if lines[-1] > parts.MOST_ROWS:
        raise ColortoolsError("over a sheet's limit of 1,048,576 rows; write CSV")
    styles = Styles(sheet.part(parts.STYLES))
    changed = {sheet.path(): _patched(sheet, _changes(grid, lines, columns), styles)}
    if table and (table.ours or table.changed):
        # A formula may read a cell that has changed, so its saved value must not be shown.
        book = _CALCULATION.sub(r'\g<0> fullCalcOnLoad="1"', sheet.part(parts.BOOK))
        changed[parts.BOOK] = iter([book])
    sheet.save(stream, changed | ({parts.STYLES: styles.patched()} if styles.exist else {}))
    grid.context.counts["swatches left unfilled, past a workbook's limit"] += styles.refused


def _rows_placed(
    table: Table, read: list[int], context: WriteContext
) -> tuple[Worksheet, list[int]]:
    """Give the sheet to write into, and the row numbers there of the header and of each record.

    `read` has the line that each record was read from.
    """
    sheet: Worksheet = table.dialect
    stay = len(read) == table.row_count and all(a < b for a, b in itertools.pairwise(read))
    if stay and table.header:
        return sheet, [table.first_line - 1, *read]
    if new_books.holds_more(sheet):
        more = "the workbook holds more than the list's values, such as formulas or other sheets"
        if stay:
            raise ColortoolsError(f"{more}, and has no header; put a row of headers above the list")
        if context.is_in_place:
            raise ColortoolsError(f"{more}, which dropping rows would lose; write to another file")
        context.note(f"{more}; as rows were dropped or moved, only the values are written")
    above = [*range(1, table.first_line), *([] if table.header else [0])]
    # Empty rows and comments stay among the rows, unless those change their order.
    among = {line for line, _, _ in table.others if line >= table.first_line}
    among = among if read == sorted(read) else set()
    body = sorted([*read, *among]) if among else read
    lines = [new for new, line in enumerate(body, len(above) + 1) if line not in among]
    return new_books.plain_copy(sheet, above + body), [len(above), *lines]


def _columns_placed(grid: Grid, table: Table, sheet: Worksheet) -> dict[int, str | None]:
    """Map each column to write to its added field, or to None if its old results are emptied."""
    earlier = {key: place for place, key in enumerate(table.keys) if key in table.ours}
    columns: dict[int, str | None] = dict.fromkeys(earlier.values())
    if grid.provenance and (record := find_provenance(table.header or [])):
        earlier[grid.provenance.header] = record[0]
    taken = set(grid.own.values())
    if earlier and new_books.holds_more(sheet):
        # A formula may read one of our columns, so each field stays in its place.
        columns.update((earlier[key], key) for key in grid.added if key in earlier)
        taken.update(columns)
    free = (place for place in itertools.count() if place not in taken)
    columns.update((next(free), key) for key in grid.added if key not in columns.values())
    # Excel reports a file as damaged if a table's column names differ from its header cells.
    tables = "".join(sheet.part(name) for name in sheet.names() if name.startswith("xl/tables/"))
    for place, old in enumerate(table.header or ()):
        is_changed = place in grid.header_edits or columns.get(place, old) != old
        if is_changed and f' name="{html.escape(old)}"' in tables:
            raise ColortoolsError(
                f"the header {old[:40]!r} must change, and is in an Excel table; "
                "rename or delete that column"
            )
    return columns


def _changes(grid: Grid, lines: list[int], columns: dict[int, str | None]) -> Iterator[Change]:
    """Yield the new cells of each row in the order of the sheet, the header first."""
    yield lines[0], grid.header_edits | columns
    numbers, added = iter(lines[1:]), grid.added
    was_at = {key: place for place, key in enumerate(grid.table.keys)} if grid.table else {}
    for part in grid.parts():
        values = dict(zip(added, part.added, strict=True))
        filled = [(place, values.get(key or "")) for place, key in columns.items()]
        kept = [place for place, key in columns.items() if was_at.get(key or "") == place]
        for i, (_, cells, _) in enumerate(part.rows):
            change = {place: column and column[i] for place, column in filled}
            # Another tool's results were read as text, and their cells may hold numbers.
            for place in kept:
                if change[place] and cells[place : place + 1] == [change[place]]:
                    del change[place]
            yield next(numbers), part.edits.get(i, {}) | change


def _patched(sheet: Worksheet, changes: Iterator[Change], styles: Styles) -> Iterator[str]:
    """Yield the sheet's XML with the changes made, in pieces."""
    data = sheet.data()
    # The sheet's stated size is optional and would now be wrong, so it is removed.
    yield re.sub(r"<dimension\b[^>]*/>", "", data.string[: data.start()]) + "<sheetData>"
    old, header = dict(parts.rows_of(data[1] or "")), next(changes)
    waiting = deque(old)
    for chunk in in_chunks(itertools.chain([header], changes)):
        rows = []
        for line, values in chunk:
            while waiting and waiting[0] <= line:
                if (untouched := waiting.popleft()) < line:
                    rows.append(old[untouched][0])
            rows.append(_row(line, values, old.get(line), styles, line == header[0]))
        yield "".join(rows)
    yield "".join(old[line][0] for line in waiting) + "</sheetData>" + data.string[data.end() :]


def _row(
    line: int, values: dict[int, Any], old: re.Match[str] | None, styles: Styles, is_header: bool
) -> str:
    attributes, content = old.groups("") if old else ("", "")
    cells, style = {}, ""
    for place, cell in parts.cells_of(content):
        cells[place] = cell[0]
        # The added headers take the style of the user's last header.
        if is_header and (cell[2] or not style):
            style = "".join(re.findall(r' s="\d+"', cell[1]))
    for place, value in values.items():
        # A cell with a formula is never overwritten, since only the user can have put it there.
        if place not in cells or not parts.FORMULA.search(cells[place]):
            cells[place] = _cell(f"{parts.column_letters(place)}{line}", value, style, styles)
    attributes = re.sub(r' (?:r|spans)="[^"]*"', "", attributes)
    return f'<row r="{line}"{attributes}>{"".join([cells[i] for i in sorted(cells)])}</row>'


def _cell(place: str, value: Any, style: str, styles: Styles) -> str:
    """Make a cell's XML. Text and overlong numbers become inline strings, never formulas."""
    kind = type(value)
    if kind is bool:
        return f'<c r="{place}" t="b"><v>{value:d}</v></c>'
    if (isinstance(value, float) and math.isfinite(value)) or (kind is int and abs(value) < 10**15):
        return f'<c r="{place}"><v>{value}</v></c>'
    if not (text := cell_text(value)):
        return ""
    if len(text) > _LONGEST_CELL:
        cure = "use --fields, or CSV"
        raise ColortoolsError(f"cell {place} is over Excel's limit of 32,767 characters; {cure}")
    if CANONICAL.fullmatch(text):
        style = styles.filled(text)
    elif not text.isalnum():
        text = _NOT_IN_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", html.escape(text, False))
    return f'<c r="{place}"{style} t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'
