"""Score the model on names that it has not seen, beside TF-IDF and beside release 0.1.0.

Usage: evaluate.py DATA OUT XKCD [TABLE ...]. OUT holds the models, and 0.1.0's source in release/.
"""

import functools
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
from build import calibrating_rows, open_corpus
from corpus import TRADES, Corpus, Rows
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline, make_union

from colortools.color.difference import delta_e
from colortools.color.spaces import hex_to_lab, lab_to_hex
from colortools.estimation.estimator import Estimator
from colortools.lists.reader import read_records

GREY, GATE, FAR, LIKE = "#808080", 0.01, 40, 200


def print_table(corner: str, columns: dict[str, dict]) -> None:
    print(f"| {corner} | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for measure in next(iter(columns.values())):
        print(f"| {measure} | {' | '.join(str(column[measure]) for column in columns.values())} |")
    print()


def errors(results: list[dict], rows: Rows, missing: str = GREY) -> np.ndarray:
    estimates = hex_to_lab(result["estimate"] or missing for result in results)
    return delta_e(estimates, hex_to_lab(code for _, code in rows))


def ours(estimator: Estimator, rows: Rows) -> list[dict]:
    return estimator.estimate([name for name, _ in rows], [code for _, code in rows])


def released(out: Path, rows: Rows) -> list[dict]:
    done = subprocess.run(
        [sys.executable, "-c", "from colortools.cli.estimate import main; main()", "-q"],
        input="".join(json.dumps({"name": name, "hex": code}) + "\n" for name, code in rows),
        cwd=out / "release",
        capture_output=True,
        text=True,
        check=True,
    )
    return [json.loads(line) for line in done.stdout.splitlines()]


def ridge_baseline(corpus: Corpus, labels: list[str]):
    """On words and character n-grams, with the penalty that suits the tuning names best."""
    names, lab = [], []
    for label in labels:
        distinct, groups = np.unique([name for name, _ in corpus.train[label]], return_inverse=True)
        channels = hex_to_lab(code for _, code in corpus.train[label]).T
        names += distinct.tolist()
        lab += list(np.array([np.bincount(groups, c) / np.bincount(groups) for c in channels]).T)
    grams = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    features = make_union(grams, TfidfVectorizer())
    matrix = features.fit_transform(names)

    def scorer(alpha: float):
        model = make_pipeline(features, Ridge(alpha).fit(matrix, np.array(lab)))
        return lambda rows: errors(
            [{"estimate": code} for code in lab_to_hex(model.predict([n for n, _ in rows]))], rows
        ).mean()

    tune = corpus.held_out["tune-crowd"] + corpus.held_out["tune-paints"]
    return min(map(scorer, (2, 4)), key=lambda score: score(tune))


def far_swapped(rows: Rows) -> Rows:
    """Each name with the colour of another row, at least FAR from its own."""
    random, lab = np.random.default_rng(0), hex_to_lab(code for _, code in rows)
    far = (np.flatnonzero(delta_e(own, lab) >= FAR) for own in lab)
    return [(row[0], rows[random.choice(f)][1]) for row, f in zip(rows, far, strict=True) if len(f)]


def share_stopped(results: list[dict], gate: float = GATE) -> float:
    """A row with no fit passes."""
    return np.mean([result["fit"] is not None and result["fit"] < gate for result in results])


def stopped(results: list[dict], gate: float = GATE) -> str:
    return f"{share_stopped(results, gate):.1%}"


def names_table(corpus: Corpus, out: Path, xkcd: Path, split: str = "test") -> None:
    estimator, columns = Estimator(out / "built-in.npz"), {}
    ridges = {
        "0.1.0's": ridge_baseline(corpus, ["crowd", "paints", "survey"]),
        "all the": ridge_baseline(corpus, list(corpus.train)),
    }
    constant = lab_to_hex(hex_to_lab(c for _, c in corpus.train["paints"]).mean(axis=0)[None])[0]
    for label in ("crowd", "paints"):
        rows = corpus.held_out[f"{split}-{label}"]
        now, then, swapped = ours(estimator, rows), released(out, rows), far_swapped(rows)
        error, old_error = errors(now, rows, constant), errors(then, rows, constant).mean()
        nothing = [{"estimate": None}] * len(rows)
        columns[label] = {
            "names": f"{len(rows):,}",
            "with a swatch": f"{np.mean([bool(result['estimate']) for result in now]):.1%}",
            "mean CIEDE2000": f"{error.mean():.2f} ± {1.96 * error.std() / len(rows) ** 0.5:.2f}",
            "release 0.1.0": f"{old_error:.2f}",
            "one constant colour": f"{errors(nothing, rows, constant).mean():.2f}",
        }
        for which, ridge in ridges.items():
            ratios = f"{error.mean() / ridge(rows):.3f} (0.1.0: {old_error / ridge(rows):.3f})"
            columns[label][f"ratio to TF-IDF with ridge on {which} training lists"] = ratios
        columns[label] |= {
            f"far-off colours stopped at {GATE}": stopped(ours(estimator, swapped)),
            "the same for release 0.1.0": stopped(released(out, swapped)),
            **{f"true pairs with `fit` under {x}": stopped(now, x) for x in (GATE, 0.1, 0.5, 0.9)},
        }
    print_table("", columns)


def xkcd_table(corpus: Corpus, out: Path, xkcd: Path) -> None:
    rows = [(row["name"], row["hex"]) for row in read_records(xkcd)]
    now, then = ours(Estimator(out / "built-in.npz"), rows), released(out, rows)
    print(f"xkcd: {errors(now, rows).mean():.2f} (0.1.0: {errors(then, rows).mean():.2f})\n")


def trades_table(corpus: Corpus, out: Path, xkcd: Path) -> None:
    """Settings were chosen on half of each trade's names, and these are the other half."""
    figures, random, aside = {}, np.random.default_rng(0), set(calibrating_rows(corpus))
    for trade in TRADES:
        halves: tuple[Rows, Rows] = ([], [])
        for row in corpus.whole[trade]:
            halves[corpus.key(row[0]) >> 32 & 1].append(row)
        like = [halves[0][i] for i in random.choice(len(halves[0]), LIKE, replace=False)]
        rows, path = halves[1], out / f"without-{trade}.npz"
        adapted = Estimator(path, like=[{"name": name, "hex": code} for name, code in like])
        plain = ours(Estimator(path), rows)
        old, new = errors(released(out, rows), rows), errors(plain, rows)
        unlisted = [result["basis"] != "listed" for result in plain]
        figures[trade] = [old.mean(), new.mean(), errors(ours(adapted, rows), rows).mean()]
        figures[trade] += [old[unlisted].mean(), new[unlisted].mean()]
        # The calibration saw some of the house paints.
        unseen = [row for row, new in zip(rows, unlisted, strict=True) if new and row not in aside]
        for tried in (far_swapped(unseen), unseen):
            figures[trade].append(100 * share_stopped(ours(Estimator(path), tried)))
    figures["mean"] = np.mean(list(figures.values()), axis=0)
    heads = [
        "0.1.0",
        "now",
        f"`--like` {LIKE} rows",
        "unlisted names: 0.1.0",
        "unlisted names: now",
        "unlisted: far-off colours stopped, %",
        "unlisted: true pairs stopped, %",
    ]
    columns = {h: {t: f"{row[i]:.2f}" for t, row in figures.items()} for i, h in enumerate(heads)}
    print_table("trade left out", columns)


TABLES = {
    "names": names_table,
    "xkcd": xkcd_table,
    "trades": trades_table,
    "tuning": functools.partial(names_table, split="tune"),
}

if __name__ == "__main__":
    data, out, xkcd = map(Path, sys.argv[1:4])
    corpus = open_corpus(data, out / "built-in.npz")[2]
    for table in sys.argv[4:] or ("names", "xkcd", "trades"):
        TABLES[table](corpus, out, xkcd)
