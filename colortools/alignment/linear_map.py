"""How well a lasso predicts colours from embeddings, on names that it has not seen."""

import functools
import operator
from collections.abc import Callable, Iterator

import numpy as np

from colortools.alignment.lasso import Moments, lasso
from colortools.alignment.score import Score
from colortools.arrays import Floats, Ints

FOLDS = 5
# Each fold is so many blocks of whole names, which the interval resamples.
_BLOCKS_PER_FOLD = 40
# As shares of the least penalty that leaves no weight.
PENALTIES = np.geomspace(1, 1e-3, 16)
_ROWS_AT_ONCE = 8192

Rows = Callable[[Ints], Floats]


def name_blocks(names: Ints, seed: int) -> Ints:
    """A block for each row, the same for equal names. A block's fold is its number mod FOLDS."""
    distinct, inverse = np.unique(names, return_inverse=True)
    order = np.random.default_rng(seed).permutation(len(distinct))
    blocks: Ints = order[inverse] % (FOLDS * _BLOCKS_PER_FOLD)
    return blocks


def linear_map(embeddings: Rows, colors: Floats, names: Ints, seed: int = 0) -> Score:
    """Pearson's R on held-out folds, as a mean over folds and channels.

    `embeddings` gives the vectors of the rows that it is asked for. `names` is a number for each
    row's name, and has ten or more distinct values.
    """
    random = np.random.default_rng(seed)
    blocks = name_blocks(names, seed)
    folds = blocks % FOLDS
    # The control's channels are fitted beside the true ones.
    targets = np.hstack([colors, random.permutation(colors)]) - np.tile(colors.mean(axis=0), 2)
    # Shifted and scaled, so that float32 sums keep their digits.
    some = embeddings(np.arange(0, len(colors), max(1, len(colors) // 500))).astype(np.float64)
    centre = some.mean(axis=0).astype(np.float32)
    scale = np.float32(np.abs(some - centre).max() or 1)

    def pieces() -> Iterator[tuple[int, Ints, Floats]]:
        for start in range(0, len(colors), _ROWS_AT_ONCE):
            rows = np.arange(start, min(start + _ROWS_AT_ONCE, len(colors)))
            vectors = embeddings(rows) - centre
            vectors /= scale
            for fold in range(FOLDS):
                yield fold, rows[folds[rows] == fold], vectors[folds[rows] == fold]

    size = len(centre) + targets.shape[1]
    moments = [Moments(0, np.zeros(size), np.zeros((size, size))) for _ in range(FOLDS)]
    for fold, rows, vectors in pieces():
        joined = np.hstack([vectors, targets[rows].astype(np.float32)])
        moments[fold].count += len(rows)
        moments[fold].sums += joined.sum(axis=0)
        moments[fold].products += joined.T @ joined
    weights = _fit_folds(moments, len(centre))
    predictions = np.empty_like(targets)
    for fold, rows, vectors in pieces():
        predictions[rows] = vectors @ weights[fold]
    return _correlation(predictions, targets, blocks, random)


def _fit_folds(moments: list[Moments], width: int) -> list[Floats]:
    """For each fold, weights from the other four, with a penalty chosen among those four.

    A fit without two neighbouring folds is tested on each for the sake of the other. So five
    inner fits give every fold two tests.
    """
    channels = len(moments[0].sums) - width

    def without(*left_out: int) -> Moments:
        return functools.reduce(
            operator.add, (m for f, m in enumerate(moments) if f not in left_out)
        )

    errors = np.zeros((FOLDS, channels, len(PENALTIES)))
    for first in range(FOLDS):
        second = (first + 1) % FOLDS
        inner = without(first, second)
        shares = np.tile(PENALTIES, channels)
        channel = np.repeat(np.arange(channels), len(PENALTIES))
        weights = _fit(inner, width, channel, shares, 1e-2)
        residual = np.vstack([weights, -np.eye(channels)[:, channel]])
        for outer, tested in ((first, second), (second, first)):
            spread = moments[tested].covariance(inner.mean) * moments[tested].count
            errors[outer] += (residual * (spread @ residual)).sum(axis=0).reshape(channels, -1)
    return [
        _fit(
            without(fold), width, np.arange(channels), PENALTIES[errors[fold].argmin(axis=1)], 3e-4
        )
        for fold in range(FOLDS)
    ]


def _fit(moments: Moments, width: int, channel: Ints, shares: Floats, tolerance: float) -> Floats:
    covariance = moments.covariance()
    cross = covariance[:width, width + channel]
    return lasso(covariance[:width, :width], cross, shares * np.abs(cross).max(axis=0), tolerance)


def _correlation(
    predictions: Floats, targets: Floats, blocks: Ints, random: np.random.Generator
) -> Score:
    terms = (np.ones_like(targets), predictions, targets, predictions**2, targets**2)
    sums = np.array(
        [
            [np.bincount(blocks, column, FOLDS * _BLOCKS_PER_FOLD) for column in term.T]
            for term in (*terms, predictions * targets)
        ]
    ).reshape(6, -1, _BLOCKS_PER_FOLD, FOLDS)
    draws = random.multinomial(
        _BLOCKS_PER_FOLD, [1 / _BLOCKS_PER_FOLD] * _BLOCKS_PER_FOLD, (500, FOLDS)
    )
    draws[0] = 1
    count, x, y, xx, yy, xy = np.einsum("scbf,dfb->sdcf", sums, draws)
    x_spread, y_spread = count * xx - x * x, count * yy - y * y
    varies = (x_spread > 1e-9 * count * xx) & (y_spread > 1e-9 * count * yy)
    # A constant prediction counts as 0.
    r = varies * (count * xy - x * y) / np.sqrt(np.where(varies, x_spread * y_spread, 1))
    scores = r[:, :3].mean(axis=(1, 2))
    half = 1.96 * scores[1:].std()
    low, high = max(scores[0] - half, -1), min(scores[0] + half, 1)
    return Score(float(scores[0]), float(low), float(high), float(r[0, 3:].mean()))
