"""Split the English and foreign lists by normalised name, across all sources.

Writes `<part>/<code>.jsonl` for the parts train, tune and test. A name that several English lists
share is always trained on, so those that are held out are the ones that no other list gives away.
"""

import sys
import zlib
from collections import defaultdict
from pathlib import Path

from colortools.lists.reader import read_records
from colortools.names.words import name_key
from colortools.records.jsontext import dump_lines

ENGLISH = (
    "munroe/train.csv.gz",
    "color-name-list.csv",
    "colornames/train.csv",
    "trades/house-paints.csv.gz",
    "trades/model-paints.csv.gz",
    "trades/filament.csv.gz",
    "trades/reference-lists.csv.gz",
)


def part_of(key: str) -> str:
    """A fifth of the names are for testing, and a tenth for tuning."""
    return {0: "test", 1: "test", 2: "tune"}.get(zlib.crc32(key.encode()) % 10, "train")


def main(data: Path, out: Path) -> None:
    parts = defaultdict(list)
    sources = defaultdict(dict)
    for source in ENGLISH:
        for row in read_records(data / source):
            sources[name_key(row["name"])].setdefault(source, row)
    for key, rows in sources.items():
        source, row = next(iter(rows.items()))
        part = part_of(key) if len(rows) == 1 else "train"
        parts[part, "en"].append({"name": row["name"], "hex": row["hex"], "list": source})
    for path in sorted((data / "languages").glob("*.csv")):
        for row in read_records(path):
            # These lists are too short to spare a part for tuning.
            part = "test" if part_of(name_key(row["name"])) == "test" else "train"
            parts[part, path.stem].append({"name": row["name"], "hex": row["hex"]})
    for (part, code), rows in parts.items():
        (out / part).mkdir(parents=True, exist_ok=True)
        (out / part / f"{code}.jsonl").write_bytes(dump_lines(rows))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
