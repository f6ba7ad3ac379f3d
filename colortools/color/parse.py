"""Parse one colour, as typed, into `#rrggbb`."""

import re
from collections.abc import Sequence
from functools import lru_cache

CANONICAL = re.compile(r"#[0-9a-f]{6}")
_SIX_DIGITS = re.compile(r"(?:# ?|0x)?([0-9a-f]{6});?")
_TRIPLE = re.compile(r"[(\[]?\s*(\d{1,3})[\s,;/-]+(\d{1,3})[\s,;/-]+(\d{1,3})\s*[)\]]?", re.ASCII)
# As brand guides write it: R156 G175 B136.
LABELLED_CHANNELS = re.compile(
    r"r[ :=]*(\d{1,3})[ ,;/]*g[ :=]*(\d{1,3})[ ,;/]*b[ :=]*(\d{1,3})", re.ASCII | re.IGNORECASE
)
_SCIENTIFIC = re.compile(r"\d(?:[.,]\d+)?e\+\d+")
_CHANNEL = re.compile(r"(\d{1,3})(?:\.0+)?", re.ASCII)
_OPAQUE = re.compile(r"(?:(?:1|100|255)(?:[.,]0+)?%?)?")
_LONGEST = 200
_AS_TEXT = "format the column as text and enter the code again, with its #"


class TranslucentColor(ValueError):
    """What is seen depends on the background, so it has no one hex."""


def parse_color(text: str, *, short_hex: bool = False) -> str:
    """Read hex with or without #, any CSS form, or three numbers from 0 to 255.

    Three digits without # count only with `short_hex`: alone, 800 may be what a spreadsheet
    left of 000800. Raises ValueError with the cause.
    """
    lowered = text.strip().lower()
    if match := _SIX_DIGITS.fullmatch(lowered):
        if short_hex and len(lowered) == 6:
            raise ValueError(f"{text!r} has six digits in a column of three; write each with #")
        return "#" + match[1]
    if short_hex and re.fullmatch(r"[0-9a-f]{3}", lowered):
        return _parse_css("#" + lowered)
    if _SCIENTIFIC.fullmatch(lowered):
        raise ValueError(
            f"{text!r} is a hex code that a spreadsheet turned into a number; {_AS_TEXT}"
        )
    if re.fullmatch(r"\d{1,5}", lowered):
        raise ValueError(
            f"{text!r} is too short for hex without #: "
            f"a spreadsheet may have dropped its leading zeros; {_AS_TEXT}"
        )
    if len(lowered) > _LONGEST:
        raise ValueError(f"{text[:40]!r}... is too long to be a colour")
    if match := _TRIPLE.fullmatch(lowered) or LABELLED_CHANNELS.fullmatch(lowered):
        return parse_channels(match.groups())
    return _parse_css(lowered)


def parse_channels(channels: Sequence[str]) -> str:
    """Read red, green and blue, each a whole number from 0 to 255, and perhaps an alpha."""
    matches = [_CHANNEL.fullmatch(channel.strip()) for channel in channels[:3]]
    values = [int(match[1]) for match in matches if match]
    shown = ",".join(channels)[:60]
    # 1.0,0.0,0.0 is red on a scale from 0 to 1, and not #010000.
    if len(values) != 3 or max(values) > 255 or (max(values) == 1 and "." in "".join(channels[:3])):
        raise ValueError(f"{shown!r} is not a colour; give r,g,b as whole numbers from 0 to 255")
    if len(channels) > 3 and not _OPAQUE.fullmatch(channels[3].strip()):
        raise TranslucentColor(shown)
    return "#" + bytes(values).hex()


@lru_cache(maxsize=4096)
def _parse_css(text: str) -> str:
    from coloraide import Color

    try:
        color = Color(text)
        opaque = color.convert("srgb").to_string(hex=True, alpha=False, fit="clip")
    except (ValueError, ArithmeticError):
        raise ValueError(
            f"{text!r} is not a colour; use hex such as #ff8800, a CSS form or r,g,b"
        ) from None
    if color.alpha() < 1:
        raise TranslucentColor(text)
    return opaque
