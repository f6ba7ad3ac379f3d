"""Train a lexicon model: from word features by distilling an ensemble, or from the built-in one."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
import wordfreq
from torch import Tensor
from torch.nn.functional import cross_entropy

from colortools.color.spaces import rgb_to_lab
from colortools.devices import choose_device
from colortools.errors import ColortoolsError
from colortools.estimation.cells import Cells, shipped_cells
from colortools.estimation.descent import Schedule, descend, shuffled_batches
from colortools.estimation.lexicon.features import read_features
from colortools.estimation.lexicon.network import Adjusted, FromFeatures, Network
from colortools.estimation.lexicon.reading import Vocabulary, plain_words
from colortools.estimation.modelfile import (
    BUILT_IN,
    Arrays,
    ModelFile,
    pack_texts,
    table_rows,
    unpack_texts,
)
from colortools.estimation.observations import Observations
from colortools.estimation.settings import Settings

_BATCH = 256
_EPOCHS = 10
_FEATURE_DROPOUT, _HIDDEN_DROPOUT = 0.25, 0.15
_RATE, _DECAY = 2e-3, 1.2
# The student sees this many times as many names as a teacher.
_STUDY = 4
# A target is the mean membership of at most this many of a name's colours.
_MOST_COLORS = 1500
_LOW_FITS = np.linspace(0.02, 0.08, 7)
_FEWEST_CALIBRATED, _MOST_CALIBRATED = 500, 5000


class _Examples:
    """Names as word numbers, each with a distribution over the cells and a weight."""

    def __init__(
        self, data: Observations, vocabulary: Vocabulary, cells: Cells, device: Any
    ) -> None:
        ids = [vocabulary.read(name).ids for name in data.names]
        data = data.named([bool(each) for each in ids])
        self.names = [each for each in ids if each]
        if not self.names:
            raise ColortoolsError("too few rows: no name has a word that the model can read")
        targets = np.zeros((len(self.names), len(cells.volumes)), np.float16)
        for group, (start, count) in enumerate(zip(data.starts, data.counts, strict=True)):
            colors = data.bytes[start : start + count : -(-count // _MOST_COLORS)]
            targets[group] = cells.membership(rgb_to_lab(colors / 255)).mean(axis=0)
        self.one_color = rgb_to_lab(data.bytes[data.starts] / 255)
        self.targets = torch.tensor(targets, device=device)
        # A survey name with thousands of colours says more than one vote, but not that much more.
        self.weights = torch.tensor(1 + np.log(data.counts), dtype=torch.float32, device=device)

    def loss(self, logits: Callable[[Sequence[Sequence[int]]], Tensor], rows: Any) -> Tensor:
        scores = logits([self.names[row] for row in rows])
        losses = cross_entropy(scores, self.targets[rows].float(), reduction="none")
        return (losses * self.weights[rows]).sum() / self.weights[rows].sum()

    def mean_loss(self, logits: Callable[[Sequence[Sequence[int]]], Tensor]) -> float:
        parts = np.array_split(np.arange(len(self.names)), -(-len(self.names) // 4096))
        return float(np.mean([self.loss(logits, rows).item() for rows in parts]))


def train_lexicon(
    train: Observations, dev: Observations, settings: Settings
) -> tuple[Arrays, float]:
    """The model's arrays and its dev loss."""
    device = choose_device(settings.device, "train")
    torch.manual_seed(settings.seed)
    uses = Counter(word for name in train.names for word in plain_words(name))
    base = None if settings.features else ModelFile.read(BUILT_IN).arrays
    if base is None:
        known, features = read_features(settings.features)
        costs = _costs(known, uses)
    else:
        known = unpack_texts(base["words"])
        new = sorted(word for word in uses.keys() - set(known) if not word.isdigit())
        features = np.pad(table_rows(base, slice(None)), ((0, len(new)), (0, 0)))
        known, costs = known + new, base["costs"].tolist() + _costs(new, uses)
    trainer = _Trainer(train, dev, Vocabulary(known, costs), settings, device)
    table = torch.tensor(features, device=device)
    network = trainer.distilled(table) if base is None else trainer.tuned(table, base)
    loss = trainer.calibrate(network)
    words: Arrays = {"words": pack_texts(known), "costs": np.array(costs, np.float32)}
    return {**network.arrays(), **words, **shipped_cells().arrays()}, loss


