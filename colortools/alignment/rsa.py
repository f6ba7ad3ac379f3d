"""Representational similarity: do near names have near colours?"""

import numpy as np

from colortools.alignment.distances import COLOR_METRICS
from colortools.alignment.kendall import kendall_rows
from colortools.alignment.pairwise import Comparison, PairwiseMethod
from colortools.alignment.repeats import draw_rows
from colortools.alignment.score import Score
from colortools.arrays import Floats, Ints

_VALUES_AT_ONCE = 1 << 17
# The score is exact. For its interval and shuffles, each row's distances fall into this many bins.
_RANKS = 32
_SIGNS = np.sign(np.subtract.outer(np.arange(_RANKS), np.arange(_RANKS))).astype(np.float32)


def rsa(embeddings: Floats, colors: Floats, metric: str = "distance", seed: int = 0) -> Score:
    """Average over rows Kendall's tau-b between the two sets of distances, without the diagonal.

    Rows with the same embedding count as one name.
    """
    names = np.unique(embeddings, axis=0, return_inverse=True)[1].ravel()
    draws = draw_rows(names, len(names), seed)
    return RSA.score(embeddings[draws[0]], colors[draws], COLOR_METRICS[metric], seed)


def _compare(text: Floats, color: Floats) -> Comparison:
    count = len(text)
    terms, text_scores, color_scores = np.zeros((3, count, count), np.float32)
    taus = np.empty(count)
    step = max(1, _VALUES_AT_ONCE // count)
    for start in range(0, count, step):
        rows = slice(start, start + step)
        others = np.arange(count)[rows, None] != np.arange(count)
        x, y = (matrix[rows][others].reshape(-1, count - 1) for matrix in (text, color))
        taus[rows] = kendall_rows(x, y)
        shares, x_scores, y_scores = _concordance(_coarse_ranks(x), _coarse_ranks(y))
        # The standard error must allow for a name's effect on the tau of its own row, and on that
        # of every other row.
        centred_shares = shares - shares.mean(axis=1, keepdims=True)
        influences = 2 * centred_shares + taus[rows, None] / (count - 1)
        terms[rows][others] = influences.ravel() / count
        text_scores[rows][others] = x_scores.ravel() / (count * (count - 1))
        color_scores[rows][others] = y_scores.ravel()
    return Comparison(float(taus.mean()), terms, text_scores, color_scores)


def _coarse_ranks(values: Floats) -> Ints:
    """Rank each row's values from 0 to _RANKS - 1. Equal values get the same rank."""
    even_steps = np.arange(_RANKS - 1) * (values.shape[1] - 1) // (_RANKS - 1)
    edges = np.sort(values, axis=1)[:, even_steps]
    ranks = np.zeros(values.shape, np.uint8)
    for edge in edges.T:
        ranks += (values > edge[:, None]).view(np.uint8)
    return ranks


def _concordance(x: Ints, y: Ints) -> tuple[Floats, Floats, Floats]:
    """Compute each value's share of its row's tau, and its centred ranks in x and in y.

    The mean product of the centred ranks is the part of tau that a shuffle leaves to vary: two
    thirds of Spearman's rho.
    """
    rows, length = x.shape
    row_starts = np.arange(rows)[:, None] * _RANKS
    x_places, y_places = row_starts + x, row_starts + y
    cells = x_places * _RANKS + y
    table = np.bincount(cells.ravel(), minlength=rows * _RANKS**2).astype(np.float32)
    table = table.reshape(rows, _RANKS, _RANKS)
    x_counts, y_counts = table.sum(axis=2), table.sum(axis=1)
    x_scale, y_scale = (
        np.sqrt(np.maximum(length**2 - (counts**2).sum(axis=1, keepdims=True), 1))
        for counts in (x_counts, y_counts)
    )
    agreement = _SIGNS @ table @ _SIGNS.T / (x_scale * y_scale)[:, None]
    return (
        agreement.take(cells),
        (2 * x_counts @ _SIGNS.T / x_scale).take(x_places),
        (y_counts @ _SIGNS.T / y_scale).take(y_places),
    )


RSA = PairwiseMethod(_compare, span=(-1, 1))
