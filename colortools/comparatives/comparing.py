"""Rank the comparatives for pairs of names, and give the mean reciprocal rank with baselines."""

import itertools
import random
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from colortools.arrays import Floats
from colortools.comparatives.gold import Example, Tuples
from colortools.comparatives.pairs import Pair
from colortools.comparatives.rankers import Answer, Query, Ranker
from colortools.comparatives.served import ServedRanker
from colortools.comparatives.totals import expected_reciprocal_rank, interval
from colortools.names.parse.tokens import name_key
from colortools.records.record import Record

ALIKE = "alike"
_SCORE_PLACES = 6
_BASELINES = ("chance", "frequency", "swapped", "copy")
_FREQUENCY = 1 + _BASELINES.index("frequency")


class ScoredPair(NamedTuple):
    """A pair with its reciprocal ranks: the model's first, and then each baseline's."""

    pair: Pair
    ranks: list[float]


class Comparer:
    """Ranks the comparatives of pairs, and scores the rankings against the gold labels.

    A prompt has `k` sentences: k - 1 examples, then the query. With 0 it is the query alone. Any of
    the best `accept` gold labels is right. `counts` gains the pairs that were not ranked.
    """

    def __init__(
        self,
        tuples: Tuples,
        ranker: Ranker,
        k: int = 10,
        accept: int = 1,
        seed: int = 0,
        counts: Counter[str] | None = None,
    ) -> None:
        self._tuples, self._ranker = tuples, ranker
        self._k, self._accept, self._seed = k, accept, seed
        self._is_served = isinstance(ranker, ServedRanker)
        self.needs_examples = ranker.is_prompted and k > 1
        self.counts = Counter() if counts is None else counts
        self._model: Record = {"model": ranker.label}
        if ranker.is_prompted:
            self._model["revision"] = ranker.commit

    def labelled(self, pairs: Sequence[Pair]) -> list[Example]:
        """Make an example of each pair that has colours, with its gold comparative."""
        labels = self._tuples.comparatives
        golds = zip(pairs, self._golds(pairs), strict=True)
        return [Example(pair.name, labels[gold[0]], pair.other) for pair, gold in golds if gold]

    def compare(self, pairs: Sequence[Pair], pool: Sequence[Example] = ()) -> list[Record]:
        """Give each pair the fields of ct-compare. Examples come from `pool`, or the tuples."""
        answers = self._answers([self._query(pair, pool) for pair in pairs])
        records = list(map(self._fields, answers, self._golds(pairs)))
        scored = [pair for pair, record in zip(pairs, records, strict=True) if record["rank"]]
        if seen := self._ranker.seen([name for pair in scored for name in pair.names]):
            self.counts["names in scored pairs"] += len(seen)
            self.counts[f"of those, names that {self._ranker.label} was trained on"] += sum(seen)
        return records

    def score(
        self, pairs: Sequence[Pair], separate: Sequence[Example], pool: Sequence[Example] = ()
    ) -> list[ScoredPair]:
        """Score the pairs that have colours and an answer.

        The frequency baseline counts the labels in `separate`. Prompts take examples from `pool`.
        """
        queries = [self._query(pair, pool) for pair in pairs]
        answers, golds = self._answers(queries), self._golds(pairs)
        ranked = [at for at, gold in enumerate(golds) if gold and answers[at].scores is not None]
        if not ranked:
            return []
        swapped = self._ranker.answer([queries[at].swapped() for at in ranked])
        frequency, chance = self._label_counts(separate), self._label_counts([])
        scored = []
        for at, reversed_answer in zip(ranked, swapped, strict=True):
            pair, answer, gold = pairs[at], answers[at], golds[at]
            copy = self._label_counts(answer.examples) if answer.examples else chance
            scores = (answer.scores, chance, frequency, reversed_answer.scores, copy)
            ranks = [expected_reciprocal_rank(chance if s is None else s, gold) for s in scores]
            scored.append(ScoredPair(pair, ranks))
        return scored

    def summary(self, scored: Sequence[ScoredPair], has_frequency: bool = True) -> Record:
        keys = [(name_key(each.pair.name), name_key(each.pair.other)) for each in scored]
        names = {name_key(name): name for each in scored for name in each.pair.names}
        seen = self._ranker.seen(list(names.values()))
        record: Record = {"n": len(scored), "n_names": len(names)}
        record["n_names_seen"] = None if seen is None else sum(seen)
        record |= dict.fromkeys(["mrr", "low", "high", *(f"mrr_{each}" for each in _BASELINES)])
        record |= dict.fromkeys(["accuracy", "accuracy_low", "accuracy_high", "accuracy_frequency"])
        if scored:
            ranks = np.array([each.ranks for each in scored])
            record["mrr"], *baselines = ranks.mean(axis=0).tolist()
            record["low"], record["high"] = interval(ranks[:, 0], keys)
            record |= {f"mrr_{key}": mrr for key, mrr in zip(_BASELINES, baselines, strict=True)}
            is_first = (ranks == 1).astype(float)
            record["accuracy"] = float(is_first[:, 0].mean())
            record["accuracy_low"], record["accuracy_high"] = interval(is_first[:, 0], keys)
            record["accuracy_frequency"] = float(is_first[:, _FREQUENCY].mean())
        if not has_frequency:
            record["mrr_frequency"] = record["accuracy_frequency"] = None
        return record | {
            "mrr_copy": record["mrr_copy"] if self.needs_examples else None,
            **self._model,
            "k": self._k if self._ranker.is_prompted else None,
            "accept": self._accept,
        }

    def _fields(self, answer: Answer, gold: list[int]) -> Record:
        labels = self._tuples.comparatives
        order: list[int] = []
        scores = None
        if answer.scores is not None:
            best_first = (-answer.scores).argsort(kind="stable")
            order = best_first[answer.scores[best_first] > -np.inf].tolist()
            scores = answer.scores[order].astype(float).round(_SCORE_PLACES).tolist()
        ranks = [order.index(each) + 1 for each in gold if each in order]
        if_unranked = ALIKE if answer.is_alike else None
        record = {
            "comparative": labels[order[0]] if order else if_unranked,
            "ranking": [labels[each] for each in order] or None,
            "scores": None if self._is_served else scores,
            "gold": labels[gold[0]] if gold else None,
            "rank": min(ranks, default=None),
        }
        if self._accept > 1:
            record["accepted"] = [labels[each] for each in gold]
        if self._is_served:
            record["answer"] = answer.text
        return record | self._model

    def _golds(self, pairs: Sequence[Pair]) -> list[list[int]]:
        """Find the numbers of each pair's accepted labels. A pair without colours has none."""
        colored = [(pair.hex, pair.other_hex) for pair in pairs if pair.hex and pair.other_hex]
        colors, others = [color for color, _ in colored], [other for _, other in colored]
        found = iter(self._tuples.golds(colors, others, self._accept))
        return [next(found) if pair.hex and pair.other_hex else [] for pair in pairs]

    def _query(self, pair: Pair, pool: Sequence[Example]) -> Query:
        """Make a pair's query, with random examples that hold neither of its names.

        The examples come from `pool`, and from the tuples if that has too few.
        """
        if not self.needs_examples:
            return Query(pair.name, pair.other)
        own, wanted = {name_key(pair.name), name_key(pair.other)}, self._k - 1
        chance = random.Random(f"{self._seed} {pair.name} {pair.other}")
        examples: list[Example] = []
        for source in (pool, self._tuples.examples):
            for example in chance.sample(source, len(source)):
                if own.isdisjoint([name_key(example.name), name_key(example.other)]):
                    examples.append(example)
                    if len(examples) == wanted:
                        return Query(pair.name, pair.other, examples)
        return Query(pair.name, pair.other, examples)

    def _answers(self, queries: Sequence[Query]) -> list[Answer]:
        """Answer each query. The ranker is not asked about a missing name or two equal ones."""
        are_named = [bool(query.name and query.other) for query in queries]
        are_asked = [
            is_named and query.name.casefold() != query.other.casefold()
            for query, is_named in zip(queries, are_named, strict=True)
        ]
        asked = list(itertools.compress(queries, are_asked))
        given = self._ranker.answer(asked) if asked else []
        for query, answer in zip(asked, given, strict=True):
            if answer.scores is None and answer.text is not None:
                self.counts["answers that could not be read, not ranked (see answer)"] += 1
            elif answer.scores is None and not answer.is_alike:
                self.counts["pairs with a name of no known word, not ranked"] += 1
            if len(answer.examples) < len(query.examples):
                self.counts["prompts that were too long and lost examples"] += 1
        rest = iter(given)
        answers = [
            next(rest) if is_asked else Answer(None, is_alike=is_named)
            for is_asked, is_named in zip(are_asked, are_named, strict=True)
        ]
        self.counts["pairs that lack a name, not ranked"] += are_named.count(False)
        self.counts["pairs that are alike, not ranked"] += sum(each.is_alike for each in answers)
        return answers

    def _label_counts(self, examples: Iterable[Example]) -> Floats:
        counts = Counter(example.comparative for example in examples)
        return np.array([counts[label] for label in self._tuples.comparatives], float)
