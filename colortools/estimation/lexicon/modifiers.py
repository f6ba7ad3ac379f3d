"""What "dark", "pale", "warm" and "reddish" do to a colour, whatever the colour."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from colortools.arrays import Floats
from colortools.color.spaces import lab_to_rgb, rgb_to_lab
from colortools.names.colorwords import COLOR_WORDS


class Move(NamedTuple):
    """`lightness` is the share of the way to white, or below zero to black. `chroma` is the share
    gained, `warmth` Lab units towards orange, and `pull` the share of the way to another hue.

    `fading` is chroma that is usually lost too, though the word does not promise it.
    """

    lightness: float = 0.0
    chroma: float = 0.0
    warmth: float = 0.0
    pull: float = 0.0
    fading: float = 0.0

    def scaled(self, factor: float) -> "Move":
        return Move(*(factor * amount for amount in self))


_LIGHT, _DARK = Move(lightness=0.42, fading=0.3), Move(lightness=-0.33, fading=0.15)
_PALE, _DEEP = Move(lightness=0.52, chroma=-0.5), Move(lightness=-0.3)
_BRIGHT, _DULL = Move(chroma=0.3), Move(chroma=-0.35)
_WARM, _COOL = Move(warmth=8), Move(warmth=-8)
TINGE = Move(pull=0.25)

_PLAIN = {
    "light": _LIGHT, "dark": _DARK, "pale": _PALE, "deep": _DEEP, "warm": _WARM, "cool": _COOL,
    "cold": _COOL, "bright": _BRIGHT, "dull": _DULL, "grey": _DULL, "black": _DARK, "white": _PALE,
}  # fmt: skip
MOVES = {
    **{word: move for word, move in _PLAIN.items() if word not in COLOR_WORDS},
    "pastel": _PALE,
    "vivid": _BRIGHT,
    "muted": _DULL,
    "dusty": _DULL,
    "faded": _DULL,
    **{
        word.removesuffix("e") + ending: move.scaled(degree)
        for word, move in _PLAIN.items()
        for ending, degree in (("ish", 0.6), ("er", 0.6), ("est", 1.4))
    },
}
INTENSIFIERS = frozenset({"very", "extra", "ultra", "super", "really", "extremely", "much"})
# "Very dark" is "dark" once more, at this strength.
AGAIN = 0.8
# Reddish, bluer and yellowy, each with its colour word.
TINGES = {
    form: word
    for word in COLOR_WORDS
    for stem in (word, word.removesuffix("e"), word + word[-1])
    for form in (stem + "ish", stem + "er", stem + "y")
    if form not in MOVES and (form.endswith("ish") or form in COLOR_WORDS)
}
# In the models that we train, a modified colour has gone at least this share of the usual way.
LEAST = 0.28
_ORANGE = np.array([0.45, 0.89])


def moved(base: Floats, moves: Sequence[Move], toward: Floats) -> Floats:
    """The usual result of each move. `toward` is the colour that pulls; all are (n, 3) Lab."""
    amounts = np.array(moves)
    result = base + _promised(base, amounts, toward)
    result[:, 1:] *= 1 - amounts[:, 4:]
    return _in_gamut(result, amounts)


def kept_to_promise(
    lab: Floats, least: float, base: Floats, moves: Sequence[Move], toward: Floats
) -> Floats:
    """`lab`, moved on where it has gone less than `least` of the way that the word says."""
    amounts = np.array(moves)
    promised, result = _promised(base, amounts, toward), lab.copy()
    sign = np.sign(amounts[:, 0])
    short_by = least * np.abs(promised[:, 0]) - sign * (lab - base)[:, 0]
    result[:, 0] += sign * np.maximum(short_by, 0)
    way = promised[:, 1:]
    gone = ((lab - base)[:, 1:] * way).sum(axis=1) / ((way**2).sum(axis=1) + 1e-12)
    result[:, 1:] += np.maximum(least - gone, 0)[:, None] * way
    return _in_gamut(result, amounts)


def _promised(base: Floats, amounts: Floats, toward: Floats) -> Floats:
    lightness, chroma, warmth, pull, _ = np.hsplit(amounts, 5)
    room = np.where(lightness > 0, 100 - base[:, :1], base[:, :1])
    hue = base[:, 1:] * chroma + warmth * _ORANGE + pull * (toward - base)[:, 1:]
    return np.hstack([lightness * room, hue])


def _in_gamut(lab: Floats, amounts: Floats) -> Floats:
    """Clipping would undo a change of lightness, so there it is chroma that gives way."""
    lab[:, 0] = lab[:, 0].clip(0, 100)
    for _ in range(24):
        shown = rgb_to_lab(lab_to_rgb(lab))
        outside = (np.abs(shown[:, 0] - lab[:, 0]) > 0.2) & (amounts[:, 0] != 0)
        if not outside.any():
            break
        lab[outside, 1:] *= 0.88
    return shown
