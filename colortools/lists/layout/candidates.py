"""Columns that may hold the colour, and what they would give."""

from collections.abc import Sequence
from functools import cached_property

from colortools.color.notation import notation_of
from colortools.color.parse import Notation, read_color
from colortools.lists import headers
from colortools.lists.layout.columns import Column

# Two columns that were rounded apart, in steps of 255.
_ROUNDING = 3


class Candidate:
    def __init__(self, columns: Sequence[Column], stated: str = "") -> None:
        self.columns = columns
        self.keys = tuple(column.key for column in columns)
        self.stated = stated or headers.stated_model(columns[0].header) or "rgb"

    @cached_property
    def texts(self) -> list[str]:
        if len(self.columns) == 1:
            return self.columns[0].cells
        return list(map(joined, zip(*(column.cells for column in self.columns), strict=True)))

    @cached_property
    def notation(self) -> Notation:
        return notation_of([text for text in self.texts if text], self.stated)

    @cached_property
    def colors(self) -> list[str | None]:
        return [read_color(text, self.notation) if text else None for text in self.texts]

    def readable(self) -> int:
        return len(self.colors) - self.colors.count(None)

    def agrees_with(self, other: "Candidate") -> bool:
        """On most rows: a list that gives both hex and channels has a slip or two."""
        pairs = [(a, b) for a, b in zip(self.colors, other.colors, strict=True) if a and b]
        return sum(is_close(a, b) for a, b in pairs) >= 0.9 * len(pairs)


def is_close(one: str, other: str) -> bool:
    """Whether two hex codes differ only by rounding. An empty one is close only to another."""
    steps = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=False)
    return len(one) == len(other) and all(abs(a - b) <= _ROUNDING for a, b in steps)


def joined(channels: Sequence[str]) -> str:
    """Separate columns may have a decimal comma, and an empty alpha."""
    if not any(channels[:3]):
        return ""
    return ";".join(channels).replace(",", ".").rstrip(";")
