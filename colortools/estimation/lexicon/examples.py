"""What a network learns from: names as word numbers, each with a distribution over the cells."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from colortools.arrays import Floats, Ints
from colortools.color.spaces import rgb_to_lab
from colortools.errors import ColortoolsError
from colortools.estimation.gamut_cells import shipped_cells
from colortools.estimation.lexicon.vocabulary import UNKNOWN_WORD
from colortools.estimation.observations import Observations

BATCH = 256
# A target is the mean membership of at most this many of a name's colours.
_MOST_COLORS = 1500

Logits = Callable[[Sequence[Sequence[int]]], Tensor]


@dataclass
class Examples:
    """Each example is a name, its target shares of the cells, and its weight in training.

    `groups` says which group of the observations each example comes from.
    """

    names: list[list[int]]
    targets: Tensor
    weights: Floats
    groups: Ints

    @classmethod
    def of(
        cls, data: Observations, words: Sequence[Sequence[str]], ids: Mapping[str, int], device: Any
    ) -> "Examples":
        """Make an example of each group of the data. `words` has the words of each group."""
        cells, unknown = shipped_cells(), ids[UNKNOWN_WORD]
        names = [[ids.get(word, unknown) for word in each] for each in words]
        groups = np.flatnonzero([any(number != unknown for number in name) for name in names])
        if not len(groups):
            raise ColortoolsError("too few rows: no name has a word that the model can read")
        targets = np.zeros((len(groups), len(cells.volumes)), np.float16)
        counts, starts = data.counts[groups], data.starts[groups]
        singles = np.flatnonzero(counts == 1)
        for rows in np.array_split(singles, len(singles) // 4096 + 1):
            targets[rows] = cells.membership(rgb_to_lab(data.bytes[starts[rows]] / 255))
        for row in np.flatnonzero(counts > 1):
            start, count = starts[row], counts[row]
            colors = data.bytes[start : start + count : -(-count // _MOST_COLORS)]
            targets[row] = cells.membership(rgb_to_lab(colors / 255)).mean(axis=0)
        # A survey name with thousands of colours says more than one vote, but not that much more.
        weights = 1 + np.log(counts)
        return cls(
            [names[g] for g in groups], torch.tensor(targets, device=device), weights, groups
        )

    def drawn(self, random: np.random.Generator, count: int) -> Ints:
        """Draw about `count` rows in random order, each in proportion to its weight."""
        expected = self.weights / self.weights.sum() * count
        times = (expected + random.random(len(expected))).astype(int)
        rows: Ints = random.permutation(np.repeat(np.arange(len(times)), times))
        return rows

    def losses(self, logits: Logits, rows: Any) -> Tensor:
        scores = logits([self.names[row] for row in rows])
        return cross_entropy(scores, self.targets[rows].float(), reduction="none")

    @torch.no_grad()
    def all_losses(self, logits: Logits) -> Floats:
        parts = np.array_split(np.arange(len(self.names)), -(-len(self.names) // 4096))
        return torch.cat([self.losses(logits, rows) for rows in parts]).cpu().numpy()

    def mean_loss(self, logits: Logits) -> float:
        return float(np.average(self.all_losses(logits), weights=self.weights))


def varied_names(
    names: Sequence[Sequence[int]], count: int, vocabulary_size: int, random: np.random.Generator
) -> list[list[int]]:
    """Draw `count` of the names, and swap one word in most of them.

    The new word is any word at all, a word of another name, or the unknown word, which is number 0.
    """
    varied = [list(names[row]) for row in random.integers(len(names), size=count)]
    for ids, (kind, place, choice) in zip(varied, random.random((count, 3)).tolist(), strict=True):
        if kind < 0.35:
            ids[int(place * len(ids))] = int(choice * vocabulary_size)
        elif kind < 0.6:
            donor = names[int(choice * len(names))]
            ids[int(place * len(ids))] = donor[int(place * len(donor))]
        elif kind < 0.63 and len(ids) > 1:
            ids[int(place * len(ids))] = 0
    return varied
