"""The typical colour of a name in the survey: where people were likeliest to use it.

The survey showed colours drawn evenly from the RGB cube. So the mean of "white" is a pale grey,
since no colour lies beyond white, while the chance of being called white peaks at the corner.
"""

import itertools

import numpy as np
from scipy.special import ndtr

MOST_COLORS = 3000
STEPS = np.array(list(itertools.product((-1, 0, 1), repeat=3)))


def focus(rgb: np.ndarray) -> np.ndarray:
    """Find the peak of a kernel density of (n, 3) colours, corrected at the edges of the cube."""
    rgb = rgb[:: -(-len(rgb) // MOST_COLORS)]
    peak = np.median(rgb, axis=0)
    # Scott's rule on a robust spread, doubled: a peak needs more smoothing than a density does.
    spread = 1.48 * np.median(np.abs(rgb - peak), axis=0)
    width = 2 * np.maximum(spread, 0.02) * len(rgb) ** (-1 / 7)

    def density(points: np.ndarray) -> np.ndarray:
        near = np.exp(-0.5 * (((points[:, None] - rgb) / width) ** 2).sum(axis=2)).sum(axis=1)
        return near / (ndtr((1 - points) / width) - ndtr(-points / width)).prod(axis=1)

    for step in np.repeat([0.5, 0.25, 0.12, 0.06, 0.03], 3):
        points = (peak + STEPS * step * width).clip(0, 1)
        peak = points[density(points).argmax()]
    return peak
