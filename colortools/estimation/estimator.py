"""Estimate colours from names, with the built-in model or one from ct-train."""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from colortools.arrays import Floats, Ints
from colortools.color.difference import delta_e
from colortools.color.spaces import HSV_CHANNELS, hex_to_lab, hsv_to_rgb, rgb_to_hex, rgb_to_lab
from colortools.errors import SettingError
from colortools.estimation.families import basic_families
from colortools.estimation.groups import Groups
from colortools.estimation.known import KnownColors, keywords
from colortools.estimation.open_model import open_model
from colortools.estimation.prediction import Prediction
from colortools.names.languages import OTHER
from colortools.names.parse.parser import Color, ParsedName, Parser
from colortools.records.record import Record

MIN_CONFIDENCE = 0.25


@dataclass
class PredictedNames:
    """A prediction for some of the names: `names[i]` has row `rows[i]` in it."""

    prediction: Prediction
    names: Ints
    rows: Ints


@dataclass(frozen=True)
class ExtraFields:
    """The options of ct-estimate that add fields."""

    distribution: bool = False
    samples: int = 0
    seed: int = 0


class _Swatches(NamedTuple):
    """For each row of a prediction. A value is NaN where the model has no distribution."""

    hex: list[str]
    lab: Floats
    family: Ints
    confidence: Floats
    spread: Floats


