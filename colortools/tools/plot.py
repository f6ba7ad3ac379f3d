"""Draw the figure that fits the records, or write a page for a list."""

from collections.abc import Sequence
from typing import Annotated, Literal

from colortools.errors import SettingError
from colortools.plots.canvas import Drawing, picture, style
from colortools.plots.choice import FigureChooser
from colortools.plots.kinds import Kind
from colortools.plots.lettering import label
from colortools.plots.page.render import render_page
from colortools.tools.job import Job
from colortools.tools.plot_page import page_content
from colortools.tools.settings import Between, Seed, checked


@checked
def plot(
    job: Job,
    *,
    form: Literal["png", "svg", "pdf", "html"] = "png",
    kind: Kind | None = None,
    word: Sequence[str] = (),
    title: str = "",
    name: str = "Colour names",
    report: bool | None = None,
    max_rows: Annotated[int, Between(1, 5000)] = 1000,
    seed: Seed = 0,
) -> bytes:
    """Return the content of a file in that form.

    A page is headed by `title`, or else by the name of the list's file, or else by `name`.
    """
    figures = FigureChooser(kind, word, max_rows, seed)
    if form == "html":
        return _page(job, figures, report, title, name).encode(errors="replace")
    if report:
        raise SettingError("--report is for an .html page; to draw one, pipe in ct-score --report")
    for batch in job.batches(need_name=False):
        for record in batch.records:
            figures.add(record)
    return _picture(job, figures.drawing(), title, form)


def _page(job: Job, figures: FigureChooser, report: bool | None, title: str, name: str) -> str:
    content = page_content(job, figures, report)
    # The page has swatches of its own, and shows a single report in words.
    is_shown = figures.kind in (None, "swatches") or (
        figures.kind == "report" and len(content.reports) == 1
    )
    png = _picture(job, figures.drawing(), "", "png") if figures.asked_kind or not is_shown else b""
    return render_page(content, title or content.name or name, png)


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
