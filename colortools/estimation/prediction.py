"""What every model answers for a block of names."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol

import numpy as np

from colortools.arrays import Floats, Ints
from colortools.estimation.cells import Cells

BINS = 256
# Between two colours. Not the slash of "1/2", "w/ gold" or "w/o".
SLASH = re.compile(r"(?<!\b[wW])(?:(?<!\d)/|/(?!\d))|[|／]")

Kind = Literal["color", "multi", "clear", "none"]
Basis = Literal["known", "listed", "words"]


class Reading(NamedTuple):
    """What a model makes of a name. `parts` are its colours, in a form that only the model knows.

    `read_as` is set where words were mended or translated. `head` is the first colour's last word.
    """

    parts: Sequence[Hashable]
    kind: Kind
    basis: Basis | None = None
    language: str | None = None
    unknown: Sequence[str] = ()
    read_as: str | None = None
    head: str | None = None


class Distributions(Protocol):
    """A distribution over colours for each name of a block."""

    def cell_shares(self) -> Floats:
        """(n, k)"""

    def shares_near(self, rows: Ints, lab: Floats, near: Ints) -> Floats:
        """The shares of the cells `near` each colour, without any memory of that very pair."""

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

    def predict(self, parts: Sequence[Any]) -> Prediction:
        """A row for each part of a reading. No row's result depends on the others."""


def bins_of(hsv: Floats) -> Ints:
    # The nudge keeps a value that lies on an edge, such as 3/4, from falling short by rounding.
    return np.minimum((hsv * BINS + 1e-9).astype(np.int16), BINS - 1)
