"""Add a language model's vector for each name."""

import os
from collections.abc import Iterator, Sequence
from typing import Literal

import numpy as np

from colortools.arrays import Floats
from colortools.embedding.base import Embedder, EmbeddingCache
from colortools.embedding.models import open_embedder
from colortools.embedding.served import ServedEmbedder
from colortools.embedding.transformer import Pooling, Readout, Transformer
from colortools.errors import SettingError
from colortools.hub.loading import Dtype
from colortools.records.record import Batch, Record
from colortools.records.vectors import to_base64
from colortools.served.model import PARALLEL, TIMEOUT, ServedModel
from colortools.tools.job import Job
from colortools.tools.serving import Parallel, Timeout, refuse_local_settings
from colortools.tools.settings import checked

_DEFAULT_MODEL = "all-MiniLM-L6-v2"
# With every layer, a row can take a megabyte.
_ROWS_WITH_ALL_LAYERS = 256


@checked
def embed(
    job: Job,
    *,
    model: str | os.PathLike[str] | None = None,
    server: str | None = None,
    revision: str | None = None,
    layer: int | str | None = None,
    pooling: Pooling | None = None,
    template: Sequence[str] | None = None,
    dtype: Dtype = "float32",
    device: str | None = None,
    base64: bool = False,
    parallel: Parallel = PARALLEL,
    timeout: Timeout = TIMEOUT,
    refresh: bool = False,
) -> Iterator[Batch]:
    """Add a language model's vector for each name. With layer="all", a record for each layer.

    `model` is all-MiniLM-L6-v2 unless given. With `server`, it is a model's name on that server.
    """
    templates = () if list(template or ()) == ["{}"] else tuple(template or ())
    readout = Readout(_read_layer(layer), pooling, templates, dtype)
    name = None if model is None else os.fspath(model)
    embedder: Embedder
    if server is None:
        embedder = open_embedder(name or _DEFAULT_MODEL, readout, device, revision)
    else:
        refuse_local_settings(dtype, layer=layer, pooling=pooling, revision=revision, device=device)
        served = ServedModel(server, name, parallel, timeout, refresh, job.progress_bar)
        embedder = ServedEmbedder(served, templates)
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
            yield job.add_all(batch, list(map(fields, vectors)))
            continue
        for part in batch.parts(_ROWS_WITH_ALL_LAYERS):
            by_layer = [
                fields(_of_layer(layers, number)) | {"layer": number}
                for layers in _vectors(job, cache, part.names)
                for number in range(layer_count)
            ]
            repeated = part.select(place // layer_count for place in range(len(by_layer)))
            repeated.records = list(map(dict, repeated.records))
            yield job.add_all(repeated, by_layer)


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
