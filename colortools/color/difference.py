"""CIEDE2000, after Sharma, Wu and Dalal (2005), and a cheap lower bound on it."""

import cmath
import math

import numpy as np

from colortools.arrays import Floats

_TURN = 2 * math.pi
_BLUE, _BLUE_WIDTH, _MOST_ROTATION = math.radians(275), math.radians(25), math.radians(60)
# The paper's T is 1 plus these waves, size * cos(k * hue + phase), for k from 4 down to 1.
_HUE_WAVES = [
    cmath.rect(size, math.radians(phase))
    for size, phase in ((-0.20, -63), (0.32, 6), (0.24, 0), (-0.17, -30))
]


def delta_e(first: Floats, second: Floats) -> Floats:
    """Return the CIEDE2000 difference between Lab arrays of shape (..., 3), which broadcast."""
    l1, a1, b1 = np.moveaxis(first, -1, 0)
    l2, a2, b2 = np.moveaxis(second, -1, 0)
    stretch = _stretch((_length(a1, b1) + _length(a2, b2)) / 2)
    a1, a2 = a1 * stretch, a2 * stretch
    c1, c2 = _length(a1, b1), _length(a2, b2)
    h1, h2 = _hue(a1, b1), _hue(a2, b2)

    # Where either colour is grey the hue term vanishes, so its mean hue does not matter.
    turn, hue, chroma = h2 - h1, (h1 + h2) / 2, (c1 + c2) / 2
    wraps = np.abs(turn) > math.pi + 1e-11
    turn = np.where(wraps, turn - np.copysign(_TURN, turn), turn)
    hue = np.where(wraps, np.where(hue < math.pi, hue + math.pi, hue - math.pi), hue)

    dl = (l2 - l1) / _lightness_scale((l1 + l2) / 2)
    dc = (c2 - c1) / _chroma_scale(chroma)
    dh = 2 * np.sqrt(c1 * c2) * np.sin(turn / 2) / (1 + 0.015 * chroma * _hue_weight(hue))
    blueness = np.exp(-(((hue - _BLUE) / _BLUE_WIDTH) ** 2))
    rotation = -2 * _vividness(chroma) * np.sin(_MOST_ROTATION * blueness)
    difference: Floats = np.sqrt(dl**2 + dc**2 + dh**2 + rotation * dc * dh)
    return difference


def least_delta_e(lab: Floats, low: Floats, high: Floats) -> Floats:
    """Return a lower bound on the difference from `lab` to any colour in a box.

    The box has the corners `low` and `high`. Each array has the shape (3, n), with a row for each
    channel. The bound holds because

    - the scales of lightness and chroma grow with |L - 50| and C, so the box's largest will do;
    - the squared steps in chroma and hue add up to the squared step in the stretched (a, b)
      plane, the stretch falls as C grows, and hue's scale is below chroma's;
    - the rotation term R * dc * dh takes at most |R| / 2 of dc**2 + dh**2, and |R| is under 2e-6
      between colours with b >= 0, whose mean hue is 95 degrees or more from blue.
    """
    gap_l, gap_a, gap_b = np.maximum(np.maximum(low - lab, lab - high), 0)
    middle = np.maximum(np.abs(lab[0] + low[0] - 100), np.abs(lab[0] + high[0] - 100)) / 2
    far_a, far_b = np.maximum(-low[1:], high[1:])
    a, b = lab[1:]
    # A stretch of a by s lengthens a chroma by s at most, and s * C grows with C.
    chroma = (_length(a, b) + _length(far_a, far_b)) / 2
    stretch = _stretch(chroma)
    chroma *= stretch
    may_be_blue = np.minimum(b, low[2]) < 0
    lost = np.where(may_be_blue, math.sin(_MOST_ROTATION) * _vividness(chroma), 1e-6)
    dl = gap_l / _lightness_scale(50 + middle)
    across = _length(gap_a * stretch, gap_b) / _chroma_scale(chroma)
    least: Floats = np.sqrt(dl**2 + (1 - lost) * across**2)
    return least


def _length(x: Floats, y: Floats) -> Floats:
    """Compute what np.hypot does, several times as fast."""
    length: Floats = np.sqrt(x * x + y * y)
    return length


def _hue(a: Floats, b: Floats) -> Floats:
    angle = np.arctan2(b, a)
    return np.where(angle < 0, angle + _TURN, angle)


def _hue_weight(hue: Floats) -> Floats:
    """Compute the paper's T by Horner's rule in exp(i * hue), with one sine and one cosine."""
    unit = np.cos(hue) + 1j * np.sin(hue)
    total = _HUE_WAVES[0] * unit
    for wave in _HUE_WAVES[1:]:
        total = (total + wave) * unit
    weight: Floats = 1 + total.real
    return weight


def _lightness_scale(lightness: Floats) -> Floats:
    from_mid_grey = (lightness - 50) ** 2
    scale: Floats = 1 + 0.015 * from_mid_grey / np.sqrt(20 + from_mid_grey)
    return scale


def _chroma_scale(chroma: Floats) -> Floats:
    return 1 + 0.045 * chroma


def _stretch(chroma: Floats) -> Floats:
    """Return the factor of the a axis, which is 1.5 among greys and 1 among vivid colours."""
    return 1.5 - 0.5 * _vividness(chroma)


def _vividness(chroma: Floats) -> Floats:
    """Compute the paper's sqrt(C⁷ / (C⁷ + 25⁷)), which runs from 0 for grey towards 1."""
    cube = chroma * chroma * chroma
    power = cube * cube * chroma
    vividness: Floats = np.sqrt(power / (power + 25.0**7))
    return vividness
