"""Find the sRGB colours that lie farthest from any listed one.

The 16.7 million colours are searched as cubes. A cube is split while its middle's distance from the
list, plus its own radius, could beat the best colour so far by 2%. The best is then moved uphill.
"""

import itertools
from collections.abc import Iterator

import numpy as np

from colortools.arrays import Floats, Ints
from colortools.color.difference import delta_e
from colortools.color.nearest import ColorIndex
from colortools.color.spaces import rgb_to_hex, rgb_to_lab

_WORTH_FINDING = 1.02
_CORNERS = np.array(list(itertools.product((0, 1), repeat=3)))
# The first step is none.
_STEPS = np.array(list(itertools.product((0, -1, 1, -3, 3), repeat=3)))
# `low` is the darkest corner, from 0 to 255, and `lab` the middle. `other` is a listed colour near
# the middle, at `distance`. Until the list is searched it is that of the cube's parent.
_CUBE = np.dtype(
    [
        ("low", int, 3),
        ("side", int),
        ("lab", float, 3),
        ("radius", float),
        ("other", int),
        ("distance", float),
    ]
)


def widest_gaps(lab: Floats) -> Iterator[str]:
    """Hex codes, without end. Each counts as listed from then on, so the next lies elsewhere."""
    cubes = _cubes(np.zeros((1, 3), int), np.array([256]), np.array([0]), lab)
    while True:
        index = ColorIndex(lab)
        cubes, best = _search(cubes, lab, index)
        rgb = _climb(best["low"] + best["side"] // 2, index) / 255
        yield rgb_to_hex(rgb)[0]

        distances = delta_e(cubes["lab"], rgb_to_lab(rgb))
        nearer = distances < cubes["distance"]
        cubes["distance"][nearer], cubes["other"][nearer] = distances[nearer], len(lab)
        lab = np.vstack([lab, rgb_to_lab(rgb)])


def _search(cubes: np.ndarray, lab: Floats, index: ColorIndex) -> tuple[np.ndarray, np.void]:
    """The cubes, split as far as was needed, and the one whose middle is the widest gap."""
    best = np.zeros(1, _CUBE)[0]
    # Each round copies all the cubes, so it takes more of them as they grow in number.
    while len(chosen := _hopeful(cubes, best["distance"])[: 64 + len(cubes) // 128]):
        tried = cubes[chosen]
        rows, distances = index.nearest(tried["lab"])
        tried["other"], tried["distance"] = rows[:, 0], distances[:, 0]
        best = max(best, tried[distances.argmax()], key=lambda cube: cube["distance"])
        splitting = _hopeful(tried, best["distance"])
        cubes[chosen] = tried
        cubes = np.concatenate([np.delete(cubes, chosen[splitting]), _split(tried[splitting], lab)])
    return cubes, best


def _climb(rgb: Ints, index: ColorIndex) -> Ints:
    """Step away from the list for as long as that widens the gap."""
    while True:
        around = np.clip(rgb + _STEPS, 0, 255)
        best = index.nearest(rgb_to_lab(around / 255))[1].argmax()
        if best == 0:
            return rgb
        rgb = around[best]


def _hopeful(cubes: np.ndarray, to_beat: float) -> Ints:
    """The cubes that may hold a wider gap, the most hopeful first."""
    hopes = cubes["distance"] + cubes["radius"]
    hopeful = np.flatnonzero(hopes > to_beat * _WORTH_FINDING)
    return hopeful[np.argsort(-hopes[hopeful], kind="stable")]


def _split(cubes: np.ndarray, lab: Floats) -> np.ndarray:
    parents = cubes.repeat(len(_CORNERS))
    sides = parents["side"] // 2
    lows = parents["low"] + np.tile(_CORNERS, (len(cubes), 1)) * sides[:, None]
    return _cubes(lows, sides, parents["other"], lab)


def _cubes(lows: Ints, sides: Ints, others: Ints, lab: Floats) -> np.ndarray:
    cubes = np.empty(len(lows), _CUBE)
    cubes["low"], cubes["side"], cubes["other"] = lows, sides, others
    cubes["lab"] = rgb_to_lab((lows + sides[:, None] // 2) / 255)
    corners = rgb_to_lab((lows[:, None] + _CORNERS * (sides[:, None, None] - 1)) / 255)
    cubes["radius"] = delta_e(cubes["lab"][:, None], corners).max(axis=1) * (sides > 1)
    cubes["distance"] = delta_e(cubes["lab"], lab[others])
    return cubes
