"""A model's memory of whole names: the colours that lists gave each, found by its fingerprint."""

import bisect
import itertools
import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from colortools.arrays import Floats, Ints, Mask, runs
from colortools.color.difference import delta_e
from colortools.color.spaces import hex_to_lab, hex_to_rgb, rgb_to_lab
from colortools.estimation.modelfile import Arrays

# Colours nearer than this in CIEDE2000 are one row that was copied from list to list.
SAME_ROW = 2.0
_MOST_FROM_A_LIST, _MOST_COMPARED = 5, 200


class Remembered(NamedTuple):
    """One colour that a table gave a name.

    The network's answer has the weight 1. This colour's `weight` is later multiplied by the trust
    that a trade has in its `table`.
    """

    hex: str
    weight: float
    table: int = 0


class WeightedColors(NamedTuple):
    """Weighted Lab colours, each of which belongs to one of the `rows` of a prediction.

    A colour that is `from_lists` may be the very row that is being judged.
    """

    rows: Ints
    lab: Floats
    weights: Floats
    from_lists: Mask

    @classmethod
    def joined(cls, parts: Sequence["WeightedColors"]) -> "WeightedColors":
        """Put the parts together, sorted by row."""
        columns = [np.concatenate(column) for column in zip(*parts, strict=True)]
        order = np.argsort(columns[0], kind="stable")
        return cls(*(column[order] for column in columns))


class Memory:
    """The remembered names, each with a number. -1 stands for a name that is not remembered.

    The `shared_count` built-in names come first. `own` gives the numbers of a user's names.
    The last names have a fixed swatch, in "memory.typical": white, black and the user's own.
    """

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        keys, self.shared_count = arrays["memory.keys"], int(arrays["memory.shared"])
        # Sorting is nearly free for the built-in model, whose keys are stored in order.
        self._order = np.argsort(keys[: self.shared_count], kind="stable")
        self._sorted_keys = keys[self._order]
        own_keys = keys[self.shared_count :].tolist()
        self.own: dict[int, int] = dict(zip(own_keys, itertools.count(self.shared_count)))
        self._counts: Ints = arrays["memory.counts"].astype(np.intp)
        self._starts = np.cumsum(self._counts) - self._counts

    def __contains__(self, key: int) -> bool:
        place = bisect.bisect_left(self._sorted_keys.data, key)
        is_shared = place < self.shared_count and self._sorted_keys.data[place] == key
        return is_shared or key in self.own

    def shared_numbers(self, keys: Iterable[int]) -> Ints:
        """Find the number of each built-in name by its fingerprint, or -1."""
        wanted = np.fromiter(keys, np.uint64)
        if not self.shared_count:
            return np.full(len(wanted), -1)
        places = self._sorted_keys.searchsorted(wanted).clip(max=self.shared_count - 1)
        return np.where(self._sorted_keys[places] == wanted, self._order[places], -1)

    def points(self, numbers: Ints, trade: int, share: float = 1.0) -> WeightedColors:
        """Give the remembered colours of each row's name, with their weights times `share`."""
        rows = np.flatnonzero(numbers >= 0)
        owners, places = runs(self._starts[numbers[rows]], self._counts[numbers[rows]])
        lab = rgb_to_lab(self._arrays["memory.colors"][places] / 255)
        trust = self._arrays["memory.trust"][trade, self._arrays["memory.tables"][places]]
        weights = share * trust * self._arrays["memory.weights"][places].astype(np.float64)
        return WeightedColors(rows[owners], lab, weights, np.ones(len(places), bool))

    def fixed_swatches(self, numbers: Ints) -> tuple[Ints, Floats]:
        """Give the rows whose name has a fixed swatch, and those swatches in sRGB."""
        swatches = self._arrays["memory.typical"]
        first = len(self._counts) - len(swatches)
        rows = np.flatnonzero(numbers >= first)
        return rows, swatches[numbers[rows] - first] / 255

    def with_own(self, names: Mapping[int, Sequence[Remembered]]) -> Arrays:
        """Give the arrays with a user's names added. Each name's first colour is its swatch."""
        more = packed(names)
        more["memory.typical"] = _bytes(colors[0].hex for colors in names.values())
        return {key: np.concatenate([self._arrays[key], more[key]]) for key in more}


def packed(names: Mapping[int, Sequence[Remembered]]) -> Arrays:
    colors = [color for each in names.values() for color in each]
    return {
        "memory.keys": np.array(list(names), np.uint64),
        "memory.counts": np.array([len(each) for each in names.values()], np.uint16),
        "memory.colors": _bytes(color.hex for color in colors),
        "memory.weights": np.array([color.weight for color in colors], np.float16),
        "memory.tables": np.array([color.table for color in colors], np.uint8),
        "memory.typical": _bytes([]),
    }


def empty_memory(trades: int = 1) -> Arrays:
    return packed({}) | {"memory.shared": np.array(0), "memory.trust": np.ones((trades, 1))}


def remember(rows: Iterable[tuple[int, str]], table: int = 0) -> dict[int, list[Remembered]]:
    """Gather one table's (fingerprint, hex) rows by name, with the most central colour first.

    A name's colours together weigh 1 plus the logarithm of their number.
    """
    colors: dict[int, dict[str, None]] = defaultdict(dict)
    for key, code in rows:
        colors[key][code] = None
    names = {}
    for key, codes in colors.items():
        kept = _representatives(list(codes))
        names[key] = [Remembered(c, (1 + math.log(len(codes))) / len(kept), table) for c in kept]
    return names


def _representatives(codes: list[str]) -> list[str]:
    """Choose a few colours, spread evenly from the most central colour to the most outlying."""
    if len(codes) < 3:
        return codes
    codes = codes[:: math.ceil(len(codes) / _MOST_COMPARED)]
    lab = hex_to_lab(codes)
    distance_to_others = delta_e(lab[:, None], lab).sum(axis=1)
    order = distance_to_others.argsort(kind="stable")
    count = min(len(codes), _MOST_FROM_A_LIST)
    return [codes[place] for place in order[np.arange(count) * len(codes) // count]]


def _bytes(codes: Iterable[str]) -> Ints:
    return np.rint(hex_to_rgb(codes) * 255).astype(np.uint8)
