"""Families are broad groups of colours, by default the basic terms. Every colour is in one."""

from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np

from colortools.arrays import Floats, Ints, Mask
from colortools.color.difference import delta_e
from colortools.color.spaces import even_lab, lab_to_rgb, rgb_to_lab, rounded
from colortools.estimation.exact_product import ExactLayer, WholeRows
from colortools.estimation.gamut_cells import Cells, shipped_cells, softmax
from colortools.names.parse.parser import Color
from colortools.names.parse.tables import BASIC_TERMS, TERMS

# Under this chroma a colour is black, grey or white. Over `_MOST_CHROMA` it is none of those.
_GREY = 6.0
_NEUTRAL = np.isin(BASIC_TERMS, ("black", "grey", "white"))
_MOST_CHROMA = np.array([{"black": 12, "grey": 13, "white": 21}.get(t, 999) for t in BASIC_TERMS])
_TERM_NUMBERS = {term: BASIC_TERMS.index(basic) for term, basic in TERMS.items()}
# The chance of a family is multiplied by this where the name ends in one of its terms.
_LAST_TERM_FACTOR = 3.0
# Each cell is sampled at its centre, and this far towards each of its nearest neighbours.
_NEIGHBOURS, _TOWARDS = 8, 0.4
# The swatch is a blend of the candidates whose expected error is within about this of the least.
_BLEND = 0.5


class Families:
    """Methods give and take families by their number in `names`."""

    are_a_shops_groups = False

    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        self.names: Sequence[str] = BASIC_TERMS
        self._candidates: dict[int, tuple[Floats, ExactLayer, ExactLayer]] = {}

    def of_colors(self, lab: Floats) -> Ints:
        """Return each colour's family: by default, the term that people most often use for it."""
        numbers: Ints = self._scores(lab).argmax(axis=1)
        return numbers

    def _scores(self, lab: Floats) -> Floats:
        """Score each of n colours for each family. A colour is in the family that scores most."""
        chances = self.cells.interpolate(self.cells.families, lab)
        chroma = np.hypot(lab[:, 1:2], lab[:, 2:3])
        scores: Floats = chances * ((chroma < _MOST_CHROMA) & (_NEUTRAL | (chroma >= _GREY)))
        return scores

    def chances(self, shares: WholeRows, colors: Sequence[Color]) -> Floats:
        """Return each family's chance for n names, from their words and their cells' shares."""
        chances = self.shares(shares) * self._weights(colors)
        chances /= chances.sum(axis=1, keepdims=True)
        return chances

    def shares(self, cell_shares: Floats | WholeRows) -> Floats:
        """Turn (n, k) shares of the cells into (n, families) shares, whatever the words."""
        shares: Floats = np.maximum(self._by_cell(cell_shares), 1e-9).astype(np.float64)
        shares /= shares.sum(axis=1, keepdims=True)
        return shares

    def chances_of(self, cell_shares: Floats, lab: Floats) -> Floats:
        """Return the share that each distribution gives to the family of its row's colour."""
        return self.shares(cell_shares)[np.arange(len(lab)), self.of_colors(lab)]

    def are_far(self, rgb: Floats, family: Ints) -> Mask:
        """Mark the colours that lie in their family only for want of a nearer one."""
        return np.zeros(len(rgb), bool)

    def said(self, colors: Sequence[Color]) -> Ints:
        """Return the family that each name's words settle, or -1. Only a shop's groups have any."""
        return np.full(len(colors), -1)

    def _weights(self, colors: Sequence[Color]) -> Floats:
        """Return the factor that each name's words put on each family's chance."""
        last = [_TERM_NUMBERS.get(color.words[-1], -1) if color.words else -1 for color in colors]
        is_named = np.array(last, np.int8)[:, None] == np.arange(len(self.names))
        return np.where(is_named, _LAST_TERM_FACTOR, 1.0)

    def swatches(self, shares: WholeRows, family: Ints) -> Floats:
        """Find for each row the Lab colour of least expected CIEDE2000 within its family."""
        lab = np.empty((len(family), 3))
        for number in set(family.tolist()):
            rows = np.flatnonzero(family == number)
            _, errors, blend = self._candidates_of(number)
            lab[rows] = blend(softmax(errors(shares.take(rows)) / -_BLEND))
        return lab

    def kept_inside(self, rgb: Floats, family: Ints) -> Floats:
        """Round the colours to 8 bits, and move each as little as will put it in its family."""
        rgb = rounded(rgb)
        rows = np.flatnonzero(self.of_colors(rgb_to_lab(rgb)) != family)
        outside = even_lab(rgb_to_lab(rgb[rows]))
        # The nearest sample of the right family is the target. The colour goes there by quarters.
        targets = np.empty((len(rows), 3))
        for number in set(family[rows].tolist()):
            part = family[rows] == number
            candidates = self._candidates_of(number)[0]
            gaps = outside[part, None] - even_lab(candidates)
            targets[part] = candidates[np.einsum("nkc,nkc->nk", gaps, gaps).argmin(axis=1)]
        steps = np.array([0.25, 0.5, 0.75, 1])[:, None, None]
        path = rounded(rgb[rows] + steps * (rounded(lab_to_rgb(targets)) - rgb[rows]))
        is_inside = self.of_colors(rgb_to_lab(path.reshape(-1, 3))).reshape(4, -1) == family[rows]
        rgb[rows] = path[is_inside.argmax(axis=0), np.arange(len(rows))]
        return rgb

    @cached_property
    def _samples(self) -> tuple[Floats, Ints]:
        """Nine 8-bit colours from each cell, in Lab of shape (k, 9, 3), and their families."""
        centres = self.cells.centres.astype(np.float64)
        around = centres[self.cells.neighbours[:, : _NEIGHBOURS + 1]]
        lab = rgb_to_lab(rounded(lab_to_rgb(centres[:, None] * (1 - _TOWARDS) + _TOWARDS * around)))
        return lab, self.of_colors(lab.reshape(-1, 3)).reshape(len(lab), -1)

    @cached_property
    def _by_cell(self) -> ExactLayer:
        """The linear map that turns shares of the cells into shares of the families."""
        return ExactLayer((self._samples[1][..., None] == range(len(self.names))).mean(axis=1).T)

    def _candidates_of(self, number: int) -> tuple[Floats, ExactLayer, ExactLayer]:
        """Return a family's possible swatches, one from each cell that it overlaps, and two maps.

        The first map turns shares of the cells into each swatch's expected error. The second turns
        a weight for each swatch into their blend.
        """
        if number not in self._candidates:
            lab, family = self._samples
            reached = np.flatnonzero((family == number).any(axis=1))
            inside = lab[reached, (family[reached] == number).argmax(axis=1)]
            errors = ExactLayer(delta_e(inside[:, None], self.cells.centres))
            self._candidates[number] = inside, errors, ExactLayer(inside.T)
        return self._candidates[number]


@cache
def basic_families(cells: Cells | None = None) -> Families:
    return Families(cells or shipped_cells())


def basic_terms_of(lab: Floats) -> list[str]:
    return [BASIC_TERMS[number] for number in basic_families().of_colors(lab).tolist()]
