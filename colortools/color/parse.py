"""The one grammar of a colour: from text, as people and programs write it, to `#rrggbb`."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from colortools.color.channels import FULL_SCALES, channels_to_hex, nearest_hex
from colortools.errors import BadValue

CANONICAL = re.compile(r"#[0-9a-f]{6}")
# This matches text that can only be meant as a colour: #fa0, 0xffaa00, oklch(...), R255 G170 B0.
MARKED = re.compile(
    r"(?:#(?:[0-9a-f]{8}|[0-9a-f]{6}|[0-9a-f]{3,4})|0x(?:[0-9a-f]{2}){3,4})\b"
    r"|\b(?:rgba?|hsla?|hs[bv]|hwb|cmyk|(?:ok)?(?:lab|lch)|color) ?"
    r"\((?=[^()]{0,99}\d)[^()]{3,99}\)"
    r"|\br[ :=]{0,3}\d{1,3}[ ,;/]{0,3}g[ :=]{0,3}\d{1,3}[ ,;/]{0,3}b[ :=]{0,3}\d{1,3}\b",
    re.IGNORECASE | re.ASCII,
)
# A spreadsheet keeps digits as text with '000800 or ="000800".
_HEX = re.compile(r"""(?:'|=")?(# ?|0x|)([0-9a-f]{3,8})[";]?""")
_SEVERAL = re.compile(r"#?[0-9a-f]{6,8}(?:[\s,;/|+&]+#?[0-9a-f]{6,8})+")
_FUNCTION = re.compile(r"(?:device-)?(rgb|hsl|hsb|hsv|cmyk)a?[ :=]*([(\d.].*)")
_LABELLED = re.compile(r"([a-z])\*?[ :=]*(-?[\d.]+[%°]?)[ ,;/]*")
_BETWEEN = re.compile(r"\s*[,;/]\s*|\s+-\s+|\s+(?![%°])|(?<=[\d%])-")
_NUMBER = re.compile(r"(-?(?:\d+\.?\d*|\.\d+)(?:e[-+]\d{1,3})?) ?(%?)(?:°|deg)?", re.ASCII)
_FROM_SPREADSHEET = re.compile(r"\d(?:[.,]\d+)?e\+\d+|[1-9]\d{6,}")
_PLACEHOLDERS = {"-", "--", "–", "—", "?", "n/a", "#n/a", "na", "nan", "none", "null", "tbd", "tba"}
_LONGEST = 200
_AS_TEXT = "format the column as text and enter the code again, with its #"


class NoSingleColor(ValueError):
    """The cell is valid, but no single hex code can express it. The user sees `counted_as`."""

    counted_as = "rows with several colours, read as null"


class TranslucentColor(NoSingleColor):
    """The colour has no one hex code, since what is seen depends on the background."""

    counted_as = "translucent colours read as null"


class Placeholder(NoSingleColor):
    counted_as = "placeholders for a colour, read as null"


class Notation(NamedTuple):
    """How a column writes its colours, which one cell alone cannot tell.

    `model` is the model of plain numbers: a key of FULL_SCALES, or "number" for a decimal integer.
    With `fractions` the channels run to 1, and with `turns` so does hue. With `short_hex`, three
    digits need no #; otherwise 800 may be what a spreadsheet left of 000800. `alpha` says which end
    of an eight-digit code holds alpha: "first", "last", "unknown", or "css" for last after a #.
    """

    model: str = "rgb"
    fractions: bool = False
    turns: bool = False
    short_hex: bool = False
    alpha: str = "css"


PLAIN = Notation()


def is_marked_color(text: str) -> bool:
    return bool(MARKED.fullmatch(text.strip()))


def is_placeholder(text: str) -> bool:
    return text.lower() in _PLACEHOLDERS


def are_canonical(codes: Sequence[str]) -> bool:
    """Say whether all codes are `#rrggbb` already. This is many times faster than a loop."""
    text = "".join(codes)
    is_even = set(map(len, codes)) <= {7} and text[::7] == "#" * len(codes)
    return is_even and text.encode().translate(None, b"0123456789abcdef") == b"#" * len(codes)


def parse_color(text: str, notation: Notation = PLAIN) -> str:
    """Read hex with or without #, any CSS form, or channels. Raises BadValue."""
    lowered = text.strip().lower()
    if CANONICAL.fullmatch(lowered):
        return lowered
    if len(lowered) > _LONGEST:
        raise BadValue(f"{text[:40]!r}... is too long to be a colour")
    if notation.model == "number" and lowered.isdecimal() and int(lowered) < 1 << 24:
        return f"#{int(lowered):06x}"
    if _FROM_SPREADSHEET.fullmatch(lowered) and notation.alpha not in ("first", "last"):
        raise BadValue(f"{text!r} is a hex code that a spreadsheet turned into a number", _AS_TEXT)
    if match := _HEX.fullmatch(lowered):
        return _parse_hex(text, match[1].strip(), match[2], notation)
    if numbers := split_numbers(lowered):
        # Stylesheets keep numbers such as 222 47% 11% for use in hsl(var(--x)).
        is_hsl = notation.model == "rgb" and [n[1] for n in numbers[:3]] == ["", "%", "%"]
        return _parse_numbers(text, numbers, Notation("hsl") if is_hsl else notation)
    if lowered in _PLACEHOLDERS:
        raise Placeholder(text)
    if _SEVERAL.fullmatch(lowered):
        raise NoSingleColor(text)
    return _parse_named_model(lowered) or _parse_css(lowered)


def read_color(text: str, notation: Notation) -> str | None:
    """Give a hex code, an empty text if the cell has no single colour, or None if it is bad."""
    try:
        return parse_color(text, notation)
    except NoSingleColor:
        return ""
    except ValueError:
        return None


def split_numbers(text: str) -> list[tuple[str, str]]:
    """Split a text into three to five numbers, each with its % or "". Other text gives none."""
    parts = _BETWEEN.split(text[:_LONGEST].strip("([{}]) "), 5)
    matches = [match for part in parts if (match := _NUMBER.fullmatch(part))]
    if not 3 <= len(matches) == len(parts) <= 5:
        return []
    return [(match[1], match[2]) for match in matches]


def _parse_hex(text: str, mark: str, digits: str, notation: Notation) -> str:
    if len(digits) == 6:
        if notation.short_hex and not mark:
            raise BadValue(f"{text!r} has six digits in a column of three", "write each with #")
        return "#" + digits
    if len(digits) in (3, 4) and (mark == "#" or (notation.short_hex and len(digits) == 3)):
        return _parse_hex(text, "#", "".join(digit * 2 for digit in digits), notation)
    if len(digits) == 8:
        return _without_alpha(text, mark, digits, notation.alpha)
    if not mark and digits.isdecimal() and len(digits) < 6:
        raise BadValue(
            f"{text!r} is too short for hex without #: "
            "a spreadsheet may have dropped its leading zeros",
            _AS_TEXT,
        )
    raise _not_a_color(text)


def _without_alpha(text: str, mark: str, digits: str, end: str) -> str:
    if_first = "#" + digits[2:] if digits.startswith("ff") else None
    if_last = "#" + digits[:6] if digits.endswith("ff") else None
    if end == "css":
        end = "last" if mark == "#" else "unknown"
    if end == "unknown" and if_first != if_last:
        raise BadValue(
            f"{text!r} is {if_first or 'translucent'} if alpha comes first, and "
            f"{if_last or 'translucent'} if last",
            "say which with --color-field argb:COLUMN or rgba:COLUMN",
        )
    if color := if_first if end == "first" else if_last:
        return color
    raise TranslucentColor(text)


def _parse_numbers(text: str, numbers: Sequence[tuple[str, str]], notation: Notation) -> str:
    model = notation.model if notation.model in FULL_SCALES else "rgb"
    scales = FULL_SCALES[model]
    if notation.fractions and model != "lab":
        scales = tuple(360 if scale == 360 and not notation.turns else 1 for scale in scales)
    channels = [
        float(digits) / (100 if percent and model != "lab" else scale)
        for (digits, percent), scale in zip(numbers, scales, strict=False)
    ]
    least, most = (-200, 200) if model == "lab" else (0, 1)
    # 1.0,0.0,0.0 is red on a scale from 0 to 1, and not #010000.
    is_unclear = scales[0] == 255 and 0 < max(channels) <= 1 / 255 and "." in text
    fits = least <= min(channels) and max(channels) <= most and not is_unclear
    if not fits or len(numbers) - len(scales) not in (0, 1):
        span = "" if model == "lab" else f" from 0 to {scales[-1]}"
        raise BadValue(f"{text[:60]!r} is not a colour", f"give {','.join(model)} as numbers{span}")
    if len(numbers) > len(scales):
        alpha, percent = numbers[-1]
        if float(alpha) not in ((100,) if percent else (1, 100, 255)):
            raise TranslucentColor(text)
    return channels_to_hex(model, channels)


def _parse_named_model(text: str) -> str | None:
    """Read numbers that name their colour model: RGB 1 2 3, hsb(1, 2%, 3%), C0 M50 Y100 K0."""
    if match := _FUNCTION.fullmatch(text):
        model, numbers = match[1], split_numbers(match[2])
    else:
        pairs = [] if _LABELLED.sub("", text) else _LABELLED.findall(text)
        model = "".join(label for label, _ in pairs)
        numbers = split_numbers(" ".join(number for _, number in pairs))
    model = model.replace("hsv", "hsb")
    if not numbers or model not in FULL_SCALES:
        return None
    rest = numbers if model == "cmyk" else numbers[1:3]
    # Without commas hsl() is CSS, in which 1 is 1%.
    is_css = text.startswith(("hsl(", "hsla(")) and "," not in text
    are_small = all(float(number) <= 1 and not percent for number, percent in rest)
    fractions = model != "rgb" and are_small and not is_css
    try:
        return _parse_numbers(text, numbers, Notation(model, fractions))
    except ValueError as error:
        if isinstance(error, NoSingleColor) or not text.startswith(("rgb(", "rgba(", "hsl")):
            raise
        # CSS clamps channels that are out of range, so the text is left to the CSS parser.
        return None


@lru_cache(maxsize=4096)
def _parse_css(text: str) -> str:
    from coloraide import Color

    try:
        color = Color(text)
        opaque = nearest_hex(color)
    except (ValueError, ArithmeticError):
        raise _not_a_color(text) from None
    if color.alpha() < 1:
        raise TranslucentColor(text)
    return opaque


def _not_a_color(text: str) -> BadValue:
    return BadValue(f"{text!r} is not a colour", "use hex such as #ff8800, a CSS form or r,g,b")
