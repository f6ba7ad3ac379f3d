"""Training data: colours grouped by name, at seven bytes a row."""

import math
import zlib
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from colortools.arrays import Floats, Ints, Mask
from colortools.errors import ColortoolsError
from colortools.names.parse.tokens import fold, name_key

# A name with at least this many rows has some of them set aside for validation. A rarer name is set
# aside whole or not at all.
_FREQUENT = 30


def exact_name(name: str) -> str:
    """Fold a name, but keep "blue-green" apart from "blue green", as the survey does."""
    return " ".join(fold(name).split())


@dataclass(frozen=True)
class Observations:
    """Row i is the colour `bytes[i]` called `names[groups[i]]`. Rows are sorted by group."""

    names: Sequence[str]
    groups: Ints
    bytes: NDArray[np.uint8]

    @classmethod
    def gather(cls, rows: Iterable[tuple[str, str, str]]) -> "Observations":
        """Group (source, name, hex) rows. Each source's use of a name is a group of its own."""
        index: dict[tuple[str, str], int] = {}
        names: list[str] = []
        groups, colors = array("i"), bytearray()
        for source, name, code in rows:
            group = index.setdefault((source, exact_name(name)), len(names))
            if group == len(names):
                names.append(name)
            groups.append(group)
            colors += bytes.fromhex(code[1:])
        order = np.argsort(groups, kind="stable")
        return cls(
            names, np.array(groups)[order], np.frombuffer(colors, np.uint8).reshape(-1, 3)[order]
        )

    @cached_property
    def counts(self) -> Ints:
        return np.bincount(self.groups, minlength=len(self.names))

    @cached_property
    def starts(self) -> Ints:
        return np.cumsum(self.counts) - self.counts

    @property
    def rgb(self) -> Floats:
        return self.bytes / 255

    def rows(self, kept: Mask) -> "Observations":
        """Keep the rows that the mask marks, and drop the names that are left without any."""
        used, groups = np.unique(self.groups[kept], return_inverse=True)
        return Observations(
            [self.names[i] for i in used], groups.astype(np.int32), self.bytes[kept]
        )

    def named(self, kept: Sequence[bool] | Mask) -> "Observations":
        """Keep the rows of the names that the mask marks."""
        return self.rows(np.array(kept, bool)[self.groups])

    def merged(self) -> "Observations":
        """Regroup the rows, with one group for each name whatever its source."""
        index: dict[str, int] = {}
        merged = np.array(
            [index.setdefault(exact_name(n), len(index)) for n in self.names], np.int32
        )
        order = np.argsort(merged[self.groups], kind="stable")
        return Observations(list(index), merged[self.groups][order], self.bytes[order])

    def set_aside(self, seed: int, one_in: int = 10) -> tuple["Observations", "Observations"]:
        """Split into rows to train on and rows for validation, which get about one in `one_in`."""
        keys = [name_key(name) for name in self.names]
        frequent = {key for key, n in zip(keys, self.counts, strict=True) if n >= _FREQUENT}
        rare = sorted(set(keys) - frequent, key=lambda k: (zlib.crc32(k.encode(), seed), k))
        chosen = set(rare[: math.ceil(len(rare) / one_in)])
        is_frequent = np.array([key in frequent for key in keys], bool)[self.groups]
        aside = np.array([key in chosen for key in keys], bool)[self.groups]
        frequent_rows = np.random.default_rng(seed).permutation(np.flatnonzero(is_frequent))
        aside[frequent_rows[::one_in]] = True
        if aside.all():
            raise ColortoolsError("too few rows: training needs two or more names with colours")
        return self.rows(~aside), self.rows(aside)
