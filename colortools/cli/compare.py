"""ct-compare"""

from typing import TYPE_CHECKING, Any

import click

from colortools.cli import models, options
from colortools.cli.segmenting import segmenting
from colortools.cli.shell import tool

if TYPE_CHECKING:
    from colortools.cli.run import Run

_ROW_COLUMNS = [
    "name",
    "hex",
    "comparative",
    "other",
    "other_hex",
    "segment",
    "gold",
    "rank",
    "ranking",
]
_SUMMARY_COLUMNS = [
    "segment", "n", "mrr", "low", "high", "mrr_chance", "mrr_frequency", "mrr_swapped", "mrr_copy",
    "accuracy", "accuracy_frequency", "n_names", "n_names_seen", "reason",
]  # fmt: skip


@tool(
    "ct-compare",
    jobs={
        "Comparing names": "--model --pairs --tuples --seed",
        "Measuring a model": "--summary --accept --by --bins --binning --merge-unrated --min-n",
        "Prompts": "--k --examples --no-chat",
        "A model on this machine": "--revision --dtype --device",
        "A model on a server": "--server --parallel --timeout --refresh --temperature",
    },
    shared=options.ROW_TOOL,
    fields=[
        (
            "name, other, hex, other_hex",
            "The pair; rows that have other are compared as they stand.",
        ),
        (
            "comparative",
            "The best word for: name is ... than other. "
            "It is alike where the names, or with grounded their estimates, are the same.",
        ),
        (
            "ranking, scores",
            "Every candidate, best first, and the score of each; null for a pair that is alike. "
            "A served model ranks only the word that it gives, with no score.",
        ),
        ("answer", "With --server: the model's answer as it came."),
        (
            "gold, rank",
            "Where both have colours: the comparative that the colours match, and its "
            "place in the ranking. With --accept, accepted lists the labels that count.",
        ),
        (
            "model, revision, k, accept, by, segment",
            "The settings; revision is the model's commit.",
        ),
        (
            "n, n_available, mrr, low, high, reason",
            "With --summary: the pairs scored, the rows in "
            "the segment, the mean reciprocal rank and its 95% interval, or why it is null.",
        ),
        (
            "accuracy, accuracy_low, accuracy_high, accuracy_frequency",
            "With --summary: the share of pairs whose first word is gold, its 95% interval, "
            "and that share for always giving the commonest gold label.",
        ),
        (
            "n_names, n_names_seen",
            "With --summary: the distinct names in the scored pairs, and how many of them "
            "grounded was trained on. Those flatter it.",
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
    metavar="MODEL",
    help="grounded (default), which estimates the colours; or a masked, causal or chat model or T5 "
    "from the hub, such as bert, roberta, t5 or gpt2.",
)
@click.option(
    "--pairs",
    type=int,
    metavar="N",
    help="Pairs to sample from named colours, in each segment. Default: 100.",
)
@click.option(
    "--k",
    type=int,
    metavar="N",
    help="Sentences in a prompt, up to 20, the last being the query. 0 shows no examples. "
    "Default: 10.",
)
@click.option(
    "--examples",
    type=options.INPUT_FILE,
    help="Draw the prompt's examples from these named colours. "
    "Default: the input's, or for given pairs the tuples.",
)
@click.option("--no-chat", is_flag=True, help="Give a chat model the plain prompt, not a request.")
@click.option(
    "--tuples",
    type=options.INPUT_FILE,
    help="Your own table of reference, comparative, target, reference_hex, target_hex.",
)
@click.option(
    "--accept", type=int, metavar="N", help="Count any of the best N gold labels. Default: 1."
)
@click.option("--summary", is_flag=True, help="Write the MRR and its baselines, not the pairs.")
@segmenting
@click.option(
    "--min-n",
    type=int,
    metavar="N",
    help="With --by, a segment of fewer rows is not scored. Default: 200.",
)
@options.seed
@models.running_a_model
@models.server
@models.temperature
@models.sending_requests
def main(run: "Run", **settings: Any) -> None:
    """Say how one colour name differs from another: darker, paler, redder."""
    from colortools.tools.compare import compare

    if settings["model"] not in (None, "grounded") and not settings["server"]:
        run.progress.show("loading the model", at_once=True)
    records = compare(run.job, **options.given(settings))
    if settings["summary"]:
        run.write(records, _SUMMARY_COLUMNS, only_these=True)
    else:
        run.write(records, _ROW_COLUMNS)
