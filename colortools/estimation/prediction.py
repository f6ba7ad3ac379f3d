"""What every model can do, and what it answers for a batch of parsed colours."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from colortools.arrays import Floats, Ints, Mask
from colortools.estimation.confidence import Facts
from colortools.estimation.families import Families
from colortools.estimation.gamut_cells import Cells
from colortools.names.parse.parser import Color, ParsedName

BINS = 256
# This is the family's number for a colour that is near none of a shop's groups.
NO_FAMILY = -1


class Distributions(Protocol):
    """A distribution over colours for each of n names."""

    def cell_shares(self) -> Floats:
        """Return the probability of each of the k cells, as an array of shape (n, k)."""

    def word_shares(self) -> Floats:
        """Return the cells' probabilities from the words alone, without the memory of names."""

    def shares_near(self, rows: Ints, lab: Floats, near: Ints) -> tuple[Floats, Mask]:
        """Return the shares of the cells `near` each colour, under the name in that row.

        If the model remembers that very pair, its memory of it is left out, and the mask says so.
        """

    def bin_probability(self, rows: Ints, hsv: Floats) -> Floats:
        """Return the probability of each colour's bin, among 256³, under the name in its row."""

    def histograms(self, row: int) -> Floats:
        """Return one name's histograms of hue, saturation and value, of shape (3, 256)."""

    def sample(self, row: int, count: int, random: "np.random.Generator") -> Floats:
        """Draw HSV colours for one name, of shape (count, 3)."""


@dataclass
class Prediction:
    """`hsv` is the unrounded point estimate. `defined` are the rows that came with a hex code.

    A model that chooses each swatch within a family gives the family's number and its chance.
    """

    hsv: Floats
    distributions: Distributions | None = None
    basis: list[str] | None = None
    defined: Sequence[int] = ()
    family: Ints | None = None
    confidence: Floats | None = None
    # What `confidence` is to be corrected by. Older models and those of White et al. have no
    # facts. Their confidence stands as it is, and they answer however low it is.
    facts: Facts | None = None


class PredictedNames(NamedTuple):
    """A prediction for part of a list: the name at `places[i]` has row `rows[i]` in it."""

    prediction: Prediction
    places: Ints
    rows: Ints

    def before(self, end: int) -> "PredictedNames":
        """Keep only the places before `end`."""
        is_kept = self.places < end
        return PredictedNames(self.prediction, self.places[is_kept], self.rows[is_kept])


class Model(Protocol):
    cells: Cells
    has_distributions: bool
    names_at_once: int

    def parse(self, name: str) -> ParsedName:
        """Parse a name. The models of White et al. use the paper's tokeniser for this."""

    def estimable_part(self, parsed: ParsedName) -> ParsedName:
        """Drop the colours that the model can say nothing of, and list the words it lacks."""

    def predict(self, colors: Sequence[Color], families: Families) -> Prediction:
        """Predict each colour. No row's result may depend on the others."""


def bins_of(hsv: Floats) -> Ints:
    """Return the bin, from 0 to 255, of each channel."""
    # The nudge keeps a value that lies on an edge, such as 3/4, from falling short by rounding.
    return np.minimum((hsv * BINS + 1e-9).astype(np.int16), BINS - 1)
