"""A model's memory of whole names: the colours that lists gave each, found by a hash of it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from colortools.arrays import Floats, Ints, Mask, runs
from colortools.color.spaces import rgb_to_lab
from colortools.estimation.modelfile import Arrays
from colortools.names.words import fingerprint

# Colours nearer than this in CIEDE2000 are one row that was copied from list to list.
SAME_ROW = 2.0


def key_of(words: Iterable[str]) -> int:
    """64 bits, the same however the words were spaced."""
    return fingerprint("".join(words).encode(errors="replace"))


class Entry(NamedTuple):
    """One name. `colors` are (n, 3) bytes, `weights` are beside 1 for the name's words, and
    `typical` is the three bytes of its swatch."""

    colors: Ints
    weights: Floats
    typical: Ints


class Points(NamedTuple):
    """Weighted Lab colours, each of which speaks for one row of a block of names.

    One that is `from_lists` may be the very row that is being judged.
    """

    rows: Ints
    lab: Floats
    weights: Floats
    from_lists: Mask

    @classmethod
    def given(cls, rows: Ints, lab: Floats, weights: Floats) -> "Points":
        kept = weights > 0
        return cls(rows[kept], lab[kept], weights[kept], np.zeros(np.count_nonzero(kept), bool))

    @classmethod
    def joined(cls, parts: Sequence["Points"]) -> "Points":
        """Sorted by row."""
        columns = [np.concatenate(column) for column in zip(*parts, strict=True)]
        order = np.argsort(columns[0], kind="stable")
        return cls(*(column[order] for column in columns))


class Memory:
    def __init__(self, arrays: Arrays) -> None:
        """Models of format 1 have no memory, which is the same as an empty one."""
        self._arrays = arrays if "memory.keys" in arrays else packed({})
        keys = self._arrays["memory.keys"].tolist()
        self.numbers: dict[int, int] = dict(zip(keys, range(len(keys)), strict=True))
        # A user's names answer for themselves only, and are not looked for inside other names.
        shared = int(self._arrays["memory.shared"])
        self.phrases = self.numbers
        if shared < len(keys):
            self.phrases = dict(zip(keys[:shared], range(shared), strict=True))
        self.counts: Ints = self._arrays["memory.counts"].astype(np.intp)
        self._starts = np.cumsum(self.counts) - self.counts

    def points(self, numbers: Ints, share: float = 1.0) -> Points:
        """The colours of each row's name. A number below zero is a name that is not here."""
        rows = np.flatnonzero(numbers >= 0)
        owners, places = runs(self._starts[numbers[rows]], self.counts[numbers[rows]])
        lab = rgb_to_lab(self._arrays["memory.colors"][places] / 255)
        weights = share * self._arrays["memory.weights"][places].astype(np.float64)
        return Points(rows[owners], lab, weights, np.ones(len(places), bool))

    def typical(self, numbers: Ints) -> tuple[Ints, Floats]:
        """The rows whose name is here, and their swatches in Lab."""
        rows = np.flatnonzero(numbers >= 0)
        return rows, rgb_to_lab(self._arrays["memory.typical"][numbers[rows]] / 255)

    def with_entries(self, entries: Mapping[int, Entry]) -> Arrays:
        """This memory's arrays, with more colours for these names, and their new swatches."""
        merged = dict(entries)
        for key in entries.keys() & self.numbers.keys():
            number, entry = self.numbers[key], entries[key]
            old = slice(self._starts[number], self._starts[number] + self.counts[number])
            merged[key] = entry._replace(
                colors=np.concatenate([entry.colors, self._arrays["memory.colors"][old]]),
                weights=np.concatenate([entry.weights, self._arrays["memory.weights"][old]]),
            )
        # Of two equal keys the later one is found.
        more = packed(merged)
        del more["memory.shared"]
        longer = {name: np.concatenate([self._arrays[name], more[name]]) for name in more}
        return longer | {"memory.shared": self._arrays["memory.shared"]}


def packed(entries: Mapping[int, Entry]) -> Arrays:
    all_of = list(entries.values())
    return {
        "memory.shared": np.array(len(entries)),
        "memory.keys": np.array(list(entries), np.uint64),
        "memory.counts": np.array([len(entry.colors) for entry in all_of], np.uint16),
        "memory.colors": np.array([c for e in all_of for c in e.colors], np.uint8).reshape(-1, 3),
        "memory.weights": np.array([w for entry in all_of for w in entry.weights], np.float16),
        "memory.typical": np.array([entry.typical for entry in all_of], np.uint8).reshape(-1, 3),
    }
