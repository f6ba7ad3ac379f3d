"""Open a model file of any kind and any format version."""

import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from colortools.arrays import Floats
from colortools.errors import SettingError
from colortools.estimation.families import basic_families
from colortools.estimation.fit import FitScorer
from colortools.estimation.gamut_cells import Cells, shipped_cells
from colortools.estimation.lexicon.memory import empty_memory
from colortools.estimation.lexicon.model import Lexicon, LexiconModel
from colortools.estimation.modelfile import (
    BUILT_IN,
    GOODS,
    Arrays,
    ModelFile,
    not_a_model,
    pack_texts,
    unpack_texts,
)
from colortools.estimation.prediction import Model
from colortools.names.parse.parser import Color, Parser


class LoadedModel:
    """An opened model file. Its `lexicon` is None if it is one of the models of White et al."""

    def __init__(self, path: str | Path) -> None:
        stored = ModelFile.read(path)
        try:
            self._arrays = _upgraded(stored)
            is_lexicon = stored.settings["encoder"] == "lexicon"
            self.lexicon = Lexicon(self._arrays, stored.version) if is_lexicon else None
            self._default = (
                LexiconModel(self.lexicon, Parser()) if self.lexicon else _paper_model(stored)
            )
            if path != BUILT_IN:
                self._check()
        except (KeyError, ValueError, IndexError, TypeError, ArithmeticError) as error:
            raise not_a_model(path) from error

    def need_lexicon(self, flags: str) -> None:
        if not self.lexicon:
            raise SettingError(f"{flags} need a model of the built-in kind; leave out --model")

    def model(self, parser: Parser, trade: str | None, like: Sequence[tuple[str, str]]) -> Model:
        """Make the model for one run. `like` has the (name, hex) rows of a palette to lean to."""
        if not self.lexicon:
            return self._default
        number = self._number_of(trade)
        model = LexiconModel(self.lexicon, parser, number)
        if not like:
            return model
        from colortools.estimation.lexicon.palette import fitted_tilt

        tilt = fitted_tilt(model, like, self._arrays["palette"][number])
        return LexiconModel(self.lexicon, parser, number, tilt)

    def fit_scorer(self, trade: str | None) -> FitScorer:
        number = self._number_of(trade)
        arrays = self._arrays
        return FitScorer(self._default.cells, arrays["palette"][number], arrays["ratios"][number])

    def _number_of(self, trade: str | None) -> int:
        trades = self.lexicon.trades if self.lexicon else [GOODS]
        if (trade or GOODS) not in trades:
            raise SettingError(
                f"this model knows no trade {trade!r}; leave out --trade, or train it again"
            )
        return trades.index(trade or GOODS)

    def _check(self) -> None:
        """Arrays that do not belong together fail here, and not halfway through a list."""
        arrays = self._arrays
        if not all(np.isfinite(array).all() for array in arrays.values()):
            raise ValueError
        last = unpack_texts(arrays["words" if "words" in arrays else "names"])[-1]
        if self.lexicon:
            self.lexicon.memory.points(np.array([len(arrays["memory.keys"]) - 1]), 0)
        prediction = self._default.predict([Color((last,))], basic_families(self._default.cells))
        if prediction.distributions:
            self.fit_scorer(None).fits(
                prediction.distributions, np.zeros(1, np.intp), np.zeros((1, 3))
            )


def open_model(path: str | Path | None) -> LoadedModel:
    """Open a model file, or the built-in one. It is read again only if the file has changed."""
    status = os.stat(path or BUILT_IN)
    return _opened(path or BUILT_IN, status.st_ino, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=2)
def _opened(path: str | Path, *cache_key: int) -> LoadedModel:
    return LoadedModel(path)


def _upgraded(stored: ModelFile) -> Arrays:
    """Return the arrays in the current format. An older model ranks `fit` as the built-in does."""
    arrays = dict(stored.arrays)
    if "ratios" not in arrays or stored.version < 3:
        with np.load(BUILT_IN) as built_in:
            arrays |= {key: built_in[key] for key in ("palette", "ratios")}
        if "centres" in arrays:
            arrays["palette"] = _in_other_cells(arrays["palette"], Cells.from_arrays(arrays))
    if stored.version < 3 and stored.settings["encoder"] == "lexicon":
        lacking = {
            **empty_memory(),
            "memory.tables": np.zeros(len(arrays.get("memory.weights", ())), np.uint8),
            "mute": np.zeros(0, np.uint32),
            "trades": pack_texts([GOODS]),
            "trade_hidden": np.zeros((1, 1), np.float32),
            "trade_output": np.zeros((1, 1), np.float32),
        }
        arrays = lacking | arrays
    return arrays


def _in_other_cells(palettes: Floats, cells: Cells) -> Floats:
    """Convert shares of the shipped cells into shares of an older model's own cells."""
    shipped = shipped_cells()
    densities = palettes / shipped.volumes
    shares: Floats = densities[:, shipped.nearest(cells.centres)] * cells.volumes
    shares /= shares.sum(axis=1, keepdims=True)
    return shares


def _paper_model(stored: ModelFile) -> Model:
    from colortools.estimation.white2019.baselines import Baseline
    from colortools.estimation.white2019.model import NetworkModel

    encoder = stored.settings["encoder"]
    if encoder in ("mean", "kde"):
        return Baseline(stored.arrays)
    return NetworkModel(stored.arrays, encoder, stored.settings["head"])
