"""What "dark", "pale", "warm" and "reddish" do to a colour, whatever the colour.

Each modifier mixes the colour with a target colour. Mixing in sRGB keeps the hue, where in Lab a
blue would turn purple as it got lighter.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from colortools.arrays import Floats, Mask
from colortools.color.spaces import hex_to_rgb, lab_to_rgb, rgb_to_lab
from colortools.names.parse.tables import INTENSIFIERS, TERMS, TINGES

# A move to this target is a move to the grey of the colour's own lightness.
_GREY = "#808080"
# A modified name's swatch has moved by at least this share of the usual move.
_LEAST = 0.28
# "Very dark" applies "dark" a second time, at this strength.
_AGAIN = 0.8
# A swatch that falls short is moved by _NUDGE of the usual move, up to _MOST_NUDGES times.
_NUDGE, _MOST_NUDGES = 0.2, 24


class Move(NamedTuple):
    """`amount` is the share of `target` in the mix. Below zero, the colour moves away from it."""

    target: str
    amount: float

    def scaled(self, factor: float) -> "Move":
        return Move(self.target, self.amount * factor)


_GRADED = {
    "light": Move("#ffffff", 0.42),
    "pale": Move("#ffffff", 0.55),
    "dark": Move("#000000", 0.35),
    "deep": Move("#000000", 0.3),
    "bright": Move(_GREY, -0.3),
    "dull": Move(_GREY, 0.35),
    "warm": Move("#ff8020", 0.1),
    "cool": Move("#2080ff", 0.1),
}
_TINTS = {
    "black": "#000000", "blue": "#2060d0", "brown": "#805028", "green": "#30a040", "grey": _GREY,
    "orange": "#f08020", "pink": "#f090b0", "purple": "#8040a8", "red": "#d02028",
    "white": "#ffffff", "yellow": "#f8e030",
}  # fmt: skip
MOVES = {
    **{tinge: Move(_TINTS[TERMS[term]], 0.25) for tinge, term in TINGES.items()},
    **{
        word.removesuffix("e") + ending: move.scaled(degree)
        for word, move in _GRADED.items()
        for ending, degree in (("ish", 0.6), ("er", 0.6), ("est", 1.4))
    },
    **_GRADED,
    **dict.fromkeys(["muted", "dusty", "faded", "heather"], _GRADED["dull"]),
    "pastel": _GRADED["pale"],
    "vivid": _GRADED["bright"],
    "cold": _GRADED["cool"],
}
MOVING_WORDS = frozenset(MOVES) | INTENSIFIERS


def first_move(words: Sequence[str]) -> Move | None:
    """Return what the first word does to the colour that the others name, if anything."""
    if words[0] in INTENSIFIERS:
        following = next((word for word in words if word not in INTENSIFIERS), None)
        return MOVES[following].scaled(_AGAIN) if following in MOVES else None
    return MOVES.get(words[0])


def moved(rgb: Floats, moves: Sequence[Move]) -> Floats:
    """Apply each move in full to its row of (n, 3) sRGB colours."""
    return _mixed(rgb, *_as_arrays(moves))


def _as_arrays(moves: Sequence[Move]) -> tuple[Floats, Mask, Floats]:
    """Return the moves' targets in sRGB, which of those stand for a grey, and their amounts."""
    targets = hex_to_rgb(move.target for move in moves)
    is_grey = np.array([move.target == _GREY for move in moves])
    return targets, is_grey, np.array([move.amount for move in moves])


def _mixed(rgb: Floats, targets: Floats, is_grey: Mask, amounts: Floats) -> Floats:
    if is_grey.any():
        targets = targets.copy()
        targets[is_grey] = lab_to_rgb(rgb_to_lab(rgb[is_grey]) * [1, 0, 0])
    mixed: Floats = rgb + amounts[:, None] * (targets - rgb)
    return mixed.clip(0, 1)


def nudged(rgb: Floats, base: Floats, moves: Sequence[Move]) -> Floats:
    """Move each sRGB colour further, until it differs from `base` as much as its move requires.

    Light and dark are measured in lightness alone, and the other words in hue and chroma.
    """
    start = rgb_to_lab(base)
    targets, is_grey, amounts = _as_arrays(moves)
    is_shade = np.array([move.target in ("#ffffff", "#000000") for move in moves])
    channels = np.where(is_shade[:, None], [1, 0, 0], [0, 1, 1])
    usual = (rgb_to_lab(_mixed(base, targets, is_grey, amounts)) - start) * channels
    # Progress is the dot product with the usual move. Where the usual move is tiny, as for "dull
    # grey", no progress is needed.
    squared_length = (usual**2).sum(axis=1)
    needed = np.where(squared_length > 1, _LEAST * squared_length, -np.inf)
    # Nothing is darker than black, so "deep black" is black.
    rgb = np.where((is_shade & ~usual.any(axis=1))[:, None], base, rgb)
    rows = np.arange(len(rgb))
    for _ in range(_MOST_NUDGES):
        progress = ((rgb_to_lab(rgb[rows]) - start[rows]) * usual[rows]).sum(axis=1)
        rows = rows[progress < needed[rows]]
        if not len(rows):
            break
        rgb[rows] = _mixed(rgb[rows], targets[rows], is_grey[rows], _NUDGE * amounts[rows])
    return rgb