class Estimator:
    """`known` records win for their own names, `like` records show a palette to lean to, and
    `families` records are a shop's own groups. The rest are the flags of ct-estimate."""

    def __init__(
        self,
        path: str | Path | None = None,
        *,
        known: Iterable[Record] = (),
        like: Iterable[Record] = (),
        families: Sequence[Record] | None = None,
        lang: str | None = None,
        trade: str | None = None,
        min_confidence: float = MIN_CONFIDENCE,
    ) -> None:
        self.label = "built-in" if path is None else Path(path).stem
        own = [{"name": None} | row for row in known if row.get("hex")]
        palette = [(row.get("name") or "", row["hex"]) for row in like if row.get("hex")]
        opened = open_model(path)
        if own or palette or lang or trade or families:
            opened.need_lexicon("--known, --like, --families, --lang and --trade")
        self._known = KnownColors(own) if own else None
        self._min_confidence = min_confidence
        own_names = [row["name"] for row in own if row["name"]]
        self.model = opened.model(Parser(lang, own_names), trade, palette)
        self.cells, self._fit_scorer = self.model.cells, opened.fit_scorer(trade)
        self.palette = self._fit_scorer.palette
        self._keywords = keywords() if opened.lexicon else {}
        self.families = basic_families(self.cells)
        self.groups = None
        if families is not None:
            self.families = self.groups = Groups(families, self.model, self._known, lang)

    def need_distributions(self, purpose: str) -> None:
        if not self.model.has_distributions:
            raise SettingError(f"{purpose} needs distributions, and {self.label} is a point model")

    def parse(self, name: str) -> ParsedName:
        """With the colours that can be estimated, and the hex of those that are defined."""
        parsed = self.model.parse(name)
        if self._known:
            parsed = self._known.applied(name, parsed)
        if (color := self._keywords.get(name.lower())) and not _is_defined(parsed):
            return ParsedName((Color((), color, basis="listed"),))
        return self.model.estimable_part(parsed)

    def other_estimates(self, name: str) -> list[str]:
        """For a name of several colours that is known as a whole, those after the first."""
        parsed = self.model.parse(name)
        parsed = self.model.estimable_part(
            self._known.applied_to_parts(parsed) if self._known else parsed
        )
        colors = parsed.colors[1:]
        return self._swatches(self.model.predict(colors, self.families)).hex if colors else []

    def has_seen(self, names: Sequence[str]) -> list[bool]:
        """Whether each very name was among those that the model was trained on."""
        seen = np.zeros(len(names), bool)
        for block in self.predictions(names):
            if basis := block.prediction.basis:
                seen[block.names] = np.array(basis)[block.rows] == "listed"
        return [bool(each) for each in seen]

    def predictions(self, names: Sequence[str]) -> Iterator[PredictedNames]:
        """Predictions for the names that have a colour; of several colours, for the first."""
        return self._predictions(_first_colors(self._parse_all(names)))

    def cell_shares(self, names: Sequence[str]) -> tuple[Floats, Floats]:
        """Each name's distribution over `cells`, and its estimate in Lab: 0 and NaN for none."""
        shares = np.zeros((len(names), len(self.cells.volumes)), np.float32)
        lab = np.full((len(names), 3), np.nan)
        for block in self.predictions(names):
            assert block.prediction.distributions
            shares[block.names] = block.prediction.distributions.cell_shares()[block.rows]
            lab[block.names] = rgb_to_lab(hsv_to_rgb(block.prediction.hsv))[block.rows]
        return shares, lab

    def estimate(
        self,
        names: Sequence[str],
        colors: Sequence[str | None] | None = None,
        extras: ExtraFields | None = None,
    ) -> list[Record]:
        """The fields of ct-estimate for each name. `colors` are `#rrggbb` or None."""
        if isinstance(names, str):
            raise SettingError(f"estimate takes a list of names; give [{names!r}]")
        extras, colors = extras or ExtraFields(), colors or [None] * len(names)
        parsed = self._parse_all(names)
        results = list(map(_unestimated, names, parsed))
        listed = self._add_color_families(results, colors)
        # The later colours of a name are predicted with the first ones, as if they were more names.
        several = (row for row, each in enumerate(parsed) if len(each.colors) > 1)
        later = [(row, color) for row in several for color in parsed[row].colors[1:]]
        of_later: dict[int, tuple[str, int]] = {}
        for whole in self._predictions([*_first_colors(parsed), *(color for _, color in later)]):
            swatches, is_first = self._swatches(whole.prediction), whole.names < len(names)
            for place, row in np.transpose([whole.names, whole.rows])[~is_first].tolist():
                of_later[place] = swatches.hex[row], swatches.family[row]
            block = PredictedNames(whole.prediction, whole.names[is_first], whole.rows[is_first])
            self._add_swatches(results, block, swatches)
            self._add_fits(results, block, swatches, listed)
            if extras.distribution or extras.samples:
                _add_extras(results, block, names, extras)
        for place, (row, _) in enumerate(later, len(names)):
            code, family = of_later[place]
            results[row]["other_estimates"].append(code)
            results[row]["other_families"].append(self.families.names[family])
        if self.groups:
            self.groups.file_by_name(names, parsed, results)
        for result in results if extras.distribution or extras.samples else ():
            _complete_extras(result, extras, self.label)
        return results

    def _parse_all(self, names: Sequence[str]) -> list[ParsedName]:
        parsed = {name: self.parse(name) for name in dict.fromkeys(names)}
        return list(map(parsed.__getitem__, names))

    def _predictions(self, colors: Sequence[Color | None]) -> Iterator[PredictedNames]:
        """Equal colours are predicted once."""
        distinct: dict[Color, int] = {}
        numbers = np.array([distinct.setdefault(c, len(distinct)) if c else -1 for c in colors])
        in_order, size = list(distinct), self.model.names_at_once
        for start in range(0, len(in_order), size):
            names = np.flatnonzero((numbers >= start) & (numbers < start + size))
            prediction = self.model.predict(in_order[start : start + size], self.families)
            yield PredictedNames(prediction, names, numbers[names] - start)

    def _swatches(self, prediction: Prediction) -> _Swatches:
        codes = rgb_to_hex(hsv_to_rgb(prediction.hsv))
        lab, family, confidence = hex_to_lab(codes), prediction.family, prediction.confidence
        if family is None:
            family = self.families.of_colors(lab)
        spread = np.full(len(codes), np.nan)
        if prediction.distributions:
            shares = prediction.distributions.cell_shares()
            spread = self.cells.expected_error(shares, lab)
            if confidence is None:
                chances = self.families.chances(shares, [Color(())] * len(codes))
                confidence = chances[np.arange(len(codes)), family]
        spread[list(prediction.defined)] = 0
        return _Swatches(codes, lab, family, spread if confidence is None else confidence, spread)

    def _add_color_families(self, results: list[Record], colors: Sequence[str | None]) -> Floats:
        """Returns each row's own colour in Lab, or NaN."""
        rows = [row for row, color in enumerate(colors) if color]
        listed = np.full((len(colors), 3), np.nan)
        listed[rows] = hex_to_lab(filter(None, colors))
        names = self.families.names
        for row, number in zip(rows, self.families.of_colors(listed[rows]).tolist(), strict=True):
            result = results[row]
            result["color_family"], result["delta_e"], result["fit"] = names[number], None, None
        return listed

    def _add_swatches(
        self, results: list[Record], block: PredictedNames, swatches: _Swatches
    ) -> None:
        prediction, names = block.prediction, self.families.names
        least = self._min_confidence if prediction.may_be_vague else 0
        columns = zip(
            swatches.hex,
            swatches.family.tolist(),
            _rounded(swatches.confidence, 2),
            _rounded(swatches.spread, 1),
            prediction.basis or ["words"] * len(swatches.hex),
            strict=True,
        )
        by_row = list(columns)
        for index, row in zip(block.names.tolist(), block.rows.tolist(), strict=True):
            result = results[index]
            code, family, confidence, spread, result["basis"] = by_row[row]
            result["confidence"] = confidence
            if confidence is None or confidence >= least:
                result["estimate"], result["family"], result["spread"] = code, names[family], spread
            elif result["kind"] == "color":
                result["kind"] = "vague"

    def _add_fits(
        self, results: list[Record], block: PredictedNames, swatches: _Swatches, listed: Floats
    ) -> None:
        has_color = ~np.isnan(listed[block.names, 0])
        judged, rows = block.names[has_color], block.rows[has_color]
        if not len(judged):
            return
        distances = _rounded(delta_e(listed[judged], swatches.lab[rows]), 2)
        fits = np.full(len(rows), np.nan)
        if distributions := block.prediction.distributions:
            fits = self._fit_scorer.fits(distributions, rows, listed[judged])
        for index, distance, fit in zip(judged.tolist(), distances, _rounded(fits, 6), strict=True):
            result = results[index]
            result["delta_e"], result["fit"] = distance if result["estimate"] else None, fit


