"""Split the training lists by normalised name, across all sources.

Writes train.jsonl, tune-crowd.jsonl and tune-paints.jsonl (for early stopping, calibration and
every choice), and test-paints.jsonl (a tenth of the paint names, only ever scored).
"""

import sys
import zlib
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

from colortools.lists.reader import read_records
from colortools.names.words import name_key
from colortools.records.jsontext import dump


def share(key: str) -> float:
    """A fixed number from 0 to 1 for each name."""
    return zlib.crc32(key.encode()) / 2**32


def main(data: Path, out: Path) -> None:
    survey = data / "munroe/train.csv.gz"
    crowd = list(read_records(data / "colornames/train.csv"))
    paints = list(read_records(data / "color-name-list.csv"))
    survey_keys = {name_key(name) for name in {row["name"] for row in read_records(survey)}}
    crowd_keys = {name_key(row["name"]) for row in crowd}
    paint_keys = {name_key(row["name"]) for row in paints}

    # Names are held out only if no other source has them, so none can leak in through another.
    only_paints = sorted(paint_keys - crowd_keys - survey_keys, key=share)
    only_crowd = sorted(crowd_keys - paint_keys - survey_keys, key=share)
    tenth = len(paint_keys) // 10
    part = defaultdict(lambda: "train")
    part.update(dict.fromkeys(only_paints[:tenth], "test-paints"))
    part.update(dict.fromkeys(only_paints[tenth : tenth + 600], "tune-paints"))
    part.update(dict.fromkeys(only_crowd[:900], "tune-crowd"))

    with ExitStack() as stack:
        files = {
            name: stack.enter_context(open(out / f"{name}.jsonl", "wb"))
            for name in ("train", "test-paints", "tune-paints", "tune-crowd")
        }
        for source, rows in (("crowd", crowd), ("paints", paints)):
            for row in rows:
                files[part[name_key(row["name"])]].write(dump({**row, "list": source}) + b"\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
