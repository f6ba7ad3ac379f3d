"""Figure 1 of Loyola et al.: joint histograms of concreteness and subjectivity."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullFormatter

from colortools.names.parse.tokens import words
from colortools.plots.canvas import SERIES, Chart
from colortools.plots.lettering import label
from colortools.records.record import Record, as_number

_BINS = 20


def _bin_of(share: float) -> int:
    """Return the bin of a value that runs from 0 to 1."""
    return int(min(max(share * _BINS, 0), _BINS - 1))


class ScoreHistograms(Chart):
    """Draws a panel for all names, or one for the names that hold each word of `wanted`."""

    def __init__(self, wanted: Sequence[str] = ()) -> None:
        self._words = list(wanted) or [""]
        self._phrases = [f" {' '.join(words(word))} " if word else "" for word in self._words]
        self._counts = np.zeros((len(self._words), _BINS, _BINS), int)

    def add(self, record: Record) -> None:
        concrete, subjective = (as_number(record.get(k)) for k in ("concreteness", "subjectivity"))
        if concrete is None or subjective is None:
            return
        self.count += 1
        x, y = _bin_of((concrete - 1) / 4), _bin_of(subjective)
        name = f" {' '.join(words(record.get('name') or ''))} " if self._words[0] else ""
        for panel, phrase in enumerate(self._phrases):
            self._counts[panel, y, x] += phrase in name

    def draw(self) -> Figure:
        columns = min(3, len(self._words))
        rows = math.ceil(len(self._words) / columns)
        figure = Figure(figsize=(4.4 * columns, 4.4 * rows))
        panels = figure.subfigures(rows, columns, squeeze=False).ravel()
        x_edges, y_edges = np.linspace(1, 5, _BINS + 1), np.linspace(0, 1, _BINS + 1)
        for panel, word, counts in zip(panels, self._words, self._counts, strict=False):
            grid = panel.add_gridspec(2, 2, width_ratios=(5, 1), height_ratios=(1, 5))
            joint = panel.add_subplot(grid[1, 0], xlabel="concreteness", ylabel="subjectivity")
            top, side = (
                panel.add_subplot(grid[0, 0], sharex=joint),
                panel.add_subplot(grid[1, 1], sharey=joint),
            )
            most = max(counts.max(), 2)
            mesh = joint.pcolormesh(
                x_edges,
                y_edges,
                np.ma.masked_equal(counts, 0),
                norm=LogNorm(0.6, most),
                cmap="Blues",
            )
            top.stairs(counts.sum(axis=0), x_edges, fill=True, color=SERIES[0])
            side.stairs(
                counts.sum(axis=1), y_edges, fill=True, color=SERIES[0], orientation="horizontal"
            )
            top.set_axis_off()
            side.set_axis_off()
            joint.xaxis.set_major_locator(MaxNLocator(integer=True))
            ticks = [tick for tick in (1, 3, *(10**p for p in range(1, 8))) if tick <= most]
            bar = panel.colorbar(
                mesh, ax=joint, location="bottom", ticks=ticks, format="%d", label="names"
            )
            bar.ax.xaxis.set_minor_formatter(NullFormatter())
            title = f"names with “{label(word)}”" if word else "all names"
            panel.suptitle(f"{title} (n = {counts.sum():,})")
        return figure
