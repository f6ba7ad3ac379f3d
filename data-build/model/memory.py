"""The built-in model's memory of whole names."""

from collections import defaultdict

import numpy as np

from colortools.color.difference import delta_e
from colortools.color.spaces import hex_to_lab, hex_to_rgb, rgb_to_hex
from colortools.estimation.lexicon.memory import SAME_ROW, Remembered, packed, remember
from colortools.estimation.modelfile import Arrays
from colortools.names.parse.tables import BASIC_TERMS, MODIFIERS
from colortools.names.parse.tokens import fingerprint
from model.typical import focus
from tables import Table

# Beside the network's answer, a name's colours together weigh factor * (their total) ** power.
# These are the factor and the power for a composed name such as "dark rust", which the network has
# learned already, and for an idiom or a word that FEW lists have, which it has not.
COMPOSED, IDIOM = (0.55, 0.5), (0.9, 0.7)
FEW = 3
PLAIN = {*MODIFIERS, *BASIC_TERMS}
# A trade multiplies the trust that goods in general have in a table by OWN_TRADE if the table is
# its own, and by OTHER_TRADE if it is not.
OWN_TRADE, OTHER_TRADE = 2.5, 0.5
# A name with this many answers is a survey's, and is remembered by one typical colour.
SURVEYED = 50
# If a name has at least FEWEST_TO_OUTVOTE colours, one that is STRAY or more in CIEDE2000 from all
# the others is taken for a mistake.
FEWEST_TO_OUTVOTE, STRAY = 4, 35
# Lists give the white and black of paint or cloth, but the words mean the ends of the scale.
ENDS = {"white": "#ffffff", "black": "#000000"}

Words = dict[str, tuple[str, ...]]


def memory(tables: list[Table], words: Words, trades: list[str]) -> Arrays:
    """Give the arrays of the memory. `words` has each name's words, or none to leave it out."""
    spelled = {fingerprint(each): each for each in words.values()}
    names = defaultdict(list)
    for number, table in enumerate(tables):
        for key, colors in remember(keyed_rows(table, words), number).items():
            names[key] += colors
    trust = np.array([[trust_in(table, trade) for table in tables] for trade in trades])
    kept = {key: sifted(colors, trust[0], spelled[key]) for key, colors in names.items()}
    # The keys are stored in order, so that they can be searched as soon as the model is opened.
    kept = dict(sorted(kept.items()))
    # Names with a fixed swatch must come last.
    ends = {fingerprint([word]): color for word, color in ENDS.items()}
    ends = {key: color for key, color in ends.items() if key in kept}
    kept |= {key: kept.pop(key) for key in ends}
    return packed(kept) | {
        "memory.typical": np.rint(255 * hex_to_rgb(ends.values())).astype(np.uint8),
        "memory.shared": np.array(len(kept)),
        "memory.trust": trust,
    }


def keyed_rows(table: Table, words: Words) -> list[tuple[int, str]]:
    called = defaultdict(list)
    for name, color, _ in table.rows:
        if words[name]:
            called[fingerprint(words[name])].append(color)
    for key, colors in called.items():
        if table.trade == "screen" and len(colors) >= SURVEYED:
            # The peak is noisy, and the median is drawn in from the edge of the gamut.
            rgb = hex_to_rgb(colors)
            called[key] = rgb_to_hex((focus(rgb) + np.median(rgb, axis=0)) / 2)
    return [(key, color) for key, colors in called.items() for color in colors]


def trust_in(table: Table, trade: str) -> float:
    if table.trade == trade != "goods":
        return table.trust_in_trade or OWN_TRADE * table.trust
    return table.trust * (1 if trade == "goods" else OTHER_TRADE)


def sifted(colors: list[Remembered], trust: np.ndarray, words: tuple[str, ...]) -> list[Remembered]:
    """Drop a name's copied and stray colours, and weigh the rest.

    Lists copy one another, and a copy is no further evidence. Nor must a wrong row, such as a black
    "white", vouch for the same mistake in another list.
    """
    colors = sorted(colors, key=lambda color: -color.weight * trust[color.table])
    weights = np.array([color.weight * trust[color.table] for color in colors])
    kept = np.ones(len(colors), bool)
    if len(colors) > 1:
        lab = hex_to_lab(color.hex for color in colors)
        distances = delta_e(lab[:, None], lab)
        kept = ~np.tril(distances < SAME_ROW / 2, -1).any(axis=1)
        if kept.sum() >= FEWEST_TO_OUTVOTE:
            kept &= np.sort(distances, axis=1)[:, 1] < STRAY
    special_words = len(set(words) - PLAIN)
    is_idiom = special_words > 1 or (special_words == 1 and len(colors) <= FEW)
    factor, power = IDIOM if is_idiom else COMPOSED
    scale = factor * max(weights[kept].sum(), 1) ** (power - 1)
    return [
        c._replace(weight=c.weight * scale) for c, keep in zip(colors, kept, strict=True) if keep
    ]
