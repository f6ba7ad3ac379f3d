"""Train a network afresh on pretrained word features, by distilling an ensemble."""

from collections.abc import Callable

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from colortools.estimation.descent import Schedule, descend, shuffled_batches
from colortools.estimation.lexicon.examples import BATCH, Examples, varied_names
from colortools.estimation.lexicon.network import HIDDEN_DROPOUT, Adjusted, FromFeatures, Network
from colortools.estimation.settings import Settings

_EPOCHS = 10
_FEATURE_DROPOUT = 0.25
_RATE, _DECAY = 2e-3, 1.2
# The student sees this many times as many names as a teacher.
_STUDY = 4


def distilled(features: Tensor, train: Examples, dev: Examples, settings: Settings) -> Network:
    random, cells = np.random.default_rng(settings.seed), train.targets.shape[1]
    batches = shuffled_batches(len(train.names), BATCH, random)
    steps = settings.steps or max(300, _EPOCHS * len(train.names) // BATCH)

    def fit(network: Network, loss: Callable[[], Tensor], stage: str, is_student: bool) -> None:
        length, decay = (_STUDY * steps, 0.01) if is_student else (steps, _DECAY)
        descend(
            network,
            loss,
            lambda: dev.mean_loss(network),
            Schedule(length, max(1, length // 12), rate=_RATE, decay=decay, anneal=True),
            lambda status: settings.report(f"{stage}, {status}"),
        )

    def taught(number: int) -> Network:
        teacher = Network(FromFeatures(features, _FEATURE_DROPOUT), cells, HIDDEN_DROPOUT)
        teacher.to(features.device)
        fit(teacher, lambda: train.loss(teacher, next(batches)), f"teacher {number}", False)
        return teacher

    teachers = [taught(number) for number in range(1, settings.teachers + 1)]
    if len(teachers) == 1:
        return teachers[0]
    for teacher in teachers:
        teacher.words = Adjusted(teacher.table()).to(features.device)
    student = Network(FromFeatures(features, 0.0), cells, 0.0).to(features.device)

    def imitation() -> Tensor:
        names = varied_names(train.names, BATCH, len(features), random)
        with torch.no_grad():
            targets = torch.stack([each(names).softmax(dim=1) for each in teachers]).mean(dim=0)
        return cross_entropy(student(names), targets)

    fit(student, imitation, "student", True)
    return student
