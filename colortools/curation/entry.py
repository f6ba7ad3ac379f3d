"""A row under review, and what is found against it."""

from collections.abc import Sequence
from typing import NamedTuple

from colortools.records.record import Batch


class Entry(NamedTuple):
    """A row's name, colour and place. `unit` is what `line` counts: "line", or "item" in JSON.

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
    """Another row with nearly the same name or colour.

    `distance` is in CIEDE2000, or None unless both rows have a colour.
    """

    reason: str
    other: Entry
    distance: float | None


class Verdict(NamedTuple):
    """What is found against a row. `faults` are the reasons that involve no other row."""

    faults: list[str]
    suggestion: str | None = None
    clashes: Sequence[Clash] = ()

    @property
    def reasons(self) -> list[str]:
        return self.faults + [clash.reason for clash in self.clashes]


def entry_at(batch: Batch, place: int) -> Entry:
    record = batch.records[place]
    return Entry(record["name"], record["hex"], batch.source, batch.unit, batch.lines[place])


def entries_of(batch: Batch) -> list[Entry]:
    return [entry_at(batch, place) for place in range(len(batch.lines))]
