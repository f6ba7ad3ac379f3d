"""Print the tables of docs/estimator.md."""

import argparse
import csv
import json
import subprocess
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge
from sklearn.pipeline import make_pipeline, make_union

import colortools
from colortools.color.difference import delta_e
from colortools.color.spaces import hex_to_lab, lab_to_hex
from colortools.names.parse.parser import Parser
from colortools.names.parse.tables import MODIFIERS, TERMS
from markdown import print_table
from tables import Split, Table, is_left_out, read_tables, split

GREY, GATE, FAR = "#808080", 0.01, 40
UNSEEN = {
    "crowd-test": "crowd",
    "color-name-list": "color-name-list",
    "house-paints": "house paints",
}
MAKERS = ("apparel", "thread", "fabric", "cosmetics", "foundation", "cars", "craft", "house-paints")
Pairs = list[tuple[str, str]]


def pairs_of(rows) -> Pairs:
    return sorted({(row.name, row.hex) for row in rows})


def guesses(pairs: Pairs, **flags) -> list[dict]:
    return colortools.estimate(pairs, min_confidence=0, **flags)


def error(results: list[dict], pairs: Pairs) -> float:
    """Give the mean CIEDE2000. A name with no swatch is scored as grey."""
    estimates = hex_to_lab(result["estimate"] or GREY for result in results)
    return delta_e(estimates, hex_to_lab(color for _, color in pairs)).mean()


def stopped(results: list[dict]) -> str:
    """Give the share of the results whose `fit` is under GATE, as a percentage."""
    return (
        f"{np.mean([each.get('fit') is not None and each['fit'] < GATE for each in results]):.1%}"
    )


def far_swapped(pairs: Pairs) -> Pairs:
    """Give each name the colour of another row, at least FAR from its own."""
    random, lab = np.random.default_rng(0), hex_to_lab(color for _, color in pairs)
    far = (np.flatnonzero(delta_e(own, lab) >= FAR) for own in lab)
    return [(n, pairs[random.choice(f)][1]) for (n, _), f in zip(pairs, far, strict=True) if len(f)]


def family_figures(results: list[dict]) -> dict[str, str]:
    given = [result for result in results if result["family"]]
    right = np.mean([result["family"] == result["color_family"] for result in given])
    grey = [np.mean([r[key] == "grey" for r in results]) for key in ("family", "color_family")]
    return {
        "get a family": f"{len(given) / len(results):.0%}",
        "it is right": f"{right:.0%}",
        "mean `confidence`": f"{np.mean([r.get('confidence', np.nan) for r in given]):.2f}",
        "called grey; are grey": f"{grey[0]:.0%}; {grey[1]:.0%}",
    }


def ridge_baseline(train: list[Table]):
    """Fit a ridge regression on TF-IDF of words and n-grams, on all the tables but the survey."""
    pairs = pairs_of(row for t in train if t.label != "survey" for row in t.rows)
    grams = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    model = make_pipeline(make_union(grams, TfidfVectorizer()), Ridge(3))
    model.fit([name for name, _ in pairs], hex_to_lab(color for _, color in pairs))
    return lambda rows: [{"estimate": c} for c in lab_to_hex(model.predict([n for n, _ in rows]))]


def by_command(command: str, pairs: Pairs, *flags: str) -> list[dict]:
    lines = "".join(json.dumps({"name": name, "hex": color}) + "\n" for name, color in pairs)
    done = subprocess.run(
        [command, "-q", *flags], input=lines, capture_output=True, text=True, check=True
    )
    return [json.loads(line) for line in done.stdout.splitlines()]


def unlisted(pairs: Pairs, results: list[dict]) -> Pairs:
    return [pair for pair, r in zip(pairs, results, strict=True) if r["basis"] != "listed"]


