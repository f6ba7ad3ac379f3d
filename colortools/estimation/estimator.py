"""Estimate colours from names, with the built-in model or one from ct-train.

A name is parsed once. What the user knows of it, and the group that it says, are written into the
parsed name. Its colours are then predicted together with those of other names, as arrays.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from colortools.arrays import Floats
from colortools.color.spaces import (
    hex_to_lab,
    hsv_to_rgb,
    rgb_to_lab,
)
from colortools.errors import SettingError
from colortools.estimation.answers import Answers, predictions
from colortools.estimation.color_texts import ColorTexts
from colortools.estimation.confidence import MIN_CONFIDENCE as MIN_CONFIDENCE
from colortools.estimation.estimates import Estimates
from colortools.estimation.extra_fields import ExtraFields
from colortools.estimation.families import basic_families
from colortools.estimation.known import KnownNames, keywords
from colortools.estimation.open_model import open_model
from colortools.estimation.prediction import PredictedNames
from colortools.names.languages import OTHER
from colortools.names.parse.parser import Color, ParsedName, Parser
from colortools.records.record import Record

if TYPE_CHECKING:
    from colortools.estimation.groups import Groups

Watch = Callable[[PredictedNames], None]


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
        return predictions(self.model, self.families, _first_colors(self._parse_all(names)))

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
        found = ColorTexts(names, are_titles, self.known)
        parsed = self._parse_all(found.texts)
        for row in found.known_rows:
            parsed[row] = self.parse(found.texts[row], title=names[row])
        own_lab, color_families = self._own_colors(colors or [None] * len(names))

        # Each name's first colour has its row's place. The others, as White in Navy/White, follow.
        count = len(names)
        others = [(row, c) for row, each in enumerate(parsed) for c in each.colors[1:]]
        owners = [row for row, _ in others]
        all_colors = _first_colors(parsed) + [color for _, color in others]
        all_lab = np.concatenate([own_lab, own_lab[owners]])
        answers = Answers(all_colors, all_lab, self.families, self._fit_scorer)
        extras = extras or ExtraFields()
        extra_columns = extras.empty_columns(count, self.label)
        for predicted in predictions(self.model, self.families, all_colors):
            answers.add(predicted)
            first_ones = predicted.before(count)
            if len(first_ones.places):
                extras.fill(extra_columns, found.texts, first_ones)
                if watch:
                    watch(first_ones)
        # A row's own colour may be any of its name's colours.
        np.fmax.at(answers.fit, owners, answers.fit[count:].copy())

        kinds = np.array([each.kind for each in parsed], object)
        # The threshold is compared with the confidence as it is written, to two places.
        confidence = (answers.confidence[:count] * found.chances).round(2)
        vague = np.flatnonzero((confidence < self._min_confidence) & answers.may_be_vague[:count])
        kinds[vague[kinds[vague] == "color"]] = "vague"
        answers.remove_swatches(vague)
        answers.settle_families()
        # A swatch that is near none of a shop's groups has no family to be sure of.
        answers.confidence[answers.hex.astype(bool) & ~answers.family.astype(bool)] = np.nan
        other_estimates = _by_row(answers.hex[count:], owners, count)
        other_families = _by_row(answers.family[count:], owners, count)
        _give_whole_names_their_family(parsed, answers, other_families)
        return Estimates(
            estimate=answers.hex[:count].tolist(),
            family=answers.family[:count].tolist(),
            confidence=_rounded(answers.confidence[:count] * found.chances, 2),
            spread=_rounded(answers.spread[:count], 1),
            kind=[kind if name else None for name, kind in zip(names, kinds.tolist(), strict=True)],
            basis=answers.basis[:count].tolist(),
            language=[
                None if each.kind == "none" or each.language == OTHER else each.language
                for each in parsed
            ],
            unknown_words=[[*each.unknown] for each in parsed],
            read_as=[_read_as(each) if each.was_changed else None for each in parsed],
            other_estimates=other_estimates,
            other_families=other_families,
            color_family=color_families,
            delta_e=_rounded(answers.delta_e[:count], 2),
            fit=_rounded(answers.fit[:count], 6),
            color_text=found.color_texts,
            is_title=are_titles,
            is_sure=found.are_sure,
            trailing=extra_columns,
        )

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


def _as_keyword(parsed: ParsedName, color: str) -> ParsedName:
    """A keyword of CSS or X11 has its defined value, unless the user trained the model on it."""
    if parsed.colors and parsed.colors[0].key:
        return parsed
    return ParsedName((Color((), color, basis="listed"),))


def _first_colors(parsed: Sequence[ParsedName]) -> list[Color | None]:
    return [each.colors[0] if each.colors else None for each in parsed]


def _by_row(values: Iterable[str], owners: Sequence[int], row_count: int) -> list[list[str]]:
    rows: list[list[str]] = [[] for _ in range(row_count)]
    for row, value in zip(owners, values, strict=True):
        rows[row].append(value)
    return rows


def _give_whole_names_their_family(
    parsed: Sequence[ParsedName], answers: Answers, other_families: list[list[str]]
) -> None:
    """A name may have a family whatever its colours, by a correction or in a group like Multi."""
    for row, each in enumerate(parsed):
        if each.family:
            # The first colour's own family is then listed with those of the others.
            if each.kind == "multi" and answers.family[row] not in (None, each.family):
                other_families[row].insert(0, answers.family[row])
            answers.family[row], answers.confidence[row] = each.family, 1


def _read_as(parsed: ParsedName) -> str | None:
    return " / ".join(" ".join(color.words) for color in parsed.colors) or None


def _rounded(values: Floats, digits: int) -> list[Any]:
    """Turn an array into a list of rounded numbers, with None for NaN."""
    listed = values.round(digits).astype(object)
    listed[np.isnan(values)] = None
    return list(listed.tolist())
