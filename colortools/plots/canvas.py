"""The style that all figures share, and saving them."""

import contextlib
import io
import logging
import warnings
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from colortools.plots.lettering import FONT, choose_fonts
from colortools.records.record import Record

# The first seven are Okabe and Ito's colours, which stay apart for colour-blind readers.
SERIES = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#8c6d31")
MUTED = "#595959"
_DOTS_PER_INCH = 130
_STYLE: Any = {
    # A name such as "$5 bill $" must not be typeset as mathematics.
    "text.parse_math": False,
    "font.family": [FONT, "sans-serif"],
    "font.size": 9,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "colortools",
    "figure.constrained_layout.use": True,
}


class Drawing(ABC):
    """A drawing gathers the records that it can use, in bounded memory, and counts them."""

    count = 0

    @abstractmethod
    def add(self, record: Record) -> None: ...

    @abstractmethod
    def pages(self, title: str, paged: bool) -> Iterable[Figure]:
        """Return one figure, or several if `paged`. Iterate over them inside `style()`."""

    def left_out(self) -> str:
        """Say what the figure does not show, and the cure. The text is empty if it shows all."""
        return ""


class Chart(Drawing):
    """A drawing that is always one figure."""

    @abstractmethod
    def draw(self) -> Figure: ...

    def pages(self, title: str, paged: bool) -> Iterable[Figure]:
        figure = self.draw()
        if title:
            figure.suptitle(title)
        return [figure]


@contextlib.contextmanager
def style() -> Iterator[None]:
    """Set our style while figures are drawn and saved, whatever a user's matplotlibrc says."""
    logging.getLogger("matplotlib").setLevel(logging.ERROR)
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE)
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently|constrained_layout")
        yield


def picture(pages: Iterable[Figure], form: str) -> tuple[bytes, set[str]]:
    """Return a file's bytes, and the characters that it shows as boxes for want of a font.

    The bytes are the same on each run. Only a PDF has several pages.
    """
    stream, missing = io.BytesIO(), set()
    if form == "pdf":
        from matplotlib.backends.backend_pdf import PdfPages

        with PdfPages(stream, metadata={"CreationDate": None}) as pdf:
            for page in pages:
                missing |= choose_fonts(page)
                pdf.savefig(page)
    else:
        (page,) = pages
        missing = choose_fonts(page)
        undated: Any = {"Date": None} if form == "svg" else None
        page.savefig(stream, format=form, dpi=_DOTS_PER_INCH, metadata=undated)
    # An SVG keeps text as text, for its viewer to find fonts for.
    return stream.getvalue(), set() if form == "svg" else missing


def series_colors(names: Sequence[str]) -> dict[str, str]:
    return {name: SERIES[place % len(SERIES)] for place, name in enumerate(names)}