def _first_colors(parsed: Sequence[ParsedName]) -> list[Color | None]:
    return [each.colors[0] if each.colors else None for each in parsed]


def _is_defined(parsed: ParsedName) -> bool:
    return bool(parsed.colors and parsed.colors[0].hex)


def _rounded(values: Floats, places: int) -> list[Any]:
    """With None for NaN."""
    rounded = values.astype(np.float64).round(places)
    if np.isnan(rounded).any():
        return [None] * len(rounded)
    return list(rounded.tolist())


def _unestimated(name: str, parsed: ParsedName) -> Record:
    """The fields that the parser settles, with a place for the others."""
    colors, kind, language, unknown, was_changed, _, _ = parsed
    read_as = None
    if was_changed and colors:
        read_as = " / ".join(" ".join(color.words) for color in colors) or None
    return {
        "estimate": None,
        "family": None,
        "confidence": None,
        "spread": None,
        "kind": kind if name else None,
        "basis": None,
        "language": None if kind == "none" or language == OTHER else language,
        "unknown_words": [*unknown],
        "read_as": read_as,
        "other_estimates": [],
        "other_families": [],
    }


def _add_extras(
    results: list[Record], block: PredictedNames, names: Sequence[str], extras: ExtraFields
) -> None:
    distributions = block.prediction.distributions
    assert distributions
    places = list(zip(block.names.tolist(), block.rows.tolist(), strict=True))
    if extras.distribution:
        for index, row in places:
            histograms = distributions.histograms(row).astype(np.float32)
            results[index]["distribution"] = dict(zip(HSV_CHANNELS, histograms, strict=True))
    if count := extras.samples:
        # Seeded by the name, so that a row's draws do not depend on the rows before it.
        seeds = ((extras.seed, zlib.crc32(names[index].encode())) for index, _ in places)
        drawn = [
            distributions.sample(row, count, np.random.default_rng(seed))
            for (_, row), seed in zip(places, seeds, strict=True)
        ]
        codes = rgb_to_hex(hsv_to_rgb(np.concatenate(drawn)))
        for number, (index, _) in enumerate(places):
            results[index]["samples"] = codes[number * count : (number + 1) * count]


def _complete_extras(result: Record, extras: ExtraFields, label: str) -> None:
    """A name with no colour has these fields too."""
    if extras.distribution:
        result.setdefault("distribution", None)
    if extras.samples:
        result.setdefault("samples", None)
    if extras.distribution:
        result["distribution_model"] = label
