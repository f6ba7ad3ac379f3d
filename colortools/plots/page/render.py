"""Fill in the page's template."""

import base64
import statistics
from collections import Counter
from dataclasses import dataclass, field

import jinja2

from colortools.lists.formulas import escape
from colortools.names.parse.tables import BASIC_TERMS
from colortools.names.parse.tokens import fold
from colortools.plots import report_wording
from colortools.plots.page.meanings import meanings_of
from colortools.plots.page.table import PageTable
from colortools.records.jsontext import dump
from colortools.records.record import Record

# A page opens with this many of its weakest rows.
MOST_TILES = 12
_POOR_FIT = 0.05
_MEANS = {
    "delta_e": "mean CIEDE2000 from the estimate",
    "concreteness": "mean concreteness, 1 to 5",
    "subjectivity": "mean subjectivity, 0 to 1",
}
# Latin, Greek and Cyrillic letters and the apostrophes all lie below this code point.
_FOLDED_BELOW = 0x2020


@dataclass
class PageContent:
    """What a page shows. `name` is the list's, and is empty if it came through a pipe.

    `reports` are records of ct-score --report, each with a heading. With a single report,
    `worst_first` has the table's rows that have a finding. If the reports were the input, the
    table has only rows to mend, and `rows_to_mend` says how many the whole lists have.

    `first_spellings` maps each other way of typing a name to the first, as --known joins them.
    """

    table: PageTable
    name: str
    reports: list[tuple[str, Record]] = field(default_factory=list)
    why_no_report: str = ""
    worst_first: list[int] = field(default_factory=list)
    rows_to_mend: int | None = None
    first_spellings: dict[str, str] = field(default_factory=dict)


def render_page(content: PageContent, title: str, png: bytes) -> str:
    """Return the page's HTML. `png` is a figure to show on it, and may be empty."""
    table = content.table
    meanings = meanings_of(table.shown(), has_findings=bool(table.reason_key))
    data = table.data() | {
        "meanings": list(meanings.items()),
        "formulas": _formulas(table),
        "folded": _folded_letters(),
        "weakest": _weakest(content) if content.reports else _poorest_fits(table),
        "findings": _finding_filters(content),
        "reasonTotals": list(_reason_totals(content).items()),
        "families": _families(table),
        "firstSpellings": list(content.first_spellings.items()),
    }
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("colortools.plots", "page"),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template("page.html").render(
        title=title,
        totals=_totals(content),
        content=content,
        wording=report_wording,
        meanings=meanings,
        picture=base64.b64encode(png).decode(),
        has_own_groups=data["families"] != sorted(BASIC_TERMS),
        has_colors=any(table.colors),
        data=data,
        # With no < in it, no name can end the script element.
        json=dump(data).decode().replace("<", "\\u003c"),
    )


def _formulas(table: PageTable) -> list[str]:
    """List the cells and headers that the download must keep a spreadsheet from running."""
    texts = set(table.columns).union(*table.columns.values())
    return sorted(text for text in texts if escape(text) != text)


def _folded_letters() -> dict[str, str]:
    """Return the table by which the search folds letters as the parser does: ß is ss, é is e."""
    letters = map(chr, range(0x80, _FOLDED_BELOW))
    return {each: fold(each) for each in letters if fold(each) != each == each.lower()}


def _weakest(content: PageContent) -> list[Record]:
    """Describe the tiles under "Look first at". Each has a colour and the one it clashes with."""
    _, report = content.reports[0]
    tiles = []
    for row, finding in zip(content.worst_first[:MOST_TILES], report["weakest"], strict=False):
        beside = finding.get("other_hex")
        if finding["reason"].startswith("misfit"):
            beside = finding.get("estimate")
        colors = finding["hex"] and [finding["hex"], beside]
        tiles.append({"row": row, "because": report_wording.weakness(finding), "colors": colors})
    return tiles


def _finding_filters(content: PageContent) -> list[tuple[str, list[int]]]:
    """Return each reason to mend a row, the most serious first, with its rows, the worst first."""
    reasons = content.table.cells(content.table.reason_key) if content.table.reason_key else ()
    # A report counts its reasons in order of seriousness.
    counted = [reason for _, report in content.reports for reason in report.get("counts", ())]
    rows: dict[str, list[int]] = {reason: [] for reason in counted}
    for row in content.worst_first or range(len(reasons)):
        for reason in filter(None, reasons[row].split(", ")):
            rows.setdefault(reason, []).append(row)
    return list(rows.items())


def _reason_totals(content: PageContent) -> Counter[str]:
    """Count the rows with each reason in the whole lists, of which the table may have only some."""
    return sum((Counter(report.get("counts", {})) for _, report in content.reports), Counter())


def _families(table: PageTable) -> list[str]:
    """List the families that a correction may choose: the basic terms, or the groups in use."""
    in_use = set(table.cells("family")) - {""}
    return sorted(BASIC_TERMS if in_use.issubset(BASIC_TERMS) else in_use)


def _fits(table: PageTable) -> dict[int, float]:
    """Return each row's fit. Without `estimate`, a column called `fit` is the list's own."""
    return table.numbers("fit") if "estimate" in table.columns else {}


def _poorest_fits(table: PageTable) -> list[Record]:
    """Describe the tiles that open a page with no report. Findings have a better order already."""
    if table.reason_key:
        return []
    poor = sorted((fit, row) for row, fit in _fits(table).items() if fit < _POOR_FIT)
    return [{"row": row, "because": f"fit {fit:.4f}"} for fit, row in poor[:MOST_TILES]]


def _totals(content: PageContent) -> list[tuple[str, str]]:
    """Return the figures under the heading, each with its meaning."""
    table = content.table
    if content.rows_to_mend is not None:
        names = sum(report["n"] for _, report in content.reports)
        return [(f"{names:,}", "names"), (f"{content.rows_to_mend:,}", "with a finding")]
    totals = [(f"{len(table):,}", "rows" if len(table) > 1 else "row")]
    if pictures := table.products.pictures_left_out:
        totals.append((f"{pictures:,}", "left out, which only add a picture"))
    for key, meaning in (("hex", "with a colour"), ("estimate", "with an estimate")):
        if count := sum(map(bool, table.cells(key))):
            totals.append((f"{count:,}", meaning))
    if content.reports:
        return [*totals, (f"{len(content.worst_first):,}", "with a finding")]
    if table.reason_key:
        return totals
    if fits := _fits(table):
        poor = sum(fit < _POOR_FIT for fit in fits.values()) / len(fits)
        totals.append((f"{poor:.1%}", f"fit under {_POOR_FIT}; about {_POOR_FIT:.0%} is usual"))
    for key, meaning in _MEANS.items():
        if numbers := table.numbers(key):
            totals.append((f"{statistics.fmean(numbers.values()):.3g}", meaning))
    return totals
