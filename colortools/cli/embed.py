"""ct-embed"""

from typing import TYPE_CHECKING, Any

import click

from colortools.cli import models, options
from colortools.cli.shell import tool
from colortools.cli.shown import Shown, ShownFields

if TYPE_CHECKING:
    from colortools.cli.run import Run

_COLUMNS: ShownFields = [
    "name",
    "hex",
    "layer",
    Shown("embedding", is_vector=True),
    "embedding_model",
]


@tool(
    "ct-embed",
    jobs={
        "Vectors": "--model --layer --pooling --template --base64",
        "A model on this machine": "--revision --dtype --device",
        "A model on a server": "--server --parallel --timeout --refresh",
    },
    shared=options.ROW_TOOL,
    extensions=(".npy",),
    fields=[
        (
            "embedding",
            "An array of float32 values, or with --base64 their little-endian bytes. "
            "Null where the row has no name, or word vectors know no word of it.",
        ),
        ("embedding_model", "The model, and any option that changes its vectors."),
        ("embedding_revision", "For a transformer: its commit on the hub, or null for a folder."),
        ("layer", "With --layer all, each row comes once for each layer, from 0."),
    ],
    examples=[
        (
            "The spelling-only control, with no download",
            "ct-embed names.csv --model ngrams | ct-align",
        ),
        (
            "Every layer of BERT, in one pass",
            "ct-embed names.csv --model bert-base-uncased --layer all --base64 | ct-align",
        ),
        ("A matrix for NumPy, with a row for each input row", "ct-embed names.csv -o names.npy"),
    ],
)
@click.option(
    "--model",
    metavar="MODEL",
    help="A transformer on the model hub or in a folder (bert, roberta and t5 are the large ones), "
    "a fastText .bin or .vec file, a spaCy model, or ngrams. Default: all-MiniLM-L6-v2.",
)
@click.option(
    "--layer",
    metavar="N",
    help="Read this layer, or all. 0 is the token embeddings. Default: the model's own vector.",
)
@click.option(
    "--pooling",
    type=click.Choice(["mean", "cls", "max", "last"]),
    help="How tokens become one vector. Default: the model's own way, or else the mean.",
)
@click.option(
    "--template",
    multiple=True,
    help="Text round the name, such as 'the colour {}'. Only the name's tokens are pooled. "
    "Repeat it to average over several.",
)
@models.running_a_model
@models.server
@models.sending_requests
@click.option("--base64", is_flag=True, help="Write each vector as one string: half the size.")
def main(run: "Run", **settings: Any) -> None:
    """Add a language model's vector for each name."""
    from colortools.embedding.matrix import write_matrix
    from colortools.tools.embed import embed

    if settings["model"] != "ngrams" and not settings["server"]:
        run.progress.show("loading the model", at_once=True)
    if run.form != "npy":
        run.write(embed(run.job, **options.given(settings)), _COLUMNS)
        return
    run.job.writes_new_table()
    batches = embed(run.job, **options.given(settings | {"base64": False}))
    layer_field = f"{run.prefix}layer" if (settings["layer"] or "").lower() == "all" else None
    records = (batch.records for batch in batches)
    with run.open_output() as stream:
        write_matrix(stream, records, f"{run.prefix}embedding", layer_field)
