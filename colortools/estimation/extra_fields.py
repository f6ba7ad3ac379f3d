"""The fields that --distribution and --samples add."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from colortools.color.spaces import HSV_CHANNELS, hsv_to_rgb, rgb_to_hex
from colortools.estimation.prediction import PredictedNames
from colortools.records.record import Columns


@dataclass(frozen=True)
class ExtraFields:
    """The values of the flags --distribution, --samples and --seed."""

    distribution: bool = False
    samples: int = 0
    seed: int = 0

    def empty_columns(self, row_count: int, model_label: str) -> Columns:
        """Make the columns, filled with what a name that says no colour has in them."""
        columns: Columns = {}
        if self.distribution:
            columns["distribution"] = [None] * row_count
        if self.samples:
            columns["samples"] = [None] * row_count
        if self.distribution:
            columns["distribution_model"] = [model_label] * row_count
        return columns

    def fill(self, columns: Columns, names: Sequence[str], predicted: PredictedNames) -> None:
        """Put the values of the predicted names into the columns."""
        if not columns:
            return
        distributions = predicted.prediction.distributions
        assert distributions
        places, rows = predicted.places.tolist(), predicted.rows.tolist()
        if self.distribution:
            for place, row in zip(places, rows, strict=True):
                histograms = distributions.histograms(row).astype(np.float32)
                columns["distribution"][place] = dict(zip(HSV_CHANNELS, histograms, strict=True))
        if count := self.samples:
            drawn = []
            for place, row in zip(places, rows, strict=True):
                # The name is the seed, so that a row's draws do not depend on the rows before it.
                random = np.random.default_rng((self.seed, zlib.crc32(names[place].encode())))
                drawn.append(distributions.sample(row, count, random))
            codes = rgb_to_hex(hsv_to_rgb(np.concatenate(drawn)))
            for number, place in enumerate(places):
                columns["samples"][place] = codes[number * count : (number + 1) * count]
