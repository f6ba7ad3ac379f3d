"""The three methods on MiniLM's vectors. Our times include the interval and the control."""

from functools import cache

import numpy as np
from measure import Row, check, distinct_rows, timed
from scipy.spatial.distance import cdist
from scipy.stats import kendalltau
from sklearn.linear_model import LassoCV

from colortools.alignment import linear_map
from colortools.alignment.rsa import rsa as our_rsa
from colortools.alignment.transport import transport
from colortools.color.spaces import hex_to_lab
from colortools.embedding.models import open_embedder


@cache
def embedded(count: int) -> tuple[np.ndarray, np.ndarray]:
    names, colors = zip(*distinct_rows(count), strict=True)
    return open_embedder("all-MiniLM-L6-v2").embed(names), hex_to_lab(colors)


def lmap():
    x, y = embedded(200_000)
    names = np.arange(len(x))
    folds = linear_map.name_blocks(names, 0) % linear_map.FOLDS

    def with_lasso_cv() -> float:
        scores = []
        for fold in range(linear_map.FOLDS):
            train, test = x[folds != fold], x[folds == fold]
            for channel in y.T.astype(np.float32):
                model = LassoCV(alphas=len(linear_map.PENALTIES), cv=4).fit(
                    train, channel[folds != fold]
                )
                scores.append(np.corrcoef(model.predict(test), channel[folds == fold])[0, 1])
        return np.mean(scores)

    ours, result = timed(lambda: linear_map.linear_map(x.__getitem__, y, names))
    theirs, expected = timed(with_lasso_cv)
    claim = check(abs(result.score - expected) <= 0.002, f"R {result.score:.4f} and {expected:.4f}")
    yield Row("ct-align lmap, 200,000 × 384", "LassoCV, as many penalties", ours, theirs, claim)


def rsa():
    x, y = embedded(5000)

    def with_scipy() -> float:
        unit = x.astype(float) / np.linalg.norm(x.astype(float), axis=1, keepdims=True)
        rows = enumerate(zip(1 - unit @ unit.T, cdist(y, y), strict=True))
        return np.mean(
            [kendalltau(np.delete(a, i), np.delete(b, i)).statistic for i, (a, b) in rows]
        )

    ours, result = timed(lambda: our_rsa(x, y), 2)
    theirs, expected = timed(with_scipy, 2)
    claim = check(abs(result.score - expected) < 1e-6, f"tau {result.score:.6f} and {expected:.6f}")
    yield Row("ct-align rsa, 5,000", "kendalltau for each row", ours, theirs, claim)


def gw():
    import ot

    x, y = embedded(2000)
    text, color = cdist(x, x, "cosine"), cdist(y, y, "sqeuclidean")
    ours, (result, _) = timed(lambda: transport(x, y))
    theirs, expected = timed(
        lambda: ot.gromov.gromov_wasserstein2(
            text / text.mean(), color / color.mean(), numItermaxEmd=10**9
        )
    )
    claim = f"cost {result.optimum:.6f} and {expected:.6f}"
    yield Row(
        "ct-align gw, 2,000",
        "POT",
        ours,
        theirs,
        check(abs(result.optimum / expected - 1) <= 1e-3, claim),
    )
