"""Draw the figure that fits the records, or write a page for a list."""

from collections.abc import Sequence
from typing import Annotated, Literal

from colortools.color.spaces import hex_to_lab
from colortools.errors import ColortoolsError, SettingError
from colortools.estimation.families import basic_terms_of
from colortools.lists.layout.shops import export_of
from colortools.plots.canvas import Drawing, picture, style
from colortools.plots.choice import FigureChooser
from colortools.plots.kinds import Kind
from colortools.plots.lettering import label
from colortools.plots.page.render import render_page
from colortools.plots.page.table import PageTable
from colortools.records.products import Products
from colortools.records.record import Record
from colortools.tools.job import Job
from colortools.tools.plot_report import is_worth_a_report, report_on, why_not_to_report
from colortools.tools.settings import Between, Seed, checked

# These draw the measures of whole lists, and not names.
_OF_TOTALS = ("report", "alignment", "mrr", "totals")


@checked
def plot(
    job: Job,
    *,
    form: Literal["png", "svg", "pdf", "html"] = "png",
    kind: Kind | None = None,
    word: Sequence[str] = (),
    title: str = "",
    report: bool | None = None,
    max_rows: Annotated[int, Between(1, 5000)] = 1000,
    seed: Seed = 0,
) -> bytes:
    """The content of a file in that form. By default a page has a report where that is fair."""
    figures = FigureChooser(kind, word, max_rows, seed)
    if form == "html":
        return _page(job, figures, title, report).encode(errors="replace")
    if report:
        raise SettingError("--report is for an .html page; to draw one, pipe in ct-score --report")
    for batch in job.batches(need_name=False):
        for record in batch.records:
            figures.add(record)
    return _picture(job, figures.drawing(), title, form)


def _page(job: Job, figures: FigureChooser, title: str, wants_report: bool | None) -> str:
    table, has_titles = PageTable(Products(export_of)), False
    for batch in job.batches(need_name=False):
        has_titles = has_titles or any(batch.titles)
        _add_color_families(batch.records)
        for record in batch.records:
            figures.add(record)
            table.add(record)
    if not table:
        raise ColortoolsError("too few rows: a page needs one or more")
    why_not = ""
    if wants_report is None and figures.kind not in _OF_TOTALS and is_worth_a_report(table):
        why_not = why_not_to_report(table, has_titles)
        wants_report = not why_not
    report = report_on(job, table) if wants_report else None
    # The page has swatches of its own.
    has_figure = figures.asked_kind or figures.kind not in (None, "swatches")
    png = _picture(job, figures.drawing(), "", "png") if has_figure else b""
    return render_page(table, title or "Colour names", png, report, why_not)


def _add_color_families(records: Sequence[Record]) -> None:
    """So that a page can group a list that has not been through ct-estimate."""
    if rows := [row for row in records if row["hex"] and "color_family" not in row]:
        terms = basic_terms_of(hex_to_lab([row["hex"] for row in rows]))
        for row, term in zip(rows, terms, strict=True):
            row["color_family"] = term


def _picture(job: Job, drawing: Drawing, title: str, form: str) -> bytes:
    job.progress("drawing")
    with style():
        content, missing = picture(drawing.pages(label(title, 200), form == "pdf"), form)
    if left_out := drawing.left_out():
        job.note(left_out)
    if missing:
        job.note(
            f"no installed font has {' '.join(sorted(missing)[:5])}, so boxes are drawn; "
            "install one, such as Noto Sans CJK, or write .svg"
        )
    return content
