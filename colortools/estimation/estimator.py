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


class PredictedNames(NamedTuple):
    """A prediction for part of a list: the name at `places[i]` has row `rows[i]` in it."""

    prediction: Prediction
    places: Ints
    rows: Ints


@dataclass(frozen=True)
class ExtraFields:
    """The flags --distribution, --samples and --seed."""

    distribution: bool = False
    samples: int = 0
    seed: int = 0

    def empty_fields(self, model_label: str) -> Record:
        """As a name with no colour has them."""
        fields: Record = {key: None for key in ("distribution", "samples") if getattr(self, key)}
        return fields | {"distribution_model": model_label} if self.distribution else fields


class _Swatches(NamedTuple):
    """For each row of a prediction. A point model's confidence and spread are NaN."""

    hex: list[str]
    lab: Floats
    family: Ints
    confidence: Floats
    spread: Floats


class Estimator:
    """The keywords are the flags of ct-estimate. `known`, `like` and `families` take records."""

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
        """Only colours that can be estimated are kept. A known one, or a keyword, has its hex."""
        parsed = self.model.parse(name)
        if self._known:
            parsed = self._known.applied(name, parsed)
        keyword_color = self._keywords.get(name.lower())
        if keyword_color and not (parsed.colors and parsed.colors[0].hex):
            return ParsedName((Color((), keyword_color, basis="listed"),))
        return self.model.estimable_part(parsed)

    def other_estimates(self, name: str) -> list[str]:
        """For a name of several colours that is known as a whole, those after the first."""
        parsed = self.model.parse(name)
        if self._known:
            parsed = self._known.applied_to_parts(parsed)
        others = self.model.estimable_part(parsed).colors[1:]
        return self._swatches(self.model.predict(others, self.families)).hex if others else []

    def has_seen(self, names: Sequence[str]) -> list[bool]:
        """Whether each very name was among those that the model was trained on."""
        seen = np.zeros(len(names), bool)
        for prediction, places, rows in self.predictions(names):
            if prediction.basis:
                seen[places] = np.array(prediction.basis)[rows] == "listed"
        return list(map(bool, seen))

    def predictions(self, names: Sequence[str]) -> Iterator[PredictedNames]:
        """For the names that have a colour; where one has several, for the first."""
        return self._predictions(_first_colors(self._parse_all(names)))

    def cell_shares(self, names: Sequence[str]) -> tuple[Floats, Floats]:
        """Each name's distribution over `cells`, and its estimate in Lab: 0 and NaN for none."""
        shares = np.zeros((len(names), len(self.cells.volumes)), np.float32)
        lab = np.full((len(names), 3), np.nan)
        for prediction, places, rows in self.predictions(names):
            assert prediction.distributions
            shares[places] = prediction.distributions.cell_shares()[rows]
            lab[places] = rgb_to_lab(hsv_to_rgb(prediction.hsv))[rows]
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
        parsed = self._parse_all(names)
        results = list(map(_fields_from_parser, names, parsed))
        own_lab = self._add_color_families(results, colors or [None] * len(names))
        if extras and (empty_fields := extras.empty_fields(self.label)):
            for result in results:
                result.update(empty_fields)
        for predicted in self._predictions(_first_colors(parsed)):
            swatches = self._swatches(predicted.prediction)
            self._add_swatches(results, predicted, swatches)
            for place, distance, fit in self._fits(predicted, swatches, own_lab):
                result = results[place]
                result["delta_e"], result["fit"] = distance if result["estimate"] else None, fit
            if extras and (extras.distribution or extras.samples):
                _add_extras(results, predicted, names, extras)
        self._add_other_colors(results, parsed, own_lab)
        if self.groups:
            self.groups.assign_by_name(names, parsed, results)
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
            places = np.flatnonzero((numbers >= start) & (numbers < start + size))
            prediction = self.model.predict(in_order[start : start + size], self.families)
            yield PredictedNames(prediction, places, numbers[places] - start)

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
        if confidence is None:
            confidence = np.full(len(codes), np.nan)
        return _Swatches(codes, lab, family, confidence, spread)

    def _add_other_colors(
        self, results: list[Record], parsed: Sequence[ParsedName], own_lab: Floats
    ) -> None:
        """Those after the first, in a name such as "Navy/White". A listed colour may be any."""
        owners = [place for place, each in enumerate(parsed) for _ in each.colors[1:]]
        found = {}
        for predicted in self._predictions([color for each in parsed for color in each.colors[1:]]):
            swatches = self._swatches(predicted.prediction)
            for number, row in zip(predicted.places.tolist(), predicted.rows.tolist(), strict=True):
                found[number] = swatches.hex[row], self.families.names[swatches.family[row]]
            for number, _, fit in self._fits(predicted, swatches, own_lab[owners]):
                result = results[owners[number]]
                result["fit"] = None if fit is None else max(fit, result["fit"])
        for number, place in enumerate(owners):
            results[place]["other_estimates"].append(found[number][0])
            results[place]["other_families"].append(found[number][1])

    def _add_color_families(self, results: list[Record], colors: Sequence[str | None]) -> Floats:
        """Returns each row's own colour in Lab, or NaN."""
        places = [place for place, color in enumerate(colors) if color]
        lab = np.full((len(colors), 3), np.nan)
        lab[places] = hex_to_lab(filter(None, colors))
        names, families = self.families.names, self.families.of_colors(lab[places])
        for place, family in zip(places, families.tolist(), strict=True):
            result = results[place]
            result["color_family"], result["delta_e"], result["fit"] = names[family], None, None
        return lab

    def _add_swatches(
        self, results: list[Record], predicted: PredictedNames, swatches: _Swatches
    ) -> None:
        prediction, places, rows = predicted
        least = self._min_confidence if prediction.may_be_vague else 0
        families = [self.families.names[number] for number in swatches.family.tolist()]
        confidences, spreads = _rounded(swatches.confidence, 2), _rounded(swatches.spread, 1)
        bases = prediction.basis or ["words"] * len(families)
        for place, row in zip(places.tolist(), rows.tolist(), strict=True):
            result = results[place]
            result["confidence"], result["basis"] = confidences[row], bases[row]
            if confidences[row] is None or confidences[row] >= least:
                result["estimate"], result["family"] = swatches.hex[row], families[row]
                result["spread"] = spreads[row]
            elif result["kind"] == "color":
                result["kind"] = "vague"

    def _fits(
        self, predicted: PredictedNames, swatches: _Swatches, own_lab: Floats
    ) -> Iterable[tuple[int, float, float | None]]:
        """The place, `delta_e` and `fit` of each name whose row has a colour."""
        has_color = ~np.isnan(own_lab[predicted.places, 0])
        places, rows = predicted.places[has_color], predicted.rows[has_color]
        if not len(places):
            return ()
        distances = _rounded(delta_e(own_lab[places], swatches.lab[rows]), 2)
        fits = np.full(len(rows), np.nan)
        if distributions := predicted.prediction.distributions:
            fits = self._fit_scorer.fits(distributions, rows, own_lab[places])
        return zip(places.tolist(), distances, _rounded(fits, 6), strict=True)


