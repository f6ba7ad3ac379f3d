"""The tools that use torch, on CUDA beside the CPU. Without CUDA these cases yield nothing.

The run stops if the two devices disagree, or if two runs on the GPU differ.
"""

import io
from functools import cache

import numpy as np
from measure import WORK, Row, check, command, distinct_rows, list_file, timed
from models import queries

import colortools
from colortools.comparatives.gold import Tuples
from colortools.comparatives.prompted import Prompted
from colortools.embedding.base import EmbeddingCache
from colortools.embedding.models import open_embedder
from colortools.embedding.transformer import Readout
from colortools.estimation.modelfile import ModelFile
from colortools.hub.loading import Pretrained
from colortools.lists.options import ReadOptions
from colortools.lists.shapes import CHUNK_LINES
from colortools.names.parse.tokens import words
from colortools.tools.job import Job
from colortools.tools.memory import tuned_for_rows
from colortools.tools.train import train

MINILM, BERT = "sentence-transformers/all-MiniLM-L6-v2", "bert-base-uncased"
GPT2, T5 = "distilbert/distilgpt2", "google-t5/t5-small"
DEVICES = ("cpu", "cuda")
TRAINING_ROWS = 8000


def on_cuda(cases: list) -> list:
    import torch

    return cases if torch.cuda.is_available() else []


def names_of(count: int) -> list[str]:
    return [name for name, _ in distinct_rows(count)]


def gpu_vectors():
    names = names_of(2000)
    for model, readout, most in on_cuda(
        [
            (MINILM, Readout(), 1e-4),
            (BERT, Readout("all", "max", ("the colour {}",)), 1e-4),
            (GPT2, Readout(), 1e-4),
            (T5, Readout(), 1e-4),
            (BERT, Readout(dtype="bfloat16"), 0.05),
        ]
    ):
        on_cpu, on_gpu = (open_embedder(model, readout, device) for device in DEVICES)
        theirs, expected = timed(lambda embedder=on_cpu: embedder.embed(names))
        ours, found = timed(lambda embedder=on_gpu: embedder.embed(names), 2)
        gap = (np.linalg.norm(found - expected, axis=-1) / np.linalg.norm(expected, axis=-1)).max()
        repeats = np.array_equal(found, on_gpu.embed(names))
        claim = check(gap < most and repeats, f"vectors within {gap:.0e} of their length")
        yield Row(f"ct-embed on CUDA, {on_gpu.label}", "the CPU", ours, theirs, claim)


def gpu_embed():
    for model in on_cuda([MINILM, BERT]):
        yield from _beside_sentence_transformers(model, names_of(100_000))


def _beside_sentence_transformers(model: str, names: list[str]):
    from sentence_transformers import SentenceTransformer

    embedder = open_embedder(model, device="cuda")
    peer = SentenceTransformer(str(Pretrained(model).folder), device="cuda")

    @tuned_for_rows()
    def as_the_tool_does() -> list:
        cached = EmbeddingCache(embedder)
        starts = range(0, len(names), CHUNK_LINES)
        return [v for start in starts for v in cached.vectors(names[start : start + CHUNK_LINES])]

    ours, vectors = timed(as_the_tool_does, 3)
    default, expected = timed(lambda: peer.encode(names))
    best = min(
        timed(lambda size=size: peer.encode(names, batch_size=size))[0]
        for size in (256, 1024, 4096)
    )
    claim = check(np.allclose(vectors, expected, atol=1e-4), "same to four decimals")
    work = f"ct-embed on CUDA, {model.rpartition('/')[2]}, {len(names):,}"
    yield Row(work, "sentence-transformers' default", ours, default, claim)
    yield Row(work, "its best batch size", ours, min(best, default))


def gpu_compare():
    labels, asked = Tuples().comparatives, queries(20, 10)
    for model in on_cuda([BERT, GPT2, T5]):
        on_cpu, on_gpu = (Prompted(Pretrained(model, device), labels) for device in DEVICES)
        theirs, expected = timed(lambda ranker=on_cpu: ranker.answer(asked))
        ours, found = timed(lambda ranker=on_gpu: ranker.answer(asked), 2)
        gap = max(np.abs(a.scores - b.scores).max() for a, b in zip(found, expected, strict=True))
        claim = check(gap < 0.01, f"log probabilities within {gap:.0e}")
        yield Row(f"ct-compare on CUDA, {model}, 20 pairs", "the CPU", ours, theirs, claim)


def gpu_train():
    """Time ct-train on both devices.

    Each device draws its own dropout, so their models differ as those of two seeds do.
    """
    networks = [
        {"encoder": encoder, "head": head, "steps": 150}
        for encoder, head in (
            ("sowe", "point"),
            ("cnn", "histogram"),
            ("lstm", "histogram"),
            ("gru", "mixture"),
        )
    ]
    for settings in on_cuda([{}, *networks]):
        if "encoder" in settings:
            settings["vectors"] = _word_vectors()
        yield _trained_on_both(settings)


def _trained_on_both(settings: dict) -> Row:
    def trained(device: str) -> ModelFile:
        rows = list(_training_rows())
        job, stream = Job([lambda reader: reader.read_rows(rows)], ReadOptions()), io.BytesIO()
        train(job, stream, device=device, **settings)
        (WORK / "model.npz").write_bytes(stream.getvalue())
        command(f"ct-estimate -q --model model.npz {list_file(100)}")
        return ModelFile.read(WORK / "model.npz")

    (theirs, expected), (_, first) = (timed(lambda d=device: trained(d)) for device in DEVICES)
    ours, second = timed(lambda: trained("cuda"))
    repeats = all(np.array_equal(array, second.arrays[key]) for key, array in first.arrays.items())
    found, wanted = (model.settings["dev_loss"] for model in (first, expected))
    agrees = repeats and np.isclose(found, wanted, rtol=0.02)
    claim = check(agrees, f"dev loss {found:.3f} and {wanted:.3f}; the same model twice")
    kind = ", ".join(first.settings[key] for key in ("encoder", "head"))
    return Row(f"ct-train on CUDA, {kind}", "the CPU", ours, theirs, claim)


def _training_rows():
    """Give names with the same last word one colour, which the built-in model has yet to learn."""
    rows = list(distinct_rows(TRAINING_ROWS))
    color_of = {name.split()[-1]: color for name, color in rows}
    return ({"name": name, "hex": color_of[name.split()[-1]]} for name, _ in rows)


@cache
def _word_vectors() -> str:
    """Write MiniLM's vector of each word to a .vec file, and return its path."""
    listed = sorted({word for name in names_of(TRAINING_ROWS) for word in words(name)})
    rows = colortools.embed(listed, model=MINILM)
    lines = (" ".join([row["name"], *map(str, row["embedding"])]) for row in rows)
    (WORK / "words.vec").write_text("\n".join(lines), encoding="utf-8")
    return str(WORK / "words.vec")


CASES = [gpu_vectors, gpu_embed, gpu_compare, gpu_train]
