"""How well a colour fits a name, as a rank among true pairs."""

from dataclasses import dataclass

import numpy as np

from colortools.arrays import Floats, Ints
from colortools.estimation.cells import Cells
from colortools.estimation.prediction import Distributions

# `Judge.ratios` holds the log ratios of true pairs at these ranks.
RANKS = np.concatenate([[0.002, 0.005], np.arange(1, 100) / 100])


@dataclass(frozen=True)
class Judge:
    """`palette` is the share of each cell whatever the name."""

    cells: Cells
    palette: Floats
    ratios: Floats

    def log_ratios(self, distributions: Distributions, rows: Ints, lab: Floats) -> Floats:
        """How much likelier the name in each row makes its colour than the palette alone does."""
        near, membership = self.cells.near(lab)
        densities = membership / self.cells.volumes[near]
        named = (distributions.shares_near(rows, lab, near) * densities).sum(axis=1)
        ratios: Floats = np.log((named + 1e-30) / (self.palette[near] * densities).sum(axis=1))
        return ratios

    def fits(self, distributions: Distributions, rows: Ints, lab: Floats) -> Floats:
        """The share of true pairs with a lower ratio, from 0 to 1."""
        ratios = self.log_ratios(distributions, rows, lab)
        # Past either end the share falls with the ratio, so that the worst rows keep their order.
        below = np.exp(np.minimum(ratios - self.ratios[0], 0) / 2)
        above = np.exp(np.minimum(self.ratios[-1] - ratios, 0) * 2)
        fits: Floats = np.interp(ratios, self.ratios, RANKS) * below + (1 - RANKS[-1]) * (1 - above)
        return fits
