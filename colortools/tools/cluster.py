"""Group rows by colour or by embedding, or find the colours that a list lacks."""

import itertools
import pickle
import tempfile
from collections.abc import Iterator
from typing import Annotated, Literal

from colortools.arrays import Floats
from colortools.clustering.clusters import Clusters, Member
from colortools.clustering.gaps import widest_gaps
from colortools.color.nearest import ColorIndex
from colortools.color.spaces import hex_to_lab
from colortools.errors import ColortoolsError, SettingError
from colortools.records.embeddings import EmbeddingReader, unit_rows
from colortools.records.record import Batch, Output, Record
from colortools.records.sampling import Reservoir
from colortools.tools.embedded import with_vectors
from colortools.tools.job import Job
from colortools.tools.settings import Between, Seed, checked


@checked
def cluster(
    job: Job,
    *,
    on: Literal["color", "colour", "embedding"] = "color",
    k: Annotated[int, Between(1, 1000)] = 12,
    sample: Annotated[int, Between(1)] = 20_000,
    gaps: Annotated[int, Between(1, 1000)] | None = None,
    seed: Seed = 0,
) -> Iterator[Output]:
    """Group rows by k-means, or with `gaps` give the colours farthest from any listed one."""
    if gaps and on == "embedding":
        raise SettingError("--gaps are found among colours; leave out --on embedding")
    if gaps:
        job.writes_new_table()
        return _gaps(job, gaps)
    return _clustered(job, on, k, Reservoir(sample, seed), seed)


def _clustered(job: Job, on: str, k: int, sample: Reservoir[Member], seed: int) -> Iterator[Output]:
    """Fit clusters to a sample, then label every row. The rows wait in a temporary file."""
    reader = EmbeddingReader()

    def points(records: list[Record]) -> list[Floats | None]:
        if on == "embedding":
            vectors = map(reader.read, records)
            return [v if v is None else unit_rows(v[None])[0].astype("f4") for v in vectors]
        lab = iter(hex_to_lab(record["hex"] for record in records if record["hex"]))
        return [next(lab).copy() if record["hex"] else None for record in records]

    with tempfile.TemporaryFile() as spool:
        batch_count = 0
        for batch in job.batches(need_name=False):
            if on == "embedding":
                readable = {id(record) for record, _ in with_vectors(job, batch, reader)}
                batch = batch.select(i for i, x in enumerate(batch.records) if id(x) in readable)
            records = batch.records
            for record, point in zip(records, points(records), strict=True):
                if point is None:
                    job.counts[f"rows with no {on}, left null"] += 1
                else:
                    sample.add(Member(record.get("name") or "", record["hex"], point))
            pickle.dump((batch.source, batch.unit, records, batch.lines, batch.rows), spool)
            batch_count += 1
        job.progress("fitting")
        clusters = Clusters(sample.items, k, seed)
        spool.seek(0)
        for _ in range(batch_count):
            source, unit, records, lines, rows = pickle.load(spool)
            batch = Batch(source, unit, records, lines, rows=rows)
            yield job.add_all(batch, clusters.assign(points(records)))


def _gaps(job: Job, count: int) -> Iterator[Output]:
    first_names: dict[str, str | None] = {}
    for batch in job.colored_batches(need_name=False):
        for record in batch.records:
            first_names.setdefault(record["hex"], record.get("name"))
    if not first_names:
        raise ColortoolsError("too few rows: --gaps needs one or more colours")
    listed, gaps = list(first_names), []
    lab = hex_to_lab(listed)
    for gap in itertools.islice(widest_gaps(lab), count):
        gaps.append(gap)
        job.progress(f"{len(gaps)} of {count} gaps")
    rows, distances = ColorIndex(lab).nearest(hex_to_lab(gaps))
    records = []
    for place in (-distances[:, 0]).argsort(kind="stable"):
        other, distance = listed[rows[place, 0]], round(float(distances[place, 0]), 2)
        fields = {"distance": distance, "other": first_names[other], "other_hex": other}
        records.append(job.add({"hex": gaps[place]}, fields))
    yield records
