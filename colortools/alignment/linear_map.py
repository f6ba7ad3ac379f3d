"""How well a lasso predicts colours from embeddings, on names that it has not seen."""

import functools
import operator
from collections.abc import Callable, Iterator

import numpy as np

from colortools.alignment import correlation
from colortools.alignment.correlation import FOLDS
from colortools.alignment.lasso import Moments, lasso
from colortools.alignment.repeats import NameGroups
from colortools.alignment.score import Score, check_enough
from colortools.arrays import Floats, Ints

# The penalties are fractions of the smallest penalty that sets all weights to 0. That penalty
# itself is left out, since a constant prediction scores 0, and so would make the score jump between
# samples.
PENALTIES = np.geomspace(1, 1e-3, 16)[1:]
_PENALTIES_AT_ONCE = 5
_SHUFFLES = 3
_ROWS_AT_ONCE = 8192

Vectors = Callable[[Ints], Floats]


def name_folds(names: Ints, seed: int) -> Ints:
    """Give each row a fold, so that all the rows of a name are in the same one."""
    by_name = NameGroups(names)
    folds: Ints = np.random.default_rng(seed).permutation(len(by_name))[by_name.index] % FOLDS
    return folds


class LinearMap:
    """Predicts each row's colour from the other folds, once. Any of the rows can then be scored.

    `vectors` gives the embeddings of the rows that it is asked for. `colors` is (rows, 3), and
    `names` has a number for each row's name.
    """

    def __init__(self, vectors: Vectors, colors: Floats, names: Ints, seed: int = 0) -> None:
        random, by_name = np.random.default_rng([seed, 1]), NameGroups(names)
        check_enough(len(by_name))
        self._names, self._folds = names, name_folds(names, seed)
        # Columns 0 to 2 are the true colours. Shuffled ones follow, for the control.
        centred = (colors - colors.mean(axis=0)).astype(np.float32)
        shuffled = [centred[by_name.shuffled_rows(random)] for _ in range(_SHUFFLES)]
        self._targets = np.hstack([centred, *shuffled])
        width, pieces = _centred_pieces(vectors, self._folds)

        size = width + self._targets.shape[1]
        moments = [Moments(0, np.zeros(size), np.zeros((size, size))) for _ in range(FOLDS)]
        for fold, rows, piece in pieces():
            moments[fold].add(np.hstack([piece, self._targets[rows]]))
        weights, trained_r = _fit_folds(moments, width)

        self._predictions = np.empty_like(self._targets)
        for fold, rows, piece in pieces():
            self._predictions[rows] = piece @ weights[fold]
        held_out = correlation.held_out(self._predictions[:, :3], centred, names, self._folds)
        self._fit_noise = correlation.fit_noise(held_out.value, trained_r)

    def score(self, rows: Ints) -> Score:
        """Score these rows by Pearson's R, as a mean over folds and channels."""
        names, folds = self._names[rows], self._folds[rows]
        predictions, targets = self._predictions[rows], self._targets[rows]
        fit_noise = self._fit_noise * len(rows) / len(self._names)
        statistic = correlation.held_out(
            predictions[:, :3], targets[:, :3], names, folds, fit_noise
        )
        control = correlation.mean_r(predictions[:, 3:], targets[:, 3:], folds)
        return Score.of(statistic, control, statistic.p_value(sides=1), span=(-1, 1))


def _centred_pieces(
    vectors: Vectors, folds: Ints
) -> tuple[int, Callable[[], Iterator[tuple[int, Ints, Floats]]]]:
    """Return the vectors' width, and a function that reads all rows as (fold, rows, vectors).

    The vectors are shifted and scaled, so that float32 sums keep their digits.
    """
    some = vectors(np.arange(0, len(folds), max(1, len(folds) // 500))).astype(np.float64)
    centre = some.mean(axis=0).astype(np.float32)
    scale = np.float32(np.abs(some - centre).max() or 1)

    def pieces() -> Iterator[tuple[int, Ints, Floats]]:
        for start in range(0, len(folds), _ROWS_AT_ONCE):
            rows = np.arange(start, min(start + _ROWS_AT_ONCE, len(folds)))
            piece = vectors(rows) - centre
            piece /= scale
            for fold in range(FOLDS):
                yield fold, rows[folds[rows] == fold], piece[folds[rows] == fold]

    return len(centre), pieces


def _fit_folds(moments: list[Moments], width: int) -> tuple[list[Floats], float]:
    """Fit each fold's weights on the other four.

    Returns the weights of each fold, and their mean R on the rows that they were trained on.
    """
    weights, trained_rs = [], []
    for fold, shares in enumerate(_choose_penalties(moments, width)):
        covariance = _without(moments, fold).covariance()
        weights.append(_fit(covariance, width, np.arange(len(shares)), shares, 3e-4))
        own = weights[-1][:, :3]
        products = own.T @ covariance[:width]
        variances = (products[:, :width] @ own).diagonal() * covariance.diagonal()[width:][:3]
        trained_rs.append(products.diagonal(width) / np.sqrt(np.maximum(variances, 1e-30)))
    return weights, float(np.mean(trained_rs))


def _choose_penalties(moments: list[Moments], width: int) -> Floats:
    """Choose each fold's penalties without that fold's rows, as (folds, channels).

    This is nested cross-validation with five fits: each leaves out two folds, and either of those
    is the validation set for the other. Smaller penalties are tried only while the smallest is the
    best.
    """
    channels = len(moments[0].sums) - width
    errors = np.full((FOLDS, channels, len(PENALTIES)), np.inf)
    unsettled = np.arange(channels)
    for tried in np.arange(len(PENALTIES)).reshape(-1, _PENALTIES_AT_ONCE):
        channel, penalty = np.repeat(unsettled, len(tried)), np.tile(tried, len(unsettled))
        errors[:, channel, penalty] = 0
        for first in range(FOLDS):
            second = (first + 1) % FOLDS
            inner = _without(moments, first, second)
            weights = _fit(inner.covariance(), width, channel, PENALTIES[penalty], 1e-2)
            residual = np.vstack([weights, -np.eye(channels)[:, channel]])
            for outer, tested in ((first, second), (second, first)):
                errors[outer, channel, penalty] += moments[tested].squares(residual, inner.mean)
        unsettled = np.flatnonzero((errors.argmin(axis=2) == tried[-1]).any(axis=0))
        if not len(unsettled):
            break
    shares: Floats = PENALTIES[errors.argmin(axis=2)]
    return shares


def _fit(covariance: Floats, width: int, channel: Ints, shares: Floats, tolerance: float) -> Floats:
    cross = covariance[:width, width + channel]
    return lasso(covariance[:width, :width], cross, shares * np.abs(cross).max(axis=0), tolerance)


def _without(moments: list[Moments], *left_out: int) -> Moments:
    return functools.reduce(operator.add, (m for f, m in enumerate(moments) if f not in left_out))