def _costs(known: Sequence[str], uses: Counter[str]) -> list[float]:
    """Negative log frequency, half in colour names and half in English."""
    english, total = wordfreq.get_frequency_dict("en"), max(uses.total(), 50_000)
    return [-math.log((uses[word] / total + english.get(word, 0)) / 2 + 1e-8) for word in known]


class _Trainer:
    def __init__(
        self,
        train: Observations,
        dev: Observations,
        vocabulary: Vocabulary,
        settings: Settings,
        device: Any,
    ) -> None:
        self._settings, self._device = settings, device
        self._cell_count = len(shipped_cells().volumes)
        self._train = _Examples(train, vocabulary, shipped_cells(), device)
        self._dev = _Examples(dev, vocabulary, shipped_cells(), device)
        self._random = np.random.default_rng(settings.seed)
        self._batches = shuffled_batches(len(self._train.names), _BATCH, self._random)
        self._steps = settings.steps or max(300, _EPOCHS * len(self._train.names) // _BATCH)

    def tuned(self, table: Tensor, base: Arrays) -> Network:
        trained = torch.tensor(sorted({i for ids in self._train.names for i in ids}))
        network = self._network(Adjusted(table, trained.to(self._device)), _HIDDEN_DROPOUT)
        network.start_from(base)
        self._fit(network, Schedule(self._steps, max(10, self._steps // 30), rate=3e-4), "tuning")
        return network

    def distilled(self, features: Tensor) -> Network:
        teachers = []
        for number in range(1, self._settings.teachers + 1):
            teacher = self._network(FromFeatures(features, _FEATURE_DROPOUT), _HIDDEN_DROPOUT)
            self._fit(teacher, self._schedule(self._steps, _DECAY), f"teacher {number}")
            teachers.append(teacher)
        if len(teachers) == 1:
            return teachers[0]
        for teacher in teachers:
            teacher.words = Adjusted(teacher.table(), features.new_zeros(0).long()).to(self._device)
        student = self._network(FromFeatures(features, 0.0), 0.0)

        def imitation() -> Tensor:
            names = self._varied_names(len(features))
            with torch.no_grad():
                targets = torch.stack([each(names).softmax(dim=1) for each in teachers]).mean(dim=0)
            return cross_entropy(student(names), targets)

        self._fit(student, self._schedule(_STUDY * self._steps, 0.01), "student", imitation)
        return student

    @torch.no_grad()
    def calibrate(self, network: Network) -> float:
        """Set the temperature at which low fits are as rare on the dev names as they claim to be.

        Returns the dev loss.
        """
        rows = self._random.permutation(len(self._dev.names))[:_MOST_CALIBRATED]
        if len(rows) >= _FEWEST_CALIBRATED:
            logits = network([self._dev.names[row] for row in rows])

            def excess(scale: float) -> float:
                shares = (logits * scale).softmax(dim=1).cpu().numpy()
                fits = shipped_cells().fit(shares, np.arange(len(rows)), self._dev.one_color[rows])
                return abs(float(np.mean((fits[:, None] < _LOW_FITS) - _LOW_FITS)))

            best = min(np.linspace(0.7, 1.4, 36).tolist(), key=excess)
            for weight in network.output.parameters():
                weight.mul_(best)
        return self._dev.mean_loss(network)

    def _varied_names(self, vocabulary_size: int) -> list[list[int]]:
        """Training names, most with a word swapped for any word, or for one of another name."""
        names = [list(self._train.names[row]) for row in next(self._batches)]
        draws = self._random.random((len(names), 3))
        for ids, (kind, place, choice) in zip(names, draws.tolist(), strict=True):
            if kind < 0.45:
                ids[int(place * len(ids))] = int(choice * vocabulary_size)
            elif kind < 0.75:
                donor = self._train.names[int(choice * len(self._train.names))]
                ids[int(place * len(ids))] = donor[int(place * len(donor))]
        return names

    def _network(self, words: FromFeatures | Adjusted, dropout: float) -> Network:
        return Network(words, self._cell_count, dropout).to(self._device)

    def _schedule(self, steps: int, decay: float) -> Schedule:
        return Schedule(steps, max(1, steps // 12), rate=_RATE, decay=decay, anneal=True)

    def _fit(
        self,
        network: Network,
        schedule: Schedule,
        stage: str,
        loss: Callable[[], Tensor] | None = None,
    ) -> None:
        descend(
            network,
            loss or (lambda: self._train.loss(network, next(self._batches))),
            lambda: self._dev.mean_loss(network),
            schedule,
            lambda status: self._settings.report(f"{stage}, {status}"),
        )
