"""Measure a model on true pairs that its network has not seen, so that `fit` can rank by them."""

from collections.abc import Sequence

import numpy as np

from colortools.arrays import Floats
from colortools.estimation.fit import RANKS, Judge
from colortools.estimation.lexicon.model import Lexicon, LexiconModel
from colortools.estimation.modelfile import Arrays
from colortools.estimation.prediction import Model

FEWEST, MOST = 500, 10_000


def calibration(arrays: Arrays, names: Sequence[str], lab: Floats) -> Arrays:
    """The arrays `palette` and `ratios`, or none if too few of the names have a colour."""
    model: Model = LexiconModel(Lexicon(arrays))
    spaced = range(0, len(names), -(-len(names) // MOST))
    parts = {row: each[0] for row in spaced if (each := model.read(names[row]).parts)}
    if len(parts) < FEWEST:
        return {}
    distributions = model.predict(list(parts.values())).distributions
    assert distributions
    palette = distributions.cell_shares().mean(axis=0)
    judge = Judge(model.cells, palette, RANKS)
    ratios = judge.log_ratios(distributions, np.arange(len(parts)), lab[list(parts)])
    return {"palette": palette, "ratios": np.quantile(ratios, RANKS)}
