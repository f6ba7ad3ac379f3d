"""Turn a field's value into the text of a cell.

A cell holds plain text, so that it can be measured and wrapped. Two private-use characters mark
where a swatch or a null goes, and `Terminal.paint` replaces them once the table is laid out. A
user's text cannot hold them, since `printable` spells such characters out.
"""

from typing import Any

from rich.cells import cell_len

from colortools.cli.messages import printable
from colortools.cli.shown import Shown
from colortools.color.parse import CANONICAL
from colortools.records.jsontext import cell_text, is_phrase

# This mark stands before a hex code. It is as wide as the swatch and the space after it, and has no
# space itself, so that a line is never wrapped between a swatch and its code.
SWATCH = "\ue000" * 4
NULL = "\ue001"

_MOST_ITEMS = 12
_MOST_CHARACTERS = 1000


def text_of(value: Any, places: int | None, swatches: bool) -> str:
    """Write a value as text. A float is rounded to `places` decimals, unless that is None."""
    if isinstance(value, str):
        if swatches and CANONICAL.fullmatch(value):
            return SWATCH + value
        text = value if len(value) <= _MOST_CHARACTERS else value[:_MOST_CHARACTERS] + "…"
        return text if text.isprintable() else printable(text)
    if value is None:
        return NULL
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float) and places is not None:
        # Only probabilities get over three decimals, and a small one must not read as 0.
        is_tiny = places > 3 and 0 < value < 0.5 * 10**-places
        return f"<{10**-places:.{places}f}" if is_tiny else f"{value:z.{places}f}"
    if isinstance(value, list):
        items = [text_of(item, places, swatches) for item in value[:_MOST_ITEMS]]
        return ", ".join(items + ["…"] * (len(value) > _MOST_ITEMS))
    if is_phrase(value):
        return " ".join(text_of(each, places, swatches) for each in value.values())
    return text_of(cell_text(value), places, swatches)


def line_of(item: dict[str, Any], shown: Shown, swatches: bool) -> str:
    """Write the chosen members of an object on one line, with numbers padded to line up."""
    values = [item[key] for key in shown.members if key in item]
    texts = [text_of(value, shown.places, swatches) for value in values]
    widths = [(shown.places or 0) + 3 if isinstance(value, int | float) else 0 for value in values]
    return " ".join(map(str.rjust, texts, widths))


def vector_text(value: Any) -> str:
    if isinstance(value, str):
        return "[base64]"
    return NULL if value is None else f"[{len(value) if hasattr(value, '__len__') else 1} values]"


def width_of(text: str) -> int:
    """Count the terminal cells in the text's longest line. A Chinese character takes two."""
    return max(map(cell_len, text.split("\n")))
