"""Seeded simulations: intervals cover 90 to 98%, and p-values are even under the null.

What an interval should cover is the score's mean over fresh samples of the same size.
"""

import numpy as np
import pytest
from scipy.stats import kstest

from colortools.alignment import transport
from colortools.alignment.cka import CKA
from colortools.alignment.distances import squared
from colortools.alignment.linear_map import LinearMap
from colortools.alignment.neighbors import knn
from colortools.alignment.repeats import draw_rows
from colortools.alignment.rsa import RSA
from colortools.color.spaces import rgb_to_lab

WIDTH = 12
LOADINGS = np.random.default_rng(0).normal(size=(3, WIDTH)) / 40
PAIRWISE = {
    "rsa": RSA,
    "cka": CKA,
    "knn": knn(10),
    "gw": transport.true_cost(squared),
    "gap": transport.gap(squared),
}


def samples(count, signal, most_rows=1, runs=300):
    """Each is two equally good embeddings, the colours and the names, of 1 to `most_rows` rows."""
    random = np.random.default_rng(1)
    for _ in range(runs):
        meant = rgb_to_lab(random.random((count, 3))) - [55, 0, 0]
        sides = signal * meant @ LOADINGS + random.normal(size=(2, count, WIDTH))
        names = np.repeat(np.arange(count), random.integers(1, most_rows + 1, count))
        colors = meant[names] + 12 * random.normal(size=(len(names), 3))
        yield *sides[:, names].astype("f4"), colors, names


def scored(method, vectors, colors, names):
    if method in PAIRWISE:
        draws = draw_rows(names, 1000, 0)
        return PAIRWISE[method].score(vectors[draws[0]], colors[draws], squared)
    rows = np.flatnonzero(names % 3 == 0) if method == "segment" else np.arange(len(names))
    return LinearMap(vectors.__getitem__, colors, names).score(rows)


def coverage(results):
    truth = np.mean([result.score for result in results])
    return np.mean([result.low <= truth <= result.high for result in results])


def assert_even(results):
    p_values = np.array([result.p_value for result in results])
    assert kstest(p_values, "uniform").pvalue > 0.005
    assert 0.02 <= np.mean(p_values <= 0.05) <= 0.085


@pytest.mark.parametrize(
    ("method", "count", "signal"),
    [("lmap", 211, 0.15), ("segment", 300, 0.5), *((method, 80, 0.4) for method in PAIRWISE)],
)
def test_intervals_cover(method, count, signal):
    runs = 700 if method in PAIRWISE else 300
    results = [scored(method, x, *rest) for x, _, *rest in samples(count, signal, runs=runs)]
    assert 0.90 <= coverage(results) <= 0.98


@pytest.mark.parametrize("method", ["lmap", *PAIRWISE])
def test_under_the_null_with_repeated_names_p_values_are_even_and_intervals_cover(method):
    results = [scored(method, x, *rest) for x, _, *rest in samples(60, 0, most_rows=3)]
    assert_even(results)
    assert 0.90 <= coverage(results) <= 0.98
    leads = [result.score - result.control for result in results]
    assert abs(np.mean(leads)) < 0.2 * np.std(leads)


@pytest.mark.parametrize("method", ["lmap", "rsa", "cka", "knn", "gw"])
def test_between_equal_models_p_values_are_even_and_intervals_cover(method):
    results = [
        scored(method, first, *rest).minus(scored(method, second, *rest))
        for first, second, *rest in samples(100, 0.15)
    ]
    assert_even(results)
    assert 0.90 <= np.mean([result.low <= 0 <= result.high for result in results]) <= 0.98
