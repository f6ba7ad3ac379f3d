"""Language models, not counting the time to load them."""

import numpy as np
import torch
from measure import Row, check, distinct_rows, timed
from sentence_transformers import SentenceTransformer
from transformers import AutoModelForMaskedLM

from colortools.comparatives.gold import Tuples
from colortools.comparatives.prompted import Prompted
from colortools.comparatives.rankers import Query
from colortools.embedding.models import open_embedder
from colortools.hub.packing import pack_linear_layers
from colortools.hub.loading import Pretrained


def matmul_rates() -> dict[str, float]:
    """Float32 operations a second."""
    x, layer = torch.randn(2048, 2048), torch.nn.Sequential(torch.nn.Linear(2048, 2048))
    layer.config, layer.dtype = type("Config", (), {"model_type": "bert"}), torch.float32
    pack_linear_layers(layer)
    products = {"torch.matmul": lambda: x @ x, "oneDNN with packed weights": lambda: layer(x)}
    with torch.inference_mode():
        return {way: 2 * 2048**3 / timed(product, 5)[0] for way, product in products.items()}


def embed():
    rates = matmul_rates()
    for model, count in (
        ("sentence-transformers/all-MiniLM-L6-v2", 4096),
        ("bert-base-uncased", 1536),
    ):
        yield from _embed(model, [name for name, _ in distinct_rows(count)], rates)


def _embed(model: str, names: list[str], rates: dict[str, float]):
    embedder, peer = open_embedder(model, device="cpu"), SentenceTransformer(model, device="cpu")
    ours, vectors = timed(lambda: embedder.embed(names), 3)
    default, expected = timed(lambda: peer.encode(names), 2)
    best = min(
        timed(lambda size=size: peer.encode(names, batch_size=size))[0]
        for size in (64, 128, 256, 512)
    )
    cosines = (
        (vectors * expected).sum(1)
        / np.linalg.norm(vectors, axis=1)
        / np.linalg.norm(expected, axis=1)
    )
    claim = check(cosines.min() >= 0.9999, f"cosine {cosines.min():.6f} or more")
    source = Pretrained(model, "cpu")
    width, inner = source.config.hidden_size, source.config.intermediate_size
    per_token = 2 * source.config.num_hidden_layers * (4 * width + 2 * inner) * width
    operations = per_token * sum(map(len, source.token_ids(names)))
    work = f"ct-embed, {model.rpartition('/')[2]}, {len(names):,}"
    yield Row(work, "sentence-transformers' default", ours, default, claim)
    yield Row(work, "its best batch size", ours, min(best, default))
    for way, rate in rates.items():
        peer_label = f"its products alone at the rate of {way}, {rate / 1e9:.0f} GFLOPS"
        yield Row(work, peer_label, ours, operations / rate)


def compare():
    tuples, names = Tuples(), [name for name, _ in distinct_rows(8)]
    ranker = Prompted("bert-base-uncased", tuples.comparatives, "cpu")
    peer = AutoModelForMaskedLM.from_pretrained("bert-base-uncased").eval()
    mask = Pretrained("bert-base-uncased", "cpu").tokenizer.mask_token_id
    queries = [Query(names[i], names[i + 4], tuples.examples[i::45][:9]) for i in range(4)]

    @torch.inference_mode()
    def one_by_one(query: Query) -> list[float]:
        ids = ranker.prompt(query)[0]
        at, scores = ids.index(mask), []
        for tokens in ranker.candidates:
            logits = peer(torch.tensor([ids[:at] + [mask] * len(tokens) + ids[at + 1 :]])).logits
            table = logits[0, at : at + len(tokens)].log_softmax(-1)
            scores.append(table[range(len(tokens)), tokens].mean().item())
        return scores

    ours, answers = timed(lambda: ranker.answer(queries), 3)
    theirs, expected = timed(lambda: [one_by_one(query) for query in queries])
    same = np.array_equal(np.argsort([answer.scores for answer in answers]), np.argsort(expected))
    yield Row(
        "ct-compare, BERT-base, K 10, 4 pairs",
        "a pass for each candidate",
        ours,
        theirs,
        check(same, "same ranking"),
    )
