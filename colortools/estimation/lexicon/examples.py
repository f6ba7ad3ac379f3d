"""What a network learns from: names as word numbers, each with a distribution over the cells."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from colortools.arrays import Floats
from colortools.color.spaces import rgb_to_lab
from colortools.errors import ColortoolsError
from colortools.estimation.cells import shipped_cells
from colortools.estimation.lexicon.remembering import cleaned_words
from colortools.estimation.lexicon.vocabulary import Vocabulary, main_meaning
from colortools.estimation.observations import Observations

BATCH = 256
# A target is the mean membership of at most this many of a name's colours.
_MOST_COLORS = 1500

Logits = Callable[[Sequence[Sequence[int]]], Tensor]


class Examples:
    def __init__(self, data: Observations, vocabulary: Vocabulary, device: Any) -> None:
        words, cells = cleaned_words(vocabulary, data.names), shipped_cells()
        # The network's table has no row for the blend that a foreign word is read as.
        meanings = ([*map(main_meaning, words.get(name, ()))] for name in data.names)
        ids = list(map(vocabulary.numbers, meanings))
        data = data.named([bool(each) for each in ids])
        self.names = [each for each in ids if each]
        if not self.names:
            raise ColortoolsError("too few rows: no name has a word that the model can read")
        targets = np.zeros((len(self.names), len(cells.volumes)), np.float16)
        for group, (start, count) in enumerate(zip(data.starts, data.counts, strict=True)):
            colors = data.bytes[start : start + count : -(-count // _MOST_COLORS)]
            targets[group] = cells.membership(rgb_to_lab(colors / 255)).mean(axis=0)
        self.targets = torch.tensor(targets, device=device)
        # A survey name with thousands of colours says more than one vote, but not that much more.
        self.weights = torch.tensor(1 + np.log(data.counts), dtype=torch.float32, device=device)

    def losses(self, logits: Logits, rows: Any) -> Tensor:
        scores = logits([self.names[row] for row in rows])
        return cross_entropy(scores, self.targets[rows].float(), reduction="none")

    def loss(self, logits: Logits, rows: Any) -> Tensor:
        return (self.losses(logits, rows) * self.weights[rows]).sum() / self.weights[rows].sum()

    @torch.no_grad()
    def all_losses(self, logits: Logits) -> Floats:
        parts = np.array_split(np.arange(len(self.names)), -(-len(self.names) // 4096))
        return torch.cat([self.losses(logits, rows) for rows in parts]).cpu().numpy()

    def mean_loss(self, logits: Logits) -> float:
        return float(np.average(self.all_losses(logits), weights=self.weights.cpu().numpy()))


def varied_names(
    names: Sequence[Sequence[int]], count: int, vocabulary_size: int, random: np.random.Generator
) -> list[list[int]]:
    """Some of the names, most with a word swapped for any word, or for one of another name."""
    varied = [list(names[row]) for row in random.integers(len(names), size=count)]
    for ids, (kind, place, choice) in zip(varied, random.random((count, 3)).tolist(), strict=True):
        if kind < 0.45:
            ids[int(place * len(ids))] = int(choice * vocabulary_size)
        elif kind < 0.75:
            donor = names[int(choice * len(names))]
            ids[int(place * len(ids))] = donor[int(place * len(donor))]
    return varied
