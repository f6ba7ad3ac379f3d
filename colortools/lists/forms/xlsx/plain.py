"""New workbooks: an empty one, and one of the saved values of some rows of another."""

import datetime
import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from typing import Any

from colortools.errors import ColortoolsError
from colortools.lists.forms.xlsx import package
from colortools.lists.forms.xlsx.package import PREFIX, Sheet

_PLAIN_PART = re.compile(
    r"docProps/.*|.*\.rels|.*/|\[Content_Types\]\.xml"
    r"|xl/(?:(?:workbook|styles|sharedStrings)\.xml|(?:theme|printerSettings)/.*)"
)
# The elements after a sheet's cells that only say how it is printed.
_PRINTING = re.compile(r"page.*|print.*|.*(?:Header|Footer)|phoneticPr|worksheet")
_STRING = re.compile(rf"<{PREFIX}si\b[^>]*?(?:/>|>(.*?)</{PREFIX}si>)", re.DOTALL)
# Excel takes no longer list written out in a drop-down.
_LONGEST_LIST = 255


def empty_sheet(header: Sequence[str], choices: Mapping[str, Sequence[str]]) -> Sheet:
    import openpyxl

    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title, sheet.freeze_panes = "Colours", "A2"
    sheet["A1"].font = openpyxl.styles.Font(bold=True)
    for place, key in enumerate(header):
        width = 26 if key in ("name", "suggestions", "nearest") else min(max(len(key), 8) + 2, 40)
        sheet.column_dimensions[package.column_letters(place)].width = width
        if choices.get(key):
            _offer(book, package.column_letters(place), choices[key])
    return _saved(book)


def holds_more(sheet: Sheet) -> bool:
    """Whether a workbook has anything that `plain_copy` leaves out."""
    data = sheet.data()
    parts = [name for name in sheet.names() if not _PLAIN_PART.fullmatch(name)]
    after = re.findall(rf"<{PREFIX}(\w+)", data.string[data.end() :])
    return bool(
        len(parts) > 1
        or package.FORMULA.search(data[0])
        or re.search(rf"<{PREFIX}definedName ", sheet.part(package.BOOK))
        or not all(map(_PRINTING.fullmatch, after))
    )


def plain_copy(old: Sheet, lines: Sequence[int]) -> Sheet:
    """The rows at `lines`, in that order, with their formats. A line of 0 gives an empty row."""
    import openpyxl

    data = old.data()
    rows = {line: row[2] or "" for line, row in package.rows_of(data[2] or "")}
    strings, tag = _STRING.findall(old.part(package.STRINGS)), data[1]

    def copied(cell: re.Match[str], place: str) -> str:
        if ' vm="' in cell[1]:
            raise ColortoolsError(
                "the sheet has pictures in its cells, which cannot follow rows that are dropped or "
                "moved; write CSV, and use it to delete the rows in your spreadsheet"
            )
        kept = "".join(re.findall(r' [st]="\w+"', cell[1]))
        content = package.FORMULA.sub("", cell[2] or "")
        if (value := package.VALUE.search(content)) and re.search(r't="s(?:tr)?"', kept):
            text = f'<{tag}t xml:space="preserve">{value[1]}</{tag}t>'
            text = strings[int(value[1])] if 't="s"' in kept else text
            content = f"<{tag}is>{text}</{tag}is>"
            kept = re.sub(r't="\w+"', 't="inlineStr"', kept)
        return f'<{tag}c r="{place}"{kept}>{content}</{tag}c>'

    pieces = [data.string[: data.start()], f"<{tag}sheetData>"]
    for new, line in enumerate(lines, 1):
        cells = package.cells_of(rows.get(line, ""))
        content = "".join(copied(cell, f"{package.column_letters(i)}{new}") for i, cell in cells)
        pieces.append(f'<{tag}row r="{new}">{content}</{tag}row>')
    book = openpyxl.Workbook()
    book.active.title = old.title
    if re.search(r'date1904="(?:1|true)"', old.part(package.BOOK)):
        book.epoch = openpyxl.utils.datetime.CALENDAR_MAC_1904
    sheet, stream = _saved(book), io.BytesIO()
    looks = {name: [xml] for name in (package.STYLES, package.THEME) if (xml := old.part(name))}
    sheet.save(stream, {sheet.path(): [*pieces, f"</{tag}sheetData></{tag}worksheet>"], **looks})
    return Sheet(stream.getvalue(), sheet.title)


def _offer(book: Any, column: str, choices: Sequence[str]) -> None:
    """Give a column a drop-down. Choices that cannot be written out go on a hidden sheet."""
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.worksheet.datavalidation import DataValidation

    choices = [ILLEGAL_CHARACTERS_RE.sub("", choice) for choice in choices]
    source = f'"{",".join(choices)}"'
    if len(source) > _LONGEST_LIST or re.search(r'[,;"]', "".join(choices)):
        hidden = book.create_sheet(f"Choices{column}")
        hidden.sheet_state, source = "hidden", f"{hidden.title}!$A$1:$A${len(choices)}"
        for line, choice in enumerate(choices, 1):
            hidden.cell(line, 1, choice).data_type = "s"  # never a formula
    rule = DataValidation("list", source, allow_blank=True, showErrorMessage=True)
    rule.add(f"{column}2:{column}{package.MOST_ROWS}")
    book.active.add_data_validation(rule)


def _saved(book: Any) -> Sheet:
    """openpyxl's own `save` stamps the time, so two runs would differ."""
    from openpyxl.writer.excel import ExcelWriter

    book.properties.created = book.properties.modified = datetime.datetime(2000, 1, 1)
    stream = io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(stream, "w")).save()
    return Sheet(stream.getvalue(), book.active.title)
