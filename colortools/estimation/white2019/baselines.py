"""The non-compositional baselines: a mean or a KDE for each name that training saw."""

from collections.abc import Sequence

import numpy as np

from colortools.arrays import Floats
from colortools.color.spaces import rgb_to_hsv
from colortools.estimation.cells import shipped_cells
from colortools.estimation.modelfile import Arrays, pack_texts, unpack_texts
from colortools.estimation.observations import Observations, exact_name
from colortools.estimation.prediction import Prediction, Reading
from colortools.estimation.white2019.histograms import (
    HsvDistributions,
    binned,
    circular_features,
    from_circular,
    smoothed,
)
from colortools.estimation.white2019.reading import Tokens, read_colors


def train_baseline(data: Observations, encoder: str) -> Arrays:
    names = pack_texts(data.names)
    if encoder == "mean":
        return {"names": names, "means": from_circular(mean_features(data))}
    return {"names": names, "histograms": smoothed(counts_by_name(data))}


def mean_features(data: Observations) -> Floats:
    means: Floats = np.add.reduceat(circular_features(data.rgb), data.starts) / data.counts[:, None]
    return means


def counts_by_name(data: Observations) -> Floats:
    return binned(rgb_to_hsv(data.rgb), data.groups, len(data.names))


class Baseline:
    names_at_once = 128

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self._rows = {name: row for row, name in enumerate(unpack_texts(arrays["names"]))}
        self.has_distributions = "histograms" in arrays
        self.cells = shipped_cells()

    def read(self, name: str) -> Reading:
        return read_colors(name, self._row, "listed")

    def _row(self, name: str) -> Tokens:
        row = self._rows.get(exact_name(name))
        return ((), [exact_name(name)]) if row is None else ((row,), [])

    def predict(self, names: Sequence[Sequence[int]]) -> Prediction:
        rows = [ids[0] for ids in names]
        if not self.has_distributions:
            return Prediction(self._arrays["means"][rows])
        distributions = HsvDistributions(self._arrays["histograms"][rows, None])
        return Prediction(distributions.mean(), distributions)
