"""A worksheet as rows of cells."""

import datetime
import html
import io
import itertools
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from colortools.errors import ColortoolsError
from colortools.lists import headers
from colortools.lists.archives import ZIP
from colortools.lists.cells import holds_color
from colortools.lists.forms.xlsx import package
from colortools.lists.forms.xlsx.package import PREFIX, Sheet
from colortools.lists.reading import Reading, Row, Shape, Table, in_chunks
from colortools.lists.source import Source

# calamine holds every cell of the used range, empty or not, in 32 bytes: 2 GiB.
_MOST_CELLS = 1 << 26
# Each starts with plain text, which is what makes a search fast.
_UNSAVED = rf"f(?:>|\s[^<>]*/>)(?:<{PREFIX}v ?/>|<{PREFIX}v></{PREFIX}v>)?</{PREFIX}c>"
_LONG = r"v>\d{16}"


def read(source: Source, reading: Reading) -> list[Shape]:
    import python_calamine

    if not source.start.startswith(ZIP):
        raise ColortoolsError("this is not an xlsx workbook; leave out --input-format")
    reading.unit = "row"
    data = source.data()
    try:
        book = python_calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheet, xml, values = _choose_sheet(book, data, reading)
        shown, faults = _what_values_miss(sheet, xml)
    except (ColortoolsError, MemoryError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine is no Exception
        raise package.damaged(error) from None
    if faults:
        first = next(iter(next(iter(faults.values())).values()))
        reading.note(f"{first}. Rows with such a cell: {len(faults):,}")
    # Excel refuses a workbook with macros that is called .xlsx.
    forms = () if "macroEnabled" in sheet.part("[Content_Types].xml") else ("xlsx",)
    return [Table(in_chunks(_rows(values, shown)), forms, sheet, faults)]


def _choose_sheet(book: Any, data: bytes, reading: Reading) -> tuple[Sheet, str, Any]:
    """The one asked for, or else the one that holds a list. A hidden one is the last resort."""

    def load(title: str) -> tuple[Sheet, str, Any]:
        sheet = Sheet(data, title)
        xml = sheet.part(sheet.path())
        _check_extent(title, xml)
        return sheet, xml, book.get_sheet_by_name(title, load_merged_cells=False)

    sheets = [each for each in book.sheets_metadata if str(each.typ).endswith("WorkSheet")]
    titles = [each.name for each in sheets]
    asked = (reading.options.sheet or "").strip().casefold()
    found = [title for title in titles if title.strip().casefold() == asked]
    if found or (asked and reading.options.has_flags):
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
        how = "with --sheet" if reading.options.has_flags else "by saving it on its own"
        raise ColortoolsError(f"choose one of the sheets {shown} {how}")
    return loaded[0]


def _holds_list(values: Any) -> bool:
    rows = (cells for _, cells, _ in _rows(values, {}) if any(cells))
    return any(holds_color(row) or headers.known_headers(row) for row in itertools.islice(rows, 50))


def _check_extent(title: str, xml: str) -> None:
    last_row = re.compile(r' r="[A-Z]*(\d+)"').match(xml, max(xml.rfind(' r="'), 0))
    height = int(last_row[1]) if last_row else 0
    if height * 16_384 > _MOST_CELLS:
        letters = set(re.findall(r' r="([A-Z][A-Z]+)\d+"[^>/]*>', xml))
        if height * max(map(package.column_number, letters), default=26) > _MOST_CELLS:
            raise ColortoolsError(
                f"the sheet {title!r} spans over 67 million cells; clear those that lie far out"
            )


def _rows(values: Any, shown: dict[int, dict[int, str]]) -> Iterator[Row]:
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
        if abs(value) >= 1e21:  # most likely hex, such as 557e90
            return f"{value:.2E}"
        return str(int(Decimal(repr(value)))) if value.is_integer() else repr(value)
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta | int):
        return str(value)
    return str(value.value)  # an error, such as #N/A


def _what_values_miss(
    sheet: Sheet, xml: str
) -> tuple[dict[int, dict[int, str]], dict[int, dict[int, str]]]:
    """Texts for cells that calamine cannot give, and the faults among them, by row and column.

    Those are numbers shown with leading zeros or longer than a float, and unsaved formulas.
    """
    shown: dict[int, dict[int, str]] = {}
    faults: dict[int, dict[int, str]] = {}
    widths = _padded_styles(sheet.part(package.STYLES))
    signs = (_UNSAVED, _LONG, *(f' s="{style}"' for style in widths))
    for attributes, content in _cells_with(signs, xml):
        if re.search(r' t="(?!n")', attributes) or not (place := package.cell_place(attributes)):
            continue
        value, formula = package.VALUE.search(content), package.FORMULA.search(content)
        style = re.search(r' s="(\d+)"', attributes)
        width = widths.get(int(style[1]), 0) if style else 0
        if formula and not value:
            shown.setdefault(place[0], {})[place[1]] = "=" + html.unescape(formula[1] or "")
            faults.setdefault(place[0], {})[place[1]] = (
                f"the formula in {package.column_letters(place[1])}{place[0]} has no saved value; "
                "open the workbook in a spreadsheet and save it"
            )
        elif value and value[1].isdecimal() and (width or len(value[1]) > 15):
            shown.setdefault(place[0], {})[place[1]] = value[1].zfill(width)
    return shown, faults


def _cells_with(signs: Sequence[str], xml: str) -> Iterator[tuple[str, str]]:
    """The attributes and content of each cell in whose XML one of these patterns is found."""
    first = package.CELL.search(xml)
    opening = re.split(r"[\s/>]", first[0], maxsplit=1)[0] + " " if first else "<c "
    for end in sorted(match.start() for sign in signs for match in re.finditer(sign, xml)):
        start = xml.rfind(opening, max(end - 100_000, 0), end + 1)
        if cell := package.CELL.match(xml, max(start, 0)):
            yield cell[1], cell[2] or ""


def _padded_styles(styles: str) -> dict[int, int]:
    """The digits that each style with a format such as 000000 pads a number to."""
    from xml.etree.ElementTree import fromstring

    if 'formatCode="00' not in styles:
        return {}
    root = fromstring(styles)
    codes = {
        each.get("numFmtId"): each.get("formatCode", "") for each in root.iterfind("*/{*}numFmt")
    }
    formats = [codes.get(each.get("numFmtId"), "") for each in root.iterfind("{*}cellXfs/*")]
    return {style: len(code) for style, code in enumerate(formats) if re.fullmatch("00+", code)}
