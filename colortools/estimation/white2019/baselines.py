"""The paper's baselines: a mean or a kernel density (KDE) for each name that training saw."""

from collections.abc import Sequence

import numpy as np

from colortools.arrays import Floats
from colortools.color.spaces import rgb_to_hsv
from colortools.estimation.families import Families
from colortools.estimation.gamut_cells import shipped_cells
from colortools.estimation.modelfile import Arrays, pack_texts, unpack_texts
from colortools.estimation.observations import Observations, exact_name
from colortools.estimation.prediction import Prediction
from colortools.estimation.white2019.base import PaperModel
from colortools.estimation.white2019.histograms import (
    HsvDistributions,
    binned,
    circular_features,
    from_circular,
    smoothed,
)
from colortools.names.parse.parser import Color


def train_baseline(data: Observations, encoder: str) -> Arrays:
    names = pack_texts(data.names)
    if encoder == "mean":
        return {"names": names, "means": from_circular(mean_features(data))}
    return {"names": names, "histograms": smoothed(counts_by_name(data))}


def mean_features(data: Observations) -> Floats:
    """Give each name the mean of its colours' `circular_features`, as (names, 4)."""
    means: Floats = np.add.reduceat(circular_features(data.rgb), data.starts) / data.counts[:, None]
    return means


def counts_by_name(data: Observations) -> Floats:
    return binned(rgb_to_hsv(data.rgb), data.groups, len(data.names))


class Baseline(PaperModel):
    names_at_once = 128

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self._rows = {name: row for row, name in enumerate(unpack_texts(arrays["names"]))}
        self.has_distributions = "histograms" in arrays
        self.cells = shipped_cells()

    def tokens(self, text: str) -> tuple[list[str], list[str]]:
        name = exact_name(text)
        return ([name], []) if name in self._rows else ([], [name])

    def predict(self, colors: Sequence[Color], families: Families) -> Prediction:
        rows, basis = [self._rows[color.words[0]] for color in colors], ["listed"] * len(colors)
        if not self.has_distributions:
            return Prediction(self._arrays["means"][rows], basis=basis)
        distributions = HsvDistributions(self._arrays["histograms"][rows, None])
        return Prediction(distributions.mean(), distributions, basis)
