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
    """Sums a function's figures over the pieces of each name.

    `figures_of` must give the same number of figures for any text.
    """

    def __init__(self, figures_of: Callable[[str], Sequence[float]]) -> None:
        @lru_cache(maxsize=1 << 17)
        def packed_figures(piece: str) -> bytes:
            return array("d", figures_of(piece)).tobytes()

        self._packed = packed_figures

    def of(self, names: Sequence[str]) -> Floats:
        """Return the sums, in an array of shape (figures, names).

        The pieces are added from the left, so that the sums round as in a plain loop.
        """
        pieces = list(map(str.split, names))
        owners = np.repeat(np.arange(len(names)), np.fromiter(map(len, pieces), np.intp))
        packed = b"".join(map(self._packed, itertools.chain.from_iterable(pieces)))
        figures_a_piece = np.frombuffer(self._packed("")).size
        columns = np.frombuffer(packed).reshape(-1, figures_a_piece).T
        return np.array([np.bincount(owners, column, len(names)) for column in columns], float)
