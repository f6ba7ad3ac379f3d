"""Train a network afresh on pretrained word features, by distilling an ensemble."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from colortools.arrays import Floats, Ints
from colortools.estimation.lexicon.examples import BATCH, Examples, varied_names
from colortools.estimation.lexicon.torch_network import (
    HIDDEN,
    HIDDEN_DROPOUT,
    FromFeatures,
    LexiconNetwork,
    TableWithOffsets,
)
from colortools.estimation.training_loop import Schedule, train_weights
from colortools.estimation.training_settings import TrainingSettings

_EPOCHS = 7
_FEATURE_DROPOUT = 0.4
_RATE, _DECAY = 2e-3, 0.9
# The student sees this many times as many names as a teacher.
_STUDENT_STEPS_FACTOR = 3
# How often the first word of a longer name is shown as the unknown word.
_WORD_DROPOUT = 0.03


@dataclass
class Sources:
    """For each example, the number of its trade and of its source, such as one maker's list.

    Training learns a bias for each source, which the model does not keep. So that it can do
    without, an example is shown with its trade alone with the probability `as_trade`, and with
    neither with the probability `as_goods`.
    """

    trades: Ints
    sources: Ints
    as_trade: Floats
    as_goods: Floats

    @classmethod
    def single(cls, count: int) -> "Sources":
        zeros = np.zeros(count, np.intp)
        return cls(zeros, zeros, np.zeros(count), np.ones(count))


class _Teacher(nn.Module):
    def __init__(self, features: Tensor, cells: int, trades: int, sources: int) -> None:
        super().__init__()
        words = FromFeatures(features, _FEATURE_DROPOUT)
        self.network = LexiconNetwork(words, cells, trades, HIDDEN_DROPOUT)
        # Row 0 stands for no source.
        self.palettes = nn.Embedding(sources + 1, HIDDEN, padding_idx=0)
        nn.init.zeros_(self.palettes.weight)


def distilled(
    features: Tensor,
    train: Examples,
    sources: Sources,
    trades: int,
    dev: Examples,
    settings: TrainingSettings,
) -> LexiconNetwork:
    random, device = np.random.default_rng(settings.seed), features.device
    cells = train.targets.shape[1]
    steps = settings.steps or max(300, _EPOCHS * len(train.names) // BATCH)

    def fit(
        module: nn.Module,
        network: LexiconNetwork,
        loss: Callable[[], Tensor],
        stage: str,
        longer: int = 1,
    ) -> None:
        length, decay = longer * steps, _DECAY if longer == 1 else 0.01
        schedule = Schedule(length, max(1, length // 10), rate=_RATE, decay=decay, anneal=True)
        train_weights(
            module,
            loss,
            lambda: dev.mean_loss(network),
            schedule,
            lambda status: settings.report(f"{stage}, {status}"),
        )

    def trained_teacher(number: int) -> LexiconNetwork:
        teacher = _Teacher(features, cells, trades, int(sources.sources.max()) + 1).to(device)
        batches = iter(np.array_split(train.drawn(random, steps * BATCH), steps))

        def loss() -> Tensor:
            rows = next(batches)
            draw, is_dropped = random.random(len(rows)), random.random(len(rows)) < _WORD_DROPOUT
            is_goods = draw < sources.as_goods[rows]
            has_source = draw >= sources.as_goods[rows] + sources.as_trade[rows]
            names = [
                [0, *ids[1:]] if dropped and len(ids) > 1 else ids
                for ids, dropped in zip((train.names[row] for row in rows), is_dropped, strict=True)
            ]
            trade = torch.as_tensor(sources.trades[rows] * ~is_goods, device=device)
            source = torch.as_tensor((sources.sources[rows] + 1) * has_source, device=device)
            logits = teacher.network(names, trade, teacher.palettes(source))
            return cross_entropy(logits, train.targets[rows].float())

        fit(teacher, teacher.network, loss, f"teacher {number}")
        return teacher.network

    teachers = [trained_teacher(number) for number in range(1, settings.teachers + 1)]
    if len(teachers) == 1:
        return teachers[0]
    for teacher in teachers:
        teacher.words = TableWithOffsets(teacher.table()).to(device)
    student = LexiconNetwork(FromFeatures(features, 0.0), cells, trades, 0.0).to(device)
    usual = [train.names[row] for row in train.drawn(random, 4 * len(train.names))]

    def imitation() -> Tensor:
        names = varied_names(usual, BATCH, len(features), random)
        # Half of the names are asked about as goods in general.
        trade = torch.as_tensor(random.integers(-trades, trades, BATCH).clip(0), device=device)
        with torch.no_grad():
            answers = torch.stack([each(names, trade).softmax(dim=1) for each in teachers])
        return cross_entropy(student(names, trade), answers.mean(dim=0))

    fit(student, student, imitation, "student", _STUDENT_STEPS_FACTOR)
    return student
