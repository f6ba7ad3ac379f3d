"""Array types, named for what they hold, and a way to expand ranges of indexes."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.integer[Any]]
Mask: TypeAlias = NDArray[np.bool_]


def runs(starts: Ints, lengths: Ints) -> tuple[Ints, Ints]:
    """Concatenate the ranges of indexes that have these `starts` and `lengths`.

    Returns the number of the range that each index belongs to, and the indexes. The starts [5, 0]
    and the lengths [2, 3] give [0, 0, 1, 1, 1] and [5, 6, 0, 1, 2].
    """
    owners = np.repeat(np.arange(len(lengths)), lengths)
    starts_in_result = np.cumsum(lengths) - lengths
    return owners, np.arange(len(owners)) + (starts - starts_in_result)[owners]
