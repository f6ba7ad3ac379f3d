"""Inputs from real names, and timing."""

import csv
import os
import random
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from colortools.lists.reader import read_records

HERE = Path(__file__).parent
LIST = os.environ.get("LIST") or HERE.parent / "examples/names.csv"
_FOLDER = tempfile.TemporaryDirectory()
WORK = Path(_FOLDER.name)
# Unbuffered output would slow the floor, which writes a line at a time, and so flatter the tools.
os.environ.pop("PYTHONUNBUFFERED", None)


class Row(NamedTuple):
    """A row of the printed table: our time and the peer's, in seconds, for the same work."""

    work: str
    peer: str
    ours: float
    theirs: float
    agreement: str = ""

    def __str__(self) -> str:
        times = f"{self.ours:.3g} s | {self.theirs:.3g} s | {self.theirs / self.ours:.2f}"
        return f"| {self.work} | {self.peer} | {times} | {self.agreement} |"


@cache
def real_rows() -> list[tuple[str, str]]:
    return [(row["name"], row["hex"]) for row in read_records(LIST) if row["hex"]]


def distinct_rows(count: int) -> Iterator[tuple[str, str]]:
    """Yield the real names, then real names with one word from another. None comes twice."""
    rows, chance, seen = real_rows(), random.Random(0), set()
    words = [word for name, _ in rows for word in name.split()]
    originals = iter(chance.sample(rows, len(rows)))
    while len(seen) < count:
        name, color = next(originals, None) or chance.choice(rows)
        if name in seen:
            parts = name.split()
            place = chance.randrange(len(parts) + 1)
            parts[place : place + 1] = [chance.choice(words)]
            name = " ".join(parts)
        if name not in seen:
            seen.add(name)
            yield name, color


@cache
def list_file(count: int) -> Path:
    with open(WORK / f"{count}.csv", "w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(["name", "hex"])
        writer.writerows(distinct_rows(count))
    return Path(file.name)


def timed(work: Callable[[], object], repeats: int = 1) -> tuple[float, object]:
    """Return the least time of the repeats, and the result."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return min(times), result


def command(line: str, repeats: int = 1) -> float:
    """Time a shell command as a whole process, and return the least time of the repeats."""
    quiet = {"stdout": subprocess.DEVNULL, "cwd": WORK, "check": True}
    arguments = ["bash", "-o", "pipefail", "-c", line]
    return timed(lambda: subprocess.run(arguments, **quiet), repeats)[0]


def check(agrees: bool, claim: str) -> str:
    if not agrees:
        raise SystemExit(f"the answers differ: {claim}")
    return claim
