"""ct-compare"""

from typing import TYPE_CHECKING, Any

import click

from colortools.cli import options
from colortools.cli.shell import tool

if TYPE_CHECKING:
    from colortools.cli.run import Run

_ROW_COLUMNS = ["name", "hex", "comparative", "other", "other_hex", "gold", "rank", "ranking"]
_SUMMARY_COLUMNS = [
    "segment", "n", "mrr", "low", "high", "mrr_chance", "mrr_frequency", "mrr_swapped", "mrr_copy",
    "reason",
]  # fmt: skip


@tool(
    "ct-compare",
    shared=options.ROW_TOOL,
    fields=[
        (
            "name, other, hex, other_hex",
            "The pair; rows that have other are compared as they stand.",
        ),
        ("comparative", "The best word for: name is ... than other."),
        ("ranking", "Every candidate, best first."),
        (
            "gold, rank",
            "Where both have colours: the comparative that the colours match, and its "
            "place in the ranking. With --accept, accepted lists the labels that count.",
        ),
        ("model, k, accept, by, segment", "The settings."),
        (
            "n, n_available, mrr, low, high, reason",
            "With --summary: the pairs scored, the rows in "
            "the segment, the mean reciprocal rank and its 95% interval, or why it is null.",
        ),
        (
            "mrr_chance, mrr_frequency, mrr_swapped, mrr_copy",
            "On the same pairs: a random order; "
            "gold-label counts on a separate sample; the model with the names swapped; the label "
            "counts of the prompt.",
        ),
    ],
    examples=[
        ("Darker? Paler? Redder?", 'ct-compare -n "blood red wine" -n "funeral roses"'),
        ("Score 500 pairs beside the baselines", "ct-compare names.csv --pairs 500 --summary"),
    ],
)
@click.option(
    "--model",
    default="grounded",
    metavar="MODEL",
    help="grounded (default), which estimates the colours; or a masked language model or T5, "
    "such as bert, roberta or t5.",
)
@click.option(
    "--pairs",
    type=options.Count(1, 1_000_000),
    default=100,
    metavar="N",
    help="Pairs to sample from named colours, in each segment. Default: 100.",
)
@click.option(
    "--k",
    type=options.Count(5, 20),
    default=10,
    metavar="N",
    help="Sentences in a prompt, 5 to 20, the last being the query. Default: 10.",
)
@click.option(
    "--tuples",
    type=click.Path(exists=True, dir_okay=False),
    help="Your own table of reference, comparative, target, reference_hex, target_hex.",
)
@click.option(
    "--accept",
    type=options.Count(1),
    default=1,
    metavar="N",
    help="Count any of the best N gold labels. Default: 1.",
)
@click.option("--summary", is_flag=True, help="Write the MRR and its baselines, not the pairs.")
@options.segmenting
@click.option(
    "--min-n",
    type=options.Count(2),
    default=200,
    metavar="N",
    help="With --by, a segment of fewer rows is null. Default: 200.",
)
@options.seed
@options.dtype
@options.device
def main(
    run: "Run", model: str, tuples: str | None, device: str | None, summary: bool, **asked: Any
) -> None:
    """Say how one colour name differs from another: darker, paler, redder."""
    from colortools.cli.pairing import Pairing
    from colortools.comparatives.comparing import Comparer, Settings
    from colortools.comparatives.gold import Tuples
    from colortools.comparatives.prompted import Prompted
    from colortools.comparatives.rankers import Grounded, Ranker

    table = Tuples(tuples)
    ranker: Ranker
    if model == "grounded":
        ranker = Grounded(table, asked["seed"])
    else:
        run.progress.show(f"loading {model}", at_once=True)
        ranker = Prompted(model, table.comparatives, device, asked["dtype"])
    comparer = Comparer(table, ranker, Settings(asked["k"], asked["accept"], asked["seed"]))
    comparer.counts = run.job.counts
    pairing = Pairing(run, comparer, asked, pairs_at_once=1 if ranker.is_prompted else 512)
    if summary:
        run.write([pairing.summaries()], _SUMMARY_COLUMNS, only_these=True)
    else:
        run.write(pairing.rows(), _ROW_COLUMNS)
