"""One self-contained HTML page for a list: totals, the worst fits, and a sortable table."""

import base64
import io
import statistics
from collections import Counter
from pathlib import Path
from typing import Any

import jinja2
from matplotlib.figure import Figure

from colortools.errors import ColortoolsError
from colortools.plots.canvas import color_of, save
from colortools.records.jsontext import cell_text
from colortools.records.record import Record, as_number

MOST_ROWS = 200_000
_FIRST = ("name", "hex", "estimate", "fit", "delta_e", "family", "spread")
_BULKY = ("embedding", "distribution")
_WORST = 12
_MEANS = {
    "delta_e": "mean CIEDE2000 from the estimate",
    "concreteness": "mean concreteness, 1 to 5",
    "subjectivity": "mean subjectivity, 0 to 1",
}


class Report:
    def __init__(self) -> None:
        self._columns: dict[str, int] = {}
        self._rows: list[list[Any]] = []

    def add(self, record: Record) -> None:
        if len(self._rows) == MOST_ROWS:
            raise ColortoolsError(f"over the limit of {MOST_ROWS:,} rows for a page; select some")
        for key in record:
            if key not in self._columns and not key.endswith(_BULKY):
                self._columns[key] = len(self._columns)
        self._rows.append([_cell(record.get(key)) for key in self._columns])

    def render(self, title: str, figure: Figure | None) -> str:
        if not self._rows:
            raise ColortoolsError("too few rows: a page needs one or more")
        keys = dict.fromkeys([*(key for key in _FIRST if key in self._columns), *self._columns])
        columns = {key: self._column(key) for key in keys}
        columns = {key: cells for key, cells in columns.items() if cells.count(None) < len(cells)}
        picture = io.BytesIO()
        if figure:
            save(figure, picture, "png")
        environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
        environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
        template = Path(__file__).with_name("report.html").read_text(encoding="utf-8")
        return environment.from_string(template).render(
            title=title,
            totals=self._totals(),
            worst=self._worst(),
            picture=base64.b64encode(picture.getvalue()).decode(),
            table={"columns": list(columns), "rows": list(zip(*columns.values(), strict=True))},
        )

    def _column(self, key: str) -> list[Any]:
        place = self._columns.get(key, len(self._columns))
        return [row[place] if place < len(row) else None for row in self._rows]

    def _numbers(self, key: str) -> list[float]:
        return [number for value in self._column(key) if (number := as_number(value)) is not None]

    def _totals(self) -> list[tuple[str, str]]:
        totals = [(f"{len(self._rows):,}", "rows")]
        for key, meaning in (("hex", "with a colour"), ("estimate", "with an estimate")):
            if count := sum(value is not None for value in self._column(key)):
                totals.append((f"{count:,}", meaning))
        if fits := self._numbers("fit"):
            low = sum(fit < 0.05 for fit in fits) / len(fits)
            totals.append((f"{low:.1%}", "fit under 0.05; about 5% is usual"))
        for key, meaning in _MEANS.items():
            if numbers := self._numbers(key):
                totals.append((f"{statistics.fmean(numbers):.3g}", meaning))
        for family, count in Counter(filter(None, self._column("family"))).most_common(1):
            totals.append((str(family), f"commonest family, {count:,} names"))
        return totals

    def _worst(self) -> list[Record]:
        columns = (self._column(key) for key in ("name", "hex", "estimate", "fit"))
        rows: list[Record] = [
            {"name": name, "hex": color, "estimate": estimate, "fit": as_number(fit)}
            for name, color, estimate, fit in zip(*columns, strict=True)
            if color_of(color) and color_of(estimate) and as_number(fit) is not None
        ]
        return sorted(rows, key=lambda row: row["fit"])[:_WORST]


def _cell(value: Any) -> float | str | None:
    """Only what JavaScript holds exactly stays a number."""
    if type(value) is float or (type(value) is int and abs(value) < 2**53):
        return value
    if isinstance(value, list):
        return ", ".join(map(cell_text, value)) or None
    return cell_text(value) or None
