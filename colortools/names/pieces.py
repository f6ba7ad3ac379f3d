"""Work on the pieces of names: the texts between their spaces.

Names share most of their pieces, so each is looked at once, and what was found is remembered.
"""

import itertools
from array import array
from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np

from colortools.arrays import Floats

Found = TypeVar("Found")

_MOST_REMEMBERED = 1 << 17


class Memo(dict[str, Found]):
    """`memo[piece]` is `look(piece)`. A hit takes half the time of one in an lru_cache."""

    def __init__(self, look: Callable[[str], Found]) -> None:
        self._look = look

    def __missing__(self, piece: str) -> Found:
        if len(self) == _MOST_REMEMBERED:
            self.clear()
        found = self[piece] = self._look(piece)
        return found


class PieceSums:
    """Adds up figures over each name. `figures_of` gives the same number of them for any text."""

    def __init__(self, figures_of: Callable[[str], Sequence[float]]) -> None:
        self._packed = Memo(lambda piece: array("d", figures_of(piece)).tobytes())

    def of(self, names: Sequence[str]) -> Floats:
        """(figures, names). They are added from the left, as in a plain loop."""
        pieces = list(map(str.split, names))
        owners = np.repeat(np.arange(len(names)), np.fromiter(map(len, pieces), np.intp))
        packed = b"".join(map(self._packed.__getitem__, itertools.chain.from_iterable(pieces)))
        columns = np.frombuffer(packed).reshape(-1, np.frombuffer(self._packed[""]).size).T
        return np.array([np.bincount(owners, column, len(names)) for column in columns], float)
