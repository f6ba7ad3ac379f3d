"""Add a language model's vector for each name."""

import os
from collections.abc import Iterator
from typing import Literal

import numpy as np

from colortools.arrays import Floats
from colortools.embedding.base import EmbeddingCache
from colortools.embedding.models import open_embedder
from colortools.embedding.transformer import Pooling, Readout, Transformer
from colortools.errors import SettingError
from colortools.hub.loading import Dtype
from colortools.records.record import Record
from colortools.records.vectors import to_base64
from colortools.tools.job import Job
from colortools.tools.settings import checked

# With every layer, a row can take a megabyte.
_ROWS_WITH_ALL_LAYERS = 256


@checked
def embed(
    job: Job,
    *,
    model: str | os.PathLike[str] = "all-MiniLM-L6-v2",
    revision: str | None = None,
    layer: int | str | None = None,
    pooling: Pooling | None = None,
    template: str | None = None,
    dtype: Dtype = "float32",
    device: str | None = None,
    base64: bool = False,
) -> Iterator[list[Record]]:
    """Add a language model's vector for each name. With layer="all", a record for each layer."""
    readout = Readout(_read_layer(layer), pooling, "{}" if template is None else template, dtype)
    embedder = open_embedder(os.fspath(model), readout, device, revision)
    about: Record = {"embedding_model": embedder.label}
    layer_count = 0
    if isinstance(embedder, Transformer):
        about["embedding_revision"] = embedder.commit
        layer_count = embedder.layer_count
        for number in embedder.constant_layers:
            job.note(f"layer {number} gives every name the same vector, and is left null")

    def fields(vector: Floats | None) -> Record:
        return {
            "embedding": to_base64(vector) if base64 and vector is not None else vector,
            **about,
        }

    cache = EmbeddingCache(embedder)
    for batch in job.batches():
        if readout.layer != "all":
            vectors = _vectors(job, cache, batch.names)
            yield job.add_all(batch.records, list(map(fields, vectors)))
            continue
        for part in batch.parts(_ROWS_WITH_ALL_LAYERS):
            yield [
                job.add(dict(record), fields(_of_layer(layers, number)) | {"layer": number})
                for record, layers in zip(
                    part.records, _vectors(job, cache, part.names), strict=True
                )
                for number in range(layer_count)
            ]


def _read_layer(layer: int | str | None) -> int | Literal["all"] | None:
    if layer is None:
        return None
    if str(layer).lower() == "all":
        return "all"
    try:
        return int(str(layer))
    except ValueError:
        raise SettingError(f"--layer cannot be {layer!r}; give a whole number, or all") from None


def _vectors(job: Job, cache: EmbeddingCache, names: list[str]) -> list[Floats | None]:
    vectors = cache.vectors(names)
    job.counts["names with no known word, left null"] += sum(
        bool(name) and vector is None for name, vector in zip(names, vectors, strict=True)
    )
    return vectors


def _of_layer(layers: Floats | None, number: int) -> Floats | None:
    return layers[number] if layers is not None and np.isfinite(layers[number]).all() else None
