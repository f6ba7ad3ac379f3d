"""Add up figures over the pieces of names: the texts between their spaces.

Names share most of their pieces, so each piece's figures are cached. They are kept as bytes, since
joining those into an array is much faster than converting tuples.
"""

import itertools
from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from colortools.arrays import Floats


class PieceSums:
    """`figures_of` gives the same number of figures for any text."""

    def __init__(self, figures_of: Callable[[str], Sequence[float]]) -> None:
        self._packed = lru_cache(1 << 17)(lambda piece: array("d", figures_of(piece)).tobytes())

    def of(self, names: Sequence[str]) -> Floats:
        """(figures, names). They are added from the left, as in a plain loop."""
        pieces = list(map(str.split, names))
        owners = np.repeat(np.arange(len(names)), np.fromiter(map(len, pieces), np.intp))
        packed = b"".join(map(self._packed, itertools.chain.from_iterable(pieces)))
        columns = np.frombuffer(packed).reshape(-1, np.frombuffer(self._packed("")).size).T
        return np.array([np.bincount(owners, column, len(names)) for column in columns], float)
