"""Figures 2 and 3 of Loyola et al.: scores by segment and model, with intervals and controls."""

from collections import Counter
from collections.abc import Mapping, Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from colortools.errors import ColortoolsError
from colortools.plots.canvas import label, series_colors
from colortools.records.record import Record, as_number

_MOST_RECORDS = 5000
_METHODS = {
    "lmap": "linear map: held-out R",
    "rsa": "RSA: mean Kendall's tau",
    "gw": "transport: cost at the true pairing (lower is better)",
}
_MRR_BASELINES = {
    "mrr_frequency": ("_", "label frequency"),
    "mrr_swapped": ("x", "names swapped"),
    "mrr_copy": ("1", "copy from the prompt"),
    "mrr_chance": (".", "chance"),
}


class _Results:
    def __init__(self, *needed: str) -> None:
        self._needed = set(needed)
        self.records: list[Record] = []
        self.count = 0

    def add(self, record: Record) -> None:
        if self._needed <= record.keys():
            self.count += 1
            self.records.append(record)
            if self.count > _MOST_RECORDS:
                raise ColortoolsError(f"over {_MOST_RECORDS:,} results for one figure; select some")


class Alignment(_Results):
    def __init__(self) -> None:
        super().__init__("method", "score", "control")

    def draw(self) -> Figure:
        panels: dict[tuple[str, str], list[Record]] = {}
        for record in self.records:
            method = label(record["method"])
            panels.setdefault((label(record.get("by")), _METHODS.get(method, method)), []).append(
                record
            )
        names = _series(self.records, "embedding_model", ("space", "color_metric", "seed"))
        return _draw(panels, names, "score", {"control": ("x", "colours shuffled")})


class Mrr(_Results):
    def __init__(self) -> None:
        super().__init__("mrr", "mrr_chance")

    def draw(self) -> Figure:
        is_sweep = len({label(r["k"]) for r in self.records if r.get("k")}) > 1 and not any(
            record.get("by") for record in self.records
        )
        panels: dict[tuple[str, str], list[Record]] = {}
        for record in self.records:
            if is_sweep:
                record |= {"by": "K", "segment": record.get("k") or "no prompt"}
            panels.setdefault((label(record.get("by")), "mean reciprocal rank"), []).append(record)
        names = _series(self.records, "model", ("accept",) if is_sweep else ("k", "accept"))
        return _draw(panels, names, "mrr", _MRR_BASELINES)


def _series(records: Sequence[Record], model: str, settings: Sequence[str]) -> dict[int, str]:
    """A name for each record, by its id: the model, and the settings that differ."""
    varied = [key for key in settings if len({label(r.get(key)) for r in records} - {""}) > 1]
    return {
        id(record): " ".join(
            [label(record.get(model), 200).rpartition("/")[2][:50] or "model"]
            + [f"{key}={label(record[key])}" for key in varied if label(record.get(key))]
        )
        for record in records
    }


def _draw(
    panels: Mapping[tuple[str, str], list[Record]],
    names: Mapping[int, str],
    score: str,
    controls: Mapping[str, tuple[str, str]],
) -> Figure:
    """A row of panels for each field that was segmented on, and a column for each measure."""
    fields, measures = (list(dict.fromkeys(each)) for each in zip(*panels, strict=True))
    colors = series_colors(list(dict.fromkeys(names.values())))
    widest = max(map(len, panels.values()))
    figure = Figure(
        figsize=(max(7.5, min(9, max(4.4, widest * 0.25)) * len(measures)), 0.8 + 3.2 * len(fields))
    )
    grid = figure.add_gridspec(len(fields), len(measures))
    for (field, measure), records in panels.items():
        axes = figure.add_subplot(grid[fields.index(field), measures.index(measure)])
        axes.set(title=measure, xlabel=field)
        _draw_panel(axes, records, names, colors, score, controls)
    drawn = {
        key
        for rs in panels.values()
        for r in rs
        for key in controls
        if as_number(r.get(key)) is not None
    }
    handles = [Line2D([], [], color=color, marker="o") for color in colors.values()]
    handles += [
        Line2D([], [], color="#555", marker=controls[k][0], ls="") for k in controls if k in drawn
    ]
    texts = [*colors, *(controls[key][1] for key in controls if key in drawn)]
    figure.legend(
        handles, texts, loc="outside lower center", ncols=min(len(texts), 2 + 2 * len(measures))
    )
    return figure


def _draw_panel(
    axes: Axes,
    records: Sequence[Record],
    names: Mapping[int, str],
    colors: Mapping[str, str],
    score: str,
    controls: Mapping[str, tuple[str, str]],
) -> None:
    segments = list(dict.fromkeys(label(record.get("segment")) for record in records))
    sizes: dict[str, set[int]] = {segment: set() for segment in segments}
    repeats: Counter[float] = Counter()
    for record in records:
        value, name, segment = (
            as_number(record.get(score)),
            names[id(record)],
            label(record.get("segment")),
        )
        if value is None:
            continue
        sizes[segment].add(int(as_number(record.get("n")) or 0))
        x = segments.index(segment) + 0.7 * ((list(colors).index(name) + 0.5) / len(colors) - 0.5)
        repeats[x] += 1
        x += 0.04 * (repeats[x] - 1)
        ends = [end for key in ("low", "high") if (end := as_number(record.get(key))) is not None]
        axes.plot([x] * len(ends), ends, color=colors[name], lw=1.4)
        axes.plot(x, value, "o", color=colors[name], ms=5)
        for key, (marker, _) in controls.items():
            if (control := as_number(record.get(key))) is not None:
                axes.plot(
                    x, control, marker, color=colors[name], alpha=0.7, ms=7 if marker in "_1" else 5
                )
    ticks = [
        f"{s}\n{'n ' + '/'.join(map(str, sorted(n)[:2])) if n else 'too few'}"
        for s, n in sizes.items()
    ]
    axes.set_xticks(range(len(segments)), ticks, fontsize=7.5, rotation=90 * (len(segments) > 8))
    axes.set_xlim(-0.5, len(segments) - 0.5)
    axes.grid(axis="y", alpha=0.25)


class Totals(_Results):
    """The summaries of ct-score and ct-estimate, as bars."""

    def add(self, record: Record) -> None:
        if record.get("measure") in ("word", "pos") or "mse_paper" in record:
            super().add(record)

    def draw(self) -> Figure:
        bars: dict[str, list[tuple[str, float]]] = {}
        for record in self.records:
            if "measure" in record:
                entries = [(record["measure"], record.get("item"), record.get("value"))]
            else:
                entries = [
                    (k, record.get("model"), record.get(k))
                    for k in ("perplexity", "mse", "delta_e")
                ]
            for measure, item, value in entries:
                if (number := as_number(value)) is not None:
                    bars.setdefault(measure, []).append((label(item), number))
        longest = min(60, max(map(len, bars.values()), default=1))
        figure = Figure(figsize=(4.2 * max(1, len(bars)), 1.2 + 0.25 * longest))
        for place, (measure, pairs) in enumerate(bars.items(), 1):
            items, values = zip(*pairs[:longest], strict=True)
            axes = figure.add_subplot(1, len(bars), place, title=measure)
            axes.bar_label(
                axes.barh(range(len(items)), values, tick_label=items), fmt="%.5g", padding=2
            )
            axes.invert_yaxis()
        return figure
