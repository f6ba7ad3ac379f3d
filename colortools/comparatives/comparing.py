"""Compare pairs of names, and total the reciprocal ranks beside their baselines."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from colortools.arrays import Floats
from colortools.comparatives.gold import Example, Tuples
from colortools.comparatives.pairs import Pair
from colortools.comparatives.rankers import Answer, Query, Ranker
from colortools.names.words import name_key
from colortools.records.record import Record

_BASELINES = ("chance", "frequency", "swapped", "copy")


@dataclass(frozen=True)
class Settings:
    """A prompt has `k` sentences: k - 1 examples, then the query."""

    k: int = 10
    accept: int = 1
    seed: int = 0


class Comparer:
    """`counts` says which pairs could not be done in full."""

    def __init__(self, tuples: Tuples, ranker: Ranker, settings: Settings | None = None) -> None:
        self._tuples, self._ranker, self._settings = tuples, ranker, settings or Settings()
        self.counts: Counter[str] = Counter()

    def labelled(self, pairs: Sequence[Pair]) -> list[Example]:
        """Pairs with colours, each with its gold comparative."""
        labels = self._tuples.comparatives
        golds = zip(pairs, self._golds(pairs), strict=True)
        return [Example(pair.name, labels[gold[0]], pair.other) for pair, gold in golds if gold]

    def compare(self, pairs: Sequence[Pair], pool: Sequence[Example] = ()) -> list[Record]:
        """The fields of ct-compare. Examples come from `pool`, or else from the tuples."""
        labels, records = self._tuples.comparatives, []
        answers = self._answers([self._query(pair, pool) for pair in pairs])
        for (scores, _), gold in zip(answers, self._golds(pairs), strict=True):
            order = None if scores is None else np.argsort(-scores, kind="stable").tolist()
            records.append(
                {
                    "comparative": order and labels[order[0]],
                    "ranking": order and [labels[each] for each in order],
                    "gold": labels[gold[0]] if gold else None,
                    "rank": 1 + min(map(order.index, gold)) if order and gold else None,
                    **(
                        {"accepted": [labels[g] for g in gold]} if self._settings.accept > 1 else {}
                    ),
                    "model": self._ranker.label,
                }
            )
        return records

    def reciprocal_ranks(
        self, pairs: Sequence[Pair], separate: Sequence[Example], pool: Sequence[Example] = ()
    ) -> list[list[float]]:
        """For each pair that has colours and an answer: the model's, then each baseline's."""
        queries = [self._query(pair, pool) for pair in pairs]
        swapped = self._ranker.answer([Query(q.other, q.name, q.examples) for q in queries])
        frequency = self._counted(separate)
        return [
            [
                expected_reciprocal_rank(scores, gold)
                for scores in (
                    answer.scores,
                    np.zeros_like(frequency),
                    frequency,
                    turned.scores,
                    self._counted(answer.examples),
                )
            ]
            for answer, turned, gold in zip(
                self._answers(queries), swapped, self._golds(pairs), strict=True
            )
            if gold and answer.scores is not None and turned.scores is not None
        ]

    def summary(self, ranks: Sequence[Sequence[float]], has_frequency: bool = True) -> Record:
        """From `reciprocal_ranks`, with a 95% normal interval."""
        record: Record = {"n": len(ranks), "mrr": None, "low": None, "high": None}
        record |= {f"mrr_{baseline}": None for baseline in _BASELINES}
        if ranks:
            mrr, *baselines = np.mean(ranks, axis=0).tolist()
            half = 1.0
            if len(ranks) > 1:
                half = 1.96 * float(np.std([r[0] for r in ranks], ddof=1)) / math.sqrt(len(ranks))
            record |= {"mrr": mrr, "low": max(mrr - half, 0.0), "high": min(mrr + half, 1.0)}
            record |= {
                f"mrr_{key}": value for key, value in zip(_BASELINES, baselines, strict=True)
            }
        prompted = self._ranker.is_prompted
        return record | {
            "mrr_frequency": record["mrr_frequency"] if has_frequency else None,
            "mrr_copy": record["mrr_copy"] if prompted else None,
            "model": self._ranker.label,
            "k": self._settings.k if prompted else None,
            "accept": self._settings.accept,
        }

    def _golds(self, pairs: Sequence[Pair]) -> list[list[int]]:
        colored = [(pair.hex, pair.other_hex) for pair in pairs if pair.hex and pair.other_hex]
        ranks = self._tuples.rank([a for a, _ in colored], [b for _, b in colored])
        best = iter(ranks[:, : self._settings.accept].tolist())
        return [next(best) if pair.hex and pair.other_hex else [] for pair in pairs]

    def _query(self, pair: Pair, pool: Sequence[Example]) -> Query:
        if not self._ranker.is_prompted:
            return Query(pair.name, pair.other)
        own, wanted = {name_key(pair.name), name_key(pair.other)}, self._settings.k - 1
        chance = random.Random(f"{self._settings.seed} {pair.name} {pair.other}")
        examples: list[Example] = []
        for source in (pool, self._tuples.examples):
            for example in chance.sample(source, len(source)):
                if own.isdisjoint([name_key(example.name), name_key(example.other)]):
                    examples.append(example)
                    if len(examples) == wanted:
                        return Query(pair.name, pair.other, examples)
        return Query(pair.name, pair.other, examples)

    def _answers(self, queries: Sequence[Query]) -> list[Answer]:
        answers = self._ranker.answer(queries)
        for query, answer in zip(queries, answers, strict=True):
            self.counts["pairs with a name of no known word, not ranked"] += answer.scores is None
            is_cut = len(answer.examples) < len(query.examples)
            self.counts["prompts that were too long and lost examples"] += is_cut
        return answers

    def _counted(self, examples: Iterable[Example]) -> Floats:
        counts = Counter(example.comparative for example in examples)
        return np.array([counts[label] for label in self._tuples.comparatives], float)


def expected_reciprocal_rank(scores: Floats, gold: Sequence[int]) -> float:
    """Of the best-placed gold label, on average over the orders of tied scores."""
    best = scores[gold].max()
    ahead, tied = int((scores > best).sum()), int((scores == best).sum())
    hits = int((scores[gold] == best).sum())
    ways = [math.comb(tied - place, hits - 1) / (ahead + place) for place in range(1, tied + 1)]
    return sum(ways) / math.comb(tied, hits)
