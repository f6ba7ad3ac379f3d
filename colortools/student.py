"""Student's t distribution by Wallace's map to the normal, good to 1% from 4 degrees of freedom.

Importing SciPy for this would take a second.
"""

import math

_NORMAL_95 = 1.959964


def student_95(freedom: float) -> float:
    """The 97.5th percentile."""
    return math.sqrt(freedom * math.expm1((_NORMAL_95 / _factor(freedom)) ** 2 / freedom))


def upper_tail(t: float, freedom: float) -> float:
    """The chance of a value over `t`."""
    z = _factor(freedom) * math.sqrt(freedom * math.log1p(t * t / freedom))
    return math.erfc(math.copysign(z, t) / math.sqrt(2)) / 2


def _factor(freedom: float) -> float:
    return (8 * freedom + 1) / (8 * freedom + 3)
