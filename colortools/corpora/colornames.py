"""The rows of the colornames.org dump: hex without #, name and votes, read by position."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from colortools.errors import ColortoolsError
from colortools.lists.shapes import in_chunks
from colortools.lists.source import read_lines
from colortools.records.record import MAX_NAME, Record

_HEX = re.compile(r"[0-9a-fA-F]{6}")


def read_colornames(path: str | Path, counts: Counter[str]) -> Iterator[list[Record]]:
    """Read the dump. Users cannot mend it, so malformed lines are counted and skipped."""
    return in_chunks(_entries(path, counts))


def _entries(path: str | Path, counts: Counter[str]) -> Iterator[Record]:
    found = False
    try:
        for line in read_lines(path):
            if record := _entry(line.strip()):
                found = True
                yield record
            elif found and line.strip() and not line.startswith("#"):
                counts["lines that are no entry, passed over"] += 1
    except ColortoolsError as error:
        raise ColortoolsError(f"{path}: cannot read the dump ({error}); get it again") from None
    if not found:
        raise ColortoolsError(f"{path}: no line of hex, name and votes; give colornames.zip")


def _entry(line: str) -> Record | None:
    if len(line) > 2 * MAX_NAME:
        return None
    # Each line is parsed alone, so that one stray quote cannot swallow the entries after it.
    cells = next(csv.reader([line])) if '"' in line else line.split(",")
    if (
        len(cells) < 3
        or not _HEX.fullmatch(cells[0])
        or not cells[-1].removeprefix("-").isdecimal()
    ):
        return None
    name = ",".join(cells[1:-1]).strip()
    if not 0 < len(name) <= MAX_NAME:
        return None
    return {"name": name, "hex": "#" + cells[0].lower(), "votes": int(cells[-1])}
