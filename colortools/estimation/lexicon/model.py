"""The lexicon model in NumPy. `network.py` is the same in torch."""

import itertools
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from colortools.arrays import Floats, Ints
from colortools.color.spaces import hsv_to_rgb, lab_to_rgb, rgb_to_hsv, rgb_to_lab
from colortools.estimation.cells import Cells, lab_volume, softmax, spread_points
from colortools.estimation.exact import ExactLayer
from colortools.estimation.lexicon.reading import Vocabulary
from colortools.estimation.modelfile import Arrays, table_rows, unpack_texts
from colortools.estimation.prediction import BINS, Prediction, bins_of

ROLES = 5
_POINTS = 1 << 17


def roles(lengths: Ints) -> Ints:
    """For each word of each name: 0 alone, 1 last, 2 first of two, 3 first of more, 4 inside."""
    length = np.repeat(lengths, lengths)
    place = np.arange(len(length)) - np.repeat(np.cumsum(lengths) - lengths, lengths)
    return np.select([length == 1, place == length - 1, length == 2, place == 0], [0, 1, 2, 3], 4)


class LexiconModel:
    has_distributions = True
    names_at_once = 256

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self._hidden = ExactLayer(arrays["hidden.weight"])
        self._output = ExactLayer(arrays["output.weight"])
        self.cells = Cells.from_arrays(arrays)
        self.read = Vocabulary(unpack_texts(arrays["words"]), arrays["costs"].tolist()).read

    def shares(self, names: Sequence[Sequence[int]]) -> Floats:
        weights = self._arrays
        lengths = np.array([len(ids) for ids in names])
        role = roles(lengths)
        vectors = table_rows(weights, np.fromiter(itertools.chain.from_iterable(names), np.intp))
        # The table's first columns say how loudly a word speaks in each part of the rest.
        heads = weights["role_gates"].shape[1]
        gates = np.exp(np.clip(vectors[:, :heads] + weights["role_gates"][role], -15, 15))
        values = vectors[:, heads:] * weights["role_scales"][role]
        gated = values.reshape(len(role), heads, -1) * gates[..., None]
        starts = np.cumsum(lengths) - lengths
        pooled = _sums(gated, starts, lengths) / _sums(gates, starts, lengths)[..., None]
        inputs = np.hstack([pooled.reshape(len(names), -1), _sums(values, starts, lengths)])
        inputs[:, values.shape[1] :] /= np.sqrt(lengths, dtype=np.float32)[:, None]
        hidden = np.maximum(self._hidden(inputs) + weights["hidden.bias"], 0)
        return softmax(self._output(hidden) + weights["output.bias"])

    def predict(self, names: Sequence[Sequence[int]]) -> Prediction:
        shares = self.shares(names)
        lab, spread = self.cells.best(shares)
        hsv = rgb_to_hsv(lab_to_rgb(lab.astype(np.float64)))
        return Prediction(hsv, CellDistributions(shares, self.cells), spread)


def _sums(rows: Floats, starts: Ints, lengths: Ints) -> Floats:
    """Over each name's words. Several times as fast as np.add.reduceat on such short runs."""
    sums = rows[starts]
    for place in range(1, lengths.max()):
        longer = np.flatnonzero(lengths > place)
        sums[longer] += rows[starts[longer] + place]
    return sums


class CellDistributions:
    def __init__(self, shares: Floats, cells: Cells) -> None:
        self._shares, self._cells = shares, cells

    def cell_shares(self) -> Floats:
        return self._shares

    def bin_probability(self, rows: Ints, hsv: Floats) -> Floats:
        middles = (bins_of(hsv) + 0.5) / BINS
        membership = self._cells.membership(rgb_to_lab(hsv_to_rgb(middles)))
        density = np.einsum("nk,nk->n", self._shares[rows] / self._cells.volumes, membership)
        probability: Floats = density * lab_volume(middles) / BINS**3
        return probability

    def histograms(self, row: int) -> Floats:
        points, weights = self._weighted_points(row)
        return np.array([np.bincount(bins, weights, BINS) for bins in bins_of(points).T])

    def sample(self, row: int, count: int, random: "np.random.Generator") -> Floats:
        points, weights = self._weighted_points(row)
        return random.choice(points, count, p=weights)

    def _weighted_points(self, row: int) -> tuple[Floats, Floats]:
        points, cell, portion = _points_in(self._cells)
        weights = self._shares[row][cell] * portion
        return points, weights / weights.sum()


@lru_cache(maxsize=1)
def _points_in(cells: Cells) -> tuple[Floats, Ints, Floats]:
    """HSV points, a cell drawn for each by its membership, and each one's portion of that cell."""
    points = spread_points(_POINTS)
    random = np.random.default_rng(0)
    cell = np.concatenate(
        [
            (cells.membership(lab).cumsum(axis=1)[:, :-1] < random.random((len(lab), 1))).sum(
                axis=1
            )
            for lab in np.split(rgb_to_lab(hsv_to_rgb(points)), 64)
        ]
    )
    volumes = lab_volume(points)
    return points, cell, volumes / np.bincount(cell, volumes)[cell]
