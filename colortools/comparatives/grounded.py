"""The ranker that needs no language model: it estimates the two colours from the names."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

import numpy as np

from colortools.arrays import Floats, Ints
from colortools.color.difference import delta_e
from colortools.color.parse import CANONICAL
from colortools.color.spaces import hex_to_lab
from colortools.comparatives.gold import Tuples
from colortools.comparatives.rankers import Answer, Query
from colortools.estimation.estimator import Estimator

# These are two Fibonacci numbers. Pairing draw i of one name with draw 377 i of the other spreads
# the pairs more evenly than chance would.
_DRAWS, _STRIDE = 610, 377
# A draw's vote is shared among comparatives within about this many CIEDE2000 units of its best.
_SOFTNESS = 0.5
# A lower exponent would give a subnormal float32, which is a hundred times slower to work with.
_LEAST_EXPONENT = -40
# Estimates closer than this in CIEDE2000 look the same.
_JUST_NOTICEABLE = 1.0
_NAMES_CACHED = 20_000
_HUES = {
    "red": "redder",
    "orange": "more orange",
    "yellow": "yellower",
    "green": "greener",
    "blue": "bluer",
    "purple": "more purple",
    "pink": "pinker",
    "brown": "browner",
}
_NEUTRALS = ("black", "grey", "white")
# A name is plainly red if its colours are called red this often, relative to those of "red" itself.
_PLAINLY = 0.95

Value = TypeVar("Value")


class _NameColor(NamedTuple):
    """A name's colour: the cells of its draws, its estimate (or NaN), and any plain hue."""

    draws: Ints
    lab: Floats
    hue: str | None


class Grounded:
    """Ranks each comparative by its chance of being gold, for colours drawn from the two names.

    The tuples behind the gold label relate only near colours, so across hues it is a poor guide:
    for red and blue it is "browner". Where each name is plainly of a different basic hue, the
    first one's own comparative goes first. A name of the form #rrggbb stands for that colour.
    """

    label = "grounded"
    commit: str | None = None
    is_prompted = False

    def __init__(self, tuples: Tuples) -> None:
        self._comparatives = tuples.comparatives
        self._estimator = Estimator()
        self._votes = _Votes(tuples, self._estimator.cells.centres)
        # Bayes' rule gives how often the colours of each cell are called by each hue's name.
        terms = self._estimator.cell_shares([*_HUES, *_NEUTRALS])[0].astype(np.float64)
        called = (terms / terms.sum(axis=0).clip(1e-30))[: len(_HUES)]
        self._hue_weights = called.T / (called * terms[: len(_HUES)]).sum(axis=1)
        # Pairs share names, and reading a name costs more than comparing two.
        self._colors = _cached(self._estimate)
        self.seen = _cached(self._estimator.has_seen)

    def answer(self, queries: Sequence[Query]) -> list[Answer]:
        colors = self._colors([name for query in queries for name in (query.name, query.other)])
        draws, lab = np.array([c.draws for c in colors]), np.array([c.lab for c in colors])
        paired = draws[1::2, np.arange(_DRAWS) * _STRIDE % _DRAWS]
        votes = self._votes.means(draws[::2].astype(np.intp), paired)
        for scores, first, second in zip(votes, colors[::2], colors[1::2], strict=True):
            own = _HUES.get(first.hue or "")
            if second.hue not in (None, first.hue) and own in self._comparatives:
                scores[self._comparatives.index(own)] += 1
        # A name with no estimate gives a gap of NaN, so its pair is neither ranked nor alike.
        return [
            Answer(scores if gap >= _JUST_NOTICEABLE else None, is_alike=gap < _JUST_NOTICEABLE)
            for scores, gap in zip(votes, delta_e(lab[::2], lab[1::2]).tolist(), strict=True)
        ]

    def _estimate(self, names: list[str]) -> list[_NameColor]:
        shares, lab = self._estimator.cell_shares(names)
        if codes := [place for place, name in enumerate(names) if CANONICAL.fullmatch(name)]:
            lab[codes] = hex_to_lab([names[place] for place in codes])
            shares[codes] = self._estimator.cells.membership(lab[codes])
        likeness, terms = shares @ self._hue_weights, list(_HUES)
        hues = [terms[row.argmax()] if row.max() >= _PLAINLY else None for row in likeness]
        return list(map(_NameColor, _draw(shares), lab, hues))


def _cached(find: Callable[[list[str]], list[Value]]) -> Callable[[Sequence[str]], list[Value]]:
    """Wrap `find`, so that it is asked only about new names, all at once.

    The cache starts afresh when it holds too many.
    """
    values: dict[str, Value] = {}

    def look_up(names: Sequence[str]) -> list[Value]:
        if len(values) > _NAMES_CACHED:
            values.clear()
        if new := [name for name in dict.fromkeys(names) if name not in values]:
            values.update(zip(new, find(new), strict=True))
        return [values[name] for name in names]

    return look_up


class _Votes:
    """A table of how a draw from any two cells shares its vote among the comparatives."""

    def __init__(self, tuples: Tuples, centres: Floats) -> None:
        self._cell_count = len(centres)
        to_references, rows = tuples.to_references(centres), []
        for cell, to_targets in enumerate(tuples.to_targets(centres).T):
            costs = tuples.costs(to_targets[:, None] + to_references, centres[cell], centres)
            shares = np.exp(np.maximum((costs.min(axis=0) - costs) / _SOFTNESS, _LEAST_EXPONENT))
            rows.append((shares / shares.sum(axis=0)).T)
        self._table = np.ascontiguousarray(np.concatenate(rows))

    def means(self, firsts: Ints, seconds: Ints) -> Floats:
        """Average the votes, as (n, comparatives). The arguments are cells, (n, draws) each."""
        weights = np.full(firsts.shape[1], 1 / firsts.shape[1], np.float32)
        rows = firsts * self._cell_count + seconds
        return np.array([weights @ self._table.take(draws, axis=0) for draws in rows])


def _draw(shares: Floats) -> Ints:
    """Pick the cells at even steps through each row's distribution, as (n, draws)."""
    ends = (shares.cumsum(axis=1) * _DRAWS + 0.5).astype(np.int32).clip(max=_DRAWS)
    ends[:, -1] = _DRAWS
    draws_per_cell = np.diff(ends, prepend=0).ravel()
    cells = np.tile(np.arange(shares.shape[1], dtype=np.int16), len(shares))
    return cells.repeat(draws_per_cell).reshape(len(shares), _DRAWS)
