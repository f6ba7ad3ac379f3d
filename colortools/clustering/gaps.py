"""Find the sRGB colours that lie farthest from any listed one.

The 16.7 million colours are searched by branch and bound, as cubes. A cube's colours are hardly
farther from the list than its middle is, plus its radius. A threshold is lowered step by step, and
only the cubes that may pass it are split. So one search serves all the gaps of about one width.
"""

import itertools
from collections.abc import Iterator

import numpy as np

from colortools.arrays import Floats, Ints, Mask
from colortools.color.difference import delta_e
from colortools.color.nearest import ColorIndex
from colortools.color.spaces import rgb_to_hex, rgb_to_lab

# No two sRGB colours are this far apart in CIEDE2000.
_FIRST_THRESHOLD = 120.0
_THRESHOLD_STEP = 0.98
# A cube is not split for the sake of a gap that is wider by less than this factor.
_WORTH_FINDING = 1.01
_CORNERS = np.array(list(itertools.product((0, 1), repeat=3)))
# These are the steps that `_climb` tries in sRGB. The first stays where it is.
_MOVES = np.array(list(itertools.product((0, -1, 1, -3, 3), repeat=3)))
# A cube's `corner` is its darkest colour, with channels from 0 to 255. `near` is the listed colour
# that was nearest when the cube, or else its parent, was last measured. `distance` runs from the
# cube's `middle` to that colour.
_CUBE = np.dtype(
    [
        ("corner", np.int16, 3),
        ("side", np.int16),
        ("middle", float, 3),
        ("radius", float),
        ("near", float, 3),
        ("distance", float),
    ]
)


def widest_gaps(lab: Floats) -> Iterator[str]:
    """Yield the hex code of the widest gap, then the next, without end.

    Each gap counts as a listed colour from then on, so the next one lies elsewhere.
    """
    listed = _Listed(lab)
    cubes, threshold = _cubes(np.zeros((1, 3), int), np.array([256]), lab[:1]), _FIRST_THRESHOLD
    while True:
        threshold *= _THRESHOLD_STEP
        cubes = _refined(cubes, threshold, listed)
        wide = cubes[cubes["distance"] > threshold]
        while len(wide):
            widest = wide[wide["distance"].argmax()]
            rgb = _climb(widest["corner"] + widest["side"] // 2, listed) / 255
            yield rgb_to_hex(rgb[None])[0]
            listed.add(rgb_to_lab(rgb[None]))
            wide["distance"] = np.minimum(
                wide["distance"], delta_e(wide["middle"], rgb_to_lab(rgb))
            )
            wide = wide[wide["distance"] > threshold]


class _Listed:
    """The list's colours and the gaps found so far. A new gap rebuilds only the gaps' index."""

    def __init__(self, lab: Floats) -> None:
        self._parts = [(lab, ColorIndex(lab))]
        self._gaps = lab[:0]

    def add(self, lab: Floats) -> None:
        self._gaps = np.vstack([self._gaps, lab])
        self._parts[1:] = [(self._gaps, ColorIndex(self._gaps))]

    def nearest(self, queries: Floats) -> tuple[Floats, Floats]:
        """Find each query's nearest colour, in Lab, and its distance."""
        near, least = np.empty_like(queries), np.full(len(queries), np.inf)
        for lab, index in self._parts:
            rows, distances = index.nearest(queries)
            is_nearer = distances[:, 0] < least
            near[is_nearer], least[is_nearer] = lab[rows[is_nearer, 0]], distances[is_nearer, 0]
        return near, least


def _refined(cubes: np.ndarray, threshold: float, listed: _Listed) -> np.ndarray:
    """Measure each cube that may hold a gap over the threshold, and split it if it still may."""

    def may_hold_more(cubes: np.ndarray) -> Mask:
        return np.asarray(cubes["distance"] + cubes["radius"] > threshold * _WORTH_FINDING)

    done = []
    while len(cubes):
        is_open = may_hold_more(cubes) | (cubes["distance"] > threshold)
        done.append(cubes[~is_open])
        cubes = cubes[is_open]
        cubes["near"], cubes["distance"] = listed.nearest(cubes["middle"])
        is_split = may_hold_more(cubes) & (cubes["radius"] > threshold * (_WORTH_FINDING - 1))
        done.append(cubes[~is_split])
        cubes = _split(cubes[is_split])
    return np.concatenate(done)


def _climb(rgb: Ints, listed: _Listed) -> Ints:
    """Move `rgb`, with channels from 0 to 255, away from the list for as long as the gap widens."""
    while True:
        around = np.clip(rgb + _MOVES, 0, 255)
        best = listed.nearest(rgb_to_lab(around / 255))[1].argmax()
        if best == 0:
            return rgb
        rgb = around[best]


def _split(cubes: np.ndarray) -> np.ndarray:
    parents = cubes.repeat(len(_CORNERS))
    sides = parents["side"] // 2
    corners = parents["corner"] + np.tile(_CORNERS, (len(cubes), 1)) * sides[:, None]
    return _cubes(corners, sides, parents["near"])


def _cubes(corners: Ints, sides: Ints, near: Floats) -> np.ndarray:
    cubes = np.zeros(len(corners), _CUBE)
    cubes["corner"], cubes["side"], cubes["near"] = corners, sides, near
    cubes["middle"] = rgb_to_lab((corners + sides[:, None] // 2) / 255)
    cubes["distance"] = delta_e(cubes["middle"], near)
    big = sides > 1
    ends = rgb_to_lab((corners[big, None] + _CORNERS * (sides[big, None, None] - 1)) / 255)
    cubes["radius"][big] = delta_e(cubes["middle"][big, None], ends).max(axis=1)
    return cubes
