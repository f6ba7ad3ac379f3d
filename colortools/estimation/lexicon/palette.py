"""Adapt a model to a list's palette: make-up is all browns, and filament all brights."""

from collections.abc import Mapping, Sequence

import numpy as np

from colortools.arrays import Floats
from colortools.color.spaces import hex_to_lab
from colortools.estimation.cells import Cells, softmax
from colortools.estimation.lexicon.model import Lexicon, LexiconModel
from colortools.estimation.prediction import Model

_MOST_FITTED = 2000
# The tilt is a Gaussian process over the cells, with these spans in CIEDE2000 and these sizes.
_SCALES = ((25.0, 0.8), (9.0, 0.35))
_STEPS = 6


def adapted(
    lexicon: Lexicon,
    like: Sequence[tuple[str, str]],
    known: Mapping[str, str],
    lang: str | None,
) -> LexiconModel:
    """A model that leans to the palette of these (name, hex) rows."""
    plain, sample = LexiconModel(lexicon, lang=lang), like[:: -(-len(like) // _MOST_FITTED)]
    expected = _expected_shares(plain, [name for name, _ in sample], lexicon.arrays["palette"])
    observed = lexicon.cells.membership(hex_to_lab(color for _, color in sample))
    tilt = _fitted_tilt(expected, observed, lexicon.cells)
    return LexiconModel(lexicon, known, lang, tilt)


def _expected_shares(model: Model, names: Sequence[str], palette: Floats) -> Floats:
    """A row whose name says nothing is expected to follow the model's own palette."""
    shares = np.tile(palette, (len(names), 1))
    parts = {row: each[0] for row, name in enumerate(names) if (each := model.read(name).parts)}
    if parts:
        distributions = model.predict(list(parts.values())).distributions
        assert distributions
        shares[list(parts)] = distributions.cell_shares()
    return shares


def _fitted_tilt(expected: Floats, observed: Floats, cells: Cells) -> Floats:
    """The likeliest factor for each cell, by Newton's method. A short list changes little."""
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
