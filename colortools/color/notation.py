"""Tell from a column of colours how they are written."""

import re
from collections.abc import Sequence

from colortools.color.channels import FULL_SCALES
from colortools.color.parse import PLAIN, Notation, are_canonical, split_numbers

# These are the notations that a header or --color-field can state for a column.
STATED = {
    **{model: Notation(model) for model in FULL_SCALES},
    "hsv": Notation("hsb"),
    "argb": Notation(alpha="first"),
    "rgba": Notation(alpha="last"),
}
_INTEGER = re.compile(r"0|[1-9][0-9]{0,7}")
_CODE = re.compile(r"(#|0x|)([0-9a-f]{3}|[0-9a-f]{6}|[0-9a-f]{8})")


def notation_of(values: Sequence[str], stated: str = "rgb") -> Notation:
    """Infer a column's notation from its trimmed, filled `values`. `stated` is a key of STATED."""
    notation = STATED[stated]
    lowered = [value.lower() for value in values]
    if notation.alpha == "css" and _are_integers(lowered):
        return Notation("number")
    matches = [_CODE.fullmatch(value) for value in lowered]
    codes = [(match[1], match[2]) for match in matches if match]
    bare = [value for value in lowered if value.isalnum()]
    others = [value for value, match in zip(lowered, matches, strict=True) if not match]
    fractions, turns = _scales([split_numbers(value) for value in others], notation.model)
    return Notation(
        notation.model,
        fractions,
        turns,
        short_hex=bool(bare) and all(len(value) == 3 for value in bare),
        alpha=_alpha_end(codes) if notation.alpha == "css" else notation.alpha,
    )


def six_digit_codes(texts: Sequence[str], notation: Notation) -> list[str | None] | None:
    """Give a column's colours quickly, or None unless each is empty or six digits of hex.

    The codes must be all with # or all without.
    """
    mark = "#" if notation == PLAIN and "#" not in "".join(texts) else ""
    codes = [mark + text.lower() if text else None for text in texts]
    return codes if are_canonical(list(filter(None, codes))) else None


def _are_integers(values: Sequence[str]) -> bool:
    """Say whether the values are colours as programs store them, in which 16711680 is red."""
    fits = all(_INTEGER.fullmatch(value) and int(value) < 1 << 24 for value in values)
    return fits and sum(len(value) > 6 for value in values) > len(values) / 2


def _scales(rows: Sequence[list[tuple[str, str]]], model: str) -> tuple[bool, bool]:
    """Tell whether the channels other than hue run from 0 to 1, and whether hue does too."""
    first = 1 if model in ("hsl", "hsb") else 0
    count = len(FULL_SCALES[model])
    plain = [float(number) for row in rows for number, percent in row[first:count] if not percent]
    fractions = bool(plain) and max(plain) <= 1
    return fractions, fractions and all(float(row[0][0]) <= 1 for row in rows if row)


def _alpha_end(codes: Sequence[tuple[str, str]]) -> str:
    """Find the end that holds alpha. Most colours are opaque, so that end is mostly ff."""
    long = [digits for _, digits in codes if len(digits) == 8]
    first = sum(digits.startswith("ff") for digits in long)
    last = sum(digits.endswith("ff") for digits in long)
    if len(long) <= len(codes) / 2 or first == last or max(first, last) <= len(long) / 2:
        return "css"
    if last > first:
        return "last"
    if not any(mark == "#" for mark, _ in codes):
        return "first"
    # Android puts alpha first after a #, but these could be translucent reds in CSS.
    return "unknown" if first > 1 else "css"
