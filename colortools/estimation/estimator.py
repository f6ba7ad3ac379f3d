"""Estimate colours from names, with the built-in model or one from ct-train."""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from colortools.arrays import Floats, Ints
from colortools.color.difference import delta_e
from colortools.color.spaces import hex_to_lab, hsv_to_rgb, rgb_to_hex, rgb_to_lab
from colortools.errors import SettingError
from colortools.estimation.modelfile import BUILT_IN, ModelFile, not_a_model
from colortools.estimation.prediction import Model, Prediction, Reading
from colortools.names.colorwords import BASIC_TERMS
from colortools.records.record import Record

# Not the slash of "1/2", "w/ gold" or "w/o".
_SLASH = re.compile(r"(?<!\b[wW])(?:(?<!\d)/|/(?!\d))|\|")
CHANNELS = ("hue", "saturation", "value")


def colors_in(name: str) -> list[str]:
    """A catalogue's "Red/Black" is two colours."""
    if "/" not in name and "|" not in name:
        return [name]
    return [part for part in _SLASH.split(name) if part.strip()] or [name]


@dataclass
class Block:
    """A prediction for some of the names: `names[i]` has row `rows[i]` in it."""

    prediction: Prediction
    names: Ints
    rows: Ints


@dataclass(frozen=True)
class Extras:
    """The options of ct-estimate that add fields."""

    distribution: bool = False
    samples: int = 0
    seed: int = 0


class Estimator:
    def __init__(self, path: str | Path | None = None) -> None:
        self.label = "built-in" if path is None else Path(path).stem
        stored = ModelFile.read(path or BUILT_IN)
        try:
            self.model = _open_model(stored)
            if path is not None:
                _check(self.model, stored)
        except (KeyError, ValueError, IndexError, TypeError, ArithmeticError) as error:
            raise not_a_model(path or BUILT_IN) from error
        self.cells = self.model.cells

    def need_distributions(self, purpose: str) -> None:
        if not self.model.has_distributions:
            raise SettingError(f"{purpose} needs distributions, and {self.label} is a point model")

    def read(self, names: Sequence[str]) -> list[Reading]:
        """The first colour of each name."""
        readings = {name: self.model.read(colors_in(name)[0]) for name in dict.fromkeys(names)}
        return [readings[name] for name in names]

    def blocks(self, readings: Sequence[Reading]) -> Iterator[Block]:
        """Predictions for the readings with evidence. Equal ones are predicted once."""
        distinct: dict[tuple[int, ...], int] = {}
        numbers = np.array(
            [distinct.setdefault(tuple(r.ids), len(distinct)) if r.ids else -1 for r in readings]
        )
        sequences, size = list(distinct), self.model.names_at_once
        for start in range(0, len(sequences), size):
            names = np.flatnonzero((numbers >= start) & (numbers < start + size))
            prediction = self.model.predict(sequences[start : start + size])
            yield Block(prediction, names, numbers[names] - start)

    def cell_shares(self, names: Sequence[str]) -> Floats:
        """(n, k): each name's distribution over `cells`. All zero where there is no evidence."""
        shares = np.zeros((len(names), len(self.cells.volumes)), np.float32)
        for block in self.blocks(self.read(names)):
            assert block.prediction.distributions
            shares[block.names] = block.prediction.distributions.cell_shares()[block.rows]
        return shares

    def estimate(
        self,
        names: Sequence[str],
        colors: Sequence[str | None] | None = None,
        extras: Extras | None = None,
    ) -> list[Record]:
        """The fields of ct-estimate for each name. `colors` are `#rrggbb` or None."""
        extras, colors = extras or Extras(), colors or [None] * len(names)
        readings = self.read(names)
        asked = ["distribution"] * extras.distribution + ["samples"] * bool(extras.samples)
        plain, colored = dict.fromkeys(asked), dict.fromkeys(["delta_e", "fit", *asked])
        results: list[Record] = [
            {
                "estimate": None,
                "family": None,
                "spread": None,
                "unknown_words": list(reading.unknown),
                "read_as": reading.mended,
                "other_estimates": [],
                **(colored if color else plain),
            }
            for reading, color in zip(readings, colors, strict=True)
        ]
        for block in self.blocks(readings):
            chosen = block.names.tolist()
            self._fill(block, [results[i] for i in chosen], [colors[i] for i in chosen])
            if asked:
                for index, row in zip(chosen, block.rows.tolist(), strict=True):
                    results[index].update(
                        _extra_fields(block.prediction, row, names[index], extras)
                    )
        for result in results if extras.distribution else ():
            result["distribution_model"] = self.label
        others = [(i, part) for i, name in enumerate(names) for part in colors_in(name)[1:]]
        if others:
            for (i, _), other in zip(others, self.estimate([p for _, p in others]), strict=True):
                results[i]["other_estimates"].append(other["estimate"])
                results[i]["unknown_words"] += other["unknown_words"]
        return results

    def _fill(self, block: Block, results: list[Record], colors: list[str | None]) -> None:
        prediction, cells = block.prediction, self.cells
        codes = rgb_to_hex(hsv_to_rgb(prediction.hsv))
        lab = hex_to_lab(codes)
        spreads: list[float | None] = [None] * len(codes)
        if prediction.distributions is None:
            shares = cells.membership(lab)
        else:
            shares = prediction.distributions.cell_shares()
            spread = prediction.spread
            if spread is None:
                spread = (shares * delta_e(lab[:, None], cells.centres)).sum(axis=1)
            spreads = spread.astype(np.float64).round(1).tolist()
        families = cells.family(shares).tolist()
        for result, row in zip(results, block.rows.tolist(), strict=True):
            result["estimate"] = codes[row]
            result["family"] = BASIC_TERMS[families[row]]
            result["spread"] = spreads[row]
        colored = [index for index, color in enumerate(colors) if color]
        if not colored:
            return
        true, rows = hex_to_lab(filter(None, colors)), block.rows[colored]
        for index, error in zip(colored, delta_e(true, lab[rows]).round(2).tolist(), strict=True):
            results[index]["delta_e"] = error
        if prediction.distributions is not None:
            fits = cells.fit(shares, rows, true).round(6)
            for index, fit in zip(colored, fits.tolist(), strict=True):
                results[index]["fit"] = fit


