"""Measure ct-filter on real lists: what its default rules keep, and what --spelling finds.

Usage: python examples/curator/evaluate.py DATA HELD_OUT
HELD_OUT is test/en.jsonl of examples/languages/split.py: names that no word list was counted on.
"""

import random
import string
import sys
from collections import Counter
from pathlib import Path

import colortools
from colortools.lists.reader import read_records
from colortools.names.words import name_key

TYPOS = 2000


def distinct_names(path: Path) -> list[str]:
    return sorted({row["name"] for row in read_records(path) if row["name"]})


def rejects_of(names: list[str], **settings) -> list[dict]:
    rejects = []
    colortools.filter([{"name": name} for name in names], rejects=rejects, **settings)
    return rejects


def with_a_slip(name: str, chance: random.Random) -> str:
    """One letter of a word of four or more is dropped, doubled, swapped, changed or added."""
    parts = name.split()
    places = [i for i, word in enumerate(parts) if len(word) > 3 and word.isalpha()]
    if not places:
        return name
    place = chance.choice(places)
    word, letter = parts[place].lower(), chance.choice(string.ascii_lowercase)
    cut = chance.randrange(len(word))
    head, tail = word[:cut], word[cut:]
    swapped = tail[1:2] + tail[0] + tail[2:]
    slips = [tail[1:], tail[0] + tail, swapped, letter + tail[1:], letter + tail]
    parts[place] = (head + chance.choice(slips)).capitalize()
    return " ".join(parts)


def default_rules(paths: list[Path]) -> None:
    print("| list | names | kept | dropped as |\n|---|---|---|---|")
    for path in paths:
        names = distinct_names(path)
        reasons = Counter(row["reason"].split(",")[0] for row in rejects_of(names))
        counts = ", ".join(f"{reason} {count}" for reason, count in reasons.most_common())
        kept = 1 - reasons.total() / len(names)
        print(f"| {path.name.split('.')[0]} | {len(names):,} | {kept:.1%} | {counts} |")


def spelling(label: str, names: list[str]) -> None:
    chance = random.Random(0)
    slipped = {with_a_slip(name, chance): name for name in chance.sample(names, TYPOS)}
    meant = {typed: name for typed, name in slipped.items() if name_key(typed) != name_key(name)}
    flagged = len(rejects_of(names, spelling=True, allow=["all"])) / len(names)
    found = rejects_of(list(meant), spelling=True, allow=["all"])
    mended = sum(name_key(row["suggestion"]) == name_key(meant[row["name"]]) for row in found)
    shares = f"{len(found) / len(meant):.1%} | {mended / len(meant):.1%}"
    print(f"| {label} | {len(names):,} | {flagged:.2%} | {shares} |")


def main(data: Path, held_out: Path) -> None:
    curated = data / "color-name-list.csv"
    default_rules([curated, *sorted(data.glob("trades/*.csv.gz"))])
    print("\n| names | number | flagged | typos found | mended rightly |\n|---|---|---|---|---|")
    unseen = {name_key(name) for name in distinct_names(held_out)}
    names = distinct_names(curated)
    spelling("held out", [name for name in names if name_key(name) in unseen])
    spelling("all", names)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
