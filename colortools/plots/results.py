"""Figures 2 and 3 of Loyola et al., and totals: the results of a tool, not its rows."""

from collections.abc import Iterator, Mapping, Sequence

from matplotlib.figure import Figure

from colortools.errors import ColortoolsError
from colortools.plots.canvas import SERIES, Chart
from colortools.plots.lettering import label
from colortools.plots.panels import BaselineStyle, Panel, Point, draw_panels
from colortools.records.record import Record, as_number

_MOST_RECORDS, _MOST_BARS = 5000, 60
_METHODS = {
    "lmap": "linear map: held-out R",
    "rsa": "RSA: mean Kendall's tau",
    "gw": "gw: cost at the true pairing (lower is better)",
    "cka": "linear CKA",
    "knn": "share of nearest neighbours in common",
}
_ALIGN_SETTINGS = (
    *("space", "color_metric", "centroids", "similarity", "separate"),
    *("k", "epsilon", "starts", "seed"),
)
_ERRORS = ("perplexity", "mse", "delta_e")
_SHUFFLED = BaselineStyle("colours shuffled", "x", "dashed")
_ALIGN_BASELINES = {
    "control": _SHUFFLED,
    "noise_ceiling": BaselineStyle("noise ceiling", "_", "dotted"),
}
_MRR_BASELINES = {
    "mrr_frequency": BaselineStyle("label frequency", "_"),
    "mrr_swapped": BaselineStyle("names swapped", "x"),
    "mrr_copy": BaselineStyle("copy from the prompt", "1"),
    "mrr_chance": BaselineStyle("chance", "."),
}


class _Results(Chart):
    def __init__(self, *needed: str) -> None:
        self._needed = set(needed)
        self.records: list[Record] = []

    def add(self, record: Record) -> None:
        if self._needed <= record.keys():
            self.count += 1
            self.records.append(record)
            if self.count > _MOST_RECORDS:
                raise ColortoolsError(f"over {_MOST_RECORDS:,} results for one figure; select some")


class AlignmentChart(_Results):
    """Draws ct-align's scores by segment, or as curves by layer if a model has several layers."""

    def __init__(self) -> None:
        super().__init__("method", "score", "control")

    def draw(self) -> Figure:
        layers = {
            (label(record.get("embedding_model"), 200), layer)
            for record in self.records
            if (layer := as_number(record.get("layer"))) is not None
        }
        by_layer = len(layers) > len({model for model, _ in layers})
        names = _series(self.records, "embedding_model", _ALIGN_SETTINGS)
        panels: dict[Panel, list[Point]] = {}
        for record, name in zip(self.records, names, strict=True):
            for panel, point in _alignment_points(record, name):
                panels.setdefault(panel, []).append(point)
        return draw_panels(panels, by_layer)


def _alignment_points(record: Record, series: str) -> Iterator[tuple[Panel, Point]]:
    method, by = label(record["method"]), label(record.get("by"), 60)
    title = _METHODS.get(method, method)
    is_difference = bool(record.get("versus"))
    if is_difference:
        series += f" minus {_short_name(record['versus'])}"
        title = f"difference in\n{title}"
    point = _point(record, series, "score", _ALIGN_BASELINES)
    yield Panel(by, title, has_zero_line=is_difference), point
    if is_difference:
        return
    if (gap := as_number(record.get("gap"))) is not None:
        low, high = as_number(record.get("gap_low")), as_number(record.get("gap_high"))
        yield (
            Panel(by, "transport: control minus cost", has_zero_line=True),
            point._replace(score=gap, low=low, high=high, baselines={}),
        )
    for key, title, baselines in (
        ("optimum", "transport: the optimum, as in Loyola et al.", {}),
        ("matching", "transport: share paired rightly", {"matching_control": _SHUFFLED}),
    ):
        if as_number(record.get(key)) is not None:
            point = _point(record, series, key, baselines)
            yield Panel(by, title), point._replace(low=None, high=None, p_value=None)


