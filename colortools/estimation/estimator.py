"""Estimate colours from names, with the built-in model or one from ct-train."""

import zlib
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from colortools.arrays import Floats, Ints
from colortools.color.difference import delta_e
from colortools.color.spaces import HSV_CHANNELS, hex_to_lab, hsv_to_rgb, rgb_to_hex, rgb_to_lab
from colortools.errors import SettingError
from colortools.estimation.basic_terms import families_of
from colortools.estimation.opening import open_model
from colortools.estimation.prediction import Prediction, Reading
from colortools.records.record import Record

_COMPUTED = (
    *("estimate", "family", "spread", "color_family", "delta_e", "fit"),
    *("distribution", "samples"),
)
# For each of those fields, an array of objects with a place for each name.
_Columns = dict[str, NDArray[Any]]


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
    """`known` records win for their own names, and `like` records show a palette to lean to.

    `lang` is the code of the language that a name is read in where several would do.
    """

    def __init__(
        self,
        path: str | Path | None = None,
        *,
        known: Iterable[Record] = (),
        like: Iterable[Record] = (),
        lang: str | None = None,
    ) -> None:
        self.label = "built-in" if path is None else Path(path).stem
        opened = open_model(path)
        self.model = opened.model(
            {row["name"]: row["hex"] for row in known if row.get("name") and row.get("hex")},
            [(row.get("name") or "", row["hex"]) for row in like if row.get("hex")],
            lang,
        )
        self.cells, self._judge = self.model.cells, opened.judge

    def need_distributions(self, purpose: str) -> None:
        if not self.model.has_distributions:
            raise SettingError(f"{purpose} needs distributions, and {self.label} is a point model")

    def has_seen(self, names: Sequence[str]) -> list[bool]:
        """Whether each very name was among those that the model was trained on."""
        return [reading.basis == "listed" for reading in self._read(names)]

    def blocks(self, names: Sequence[str]) -> Iterator[Block]:
        """Predictions for the names that have a colour; of several colours, for the first."""
        return self._first_parts(self._read(names))

    def cell_shares(self, names: Sequence[str]) -> tuple[Floats, Floats]:
        """Each name's distribution over `cells`, and its estimate in Lab: 0 and NaN for none."""
        shares = np.zeros((len(names), len(self.cells.volumes)), np.float32)
        lab = np.full((len(names), 3), np.nan)
        for block in self.blocks(names):
            assert block.prediction.distributions
            shares[block.names] = block.prediction.distributions.cell_shares()[block.rows]
            lab[block.names] = rgb_to_lab(hsv_to_rgb(block.prediction.hsv))[block.rows]
        return shares, lab

    def estimate(
        self,
        names: Sequence[str],
        colors: Sequence[str | None] | None = None,
        extras: Extras | None = None,
    ) -> list[Record]:
        """The fields of ct-estimate for each name. `colors` are `#rrggbb` or None."""
        if isinstance(names, str):
            raise SettingError(f"estimate takes a list of names; give [{names!r}]")
        extras, colors = extras or Extras(), colors or [None] * len(names)
        readings = self._read(names)
        has_color = np.fromiter(map(bool, colors), bool)
        listed = np.full((len(names), 3), np.nan)
        listed[has_color] = hex_to_lab(filter(None, colors))
        columns: _Columns = {key: np.full(len(names), None) for key in _COMPUTED}
        columns["color_family"][has_color] = families_of(listed[has_color], (), self.cells)
        for block in self._first_parts(readings):
            self._fill(columns, block, readings, listed)
            _fill_extras(columns, block, names, extras)
        results = _records(names, readings, colors, columns)
        for key in ["distribution"] * extras.distribution + ["samples"] * bool(extras.samples):
            for result, value in zip(results, columns[key], strict=True):
                result[key] = value
        for result in results if extras.distribution else ():
            result["distribution_model"] = self.label
        self._fill_others(results, readings)
        return results

    def _read(self, names: Sequence[str]) -> list[Reading]:
        readings = {name: self.model.read(name) for name in dict.fromkeys(names)}
        return [readings[name] for name in names]

    def _first_parts(self, readings: list[Reading]) -> Iterator[Block]:
        return self._blocks([each.parts[0] if each.parts else None for each in readings])

    def _blocks(self, parts: Sequence[Hashable | None]) -> Iterator[Block]:
        """Equal parts are predicted once."""
        distinct: dict[Hashable, int] = {}
        numbers = np.array(
            [-1 if p is None else distinct.setdefault(p, len(distinct)) for p in parts]
        )
        in_order, size = list(distinct), self.model.names_at_once
        for start in range(0, len(in_order), size):
            names = np.flatnonzero((numbers >= start) & (numbers < start + size))
            yield Block(
                self.model.predict(in_order[start : start + size]), names, numbers[names] - start
            )

    def _fill(
        self, columns: _Columns, block: Block, readings: list[Reading], listed: Floats
    ) -> None:
        """`listed` is the Lab of each name's own colour, or NaN."""
        distributions, spread = block.prediction.distributions, block.prediction.spread
        codes = _codes(block.prediction)
        lab = hex_to_lab(codes)
        heads = [readings[index].head for index in block.names.tolist()]
        columns["estimate"][block.names] = np.array(codes, object)[block.rows]
        columns["family"][block.names] = families_of(lab[block.rows], heads, self.cells)
        if distributions and spread is None:
            distances = delta_e(lab[:, None], self.cells.centres)
            spread = (distributions.cell_shares() * distances).sum(axis=1)
        if spread is not None:
            columns["spread"][block.names] = spread[block.rows].astype(float).round(1)
        has_color = ~np.isnan(listed[block.names, 0])
        if not has_color.any():
            return
        judged, rows = block.names[has_color], block.rows[has_color]
        columns["delta_e"][judged] = delta_e(listed[judged], lab[rows]).round(2)
        if distributions:
            columns["fit"][judged] = self._judge.fits(distributions, rows, listed[judged]).round(6)

    def _fill_others(self, results: list[Record], readings: list[Reading]) -> None:
        others = [
            (i, part) for i, r in enumerate(readings) if r.kind == "multi" for part in r.parts[1:]
        ]
        for block in self._blocks([part for _, part in others]) if others else ():
            codes = _codes(block.prediction)
            for place, row in zip(block.names.tolist(), block.rows.tolist(), strict=True):
                others[place] = (others[place][0], codes[row])
        for index, code in others:
            results[index]["other_estimates"].append(code)


