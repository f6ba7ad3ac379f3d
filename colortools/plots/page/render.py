"""Fill in the page's template."""

import base64
import statistics

import jinja2

from colortools.lists.formulas import escape
from colortools.names.parse.tokens import fold
from colortools.plots import report_wording
from colortools.plots.page.meanings import meanings_of
from colortools.plots.page.table import PageTable
from colortools.records.jsontext import dump
from colortools.records.record import Record

_MOST_POOR_FITS, _POOR_FIT = 12, 0.05
_MEANS = {
    "delta_e": "mean CIEDE2000 from the estimate",
    "concreteness": "mean concreteness, 1 to 5",
    "subjectivity": "mean subjectivity, 0 to 1",
}
# Latin, Greek and Cyrillic letters and the apostrophes all lie below this code point.
_FOLDED_BELOW = 0x2020


def render_page(
    table: PageTable, title: str, png: bytes, report: Record | None, why_no_report: str
) -> str:
    """In `report`, a `line` is the place of a row in the table."""
    meanings = meanings_of(table.shown())
    data = table.data() | {
        "meanings": list(meanings.items()),
        "formulas": _formulas(table),
        "folded": _folded_letters(),
        "weakest": _weakest(report) if report else _poorest_fits(table),
    }
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("colortools.plots", "page"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("page.html").render(
        title=title,
        totals=_totals(table, bool(report)),
        report=report,
        wording=report_wording,
        why_no_report=why_no_report,
        meanings=meanings,
        picture=base64.b64encode(png).decode(),
        has_colors=any(table.colors),
        data=data,
        # With no < in it, no name can end the script element.
        json=dump(data).decode().replace("<", "\\u003c"),
    )


def _formulas(table: PageTable) -> list[str]:
    """The cells and headers that the download must keep a spreadsheet from running."""
    texts = set(table.columns).union(*table.columns.values())
    return sorted(text for text in texts if escape(text) != text)


def _folded_letters() -> dict[str, str]:
    """So that the search compares letters as the name parser does: ß is ss, and é is e."""
    letters = map(chr, range(0x80, _FOLDED_BELOW))
    return {each: fold(each) for each in letters if fold(each) != each == each.lower()}


def _weakest(report: Record) -> list[Record]:
    return [
        {
            "row": row["line"],
            "because": report_wording.weakness(row),
            "colors": row["hex"] and [row["hex"], row.get("estimate") or row.get("other_hex")],
        }
        for row in report["weakest"]
    ]


def _fits(table: PageTable) -> dict[int, float]:
    """Without `estimate`, a column called `fit` is the list's own."""
    return table.numbers("fit") if "estimate" in table.columns else {}


def _poorest_fits(table: PageTable) -> list[Record]:
    poor = sorted((fit, row) for row, fit in _fits(table).items() if fit < _POOR_FIT)
    return [{"row": row, "because": f"fit {fit:.4f}"} for fit, row in poor[:_MOST_POOR_FITS]]


def _totals(table: PageTable, has_report: bool) -> list[tuple[str, str]]:
    totals = [(f"{len(table):,}", "rows" if len(table) > 1 else "row")]
    for key, meaning in (("hex", "with a colour"), ("estimate", "with an estimate")):
        if count := sum(map(bool, table.cells(key))):
            totals.append((f"{count:,}", meaning))
    if has_report:
        return totals
    if fits := _fits(table):
        poor = sum(fit < _POOR_FIT for fit in fits.values()) / len(fits)
        totals.append((f"{poor:.1%}", f"fit under {_POOR_FIT}; about {_POOR_FIT:.0%} is usual"))
    for key, meaning in _MEANS.items():
        if numbers := table.numbers(key):
            totals.append((f"{statistics.fmean(numbers.values()):.3g}", meaning))
    return totals
