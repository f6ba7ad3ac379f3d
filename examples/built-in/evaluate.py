"""Score the model on names that it has not seen, beside its baselines.

Usage: evaluate.py DATA OUT
"""

import sys
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline, make_union

from colortools.color.difference import delta_e
from colortools.color.spaces import hex_to_lab, lab_to_hex
from colortools.estimation.estimator import Estimator
from colortools.lists.reader import read_records

SHUFFLES = 10


def columns(path: Path) -> tuple[list[str], list[str]]:
    names, colors = zip(*((row["name"], row["hex"]) for row in read_records(path)), strict=True)
    return list(names), list(colors)


def error(estimates: list[str], colors: list[str]) -> np.ndarray:
    return delta_e(hex_to_lab(estimates), hex_to_lab(colors))


def name_means(names: list[str], colors: list[str]) -> dict[str, str]:
    distinct, groups = np.unique(names, return_inverse=True)
    sums = np.column_stack([np.bincount(groups, channel) for channel in hex_to_lab(colors).T])
    return dict(zip(distinct, lab_to_hex(sums / np.bincount(groups)[:, None]), strict=True))


def ridge_baseline(names: list[str], colors: list[str], tune: tuple[list[str], list[str]]):
    """On words and character n-grams, with the penalty that suits the tuning names best."""
    grams = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    models = [
        make_pipeline(make_union(grams, TfidfVectorizer()), Ridge(alpha)).fit(
            names, hex_to_lab(colors)
        )
        for alpha in (1, 2, 4)
    ]
    return min(models, key=lambda m: error(lab_to_hex(m.predict(tune[0])), tune[1]).mean())


def figures(
    estimator: Estimator, ridge, constant: str, names: list[str], colors: list[str]
) -> dict:
    results = estimator.estimate(names, colors)
    # A name with no estimate is scored as the constant, so that all methods have the same rows.
    ours = error([result["estimate"] or constant for result in results], colors)
    theirs = error(lab_to_hex(ridge.predict(names)), colors).mean()
    known = [result for result in results if result["estimate"]]
    fits = np.array([result["fit"] for result in known])
    random = np.random.default_rng(0)
    shuffled = [
        result["fit"]
        for _ in range(SHUFFLES)
        for result in estimator.estimate(names, random.permutation(colors).tolist())
        if result["estimate"]
    ]
    auc = roc_auc_score([1] * len(fits) + [0] * len(shuffled), [*fits, *shuffled])
    return {
        "names": f"{len(names):,}",
        "with an estimate": f"{len(known) / len(names):.1%}",
        "mean CIEDE2000": f"{ours.mean():.2f} ± {1.96 * ours.std() / len(ours) ** 0.5:.2f}",
        "mean `spread`": f"{np.mean([result['spread'] for result in known]):.2f}",
        "one constant colour": f"{error([constant] * len(names), colors).mean():.2f}",
        "TF-IDF with ridge, same training names": f"{theirs:.2f}",
        "ratio to ridge": f"{ours.mean() / theirs:.3f}",
        "AUC of `fit`, true against shuffled": f"{auc:.3f}",
        "true pairs with `fit` under 0.05": f"{np.mean(fits < 0.05):.1%}",
    }


def main(data: Path, out: Path) -> None:
    estimator = Estimator(out / "built-in.npz")
    names, colors = columns(out / "train.jsonl")
    means = name_means(*columns(data / "munroe/train.csv.gz"))
    ridge = ridge_baseline(
        [*names, *means], [*colors, *means.values()], columns(out / "tune.jsonl")
    )
    constant = lab_to_hex(hex_to_lab(colors).mean(axis=0)[None])[0]
    tests = (data / "colornames/dev.csv", out / "test-paints.jsonl")
    crowd, paints = (figures(estimator, ridge, constant, *columns(path)) for path in tests)
    print("| | crowd names | paint names |\n|---|---|---|")
    for measure in crowd:
        print(f"| {measure} | {crowd[measure]} | {paints[measure]} |")

    names, colors = columns(data / "munroe/test.csv.gz")
    estimates = dict(zip(means, estimator.estimate(list(means)), strict=True))
    ours = error([estimates[name]["estimate"] for name in names], colors).mean()
    theirs = error([means[name] for name in names], colors).mean()
    print(
        f"\nOn the survey's test split: {ours:.2f}, and {theirs:.2f} for each name's mean in Lab."
    )


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
