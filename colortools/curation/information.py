"""Measure how much a list's names say of their colours, in bits."""

import numpy as np

from colortools.arrays import Floats
from colortools.estimation.estimator import Estimator
from colortools.estimation.prediction import PredictedNames

# In this share of rows a name is assumed to say nothing of its colour, so that no single row can
# cost more than about 5.6 bits.
_NOISE = 0.02
# In estimating the list's p(colour), the model's palette is a prior that is worth so many rows.
_PRIOR_ROWS = 20


class Information:
    """Finds log2 p(colour | name) / p(colour) for each row, from predictions as they are made.

    p(colour | name) comes from the name's words alone. The model also remembers the colours of
    whole names, and that memory would favour any list that it was trained on.

    p(colour) is the mean of the list's own distributions, and not the model's palette. Otherwise a
    list of blues, all called Something Blue, would seem to say much even when shuffled.
    """

    def __init__(self, estimator: Estimator, lab: Floats) -> None:
        """`lab` has the shape (rows, 3), with NaN for a row that has no colour."""
        self._has_color = ~np.isnan(lab[:, 0])
        self._near, self._densities = estimator.cells.densities_near(np.nan_to_num(lab))
        self._given_name = np.full(len(lab), np.nan)
        self._palette_sum = _PRIOR_ROWS * estimator.palette.astype(np.float64)
        self._palette_rows = _PRIOR_ROWS

    def add(self, predicted: PredictedNames) -> None:
        distributions, defined = predicted.prediction.distributions, predicted.prediction.defined
        assert distributions
        shares = distributions.word_shares().copy()
        # A keyword of CSS has a definition in place of words.
        shares[list(defined)] = distributions.cell_shares()[list(defined)]
        has_color = self._has_color[predicted.places]
        places, rows = predicted.places[has_color], predicted.rows[has_color]
        shares_near = shares[rows[:, None], self._near[places]]
        self._given_name[places] = (shares_near * self._densities[places]).sum(axis=1)
        self._palette_sum += np.bincount(rows, minlength=len(shares)) @ shares
        self._palette_rows += len(rows)

    def bits(self) -> Floats:
        """Return the bits of each row that has a colour. A name with no prediction has 0."""
        palette = self._palette_sum / self._palette_rows
        given_nothing = (palette[self._near] * self._densities).sum(axis=1)
        ratios = (self._given_name / given_nothing)[self._has_color]
        bits: Floats = np.nan_to_num(np.log2(_NOISE + (1 - _NOISE) * ratios))
        return bits
