"""The best names for a colour, and for each colour of a palette a name of its own."""

from collections.abc import Sequence

import numpy as np

from colortools.arrays import Floats, Ints
from colortools.color.difference import delta_e
from colortools.color.spaces import even_lab, hex_to_lab
from colortools.errors import ColortoolsError
from colortools.estimation.candidates import Candidate
from colortools.names.words import name_key

MOST_UNIQUE = 2000
# In a palette, what it is worth that a colour keeps the name which is defined as that very colour.
_DEFINED_COST = -20
# Rough distances may misorder a few candidates, so this many more get their true distance.
_SPARE = 8
# Pairs of a colour and a candidate in one step, so that they stay in the processor's cache.
_PAIRS_AT_ONCE = 200_000


class Suggester:
    """A name costs its CIEDE2000 distance from the colour plus its handicap, and the cheapest goes
    first. A name that is listed several times has several senses, of which the cheapest counts."""

    def __init__(self, candidates: Sequence[Candidate]) -> None:
        spellings: dict[str, str] = {}
        names = [spellings.setdefault(name_key(each.name), each.name) for each in candidates]
        self._names = list(spellings.values())
        numbers = {name: number for number, name in enumerate(self._names)}
        pairs = [(numbers[name], each) for name, each in zip(names, candidates, strict=True)]
        self._defined = {each.hex: number for number, each in pairs if each.handicap is None}
        senses = [(number, each) for number, each in pairs if each.handicap is not None]
        # These three have a row for each sense.
        self._name_of = np.array([number for number, _ in senses])
        self._lab = hex_to_lab(each.hex for _, each in senses)
        self._handicaps = np.array([each.handicap for _, each in senses], float)
        self._most_senses = int(np.bincount(self._name_of).max())
        points = _grid_points(self._lab)
        self._squares = np.vstack([-2 * points.T, (points**2).sum(axis=1)])

    def suggest(self, colors: Sequence[str], count: int) -> list[list[str]]:
        """The best names for each `#rrggbb`, best first."""
        return [[self._names[number] for number in best] for best in self._ranked(colors, count)]

    def suggest_unique(self, colors: Sequence[str], count: int) -> list[list[str]]:
        """The same, but the first names all differ, and cost the least in all that they can."""
        if len(colors) > len(self._names):
            raise ColortoolsError(
                f"{len(self._names):,} names are too few for {len(colors):,} colours to have one "
                "each; give a longer list with --candidates, or leave out --unique"
            )
        return [
            [self._names[number] for number in dict.fromkeys([first, *best])][:count]
            for first, best in zip(self._assigned(colors), self._ranked(colors, count), strict=True)
        ]

    def _ranked(self, colors: Sequence[str], count: int) -> list[list[int]]:
        """The numbers of each colour's best names."""
        length = min(count * self._most_senses + _SPARE, len(self._lab))
        step = max(1, _PAIRS_AT_ONCE // len(self._lab))
        ranked: list[list[int]] = []
        for start in range(0, len(colors), step):
            lab = hex_to_lab(colors[start : start + step])
            senses = self._shortlist(lab, length)
            order = self._costs(lab, senses).argsort(axis=1, kind="stable")
            ranked += self._name_of[np.take_along_axis(senses, order, axis=1)].tolist()
        for color, best in zip(colors, ranked, strict=True):
            if color in self._defined:
                best.insert(0, self._defined[color])
        return [list(dict.fromkeys(best))[:count] for best in ranked]

    def _shortlist(self, lab: Floats, length: int) -> Ints:
        """(n, length): the cheapest senses by a rough distance, which is one matrix product."""
        points = _grid_points(lab)
        costs = np.column_stack([points, np.ones(len(lab), np.float32)]) @ self._squares
        costs += (points**2).sum(axis=1, keepdims=True)
        np.sqrt(costs, out=costs)
        costs += self._handicaps.astype(np.float32)
        return np.sort(costs.argpartition(length - 1)[:, :length])

    def _costs(self, lab: Floats, senses: Ints) -> Floats:
        return delta_e(lab[:, None], self._lab[senses]) + self._handicaps[senses]

    def _assigned(self, colors: Sequence[str]) -> list[int]:
        """The number of each colour's name in the cheapest assignment.

        Only each colour's best few names take part. The answer holds for all names once every
        colour has one to spare among its few: a name outside them would cost it more than that.
        """
        import lap

        wished: dict[int, list[int]] = {}
        crowded, count = list(range(len(colors))), 4
        while True:
            longer = self._ranked([colors[row] for row in crowded], count)
            wished.update(zip(crowded, longer, strict=True))
            names = np.unique(np.concatenate(list(wished.values())))
            if 2 * max(len(names), len(colors)) > len(self._names):
                names = np.arange(len(self._names))
            if len(names) >= len(colors):
                columns = lap.lapjv(self._cost_table(colors, names), extend_cost=True)[1]
                assigned: list[int] = names[columns].tolist()
                taken = set(assigned)
                crowded = [row for row, best in wished.items() if taken.issuperset(best)]
                if not crowded or len(names) == len(self._names):
                    return assigned
            count *= 4

    def _cost_table(self, colors: Sequence[str], names: Ints) -> Floats:
        """(colours, names), for sorted numbers of names."""
        senses = np.flatnonzero(np.isin(self._name_of, names))
        columns = np.searchsorted(names, self._name_of[senses])
        table = np.full((len(colors), len(names)), np.inf)
        for row, color, lab in zip(table, colors, hex_to_lab(colors), strict=True):
            np.minimum.at(row, columns, self._costs(lab[None], senses)[0])
            if color in self._defined:
                row[names == self._defined[color]] = _DEFINED_COST
        return table


def _grid_points(lab: Floats) -> Floats:
    """Points about as far apart as CIEDE2000 says. In whole sixteenths, float32 products are
    exact, so a row's result does not depend on the rows that come with it."""
    return (np.rint(even_lab(lab) * 16) / 16).astype(np.float32)
