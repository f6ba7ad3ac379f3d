"""Suggest the best names for a colour, or for each colour of a palette a name of its own."""

from collections.abc import Sequence

import numpy as np

from colortools.arrays import Floats, Ints
from colortools.color.difference import delta_e
from colortools.color.spaces import even_lab, hex_to_lab
from colortools.errors import ColortoolsError
from colortools.estimation.candidates import Candidate
from colortools.estimation.families import basic_families, basic_terms_of
from colortools.names.parse.tables import BASIC_TERMS
from colortools.names.parse.tokens import name_key

MOST_UNIQUE = 2000
# Under --unique, this negative cost rewards giving a colour the name that is defined as it.
_DEFINED_COST = -20
# Within this CIEDE2000 distance, a colour looks the same as the one that a name is defined as.
_SAME = 1
# Rough distances may misorder a few candidates, so this many more get their true distance.
_SPARE = 8
# One step takes this many pairs of a colour and a candidate, to stay in the processor's cache.
_ROUGH_PAIRS_AT_ONCE, _TRUE_PAIRS_AT_ONCE = 200_000, 12_000


class Suggester:
    """Ranks candidate names for colours, the cheapest first.

    A name costs its CIEDE2000 distance from the colour plus its handicap. A name that is listed
    several times has several senses, of which the cheapest counts.
    """

    def __init__(self, candidates: Sequence[Candidate]) -> None:
        spellings: dict[str, str] = {}
        names = [spellings.setdefault(name_key(each.name), each.name) for each in candidates]
        self._names = list(spellings.values())
        numbers = {name: number for number, name in enumerate(self._names)}
        pairs = [(numbers[name], each) for name, each in zip(names, candidates, strict=True)]
        self._defined = {each.hex: number for number, each in pairs if each.handicap is None}
        self._defined_lab = hex_to_lab(self._defined)
        senses = [(number, each) for number, each in pairs if each.handicap is not None]
        # `_name_of` and `_lab` have a row for each sense.
        self._name_of = np.array([number for number, _ in senses])
        self._lab = hex_to_lab(each.hex for _, each in senses)
        self._handicaps = _handicaps_by_family([each for _, each in senses], self._lab)
        self._most_senses = int(np.bincount(self._name_of).max())
        points = _grid_points(self._lab)
        # With this table, one matrix product gives each squared distance as |p|² - 2 p·q + |q|².
        squares = (points**2).sum(axis=1)
        self._squares = np.vstack([-2 * points.T, squares, np.ones_like(squares)])

    def suggest(self, colors: Sequence[str], count: int) -> list[list[str]]:
        """Return the best names for each `#rrggbb`, best first."""
        return [[self._names[number] for number in best] for best in self._ranked(colors, count)]

    def suggest_unique(self, colors: Sequence[str], count: int) -> list[list[str]]:
        """Suggest names such that no two colours share their first, at the least total cost."""
        from scipy.optimize import linear_sum_assignment

        distinct = list(dict.fromkeys(colors))
        if len(distinct) > len(self._names):
            raise ColortoolsError(
                f"{len(self._names):,} names are too few for {len(distinct):,} colours to have one "
                "each; give a longer list with --candidates, or leave out --unique"
            )
        chosen = linear_sum_assignment(self._cost_table(distinct))[1].tolist()
        firsts = dict(zip(distinct, chosen, strict=True))
        return [
            [self._names[number] for number in dict.fromkeys([firsts[color], *best])][:count]
            for color, best in zip(colors, self._ranked(colors, count), strict=True)
        ]

    def _ranked(self, colors: Sequence[str], count: int) -> list[list[int]]:
        """Return the numbers of each colour's best names."""
        length = min(max(count * self._most_senses, count + _SPARE), len(self._lab))
        step = max(1, _TRUE_PAIRS_AT_ONCE // length)
        ranked: list[list[int]] = []
        for start in range(0, len(colors), step):
            lab = hex_to_lab(colors[start : start + step])
            families = basic_families().of_colors(lab)
            senses = self._shortlist(lab, families, length)
            costs = delta_e(lab[:, None], self._lab.take(senses, axis=0))
            costs += self._handicaps[families[:, None], senses]
            order = costs.argsort(axis=1, kind="stable")
            ranked += self._name_of[np.take_along_axis(senses, order, axis=1)].tolist()
        for row, number, _ in self._defined_as(colors):
            ranked[row].insert(0, number)
        return [list(dict.fromkeys(best))[:count] for best in ranked]

    def _defined_as(self, colors: Sequence[str]) -> list[tuple[int, int, float]]:
        """List the row, name and distance of each colour that looks the same as a defined one."""
        if not (self._defined and colors):
            return []
        numbers, lab = list(self._defined.values()), hex_to_lab(colors)
        points, defined = _grid_points(lab), _grid_points(self._defined_lab)
        nearest = ((defined**2).sum(axis=1) - 2 * points @ defined.T).argmin(axis=1)
        distances = delta_e(lab, self._defined_lab[nearest])
        rows = np.flatnonzero(distances < _SAME).tolist()
        return [(row, numbers[nearest[row]], distances[row]) for row in rows]

    def _shortlist(self, lab: Floats, families: Ints, length: int) -> Ints:
        """Find each colour's cheapest senses by a rough distance, which is one matrix product."""
        points = _grid_points(lab)
        terms = np.column_stack([points, np.ones(len(lab), np.float32), (points**2).sum(axis=1)])
        step, found = max(1, _ROUGH_PAIRS_AT_ONCE // len(self._lab)), []
        for start in range(0, len(lab), step):
            costs = terms[start : start + step] @ self._squares
            np.sqrt(costs, out=costs)
            costs += self._handicaps[families[start : start + step]]
            found.append(np.sort(costs.argpartition(length - 1)[:, :length]))
        return np.concatenate(found)

    def _cost_table(self, colors: Sequence[str]) -> Floats:
        """Tabulate the cost of each name's cheapest sense for each colour, as (colours, names)."""
        table = np.full((len(colors), len(self._names)), np.inf, np.float32)
        labs = hex_to_lab(colors)
        for row, lab, family in zip(table, labs, basic_families().of_colors(labs), strict=True):
            costs = delta_e(lab, self._lab) + self._handicaps[family]
            np.minimum.at(row, self._name_of, costs.astype(np.float32))
        for place, number, distance in self._defined_as(colors):
            # A colour that equals the defined one exactly keeps its name, however much a
            # neighbouring colour would gain by taking it.
            closeness = 1 - distance / _SAME if distance else 1000
            table[place, number] = _DEFINED_COST * closeness
        return table


def _handicaps_by_family(senses: Sequence[Candidate], lab: Floats) -> Floats:
    """Tabulate each sense's handicap for a colour of each basic term, as (terms, senses)."""
    handicaps = np.array([[each.handicap for each in senses]] * len(BASIC_TERMS), np.float32)
    places = [place for place, each in enumerate(senses) if each.out_of_family]
    for place, family in zip(places, basic_terms_of(lab[places]), strict=True):
        is_other_hue = [term not in (family, "black", "grey", "white") for term in BASIC_TERMS]
        handicaps[is_other_hue, place] += senses[place].out_of_family
    return handicaps


def _grid_points(lab: Floats) -> Floats:
    """Map colours to points that lie about as far apart as CIEDE2000 says.

    They are rounded to sixteenths, which makes float32 products exact. So a row's result does not
    depend on the rows that come with it.
    """
    return (np.rint(even_lab(lab) * 16) / 16).astype(np.float32)
