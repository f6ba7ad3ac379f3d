"""sRGB, HSV and CIELAB on arrays of shape (..., 3).

sRGB and HSV channels run from 0 to 1. CIELAB is D65, with L from 0 to 100.
"""

from collections.abc import Iterable

import numpy as np

from colortools.arrays import Floats
from colortools.color.parse import are_canonical, parse_color

_RGB_TO_XYZ = np.array(
    [
        [0.4124564, 0.3575761, 0.1804375],
        [0.2126729, 0.7151522, 0.0721750],
        [0.0193339, 0.1191920, 0.9503041],
    ]
)
# XYZ is taken relative to the white point, so that every grey has a = b = 0.
_RGB_TO_RELATIVE = _RGB_TO_XYZ / _RGB_TO_XYZ.sum(axis=1, keepdims=True)
_RELATIVE_TO_RGB = np.linalg.inv(_RGB_TO_RELATIVE)
_KNEE = 6 / 29
HSV_CHANNELS = ("hue", "saturation", "value")


def hex_to_rgb(codes: Iterable[str]) -> Floats:
    """Read n colours, in any form that `parse_color` reads, into shape (n, 3).

    Raises ValueError for anything that is not a colour.
    """
    listed = [codes] if isinstance(codes, str) else list(codes)
    try:
        text = "".join(listed if are_canonical(listed) else map(parse_color, listed))
    except TypeError:
        raise ValueError("a colour is missing or is not text; leave such rows out") from None
    return np.frombuffer(bytes.fromhex(text.replace("#", "")), np.uint8).reshape(-1, 3) / 255


def rgb_to_hex(rgb: Floats) -> list[str]:
    """Give the nearest `#rrggbb` for each row, clipped to the gamut."""
    if np.shape(rgb)[-1:] != (3,) and np.size(rgb):
        raise ValueError(f"colours have three channels, and the shape is {np.shape(rgb)}")
    digits = np.rint(np.clip(rgb, 0, 1) * 255).astype(np.uint8).tobytes().hex()
    return ["#" + digits[start : start + 6] for start in range(0, len(digits), 6)]


def rounded(rgb: Floats) -> Floats:
    """Round sRGB to the nearest colour that a hex code can hold."""
    nearest: Floats = np.rint(np.clip(rgb, 0, 1) * 255) / 255
    return nearest


def hex_to_lab(codes: Iterable[str]) -> Floats:
    return rgb_to_lab(hex_to_rgb(codes))


def lab_to_hex(lab: Floats) -> list[str]:
    return rgb_to_hex(lab_to_rgb(np.asarray(lab)))


def mean_hex(lab: Floats) -> str | None:
    """Average Lab colours of shape (n, 3), and give the hex code. No colours give None."""
    return lab_to_hex(lab.mean(axis=0, keepdims=True))[0] if len(lab) else None


def rgb_to_lab(rgb: Floats) -> Floats:
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    xyz = linear @ _RGB_TO_RELATIVE.T
    f = np.where(xyz > _KNEE**3, np.cbrt(xyz), xyz / (3 * _KNEE**2) + 4 / 29)
    x, y, z = np.moveaxis(f, -1, 0)
    return np.stack([116 * y - 16, 500 * (x - y), 200 * (y - z)], axis=-1)


def lab_to_rgb(lab: Floats) -> Floats:
    """Convert to sRGB, and clip a colour that lies outside its gamut."""
    y = (lab[..., 0] + 16) / 116
    f = np.stack([y + lab[..., 1] / 500, y, y - lab[..., 2] / 200], axis=-1)
    xyz = np.where(f > _KNEE, f**3, 3 * _KNEE**2 * (f - 4 / 29))
    linear = np.clip(xyz @ _RELATIVE_TO_RGB.T, 0, 1)
    rgb: Floats = np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
    return rgb


def lab_to_lch(lab: Floats) -> Floats:
    """Convert to CIELCh: lightness, chroma, and the hue angle in degrees from 0 to 360."""
    lightness, a, b = np.moveaxis(lab, -1, 0)
    return np.stack([lightness, np.hypot(a, b), np.degrees(np.arctan2(b, a)) % 360], axis=-1)


def rgb_to_hsv(rgb: Floats) -> Floats:
    """Convert to HSV. Greys get the hue 0."""
    red, green, blue = np.moveaxis(rgb, -1, 0)
    value = rgb.max(axis=-1)
    chroma = value - rgb.min(axis=-1)
    divisor = np.where(chroma > 0, chroma, 1)
    sixths = np.select(
        [value == red, value == green],
        [(green - blue) / divisor, 2 + (blue - red) / divisor],
        4 + (red - green) / divisor,
    )
    return np.stack([sixths / 6 % 1, chroma / np.where(value > 0, value, 1), value], axis=-1)


def hsv_to_rgb(hsv: Floats) -> Floats:
    hue, saturation, value = hsv[..., 0:1], hsv[..., 1:2], hsv[..., 2:3]
    sector = (np.array([5, 3, 1]) + hue * 6) % 6
    rgb: Floats = value * (1 - saturation * np.clip(np.minimum(sector, 4 - sector), 0, 1))
    return rgb


def even_lab(lab: Floats) -> Floats:
    """Rescale Lab, compressing its chroma, so that Euclidean distance approximates CIEDE2000."""
    chroma = 0.045 * np.hypot(lab[..., 1:2], lab[..., 2:3]) + 1e-6
    return np.concatenate([lab[..., :1] * 0.8, lab[..., 1:] * np.log1p(chroma) / chroma], axis=-1)
