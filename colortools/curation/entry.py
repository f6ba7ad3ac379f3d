"""A row under review, and what is found against it."""

from collections.abc import Sequence
from typing import NamedTuple

from colortools.records.record import Batch


class Entry(NamedTuple):
    """`unit` is what `line` counts: "line", or "item" in a document.

    An old name or colour is one that --baseline or --against has, and is not judged.
    """

    name: str | None
    color: str | None
    source: str
    unit: str
    line: int
    is_old_name: bool = False
    is_old_color: bool = False


class Clash(NamedTuple):
    """`distance` is in CIEDE2000, or None unless both rows have a colour."""

    reason: str
    other: Entry
    distance: float | None


class Verdict(NamedTuple):
    """`faults` are the reasons that lie in the name itself."""

    faults: list[str]
    suggestion: str | None = None
    clashes: Sequence[Clash] = ()


def entry_at(batch: Batch, place: int) -> Entry:
    record = batch.records[place]
    return Entry(record["name"], record["hex"], batch.source, batch.unit, batch.lines[place])


def entries_of(batch: Batch) -> list[Entry]:
    return [entry_at(batch, place) for place in range(len(batch.lines))]