def unseen_names(parts: Split, peer: str | None) -> None:
    ridge, errors, families = ridge_baseline(parts.train), [], []
    for table, trained in zip(parts.test, parts.train, strict=True):
        if table.label not in UNSEEN:
            continue
        pairs = pairs_of(table.rows)
        pairs = unlisted(pairs, guesses(pairs))
        pairs = unlisted(pairs, by_command(peer, pairs)) if peer else pairs
        if len(pairs) < 100:
            continue
        start = {"list": UNSEEN[table.label], "names": f"{len(pairs):,}"}
        results, seen = guesses(pairs), pairs_of(trained.rows)[::5]
        errors.append(
            start
            | {
                "error": f"{error(results, pairs):.1f}",
                "with `--trade`": f"{error(guesses(pairs, trade=table.trade), pairs):.1f}",
                "TF-IDF": f"{error(ridge(pairs), pairs):.1f}",
                "far-off colours stopped": stopped(guesses(far_swapped(pairs))),
                "true pairs stopped": stopped(results),
                "the same, on names trained on": stopped(guesses(seen)) if seen else "-",
            }
        )
        families.append(start | family_figures(colortools.estimate(pairs)))
        if peer:
            theirs = by_command(peer, pairs)
            errors[-1]["peer: error, far-off, true"] = (
                f"{error(theirs, pairs):.2f} (ours {error(results, pairs):.2f}), "
                f"{stopped(by_command(peer, far_swapped(pairs)))}, {stopped(theirs)}"
            )
            families[-1]["peer"] = ", ".join(family_figures(theirs).values())
    print_table(errors)
    print_table(families)


def unseen_makers(parts: Split, model: Path, peer: str | None) -> None:
    parser, rows = Parser(), []

    def is_plain(name: str) -> bool:
        parsed = parser.parse(name)
        return parsed.kind == "color" and all(
            w in TERMS or w in MODIFIERS for w in parsed.colors[0].words
        )

    for table in (table for label in MAKERS for table in parts.train if table.label == label):
        pairs = pairs_of(row for row in table.rows if is_left_out(table, row, "test"))
        plain = [pair for pair in pairs if is_plain(pair[0])]
        flags = {"model": str(model), "trade": None if table.trade == "goods" else table.trade}
        rows.append(
            {
                "makers left out of": table.label,
                "rows": f"{len(pairs):,}",
                "error": f"{error(guesses(pairs, model=str(model)), pairs):.1f}",
                "with `--trade`": f"{error(guesses(pairs, **flags), pairs):.1f}",
                "plain names": f"{error(guesses(plain, model=str(model)), plain):.1f}",
                **family_figures(colortools.estimate(pairs, **flags)),
            }
        )
        if peer:
            rows[-1]["peer: all, plain"] = ", ".join(
                f"{error(by_command(peer, each), each):.1f}" for each in (pairs, plain)
            )
    print_table(rows)


def shop_groups(data: Path, peer: str | None, out: Path, half: int = 1) -> Iterator[dict]:
    """Measure --families on half of each shop's names. Settings were chosen on half 0."""
    with open(data / "shops/families.csv", encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    for shop, trade in (("autoscout_it", "cars"), ("opi", "cosmetics")):
        own = [row for row in rows if row["source"] == shop]
        groups = sorted({row["family"] for row in own})
        own = [row for row in own if zlib.crc32(row["name"].lower().encode()) % 2 == half]
        names, labels = [row["name"] for row in own], [row["family"] for row in own]

        def right(results: list[dict], labels=labels) -> np.ndarray:
            return np.array(
                [r["family"] == label for r, label in zip(results, labels, strict=True)]
            )

        results = colortools.estimate(names, families=groups)
        given = np.array([bool(result["family"]) for result in results])
        in_trade = colortools.estimate(names, families=groups, trade=trade)
        confidence = np.mean([result["confidence"] for result in results if result["family"]])
        figures = {
            "shop": shop,
            "names": len(names),
            "get the shop's label": f"{right(results).mean():.0%}",
            "with `--trade`": f"{right(in_trade).mean():.0%}",
            "get a group": f"{given.mean():.0%}",
            "it is right": f"{right(results)[given].mean():.0%}",
            "mean `confidence`": f"{confidence:.2f}",
        }
        if peer:
            (out / "groups.txt").write_text("\n".join(groups), encoding="utf-8")
            theirs = by_command(
                peer, [(name, None) for name in names], "--families", out / "groups.txt"
            )
            figures["peer"] = f"{right(theirs).mean():.0%}"
        yield figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("xkcd", type=Path, help="the survey's own table of swatches, rgb.txt")
    parser.add_argument("model", type=Path, help="one that was built with --leave-out test")
    parser.add_argument("--peer", help="another ct-estimate command, to measure beside this one")
    args = parser.parse_args()
    parts = split(read_tables(args.data))
    unseen_names(parts, args.peer)
    unseen_makers(parts, args.model, args.peer)
    print_table(shop_groups(args.data, args.peer, args.model.parent))
    xkcd = [(row["name"], row["hex"]) for row in colortools.read(args.xkcd)]
    print(f"xkcd's swatches, with --trade screen: {error(guesses(xkcd, trade='screen'), xkcd):.2f}")


if __name__ == "__main__":
    main()
