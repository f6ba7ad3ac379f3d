"""Print the tables on titles and colourways of docs/names.md.

Usage: python -m titles.evaluate DATA FEATURES
"""

import csv
import gzip
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

import colortools
from colortools.names.parse.titles import color_texts
from colortools.names.parse.tokens import name_key
from markdown import print_table
from tables import read_tables, split
from titles.train import read_titles, train


def swatches(texts: list[str | None]) -> list[str | None]:
    rows = [{"name": text} for text in texts]
    return [
        row["estimate"] for row in colortools.estimate(rows, min_confidence=0, color_field="none")
    ]


def figures(label: str, titles: list[str], truths: list[str], weights=None) -> dict[str, str]:
    """A title is right if it gets exactly the swatch that its own colour words get."""
    found, wanted = swatches(color_texts(titles, weights)), swatches(truths)
    is_right = np.array([one == other for one, other in zip(found, wanted, strict=True)])
    parts = {"with a colour": [bool(each) for each in wanted], "without": [not t for t in truths]}
    row = {"titles": label}
    for name, part in parts.items():
        row[name] = f"{is_right[part].mean():.0%} of {sum(part):,}" if any(part) else "-"
    return row


def left_out_shops(data: Path, cache: Path) -> None:
    titles, tables, rows = read_titles(data), split(read_tables(data)).train, []
    for shop in sorted({title.shop for title in titles}):
        weights = train([title for title in titles if title.shop != shop], tables, cache)
        own = [title for title in titles if title.shop == shop]
        rows.append(figures(shop, [t.text for t in own], [t.color for t in own], weights))
    print_table(rows)


def model_written() -> None:
    """Settings were chosen on the part "dev"."""
    groups = defaultdict(list)
    with open(Path(__file__).with_name("model-written.csv"), encoding="utf-8") as file:
        for row in (row for row in csv.DictReader(file) if row["part"] == "test"):
            groups[row["group"] if row["language"] == "en" else row["language"]].append(row)
    print_table(
        figures(label, [row["title"] for row in rows], [row["color_text"] for row in rows])
        for label, rows in groups.items()
    )


def colorways(data: Path) -> None:
    """A maker's names of several colours, as listed and with hyphens after the first slash."""
    with gzip.open(data / "shops/values.csv.gz", "rt", encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["source"] in ("nike_2022", "asos")]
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
    data, cache = map(Path, sys.argv[1:])
    colorways(data)
    model_written()
    left_out_shops(data, cache)
