"""Measure a model on true pairs, so that `fit` can rank other pairs among them."""

from collections.abc import Sequence

import numpy as np

from colortools.arrays import Floats
from colortools.color.spaces import hex_to_lab
from colortools.estimation.families import basic_families
from colortools.estimation.fit import RANKS, FitScorer
from colortools.estimation.lexicon.model import Lexicon, LexiconModel
from colortools.estimation.modelfile import VERSION, Arrays
from colortools.names.parse.parser import Parser

FEWEST, MOST = 500, 10_000

Pairs = Sequence[tuple[str, str]]


def calibration(
    arrays: Arrays, unseen: Pairs, seen: Pairs, trade: int = 0
) -> tuple[Floats, Floats] | None:
    """Measure the palette and ratios for a `FitScorer`. Too few unseen names give None.

    The model has been trained on the `seen` (name, hex) pairs, and on none of the `unseen` names.
    """
    model = LexiconModel(Lexicon(arrays, VERSION), Parser(), trade)
    palette = None
    quantiles = []
    for pairs in (unseen, seen):
        sample = pairs[:: len(pairs) // MOST + 1]
        parsed = [(model.estimable_part(model.parse(name)).colors, color) for name, color in sample]
        judged = [(colors[0], color) for colors, color in parsed if colors]
        if len(judged) < FEWEST:
            break
        colors, codes = zip(*judged, strict=True)
        distributions = model.predict(colors, basic_families(model.cells)).distributions
        assert distributions
        if palette is None:
            palette = distributions.cell_shares().mean(axis=0)
        fit_scorer = FitScorer(model.cells, palette, RANKS)
        ratios, _ = fit_scorer.log_ratios(distributions, np.arange(len(codes)), hex_to_lab(codes))
        quantiles.append(np.quantile(ratios, RANKS))
    return None if palette is None else (palette, np.array([quantiles[0], quantiles[-1]]))
