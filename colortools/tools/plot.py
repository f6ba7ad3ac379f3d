"""Draw the figure that fits the records, or write a page for a list."""

from collections.abc import Sequence
from typing import Annotated, Literal

from colortools.color.spaces import hex_to_lab
from colortools.errors import ColortoolsError
from colortools.estimation.families import basic_terms_of
from colortools.lists.layout.shops import export_of
from colortools.plots.canvas import Drawing, picture, style
from colortools.plots.choice import Kind, Plot
from colortools.plots.lettering import label
from colortools.plots.page.render import render_page
from colortools.plots.page.table import PageTable
from colortools.records.products import Products
from colortools.records.record import Record
from colortools.tools.job import Job
from colortools.tools.settings import Between, Seed, checked

# A page shows rows in its own way.
_NOT_ON_A_PAGE = (None, "swatches")


@checked
def plot(
    job: Job,
    *,
    form: Literal["png", "svg", "pdf", "html"] = "png",
    kind: Kind | None = None,
    word: Sequence[str] = (),
    title: str = "",
    max_rows: Annotated[int, Between(1, 5000)] = 1000,
    seed: Seed = 0,
) -> bytes:
    """The content of a file in that form."""
    figures, table = Plot(kind, word, max_rows, seed), PageTable(Products(export_of))
    for batch in job.batches(need_name=False):
        if form == "html":
            _add_color_families(batch.records)
        for record in batch.records:
            figures.add(record)
            if form == "html":
                table.add(record)
    if form != "html":
        return _picture(job, figures.drawing(), title, form)
    if not table:
        raise ColortoolsError("too few rows: a page needs one or more")
    has_figure = kind or word or figures.kind not in _NOT_ON_A_PAGE
    png = _picture(job, figures.drawing(), "", "png") if has_figure else b""
    return render_page(table, title or "Colour names", png).encode(errors="replace")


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
