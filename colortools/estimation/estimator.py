"""Estimate colours from names, with the built-in model or one from ct-train."""

import zlib
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from colortools.arrays import Floats, Ints
from colortools.color.difference import delta_e
from colortools.color.spaces import hex_to_lab, hsv_to_rgb, rgb_to_hex
from colortools.errors import SettingError
from colortools.estimation.basic_terms import families_of
from colortools.estimation.opening import open_model
from colortools.estimation.prediction import Prediction, Reading
from colortools.records.record import Record

CHANNELS = ("hue", "saturation", "value")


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
        return self._blocks([r.parts[0] if r.parts else None for r in self._read(names)])

    def cell_shares(self, names: Sequence[str]) -> Floats:
        """(n, k): each name's distribution over `cells`. All zero where there is no evidence."""
        shares = np.zeros((len(names), len(self.cells.volumes)), np.float32)
        for block in self.blocks(names):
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
        if isinstance(names, str):
            raise SettingError(f"estimate takes a list of names; give [{names!r}]")
        extras, colors = extras or Extras(), colors or [None] * len(names)
        readings = self._read(names)
        asked = ["distribution"] * extras.distribution + ["samples"] * bool(extras.samples)
        plain = dict.fromkeys(asked)
        colored = dict.fromkeys(["color_family", "delta_e", "fit", *asked])
        results: list[Record] = [
            {
                "estimate": None,
                "family": None,
                "spread": None,
                "kind": reading.kind if name else None,
                "basis": reading.basis,
                "language": reading.language,
                "unknown_words": list(reading.unknown),
                "read_as": reading.read_as,
                "other_estimates": [],
                **(colored if color else plain),
            }
            for name, reading, color in zip(names, readings, colors, strict=True)
        ]
        listed = np.full((len(names), 3), np.nan)
        if with_color := [index for index, color in enumerate(colors) if color]:
            listed[with_color] = hex_to_lab(filter(None, colors))
            families = families_of(listed[with_color], (), self.cells)
            _set(results, with_color, "color_family", families)
        for block in self._blocks([r.parts[0] if r.parts else None for r in readings]):
            self._fill(block, results, readings, listed)
            for index, row in zip(block.names.tolist(), block.rows, strict=True) if asked else ():
                results[index].update(_extra_fields(block.prediction, row, names[index], extras))
        for result in results if extras.distribution else ():
            result["distribution_model"] = self.label
        self._fill_others(results, readings)
        return results

    def _read(self, names: Sequence[str]) -> list[Reading]:
        readings = {name: self.model.read(name) for name in dict.fromkeys(names)}
        return [readings[name] for name in names]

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
        self, block: Block, results: list[Record], readings: list[Reading], listed: Floats
    ) -> None:
        """`listed` is the Lab of each name's own colour, or NaN."""
        distributions, spread = block.prediction.distributions, block.prediction.spread
        codes = _codes(block.prediction)
        lab, indices = hex_to_lab(codes), block.names.tolist()
        heads = [readings[index].head for index in indices]
        _set(results, indices, "estimate", [codes[row] for row in block.rows.tolist()])
        _set(results, indices, "family", families_of(lab[block.rows], heads, self.cells))
        if distributions and spread is None:
            spread = (distributions.cell_shares() * delta_e(lab[:, None], self.cells.centres)).sum(
                1
            )
        if spread is not None:
            _set(results, indices, "spread", spread[block.rows].astype(float).round(1).tolist())
        has_color = ~np.isnan(listed[block.names, 0])
        if not has_color.any():
            return
        judged, rows = block.names[has_color], block.rows[has_color]
        true, indices = listed[judged], judged.tolist()
        _set(results, indices, "delta_e", delta_e(true, lab[rows]).round(2).tolist())
        if distributions:
            fits = self._judge.fits(distributions, rows, true)
            _set(results, indices, "fit", fits.round(6).tolist())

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


def _set(results: list[Record], indices: list[int], key: str, values: Iterable[object]) -> None:
    for index, value in zip(indices, values, strict=True):
        results[index][key] = value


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
