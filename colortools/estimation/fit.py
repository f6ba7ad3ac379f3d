"""How well a colour fits a name.

The log ratio of p(colour | it is the name's own) to p(colour | it is a mistake) is ranked among
the ratios of true pairs. So a fit of 0.01 is lower than all but one sound row in a hundred.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from colortools.arrays import Floats, Ints, Mask
from colortools.estimation.gamut_cells import Cells
from colortools.estimation.prediction import Distributions

# `FitScorer.ratios` holds the log ratios of true pairs at these ranks.
RANKS = np.concatenate([[0.002, 0.005], np.arange(1, 100) / 100])
# A mistake lies over about `_FAR` CIEDE2000 units from the true colour, with a soft edge. A nearer
# colour is `_NEAR_MISS` times as likely a mistake.
_FAR, _FAR_BLUR, _NEAR_MISS = 38.0, 3.0, 0.03


@dataclass(frozen=True)
class FitScorer:
    """`palette` is the share of each cell whatever the name.

    A network thinks well of the pairs that it was trained on, so those are ranked among their own
    kind: `ratios` has a row for pairs that are new to the model, and one for those it has seen.
    """

    cells: Cells
    palette: Floats
    ratios: Floats

    def log_ratios(
        self, distributions: Distributions, rows: Ints, lab: Floats
    ) -> tuple[Floats, Mask]:
        """Return each colour's log ratio under the name in its row, and which pairs were seen."""
        near, densities = self.cells.densities_near(lab)
        shares, was_seen = distributions.shares_near(rows, lab, near)
        named = (shares * densities).sum(axis=1)
        true_shares = distributions.word_shares()[rows]
        mistaken = np.einsum("nk,nk->n", true_shares, self._mistakes[near[:, 0]])
        mistaken *= (self.palette[near] * densities).sum(axis=1)
        return np.log((named + 1e-30) / mistaken), was_seen

    @cached_property
    def _mistakes(self) -> Floats:
        """The table of p(listed cell | true cell, a mistake) / palette[listed cell], k by k."""
        is_far = _NEAR_MISS + 1 / (1 + np.exp((_FAR - self.cells.distances) / _FAR_BLUR))
        weights: Floats = (is_far / (is_far @ self.palette)).astype(np.float32)
        return weights

    def fits(self, distributions: Distributions, rows: Ints, lab: Floats) -> Floats:
        """Return for each colour the share of true pairs with a lower ratio, from 0 to 1."""
        ratios, was_seen = self.log_ratios(distributions, rows, lab)
        return np.where(was_seen, _ranks(ratios, self.ratios[1]), _ranks(ratios, self.ratios[0]))


def _ranks(ratios: Floats, of_true_pairs: Floats) -> Floats:
    # Past either end the share falls with the ratio, so that the worst rows keep their order.
    below = np.exp(np.minimum(ratios - of_true_pairs[0], 0) / 2)
    above = np.exp(np.minimum(of_true_pairs[-1] - ratios, 0) * 2)
    ranks: Floats = np.interp(ratios, of_true_pairs, RANKS) * below + (1 - RANKS[-1]) * (1 - above)
    return ranks
