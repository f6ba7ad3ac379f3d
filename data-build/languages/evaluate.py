"""Print the tables of docs/languages.md.

Usage: python -m languages.evaluate DATA LISTS, where LISTS is the folder with farbnamen.csv.
"""

import csv
import gzip
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

import colortools
from colortools.color.spaces import hex_to_lab, lab_to_hex
from colortools.lists.reader import read_records
from colortools.names.languages import codes, load
from colortools.names.parse.tokens import name_key
from markdown import print_table
from model.evaluate import Pairs, error
from tables import read_tables, split

RAL_COLUMNS = {"de": "German", "fr": "French", "es": "Spanish", "it": "Italian", "nl": "Dutch"}
SHOP_VALUES = Path(__file__).parent / "shop-values.csv"
# In more.csv.gz, these sources translate the CSS names. The others are native lists.
TRANSLATIONS = ("GNOME/", "KDE/", "ckeditor/", "OpenVoiceOS/")


def pairs_in(path: Path) -> Pairs:
    return [(row["name"], row["hex"]) for row in read_records(path) if row["name"]]


def ral_pairs(path: Path, column: str) -> Pairs:
    with open(path, encoding="utf-8-sig", newline="") as file:
        return [(row[column], row["HEX"].lower()) for row in csv.DictReader(file) if row[column]]


def survey_terms(path: Path) -> Pairs:
    """Return each term, with the mean colour of the chips that people gave it to."""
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


def shop_row(title: str, values: list[dict[str, str]]) -> dict[str, object]:
    """A value with two colours, or with one between two families, has two right families."""
    results = colortools.estimate([value["name"] for value in values])
    right = wrong = 0
    for value, result in zip(values, results, strict=True):
        right += result["family"] in value["families"].split()
        wrong += result["family"] not in (None, *value["families"].split())
    shares = {"right family": right / len(values), "wrong family": wrong / len(values)}
    return {"half": title, "values": len(values)} | {k: f"{v:.1%}" for k, v in shares.items()}


def shop_rows() -> list[dict[str, object]]:
    with SHOP_VALUES.open(encoding="utf-8", newline="") as file:
        values = list(csv.DictReader(file))
    return [shop_row(half, [v for v in values if v["half"] == half]) for half in ("test", "dev")]


def swatch_figures(pairs: Pairs) -> tuple[str, str]:
    """Return the share of names that get a swatch under the defaults, and those swatches' error."""
    results = colortools.estimate([name for name, _ in pairs]) if pairs else []
    answered = [place for place, result in enumerate(results) if result["estimate"]]
    if not answered:
        return ("0%" if pairs else ""), ""
    mean = error([results[place] for place in answered], [pairs[place] for place in answered])
    return f"{len(answered) / len(pairs):.0%}", f"{mean:.1f}"


def more_rows(path: Path) -> tuple[list[dict[str, object]], list[dict[str, object]]]:
    """Return a row for each language that is read, and one for each that is not."""
    translated, native = defaultdict(list), defaultdict(list)
    with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            lists = translated if row["source"].startswith(TRANSLATIONS) else native
            lists[row["language"].replace("no", "nb")].append((row["name"], row["hex"]))
    read, unread = [], []
    for code in sorted({*translated, *native}):
        row = {"language": load(code).name if code in codes() else code}
        row["CSS names"] = len(translated[code]) or ""
        row["with a swatch"], row["error"] = swatch_figures(translated[code])
        if code in codes():
            row["native names"] = len(native[code]) or ""
            row["of those, with a swatch"], row["their error"] = swatch_figures(native[code])
        (read if code in codes() else unread).append(row)
    return read, unread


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
    print_table(shop_rows())
    for rows in more_rows(data / "languages/more.csv.gz"):
        print_table(rows)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
