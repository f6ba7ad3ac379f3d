"""Estimate colours from names, with the built-in model or one from ct-train.

A name is parsed once. What the user knows of it, and the group that it says, are written into the
parsed name. Its colours are then predicted together with those of other names, as arrays.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from colortools.arrays import Floats, Ints, Mask
from colortools.color.difference import delta_e
from colortools.color.spaces import (
    hex_to_lab,
    hsv_to_rgb,
    lab_to_rgb,
    rgb_to_hex,
    rgb_to_lab,
    rounded,
)
from colortools.errors import SettingError
from colortools.estimation.confidence import calibrated
from colortools.estimation.estimates import Estimates
from colortools.estimation.extra_fields import ExtraFields
from colortools.estimation.families import basic_families
from colortools.estimation.fit import fits_of_vague_names
from colortools.estimation.known import KnownNames, keywords
from colortools.estimation.open_model import open_model
from colortools.estimation.prediction import PredictedNames, Prediction
from colortools.estimation.scales import fits_on_scale, step_to_judge
from colortools.names.languages import OTHER
from colortools.names.parse.parser import Color, ParsedName, Parser
from colortools.records.record import Record

if TYPE_CHECKING:
    from colortools.estimation.groups import Groups

MIN_CONFIDENCE = 0.25

Watch = Callable[[PredictedNames], None]


class _Answers:
    """Arrays of what was found for each colour of a list. Where there is none, None or NaN."""

    def __init__(self, own_lab: Floats) -> None:
        """`own_lab` has the colours that are listed with the names, to be judged by them."""
        self.own_lab, count = own_lab, len(own_lab)
        self.hex, self.family, self.basis = np.full((3, count), None)
        self.confidence, self.spread, self.delta_e, self.fit = np.full((4, count), np.nan)
        self.may_be_vague = np.zeros(count, bool)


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
        self.known = KnownNames(own)
        self._min_confidence = min_confidence
        own_names = [row["name"] for row in own if row["name"]]
        self.model = opened.model(Parser(lang, own_names), trade, palette)
        self.cells, self._fit_scorer = self.model.cells, opened.fit_scorer(trade)
        self.palette = self._fit_scorer.palette
        self._keywords = keywords() if opened.lexicon else {}
        self.families = basic_families(self.cells)
        self.groups: Groups | None = None
        if families is not None:
            from colortools.estimation import groups

            self.families = self.groups = groups.Groups(families, self.model, self.known, lang)

    def need_distributions(self, purpose: str) -> None:
        if not self.model.has_distributions:
            raise SettingError(f"{purpose} needs distributions, and {self.label} is a point model")

    def parse(self, name: str, title: str = "") -> ParsedName:
        """Parse a name, apply what the user knows, and keep the colours that can be estimated.

        `title` is the product's title, if the name was found in one.
        """
        parsed = self.model.parse(name)
        if keyword_color := self._keywords.get(name.lower()):
            parsed = _as_keyword(parsed, keyword_color)
        if not self.known.is_empty:
            parsed = self.known.applied(name, parsed, title)
        parsed = self.model.estimable_part(parsed)
        return self.groups.applied(name, parsed) if self.groups else parsed

    def has_seen(self, names: Sequence[str]) -> list[bool]:
        """Say whether each very name was among those that the model was trained on."""
        return [basis == "listed" for basis in self.columns(names).basis]

    def predictions(self, names: Sequence[str]) -> Iterator[PredictedNames]:
        """Predict the first colour of each name that has one, a block of names at a time."""
        return self._predictions(_first_colors(self._parse_all(names)))

    def cell_shares(self, names: Sequence[str]) -> tuple[Floats, Floats]:
        """Return each name's distribution over `cells`, and its estimate in Lab.

        A name that says no colour has shares of 0, and NaN for its estimate.
        """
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
        """Return the fields of ct-estimate for each name. `colors` are `#rrggbb` or None."""
        return self.columns(names, colors, extras).records()

    def columns(
        self,
        names: Sequence[str],
        colors: Sequence[str | None] | None = None,
        extras: ExtraFields | None = None,
        are_titles: Sequence[bool] = (),
        watch: Watch | None = None,
    ) -> Estimates:
        """Return what `estimate` does, as a list for each field.

        `are_titles` marks the names that are products' titles. `watch` is shown the same blocks
        that `predictions` would give, so that a caller who needs both pays for one pass.
        """
        if isinstance(names, str):
            raise SettingError(f"estimate takes a list of names; give [{names!r}]")
        are_titles = list(are_titles) or [False] * len(names)
        found = _ColorsInTitles(names, are_titles, self.known)
        parsed = self._parse_all(found.texts)
        for row in found.known_rows:
            parsed[row] = self.parse(found.texts[row], title=names[row])
        own_lab, color_families = self._own_colors(colors or [None] * len(names))

        first, first_colors = _Answers(own_lab), _first_colors(parsed)
        extras = extras or ExtraFields()
        extra_columns = extras.empty_columns(len(names), self.label)
        for predicted in self._predictions(first_colors):
            self._answer(predicted, first_colors, first)
            extras.fill(extra_columns, found.texts, predicted)
            if watch:
                watch(predicted)
        other_estimates, other_families = self._other_colors(parsed, own_lab, first.fit)

        kinds = np.array([each.kind for each in parsed], object)
        is_vague = self._are_vague(first.confidence * found.chances) & first.may_be_vague
        kinds[is_vague & (kinds == "color")] = "vague"
        first.hex[is_vague] = first.family[is_vague] = None
        first.spread[is_vague] = first.delta_e[is_vague] = np.nan
        _give_families_by_name(parsed, first, other_families)
        return Estimates(
            estimate=first.hex.tolist(),
            family=first.family.tolist(),
            confidence=_rounded(first.confidence * found.chances, 2),
            spread=_rounded(first.spread, 1),
            kind=[kind if name else None for name, kind in zip(names, kinds.tolist(), strict=True)],
            basis=first.basis.tolist(),
            language=[
                None if each.kind == "none" or each.language == OTHER else each.language
                for each in parsed
            ],
            unknown_words=[[*each.unknown] for each in parsed],
            read_as=[_read_as(each) if each.was_changed else None for each in parsed],
            other_estimates=other_estimates,
            other_families=other_families,
            color_family=color_families,
            delta_e=_rounded(first.delta_e, 2),
            fit=_rounded(first.fit, 6),
            color_text=found.color_texts,
            is_title=are_titles,
            is_sure=found.are_sure,
            trailing=extra_columns,
        )

    def _are_vague(self, confidence: Floats) -> Mask:
        """The threshold is compared with the confidence as it is written, to two places."""
        return confidence.round(2) < self._min_confidence

    def _parse_all(self, names: Sequence[str]) -> list[ParsedName]:
        parsed = {name: self.parse(name) for name in dict.fromkeys(names)}
        return list(map(parsed.__getitem__, names))

    def _own_colors(self, colors: Sequence[str | None]) -> tuple[Floats, list[str | None]]:
        """Return each row's own colour in Lab, and its family. A row without has NaN and None."""
        has_color = np.array(list(map(bool, colors)), bool)
        lab, families = np.full((len(colors), 3), np.nan), np.full(len(colors), None)
        lab[has_color] = hex_to_lab(filter(None, colors))
        numbers = self.families.of_colors(lab[has_color])
        families[has_color] = np.array(self.families.names, object)[numbers]
        return lab, families.tolist()

    def _predictions(self, colors: Sequence[Color | None]) -> Iterator[PredictedNames]:
        """Equal colours are predicted once."""
        distinct: dict[Color, int] = {}
        numbers = np.array([distinct.setdefault(c, len(distinct)) if c else -1 for c in colors])
        in_order, size = list(distinct), self.model.names_at_once
        for start in range(0, len(in_order), size):
            places = np.flatnonzero((numbers >= start) & (numbers < start + size))
            prediction = self.model.predict(in_order[start : start + size], self.families)
            yield PredictedNames(prediction, places, numbers[places] - start)

    def _answer(
        self, predicted: PredictedNames, colors: Sequence[Color | None], answers: _Answers
    ) -> None:
        """Write a block's answers into their places. `colors` is the list that it is part of."""
        prediction, places, rows = predicted
        rgb = rounded(hsv_to_rgb(prediction.hsv))
        lab = rgb_to_lab(rgb)
        family = self.families.of_colors(lab) if prediction.family is None else prediction.family
        basis = np.array(prediction.basis or ["words"] * len(rgb), object)[rows]
        answers.hex[places] = np.array(rgb_to_hex(rgb), object)[rows]
        answers.family[places] = np.array(self.families.names, object)[family[rows]]
        answers.basis[places] = basis
        answers.may_be_vague[places] = (prediction.facts is not None) & (basis != "known")
        if distributions := prediction.distributions:
            spread = self.cells.expected_error(distributions.cell_shares(), lab)
            spread[list(prediction.defined)] = 0
            answers.spread[places] = spread[rows]
            answers.confidence[places] = self._confidence(prediction, family)[rows]

        has_color = ~np.isnan(answers.own_lab[places, 0])
        places, rows = places[has_color], rows[has_color]
        own_lab = answers.own_lab[places]
        answers.delta_e[places] = delta_e(own_lab, lab[rows])
        if not (distributions and len(places)):
            return
        fits = self._fit_scorer.fits(distributions, rows, own_lab)
        is_vague = answers.may_be_vague[places] & (answers.confidence[places] < MIN_CONFIDENCE)
        if is_vague.any():
            shares = distributions.cell_shares()[rows[is_vague]]
            chances = basic_families(self.cells).chances_of(shares, own_lab[is_vague])
            fits[is_vague] = fits_of_vague_names(fits[is_vague], chances)
        steps = np.array([step_to_judge(colors[place]) for place in places.tolist()])
        if (is_numbered := ~np.isnan(steps)).any():
            swatches, listed = rgb[rows[is_numbered]], lab_to_rgb(own_lab[is_numbered])
            fits[is_numbered] = fits_on_scale(swatches, listed, steps[is_numbered])
        answers.fit[places] = fits

    def _confidence(self, prediction: Prediction, family: Ints) -> Floats:
        if prediction.confidence is None:
            # The models of White et al. give none, so theirs is the family's share.
            assert prediction.distributions
            shares = self.families.shares(prediction.distributions.cell_shares())
            return shares[np.arange(len(shares)), family]
        if prediction.facts is None:
            return prediction.confidence
        return calibrated(prediction.confidence, prediction.facts)

    def _other_colors(
        self, parsed: Sequence[ParsedName], own_lab: Floats, fits: Floats
    ) -> tuple[list[list[str]], list[list[str]]]:
        """Return the swatches and families after the first, for names such as "Navy/White".

        A row's own colour may be any of its name's, so `fits` is raised to the best among them.
        """
        several = [row for row, each in enumerate(parsed) if len(each.colors) > 1]
        owners = [row for row in several for _ in parsed[row].colors[1:]]
        colors = [color for row in several for color in parsed[row].colors[1:]]
        answers = _Answers(own_lab[owners])
        for predicted in self._predictions(colors):
            self._answer(predicted, colors, answers)
        np.fmax.at(fits, owners, answers.fit)
        swatches: list[list[str]] = [[] for _ in parsed]
        families: list[list[str]] = [[] for _ in parsed]
        for row, color, code, family in zip(
            owners, colors, answers.hex, answers.family, strict=True
        ):
            swatches[row].append(code)
            families[row].append(color.family or family)
        return swatches, families


