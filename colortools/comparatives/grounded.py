"""The ranker that needs no language model: it estimates the two colours from the names."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from colortools.arrays import Floats, Ints
from colortools.color.difference import delta_e
from colortools.color.parse import CANONICAL
from colortools.color.spaces import hex_to_lab
from colortools.comparatives.gold import Tuples
from colortools.comparatives.rankers import Answer, Query
from colortools.estimation.estimator import Estimator

_DRAWS = 256
# A draw's vote is shared among comparatives within about this many CIEDE2000 units of its best.
_SOFTNESS = 1.0
# exp of less than this is a subnormal float32, which is a hundred times slower to work with.
_LEAST_EXPONENT = -40
# Estimates closer than this in CIEDE2000 look the same.
_JUST_NOTICEABLE = 1.0
_NAMES_REMEMBERED = 50_000

Fact = TypeVar("Fact")


class Grounded:
    """The chance that each comparative is the gold one, for colours drawn from the two names.

    A name of the form #rrggbb stands for that colour.
    """

    label = "grounded"
    commit: str | None = None
    is_prompted = False

    def __init__(self, tuples: Tuples, seed: int = 0) -> None:
        self._estimator = Estimator()
        self._cells = self._estimator.cells
        self._votes = _Votes(tuples, self._cells.centres)
        # The two names' draws are paired at random, in the same way for every query.
        self._pairing = np.random.default_rng(seed).permutation(_DRAWS)
        # Pairs share names, and reading a name costs more than comparing two.
        self._colors = _remembering(self._estimate)
        self._seen = _remembering(self._estimator.has_seen)

    def answer(self, queries: Sequence[Query]) -> list[Answer]:
        colors = self._colors([name for query in queries for name in (query.name, query.other)])
        draws, lab = map(np.array, zip(*colors, strict=True))
        apart = delta_e(lab[::2], lab[1::2]).tolist()
        votes = self._votes.means(draws[::2].astype(np.intp), draws[1::2, self._pairing])
        # A NaN, from a name with no estimate, is neither far enough nor alike.
        return [
            Answer(scores if gap >= _JUST_NOTICEABLE else None, is_alike=gap < _JUST_NOTICEABLE)
            for scores, gap in zip(votes, apart, strict=True)
        ]

    def seen(self, names: Sequence[str]) -> list[bool]:
        return self._seen(names)

    def _estimate(self, names: list[str]) -> list[tuple[Ints, Floats]]:
        """The cells of each name's draws, and its estimate in Lab, which is NaN if it has none."""
        shares, lab = self._estimator.cell_shares(names)
        if codes := [place for place, name in enumerate(names) if CANONICAL.fullmatch(name)]:
            lab[codes] = hex_to_lab([names[place] for place in codes])
            shares[codes] = self._cells.membership(lab[codes])
        return list(zip(_draw(shares), lab, strict=True))


def _remembering(find: Callable[[list[str]], list[Fact]]) -> Callable[[Sequence[str]], list[Fact]]:
    """Asks `find` only about new names, all at once. Starts afresh when it holds too many."""
    facts: dict[str, Fact] = {}

    def recall(names: Sequence[str]) -> list[Fact]:
        if len(facts) > _NAMES_REMEMBERED:
            facts.clear()
        if new := [name for name in dict.fromkeys(names) if name not in facts]:
            facts.update(zip(new, find(new), strict=True))
        return [facts[name] for name in names]

    return recall


class _Votes:
    """How a draw from any two cells shares its vote among the comparatives. Worked out on use."""

    def __init__(self, tuples: Tuples, centres: Floats) -> None:
        self._tuples, self._centres = tuples, centres
        self._to_references = tuples.to_references(centres)
        self._table = np.empty((len(centres) ** 2, len(tuples.comparatives)), np.float32)
        self._is_filled = np.zeros(len(centres), bool)

    def means(self, firsts: Ints, seconds: Ints) -> Floats:
        """The cells of the draws, (n, draws) each, to the mean votes, (n, comparatives)."""
        self._fill(np.unique(firsts[~self._is_filled[firsts]]))
        weights = np.full(firsts.shape[1], 1 / firsts.shape[1], np.float32)
        rows = firsts * len(self._centres) + seconds
        return np.array([weights @ self._table.take(draws, axis=0) for draws in rows])

    def _fill(self, cells: Ints) -> None:
        if not len(cells):
            return
        count, lightness = len(self._centres), self._centres[:, 0]
        to_targets = self._tuples.to_targets(self._centres[cells]).T
        for cell, distances in zip(cells.tolist(), to_targets, strict=True):
            both = distances[:, None] + self._to_references
            costs = self._tuples.costs(both, lightness[cell] - lightness)
            shares = np.exp(np.maximum((costs.min(axis=0) - costs) / _SOFTNESS, _LEAST_EXPONENT))
            self._table[cell * count : (cell + 1) * count] = (shares / shares.sum(axis=0)).T
        self._is_filled[cells] = True


def _draw(shares: Floats) -> Ints:
    """(n, draws): the cells at even steps through each row's distribution."""
    ends = (shares.cumsum(axis=1) * _DRAWS + 0.5).astype(np.int32).clip(max=_DRAWS)
    ends[:, -1] = _DRAWS
    cells = np.tile(np.arange(shares.shape[1], dtype=np.int16), len(shares))
    return cells.repeat(np.diff(ends, prepend=0).ravel()).reshape(len(shares), _DRAWS)
