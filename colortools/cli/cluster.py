"""ct-cluster"""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from colortools.cli import options
from colortools.cli.shell import tool

if TYPE_CHECKING:
    from colortools.cli.run import Run


@tool(
    "ct-cluster",
    shared=options.ROW_TOOL,
    fields=[
        ("cluster", "A number from 0, largest first. Null for a row with no colour or embedding."),
        ("cluster_label", "The cluster's typical words and mean colour."),
        ("cluster_hex", "That mean colour, taken in Lab."),
    ],
    examples=[
        ("Group a list by colour", "ct-cluster names.csv --k 12"),
        (
            "Then by spelling, keeping both",
            "ct-cluster names.csv | ct-embed --model ngrams | "
            "ct-cluster --on embedding --prefix text_",
        ),
    ],
)
@click.option(
    "--on",
    type=click.Choice(["color", "colour", "embedding"]),
    default="color",
    metavar="[color|embedding]",
    help="Lab colours, or embeddings at unit length. Default: color.",
)
@click.option(
    "--k", type=options.Count(1, 1000), default=12, metavar="N", help="Clusters. Default: 12."
)
@click.option(
    "--sample",
    type=options.Count(1),
    default=20_000,
    metavar="N",
    help="Rows to fit on; all are then assigned. Default: 20000.",
)
@options.seed
def main(run: "Run", on: str, k: int, sample: int, seed: int) -> None:
    """Group rows by k-means, on their colours or their embeddings."""
    import tempfile

    from colortools.arrays import Floats
    from colortools.cli.embedded import with_vectors
    from colortools.clustering.clusters import Clusters, Member
    from colortools.color.spaces import hex_to_lab
    from colortools.records import jsontext
    from colortools.records.embeddings import EmbeddingReader, unit_rows
    from colortools.records.record import Record
    from colortools.records.sampling import Reservoir

    reader, reservoir = EmbeddingReader(), Reservoir[Member](sample, seed)

    def points(records: list[Record]) -> list[Floats | None]:
        if on == "embedding":
            vectors = map(reader.read, records)
            return [v if v is None else unit_rows(v[None])[0].astype("f4") for v in vectors]
        lab = iter(hex_to_lab(record["hex"] for record in records if record["hex"]))
        return [next(lab).copy() if record["hex"] else None for record in records]

    with tempfile.TemporaryFile() as spool:
        sizes = []
        for batch in run.job.batches(need_name=False):
            records = batch.records
            if on == "embedding":
                records = [record for record, _ in with_vectors(run, batch, reader)]
            for record, point in zip(records, points(records), strict=True):
                run.job.counts[f"rows with no {on}, left null"] += point is None
                if point is not None:
                    reservoir.add(Member(record.get("name") or "", record["hex"], point))
                spool.write(jsontext.dump(record) + b"\n")
            sizes.append(len(records))
        run.progress.show("fitting", at_once=True)
        clusters = Clusters(reservoir.items, k, seed)
        spool.seek(0)

        def assigned() -> Iterator[list[Record]]:
            for size in sizes:
                records = [jsontext.parse_record(spool.readline().decode()) for _ in range(size)]
                yield list(map(run.job.add, records, clusters.assign(points(records))))

        run.write(assigned(), ["name", "hex", "cluster", "cluster_label", "cluster_hex"])
