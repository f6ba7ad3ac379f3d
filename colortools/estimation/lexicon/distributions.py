"""Distributions over the cells: what the words say, mixed with the colours that are remembered."""

from functools import cached_property, lru_cache

import numpy as np

from colortools.arrays import Floats, Ints, Mask, runs
from colortools.color.difference import delta_e
from colortools.color.spaces import even_lab, hsv_to_rgb, rgb_to_lab
from colortools.estimation.gamut_cells import Cells, lab_volume, softmax, spread_points
from colortools.estimation.lexicon.memory import SAME_ROW, WeightedColors
from colortools.estimation.prediction import BINS, bins_of

# When `shares_near` judges a colour, the network's answer counts for half if this many lists have
# the name.
_HALF_TRUST_LISTS = 7
# Histograms and samples come from this many points of the gamut. The smoothing is in bins.
_GAMUT_POINTS, _SMOOTHING = 1 << 17, 2.0
# A remembered colour pulls a swatch by its weight over its distance in CIEDE2000, which counts
# as `_LEAST_DISTANCE` at least. The words pull like a colour of weight 1 at `_WORDS_DISTANCE`.
_WORDS_DISTANCE, _LEAST_DISTANCE = 10.0, 3.0


class CellDistributions:
    """The distributions of n names, which mix the network's answer with remembered colours.

    `from_words` has the network's shares of the cells, as (n, k), and has weight 1 in the mixture.
    `points` are the remembered colours, sorted by row. `tilt` has a factor for each cell, for
    --like. It does not affect `shares_near`.
    """

    def __init__(
        self, from_words: Floats, points: WeightedColors, cells: Cells, tilt: Floats | None = None
    ) -> None:
        self._from_words, self._points, self._cells = from_words, points, cells
        self._point_cells = cells.nearest(points.lab)
        self._counts = np.bincount(points.rows, minlength=len(from_words))
        self._starts = np.cumsum(self._counts) - self._counts
        self._shares, self._weights = self._mixed(), points.weights
        if tilt is not None:
            self._shares *= tilt
            self._shares /= self._shares.sum(axis=1, keepdims=True)
            on_words = np.einsum("nk,k->n", from_words, tilt)
            self._weights = points.weights * tilt[self._point_cells] / on_words[points.rows]

    def _mixed(self) -> Floats:
        """Mix the surroundings of each remembered colour into its row's shares."""
        # Every row's first point is added, then every second point, and so on. With the rows that
        # have the most points first, each pass adds to a slice, which is fast.
        rows = np.argsort(-self._counts, kind="stable")[: np.count_nonzero(self._counts)]
        mixed = self._from_words[rows]
        for place in range(self._counts.max(initial=0)):
            reached = self._starts[rows[self._counts[rows] > place]] + place
            around = self._cells.surroundings[self._point_cells[reached]]
            around *= self._points.weights[reached, None].astype(np.float32)
            mixed[: len(reached)] += around
        mixed /= mixed.sum(axis=1, keepdims=True)
        shares = self._from_words.copy()
        shares[rows] = mixed
        return shares

    def cell_shares(self) -> Floats:
        return self._shares

    def word_shares(self) -> Floats:
        return self._from_words

    def pulled_to_remembered(self, lab: Floats) -> Floats:
        """Pull each swatch, in Lab, towards the geometric median of its remembered colours.

        Cells are too coarse to give back a colour that the lists agree on. The pull is two steps of
        Weiszfeld's method.
        """
        rows, points, start = self._points.rows, self._points.lab, lab
        for _ in range(2):
            gaps = np.linalg.norm(even_lab(points) - even_lab(lab)[rows], axis=1)
            pulls = self._weights * _WORDS_DISTANCE / np.maximum(gaps, _LEAST_DISTANCE)
            pulls *= gaps < 2 * _WORDS_DISTANCE
            sums = [np.bincount(rows, pulls * channel, len(lab)) for channel in points.T]
            lab = (start + np.transpose(sums)) / (1 + np.bincount(rows, pulls, len(lab)))[:, None]
        return lab

    def shares_near(self, rows: Ints, lab: Floats, near: Ints) -> tuple[Floats, Mask]:
        owners, places = runs(self._starts[rows], self._counts[rows])
        # CIEDE2000 is slow to compute. It is at least half the gap in lightness, so that gap rules
        # out most pairs first.
        is_same = np.abs(self._points.lab[places, 0] - lab[owners, 0]) < 2 * SAME_ROW
        is_same &= self._points.from_lists[places]
        distances = delta_e(self._points.lab[places[is_same]], lab[owners[is_same]])
        is_same[is_same] = distances < SAME_ROW
        was_seen = np.bincount(owners[is_same], minlength=len(rows)) > 0
        owners, places = owners[~is_same], places[~is_same]
        # The network gives every colour some chance, as its training data has jokes such as a black
        # called "white". So that such a row fails, the network counts less for a well-known name.
        list_counts = np.bincount(owners, minlength=len(rows))[:, None]
        trust = 1 / (1 + (list_counts / _HALF_TRUST_LISTS) ** 2)
        shares: Floats = trust * self._from_words[rows[:, None], near]
        weights, point_cells = self._points.weights[places], self._point_cells[places]
        for column, cells in enumerate(near.T):
            around = self._cells.surroundings[point_cells, cells[owners]]
            shares[:, column] += np.bincount(owners, around * weights, len(rows))
        shares /= trust + np.bincount(owners, weights, len(rows))[:, None]
        return shares, was_seen

    def bin_probability(self, rows: Ints, hsv: Floats) -> Floats:
        middles = (bins_of(hsv) + 0.5) / BINS
        membership = self._cells.membership(rgb_to_lab(hsv_to_rgb(middles)))
        density = np.einsum("nk,nk->n", self._shares[rows] / self._cells.volumes, membership)
        probability: Floats = density * lab_volume(middles) / BINS**3
        return probability

    def histograms(self, row: int) -> Floats:
        histograms: Floats = self._histograms[row]
        return histograms

    @cached_property
    def _histograms(self) -> Floats:
        flat: Floats = self._shares.astype(np.float64) @ _cell_histograms(self._cells)
        return flat.reshape(-1, 3, BINS)

    def sample(self, row: int, count: int, random: "np.random.Generator") -> Floats:
        points, ends = _points_by_cell(self._cells)
        of_cell, within = random.random((2, count))
        totals = self._shares[row].cumsum(dtype=np.float64)
        cells = totals.searchsorted(of_cell * totals[-1])
        drawn: Floats = points.take(ends.searchsorted(cells + within), axis=0, mode="clip")
        return drawn


