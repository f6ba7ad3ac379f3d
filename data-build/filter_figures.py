"""Measure ct-filter on real lists: what its default rules keep, and what --spelling finds.

Usage: python -m filter_figures DATA
"""

import random
import string
import sys
from collections import Counter
from pathlib import Path

import colortools
from colortools.names.parse.tokens import name_key
from markdown import print_table
from tables import Table, read_tables, split

TYPOS = 2000
LISTS = (
    "color-name-list",
    "fabric",
    "filament",
    "foundation",
    "house-paints",
    "model-paints",
    "reference-lists",
)


def distinct_names(tables: list[Table], label: str) -> list[str]:
    return sorted({row.name for table in tables if table.label == label for row in table.rows})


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


def default_rules(label: str, names: list[str]) -> dict[str, str]:
    reasons = Counter(row["reason"].split(",")[0] for row in rejects_of(names))
    return {
        "list": label,
        "names": f"{len(names):,}",
        "kept": f"{1 - reasons.total() / len(names):.1%}",
        "dropped as": ", ".join(f"{reason} {count}" for reason, count in reasons.most_common()),
    }


def spelling(label: str, names: list[str]) -> dict[str, str]:
    chance = random.Random(0)
    slipped = {with_a_slip(name, chance): name for name in chance.sample(names, TYPOS)}
    meant = {typed: name for typed, name in slipped.items() if name_key(typed) != name_key(name)}
    found = rejects_of(list(meant), spelling=True, allow=["all"])
    mended = sum(name_key(row["suggestion"]) == name_key(meant[row["name"]]) for row in found)
    return {
        "names": label,
        "number": f"{len(names):,}",
        "flagged": f"{len(rejects_of(names, spelling=True, allow=['all'])) / len(names):.2%}",
        "typos found": f"{len(found) / len(meant):.1%}",
        "mended rightly": f"{mended / len(meant):.1%}",
    }


def main(data: Path) -> None:
    tables = read_tables(data)
    lists = {label: distinct_names(tables, label) for label in LISTS}
    held_out = distinct_names(split(tables).test, "color-name-list")
    lists["color-name-list, held out"] = held_out
    print_table(default_rules(label, names) for label, names in lists.items())
    print_table([spelling("held out", held_out), spelling("all", lists["color-name-list"])])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
