"""Hashed character n-grams: what spelling alone says, as a control for language models."""

import zlib
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from colortools.arrays import Floats
from colortools.names.parse.tokens import words

WIDTH = 1024
_LENGTHS = (3, 4, 5)


class Ngrams:
    label = "ngrams"

    def embed(self, names: Sequence[str]) -> Floats:
        """Count each word's runs of 3 to 5 letters, with hashed signs, and scale to unit length."""
        counts = np.zeros((len(names), WIDTH), np.float32)
        for row, name in zip(counts, names, strict=True):
            slots = [slot for word in words(name) or [name] for slot in _slots(word)]
            signed = np.bincount(slots, minlength=2 * WIDTH)
            row[:] = signed[:WIDTH] - signed[WIDTH:]
        lengths = np.linalg.norm(counts, axis=1, keepdims=True)
        unit: Floats = counts / np.maximum(lengths, 1)
        return unit


@lru_cache(maxsize=1 << 16)
def _slots(word: str) -> tuple[int, ...]:
    marked = f"<{word}>"
    return tuple(
        zlib.crc32(marked[start : start + length].encode()) % (2 * WIDTH)
        for length in _LENGTHS
        for start in range(len(marked) - length + 1)
    )
