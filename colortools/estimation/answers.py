"""Predict a list of parsed colours, and judge the colours that were listed with them."""

from collections.abc import Iterator, Sequence
from operator import attrgetter

import numpy as np

from colortools.arrays import Floats, Ints
from colortools.color.difference import delta_e
from colortools.color.spaces import hsv_to_rgb, lab_to_rgb, rgb_to_hex, rgb_to_lab, rounded
from colortools.estimation import confidence
from colortools.estimation.families import Families, basic_families
from colortools.estimation.fit import FitScorer
from colortools.estimation.prediction import Distributions, Model, PredictedNames
from colortools.estimation.scales import fits_on_scale, step_to_judge
from colortools.names.parse.parser import Color

# These are the fields of a colour that a model's prediction depends on.
_PREDICTED_FROM = ("words", "hex", "step", "key", "basis")


def predictions(
    model: Model, families: Families, colors: Sequence[Color | None]
) -> Iterator[PredictedNames]:
    """Predict the colours a block at a time. Equal ones, as "Navy" and "Nvy", are predicted once.

    A place that holds None is in no block.
    """
    # A shop's groups are also matched with the words as they were typed.
    key_of = attrgetter(*_PREDICTED_FROM, *(["typed"] if families.are_a_shops_groups else []))
    distinct: dict[object, int] = {}
    numbers = np.array(
        [distinct.setdefault(key_of(color), len(distinct)) if color else -1 for color in colors],
        np.intp,
    )
    examples = dict(zip(numbers.tolist(), colors, strict=True))
    in_order = [color for color in examples.values() if color]
    for start in range(0, len(in_order), model.names_at_once):
        end = start + model.names_at_once
        places = np.flatnonzero((numbers >= start) & (numbers < end))
        prediction = model.predict(in_order[start:end], families)
        yield PredictedNames(prediction, places, numbers[places] - start)


class Answers:
    """The results for some colours, as arrays. A missing result is None or NaN.

    `own_lab` has the colour that was listed with each name, or NaN.
    """

    def __init__(
        self, colors: Sequence[Color | None], own_lab: Floats, families: Families, scorer: FitScorer
    ) -> None:
        self._colors, self._own_lab = colors, own_lab
        self._families, self._scorer, self._cells = families, scorer, families.cells
        self.hex, self.family, self.basis = np.full((3, len(colors)), None)
        self.confidence, self.spread, self.delta_e, self.fit = np.full((4, len(colors)), np.nan)
        self.may_be_vague = np.zeros(len(colors), bool)

    def add(self, predicted: PredictedNames) -> None:
        """Fill in the places of one block of predictions."""
        prediction, places, rows = predicted
        rgb = rounded(hsv_to_rgb(prediction.hsv))
        lab = rgb_to_lab(rgb)
        family = self._families.of_colors(lab) if prediction.family is None else prediction.family
        basis = np.array(prediction.basis or ["words"] * len(rgb), object)[rows]
        self.hex[places] = np.array(rgb_to_hex(rgb), object)[rows]
        # NO_FAMILY points to the None at the end.
        self.family[places] = np.array([*self._families.names, None], object)[family[rows]]
        self.basis[places] = basis
        self.may_be_vague[places] = (prediction.facts is not None) & (basis != "known")

        has_color = ~np.isnan(self._own_lab[places, 0])
        judged_places, judged_rows = places[has_color], rows[has_color]
        self.delta_e[judged_places] = delta_e(self._own_lab[judged_places], lab[judged_rows])
        if not (distributions := prediction.distributions):
            return
        spread = self._cells.expected_error(distributions.cell_shares(), lab)
        spread[list(prediction.defined)] = 0
        self.spread[places] = spread[rows]
        self.confidence[places] = self._confidence(predicted, family)
        if has_color.any():
            self.fit[judged_places] = self._fits(distributions, rgb, judged_places, judged_rows)

    def remove_swatches(self, places: Ints) -> None:
        """Leave only the confidence, basis and fit in these places."""
        self.hex[places] = self.family[places] = None
        self.spread[places] = self.delta_e[places] = np.nan

    def settle_families(self) -> None:
        """Put in the families that the user has corrected, whatever was predicted."""
        for place, color in enumerate(self._colors):
            if color and color.family:
                self.family[place], self.confidence[place] = color.family, 1

    def _colors_at(self, places: Ints) -> list[Color]:
        return [color for color in map(self._colors.__getitem__, places.tolist()) if color]

    def _confidence(self, predicted: PredictedNames, family: Ints) -> Floats:
        prediction, places, rows = predicted
        if prediction.confidence is None:
            # The models of White et al. give none, so theirs is the family's share.
            assert prediction.distributions
            shares = self._families.shares(prediction.distributions.cell_shares())
            return shares[rows, family[rows]]
        if prediction.facts is None:
            return prediction.confidence[rows]
        done = confidence.what_the_parser_did(self._colors_at(places))
        if_read_rightly = confidence.calibrated(prediction.confidence, prediction.facts)[rows]
        return if_read_rightly * confidence.chances_of_right_reading(done)

    def _fits(self, distributions: Distributions, rgb: Floats, places: Ints, rows: Ints) -> Floats:
        own_lab = self._own_lab[places]
        fits = self._scorer.fits(distributions, rows, own_lab)

        # A vague name suggests no colour, so an unusual shade is no fault in it. Its fit is low
        # only if such a name hardly ever means the listed colour's basic term at all.
        is_vague = self.may_be_vague[places] & (self.confidence[places] < confidence.MIN_CONFIDENCE)
        if is_vague.any():
            shares = distributions.cell_shares()[rows[is_vague]]
            chances = basic_families(self._cells).chances_of(shares, own_lab[is_vague])
            fits[is_vague] = np.maximum(fits[is_vague], chances)

        steps = np.array(list(map(step_to_judge, self._colors_at(places))))
        if (is_numbered := ~np.isnan(steps)).any():
            swatches, listed = rgb[rows[is_numbered]], lab_to_rgb(own_lab[is_numbered])
            fits[is_numbered] = fits_on_scale(swatches, listed, steps[is_numbered])
        return fits
