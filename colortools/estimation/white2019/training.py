"""Train the paper's networks over frozen word vectors."""

import itertools
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor

from colortools.arrays import Floats, Ints
from colortools.color.spaces import rgb_to_hsv
from colortools.devices import training_device
from colortools.embedding.wordvectors import WordVectors, load_word_vectors
from colortools.errors import ColortoolsError
from colortools.estimation.modelfile import Arrays, pack_texts, quantise, table_rows
from colortools.estimation.observations import Observations
from colortools.estimation.prediction import BINS, bins_of
from colortools.estimation.training_loop import Schedule, train_weights
from colortools.estimation.training_settings import TrainingSettings
from colortools.estimation.white2019.baselines import counts_by_name, mean_features
from colortools.estimation.white2019.histograms import smoothed
from colortools.estimation.white2019.model import read_tokens
from colortools.estimation.white2019.tokens import tokenize
from colortools.estimation.white2019.torch_network import (
    PaperNetwork,
    member_log_densities,
    mixture_log_density,
    point_features,
)

# The survey's 829 names are one full batch, as in the paper.
_BATCH = 1024
_MIXTURE_NAMES, _MIXTURE_COLORS = 128, 32
_STEPS = {"point": 1500, "histogram": 3000, "mixture": 5000}
_MOST_DEV_COLORS = 200_000


