"""What each column is worth to a reader, and which columns get the room."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any

from colortools.cli.messages import printable
from colortools.cli.table.cells import NULL, for_each, places_of, text_of, width_of
from colortools.records.jsontext import cell_text
from colortools.records.record import Record

GAP = 2
# To make room for other columns, text is squeezed to the width that all but one cell in twenty
# have, kept between the first two of these. With room to spare it grows to the last.
_NARROWEST, _SQUEEZED, _WIDEST = 14, 22, 48
# A line of `nearest` holds a swatch and a distance before its name.
_SQUEEZED_NEAREST = _SQUEEZED + 18
# These are only there when a flag asked for them, so they get room right after name and hex.
_ON_REQUEST = ("suggestions", "nearest", "samples")
_USUAL = {"kind": ("color",), "language": ("en",), "basis": ("words", "listed"), "coverage": (1,)}
# For a name, a null here is an answer, so the column stays even if it holds nothing else.
_RESULTS = ("estimate", "concreteness")


class Worth(IntEnum):
    NOTHING = 0  # empty, or a copy of the name or the colour
    USUAL = 1  # what a reader would assume, such as kind "color"
    LITTLE = 2  # the same in every row, or long prose
    SOME = 3  # the input's own
    MOST = 4  # what the tool was asked for


class Column:
    """What is known of one field from the batches so far. Worth and widths only grow."""

    def __init__(self, key: str, is_wanted: bool) -> None:
        self.key, self.is_wanted = key, is_wanted
        self.worth, self.is_numeric = Worth.NOTHING, False
        self.least = self.full = min(width_of(printable(key)), _WIDEST)
        self.is_served_first = is_wanted and (key in ("name", "hex") or key.endswith(_ON_REQUEST))
        self._places = places_of(key) or (3 if is_wanted else None)
        self._usual = next((v for ending, v in _USUAL.items() if key.endswith(ending)), ())

    def read(self, records: Sequence[Record], swatches: bool) -> list[str]:
        """Take in a batch, and give its cells."""
        values = [record.get(self.key) for record in records]
        if self.key.endswith("embedding"):
            cells = list(map(_vector_text, values))
        else:
            cells = for_each(lambda value: text_of(value, self._places, swatches), values)
        if self.key.endswith("estimate"):
            self._add_other_estimates(cells, records, swatches)
        self.is_numeric |= not {int, float}.isdisjoint(map(type, values))
        widths = sorted(for_each(width_of, cells))
        self.full = max(self.full, widths[-1])
        limit = _SQUEEZED_NEAREST if self.key.endswith("nearest") else _SQUEEZED
        squeezed = min(self.full, limit, max(_NARROWEST, widths[len(widths) * 19 // 20]))
        self.least = max(self.least, self.full if self.is_numeric else squeezed)
        if self.worth < (Worth.MOST if self.is_wanted else Worth.SOME):
            self.worth = max(self.worth, self._worth_of(values, records, widths))
        return cells

    def _add_other_estimates(
        self, cells: list[str], records: Sequence[Record], swatches: bool
    ) -> None:
        """The second colour of Red/Black goes on a line under the first."""
        key = self.key.removesuffix("estimate") + "other_estimates"
        for row, record in enumerate(records):
            if isinstance(others := record.get(key), list) and others:
                cells[row] += "".join("\n" + text_of(other, None, swatches) for other in others)

    def _worth_of(self, values: list[Any], records: Sequence[Record], widths: list[int]) -> Worth:
        filled = [
            (value, record)
            for value, record in zip(values, records, strict=True)
            if value is not None and (not isinstance(value, str | list) or len(value))
        ]
        if not filled:
            is_named = any(record.get("name") for record in records)
            is_answer = self.key == "score" or (is_named and self.key.endswith(_RESULTS))
            return Worth.MOST if is_answer else Worth.NOTHING
        if all(self._is_repeat(value, record) for value, record in filled):
            return Worth.NOTHING
        if all(self._is_usual(value, record) for value, record in filled):
            return Worth.USUAL
        if self.is_wanted:
            return Worth.MOST
        is_constant = len(filled) > 1 and len({cell_text(value) for value, _ in filled}) == 1
        is_prose = widths[len(widths) - len(filled) // 2 - 1] > 2 * _WIDEST
        return Worth.LITTLE if is_constant or is_prose else Worth.SOME

    def _is_repeat(self, value: Any, record: Record) -> bool:
        """Whether another cell of the row shows it."""
        if self.key.endswith("other_estimates"):
            return isinstance(value, list)
        if not self.is_wanted and isinstance(record.get(self.key.rpartition("_")[0]), list):
            return self.key.rpartition("_")[0].endswith("nearest")
        if self.is_wanted or self.key in ("name", "hex") or not isinstance(value, str):
            return False
        as_color = "#" + value.strip().lower().removeprefix("#")
        is_copy = value.strip() == record.get("name") or as_color == record.get("hex")
        return is_copy and not self.key.endswith(_RESULTS)

    def _is_usual(self, value: Any, record: Record) -> bool:
        if self.key.endswith("color_family"):
            return bool(value == record.get(self.key.removesuffix("color_family") + "family"))
        return isinstance(value, str | int | float) and value in self._usual


def share_room(columns: Sequence[Column], room: int | None) -> dict[str, int]:
    """The widths of the columns to show, in their order. A column of more worth is never
    squeezed or left out for one of less. With no `room` given, nothing is cut."""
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


def _vector_text(value: Any) -> str:
    if value is None:
        return NULL
    if isinstance(value, str):
        return "[base64]"
    return f"[{len(value) if hasattr(value, '__len__') else 1} values]"