def _first_colors(parsed: Sequence[ParsedName]) -> list[Color | None]:
    return [each.colors[0] if each.colors else None for each in parsed]


def _rounded(values: Floats, digits: int) -> list[Any]:
    """All None for the NaNs of a point model."""
    if np.isnan(values).any():
        return [None] * len(values)
    return list(values.astype(np.float64).round(digits).tolist())


def _fields_from_parser(name: str, parsed: ParsedName) -> Record:
    """The other fields are there too, empty, so that every row has them in one order."""
    colors, kind, language, unknown, was_changed = parsed[:5]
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
    results: list[Record], predicted: PredictedNames, names: Sequence[str], extras: ExtraFields
) -> None:
    distributions = predicted.prediction.distributions
    assert distributions
    places, rows = predicted.places.tolist(), predicted.rows.tolist()
    if extras.distribution:
        for place, row in zip(places, rows, strict=True):
            histograms = distributions.histograms(row).astype(np.float32)
            results[place]["distribution"] = dict(zip(HSV_CHANNELS, histograms, strict=True))
    if count := extras.samples:
        drawn = []
        for place, row in zip(places, rows, strict=True):
            # Seeded by the name, so that a row's draws do not depend on the rows before it.
            random = np.random.default_rng((extras.seed, zlib.crc32(names[place].encode())))
            drawn.append(distributions.sample(row, count, random))
        codes = rgb_to_hex(hsv_to_rgb(np.concatenate(drawn)))
        for number, place in enumerate(places):
            results[place]["samples"] = codes[number * count : (number + 1) * count]
