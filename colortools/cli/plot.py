"""ct-plot"""

import os
from typing import TYPE_CHECKING

import click

from colortools.cli import options
from colortools.cli.shell import tool
from colortools.errors import SettingError

if TYPE_CHECKING:
    from colortools.cli.run import Run

_FORMS = ("png", "svg", "pdf", "html")
_KINDS = ("alignment", "mrr", "totals", "graph", "distributions", "scores", "swatches")
_PICTURE = click.Option(
    ["-o", "--output"],
    type=options.OutputPath(),
    metavar="FILE",
    help="A .png, .svg or .pdf figure, or an .html page. Default: PNG on stdout.",
)


@tool(
    "ct-plot",
    shared=(*options.INPUT, _PICTURE),
    fields=[
        ("method, score, control", "alignment: by segment and model, with intervals and controls."),
        ("mrr, mrr_chance", "mrr: with its baselines, by segment or by K."),
        ("measure, or mse_paper", "totals: bars for a summary of ct-score or ct-estimate."),
        (
            "comparative, rank, other_hex",
            "graph: the comparatives that were ranked first, and paths.",
        ),
        (
            "distribution",
            "distributions: each model's hue, saturation and value for up to 12 names, "
            "over the histogram of the rows of that name that have a colour.",
        ),
        ("concreteness, subjectivity", "scores: their joint histogram."),
        ("hex, estimate, cluster_label", "swatches: the first 192 rows, or 8 of each cluster."),
    ],
    examples=[
        (
            "A page to audit a list with",
            "ct-score names.csv | ct-estimate | ct-plot -o report.html",
        ),
        (
            "The scores of names that hold a word",
            "ct-score names.csv | ct-plot --word blue --word rose -o scores.png",
        ),
    ],
)
@click.option(
    "--kind",
    type=click.Choice(_KINDS),
    metavar="KIND",
    help=f"{', '.join(_KINDS)}. Default: the first of these that the records allow.",
)
@click.option(
    "--word",
    "held",
    multiple=True,
    metavar="WORD",
    help="A panel of scores for the names that hold this word. Repeatable.",
)
@click.option("--title", help="A heading for the figure or page.")
@options.seed
def main(run: "Run", kind: str | None, held: tuple[str, ...], title: str | None, seed: int) -> None:
    """Draw the figure that fits the records, or write a page for a scored list."""
    form = "png" if run.output == "-" else os.path.splitext(run.output)[1][1:].lower()
    if form not in _FORMS:
        raise SettingError(f"name the output with one of .{', .'.join(_FORMS)}")
    from colortools.plots import canvas
    from colortools.plots.choice import Plot
    from colortools.plots.report import Report

    plot, report = Plot(kind, held, seed), Report()
    with run.open_output() as stream, canvas.style():
        if stream.isatty():
            raise SettingError("a picture is no text; name a file, as in -o figure.png")
        for batch in run.job.batches(need_name=False):
            for record in batch.records:
                plot.add(record)
                if form == "html":
                    report.add(record)
        if form == "html":
            # A page has its own swatches.
            figure = plot.draw() if kind or plot.kind not in (None, "swatches") else None
            stream.write(report.render(title or "Colour names", figure).encode(errors="replace"))
        else:
            figure = plot.draw()
            if title:
                figure.suptitle(canvas.label(title, 200))
            canvas.save(figure, stream, form)
        stream.flush()
