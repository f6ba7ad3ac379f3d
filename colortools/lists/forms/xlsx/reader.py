"""Read a worksheet as rows of cells."""

import datetime
import html
import io
import itertools
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Any
from xml.etree.ElementTree import fromstring

import python_calamine

from colortools.errors import ColortoolsError
from colortools.lists import headers
from colortools.lists.archives import ZIP
from colortools.lists.cell_kinds import holds_color
from colortools.lists.context import ReadContext
from colortools.lists.forms.xlsx import parts
from colortools.lists.forms.xlsx.parts import Worksheet
from colortools.lists.shapes import Row, Shape, Table, in_chunks
from colortools.lists.source import Source

# This type holds a text for some cells, by row and then by column.
_ByCell = dict[int, dict[int, str]]

# calamine takes 32 bytes for every cell of the used range, empty or not, so this many take 2 GiB.
_MOST_CELLS = 1 << 26
# In a sheet's XML, these find a formula with no saved value, and a number of more digits than a
# float holds.
_UNSAVED = r"f(?:>|\s[^<>]*/>)(?:<v ?/>|<v></v>)?</c>"
_LONG = r"v>\d{16}"


def read(source: Source, context: ReadContext) -> list[Shape]:
    if not source.start.startswith(ZIP):
        raise ColortoolsError("this is not an xlsx workbook; leave out --input-format")
    context.unit = "row"
    data = source.data()
    try:
        book = python_calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheet, xml, values = _choose_sheet(book, data, context)
        shown, faults = _what_values_miss(sheet, xml)
    except (ColortoolsError, MemoryError, KeyboardInterrupt, SystemExit):
        raise
    # A Rust panic in calamine is not an Exception, so BaseException is caught.
    except BaseException as error:
        raise parts.damaged(error) from None
    if faults:
        first = next(iter(next(iter(faults.values())).values()))
        context.note(f"{first}. Rows with such a cell: {len(faults):,}")
    # Excel refuses a workbook with macros that is called .xlsx.
    forms = () if "macroEnabled" in sheet.part("[Content_Types].xml") else ("xlsx",)
    return [Table(in_chunks(_rows(values, shown)), forms, sheet, faults=faults)]


def plain_rows(path: str, title: str) -> Iterator[list[str]]:
    """Yield a sheet's cells as calamine gives them, without a look at their formats."""
    with open(path, "rb") as file:
        book = python_calamine.CalamineWorkbook.from_filelike(file)
        values = book.get_sheet_by_name(title, load_merged_cells=False)
    return (cells for _, cells, _ in _rows(values, {}))


def _choose_sheet(book: Any, data: bytes, context: ReadContext) -> tuple[Worksheet, str, Any]:
    """Choose the sheet that was asked for, or that holds a list. A hidden sheet comes last."""

    def load(title: str) -> tuple[Worksheet, str, Any]:
        sheet = Worksheet(data, title)
        xml = sheet.part(sheet.path())
        _check_extent(title, xml)
        return sheet, xml, book.get_sheet_by_name(title, load_merged_cells=False)

    sheets = [each for each in book.sheets_metadata if str(each.typ).endswith("WorkSheet")]
    titles = [each.name for each in sheets]
    asked = (context.options.sheet or "").strip().casefold()
    found = [title for title in titles if title.strip().casefold() == asked]
    if found or (asked and context.options.has_flags):
        found = found or [title for number, title in enumerate(titles, 1) if str(number) == asked]
        loaded = list(map(load, found[:1]))
    else:
        visible = [each.name for each in sheets if str(each.visible).endswith(".Visible")]
        loaded = [each for each in map(load, visible) if each[2].height]
        loaded = [each for each in loaded if _holds_list(each[2])] or loaded
        loaded = loaded or [each for each in map(load, titles) if each[2].height]
        loaded = loaded or list(map(load, titles[:1]))
    if len(loaded) != 1:
        shown = ", ".join(map(repr, [each[0].title for each in loaded] or titles))
        raise ColortoolsError(f"the sheets are {shown}; {context.options.cure('--sheet')}")
    return loaded[0]


