import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist
from scipy.stats import kendalltau
from sklearn.linear_model import Lasso, LassoCV

from colortools.alignment.assignment import cheapest_match
from colortools.alignment.kendall import kendall_rows
from colortools.alignment.lasso import lasso
from colortools.alignment.linear_map import FOLDS, linear_map, name_blocks
from colortools.alignment.rsa import rsa
from colortools.alignment.transport import transport
from colortools.errors import ColortoolsError


def planted(count, width, noise):
    random = np.random.default_rng(0)
    embeddings = (random.normal(size=(count, width)) + 3).astype(np.float32)
    colors = embeddings[:, :3] * [20, 30, 10] + noise * random.normal(size=(count, 3))
    return embeddings, colors


def fit_map(embeddings, colors, names=None):
    return linear_map(
        embeddings.__getitem__, colors, np.arange(len(colors)) if names is None else names
    )


def test_a_planted_relation_scores_near_one():
    result = fit_map(*planted(400, 40, 0.1))
    assert result.score > 0.999 and abs(result.control) < 0.1


def test_noise_as_wide_as_it_is_long_scores_near_zero():
    random = np.random.default_rng(1)
    result = fit_map(random.normal(size=(300, 280)).astype("f4"), random.normal(size=(300, 3)))
    assert abs(result.score) < 0.08


def test_repeats_of_a_name_do_not_leak_across_folds():
    random, names = np.random.default_rng(2), np.arange(1500) % 100
    embeddings, colors = random.normal(size=(100, 120)).astype("f4"), random.normal(size=(100, 3))
    assert abs(fit_map(embeddings[names], colors[names], names).score) < 0.25


def test_the_lasso_agrees_with_scikit_learn():
    x, y = planted(300, 30, 15)
    x = x.astype(float) + x[:, :1]
    x, y = x - x.mean(0), y - y.mean(0)
    alphas = np.array([0.3, 2.0, 900.0])
    ours = lasso(x.T @ x / 300, x.T @ y / 300, alphas, 1e-6)
    expected = [
        Lasso(alpha, tol=1e-10, max_iter=10**5).fit(x, y[:, i]).coef_
        for i, alpha in enumerate(alphas)
    ]
    np.testing.assert_allclose(ours.T, expected, atol=2e-3)


def test_held_out_r_agrees_with_lasso_cv_in_the_same_folds():
    x, y = planted(3000, 20, 25)
    folds = name_blocks(np.arange(3000), 0) % FOLDS
    expected = np.mean(
        [
            np.corrcoef(
                LassoCV().fit(x[folds != f], y[folds != f, c]).predict(x[folds == f]),
                y[folds == f, c],
            )[0, 1]
            for f in range(FOLDS)
            for c in range(3)
        ]
    )
    result = fit_map(x, y)
    assert result.score == pytest.approx(expected, abs=0.002)
    assert 0.005 < result.high - result.score < 0.03


@given(st.integers(2, 300), st.sampled_from([2, 7, 10**6]), st.integers(0, 99))
def test_tau_agrees_with_scipy_whatever_the_ties(length, distinct, seed):
    first, second = np.random.default_rng(seed).integers(0, distinct, (2, 3, length)).astype("f4")
    expected = [kendalltau(a, b).statistic for a, b in zip(first, second, strict=True)]
    np.testing.assert_allclose(kendall_rows(first, second), np.nan_to_num(expected), atol=1e-12)


@pytest.mark.parametrize(("metric", "scipys"), [("distance", "euclidean"), ("cosine", "cosine")])
def test_rsa_agrees_with_a_plain_loop(metric, scipys):
    x, y = planted(150, 5, 5)
    text, color = cdist(x, x, "cosine"), cdist(y, y, scipys)
    taus = [kendalltau(np.delete(text[i], i), np.delete(color[i], i)).statistic for i in range(150)]
    result = rsa(x, y, metric)
    assert result.score == pytest.approx(np.mean(taus), abs=1e-5)
    assert abs(result.control) < 0.05 < result.low < result.score < result.high


@pytest.mark.parametrize("metric", ["distance", "cosine"])
def test_transport_agrees_with_pot(metric):
    import ot

    x, y = planted(120, 5, 5)
    text, color = (
        cdist(x, x, "cosine"),
        cdist(y, y, "cosine" if metric == "cosine" else "sqeuclidean"),
    )
    if metric == "distance":
        text, color = text / text.mean(), color / color.mean()
    result, match = transport(x, y, metric)
    assert result.optimum == pytest.approx(ot.gromov.gromov_wasserstein2(text, color), rel=1e-3)
    assert result.optimum == pytest.approx(np.mean((text - color[match][:, match]) ** 2))
    assert result.score == pytest.approx(np.mean((text - color) ** 2))
    assert result.score < result.control


@pytest.mark.parametrize("count", [3, 300])
@pytest.mark.parametrize("distinct_columns", [1, 4, 300])
@pytest.mark.parametrize("misleading", [False, True])
def test_the_shortlist_finds_the_cheapest_match(count, distinct_columns, misleading):
    random = np.random.default_rng(0)
    columns = random.normal(size=(distinct_columns, 3))[np.arange(count) % distinct_columns]
    prices = cdist(random.normal(size=(count, 3)) * [9, 1, 0.1], columns, "sqeuclidean")
    match, _ = cheapest_match(prices, 100 * random.normal(size=count) if misleading else None)
    assert sorted(match) == list(range(count))
    expected = prices[linear_sum_assignment(prices)].sum()
    assert prices[range(count), match].sum() == pytest.approx(expected, rel=1e-9)


@pytest.mark.parametrize("method", [rsa, transport])
def test_too_few_rows_for_an_interval_are_refused(method):
    with pytest.raises(ColortoolsError, match="too few rows: 19"):
        method(*planted(19, 5, 5))


def test_only_the_cost_at_the_true_pairing_notices_a_shuffle():
    x, y = planted(120, 5, 5)
    true, shuffled = transport(x, y)[0], transport(x, np.random.default_rng(0).permutation(y))[0]
    assert shuffled.optimum == pytest.approx(true.optimum)
    assert true.high < true.control and shuffled.low < shuffled.control < shuffled.high


def test_the_lasso_agrees_with_scikit_learn_on_fewer_rows_than_columns():
    x, y = planted(40, 120, 5)
    x, y = x.astype(float) - x.mean(0), y[:, :1] - y[:, :1].mean()
    ours = lasso(x.T @ x / 40, x.T @ y / 40, np.array([1.0]), 1e-6)[:, 0]
    np.testing.assert_allclose(
        ours, Lasso(1.0, tol=1e-10, max_iter=10**5).fit(x, y).coef_, atol=5e-3
    )
