"""Find colours that lie too close to accepted ones, while more are accepted."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from colortools.arrays import Floats
from colortools.color.nearest import ColorIndex
from colortools.color.spaces import hex_to_lab
from colortools.curation.entry import Entry


class _Indexed(NamedTuple):
    entries: list[Entry]
    lab: Floats
    search: ColorIndex


class AcceptedColors:
    """The colours of the rows that were accepted so far. `limit` is in CIEDE2000."""

    def __init__(self, limit: float) -> None:
        self._limit = limit
        # An index cannot grow, so there are several, each under half the size of the one before.
        self._parts: list[_Indexed] = []

    def accept(self, entries: Sequence[Entry]) -> None:
        colored = [entry for entry in entries if entry.color]
        if not colored:
            return
        lab = _lab(colored)
        while self._parts and len(self._parts[-1].entries) <= 2 * len(colored):
            last = self._parts.pop()
            colored, lab = last.entries + colored, np.vstack([last.lab, lab])
        self._parts.append(_Indexed(colored, lab, ColorIndex(lab)))

    def neighbours(self, entries: Sequence[Entry]) -> list[list[Entry | int]]:
        """List what each entry may be too close to, the nearest first.

        A list ends with the nearest accepted entry within the limit, if there is one. Before it
        come the places of earlier `entries` that are nearer still. Those count only if the caller
        accepts them.
        """
        places = [place for place, entry in enumerate(entries) if entry.color]
        lab = _lab(entries)
        least, nearest = np.full(len(lab), np.inf), {}
        for part in self._parts:
            rows, distances = part.search.nearest(lab, 1, self._limit)
            for nearer in np.flatnonzero(distances[:, 0] < least).tolist():
                nearest[places[nearer]] = part.entries[rows[nearer, 0]]
            least = np.minimum(least, distances[:, 0])

        # Only a row that is close to no accepted one can be accepted itself.
        free = np.flatnonzero(np.isinf(least))
        later, among_free, distance = ColorIndex(lab[free]).within(lab, self._limit)
        earlier = free[among_free]
        matters = (earlier < later) & (distance < least[later])
        neighbours: list[list[Entry | int]] = [[] for _ in entries]
        for row, other in zip(later[matters].tolist(), earlier[matters].tolist(), strict=True):
            neighbours[places[row]].append(places[other])
        for place, entry in nearest.items():
            neighbours[place].append(entry)
        return neighbours


def _lab(entries: Sequence[Entry]) -> Floats:
    return hex_to_lab(entry.color for entry in entries if entry.color)
