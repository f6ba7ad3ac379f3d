"""ct-plot"""

from pathlib import PurePath
from typing import TYPE_CHECKING, Any, get_args

import click

from colortools.cli import options
from colortools.cli.shell import tool
from colortools.errors import SettingError
from colortools.plots.kinds import Kind

if TYPE_CHECKING:
    from colortools.cli.run import Run

_FORMS = ("png", "svg", "pdf", "html")
_KINDS = get_args(Kind)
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
        ("information, yardsticks", "report: the lists of ct-score --report, beside known ones."),
        (
            "method, score, control",
            "alignment: by segment or by layer, with intervals and controls.",
        ),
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
        ("cluster, cluster_label", "clusters: the 8 most typical rows of each."),
        ("concreteness, subjectivity", "scores: their joint histogram."),
        (
            "hex, estimate, nearest, other_hex",
            "swatches: each row's colour, beside its estimate or its nearest match.",
        ),
    ],
    examples=[
        ("A page to audit a list with", "ct-estimate names.csv | ct-plot -o names.html"),
        ("A verdict and the rows to mend", "ct-score names.csv --report | ct-plot -o report.html"),
        ("Lists side by side", "ct-score ours.csv theirs.csv --report | ct-plot -o lists.png"),
        ("Swatches to print", "ct-estimate names.csv | ct-plot -o swatches.pdf"),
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
    multiple=True,
    metavar="WORD",
    help="A panel of scores for the names that hold this word. Repeatable.",
)
@click.option(
    "--title", help="A heading for the figure or page. Default for a page: the list's name."
)
@click.option(
    "--report/--no-report",
    default=None,
    help="Open a page with the list's report. Default: from 10 to 50,000 names, "
    "unless they are a shop's titles or variants.",
)
@click.option(
    "--max-rows", type=int, metavar="N", help="Swatches on a sheet, up to 5000. Default: 1000."
)
@options.seed
def main(run: "Run", **settings: Any) -> None:
    """Draw the figure that fits the records, or write a page to search and sort a list in."""
    path = PurePath(run.output)
    form: Any = "png" if run.output == "-" else path.suffix[1:].lower()
    if form not in _FORMS:
        raise SettingError(f"name the output with one of .{', .'.join(_FORMS)}")
    with run.open_output() as stream:
        if stream.isatty():
            raise SettingError("a picture is no text; name a file, as in -o figure.png")
        from colortools.tools.plot import plot

        stream.write(plot(run.job, form=form, name=path.stem, **options.given(settings)))
        stream.flush()
