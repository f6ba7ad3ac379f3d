"""Judge what each column is worth to a reader, and give the screen's width to the best ones."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any

from colortools.cli.messages import printable
from colortools.cli.shown import Shown
from colortools.cli.table.cell_text import line_of, text_of, vector_text, width_of
from colortools.records.jsontext import cell_text
from colortools.records.record import Record

GAP = 2
_MAIN = ("name", "hex")
# To make room for other columns, text may be squeezed to the width that 19 cells in 20 have, but
# to no less than _NARROWEST. It claims no more than _SQUEEZED, and with room to spare _WIDEST.
_NARROWEST, _SQUEEZED, _WIDEST = 14, 22, 48
# In a line that shows an object, a swatch and a number take this width before the text.
_BEFORE_TEXT = 18


class Worth(IntEnum):
    NOTHING = 0  # empty, or a copy of the name or the colour
    USUAL = 1  # what a reader would assume, such as kind "color"
    LITTLE = 2  # the same in every row, or long prose
    SOME = 3  # the input's own
    MOST = 4  # what the tool was asked for


class TableColumn:
    """A column records what the batches so far have shown of a field. Its worth and widths only
    grow.

    `shown` is None for a field that the tool does not list.
    """

    def __init__(self, key: str, shown: Shown | None) -> None:
        self.key, self.is_wanted = key, shown is not None
        self._shown = shown or Shown(key, places=None)
        self.worth, self.is_numeric = Worth.NOTHING, False
        self.least = self.full = min(width_of(printable(key)), _WIDEST)
        self.is_served_first = self._shown.is_asked_for or (self.is_wanted and key in _MAIN)

    def read(self, records: Sequence[Record], swatches: bool) -> list[str]:
        """Take in a batch, and give its cells."""
        values = [record.get(self.key) for record in records]
        cells = [self._text(swatches, value) for value in values]
        for row, record in enumerate(records if self._shown.more else ()):
            if isinstance(more := record.get(self._shown.more), list):
                cells[row] += "".join("\n" + self._text(swatches, each) for each in more)
        self.is_numeric |= not {int, float}.isdisjoint(map(type, values))
        widths = sorted(map(width_of, cells))
        self.full = max(self.full, widths[-1])
        limit = _SQUEEZED + (_BEFORE_TEXT if self._shown.members else 0)
        squeezed = min(self.full, limit, max(_NARROWEST, widths[len(widths) * 19 // 20]))
        self.least = max(self.least, self.full if self.is_numeric else squeezed)
        if self.worth < (Worth.MOST if self.is_wanted else Worth.SOME):
            self.worth = max(self.worth, self._worth_of(values, records, widths))
        return cells

    def _text(self, swatches: bool, value: Any) -> str:
        shown = self._shown
        if shown.is_vector:
            return vector_text(value)
        if shown.members and isinstance(value, list) and all(type(x) is dict for x in value):
            return "\n".join(line_of(item, shown, swatches) for item in value)
        return text_of(value, shown.places, swatches)

    def _worth_of(self, values: list[Any], records: Sequence[Record], widths: list[int]) -> Worth:
        filled = [
            (value, record)
            for value, record in zip(values, records, strict=True)
            if value is not None and (not isinstance(value, str | list) or len(value))
        ]
        if not filled:
            # A list of colours alone was asked nothing about names.
            is_asked = any(record.get("name", True) for record in records)
            return Worth.MOST if self._shown.is_answer and is_asked else Worth.NOTHING
        if self.is_wanted:
            is_usual = all(self._is_usual(value, record) for value, record in filled)
            return Worth.USUAL if is_usual else Worth.MOST
        if self.key not in _MAIN and all(_is_copy(value, record) for value, record in filled):
            return Worth.NOTHING
        is_constant = len(filled) > 1 and len({cell_text(value) for value, _ in filled}) == 1
        is_prose = widths[len(widths) - len(filled) // 2 - 1] > 2 * _WIDEST
        return Worth.LITTLE if is_constant or is_prose else Worth.SOME

    def _is_usual(self, value: Any, record: Record) -> bool:
        usual = (*self._shown.usual, record.get(self._shown.usually_as))
        return isinstance(value, str | int | float) and value in usual


def _is_copy(value: Any, record: Record) -> bool:
    """Tell whether the value only repeats the row's name or colour."""
    text = value.strip() if isinstance(value, str) else ""
    return text == record.get("name") or "#" + text.lower().lstrip("#") == record.get("hex")


def share_room(columns: Sequence[TableColumn], room: int | None) -> dict[str, int]:
    """Choose the columns to show, in order, and their widths. If `room` is None, nothing is cut.

    A column of more worth is never squeezed or left out for one of less.
    """
    columns = [column for column in columns if column.worth] or columns[:1]
    if room is None:
        return {column.key: column.full for column in columns}
    widths: dict[str, int] = {}
    left = room + GAP
    for worth in reversed(Worth):
        equals = [column for column in columns if column.worth == worth]
        for column in sorted(equals, key=lambda column: not column.is_served_first):
            needed = min(column.least, _NARROWEST) if column.is_served_first else column.least
            if needed + GAP <= left or not widths:
                widths[column.key] = min(column.least, left - GAP)
                left -= widths[column.key] + GAP
        for column in equals:
            if column.key in widths:
                more = max(0, min(left, min(column.full, _WIDEST) - widths[column.key]))
                widths[column.key] += more
                left -= more
    return {column.key: widths[column.key] for column in columns if column.key in widths}
