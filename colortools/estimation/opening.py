"""Open a model file of any kind and any format version."""

import os
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path

import numpy as np

from colortools.errors import SettingError
from colortools.estimation.fit import Judge
from colortools.estimation.modelfile import BUILT_IN, Arrays, ModelFile, not_a_model
from colortools.estimation.prediction import Model


class OpenModel:
    def __init__(self, path: str | Path) -> None:
        stored = ModelFile.read(path)
        self._arrays = arrays = upgraded(stored)
        self._lexicon = None
        try:
            if stored.settings["encoder"] == "lexicon":
                from colortools.estimation.lexicon.model import Lexicon, LexiconModel

                self._lexicon = Lexicon(arrays)
                self._plain: Model = LexiconModel(self._lexicon)
            else:
                self._plain = _paper_model(stored)
            self.judge = Judge(self._plain.cells, arrays["palette"], arrays["ratios"])
            if path != BUILT_IN:
                self._check()
        except (KeyError, ValueError, IndexError, TypeError, ArithmeticError) as error:
            raise not_a_model(path) from error

    def model(
        self, known: Mapping[str, str], like: Sequence[tuple[str, str]], lang: str | None
    ) -> Model:
        if not (known or like or lang):
            return self._plain
        if self._lexicon is None:
            raise SettingError(
                "--known, --like and --lang need a model of the built-in kind; leave out --model"
            )
        if like:
            from colortools.estimation.lexicon.palette import adapted

            return adapted(self._lexicon, like, known, lang)
        from colortools.estimation.lexicon.model import LexiconModel

        return LexiconModel(self._lexicon, known, lang)

    def _check(self) -> None:
        """Arrays that do not belong together fail here, and not halfway through a list."""
        if not all(np.isfinite(array).all() for array in self._arrays.values()):
            raise ValueError
        listed = self._arrays["words" if "words" in self._arrays else "names"]
        last = int(np.count_nonzero(listed == ord("\n")))
        part: object = (last,)
        if self._lexicon:
            from colortools.estimation.lexicon.phrases import Phrase

            part = Phrase((last,), len(self._lexicon.memory.counts) - 1)
            if min(len(self._arrays["uses"]), len(self._arrays["costs"])) <= last:
                raise ValueError
        if distributions := self._plain.predict([part]).distributions:
            self.judge.fits(distributions, np.zeros(1, np.intp), np.zeros((1, 3)))


def open_model(path: str | Path | None) -> OpenModel:
    """Opened once for as long as the file stays the same."""
    status = os.stat(path or BUILT_IN)
    return _opened(path or BUILT_IN, status.st_ino, status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=2)
def _opened(path: str | Path, *identity: int) -> OpenModel:
    return OpenModel(path)


def upgraded(stored: ModelFile) -> Arrays:
    """The arrays, with what format 1 and the paper's models lack.

    They rank fits as the built-in model does. A lexicon's uses follow from its words' costs, and
    its modifiers are left as it learned them, so that it gives the swatches that it always gave.
    """
    arrays = dict(stored.arrays)
    if "ratios" not in arrays:
        with np.load(BUILT_IN) as built_in:
            arrays |= {key: built_in[key] for key in ("palette", "ratios")}
    if "costs" in arrays and "uses" not in arrays:
        arrays["uses"] = (100_000 * np.exp(-arrays["costs"])).astype(np.uint32)
        arrays["mute"], arrays["least_move"] = np.zeros(0, np.uint32), np.array(-1e9)
    return arrays


def _paper_model(stored: ModelFile) -> Model:
    from colortools.estimation.white2019.baselines import Baseline
    from colortools.estimation.white2019.model import NetworkModel

    encoder = stored.settings["encoder"]
    if encoder in ("mean", "kde"):
        return Baseline(stored.arrays)
    return NetworkModel(stored.arrays, encoder, stored.settings["head"])