def _extra_fields(prediction: Prediction, row: int, name: str, extras: Extras) -> Record:
    assert prediction.distributions
    fields: Record = {}
    if extras.distribution:
        histograms = prediction.distributions.histograms(row).astype(np.float32)
        fields["distribution"] = dict(zip(CHANNELS, histograms, strict=True))
    if extras.samples:
        # Seeded by the name, so that a row's draws do not depend on the rows before it.
        random = np.random.default_rng([extras.seed, zlib.crc32(name.encode())])
        hsv = prediction.distributions.sample(row, extras.samples, random)
        fields["samples"] = rgb_to_hex(hsv_to_rgb(hsv))
    return fields


def _open_model(stored: ModelFile) -> Model:
    encoder = stored.settings["encoder"]
    if encoder == "lexicon":
        from colortools.estimation.lexicon.model import LexiconModel

        return LexiconModel(stored.arrays)
    if encoder in ("mean", "kde"):
        from colortools.estimation.white2019.baselines import Baseline

        return Baseline(stored.arrays)
    from colortools.estimation.white2019.model import NetworkModel

    return NetworkModel(stored.arrays, encoder, stored.settings["head"])


def _check(model: Model, stored: ModelFile) -> None:
    """Arrays that do not belong together fail here, and not halfway through a list."""
    if not all(np.isfinite(array).all() for array in stored.arrays.values()):
        raise ValueError
    listed = stored.arrays["words" if "words" in stored.arrays else "names"]
    last = int(np.count_nonzero(listed == ord("\n")))
    rgb_to_lab(hsv_to_rgb(model.predict([(last,)]).hsv))