def train_network(
    train: Observations, dev: Observations, settings: TrainingSettings
) -> tuple[Arrays, float]:
    """Give the trained model's arrays, and its loss on the dev rows."""
    encoder, head = settings.kind
    device = training_device(settings.device, settings.seed)
    used = sorted({token for name in (*train.names, *dev.names) for token in tokenize(name)})
    assert settings.vectors
    known, table = _word_table(load_word_vectors(settings.vectors), used, settings.vocabulary)
    ids = {word: row for row, word in enumerate(known)}
    # The network is trained on the rounded vectors that are stored, as prediction will see them.
    vectors = torch.tensor(table_rows(table, slice(len(used))), device=device)
    network = PaperNetwork(vectors, encoder, head).to(device)
    examples = _TrainingSet(train, ids, head, device, settings.smooth_targets)
    checks = _TrainingSet(dev, ids, head, device)
    random = np.random.default_rng(settings.seed)
    batches = _shuffled_batches(len(examples.names), random)
    steps = settings.steps or _STEPS[head] * max(1, len(examples.names) // 50_000)
    if head == "mixture":
        step_loss = partial(examples.sampled_loss, network, random)
        schedule = Schedule(steps, max(1, steps // 8), rate=3e-3, anneal=True)
    else:
        step_loss = partial(examples.step_loss, network, batches)
        schedule = Schedule(steps, 50)
    dev_loss = partial(checks.mean_loss, network)
    loss = train_weights(network, step_loss, dev_loss, schedule, settings.report)
    weights = {key: value.cpu().numpy() for key, value in network.state_dict().items()}
    return {**weights, **table, "words": pack_texts(known)}, loss


def _shuffled_batches(count: int, random: np.random.Generator) -> Iterator[Ints]:
    while True:
        yield from np.array_split(random.permutation(count), -(-count // _BATCH))


def _word_table(source: WordVectors, used: list[str], more: int) -> tuple[list[str], Arrays]:
    """Look up the training tokens, and `more` common words for names that training never saw."""
    others = (word for word in source.vocabulary() if word.isalpha() and word.islower())
    found = {
        word: vector
        for word in dict.fromkeys([*used, "blue-purple", *itertools.islice(others, more)])
        if (vector := _vector(source, word)) is not None
    }
    if not found.keys() & used:
        raise ColortoolsError("the vectors have no word of these names; choose other --vectors")
    vectors = np.array(list(found.values()), np.float32)
    # Sources differ tenfold in scale, and the paper's learning rate suits lengths near 4.
    vectors *= 4 / np.linalg.norm(vectors[: len(used)], axis=1).mean()
    return list(found), quantise(vectors)


def _vector(source: WordVectors, word: str) -> Floats | None:
    """Look a word up in several spellings. "Blue-purple" may take the mean of its two parts."""
    for forms in ([word], [word.title()], [word.replace("grey", "gray")], word.split("-")):
        vectors = [vector for form in forms if form and (vector := source.vector(form)) is not None]
        if len(vectors) == len(forms):
            mean: Floats = np.mean(vectors, axis=0) if len(vectors) > 1 else vectors[0]
            return mean
    return None


class _TrainingSet:
    def __init__(
        self,
        data: Observations,
        ids: Mapping[str, int],
        head: str,
        device: Any,
        smooth: bool = False,
    ) -> None:
        names = [[ids[token] for token in read_tokens(name, ids)[0]] for name in data.names]
        self._data = data = data.named([bool(tokens) for tokens in names])
        self.names = [tokens for tokens in names if tokens]
        if not self.names:
            raise ColortoolsError("too few rows: no name has a word with a vector")
        self._head, self._device = head, device
        if head == "point":
            targets = mean_features(data)
        elif head == "mixture":
            targets = (bins_of(rgb_to_hsv(data.rgb)) + 0.5) / BINS
        else:
            targets = smoothed(counts_by_name(data)) if smooth else counts_by_name(data)
            targets /= targets.sum(axis=2, keepdims=True)
        self._targets = torch.tensor(targets, dtype=torch.float32, device=device)
        self._counts = torch.tensor(data.counts, dtype=torch.float32, device=device)
        # A name's chance to be drawn is its count to the power 0.8. That is a compromise: equal
        # chances would suit new names best, and chances in proportion to the count would suit the
        # names that were trained on.
        self._cumulative = np.cumsum(data.counts**0.8)

    def step_loss(self, network: PaperNetwork, batches: Iterator[Ints]) -> Tensor:
        rows = next(batches)
        losses = self._losses(network, rows)
        # A name's mean, weighted by its count, has the gradient of all its observations.
        counts = self._counts[rows]
        return (losses * counts).sum() / counts.sum() if self._head == "point" else losses.mean()

    def sampled_loss(self, network: PaperNetwork, random: np.random.Generator) -> Tensor:
        data = self._data
        rows = np.searchsorted(
            self._cumulative, random.random(_MIXTURE_NAMES) * self._cumulative[-1]
        )
        shape = (len(rows), min(_MIXTURE_COLORS, data.counts.max()))
        colors = data.starts[rows, None] + random.integers(data.counts[rows, None], size=shape)
        outputs = network([self.names[row] for row in rows])
        return -member_log_densities(outputs, self._targets[torch.as_tensor(colors)]).mean()

    def mean_loss(self, network: PaperNetwork) -> float:
        """Give the mean loss over all rows, so that a name counts as often as it occurs."""
        parts = np.array_split(np.arange(len(self.names)), -(-len(self.names) // _BATCH))
        if self._head != "mixture":
            total = sum((self._losses(network, rows) * self._counts[rows]).sum() for rows in parts)
            return float(total / self._counts.sum())
        outputs = torch.cat([network([self.names[row] for row in rows]) for rows in parts])
        groups = torch.as_tensor(self._data.groups, dtype=torch.long, device=self._device)
        colors = torch.arange(0, len(groups), -(-len(groups) // _MOST_DEV_COLORS))
        densities = [
            mixture_log_density(outputs[groups[part]], self._targets[part, None])
            for part in torch.split(colors, 4096)
        ]
        return -torch.cat(densities).mean().item()

    def _losses(self, network: PaperNetwork, rows: Ints) -> Tensor:
        outputs, targets = network([self.names[row] for row in rows]), self._targets[rows]
        losses: Tensor
        if self._head == "point":
            errors = (point_features(outputs) - targets).square()
            losses = errors[:, :2].sum(dim=1) / 2 + errors[:, 2:].sum(dim=1)
        else:
            losses = -(outputs.view(-1, 3, BINS).log_softmax(dim=2) * targets).sum(dim=(1, 2))
        return losses
