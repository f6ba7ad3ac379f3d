"""ct-embed and ct-compare. Language models are timed without loading them."""

import csv
import random

import numpy as np
from measure import WORK, Row, check, command, distinct_rows, timed

from colortools.comparatives.gold import Tuples
from colortools.comparatives.prompted import Prompted
from colortools.comparatives.prompted.prompts import few_shot
from colortools.comparatives.rankers import Query
from colortools.embedding.models import open_embedder
from colortools.hub.loading import Pretrained
from colortools.tools.memory import tuned_for_rows


def matmul_rates() -> dict[str, float]:
    """Measure the float32 operations a second of each way to multiply matrices."""
    import torch

    from colortools.hub.packing import PackedLinear, can_pack

    x = torch.randn(2048, 2048)
    products = {"torch.matmul": lambda: x @ x}
    if can_pack(torch.float32):
        layer = PackedLinear(x, None)
        products["oneDNN with packed weights"] = lambda: layer(x)
    # Twenty products are timed in a row, since those take about as long as the model that they are
    # compared with.
    with torch.inference_mode():
        return {
            way: 20 * 2 * 2048**3 / timed(lambda p=product: [p().shape for _ in range(20)], 3)[0]
            for way, product in products.items()
        }


def embed():
    rates = matmul_rates()
    for model, count in (
        ("sentence-transformers/all-MiniLM-L6-v2", 4096),
        ("bert-base-uncased", 1536),
    ):
        yield from _embed(model, [name for name, _ in distinct_rows(count)], rates)


def _embed(model: str, names: list[str], rates: dict[str, float]):
    from sentence_transformers import SentenceTransformer

    source, embedder = Pretrained(model, "cpu"), open_embedder(model, device="cpu")
    peer = SentenceTransformer(str(source.folder), device="cpu")
    ours, vectors = timed(tuned_for_rows()(lambda: embedder.embed(names)), 3)
    default, expected = timed(lambda: peer.encode(names), 2)
    best = min(
        timed(lambda size=size: peer.encode(names, batch_size=size))[0]
        for size in (64, 128, 256, 512)
    )
    claim = check(np.allclose(vectors, expected, atol=1e-4), "same to four decimals")
    width, inner = source.config.hidden_size, source.config.intermediate_size
    per_token = 2 * source.config.num_hidden_layers * (4 * width + 2 * inner) * width
    operations = per_token * sum(map(len, source.token_ids(names)))
    work = f"ct-embed, {model.rpartition('/')[2]}, {len(names):,}"
    yield Row(work, "sentence-transformers' default", ours, default, claim)
    yield Row(work, "its best batch size", ours, min(best, default))
    for way, rate in rates.items():
        peer_label = f"its products alone at the rate of {way}, {rate / 1e9:.0f} GFLOPS"
        yield Row(work, peer_label, ours, operations / rate)


def queries(count: int, k: int) -> list[Query]:
    examples, names = Tuples().examples, [name for name, _ in distinct_rows(2 * count)]
    return [
        Query(names[i], names[i + count], examples[i::45][: max(k - 1, 0)]) for i in range(count)
    ]


def compare_masked():
    import torch
    from transformers import AutoModelForMaskedLM

    source, labels = Pretrained("bert-base-uncased", "cpu"), Tuples().comparatives
    ranker, asked = Prompted(source, labels), queries(2, 10)
    peer, tokenizer = AutoModelForMaskedLM.from_pretrained(source.folder), source.tokenizer

    @torch.inference_mode()
    def alone(query: Query, label: str) -> float:
        tokens = tokenizer(label, add_special_tokens=False).input_ids
        ids = tokenizer(few_shot(query, "[MASK]" * len(tokens)), return_tensors="pt").input_ids
        table = peer(ids).logits[ids == tokenizer.mask_token_id].log_softmax(-1)
        return table[range(len(tokens)), tokens].mean().item()

    ours, answers = timed(lambda: ranker.answer(asked), 3)
    theirs, expected = timed(lambda: [[alone(q, label) for label in labels] for q in asked])
    work = "ct-compare, BERT-base, K 10, 2 pairs"
    yield Row(work, "a pass for each candidate", ours, theirs, _same_scores(answers, expected))


def compare_causal():
    from minicons.scorer import IncrementalLMScorer

    source, labels = Pretrained("distilbert/distilgpt2", "cpu"), Tuples().comparatives
    ranker, peer = Prompted(source, labels), IncrementalLMScorer(str(source.folder), "cpu")

    def in_one_batch(query: Query) -> list[float]:
        texts = [f" {few_shot(query, label)}" for label in labels]
        return peer.sequence_score(texts, reduction=lambda x: x.sum().item(), bos_token=True)

    for count, k in ((4, 0), (1, 10)):
        asked = queries(count, k)
        ours, answers = timed(lambda asked=asked: ranker.answer(asked), 2)
        theirs, expected = timed(lambda asked=asked: list(map(in_one_batch, asked)))
        work = f"ct-compare, DistilGPT2, K {k}, for a pair"
        yield Row(work, "minicons", ours / count, theirs / count, _same_scores(answers, expected))


def _same_scores(answers, expected) -> str:
    """Check that the scores agree, up to a constant that all the candidates of a query share."""
    gaps = np.array([answer.scores for answer in answers]) - expected
    return check(np.ptp(gaps, axis=1).max() < 0.01, "same scores")


def compare_grounded():
    rows = list(distinct_rows(100_000))
    random.Random(0).shuffle(rows)
    with open(WORK / "pairs.csv", "w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["name", "hex", "other", "other_hex"])
        writer.writerows(a + b for a, b in zip(rows[::2], rows[1::2], strict=True))
    ours = command("ct-compare pairs.csv -q")
    others = "--name-field other --color-field other_hex"
    both = command(f"ct-estimate pairs.csv -q; ct-estimate pairs.csv -q {others}")
    rate = f"{len(rows) / 2 / ours:,.0f} pairs a second"
    yield Row("ct-compare, 50,000 pairs", "ct-estimate on their names", ours, both, rate)


CASES = [embed, compare_masked, compare_causal, compare_grounded]
