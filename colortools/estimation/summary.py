"""The totals of --summary: a model's errors and perplexity over rows that have colours."""

from collections.abc import Sequence

import numpy as np

from colortools.color.difference import delta_e
from colortools.color.spaces import (
    hex_to_lab,
    hex_to_rgb,
    hsv_to_rgb,
    rgb_to_hex,
    rgb_to_hsv,
    rgb_to_lab,
)
from colortools.errors import ColortoolsError
from colortools.estimation.estimator import Estimator
from colortools.estimation.prediction import BINS
from colortools.records.record import Record


class ErrorTotals:
    def __init__(self, estimator: Estimator) -> None:
        self._estimator = estimator
        self._rows = self._estimated = 0
        self._sums = dict.fromkeys(["log_loss", "mse", "mse_paper", "delta_e"], 0.0)

    def add(self, names: Sequence[str], colors: Sequence[str]) -> None:
        self._rows += len(names)
        rgb = hex_to_rgb(colors)
        for prediction, places, rows in self._estimator.predictions(names):
            self._estimated += len(places)
            observed = rgb_to_hsv(rgb[places])
            error = prediction.hsv[rows] - observed
            hue, rest = error[:, 0], np.square(error[:, 1:]).sum()
            self._sums["mse"] += np.square(hue - np.rint(hue)).sum() + rest
            # White et al. wrap hue one way only.
            self._sums["mse_paper"] += np.minimum(hue**2, (hue - 1) ** 2).sum() + rest
            swatches = hex_to_lab(rgb_to_hex(hsv_to_rgb(prediction.hsv)))[rows]
            self._sums["delta_e"] += delta_e(rgb_to_lab(rgb[places]), swatches).sum()
            if prediction.distributions:
                probability = prediction.distributions.bin_probability(rows, observed)
                self._sums["log_loss"] -= np.log(probability).sum()

    def record(self) -> Record:
        if not self._rows:
            raise ColortoolsError("too few rows: --summary needs names with colours")
        count = self._estimated
        means = {key: float(total / count) if count else None for key, total in self._sums.items()}
        log_loss = means.pop("log_loss")
        has_perplexity = log_loss is not None and self._estimator.model.has_distributions
        return {
            "model": self._estimator.label,
            "n": count,
            "n_unestimated": self._rows - count,
            "perplexity": float(np.exp(log_loss or 0) / BINS**3) if has_perplexity else None,
            **means,
        }
