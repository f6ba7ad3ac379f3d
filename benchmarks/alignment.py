"""ct-align's methods on MiniLM's vectors. Our times include the interval, control and p-value."""

from functools import cache

import numpy as np
from measure import Row, check, distinct_rows, timed

from colortools.alignment import linear_map, transport
from colortools.alignment.cka import CKA
from colortools.alignment.distances import cosine, distances, squared
from colortools.alignment.kendall import kendall_rows
from colortools.alignment.matching import best_matching
from colortools.alignment.neighbors import knn as our_knn
from colortools.alignment.rsa import RSA
from colortools.color.spaces import hex_to_lab
from colortools.embedding.models import open_embedder

SHUFFLES = 999


@cache
def embedded(count: int) -> tuple[np.ndarray, np.ndarray]:
    names, colors = zip(*distinct_rows(count), strict=True)
    return open_embedder("all-MiniLM-L6-v2").embed(names), hex_to_lab(colors)


def agree(measure: str, ours: float, theirs: float, tolerance: float) -> str:
    return check(abs(ours - theirs) <= tolerance, f"{measure} {ours:.6f} and {theirs:.6f}")


def with_shuffles(score, count: int, tried: int) -> float:
    """Estimate the seconds for a score and all its shuffles, by timing only `tried` shuffles.

    `score` takes an order of the rows.
    """
    orders = [np.random.default_rng(seed).permutation(count) for seed in range(tried)]
    return timed(lambda: [score(order) for order in orders])[0] / tried * (1 + SHUFFLES)


def lmap():
    from sklearn.linear_model import LassoCV

    x, y = embedded(50_000)
    rows = np.arange(len(x))
    folds = linear_map.name_folds(rows, 0)

    def with_lasso_cv() -> float:
        scores = []
        for fold in np.unique(folds):
            train, test = x[folds != fold], x[folds == fold]
            for channel in y.T.astype(np.float32):
                model = LassoCV(alphas=len(linear_map.PENALTIES), cv=4)
                model.fit(train, channel[folds != fold])
                scores.append(np.corrcoef(model.predict(test), channel[folds == fold])[0, 1])
        return np.mean(scores)

    ours, result = timed(lambda: linear_map.LinearMap(x.__getitem__, y, rows).score(rows))
    theirs, expected = timed(with_lasso_cv)
    claim = agree("R", result.score, expected, 0.002)
    yield Row("ct-align lmap, 50,000 × 384", "LassoCV, the score alone", ours, theirs, claim)


def rsa():
    from scipy.spatial.distance import cdist
    from scipy.stats import kendalltau

    def with_scipy(x, y) -> float:
        unit = x.astype(float) / np.linalg.norm(x.astype(float), axis=1, keepdims=True)
        rows = enumerate(zip(1 - unit @ unit.T, cdist(y, y), strict=True))
        return np.mean([kendalltau(np.delete(a, i), np.delete(b, i))[0] for i, (a, b) in rows])

    for count in (1000, 5000):
        x, y = embedded(count)
        ours, result = timed(lambda x=x, y=y: RSA.score(x, y[None], squared), 2)
        theirs, expected = timed(lambda x=x, y=y: with_scipy(x, y), 2)
        claim = agree("tau", result.score, expected, 1e-5)
        yield Row(f"ct-align rsa, {count:,}", "kendalltau, the score alone", ours, theirs, claim)


def kendall():
    from scipy.stats import kendalltau

    x, y = embedded(1000)
    a, b = distances(x, cosine), distances(y, squared)
    blocks = np.array_split(np.arange(len(x)), 8)
    ours, taus = timed(lambda: [kendall_rows(a[rows], b[rows]) for rows in blocks], 3)
    theirs, expected = timed(lambda: kendalltau(a, b, axis=1).statistic, 3)
    claim = agree("tau", np.concatenate(taus).mean(), expected.mean(), 1e-6)
    yield Row("Kendall's tau, 1,000 rows", "kendalltau", ours, theirs, claim)


def gw():
    import ot
    from scipy.spatial.distance import cdist

    x, y = embedded(2000)
    text, color = cdist(x, x, "cosine"), cdist(y, y, "sqeuclidean")
    text, color = text / text.mean(), color / color.mean()

    def all_of_ours() -> float:
        for method in (transport.true_cost, transport.gap):
            method(squared).score(x, y[None], squared)
        return best_matching(x, y, squared).cost

    ours, cost = timed(all_of_ours)
    theirs, expected = timed(
        lambda: ot.gromov.gromov_wasserstein2(text, color, numItermaxEmd=10**9)
    )
    # Where rounding settles a near tie the other way, the search ends in a neighbouring optimum.
    claim = agree("cost", cost, expected, 1e-3)
    yield Row("ct-align gw, 2,000", "POT, the optimum alone", ours, theirs, claim)


def cka():
    from rsatoolbox.data import Dataset
    from rsatoolbox.rdm import calc_rdm, compare

    x, y = embedded(1000)
    ours, result = timed(lambda: CKA.score(x, y[None], squared), 2)

    def rdm(points):
        return calc_rdm(Dataset(points.astype(float)), "euclidean")

    theirs, expected = timed(lambda: compare(rdm(x), rdm(y), "cosine_cov").item())
    claim = agree("CKA", result.score, expected, 1e-5)
    yield Row("ct-align cka, 1,000", "rsatoolbox, the score alone", ours, theirs, claim)
    text = rdm(x)
    theirs = with_shuffles(lambda order: compare(text, rdm(y[order]), "cosine_cov"), len(x), 3)
    yield Row("ct-align cka, 1,000", "rsatoolbox with 999 shuffles, timed on 3", ours, theirs)


def knn():
    from sklearn.neighbors import kneighbors_graph

    x, y = embedded(1000)
    ours, result = timed(lambda: our_knn(10).score(x, y[None], squared), 2)
    building, (text, color) = timed(
        lambda: (kneighbors_graph(x, 10, metric="cosine"), kneighbors_graph(y, 10)), 2
    )
    claim = agree("share", result.score, text.multiply(color).sum() / text.sum(), 1e-3)
    yield Row("ct-align knn, 1,000", "scikit-learn, the score alone", ours, building, claim)
    shuffling = with_shuffles(lambda o: text[o][:, o].multiply(color).sum(), len(x), SHUFFLES)
    yield Row("ct-align knn, 1,000", "scikit-learn with 999 shuffles", ours, building + shuffling)


CASES = [lmap, rsa, kendall, gw, cka, knn]
