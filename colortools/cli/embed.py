"""ct-embed"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import click

from colortools.cli import options
from colortools.cli.shell import tool

if TYPE_CHECKING:
    from colortools.cli.run import Run


@tool(
    "ct-embed",
    shared=options.ROW_TOOL,
    fields=[
        (
            "embedding",
            "An array of float32 values, or with --base64 their little-endian bytes. "
            "Null where word vectors know no word of the name.",
        ),
        ("embedding_model", "The model, and any option that changes its vectors."),
    ],
    examples=[
        (
            "The spelling-only control, with no download",
            "ct-embed names.csv --model ngrams | ct-align",
        ),
        (
            "One layer of BERT, stored compactly",
            "ct-embed names.csv --model bert-base-uncased --layer 6 --base64 -o layer6.jsonl",
        ),
    ],
)
@click.option(
    "--model",
    default="all-MiniLM-L6-v2",
    metavar="MODEL",
    help="An encoder on the model hub or in a folder (bert, roberta and t5 are the large ones), "
    "a fastText .bin or .vec file, a spaCy model, or ngrams. Default: all-MiniLM-L6-v2.",
)
@click.option(
    "--layer",
    type=int,
    default=-1,
    metavar="N",
    help="0 is the token embeddings. Default: the last.",
)
@click.option(
    "--pooling",
    type=click.Choice(["mean", "cls", "max", "last"]),
    help="How tokens become one vector. Default: the mean of all.",
)
@click.option("--template", default="{}", help="Text round the name, such as 'the colour {}'.")
@options.dtype
@options.device
@click.option("--base64", is_flag=True, help="Write each vector as one string: half the size.")
def main(run: "Run", model: str, device: str | None, base64: bool, **readout: Any) -> None:
    """Add a language model's vector for each name."""
    from colortools.embedding.base import Cached
    from colortools.embedding.models import open_embedder
    from colortools.embedding.transformer import Readout
    from colortools.records.record import Record
    from colortools.records.vectors import to_base64

    if model != "ngrams":
        run.progress.show(f"loading {model}", at_once=True)
    embedder = open_embedder(model, Readout(**readout), device)
    cache = Cached(embedder)

    def embedded() -> Iterator[list[Record]]:
        for batch in run.job.batches():
            for record, vector in zip(batch.records, cache.vectors(batch.names), strict=True):
                run.job.counts["names with no known word, left null"] += vector is None
                field = to_base64(vector) if base64 and vector is not None else vector
                run.job.add(record, {"embedding": field, "embedding_model": embedder.label})
            yield batch.records

    run.write(embedded(), ["name", "hex", "embedding", "embedding_model"])