class MrrChart(_Results):
    """Draws mean reciprocal ranks by segment, or else by K, the number of sentences in a prompt."""

    def __init__(self) -> None:
        super().__init__("mrr", "mrr_chance")

    def draw(self) -> Figure:
        is_sweep = _varies(self.records, "k") and not any(r.get("by") for r in self.records)
        names = _series(self.records, "model", ("accept",) if is_sweep else ("k", "accept"))
        panels: dict[Panel, list[Point]] = {}
        for record, name in zip(self.records, names, strict=True):
            point = _point(record, name, "mrr", _MRR_BASELINES)
            if is_sweep:
                point = point._replace(segment=label(record.get("k")) or "no prompt")
            by = "K" if is_sweep else label(record.get("by"), 60)
            panels.setdefault(Panel(by, "mean reciprocal rank"), []).append(point)
        return draw_panels(panels, by_layer=False)


def _point(
    record: Record, series: str, score: str, baselines: Mapping[str, BaselineStyle]
) -> Point:
    values = {baseline: as_number(record.get(key)) for key, baseline in baselines.items()}
    return Point(
        series=series,
        segment=label(record.get("segment"), 40),
        layer=as_number(record.get("layer")),
        n=int(as_number(record.get("n")) or 0),
        score=as_number(record.get(score)),
        low=as_number(record.get("low")),
        high=as_number(record.get("high")),
        p_value=as_number(record.get("p_value")),
        baselines={baseline: value for baseline, value in values.items() if value is not None},
    )


def _series(records: Sequence[Record], model: str, settings: Sequence[str]) -> list[str]:
    """Name each record's series by its model, and by the settings that differ among the records."""
    varied = [key for key in settings if _varies(records, key)]
    return [
        " ".join(
            [_short_name(record.get(model))]
            + [f"{key}={label(record[key])}" for key in varied if label(record.get(key))]
        )
        for record in records
    ]


def _varies(records: Sequence[Record], key: str) -> bool:
    values = {label(record.get(key)) for record in records}
    # A null means that a setting does not apply to a method, so it is not counted as a value.
    # `similarity` applies to all methods, and its null means that colours were used, not ratings.
    return len(values if key == "similarity" else values - {""}) > 1


def _short_name(model: object) -> str:
    return label(model, 200).rpartition("/")[2][:50] or "model"


class TotalsChart(_Results):
    """The summaries of ct-score, ct-estimate and ct-ask, as bars."""

    def add(self, record: Record) -> None:
        is_from_ask = {"measure", "answer_model", "constant"} <= record.keys()
        if is_from_ask or record.get("measure") in ("word", "pos") or "mse_paper" in record:
            super().add(record)

    def draw(self) -> Figure:
        bars: dict[str, list[tuple[str, float]]] = {}
        for record in self.records:
            for measure, item, value in _bars_of(record):
                if (number := as_number(value)) is not None:
                    bars.setdefault(measure, []).append((label(item), number))
        longest = min(_MOST_BARS, max(map(len, bars.values()), default=1))
        figure = Figure(figsize=(4.2 * max(1, len(bars)), 1.2 + 0.25 * longest))
        for place, (measure, pairs) in enumerate(bars.items(), 1):
            items, values = zip(*pairs[:longest], strict=True)
            axes = figure.add_subplot(1, len(bars), place, title=measure)
            axes.set_xlabel("lower is better" if measure in _ERRORS else "")
            if len(pairs) > longest:
                axes.set_title(f"{measure}: the first {longest} of {len(pairs):,}")
            drawn = axes.barh(range(len(items)), values, tick_label=items, color=SERIES[0])
            axes.bar_label(drawn, list(map(_bar_text, values)), padding=2)
            axes.margins(x=0.15)
            axes.invert_yaxis()
        return figure


def _bar_text(value: float) -> str:
    """Write a count whole, and a score with three significant digits."""
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def _bars_of(record: Record) -> list[tuple[str, object, object]]:
    """List the panel, the label and the value of each bar that a summary's record gives."""
    if "measure" not in record:
        return [(measure, record.get("model"), record.get(measure)) for measure in _ERRORS]
    measure = label(record["measure"])
    if "answer_model" not in record:
        return [(measure, record.get("item"), record.get("value"))]
    controls = [(measure, key, record.get(key)) for key in ("estimator", "constant", "people")]
    return [(measure, _short_name(record["answer_model"]), record.get("score")), *controls]
