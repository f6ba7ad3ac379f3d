"""Print the tables of docs/languages.md.

Usage: python -m languages.evaluate DATA LISTS, where LISTS is the folder with farbnamen.csv.
"""

import csv
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

import colortools
from colortools.color.spaces import hex_to_lab, lab_to_hex
from colortools.lists.reader import read_records
from colortools.names.languages import load
from colortools.names.parse.tokens import name_key
from markdown import print_table
from model.evaluate import Pairs, error
from tables import read_tables, split

RAL_COLUMNS = {"de": "German", "fr": "French", "es": "Spanish", "it": "Italian", "nl": "Dutch"}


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


def estimate_row(title: str, code: str, pairs: Pairs, trained: set[str]) -> dict[str, object]:
    # The Spanish training list has many of RAL's names, which would be remembered.
    pairs = [(name, color) for name, color in pairs if (code, name_key(name)) not in trained]
    names = [name for name, _ in pairs]
    row = {"language": load(code).name, "list": title, "names": len(pairs)}
    # A survey's chips were shown on a screen.
    flags = {"min_confidence": 0, "trade": "screen" if "survey" in title else None}
    for column, lang in (("with `--lang`", code), ("no flag", None)):
        results = colortools.estimate(names, lang=lang, **flags)
        row[column] = f"{error(results, pairs):.1f}"
    row["estimated"] = f"{np.mean([bool(result['estimate']) for result in results]):.0%}"
    row["told"] = f"{np.mean([result['language'] == code for result in results]):.0%}"
    return row


def filter_row(title: str, pairs: Pairs) -> dict[str, object]:
    names = sorted({name for name, _ in pairs})
    kept = len(colortools.filter(names))
    return {"list": title, "names": len(names), "pass as English": f"{kept / len(names):.1%}"}


def main(data: Path, lists: Path) -> None:
    parts = split(read_tables(data))
    trained = {(t.language, name_key(row.name)) for t in parts.train for row in t.rows}
    trained = {(code, key) for code, key in trained if code != "en"}
    cases = [
        ("held-out fifth", table.language, [row[:2] for row in table.rows])
        for table in parts.test
        if table.language != "en"
    ]
    cases.append(("farbnamen", "de", pairs_in(lists / "farbnamen.csv")))
    for code, column in RAL_COLUMNS.items():
        cases.append(("RAL", code, ral_pairs(lists / "ral-multilingual.csv", column)))
    latin = [case for case in cases if load(case[1]).script == "LATIN"]
    for code in ("ru", "en"):
        cases.append(("survey terms", code, survey_terms(data / f"people/chips-{code}.csv.gz")))
    print_table(estimate_row(*case, trained) for case in cases)
    print_table(filter_row(f"{load(code).name}: {title}", pairs) for title, code, pairs in latin)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
