"""Measure --spelling on real names: how many it flags, and how many of its flags are real typos.

Usage: python -m typo_figures DATA

typo-labels.txt has the real typos among the words that release 0.3.0 flagged. Any other word that
is flagged counts as a false alarm. The settings were chosen on the first group of makers alone.
"""

import csv
import gzip
import hashlib
import sys
import zlib
from collections import defaultdict
from pathlib import Path

import colortools
from colortools.names.parse.tokens import bare_words, words
from markdown import print_table

LABELS = Path(__file__).parent / "typo-labels.txt"


def rows_of(path: Path) -> list[dict]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def groups_of_names(data: Path) -> dict[str, list[str]]:
    """Split the English names into the groups that the table has a row for.

    A name that several makers have is counted once, in the group of the first.
    """
    groups, seen = defaultdict(list), set()
    paths = [path for path in sorted(data.glob("trades/*")) if "reference" not in path.name]
    for path in [*paths, data / "shops/families.csv", data / "shops/values.csv.gz"]:
        for row in rows_of(path):
            name = row["name"].strip()
            if not name or name.lower() in seen or row.get("language", "en") != "en":
                continue
            seen.add(name.lower())
            if path not in paths:
                groups["shops, whose words the language files lack"].append(name)
            elif zlib.crc32(words(row["source"])[0].encode()) % 2:
                groups["other makers"].append(name)
            else:
                groups["makers that the settings were chosen on"].append(name)
    return groups


def figures(label: str, names: list[str], labels: set[str]) -> dict[str, str]:
    def real_typos(found: set[str]) -> set[str]:
        return {word for word in found if hashlib.sha256(word.encode()).hexdigest()[:12] in labels}

    def words_of(name: str) -> set[str]:
        return {word.removesuffix("'s") for word in bare_words(name)}

    rejects: list[dict] = []
    colortools.filter([{"name": name} for name in names], spelling=True, rejects=rejects)
    flags = [row for row in rejects if row["suggestion"]]
    flagged = {w for row in flags for w in words_of(row["name"]) - words_of(row["suggestion"])}
    present = real_typos({word for name in names for word in words_of(name)})
    return {
        "names of": label,
        "names": f"{len(names):,}",
        "flagged": f"{len(flags) / len(names):.1%}",
        "flagged words that are typos": f"{len(real_typos(flagged)) / len(flagged):.0%}",
        "labelled typos found": f"{len(real_typos(flagged)) / len(present):.0%} of {len(present)}",
    }


def main(data: Path) -> None:
    labels = set(LABELS.read_text(encoding="utf-8").splitlines())
    groups = sorted(groups_of_names(data).items())
    print_table([figures(label, names, labels) for label, names in groups])


if __name__ == "__main__":
    main(Path(sys.argv[1]))
