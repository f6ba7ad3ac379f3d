"""Add up figures over many names at once. A piece is the text between two spaces.

Names share most of their pieces, so each piece is looked at once and the rest is arithmetic.
"""

import itertools
from array import array
from collections.abc import Callable, Sequence

import numpy as np

from colortools.arrays import Floats

_MOST_REMEMBERED = 1 << 17


class PieceSums(dict[str, bytes]):
    """`figures_of` gives the same number of figures for any text. Each piece's are kept, packed."""

    def __init__(self, figures_of: Callable[[str], Sequence[float]]) -> None:
        self._figures_of = figures_of

    def __missing__(self, piece: str) -> bytes:
        if len(self) == _MOST_REMEMBERED:
            self.clear()
        packed = self[piece] = array("d", self._figures_of(piece)).tobytes()
        return packed

    def of(self, names: Sequence[str]) -> Floats:
        """(figures, names). They are added from the left, as in a plain loop."""
        pieces = list(map(str.split, names))
        owners = np.repeat(np.arange(len(names)), np.fromiter(map(len, pieces), np.intp))
        packed = b"".join(map(self.__getitem__, itertools.chain.from_iterable(pieces)))
        columns = np.frombuffer(packed).reshape(-1, len(self[""]) // 8).T
        return np.array([np.bincount(owners, column, len(names)) for column in columns], float)
