"""Drop and reorder a sheet's rows, as a spreadsheet would: references follow their cells."""

import bisect
import io
import re
import warnings
from typing import Any

from colortools.lists.forms.xlsx.package import Sheet, column_letters

_RANGE = re.compile(r"(\$?[A-Z]{1,3}\$?)(\d+)(?:(:\$?[A-Z]{1,3}\$?)(\d+))?")


def with_rows_moved(
    sheet: Sheet, kept: list[int], dropped: list[int], gap: int
) -> tuple[Sheet, dict[int, int]]:
    """The new workbook, and the new line of each of `kept`, which are in their new order.

    `dropped` is sorted. `gap`, unless it is 0, is a line to leave empty by moving the rest down.
    """
    import openpyxl

    moves = _Moves(kept, dropped, gap)
    with warnings.catch_warnings(action="ignore"):  # of extensions that hold no cell's value
        book = openpyxl.load_workbook(io.BytesIO(sheet.book), rich_text=True)
    _move_cells(book[sheet.title], moves)
    for each in book.worksheets:
        for cell in each._cells.values():  # iter_rows would make every empty cell
            if cell.data_type == "f" and isinstance(cell.value, str):
                cell.value = moves.formula(cell.value, sheet.title, each.title)
            if cell.hyperlink:
                cell.hyperlink.ref = cell.coordinate
    for name in book.defined_names.values():
        name.attr_text = moves.formula("=" + name.attr_text, sheet.title, "")[1:]
    return Sheet.of(book, sheet.title), moves.of_kept


class _Moves:
    def __init__(self, kept: list[int], dropped: list[int], gap: int) -> None:
        self._dropped, self._is_dropped, self._gap = dropped, set(dropped), gap
        self.of_kept = dict(zip(kept, map(self._closed_up, sorted(kept)), strict=True))

    def line(self, old: int) -> int | None:
        return None if old in self._is_dropped else self.of_kept.get(old) or self._closed_up(old)

    def reference(self, text: str) -> str:
        """A cell, or a range in one row, follows that row. A taller range only shrinks."""
        if not (match := _RANGE.fullmatch(text)):
            return text
        top, bottom = int(match[2]), int(match[4] or match[2])
        if top == bottom:
            new_top = new_bottom = self.line(top) or 0
        else:
            new_top = self._closed_up(top)
            new_bottom = self._closed_up(bottom) - (bottom in self._is_dropped)
        if not 0 < new_top <= new_bottom:
            return "#REF!"
        return f"{match[1]}{new_top}" + (f"{match[3]}{new_bottom}" if match[3] else "")

    def formula(self, text: str, moved: str, own: str) -> str:
        """A formula on the sheet called `own`, after the rows of the one called `moved` moved."""
        from openpyxl.formula import Tokenizer

        parsed = Tokenizer(text)
        for token in parsed.items:
            title, mark, place = token.value.rpartition("!")
            if token.subtype == "RANGE" and (title.strip("'").replace("''", "'") or own) == moved:
                token.value = title + mark + self.reference(place)
        return str(parsed.render())

    def _closed_up(self, old: int) -> int:
        return old - bisect.bisect_left(self._dropped, old) + (0 < self._gap <= old)


def _unmerge(sheet: Any, place: str, moves: _Moves) -> None:
    """A merged cell's value is in its top row. It goes to the first of its rows that stays."""
    sheet.unmerge_cells(place)
    top = sheet[place.partition(":")[0]]
    kept = [row[0].row for row in sheet[place] if moves.line(row[0].row)] if ":" in place else []
    if kept and kept[0] != top.row:
        sheet.move_range(top.coordinate, rows=kept[0] - top.row)


def _move_cells(sheet: Any, moves: _Moves) -> None:
    merged = [str(each) for each in sheet.merged_cells.ranges]
    for place in merged:
        _unmerge(sheet, place, moves)
    height, last_column = sheet.max_row, column_letters(sheet.max_column - 1)
    sizes = dict(sheet.row_dimensions)
    sheet.row_dimensions.clear()
    # By way of the rows below the sheet, so that none lands on one that has yet to move.
    for old in range(1, height + 1):
        if new := moves.line(old):
            sheet.move_range(f"A{old}:{last_column}{old}", rows=height + new - old)
            if old in sizes:
                sizes[old].index, sheet.row_dimensions[new] = new, sizes[old]
    sheet.delete_rows(1, height)
    for place in map(moves.reference, merged):
        if place != "#REF!":
            sheet.merge_cells(place)
    tables = list(sheet.tables.values())
    for area in (sheet.auto_filter, *tables, *(table.autoFilter for table in tables)):
        if area is not None and area.ref:
            area.ref = moves.reference(area.ref)
