"""Draw the records of ct-score --report: a panel for each figure, with a bar for each list."""

import json
import math
import os
from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from colortools.errors import ColortoolsError
from colortools.plots.canvas import MUTED, SERIES, Chart
from colortools.plots.lettering import label
from colortools.plots.report_wording import FIGURES, WHAT_CLARITY_IS, ReportFigure, list_titles
from colortools.records.record import Record, as_number
from colortools.records.results import is_report

_MOST_LISTS, _LONGEST_TITLE = 40, 44
_PANELS_ACROSS = 3
_YARDSTICK_GREY = "#b8b8b8"


class ReportChart(Chart):
    def __init__(self) -> None:
        self._reports: list[Record] = []

    def add(self, record: Record) -> None:
        if is_report(record):
            self.count += 1
            if self.count <= _MOST_LISTS:
                self._reports.append(record)

    def left_out(self) -> str:
        if self.count <= _MOST_LISTS:
            return ""
        return f"only the first {_MOST_LISTS} of {self.count:,} lists are drawn; select some"

    def draw(self) -> Figure:
        reports, yardsticks = self._reports, _yardsticks(self._reports[0])
        lists = reports + yardsticks
        captions = list(map(_caption, _short_titles(reports), reports))
        captions += [each["list"] for each in yardsticks]
        colors = [SERIES[0]] * len(reports) + [_YARDSTICK_GREY] * len(yardsticks)
        figures = [
            each
            for each in FIGURES
            if each.key != "n" and any(as_number(r.get(each.key)) is not None for r in reports)
        ]
        rows = max(1, math.ceil(len(figures) / _PANELS_ACROSS))
        figure = Figure(figsize=(11, 0.5 + rows * (0.55 + 0.22 * len(lists))))
        for place, each in enumerate(figures):
            axes = figure.add_subplot(rows, _PANELS_ACROSS, place + 1, title=each.title)
            _draw_bars(axes, each, lists, colors)
            axes.set_yticks(range(len(lists)), captions)
            axes.tick_params(length=0, labelleft=place % _PANELS_ACROSS == 0)
        figure.supxlabel(self._key(bool(yardsticks), figures), size=8, color=MUTED)
        return figure

    def _key(self, has_yardsticks: bool, figures: Sequence[ReportFigure]) -> str:
        lines = ["Grey: makers' lists, to compare with."] if has_yardsticks else []
        if any(each.key == "information" for each in figures):
            lines.append(f"{WHAT_CLARITY_IS} The black line is a 95% interval.")
        return "\n".join(filter(None, [*lines, self.left_out()]))


def _draw_bars(
    axes: Axes, figure: ReportFigure, lists: Sequence[Record], colors: Sequence[str]
) -> None:
    for place, (report, color) in enumerate(zip(lists, colors, strict=True)):
        value = as_number(report.get(figure.key))
        axes.barh(place, value or 0, color=color)
        end = max(0, value or 0)
        low, high = as_number(report.get("low")), as_number(report.get("high"))
        if figure.key == "information" and low is not None and high is not None:
            axes.plot([low, high], [place, place], color="black", linewidth=1.2)
            end = max(end, high)
        axes.annotate(
            figure.text(value), (end, place), (3, 0), textcoords="offset points", va="center"
        )
    left, right = min(0, axes.dataLim.x0), max(0.01, axes.dataLim.x1)
    # The numbers stand to the right of the bars, and need room there.
    axes.set(xlim=(left, right + 0.25 * (right - left)), ylim=(len(lists) - 0.4, -0.6), xticks=[])
    axes.axvline(0, color="black", linewidth=0.8)
    axes.spines[:].set_visible(False)


def _short_titles(reports: Sequence[Record]) -> list[str]:
    """Give each list's title, without the folder if all the lists are in the same one."""
    folders = {os.path.dirname(str(each["list"])) for each in reports}
    shared = folders.pop() + os.sep if len(folders) == 1 else ""
    return [title.removeprefix(shared) for title in list_titles(reports)]


def _caption(title: str, report: Record) -> str:
    # The end of a path tells lists apart better than its start.
    title = title if len(title) <= _LONGEST_TITLE else "…" + title[1 - _LONGEST_TITLE :]
    return f"{label(title, _LONGEST_TITLE)} ({as_number(report['n']) or 0:,.0f})"


def _yardsticks(report: Record) -> list[Record]:
    """Read a report's yardsticks, which are JSON text if it has been through a table."""
    given = report.get("yardsticks") or []
    try:
        lists = json.loads(given) if isinstance(given, str) else given
        return [each | {"list": label(each["list"]), "n": each["n"]} for each in lists]
    except (ValueError, TypeError, KeyError):
        raise ColortoolsError("`yardsticks` is damaged; run ct-score --report again") from None
