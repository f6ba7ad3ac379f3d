"""White et al.'s figures: a name's observed and predicted hue, saturation and value."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from colortools.arrays import Floats
from colortools.color.spaces import HSV_CHANNELS, hsv_to_rgb, rgb_to_hsv
from colortools.errors import ColortoolsError
from colortools.plots.canvas import Chart, series_colors
from colortools.plots.fields import color_of
from colortools.plots.lettering import label
from colortools.records.jsontext import parse_record
from colortools.records.record import Record

_MOST_NAMES, _MOST_OBSERVED_NAMES, _MOST_COLORS = 12, 5000, 200_000
_FEWEST_OBSERVED = 2


class DistributionChart(Chart):
    """Draws the names of rows with a `distribution`. Any row with a colour is an observation."""

    def __init__(self) -> None:
        self._models: dict[str, dict[str, Floats]] = {}
        self._observed: dict[str, dict[str, bytearray]] = {}
        self._left_out = False

    def add(self, record: Record) -> None:
        name, model = record.get("name") or "", ""
        if record.get("distribution"):
            self.count += 1
            model = label(record.get("distribution_model")) or "model"
            if name not in self._models and len(self._models) == _MOST_NAMES:
                self._left_out = True
                return
            if model not in self._models.setdefault(name, {}):
                self._models[name][model] = _histograms(record["distribution"])
        color = color_of(record.get("hex"))
        has_room = name in self._observed or len(self._observed) < _MOST_OBSERVED_NAMES
        if color and (model or has_room):
            # Colours are kept by model, since a row comes once for each model that estimated it.
            colors = self._observed.setdefault(name, {}).setdefault(model, bytearray())
            if len(colors) < 3 * _MOST_COLORS:
                colors += bytes.fromhex(color[1:])

    def draw(self) -> Figure:
        figure = Figure(figsize=(11, 0.9 + 1.5 * len(self._models)))
        grid = figure.subplots(len(self._models), 3, sharex=True, squeeze=False)
        model_names = dict.fromkeys(model for each in self._models.values() for model in each)
        colors = series_colors(list(model_names))
        edges, handles = np.linspace(0, 1, 257), {}
        for row, (name, models) in zip(grid, self._models.items(), strict=True):
            channels = max(self._observed.get(name, {}).values(), key=len, default=bytearray())
            observed = rgb_to_hsv(np.frombuffer(channels, np.uint8).reshape(-1, 3) / 255)
            for channel, axes in enumerate(row):
                if len(observed) >= _FEWEST_OBSERVED:
                    density, bins = np.histogram(observed[:, channel], 64, (0, 1), density=True)
                    handles["observed"] = axes.stairs(density, bins, fill=True, color="#cccccc")
                elif len(observed):
                    handles["observed"] = axes.axvline(observed[0, channel], color="#999999")
                for model, histograms in models.items():
                    (handles[model],) = axes.plot(
                        edges[:-1] + 1 / 512, histograms[channel] * 256, color=colors[model], lw=1
                    )
                axes.set(yticks=[], xlim=(0, 1), ylim=(0, None))
            row[0].set_ylabel(
                label(name, 22) + (f"\nn = {len(observed):,}" if len(observed) else "")
            )
        hues = hsv_to_rgb(np.column_stack([edges, np.ones((257, 2))]))
        for axes, channel_name in zip(grid[0], HSV_CHANNELS, strict=True):
            axes.set_title(channel_name)
        for axes in grid[:, 0]:
            strip = axes.inset_axes((0, -0.06, 1, 0.06))
            strip.imshow(hues[None], aspect="auto")
            strip.set_axis_off()
        figure.legend(
            handles.values(),
            handles.keys(),
            title=f"the first {_MOST_NAMES} names" if self._left_out else None,
            loc="outside lower center",
            ncols=6,
        )
        return figure

    def left_out(self) -> str:
        return f"only the first {_MOST_NAMES} names are drawn; give fewer" if self._left_out else ""


def _histograms(field: object) -> Floats:
    try:
        channels: Any = parse_record(field) if isinstance(field, str) else field
        return np.array([channels[key] for key in HSV_CHANNELS], np.float64).reshape(3, 256)
    except (ValueError, TypeError, KeyError):
        raise ColortoolsError("'distribution' is not from ct-estimate --distribution") from None
