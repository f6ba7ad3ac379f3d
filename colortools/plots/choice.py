"""Recognise records, and choose their figure."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from colortools.errors import ColortoolsError
from colortools.plots.canvas import Drawing
from colortools.plots.distributions import Distributions
from colortools.plots.graph import ComparativeGraph
from colortools.plots.results import Alignment, Mrr, Totals
from colortools.plots.scores import ScoreHistograms
from colortools.plots.swatches import Swatches
from colortools.records.record import Record

_NEEDS = {
    "alignment": "the output of ct-align",
    "mrr": "the output of ct-compare --summary",
    "totals": "a summary from ct-score or ct-estimate",
    "graph": "pairs with colours from ct-compare",
    "distributions": "rows from ct-estimate --distribution",
    "scores": "rows from ct-score",
    "swatches": "rows with a colour or an estimate",
}


class Plot:
    """Without `kind`, the figure is the first of those above that can use a record."""

    def __init__(self, kind: str | None = None, held: Sequence[str] = (), seed: int = 0) -> None:
        self._asked = kind or ("scores" if held else None)
        drawings: dict[str, Drawing] = {
            "alignment": Alignment(),
            "mrr": Mrr(),
            "totals": Totals(),
            "graph": ComparativeGraph(seed),
            "distributions": Distributions(),
            "scores": ScoreHistograms(held),
            "swatches": Swatches(),
        }
        self._drawings = {self._asked: drawings[self._asked]} if self._asked else drawings

    def add(self, record: Record) -> None:
        for drawing in self._drawings.values():
            drawing.add(record)

    @property
    def kind(self) -> str | None:
        return next((kind for kind, drawing in self._drawings.items() if drawing.count), None)

    def draw(self) -> Figure:
        """Call it, and save the figure, within `canvas.style()`."""
        if self.kind is None:
            wanted = _NEEDS[self._asked] if self._asked else "rows with colours, or a tool's output"
            raise ColortoolsError(f"too few rows to draw; give {wanted}")
        return self._drawings[self.kind].draw()
