"""One colour from its numbers in RGB, HSL, HSB, CMYK or CIELAB."""

import colorsys
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from coloraide import Color

# These are the full scales of the channels, unless they are written as fractions or with %.
FULL_SCALES = {
    "rgb": (255, 255, 255),
    "hsl": (360, 100, 100),
    "hsb": (360, 100, 100),
    "cmyk": (100, 100, 100, 100),
    "lab": (1, 1, 1),
}


# A smaller CIEDE2000 difference cannot be seen, and comes from rounding at the gamut's edge.
_VISIBLE = 1.0


class Clipped(str):
    """The hex code of a colour that was clipped to sRGB, which moved it `distance` in CIEDE2000."""

    distance: float


def nearest_hex(color: "Color") -> str:
    """Clip a colour to sRGB and drop its alpha. The code is `Clipped` if the change is visible."""
    code = color.convert("srgb").to_string(hex=True, alpha=False, fit="clip")
    if color.in_gamut("srgb") or (distance := color.delta_e(code, method="2000")) < _VISIBLE:
        return code
    clipped = Clipped(code)
    clipped.distance = distance
    return clipped


def channels_to_hex(model: str, channels: Sequence[float]) -> str:
    """Give the hex code of channels that run from 0 to 1, hue included.

    The channels of the model `lab` are not scaled: they are L, a and b under D65.
    """
    if model == "lab":
        from coloraide import Color

        return nearest_hex(Color("lab-d65", channels))
    if model == "hsl":
        channels = colorsys.hls_to_rgb(channels[0], channels[2], channels[1])
    elif model == "hsb":
        channels = colorsys.hsv_to_rgb(*channels)
    elif model == "cmyk":
        # This is approximate: the true colour depends on inks and paper, which a list does not
        # state.
        channels = [(1 - ink) * (1 - channels[3]) for ink in channels[:3]]
    return "#" + bytes([int(min(max(value, 0), 1) * 255 + 0.5) for value in channels]).hex()
