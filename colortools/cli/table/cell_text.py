"""A field as the text of a cell, and that text made to fit a column.

Cells hold no escape codes, so that they can be measured and wrapped. They hold two marks, which
`Terminal.paint` replaces. Users' text cannot hold those, since its controls are spelled out.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from rich.cells import cell_len, chop_cells, set_cell_size

from colortools.cli.messages import printable
from colortools.cli.shown import Shown
from colortools.color.parse import CANONICAL
from colortools.records.jsontext import cell_text, is_phrase

# Stands before a hex code, and is as wide as the swatch and the space after it.
SWATCH = "\0" * 4
NULL = "\1"

_MOST_ITEMS = 12
_MOST_CHARACTERS = 1000

Made = TypeVar("Made")


def for_each(make: Callable[[Any], Made], values: Sequence[Any]) -> list[Made]:
    """`make` of each value. Most columns repeat a few, and each of those is made once."""
    # A set would take 1, 1.0 and True for one value, and cannot hold a list.
    if not set(map(type, values)) <= {str, float, type(None)}:
        return list(map(make, values))
    made = {value: make(value) for value in set(values)}
    return list(map(made.__getitem__, values))


def text_of(value: Any, places: int | None, swatches: bool) -> str:
    """With no `places`, a number is shown as it is."""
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
        # So many places are for a chance, which is never quite 0.
        is_tiny = places > 3 and 0 < value < 0.5 * 10**-places
        return f"<{10**-places:.{places}f}" if is_tiny else f"{value:z.{places}f}"
    if isinstance(value, list):
        items = [text_of(item, places, swatches) for item in value[:_MOST_ITEMS]]
        return ", ".join(items + ["…"] * (len(value) > _MOST_ITEMS))
    if is_phrase(value):
        return " ".join(text_of(each, places, swatches) for each in value.values())
    return text_of(cell_text(value), places, swatches)


def line_of(item: dict[str, Any], shown: Shown, swatches: bool) -> str:
    """Some members of an object. Numbers are padded, so that those of a list line up."""
    values = [item[key] for key in shown.members if key in item]
    texts = [text_of(value, shown.places, swatches) for value in values]
    widths = [(shown.places or 0) + 3 if isinstance(value, int | float) else 0 for value in values]
    return " ".join(map(str.rjust, texts, widths))


def vector_text(value: Any) -> str:
    if isinstance(value, str):
        return "[base64]"
    return NULL if value is None else f"[{len(value) if hasattr(value, '__len__') else 1} values]"


def width_of(text: str) -> int:
    """The terminal cells that its longest line takes. A Chinese character takes two."""
    if "\n" in text:
        return max(map(width_of, text.split("\n")))
    if text.isascii():
        return len(text)
    return cell_len(_measurable(text))


def fitted(width: int, to_right: bool, may_wrap: bool, text: str) -> str:
    """Lines of just that width. What is too long is wrapped, or else cut."""
    if "\n" in text:
        return "\n".join(fitted(width, to_right, may_wrap, line) for line in text.split("\n"))
    spare = width - width_of(text)
    if spare >= 0:
        return " " * spare + text if to_right else text + " " * spare
    if may_wrap:
        return fitted(width, to_right, False, "\n".join(_wrapped(text, width, (", ", " "))))
    kept = set_cell_size(_measurable(text), width - 1).rstrip()
    return text[: len(kept)] + "…" + " " * (width - 1 - cell_len(kept))


def _wrapped(text: str, width: int, breaks: tuple[str, ...]) -> Iterator[str]:
    """Breaks at the first of `breaks` where it can, and inside a word where it must."""
    if width_of(text) <= width:
        yield text
    elif not breaks:
        yield from chop_cells(text, width)
    else:
        line = ""
        for part in text.replace(breaks[0], breaks[0] + "\n").split("\n"):
            if line and width_of(line + part.rstrip()) > width:
                yield from _wrapped(line.rstrip(), width, breaks[1:])
                line = ""
            line += part
        yield from _wrapped(line.rstrip(), width, breaks[1:])


def _measurable(text: str) -> str:
    return text.replace(SWATCH, "." * len(SWATCH)).replace(NULL, ".")
