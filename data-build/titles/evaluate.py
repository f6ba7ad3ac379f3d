"""Print the tables of docs/titles.md, and the figures on colourways of docs/names.md.

Each shop is read by a tagger that was trained without it. Those taggers are kept in the folder
FEATURES, so delete its files titles-without-*.npz after a change to the training.

Usage: python -m titles.evaluate DATA FEATURES
"""

import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import numpy as np

import colortools
from colortools.names.parse import titles as tagging
from colortools.names.parse.titles import LIKELY, SURE, Tagger
from colortools.names.parse.tokens import bare_words, name_key
from markdown import print_table
from titles import labelled
from titles.labelled import Title
from titles.train import Sources, overlaps, train

FOLDS = 3
SPANS = ((LIKELY, SURE), (SURE, 0.95), (0.95, 1))


class Reading(NamedTuple):
    """What ct-estimate made of a title.

    `is_right` says that the stretch is the product's colour, and `is_clean` that it also has no
    word from outside the label. `is_same` says that the title got exactly the swatch that its
    label's own words get, or none where it has no label.
    """

    title: Title
    chance: float
    has_swatch: bool
    is_filled: bool
    is_right: bool
    is_clean: bool
    is_same: bool
    label_has_swatch: bool


def read(titles: list[Title], tagger: Tagger) -> list[Reading]:
    """Run ct-estimate --titles and --fill on the titles, with this tagger for the shipped one."""
    texts = [title.text for title in titles]
    feed = [{"id": str(n), "title": text, "link": "-"} for n, text in enumerate(texts)]
    with mock.patch.object(tagging, "shipped", lambda: tagger):
        rows = colortools.estimate(texts, titles=True)
        filled = colortools.estimate(feed, fill=True)
    wanted = colortools.estimate([{"name": t.color or None} for t in titles], color_field="none")
    return [
        Reading(
            title,
            found.chance,
            has_swatch=bool(row["estimate"]),
            is_filled=bool(item.get("color")),
            is_right=overlaps(title, found.text),
            is_clean=lies_within(title, found.text),
            is_same=row["estimate"] == label["estimate"],
            label_has_swatch=bool(label["estimate"]),
        )
        for title, found, row, item, label in zip(
            titles, tagger.colors(texts), rows, filled, wanted, strict=True
        )
    ]


def lies_within(title: Title, text: str) -> bool:
    return overlaps(title, text) and set(bare_words(text)) <= set(bare_words(title.color))


def share(flags: list[bool]) -> str:
    return f"{np.mean(flags):.0%} of {len(flags):,}" if flags else "-"


def swatches_and_fills(label: str, readings: list[Reading]) -> dict[str, str]:
    colored = [each for each in readings if each.title.color]
    return {
        "titles": label,
        "swatches that are right": share([r.is_right for r in readings if r.has_swatch]),
        "colours found": share([r.is_right for r in colored]),
        "fills that are right": share([r.is_right for r in readings if r.is_filled]),
        "with no stray word": share([r.is_clean for r in readings if r.is_filled]),
        "colours filled": share([r.is_right and r.is_filled for r in colored]),
    }


def same_swatches(label: str, readings: list[Reading]) -> dict[str, str]:
    return {
        "titles": label,
        "with a colour": share([r.is_same for r in readings if r.label_has_swatch]),
        "without": share([r.is_same for r in readings if not r.title.color]),
    }


def chances(readings: list[Reading], low: float, high: float) -> dict[str, str]:
    part = [each for each in readings if low <= each.chance < high]
    return {
        "chance": f"{low} to {high}",
        "mean": f"{np.mean([each.chance for each in part]):.2f}",
        "right": share([each.is_right for each in part]),
    }


def thresholds(titles: list[Title], tagger: Tagger) -> Iterator[dict[str, object]]:
    """Yield what each least chance would give. No shop counts for more than 60 titles."""
    found = tagger.colors([title.text for title in titles], least_chance=0)
    weights = labelled.shop_weights(titles)
    is_right = np.array([overlaps(t, each.text) for t, each in zip(titles, found, strict=True)])
    is_clean = np.array([lies_within(t, each.text) for t, each in zip(titles, found, strict=True)])
    colored = weights[[bool(title.color) for title in titles]].sum()
    for least in (0.2, 0.3, 0.4, 0.5, 0.7, 0.8, 0.9):
        is_given = np.array([each.chance >= least for each in found])
        given, right, clean = (
            weights[is_given & each].sum() for each in (True, is_right, is_clean)
        )
        yield {
            "least chance, in the tuning shops": least,
            "right": f"{right / given:.0%}",
            "with no stray word": f"{clean / given:.0%}",
            "found": f"{right / colored:.0%}",
        }


