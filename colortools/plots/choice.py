"""Recognise records, and choose their figure."""

from collections.abc import Sequence

from colortools.errors import ColortoolsError
from colortools.plots.canvas import Drawing
from colortools.plots.distributions import DistributionChart
from colortools.plots.graph import ComparativeGraph
from colortools.plots.kinds import NEEDS, Kind
from colortools.plots.report_chart import ReportChart
from colortools.plots.results import AlignmentChart, MrrChart, TotalsChart
from colortools.plots.scores import ScoreHistograms
from colortools.plots.swatches import ClusterSheet, SwatchSheet
from colortools.records.record import Record


class FigureChooser:
    """Offers each record to every kind of figure, and chooses the first that could use one."""

    def __init__(self, kind: Kind | None, words: Sequence[str], most_rows: int, seed: int) -> None:
        self.asked_kind = kind or ("scores" if words else None)
        drawings: dict[Kind, Drawing] = {
            "report": ReportChart(),
            "alignment": AlignmentChart(),
            "mrr": MrrChart(),
            "totals": TotalsChart(),
            "graph": ComparativeGraph(seed),
            "distributions": DistributionChart(),
            "clusters": ClusterSheet(most_rows),
            "scores": ScoreHistograms(words),
            "swatches": SwatchSheet(most_rows),
        }
        self._drawings = (
            {self.asked_kind: drawings[self.asked_kind]} if self.asked_kind else drawings
        )

    def add(self, record: Record) -> None:
        for drawing in self._drawings.values():
            drawing.add(record)

    @property
    def kind(self) -> Kind | None:
        return next((kind for kind, drawing in self._drawings.items() if drawing.count), None)

    def drawing(self) -> Drawing:
        if self.kind is None:
            raise ColortoolsError(f"too few rows to draw; give {NEEDS[self.asked_kind]}")
        return self._drawings[self.kind]
