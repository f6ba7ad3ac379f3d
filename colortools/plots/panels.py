"""Panels of scores, each with its interval and its baselines: by segment, or by layer."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from colortools.plots.canvas import MUTED, SERIES, series_colors

_MOST_ACROSS = 3
_SIGNIFICANT = 0.05
# When the series outnumber the colours, the markers take the next of these shapes.
_SHAPES = "osD^v"


class BaselineStyle(NamedTuple):
    """How a baseline is drawn: as a `marker` beside a dot, or as a `line` beside a curve."""

    meaning: str
    marker: str
    line: str = "dashed"


class Panel(NamedTuple):
    by: str
    title: str
    has_zero_line: bool = False


class Point(NamedTuple):
    series: str
    segment: str
    layer: float | None
    n: int
    score: float | None
    low: float | None
    high: float | None
    p_value: float | None
    baselines: Mapping[BaselineStyle, float]

    @property
    def may_be_chance(self) -> bool:
        return self.p_value is not None and self.p_value >= _SIGNIFICANT


Styles = Mapping[str, dict[str, Any]]


def draw_panels(panels: Mapping[Panel, Sequence[Point]], by_layer: bool) -> Figure:
    """Draw the panels in a grid. Each field that was segmented on starts a new row."""
    if by_layer:
        panels = _segments_as_series(panels)
    points = [point for each in panels.values() for point in each]
    colors = series_colors(list(dict.fromkeys(point.series for point in points)))
    styles = {
        name: {"color": color, "marker": _SHAPES[place // len(SERIES) % len(_SHAPES)]}
        for place, (name, color) in enumerate(colors.items())
    }
    rows = _rows(list(panels))
    across = max(map(len, rows))
    most_points = 0 if by_layer else max(map(len, panels.values()))
    width = max(7.5, across * min(9, max(4.4, most_points * 0.25)))
    legend_lines = math.ceil((len(styles) + 2) / (across + 1))
    figure = Figure(figsize=(width, 0.6 + 3.2 * len(rows) + 0.2 * legend_lines))
    grid = figure.add_gridspec(len(rows), across)
    for y, row in enumerate(rows):
        for x, panel in enumerate(row):
            axes = figure.add_subplot(grid[y, x], title=panel.title, xlabel=panel.by)
            axes.grid(axis="y", alpha=0.25)
            if panel.has_zero_line:
                axes.axhline(0, color=MUTED, lw=0.8)
            (_draw_curves if by_layer else _draw_dots)(axes, panels[panel], styles)
    handles = _legend(points, styles, by_layer)
    figure.legend(handles.values(), handles, loc="outside lower center", ncols=max(3, across + 1))
    return figure


def _segments_as_series(panels: Mapping[Panel, Sequence[Point]]) -> dict[Panel, list[Point]]:
    return {
        panel: [
            point._replace(series=f"{point.series}, {panel.by} {point.segment}")
            if panel.by
            else point
            for point in points
        ]
        for panel, points in panels.items()
    }


def _rows(panels: Sequence[Panel]) -> list[list[Panel]]:
    rows = []
    for by in dict.fromkeys(panel.by for panel in panels):
        own = [panel for panel in panels if panel.by == by]
        across = math.ceil(len(own) / math.ceil(len(own) / _MOST_ACROSS))
        rows += [own[start : start + across] for start in range(0, len(own), across)]
    return rows


def _draw_dots(axes: Axes, points: Sequence[Point], styles: Styles) -> None:
    sizes: dict[str, set[int]] = {point.segment: set() for point in points}
    segments, series = list(sizes), list(styles)
    repeats: Counter[float] = Counter()
    for point in points:
        if point.score is None:
            continue
        sizes[point.segment].add(point.n)
        x = segments.index(point.segment)
        # The series stand side by side within a segment, and equal points a little apart.
        place = x + 0.7 * ((series.index(point.series) + 0.5) / len(series) - 0.5)
        repeats[place] += 1
        place += 0.04 * (repeats[place] - 1)
        color = styles[point.series]["color"]
        if point.low is not None and point.high is not None:
            axes.plot([place, place], [point.low, point.high], color=color, lw=1.4)
        _draw_dot(axes, place, point, styles)
        for baseline, value in point.baselines.items():
            size = 8 if baseline.marker in "_1" else 5
            axes.plot(place, value, baseline.marker, color=color, alpha=0.7, ms=size)
    ticks = [f"{segment}\n{_size_text(n)}" for segment, n in sizes.items()]
    is_crowded = len(segments) * max(map(len, segments)) > 64
    axes.set_xticks(range(len(segments)), ticks, fontsize=7.5, rotation=90 * is_crowded)
    axes.set_xlim(-0.5, len(segments) - 0.5)


def _size_text(sizes: set[int]) -> str:
    if not sizes:
        return "too few"
    return f"n ≥ {min(sizes):,}" if len(sizes) > 1 else f"n {min(sizes):,}"


def _draw_curves(axes: Axes, points: Sequence[Point], styles: Styles) -> None:
    for name, style in styles.items():
        own = [point for point in points if point.series == name and point.score is not None]
        for point in own:
            # A model with no layers, such as ngrams, is drawn as a level line.
            if point.layer is None:
                axes.axhline(point.score or 0, color=style["color"], lw=1.4)
            else:
                _draw_dot(axes, point.layer, point, styles)
        curve = sorted((p for p in own if p.layer is not None), key=lambda p: p.layer or 0)
        layers = _floats([point.layer for point in curve])
        axes.plot(layers, _floats([p.score for p in curve]), color=style["color"], lw=1.4)
        lows, highs = _floats([p.low for p in curve]), _floats([p.high for p in curve])
        axes.fill_between(layers, lows, highs, color=style["color"], alpha=0.15, lw=0)
        for baseline in dict.fromkeys(each for point in curve for each in point.baselines):
            values = _floats([point.baselines.get(baseline) for point in curve])
            axes.plot(layers, values, color=style["color"], ls=baseline.line, lw=1, alpha=0.7)
    axes.set_xlabel("layer")
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))


def _floats(values: Sequence[float | None]) -> list[float]:
    """Replace None by NaN, at which matplotlib leaves a gap."""
    return [math.nan if value is None else value for value in values]


def _draw_dot(axes: Axes, x: float, point: Point, styles: Styles) -> None:
    face = "white" if point.may_be_chance else None
    axes.plot(x, _floats([point.score]), ms=5, mfc=face, zorder=3, **styles[point.series])


def _legend(points: Sequence[Point], styles: Styles, by_layer: bool) -> dict[str, Line2D]:
    handles = {name: Line2D([], [], ms=5, **style) for name, style in styles.items()}
    scored = [point for point in points if point.score is not None]
    for baseline in (each for point in scored for each in point.baselines):
        look: Any = {"ls": baseline.line} if by_layer else {"marker": baseline.marker, "ls": ""}
        handles[baseline.meaning] = Line2D([], [], color=MUTED, **look)
    if any(point.may_be_chance for point in scored):
        hollow = Line2D([], [], color=MUTED, marker="o", ms=5, mfc="white", ls="")
        handles[f"could be chance (p ≥ {_SIGNIFICANT})"] = hollow
    return handles
