"""Make new workbooks: an empty one, or a copy of some rows' values from another workbook."""

import datetime
import io
import re
import zipfile
from collections.abc import Mapping, Sequence
from typing import Any

from colortools.errors import ColortoolsError
from colortools.lists.forms.xlsx import parts
from colortools.lists.forms.xlsx.parts import Worksheet

_PLAIN_PART = re.compile(
    r"docProps/.*|.*\.rels|.*/|\[Content_Types\]\.xml"
    r"|xl/(?:(?:workbook|styles|sharedStrings)\.xml|(?:theme|printerSettings)/.*)"
)
# These elements come after a sheet's cells, and only say how it is printed.
_PRINTING = re.compile(r"page.*|print.*|.*(?:Header|Footer)|phoneticPr|worksheet")
_STRING = re.compile(r"<si\b[^>]*?(?:/>|>(.*?)</si>)", re.DOTALL)
# A drop-down's choices can be written out in at most this many characters.
_LONGEST_LIST = 255


def empty_sheet(header: Sequence[str], choices: Mapping[str, Sequence[str]]) -> Worksheet:
    import openpyxl

    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title, sheet.freeze_panes = "Colours", "A2"
    sheet["A1"].font = openpyxl.styles.Font(bold=True)
    for place, key in enumerate(header):
        width = 26 if key in ("name", "suggestions", "nearest") else min(max(len(key), 8) + 2, 40)
        sheet.column_dimensions[parts.column_letters(place)].width = width
        if choices.get(key):
            _offer(book, parts.column_letters(place), choices[key])
    return _saved(book)


def holds_more(sheet: Worksheet) -> bool:
    """Whether a workbook has anything that `plain_copy` leaves out."""
    data = sheet.data()
    others = [name for name in sheet.names() if not _PLAIN_PART.fullmatch(name)]
    after = re.findall(r"<(\w+)", data.string[data.end() :])
    return bool(
        len(others) > 1
        or parts.FORMULA.search(data[0])
        or re.search(r"<definedName ", sheet.part(parts.BOOK))
        or not all(map(_PRINTING.fullmatch, after))
    )


def has_additions(sheet: Worksheet) -> bool:
    """Whether one of our own workbooks has gained sheets, formulas, links, comments or pictures."""
    titles = re.findall(r'<sheet [^>]*?name="([^"]*)"', sheet.part(parts.BOOK))
    own_titles = [title for title in titles if not re.fullmatch("Choices[A-Z]+", title)]
    has_parts = any(
        re.search("comment|media/|chart", name, re.IGNORECASE) for name in sheet.names()
    )
    data = sheet.data()
    has_links = "<hyperlink " in data.string[data.end() :]
    return len(own_titles) > 1 or has_parts or has_links or bool(parts.FORMULA.search(data[0]))


def plain_copy(old: Worksheet, lines: Sequence[int]) -> Worksheet:
    """Copy the rows at `lines`, in that order and with their formats. Line 0 is an empty row."""
    import openpyxl

    data = old.data()
    rows = {line: row[2] or "" for line, row in parts.rows_of(data[1] or "")}
    strings = _STRING.findall(old.part(parts.STRINGS))

    def copied(cell: re.Match[str], place: str) -> str:
        if ' vm="' in cell[1]:
            raise ColortoolsError(
                "the sheet has pictures in its cells, which cannot follow rows that are dropped or "
                "moved; write CSV, and use it to delete the rows in your spreadsheet"
            )
        kept = "".join(re.findall(r' [st]="\w+"', cell[1]))
        content = parts.FORMULA.sub("", cell[2] or "")
        # Texts are written out, since the old table of strings would give away the dropped rows.
        if (value := parts.VALUE.search(content)) and re.search(r't="s(?:tr)?"', kept):
            text = f'<t xml:space="preserve">{value[1]}</t>'
            text = strings[int(value[1])] if 't="s"' in kept else text
            content = f"<is>{text}</is>"
            kept = re.sub(r't="\w+"', 't="inlineStr"', kept)
        return f'<c r="{place}"{kept}>{content}</c>'

    pieces = [data.string[: data.start()], "<sheetData>"]
    for new, line in enumerate(lines, 1):
        cells = parts.cells_of(rows.get(line, ""))
        content = "".join(copied(cell, f"{parts.column_letters(i)}{new}") for i, cell in cells)
        pieces.append(f'<row r="{new}">{content}</row>')
    book = openpyxl.Workbook()
    book.active.title = old.title
    if re.search(r'date1904="(?:1|true)"', old.part(parts.BOOK)):
        book.epoch = openpyxl.utils.datetime.CALENDAR_MAC_1904
    sheet, stream = _saved(book), io.BytesIO()
    looks = {name: [xml] for name in (parts.STYLES, parts.THEME) if (xml := old.part(name))}
    sheet.save(stream, {sheet.path(): [*pieces, "</sheetData></worksheet>"], **looks})
    return Worksheet(stream.getvalue(), sheet.title)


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
            # The type "s" keeps a choice that starts with = from becoming a formula.
            hidden.cell(line, 1, choice).data_type = "s"
    rule = DataValidation("list", source, allow_blank=True, showErrorMessage=True)
    rule.add(f"{column}2:{column}{parts.MOST_ROWS}")
    book.active.add_data_validation(rule)


def _saved(book: Any) -> Worksheet:
    """Save a workbook without the time stamp of openpyxl's `save`, so that two runs agree."""
    from openpyxl.writer.excel import ExcelWriter

    book.properties.created = book.properties.modified = datetime.datetime(2000, 1, 1)
    stream = io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(stream, "w")).save()
    return Worksheet(stream.getvalue(), book.active.title)