def _holds_list(values: Any) -> bool:
    rows = (cells for _, cells, _ in _rows(values, {}) if any(cells))
    return any(holds_color(row) or headers.known_headers(row) for row in itertools.islice(rows, 50))


def _check_extent(title: str, xml: str) -> None:
    last_row = re.compile(r' r="[A-Z]*(\d+)"').match(xml, max(xml.rfind(' r="'), 0))
    height = int(last_row[1]) if last_row else 0
    wide = re.findall(r' r="([A-Z][A-Z]+)\d+"[^>/]*>', xml) if height * 16_384 > _MOST_CELLS else []
    if height * max(map(parts.column_number, set(wide)), default=26) > _MOST_CELLS:
        cure = "clear those that lie far out"
        raise ColortoolsError(f"the sheet {title!r} spans over 67 million cells; {cure}")


def _rows(values: Any, shown: _ByCell) -> Iterator[Row]:
    if not values.height:
        return
    margin = [""] * values.start[1]
    for line, row in enumerate(values.iter_rows(preserve_errors=True), 1):
        cells = margin + [cell if type(cell) is str else _text(cell) for cell in row]
        for place, text in shown[line].items() if line in shown else ():
            cells += [""] * (place + 1 - len(cells))
            cells[place] = text
        yield line, cells, ""


def _text(value: Any) -> str:
    if isinstance(value, float):
        if abs(value) >= 1e21:
            # This is most likely a hex code, such as 557e90, that was taken for a number.
            return f"{value:.2E}"
        return str(int(Decimal(repr(value)))) if value.is_integer() else repr(value)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta | int):
        return str(value)
    # The only other kind of value is a cell's error, such as #N/A.
    return str(value.value)


def _what_values_miss(sheet: Worksheet, xml: str) -> tuple[_ByCell, _ByCell]:
    """Find the texts of the cells that calamine cannot give, and the faults among them.

    Those cells are numbers that are shown with leading zeros or are longer than a float, and
    formulas with no saved value. The formulas are the faults.
    """
    shown: _ByCell = {}
    faults: _ByCell = {}
    widths = _padded_styles(sheet.part(parts.STYLES))
    signs = (_UNSAVED, _LONG, *(f' s="{style}"' for style in widths))
    for end in sorted(match.start() for sign in signs for match in re.finditer(sign, xml)):
        cell = parts.CELL.match(xml, max(xml.rfind("<c ", max(end - 100_000, 0), end + 1), 0))
        if not cell or re.search(r' t="(?!n")', cell[1]) or not (at := parts.PLACE.search(cell[1])):
            continue
        line, place = int(at[2]), parts.column_number(at[1])
        value, formula = parts.VALUE.search(cell[0]), parts.FORMULA.search(cell[0])
        style = re.search(r' s="(\d+)"', cell[1])
        width = widths.get(int(style[1]), 0) if style else 0
        if formula and not value:
            shown.setdefault(line, {})[place] = "=" + html.unescape(formula[1] or "")
            faults.setdefault(line, {})[place] = (
                f"the formula in {at[1]}{line} has no saved value; "
                "open the workbook in a spreadsheet and save it"
            )
        elif value and value[1].isdecimal() and (width or len(value[1]) > 15):
            shown.setdefault(line, {})[place] = value[1].zfill(width)
    return shown, faults


def _padded_styles(styles: str) -> dict[int, int]:
    """Find the number of digits that each style with a format such as 000000 pads to."""
    if 'formatCode="00' not in styles:
        return {}
    root = fromstring(styles)
    codes = {x.get("numFmtId"): x.get("formatCode", "") for x in root.iterfind("*/{*}numFmt")}
    formats = [codes.get(each.get("numFmtId"), "") for each in root.iterfind("{*}cellXfs/*")]
    return {style: len(code) for style, code in enumerate(formats) if re.fullmatch("00+", code)}
