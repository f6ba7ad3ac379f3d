"""Turn the model's chance for a family into the chance that the family is right.

The model's own chance assumes that the name's maker is like those that it was trained on, and that
the words were read rightly. Two steps correct that:

1. Each fact of the name, such as its trade, shifts and scales the log odds.
2. Each thing that the parser did, such as mending a typo, has some chance of being a misreading.

data-build/confidence.py fits all the numbers together, on names that the model has not seen.
"""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np

from colortools.arrays import Floats, Mask
from colortools.names.parse.parser import Color
from colortools.names.parse.reading import AS_TYPED, Reading
from colortools.names.parse.tables import BASIC_TERMS, MODIFIERS, TERMS

SHIPPED = Path(__file__).parent.parent / "data" / "confidence.json"
# By default, a name with less confidence than this is vague, and gets no swatch.
MIN_CONFIDENCE = 0.25
# A colour term spreads over three families at most, as ochre does over yellow, orange and brown. So
# its likeliest family has at least this chance, and it is not vague.
_LEAST_FOR_A_TERM = 1 / 3
# A chance is kept this far from 0 and 1, so that its log odds are finite.
_MARGIN = 1e-3
_TERMS = frozenset(TERMS)
_PLAIN_WORDS = _TERMS | MODIFIERS
_LONE_TERMS: dict[tuple[str, ...], int] = {(term,): number for number, term in enumerate(TERMS)}

# This maps each fact's name to a mask of the rows that it is true of.
Facts: TypeAlias = dict[str, Mask]


class Weights(NamedTuple):
    """`odds` has a shift and a factor for each fact. `misread` has a chance for each field of
    `Reading`."""

    odds: dict[str, list[float]]
    misread: dict[str, float]


def facts_of_terms(colors: Sequence[Color]) -> Facts:
    """Mark the colours that have a colour term, such as red or navy, and those that are one."""
    # A step may lead far from its term's family, as orange-900 is brown.
    names = [("",) if color.step else color.words for color in colors]
    lone_terms = np.array([_LONE_TERMS.get(name, -1) for name in names])
    return {
        "has a term": ~np.fromiter(map(_TERMS.isdisjoint, names), bool),
        "only terms and modifiers": np.fromiter(map(_PLAIN_WORDS.issuperset, names), bool),
        "a term alone": lone_terms >= 0,
        **{f"{term} alone": lone_terms == _LONE_TERMS[term,] for term in BASIC_TERMS},
    }


def what_the_parser_did(colors: Sequence[Color]) -> Facts:
    """Mark for each field of `Reading` the colours that have it."""
    readings = [color.reading for color in colors]
    changed = [row for row, reading in enumerate(readings) if reading != AS_TYPED]
    table = np.zeros((len(colors), len(Reading._fields)), bool)
    if changed:
        table[changed] = [readings[row] for row in changed]
    return dict(zip(Reading._fields, table.T, strict=True))


def calibrated(chances: Floats, facts: Facts) -> Floats:
    """Correct the model's chances by the names' facts. A chance of 1, as of a hex code, stays 1."""
    own_odds = log_odds(chances)
    odds = own_odds.copy()
    for fact, (shift, factor) in shipped_weights().odds.items():
        if fact in facts:
            odds += facts[fact] * (shift + factor * own_odds)
    corrected = 1 / (1 + np.exp(-odds))
    if "has a term" in facts:
        is_plain = facts["has a term"] & facts["only terms and modifiers"]
        corrected = np.maximum(corrected, is_plain * _LEAST_FOR_A_TERM)
    return np.where(chances < 1, corrected, 1)


def chances_of_right_reading(done: Facts) -> Floats:
    """Return for each colour the chance that nothing the parser did to it was a misreading."""
    misread = shipped_weights().misread
    chances: Floats = np.prod([1 - rows * misread.get(way, 0) for way, rows in done.items()], 0)
    return chances


def log_odds(chances: Floats) -> Floats:
    kept = chances.astype(np.float64).clip(_MARGIN, 1 - _MARGIN)
    odds: Floats = np.log(kept / (1 - kept))
    return odds


@cache
def shipped_weights() -> Weights:
    return Weights(**json.loads(SHIPPED.read_text("ascii")))
