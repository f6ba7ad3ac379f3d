"""ct-align"""

import os
from typing import TYPE_CHECKING, Any

import click

from colortools.cli import options
from colortools.cli.segmenting import segmenting
from colortools.cli.shell import tool
from colortools.cli.shown import Shown, ShownFields

if TYPE_CHECKING:
    from colortools.cli.run import Run

_COLUMNS: ShownFields = [
    "method", "segment", "n", Shown("score", is_answer=True), "low", "high", "control",
    Shown("p_value", places=4), "noise_ceiling", "first_score", "versus_score", "optimum",
    "matching", "reason",
]  # fmt: skip


@tool(
    "ct-align",
    jobs={
        "What to measure": "--method --versus --vectors --centroids --similarity",
        "Parts of the list": (
            "--by --bins --binning --merge-unrated --separate --unequal --min-n --max-n"
        ),
        "Settings of the methods": (
            "--sample --space --color-metric --k --epsilon --starts --plan --seed"
        ),
    },
    fields=[
        (
            "method",
            "lmap: held-out R of a lasso from embedding to colour. rsa: mean Kendall's tau "
            "between distances. gw: the Gromov-Wasserstein cost at the true pairing. cka: linear "
            "centred kernel alignment. knn: the share of nearest neighbours in common.",
        ),
        (
            "embedding_model, embedding_revision, layer",
            "What made the vectors. Each model and layer of the input gets its own records.",
        ),
        (
            "by, segment",
            "The field, and this record's bin or category. Rows with no value or no "
            "coverage are the segment unrated.",
        ),
        ("n, n_names, n_available", "The rows used, their distinct names, and the segment's rows."),
        ("score, low, high", "The score and its 95% interval."),
        ("control", "The score with the colours shuffled among the names."),
        (
            "p_value",
            "The chance of so good a score if names and colours are unrelated; 0.001 or more.",
        ),
        ("noise_ceiling", "Where names have several colours, the score of a perfect model."),
        ("optimum", "For gw, the cost of the best matching found: the measure of Loyola et al."),
        ("converged", "Whether the search for that matching came to rest."),
        (
            "matching, matching_control",
            "For gw, the share of names that this matching gives their own colour, and chance.",
        ),
        (
            "gap, gap_low, gap_high",
            "For gw, how far the score is under the control, and its interval.",
        ),
        (
            "versus, first_score, versus_score",
            "With --versus: the second model and the two scores. Then score, low, high and control "
            "are the first less the second, and p_value tests for no difference.",
        ),
        ("higher_is_better", "False for gw."),
        ("reason", "Why the score is null."),
        (
            "k, epsilon, starts, similarity, space, color_metric, centroids, separate, seed",
            "The settings.",
        ),
    ],
    examples=[
        (
            "Alignment by concreteness",
            "ct-score names.csv | ct-embed --model ngrams | ct-align --by concreteness",
        ),
        (
            "The linear map alone",
            "ct-embed names.csv --model ngrams --base64 | ct-align --method lmap",
        ),
    ],
)
@click.option(
    "--method",
    multiple=True,
    type=click.Choice(["lmap", "rsa", "gw", "cka", "knn"]),
    help="Repeatable. Default: lmap, rsa and gw.",
)
@click.option(
    "--vectors",
    type=options.INPUT_FILE,
    help="Take the embeddings from this .npy matrix, which has a row for each row of the input.",
)
@click.option(
    "--versus",
    type=options.INPUT_FILE,
    help="Score the paired difference from these embeddings of the same rows: a list or .npy.",
)
@click.option("--centroids", is_flag=True, help="Average each name's colours first.")
@click.option(
    "--similarity",
    type=options.INPUT_FILE,
    help="People's ratings in place of colour distance: a square table, or a pair a row.",
)
@segmenting
@click.option(
    "--separate",
    is_flag=True,
    help="As Loyola et al. do, fit each segment alone, cut to the size of the smallest.",
)
@click.option("--unequal", is_flag=True, help="Fit each segment alone, on all its rows.")
@click.option(
    "--min-n",
    type=int,
    metavar="N",
    help="A smaller segment is null. Default: 200, or 10 with --centroids or --similarity.",
)
@click.option("--max-n", type=int, metavar="N", help="Use at most N rows a segment.")
@click.option(
    "--sample",
    metavar="N|all",
    help="Rows a segment for rsa, gw, cka and knn, at most 5000; lmap takes all. Default: 1000.",
)
@click.option(
    "--k",
    type=int,
    metavar="N",
    help="Neighbours for knn. Default: 10, or a third of the names if that is fewer.",
)
@click.option(
    "--epsilon",
    type=float,
    metavar="E",
    help="Find gw's optimum in the entropic form, at this strength, such as 0.01. Default: exact.",
)
@click.option(
    "--starts",
    type=int,
    metavar="N",
    help="Search for gw's optimum from N starts, and keep the best. Default: 1.",
)
@click.option("--space", type=click.Choice(["lab", "rgb"]), help="Default: lab.")
@click.option(
    "--color-metric",
    type=click.Choice(["distance", "cosine"]),
    help="Between colours, for all but lmap. The paper's is cosine. Default: distance.",
)
@click.option(
    "--plan",
    type=options.OutputPath(),
    metavar="FILE",
    help="Write the transport matrix: whole for *.npy, else each name's largest entry as a record.",
)
@options.seed
def main(run: "Run", **settings: Any) -> None:
    """Measure how well the embeddings of names line up with their colours."""
    from colortools.tools.align import align

    # POT would otherwise import each of these that is installed, which takes seconds.
    for library in ("PYTORCH", "JAX", "CUPY", "TENSORFLOW"):
        os.environ[f"POT_BACKEND_DISABLE_{library}"] = "1"
    (results,) = align(run.job, **options.given(settings))
    varied = [key for key in ("embedding_model", "layer") if len({r[key] for r in results}) > 1]
    run.write([results], [*varied, *_COLUMNS], only_these=True)
    first = results[0]
    about = [
        "" if "embedding_model" in varied else first["embedding_model"],
        first["versus"] and f"less {first['versus']}",
        first["by"] and f"by {first['by']}",
    ]
    title = " ".join(filter(None, about))
    legend = [title and f"{title}.", "Control: colours shuffled."]
    if any(result["method"] == "gw" for result in results):
        legend.append("For gw, lower is better.")
    run.legend(" ".join(filter(None, legend)))
