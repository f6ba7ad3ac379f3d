"""The sRGB gamut, cut into k cells of about equal size in CIEDE2000.

A distribution over colours is a probability, or share, for each cell. The cells are soft: a colour
belongs to several, by a Gaussian weight that is called its membership.
"""

from dataclasses import dataclass, fields
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from colortools.arrays import Floats, Ints
from colortools.color.spaces import even_lab, hsv_to_rgb, rgb_to_lab
from colortools.estimation.exact_product import ExactLayer
from colortools.estimation.modelfile import Arrays

SHIPPED = Path(__file__).parent.parent / "data" / "cells.npz"
# This is the width of the Gaussian of membership, roughly in CIEDE2000 units.
_SOFTNESS = 3.0
# `least_error` blends the centres whose expected error is within about this of the least.
_BLEND = 0.25
# A colour has nearly all of its membership in this many cells.
_NEAR_CELLS = 12
# Lists differ on a name's colour. The chance that another list has it at some distance falls by a
# factor of e over this many CIEDE2000 units.
_LISTS_DIFFER_BY = 3.0
_ROWS_IN_CACHE = 256


@dataclass(frozen=True, eq=False)
class Cells:
    """The k cells, with their `centres` and `volumes` in Lab.

    `distances` has the CIEDE2000 between each two, and `neighbours` lists each cell's nearest.
    `families` has the chance that people call a cell by each of the 11 basic terms.
    """

    centres: Floats
    volumes: Floats
    distances: Floats
    neighbours: Ints
    families: Floats

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Cells":
        return cls(**{field.name: arrays[field.name] for field in fields(cls)})

    def arrays(self) -> Arrays:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def _even_centres(self) -> Floats:
        return even_lab(self.centres.astype(np.float64))

    @cached_property
    def _quarter_planes(self) -> Floats:
        return _planes(_in_quarters(self._even_centres))

    def membership(self, lab: Floats) -> Floats:
        """Return each of n colours' membership in the k cells. Each row sums to 1."""
        # In float64, a matrix product rounds a row the same whatever other rows are with it.
        scores = _with_ones(even_lab(lab)) @ _planes(self._even_centres) / _SOFTNESS**2
        return softmax(scores.astype(np.float32))

    def nearest(self, lab: Floats) -> Ints:
        """Return the number of each colour's nearest cell."""
        return self._nearest(even_lab(lab))

    def near(self, lab: Floats) -> tuple[Ints, Floats]:
        """Return the 12 cells around each colour, and its membership in each of them."""
        even = even_lab(lab)
        nearest = self._nearest(even)
        gaps = self._centres_near.take(nearest, axis=0)
        gaps -= even[:, :, None]
        membership = np.exp(np.einsum("nck,nck->nk", gaps, gaps) * (-0.5 / _SOFTNESS**2))
        return self._near.take(nearest, axis=0), membership / membership.sum(axis=1, keepdims=True)

    def densities_near(self, lab: Floats) -> tuple[Ints, Floats]:
        """Return the cells of `near`, and weights that turn their shares into a density."""
        near, membership = self.near(lab)
        return near, membership / self.volumes[near]

    def _nearest(self, even: Floats) -> Ints:
        points = _with_ones(_in_quarters(even))
        parts = np.split(points, range(_ROWS_IN_CACHE, len(points), _ROWS_IN_CACHE))
        return np.concatenate([(part @ self._quarter_planes).argmax(axis=1) for part in parts])

    @cached_property
    def _near(self) -> Ints:
        return self.neighbours[:, :_NEAR_CELLS].astype(np.intp)

    @cached_property
    def _centres_near(self) -> Floats:
        """The centres of the 12 cells around each cell, of shape (k, 3, 12)."""
        return self._even_centres[self._near].transpose(0, 2, 1).copy()

    @cached_property
    def surroundings(self) -> Floats:
        """Row i says where other lists are likely to put a name that one list has in cell i."""
        return softmax(-self.distances / _LISTS_DIFFER_BY)

    def interpolate(self, by_cell: Floats, lab: Floats) -> Floats:
        """Interpolate a table of m values for each cell at n colours, to shape (n, m)."""
        near, membership = self.near(lab)
        values: Floats = np.einsum("nk,nkf->nf", membership, by_cell.take(near, axis=0))
        return values

    def expected_error(self, shares: Floats, lab: Floats) -> Floats:
        """Return the mean CIEDE2000 from each colour's cell to a draw from its row of shares."""
        errors: Floats = np.einsum("nk,nk->n", shares, self.distances[self.nearest(lab)])
        return errors

    def least_error(self, shares: Floats) -> Floats:
        """Find for each row the Lab colour with the least expected CIEDE2000, in any family."""
        errors = ExactLayer(self.distances)(shares)
        near = self.neighbours[errors.argmin(axis=1)]
        weights = softmax(-np.take_along_axis(errors, near, axis=1) / _BLEND)
        lab: Floats = np.einsum("nk,nkc->nc", weights, self.centres.take(near, axis=0))
        return lab.astype(np.float64)


def _in_quarters(even: Floats) -> Floats:
    """Round points to whole numbers of quarter units.

    Small whole numbers are exact in float32, so no row's nearest cell depends on the other rows.
    """
    return np.rint(4 * even).astype(np.float32)


def _planes(centres: Floats) -> Floats:
    """Make a (4, k) matrix that says how close points are to each centre, in one product.

    For a point p with a 1 appended, the product gives p·c - |c|² / 2 for each centre c. That is
    minus half their squared distance, plus a constant for the point.
    """
    return np.vstack([centres.T, -0.5 * (centres**2).sum(axis=1)])


def _with_ones(points: Floats) -> Floats:
    return np.hstack([points, np.ones_like(points[:, :1])])


@cache
def shipped_cells() -> Cells:
    with np.load(SHIPPED) as arrays:
        return Cells.from_arrays(dict(arrays))


def softmax(scores: Floats, out: Floats | None = None) -> Floats:
    # The floor keeps float32 clear of subnormal numbers, which are a hundred times slower.
    shares: Floats = np.subtract(scores, scores.max(axis=-1, keepdims=True), out=out)
    np.exp(np.maximum(shares, -40, out=shares), out=shares)
    shares /= shares.sum(axis=-1, keepdims=True)
    return shares


def lab_volume(hsv: Floats) -> Floats:
    """Return the volume in Lab of one unit of volume in HSV, at each of these points."""
    steps = np.eye(3) * 1e-4
    ahead, behind = (rgb_to_lab(hsv_to_rgb(hsv[:, None] + s * steps)) for s in (1, -1))
    volumes: Floats = np.abs(np.linalg.det((ahead - behind) / 2e-4))
    return volumes


def spread_points(count: int) -> Floats:
    """Fill the HSV cube evenly with points, by the additive recurrence on a root of x⁴ = x + 1."""
    points = (0.5 + np.arange(count)[:, None] / 1.22074408460576 ** np.arange(1, 4)) % 1
    return points.clip(2e-4, 1 - 2e-4)
