"""Each method against an independent library or a plain loop."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.spatial.distance import cdist
from sklearn.linear_model import Lasso, LassoCV
from sklearn.metrics.pairwise import linear_kernel
from sklearn.neighbors import kneighbors_graph
from sklearn.preprocessing import KernelCenterer

from colortools.alignment import transport
from colortools.alignment.cka import CKA
from colortools.alignment.correlation import FOLDS, HeldOutR
from colortools.alignment.distances import COLOR_METRICS, squared
from colortools.alignment.kendall import kendall_rows
from colortools.alignment.lasso import lasso
from colortools.alignment.linear_map import LinearMap, name_folds
from colortools.alignment.matching import best_matching
from colortools.alignment.neighbors import knn
from colortools.alignment.repeats import NameGroups, draw_rows
from colortools.alignment.rsa import RSA, rsa
from colortools.errors import ColortoolsError


def planted(count, width, noise):
    random = np.random.default_rng(0)
    embeddings = (random.normal(size=(count, width)) + 3).astype(np.float32)
    colors = embeddings[:, :3] * [20, 30, 10] + noise * random.normal(size=(count, 3))
    return embeddings, colors


def fit_map(embeddings, colors, names=None):
    rows = np.arange(len(colors))
    return LinearMap(embeddings.__getitem__, colors, rows if names is None else names).score(rows)


def test_a_planted_relation_scores_near_one():
    result = fit_map(*planted(400, 40, 0.1))
    assert result.score > 0.999 and abs(result.control) < 0.1 and result.p_value == 0.001


def test_noise_as_wide_as_it_is_long_scores_near_zero():
    random = np.random.default_rng(1)
    result = fit_map(random.normal(size=(300, 280)).astype("f4"), random.normal(size=(300, 3)))
    assert abs(result.score) < 0.1 and result.low < 0 < result.high


def test_repeats_of_a_name_do_not_leak_across_folds():
    random, names = np.random.default_rng(2), np.arange(1500) % 100
    embeddings, colors = random.normal(size=(100, 120)).astype("f4"), random.normal(size=(100, 3))
    assert abs(fit_map(embeddings[names], colors[names], names).score) < 0.25


@pytest.mark.parametrize(("count", "width"), [(300, 30), (40, 120)])
def test_the_lasso_agrees_with_scikit_learn(count, width):
    x, y = planted(count, width, 15)
    x = x.astype(float) + x[:, :1]
    x, y = x - x.mean(0), y - y.mean(0)
    alphas = np.array([0.5, 2.0, 900.0])
    ours = lasso(x.T @ x / count, x.T @ y / count, alphas, 1e-6)
    expected = [
        Lasso(alpha, tol=1e-10, max_iter=10**5).fit(x, y[:, i]).coef_
        for i, alpha in enumerate(alphas)
    ]
    np.testing.assert_allclose(ours.T, expected, atol=1e-2)


def test_the_lasso_stays_sound_on_a_few_wide_rows_with_one_huge_direction():
    random = np.random.default_rng(0)
    x = random.normal(size=(12, 768)) + 5 * random.normal(size=(12, 1)) * random.normal(size=768)
    x, y = x - x.mean(0), x[:, :1] - x[:, :1].mean()
    gram, cross = x.T @ x / 12, x.T @ y / 12
    weights = lasso(gram, cross, 0.001 * np.abs(cross).max(axis=0), 1e-4)
    np.testing.assert_allclose(x @ weights, y, atol=0.05 * y.std())


def test_vectors_that_differ_in_one_name_alone_give_no_alignment():
    x, y = np.full((40, 90), 0.3, "f4"), planted(40, 3, 1)[1]
    x[7] = np.random.default_rng(0).normal(size=90)
    assert abs(fit_map(x, y).score) < 0.15


def test_held_out_r_agrees_with_lasso_cv_in_the_same_folds():
    x, y = planted(3000, 20, 25)
    folds = name_folds(np.arange(3000), 0)
    expected = np.mean(
        [
            np.corrcoef(
                LassoCV(alphas=16).fit(x[folds != f], y[folds != f, c]).predict(x[folds == f]),
                y[folds == f, c],
            )[0, 1]
            for f in range(FOLDS)
            for c in range(3)
        ]
    )
    assert fit_map(x, y).score == pytest.approx(expected, abs=0.002)


@given(st.integers(2, 300), st.sampled_from([2, 7, 10**6]), st.integers(0, 99))
def test_tau_agrees_with_scipy_whatever_the_ties(length, distinct, seed):
    first, second = np.random.default_rng(seed).integers(0, distinct, (2, 3, length)).astype("f4")
    expected = [stats.kendalltau(a, b).statistic for a, b in zip(first, second, strict=True)]
    np.testing.assert_allclose(kendall_rows(first, second), np.nan_to_num(expected), atol=1e-12)


@pytest.mark.parametrize(("metric", "scipys"), [("distance", "euclidean"), ("cosine", "cosine")])
def test_rsa_agrees_with_a_plain_loop(metric, scipys):
    x, y = planted(150, 5, 5)
    rows = enumerate(zip(cdist(x, x, "cosine"), cdist(y, y, scipys), strict=True))
    taus = [stats.kendalltau(np.delete(a, i), np.delete(b, i)).statistic for i, (a, b) in rows]
    result = rsa(x, y, metric)
    assert result.score == pytest.approx(np.mean(taus), abs=1e-5)
    assert abs(result.control) < 0.01 < result.low < result.score < result.high


def test_cka_agrees_with_rsatoolbox_and_scikit_learn():
    from rsatoolbox.data import Dataset
    from rsatoolbox.rdm import calc_rdm, compare

    x, y = planted(60, 20, 15)
    ours = CKA.score(x, y[None], squared).score
    rdms = (calc_rdm(Dataset(side.astype(float)), "euclidean") for side in (x, y))
    assert ours == pytest.approx(compare(*rdms, "cosine_cov").item(), abs=1e-5)
    a, b = (KernelCenterer().fit_transform(linear_kernel(side.astype(float))) for side in (x, y))
    assert ours == pytest.approx(np.vdot(a, b) / np.linalg.norm(a) / np.linalg.norm(b), abs=1e-6)


def test_knn_agrees_with_scikit_learn():
    x, y = planted(200, 6, 5)
    shared = kneighbors_graph(x, 7, metric="cosine").multiply(kneighbors_graph(y, 7))
    result = knn(7).score(x, y[None], squared)
    assert result.score == pytest.approx(shared.sum() / (200 * 7), abs=1e-6)
    assert result.control == pytest.approx(7 / 199, abs=0.001)


def test_ties_do_not_pass_for_shared_neighbours():
    two_colors = np.eye(3)[np.arange(60) % 2]
    result = knn(5).score(np.eye(60), two_colors[None], squared)
    assert result.score == pytest.approx(5 / 59) and result.p_value == 1


@pytest.mark.parametrize("method", [RSA, CKA, knn(5), transport.true_cost(squared)])
def test_the_control_and_p_value_agree_with_shuffling_one_by_one(method):
    random = np.random.default_rng(5)
    x, y = planted(40, 5, 90)
    draws = y + 10 * random.normal(size=(2, 40, 3))
    text = cdist(x, x, "sqeuclidean" if method is CKA else "cosine").astype("f4")
    orders = (random.permutation(40) for _ in range(400))
    shuffled = np.array([method.over_draws(text[o][:, o], draws, squared).value for o in orders])
    result = method.score(x, draws, squared)
    assert result.control == pytest.approx(shuffled.mean(), abs=shuffled.std() / 5)
    as_good = (shuffled - result.score) * (1 if method.higher_is_better else -1) >= -1e-7
    assert result.p_value == pytest.approx(as_good.mean(), abs=0.07)


@pytest.mark.parametrize("name", ["distance", "cosine"])
def test_transport_agrees_with_pot(name):
    import ot

    (x, y), metric = planted(120, 5, 5), COLOR_METRICS[name]
    text, color = cdist(x, x, "cosine"), cdist(y, y, name.replace("distance", "sqeuclidean"))
    if name == "distance":
        text, color = text / text.mean(), color / color.mean()
    best = best_matching(x, y, metric)
    plan, log = ot.gromov.gromov_wasserstein(text, color, log=True)
    assert best.cost == pytest.approx(log["gw_dist"], rel=1e-5) and best.converged
    assert best.share == pytest.approx(np.trace(plan))
    np.testing.assert_allclose(best.plan, plan, atol=1e-9)
    result, gap = (
        m(metric).score(x, y[None], metric) for m in (transport.true_cost, transport.gap)
    )
    assert result.score == pytest.approx(np.mean((text - color) ** 2), rel=1e-5)
    assert gap.score == pytest.approx(result.control - result.score, rel=0.02)


def test_a_shuffle_leaves_the_optimum_but_not_the_matching():
    colors = planted(90, 5, 5)[1]
    x = np.column_stack([colors - colors.mean(0), np.full(90, 2000)])
    true = best_matching(x, colors, squared)
    shuffled = best_matching(x, np.random.default_rng(0).permutation(colors), squared)
    assert shuffled.cost == pytest.approx(true.cost, abs=1e-6)
    assert true.share == 1 and shuffled.share < 0.06 and true.chance == pytest.approx(1 / 90)


def scaled_distances(x, y):
    text, color = cdist(x, x, "cosine"), cdist(y, y, "sqeuclidean")
    return text / text.mean(), color / color.mean()


def test_transport_agrees_with_pot_on_ratings_that_are_no_distances():
    """There the cost is not concave, and a step can end between two matchings."""
    import ot

    x = planted(30, 5, 5)[0]
    ratings = np.random.default_rng(0).random((30, 30)) ** 8
    ratings = (ratings + ratings.T) * (1 - np.eye(30))
    text = scaled_distances(x, x)[0]
    best = best_matching(x, np.eye(30), lambda points: (points @ ratings, points))
    expected = ot.gromov.gromov_wasserstein2(text, ratings / ratings.mean())
    assert best.cost == pytest.approx(expected, rel=1e-4) and best.converged


@pytest.mark.parametrize("epsilon", [0.2, 1.0])
def test_entropic_transport_agrees_with_pot(epsilon):
    import ot

    x, y = planted(60, 5, 5)
    best = best_matching(x, y, squared, epsilon=epsilon)
    plan, log = ot.gromov.entropic_gromov_wasserstein(
        *scaled_distances(x, y), epsilon=epsilon, log=True
    )
    assert best.cost == pytest.approx(log["gw_dist"], rel=1e-4) and best.converged
    assert np.abs(best.plan - plan).sum() < 1e-3


@pytest.mark.filterwarnings("error")
def test_a_small_epsilon_nears_the_exact_optimum_or_says_that_it_did_not_converge():
    x, y = planted(60, 5, 5)
    exact, small = best_matching(x, y, squared), best_matching(x, y, squared, epsilon=0.01)
    assert small.converged and small.cost == pytest.approx(exact.cost, rel=0.03)
    tiny = best_matching(x, y, squared, epsilon=1e-6)
    assert not tiny.converged
    np.testing.assert_allclose([tiny.plan.sum(0), tiny.plan.sum(1)], 1 / 60, rtol=0.05)


def test_more_starts_find_a_cheaper_matching():
    x, y = planted(60, 12, 30)
    costs = [best_matching(x, y, squared, starts=starts).cost for starts in (1, 3, 20)]
    assert costs[0] >= costs[1] >= costs[2] and costs[0] > costs[2]


@given(st.lists(st.integers(0, 30), min_size=1, max_size=200), st.integers(1, 100))
def test_draws_and_shuffles_keep_names_whole(names, most):
    names = np.array(names)
    draws = draw_rows(names, most, 0)
    assert draws.size <= most and (names[draws] == names[draws[0]]).all()
    assert len(set(names[draws[0]])) == draws.shape[1] == min(most, len(set(names)))
    moves = set(
        zip(names, names[NameGroups(names).shuffled_rows(np.random.default_rng(0))], strict=True)
    )
    assert len(moves) == len({to for _, to in moves}) == len(set(names))


def test_an_interval_and_a_p_value_are_those_of_a_t_test():
    values = np.random.default_rng(0).normal(0.5, size=6)
    influences = (values - values.mean()) / np.sqrt(6 * 5)
    mean, expected = HeldOutR(values.mean(), influences, 0, 5), stats.ttest_1samp(values, 0)
    assert mean.interval() == pytest.approx(tuple(expected.confidence_interval()))
    assert mean.p_value(sides=2) == pytest.approx(expected.pvalue)
    assert mean.p_value(sides=1) == pytest.approx(expected.pvalue / 2)


@pytest.mark.parametrize("method", [rsa, fit_map])
def test_too_few_names_are_refused(method):
    with pytest.raises(ColortoolsError, match="too few rows: 9"):
        method(*planted(9, 5, 5))
