"""A row under review, and its clash with another."""

from typing import NamedTuple


class Entry(NamedTuple):
    """`unit` is what `line` counts: "line", or "item" in a document."""

    name: str | None
    color: str | None
    source: str
    unit: str
    line: int


class Clash(NamedTuple):
    """`distance` is in CIEDE2000, or None unless both rows have a colour."""

    reason: str
    other: Entry
    distance: float | None