@lru_cache(maxsize=1)
def _gamut_points(cells: Cells) -> tuple[Floats, Ints, Floats]:
    """Spread points over the gamut, and assign each to a cell at random by its membership.

    Returns the points in HSV, their cells, and each point's portion of its cell's volume.
    """
    points, random, drawn = spread_points(_GAMUT_POINTS), np.random.default_rng(0), []
    for lab in np.split(rgb_to_lab(hsv_to_rgb(points)), 64):
        near, membership = cells.near(lab)
        places = (membership.cumsum(axis=1)[:, :-1] < random.random((len(lab), 1))).sum(axis=1)
        drawn.append(near[np.arange(len(lab)), places])
    cell, volumes = np.concatenate(drawn), lab_volume(points)
    return points, cell, volumes / np.bincount(cell, volumes)[cell]


@lru_cache(maxsize=1)
def _points_by_cell(cells: Cells) -> tuple[Floats, Floats]:
    """Sort the points by cell, and add up their portions, which in cell k run from k to k + 1."""
    points, cell, portion = _gamut_points(cells)
    order = np.argsort(cell, kind="stable")
    is_empty = np.bincount(cell, minlength=len(cells.volumes)) == 0
    return points[order], portion[order].cumsum() + is_empty.cumsum()[cell[order]]


@lru_cache(maxsize=1)
def _cell_histograms(cells: Cells) -> Floats:
    """Return each cell's histograms of hue, saturation and value, of shape (k, 3 × 256)."""
    points, cell, portion = _gamut_points(cells)
    histograms = np.zeros((len(cells.volumes), 3, BINS))
    np.add.at(histograms, (cell[:, None], np.arange(3), bins_of(points)), portion[:, None])
    # A cell has a few hundred points, too few for 256 bins without smoothing.
    gaps = np.abs(np.arange(BINS) - np.arange(BINS)[:, None])
    for channel, gap in enumerate((np.minimum(gaps, BINS - gaps), gaps, gaps)):
        histograms[:, channel] = histograms[:, channel] @ softmax(-0.5 * (gap / _SMOOTHING) ** 2)
    return histograms.reshape(len(histograms), -1)
