"""A sheet of swatches: each row's colour beside its estimate, or a few from each cluster."""

from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from colortools.plots.canvas import color_of, label
from colortools.records.record import Record

_COLUMNS, _MOST_ROWS = 8, 24


class Swatches:
    def __init__(self) -> None:
        self._groups: dict[str, list[tuple[str, list[str]]]] = {}
        self._has_both = False
        self.count = 0

    def add(self, record: Record) -> None:
        colors = [c for key in ("hex", "estimate") if (c := color_of(record.get(key)))]
        if not colors:
            return
        self.count += 1
        self._has_both |= len(colors) == 2
        title = label(record.get("cluster_label"), 80)
        if title in self._groups or len(self._groups) < _MOST_ROWS:
            group = self._groups.setdefault(title, [])
            if len(group) < _COLUMNS * (1 if title else _MOST_ROWS):
                group.append((label(record.get("name"), 22), colors))

    def draw(self) -> Figure:
        figure = Figure()
        axes, top = figure.add_subplot(), 0.0
        for title, group in self._groups.items():
            if title:
                axes.text(0, top + 0.2, title, weight="bold")
                top += 0.3
            for place, (name, colors) in enumerate(group):
                x, y, width = place % _COLUMNS, top + place // _COLUMNS, 0.92 / len(colors)
                for part, color in enumerate(colors):
                    axes.add_patch(
                        Rectangle(
                            (x + part * width, y),
                            width,
                            0.58,
                            facecolor=color,
                            edgecolor="#888",
                            lw=0.3,
                        )
                    )
                axes.text(x, y + 0.62, name, va="top", size=7.5)
                axes.text(x, y + 0.78, "  ".join(colors), va="top", size=6.5, color="#555")
            top += -(-len(group) // _COLUMNS)
        columns = min(_COLUMNS, max(3, *map(len, self._groups.values())))
        axes.set(xlim=(-0.02, columns), ylim=(top, -0.02))
        axes.set_axis_off()
        shown = sum(map(len, self._groups.values()))
        notes = [f"{shown} of {self.count:,} rows"] * (shown < self.count)
        axes.set_title("; ".join(notes + ["left: listed colour, right: estimate"] * self._has_both))
        figure.set_size_inches(1.4 * columns, 0.4 + 0.9 * top)
        return figure
