"""Read the names of design tokens, such as "red-500"."""

import re
from collections.abc import Sequence

# The scale of Tailwind and Material Design, from the lightest step to the darkest. Some design
# systems add steps between these.
_STEPS = frozenset({25, 75, *range(50, 1000, 50)})
# A number at the end of a name, which is not part of a longer code such as "A200" or "12-500".
_LAST_NUMBER = re.compile(r"(?:[^\W\d_]{3}|[^\W\d_][ ./_-]+)([1-9]\d{1,2})$")
# A number with a unit is a size: "Red 10oz".
_AMOUNT = re.compile(r"[\d.,/]+[^\W\d_]+")


def step_of(name: str, code: Sequence[str]) -> int | None:
    """The step on the scale from 50 to 950 that ends the name, if that is its only code."""
    found = _LAST_NUMBER.search(name)
    if found and len(code) == 1 and int(found[1]) in _STEPS:
        return int(found[1])
    return None


def has_number(code: Sequence[str]) -> bool:
    """Whether the codes hold a number that may be a place on some scale of lightness."""
    return any(not part.isalpha() and not _AMOUNT.fullmatch(part) for part in code)
