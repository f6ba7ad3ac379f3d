"""Columns that may hold the colour, and what they would give."""

from collections.abc import Sequence
from functools import cached_property

from colortools.color.notation import notation_of
from colortools.color.parse import NoSingleColor, Notation, parse_color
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
    def colors(self) -> list[bytes | None]:
        """Empty for a row that rightly has no colour, and None where none can be read."""
        return [_read(text, self.notation) if text else None for text in self.texts]

    def readable(self) -> int:
        return len(self.colors) - self.colors.count(None)

    def agrees_with(self, other: "Candidate") -> bool:
        """On most rows: a list that gives both hex and channels has a slip or two."""
        pairs = [(a, b) for a, b in zip(self.colors, other.colors, strict=True) if a and b]
        close = sum(max(abs(a[i] - b[i]) for i in range(3)) <= _ROUNDING for a, b in pairs)
        return close >= 0.9 * len(pairs)


def joined(channels: Sequence[str]) -> str:
    """Separate columns may have a decimal comma, and an empty alpha."""
    if not any(channels[:3]):
        return ""
    return ";".join(channels).replace(",", ".").rstrip(";")


def _read(text: str, notation: Notation) -> bytes | None:
    try:
        return bytes.fromhex(parse_color(text, notation)[1:])
    except NoSingleColor:
        return b""
    except ValueError:
        return None