class _ColorsInTitles:
    """What to estimate for each row: its name, or the words for the colour in its title.

    `chances` says how likely those words are to name the product's colour, and is 1 for a name.
    `known_rows` are those whose whole title the user has said something of.
    """

    def __init__(self, names: Sequence[str], are_titles: Sequence[bool], known: KnownNames) -> None:
        self.texts = list(names)
        self.color_texts: list[str | None] = [None] * len(names)
        self.chances, self.are_sure = np.ones(len(names)), [True] * len(names)
        self.known_rows: list[int] = []
        if not any(are_titles):
            return
        from colortools.names.parse.titles import title_colors

        rows = [row for row, is_title in enumerate(are_titles) if is_title]
        for row, found in zip(rows, title_colors([names[row] for row in rows]), strict=True):
            text = found.text
            if names[row] in known:
                self.known_rows.append(row)
                text = known.color_text(names[row]) or text
            else:
                self.chances[row], self.are_sure[row] = found.chance, found.is_sure
            self.texts[row], self.color_texts[row] = text, text or None


def _as_keyword(parsed: ParsedName, color: str) -> ParsedName:
    """A keyword of CSS or X11 has its defined value, unless the user trained the model on it."""
    if parsed.colors and parsed.colors[0].key:
        return parsed
    return ParsedName((Color((), color, basis="listed"),))


def _first_colors(parsed: Sequence[ParsedName]) -> list[Color | None]:
    return [each.colors[0] if each.colors else None for each in parsed]


def _give_families_by_name(
    parsed: Sequence[ParsedName], first: _Answers, other_families: list[list[str]]
) -> None:
    """Put in the families that were settled by a name's words, whatever its predicted colour."""
    for row, each in enumerate(parsed):
        if each.colors and each.colors[0].family:
            first.family[row], first.confidence[row] = each.colors[0].family, 1
        if each.family:
            # In a group such as Multi, the first colour's family is listed with the others'.
            if each.kind == "multi" and first.family[row] not in (None, each.family):
                other_families[row].insert(0, first.family[row])
            first.family[row], first.confidence[row] = each.family, 1


def _read_as(parsed: ParsedName) -> str | None:
    return " / ".join(" ".join(color.words) for color in parsed.colors) or None


def _rounded(values: Floats, digits: int) -> list[Any]:
    """Turn an array into a list of rounded numbers, with None for NaN."""
    listed = values.round(digits).astype(object)
    listed[np.isnan(values)] = None
    return list(listed.tolist())
