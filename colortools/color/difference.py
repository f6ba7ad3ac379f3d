"""CIEDE2000, after Sharma, Wu and Dalal (2005)."""

import numpy as np

from colortools.arrays import Floats


def delta_e(first: Floats, second: Floats) -> Floats:
    """The difference between Lab arrays of shape (..., 3), which broadcast."""
    l1, a1, b1 = np.moveaxis(first, -1, 0)
    l2, a2, b2 = np.moveaxis(second, -1, 0)
    stretch = 1.5 - 0.5 * _vividness((np.hypot(a1, b1) + np.hypot(a2, b2)) / 2)
    c1, c2 = np.hypot(a1 * stretch, b1), np.hypot(a2 * stretch, b2)
    h1 = np.degrees(np.arctan2(b1, a1 * stretch)) % 360
    h2 = np.degrees(np.arctan2(b2, a2 * stretch)) % 360

    # Where either colour is grey the hue term vanishes, so its mean hue does not matter.
    wraps = np.abs(h2 - h1) > 180 + 1e-9
    turn = h2 - h1 - 360 * np.sign(h2 - h1) * wraps
    hue = ((h1 + h2) / 2 + 180 * wraps) % 360
    chroma = (c1 + c2) / 2
    from_mid_grey = ((l1 + l2) / 2 - 50) ** 2
    hue_weight = (
        1
        - 0.17 * np.cos(np.radians(hue - 30))
        + 0.24 * np.cos(np.radians(2 * hue))
        + 0.32 * np.cos(np.radians(3 * hue + 6))
        - 0.20 * np.cos(np.radians(4 * hue - 63))
    )
    dl = (l2 - l1) / (1 + 0.015 * from_mid_grey / np.sqrt(20 + from_mid_grey))
    dc = (c2 - c1) / (1 + 0.045 * chroma)
    dh = 2 * np.sqrt(c1 * c2) * np.sin(np.radians(turn / 2)) / (1 + 0.015 * chroma * hue_weight)
    rotation = -2 * _vividness(chroma) * np.sin(np.radians(60 * np.exp(-(((hue - 275) / 25) ** 2))))
    difference: Floats = np.sqrt(dl**2 + dc**2 + dh**2 + rotation * dc * dh)
    return difference


def _vividness(chroma: Floats) -> Floats:
    power = chroma**7
    vividness: Floats = np.sqrt(power / (power + 25.0**7))
    return vividness
