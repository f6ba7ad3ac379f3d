"""Colours on a design system's scale, such as red-500: their swatches, and how they are judged.

A scale keeps one hue and runs from light to dark. HSL describes that well, and every colour in it
can be shown. In CIELAB a blue would turn purple as it got lighter.
"""

import numpy as np

from colortools.arrays import Floats
from colortools.color.spaces import rgb_to_hsv
from colortools.names.parse.parser import Color

# This stands for a number that is not on the scale from 50 to 950, and so says nothing definite.
_OTHER_NUMBER = 0

# The usual HSL lightness of each step.
_LIGHTNESS = {
    0: 1.0, 50: 0.965, 100: 0.93, 200: 0.86, 300: 0.76, 400: 0.64, 500: 0.52,
    600: 0.43, 700: 0.35, 800: 0.28, 900: 0.22, 950: 0.13,
}  # fmt: skip
# Colours on screens are more saturated than those of goods. This power closes the gap.
_VIVIDNESS = 1.6
# A colour that lies at the edge of what is tolerated has this fit, which is the usual gate.
_FIT_AT_EDGE = 0.01
# On the disc of hue and saturation, the edge is this far from a grey, and further by the second
# number for each unit of saturation. For a vivid colour, that is about 45 degrees of hue.
_HUE_EDGE, _HUE_EDGE_PER_SATURATION = 0.3, 0.42
# A swatch under this saturation is a grey.
_GREY = 0.3
# Shades near white and black may have this many times less saturation than their plain colour.
_MOST_DULLING = 2.0
# The edge in HSL lightness.
_LIGHTNESS_EDGE = 0.33
# Dark themes run backwards, and 50 and 100 are also on scales from 10 to 100. A lightness that
# makes sense only in one of those ways has this fit at most.
_FIT_ON_OTHER_SCALE, _LAST_SHARED_STEP = 0.1, 100


def step_to_judge(color: Color) -> float:
    """Return a colour's step as `fits_on_scale` takes it, or NaN if it has no number."""
    if (color.step or color.is_lightness_open) and not color.hex:
        return color.step or _OTHER_NUMBER
    return np.nan


def at_steps(rgb: Floats, steps: Floats) -> Floats:
    """Move (n, 3) plain sRGB colours to their steps on the scale from 50 to 950."""
    chroma, lightness = _chroma_and_lightness(rgb)
    new_lightness = _lightness_of(steps)
    new_chroma = _on_screen(chroma / _most_chroma(lightness)) * _most_chroma(new_lightness)
    # The channels keep their places between the least and the greatest, and so the hue stays.
    places = (rgb - lightness[:, None]) / np.maximum(chroma, 1e-9)[:, None]
    moved: Floats = new_lightness[:, None] + places * new_chroma[:, None]
    return moved


def fits_on_scale(swatches: Floats, listed: Floats, steps: Floats) -> Floats:
    """Say how well each listed sRGB colour fits a numbered name with that swatch, from 0 to 1.

    The hue is always judged. The lightness is too, unless the step is `_OTHER_NUMBER`.
    """
    has_step = steps != _OTHER_NUMBER
    swatch_chroma, swatch_lightness = _chroma_and_lightness(swatches)
    expected = swatch_chroma / _most_chroma(swatch_lightness)
    expected = np.where(has_step, expected, _on_screen(expected))

    # A grey is judged by how much colour the listed one has. Any other scale may be as vivid as it
    # likes, or as much duller as is usual, so long as it has its hue.
    chroma, lightness = _chroma_and_lightness(listed)
    saturation = chroma / _most_chroma(lightness)
    found = np.where(expected < _GREY, chroma, np.minimum(expected, _MOST_DULLING * saturation))
    gaps = np.abs(found * _hue_direction(listed) - expected * _hue_direction(swatches))
    hue_fits = _falling(gaps / (_HUE_EDGE + _HUE_EDGE_PER_SATURATION * expected))

    forwards = _falling((lightness - _lightness_of(steps)) / _LIGHTNESS_EDGE)
    backwards = _falling((lightness - _lightness_of(1000 - steps)) / _LIGHTNESS_EDGE)
    on_other_scale = _FIT_ON_OTHER_SCALE * np.where(steps <= _LAST_SHARED_STEP, 1, backwards)
    lightness_fits = np.where(has_step, np.maximum(forwards, on_other_scale), 1)
    fits: Floats = np.minimum(hue_fits, lightness_fits)
    return fits


def _falling(distances: Floats) -> Floats:
    """A bell curve that is 1 at a distance of 0, and `_FIT_AT_EDGE` at a distance of 1."""
    fits: Floats = _FIT_AT_EDGE ** (distances**2)
    return fits


def _lightness_of(steps: Floats) -> Floats:
    return np.interp(steps, list(_LIGHTNESS), list(_LIGHTNESS.values()))


def _on_screen(saturation: Floats) -> Floats:
    vivid: Floats = 1 - (1 - saturation.clip(0, 1)) ** _VIVIDNESS
    return vivid


def _chroma_and_lightness(rgb: Floats) -> tuple[Floats, Floats]:
    greatest, least = rgb.max(axis=1), rgb.min(axis=1)
    return greatest - least, (greatest + least) / 2


def _most_chroma(lightness: Floats) -> Floats:
    """HSL saturation is chroma as a share of this."""
    most: Floats = np.maximum(1 - np.abs(2 * lightness - 1), 1e-9)
    return most


def _hue_direction(rgb: Floats) -> Floats:
    """Return each hue as a complex number of length 1."""
    direction: Floats = np.exp(2j * np.pi * rgb_to_hsv(rgb)[:, 0])
    return direction
