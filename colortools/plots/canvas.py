"""The style that all figures share, and saving them."""

import contextlib
import logging
import re
import warnings
from collections.abc import Iterator, Sequence
from typing import Any, BinaryIO, Protocol

import matplotlib
from matplotlib.figure import Figure

from colortools.color.parse import CANONICAL
from colortools.records.jsontext import cell_text
from colortools.records.record import Record

# Okabe and Ito's colours, which stay apart for colour-blind readers.
SERIES = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#8c6d31")
_STYLE: Any = {
    "text.parse_math": False,  # "$5 bill $" is a name
    "font.size": 9,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "colortools",
    "figure.constrained_layout.use": True,
}
_UNDRAWABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\ufffe\uffff]")


class Drawing(Protocol):
    """Takes the records that it can use, in bounded memory. `count` is how many those were."""

    count: int

    def add(self, record: Record) -> None: ...

    def draw(self) -> Figure: ...


@contextlib.contextmanager
def style() -> Iterator[None]:
    logging.getLogger("matplotlib").setLevel(logging.ERROR)
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently|constrained_layout")
        yield


def save(figure: Figure, stream: BinaryIO, form: str) -> None:
    """The same figure gives the same bytes."""
    undated: Any = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(form)
    figure.savefig(stream, format=form, dpi=130, metadata=undated)


def label(value: object, longest: int = 28) -> str:
    text = _UNDRAWABLE.sub(" ", cell_text(value))
    return text if len(text) <= longest else text[: longest - 1] + "…"


def color_of(value: object) -> str | None:
    return value if isinstance(value, str) and CANONICAL.fullmatch(value) else None


def series_colors(names: Sequence[str]) -> dict[str, str]:
    return {name: SERIES[place % len(SERIES)] for place, name in enumerate(names)}
