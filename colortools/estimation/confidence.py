"""Turn the model's chance for a family into the chance that the family is right.

The model's own chance assumes that the words were read rightly, and that the name's maker is like
those that it was trained on. A logistic regression corrects both. Each fact that is true of a name,
such as that a typo was mended, shifts and scales the log odds. data-build fits the two numbers of
each fact on names that the model has not seen.
"""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import TypeAlias

import numpy as np

from colortools.arrays import Floats, Ints, Mask
from colortools.names.parse.parser import Color
from colortools.names.parse.reading import AS_TYPED, Reading

SHIPPED = Path(__file__).parent.parent / "data" / "confidence.json"
# By default, a name with less confidence than this is vague, and gets no swatch.
MIN_CONFIDENCE = 0.25
# A chance is kept this far from 0 and 1, so that its log odds are finite.
_MARGIN = 1e-3

# For each fact by its name, the rows that it is true of.
Facts: TypeAlias = dict[str, Mask]
# For each fact by its name, what it adds to the log odds, and to the factor on the model's own.
Weights: TypeAlias = Mapping[str, Sequence[float]]


def with_facts_of_reading(facts: Facts, rows: Ints, colors: Sequence[Color]) -> Facts:
    """Take these rows of a model's facts, and add one for each field of the colours' `Reading`."""
    readings = [color.reading for color in colors]
    changed = [place for place, reading in enumerate(readings) if reading != AS_TYPED]
    table = np.zeros((len(colors), len(Reading._fields)), bool)
    if changed:
        table[changed] = [readings[place] for place in changed]
    of_reading = dict(zip(Reading._fields, table.T, strict=True))
    return {fact: values[rows] for fact, values in facts.items()} | of_reading


def calibrated(chances: Floats, facts: Facts, weights: Weights | None = None) -> Floats:
    """Correct the model's chances. A chance of 1, as for a colour that the user gave, stays 1."""
    weights = _shipped_weights() if weights is None else weights
    own_odds = log_odds(chances)
    odds = own_odds.copy()
    for fact, (shift, factor) in weights.items():
        if fact in facts:
            odds += facts[fact] * (shift + factor * own_odds)
    return np.where(chances < 1, 1 / (1 + np.exp(-odds)), 1)


def log_odds(chances: Floats) -> Floats:
    kept = chances.astype(np.float64).clip(_MARGIN, 1 - _MARGIN)
    return np.log(kept / (1 - kept))


@cache
def _shipped_weights() -> Weights:
    weights: Weights = json.loads(SHIPPED.read_text("ascii"))
    return weights
