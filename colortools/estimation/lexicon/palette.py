"""Adapt a model to a list's palette: make-up is all browns, and filament all brights."""

import math
from collections.abc import Sequence

import numpy as np

from colortools.arrays import Floats
from colortools.color.spaces import hex_to_lab
from colortools.estimation.families import basic_families
from colortools.estimation.gamut_cells import Cells, softmax
from colortools.estimation.prediction import Model

_MOST_FITTED = 2000
# The prior on the log of the tilt is a Gaussian process over the cells. Its kernel is the sum of
# these two, each given as (length scale in CIEDE2000, amplitude).
_SCALES = ((25.0, 0.8), (9.0, 0.35))
_STEPS = 6


def fitted_tilt(model: Model, like: Sequence[tuple[str, str]], palette: Floats) -> Floats:
    """Fit a factor for each cell that turns the expected colours into those of the `like` rows.

    The rows are (name, hex). The model expects what each name says, or `palette` if the name says
    nothing.
    """
    sample = like[:: math.ceil(len(like) / _MOST_FITTED)]
    expected = np.tile(palette, (len(sample), 1))
    parsed = (model.estimable_part(model.parse(name)) for name, _ in sample)
    colors = {row: each.colors[0] for row, each in enumerate(parsed) if each.colors}
    if colors:
        prediction = model.predict(list(colors.values()), basic_families(model.cells))
        assert prediction.distributions
        expected[list(colors)] = prediction.distributions.cell_shares()
    observed = model.cells.membership(hex_to_lab(color for _, color in sample))
    return _likeliest_factors(expected, observed, model.cells)


def _likeliest_factors(expected: Floats, observed: Floats, cells: Cells) -> Floats:
    """Find the posterior mode by Newton's method. A short list moves it little from the prior."""
    prior = sum(size**2 * np.exp(-((cells.distances / span) ** 2)) for span, size in _SCALES)
    logs, counts = np.log(expected + 1e-9), observed.sum(axis=0)
    tilt = np.zeros(len(counts))
    for _ in range(_STEPS):
        shares = softmax((logs + tilt).astype(np.float32))
        curvature = np.diag(shares.sum(axis=0)) - shares.T @ shares
        target = curvature @ tilt + counts - shares.sum(axis=0)
        step = prior @ np.linalg.solve(np.eye(len(tilt)) + curvature @ prior, target) - tilt
        tilt += step / max(1, np.abs(step).max() / 2.5)
    factors: Floats = np.exp(tilt - tilt.max()).astype(np.float32)
    return factors
