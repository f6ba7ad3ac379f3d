"""Print the tables of docs/languages.md.

python evaluate.py DATA LISTS OUT    the corpora, the folder with farbnamen.csv, split.py's output
"""

import csv
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

import colortools
from colortools.color.difference import delta_e
from colortools.color.spaces import hex_to_lab, lab_to_hex
from colortools.lists.reader import read_records
from colortools.names.languages import load
from colortools.names.words import name_key

NO_ESTIMATE = "#808080"
RAL_COLUMNS = {"de": "German", "fr": "French", "es": "Spanish", "it": "Italian", "nl": "Dutch"}
Pairs = list[tuple[str, str]]


def pairs_in(path: Path) -> Pairs:
    return [(row["name"], row["hex"]) for row in read_records(path) if row["name"]]


def ral_pairs(path: Path, column: str) -> Pairs:
    with open(path, encoding="utf-8-sig", newline="") as file:
        return [(row[column], row["HEX"].lower()) for row in csv.DictReader(file) if row[column]]


def survey_terms(path: Path) -> Pairs:
    """Each term, with the mean colour of the chips that people gave it to."""
    chips = defaultdict(list)
    for name, color in pairs_in(path):
        chips[name].append(color)
    means = np.array([hex_to_lab(colors).mean(axis=0) for colors in chips.values()])
    return list(zip(chips, lab_to_hex(means), strict=True))


def estimate_row(title: str, code: str, pairs: Pairs) -> str:
    # The Spanish training list has many of RAL's names, which would be remembered.
    trained = {name_key(name) for name, color in load(code).color_names if color}
    pairs = [(name, color) for name, color in pairs if name_key(name) not in trained]
    names, colors = zip(*pairs, strict=True)
    cells = [load(code).name, title, len(pairs)]
    for lang in (code, None):
        results = colortools.estimate(names, lang=lang)
        estimates = hex_to_lab([result["estimate"] or NO_ESTIMATE for result in results])
        cells.append(f"{delta_e(estimates, hex_to_lab(colors)).mean():.1f}")
    cells.append(f"{np.mean([bool(result['estimate']) for result in results]):.0%}")
    cells.append(f"{np.mean([result['language'] == code for result in results]):.0%}")
    return table_row(*cells)


def filter_row(title: str, names: list[str]) -> str:
    names = sorted(set(names))
    kept = len(colortools.filter(names))
    lenient = len(colortools.filter(names, allow=["not-english"]))
    return table_row(title, len(names), f"{kept / len(names):.1%}", f"{kept / lenient:.1%}")


def table_row(*cells: object) -> str:
    return "| " + " | ".join(map(str, cells)) + " |"


def main(data: Path, lists: Path, out: Path) -> None:
    print(table_row("language", "list", "names", "with `--lang`", "no flag", "estimated", "told"))
    print(table_row(*["---"] * 7))
    for code in ("fr", "es", "ru", "zh"):
        print(estimate_row("held-out fifth", code, pairs_in(out / f"test/{code}.jsonl")))
    print(estimate_row("farbnamen", "de", pairs_in(lists / "farbnamen.csv")))
    for code, column in RAL_COLUMNS.items():
        print(estimate_row("RAL", code, ral_pairs(lists / "ral-multilingual.csv", column)))
    for code in ("ru", "en"):
        print(
            estimate_row("survey terms", code, survey_terms(data / f"people/chips-{code}.csv.gz"))
        )

    print()
    print(table_row("list", "names", "kept", "kept by the language rule"))
    print(table_row(*["---"] * 4))
    for title, path in {
        "quilting fabrics (used in tuning)": data / "trades/fabric.csv.gz",
        "make-up foundations (used in tuning)": data / "trades/foundation.csv.gz",
        "held-out names that only one English list has": out / "test/en.jsonl",
        "color-name-list (mostly trained on)": data / "color-name-list.csv",
        "German: farbnamen": lists / "farbnamen.csv",
        "French: held-out fifth": out / "test/fr.jsonl",
        "Spanish: held-out fifth": out / "test/es.jsonl",
    }.items():
        print(filter_row(title, [name for name, _ in pairs_in(path)]))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