def left_out_shops(data: Path, folder: Path) -> None:
    large, small = labelled.large_shops(data), labelled.small_shops(data)
    more = labelled.more_of_small_shops(data)
    sources = cache(lambda: Sources(data, folder))
    with np.load(tagging.SHIPPED) as shipped:
        calibration = shipped["calibration"]

    def without(label: str, shops: list[str]) -> Tagger:
        path = folder / f"titles-without-{label}.npz"
        if not path.exists():
            others = [title for title in large + small + more if title.shop not in shops]
            np.savez_compressed(path, **train(others, sources()))
        with np.load(path) as arrays:
            return Tagger({**arrays, "calibration": calibration})

    tuning = [title for title in small + more if labelled.is_for_tuning(title.shop)]
    print_table(thresholds(tuning, without("tuning", sorted({title.shop for title in tuning}))))

    reported = sorted({title.shop for title in small if not labelled.is_for_tuning(title.shop)})
    of_small: list[Reading] = []
    of_more: list[Reading] = []
    of_bare: list[Reading] = []
    for fold in range(FOLDS):
        shops = reported[fold::FOLDS]
        tagger = without(f"fold-{fold}", shops)
        of_small += read([title for title in small if title.shop in shops], tagger)
        of_more += read([title for title in more if title.shop in shops], tagger)
        of_bare += read(labelled.with_bare_colors([t for t in small if t.shop in shops]), tagger)
    parts = {f"{len(reported)} small shops": of_small, "their other titles": of_more}
    with_bare = parts | {"with a colour added": of_bare}
    print_table(swatches_and_fills(*part) for part in with_bare.items())
    print_table(chances(of_small + of_more, *span) for span in SPANS)
    for shop in sorted({title.shop for title in large}):
        parts[shop] = read([t for t in large if t.shop == shop], without(shop, [shop]))
    print_table(same_swatches(*part) for part in parts.items())


def model_written() -> None:
    """Print the shipped tagger's figures on the model-written titles that it has not seen."""
    readings = read(labelled.model_written("test"), tagging.shipped())
    parts = {
        "English": [each for each in readings if each.title.shop == "en"],
        "eight other languages": [each for each in readings if each.title.shop != "en"],
        "21 more languages": read(
            labelled.read_marked(labelled.HERE / "more-languages.txt"), tagging.shipped()
        ),
    }
    print_table(swatches_and_fills(*part) for part in parts.items())


def colorways(data: Path) -> None:
    """Print how many names of several colours keep them all, with slashes and with hyphens."""
    rows = labelled.read_csv(data / "shops/values.csv.gz")
    rows = [row for row in rows if row["source"] in ("nike_2022", "asos")]
    listed = [row["name"].split("/") for row in rows if "/" in row["name"]]
    # A part such as "Multi" is no colour to keep.
    listed = [
        p for p in listed if all(r["kind"] in ("color", "vague") for r in colortools.estimate(p))
    ]
    forms = {
        "A/B/C": [("/".join(parts), parts) for parts in listed],
        "A/B-C": [(f"{p[0]}/{'-'.join(p[1:])}", p) for p in listed if len(p) > 2],
        "A-B": [("-".join(parts), parts) for parts in listed if len(parts) == 2],
    }

    def row(form: str) -> dict[str, object]:
        results = colortools.estimate([name for name, _ in forms[form]])
        kept = [
            bool(result["estimate"]) + len(result["other_estimates"])
            == len(set(map(name_key, parts)))
            for result, (_, parts) in zip(results, forms[form], strict=True)
        ]
        return {"written as": form, "names": len(kept), "keep every colour": f"{np.mean(kept):.0%}"}

    print_table(map(row, forms))


if __name__ == "__main__":
    data, folder = map(Path, sys.argv[1:])
    left_out_shops(data, folder)
    model_written()
    colorways(data)
