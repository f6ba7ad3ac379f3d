"""95% intervals for a mean over rows that come in units, such as all the rows of one name.

The units are taken to be independent, and the rows within one are not. One unit gives no interval.
"""

import math

import numpy as np

from colortools.arrays import Floats, Ints


def mean_interval(
    values: Floats, units: Ints, least: float = -math.inf, most: float = math.inf
) -> tuple[float | None, float | None]:
    """Give the 95% interval of the mean, cut to the values that it can take.

    `units` numbers each row's unit from 0.
    """
    if units.max() < 1:
        return None, None
    half = _critical_t(int(units.max()) + 1) * math.sqrt(_variance_of_mean(values, units))
    return float(max(values.mean() - half, least)), float(min(values.mean() + half, most))


def share_interval(values: Floats, units: Ints) -> tuple[float | None, float | None]:
    """Give Wilson's 95% interval for a mean of zeros and ones, which stays between 0 and 1."""
    if units.max() < 1:
        return None, None
    share, variance = float(values.mean()), _variance_of_mean(values, units)
    # This many independent rows would have the same variance.
    size = share * (1 - share) / variance if variance > 1e-12 else units.max() + 1
    return wilson_interval(share, size, int(units.max()) + 1)


def wilson_interval(share: float, size: float, unit_count: int) -> tuple[float, float]:
    """Give the 95% interval of a share of `size` independent rows, by Student's t for the units."""
    shrinkage = _critical_t(unit_count) ** 2 / float(size)
    half = math.sqrt(shrinkage * share * (1 - share) + shrinkage**2 / 4)
    middle = share + shrinkage / 2
    return max((middle - half) / (1 + shrinkage), 0.0), min((middle + half) / (1 + shrinkage), 1.0)


def _critical_t(unit_count: int) -> float:
    from scipy.special import stdtrit

    return float(stdtrit(unit_count - 1, 0.975))


def _variance_of_mean(values: Floats, units: Ints) -> float:
    """Estimate the variance by the jackknife, which leaves out one unit's rows at a time."""
    sums, sizes = np.bincount(units, values), np.bincount(units)
    means_without = (values.sum() - sums) / (len(values) - sizes)
    return float((len(sums) - 1) * means_without.var())
