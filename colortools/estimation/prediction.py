"""What every model answers for a block of names."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from colortools.arrays import Floats, Ints
from colortools.estimation.cells import Cells

BINS = 256


class Reading(NamedTuple):
    """A name as a model's word numbers; none means no evidence. `mended` if it had to be."""

    ids: Sequence[int]
    unknown: Sequence[str]
    mended: str | None = None


class Distributions(Protocol):
    """A distribution over colours for each name of a block."""

    def cell_shares(self) -> Floats:
        """(n, k)"""

    def bin_probability(self, rows: Ints, hsv: Floats) -> Floats:
        """Of each colour's bin among the 256³, under the name in that row."""

    def histograms(self, row: int) -> Floats:
        """(3, 256) for hue, saturation and value."""

    def sample(self, row: int, count: int, random: "np.random.Generator") -> Floats:
        """(count, 3) in HSV."""


@dataclass
class Prediction:
    """`hsv` is the unrounded point estimate."""

    hsv: Floats
    distributions: Distributions | None = None
    spread: Floats | None = None


class Model(Protocol):
    cells: Cells
    has_distributions: bool
    names_at_once: int

    def read(self, name: str) -> Reading: ...

    def predict(self, names: Sequence[Sequence[int]]) -> Prediction:
        """Each name has one or more word numbers. No row's result depends on the others."""


def bins_of(hsv: Floats) -> Ints:
    # The nudge keeps a value that lies on an edge, such as 3/4, from falling short by rounding.
    return np.minimum((hsv * BINS + 1e-9).astype(np.int16), BINS - 1)