def _codes(prediction: Prediction) -> list[str]:
    return rgb_to_hex(hsv_to_rgb(prediction.hsv))


def _records(
    names: Sequence[str], readings: list[Reading], colors: Sequence[str | None], columns: _Columns
) -> list[Record]:
    own = (columns[key].tolist() for key in ("estimate", "family", "spread"))
    results: list[Record] = [
        {
            "estimate": estimate,
            "family": family,
            "spread": spread,
            "kind": reading.kind if name else None,
            "basis": reading.basis,
            "language": reading.language,
            "unknown_words": [*reading.unknown],
            "read_as": reading.read_as,
            "other_estimates": [],
        }
        for name, reading, estimate, family, spread in zip(names, readings, *own, strict=True)
    ]
    judged = (columns[key].tolist() for key in ("color_family", "delta_e", "fit"))
    for result, color, family, distance, fit in zip(results, colors, *judged, strict=True):
        if color:
            result["color_family"], result["delta_e"], result["fit"] = family, distance, fit
    return results


def _fill_extras(columns: _Columns, block: Block, names: Sequence[str], extras: Extras) -> None:
    if not (extras.distribution or extras.samples):
        return
    distributions = block.prediction.distributions
    assert distributions
    places = list(zip(block.names.tolist(), block.rows.tolist(), strict=True))
    if extras.distribution:
        for index, row in places:
            histograms = distributions.histograms(row).astype(np.float32)
            columns["distribution"][index] = dict(zip(HSV_CHANNELS, histograms, strict=True))
    if count := extras.samples:
        # Seeded by the name, so that a row's draws do not depend on the rows before it.
        seeds = ((extras.seed, zlib.crc32(names[index].encode())) for index, _ in places)
        drawn = [
            distributions.sample(row, count, np.random.default_rng(seed))
            for (_, row), seed in zip(places, seeds, strict=True)
        ]
        codes = rgb_to_hex(hsv_to_rgb(np.concatenate(drawn)))
        for number, (index, _) in enumerate(places):
            columns["samples"][index] = codes[number * count : (number + 1) * count]
