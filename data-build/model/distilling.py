"""Train the built-in network on pretrained word features.

Several teacher networks learn from the tables. One student network then learns to give their mean
answer, so that it is about as good as the ensemble and as small as one of them.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from colortools.estimation.lexicon.examples import BATCH, Examples, varied_names
from colortools.estimation.lexicon.torch_network import (
    HEADS,
    HIDDEN,
    HIDDEN_DROPOUT,
    WIDTH,
    LexiconNetwork,
    TableWithOffsets,
    WordVectors,
)
from colortools.estimation.modelfile import Arrays, table_rows, unpack_texts
from colortools.estimation.training_loop import Schedule, train_weights

EPOCHS = 7
FEATURE_DROPOUT = 0.4
RATE = 2e-3
# A teacher needs strong weight decay against overfitting. The student has endless examples.
TEACHER_DECAY, STUDENT_DECAY = 0.9, 0.01
# The student sees this many times as many names as a teacher.
STUDENT_STEPS_FACTOR = 3
# This is the chance that the first of a name's several words is replaced by the unknown word.
WORD_DROPOUT = 0.03
# This share of the student's targets comes from an earlier model, where one is given.
EARLIER_SHARE = 0.4


@dataclass
class Sources:
    """The trade and the source, such as one maker's list, of each example, as numbers.

    Training learns a bias for each source, which the model does not keep. The network must also
    work without that bias. So with the probability `as_trade` an example is shown with its trade
    but no source, and with the probability `as_goods` it is shown with neither.
    """

    trades: np.ndarray
    sources: np.ndarray
    as_trade: np.ndarray
    as_goods: np.ndarray


@dataclass
class Lessons:
    """What a network is trained on. `features` has a row for each word of the vocabulary."""

    features: Tensor
    train: Examples
    sources: Sources
    dev: Examples
    trade_count: int
    steps: int | None
    report: Callable[[str], None]

    @property
    def teacher_steps(self) -> int:
        return self.steps or max(300, EPOCHS * len(self.train.names) // BATCH)

    @property
    def cell_count(self) -> int:
        return self.train.targets.shape[1]


class FromFeatures(WordVectors):
    """Word vectors as a learned function of pretrained features, so that they reach every word."""

    def __init__(self, features: Tensor, dropout: float) -> None:
        super().__init__()
        self.features = features
        self.drop = nn.Dropout(dropout)
        self.linear = nn.Linear(features.shape[1], HEADS + WIDTH)
        self.nonlinear = nn.Sequential(
            nn.Linear(features.shape[1], 256), nn.GELU(), nn.Linear(256, HEADS + WIDTH)
        )

    def forward(self, ids: Tensor) -> Tensor:
        distinct, places = torch.unique(ids, return_inverse=True)
        features = self.drop(self.features[distinct])
        return (self.linear(features) + self.nonlinear(features)).index_select(0, places)


def earlier_network(arrays: Arrays, words: Sequence[str]) -> LexiconNetwork:
    """Open a model file's network, with its word vectors in the order of `words`."""
    ids = {word: number for number, word in enumerate(unpack_texts(arrays["words"]))}
    table = torch.tensor(table_rows(arrays, [ids.get(word, 0) for word in words]))
    return LexiconNetwork.from_arrays(TableWithOffsets(table), arrays, 0.0)


def distilled(
    lessons: Lessons, teacher_count: int, earlier: LexiconNetwork | None
) -> LexiconNetwork:
    """Train the teachers and their student. A lone teacher needs no student."""
    random = np.random.default_rng(0)
    teachers = [trained_teacher(lessons, n + 1, random) for n in range(teacher_count)]
    if len(teachers) == 1 and earlier is None:
        return teachers[0]
    for teacher in teachers:
        # A finished table answers much faster than the features do.
        teacher.words = TableWithOffsets(teacher.table())
    features, shares = lessons.features, [1 / teacher_count] * teacher_count
    if earlier:
        # The student can follow the earlier model only if it sees what that model knew of a word.
        table = earlier.table()
        features = torch.hstack([features, table / table.std()])
        shares = [share * (1 - EARLIER_SHARE) for share in shares] + [EARLIER_SHARE]
        teachers.append(earlier)
    return trained_student(lessons, features, list(zip(teachers, shares, strict=True)), random)


def trained_teacher(lessons: Lessons, number: int, random: np.random.Generator) -> LexiconNetwork:
    train, sources, steps = lessons.train, lessons.sources, lessons.teacher_steps
    words = FromFeatures(lessons.features, FEATURE_DROPOUT)
    network = LexiconNetwork(words, lessons.cell_count, lessons.trade_count, HIDDEN_DROPOUT)
    # Each source has a bias of its own. Row 0 stands for no source.
    palettes = nn.Embedding(int(sources.sources.max()) + 2, HIDDEN, padding_idx=0)
    nn.init.zeros_(palettes.weight)
    batches = iter(np.array_split(train.drawn(random, steps * BATCH), steps))

    def loss() -> Tensor:
        rows = next(batches)
        draw = random.random(len(rows))
        is_goods = draw < sources.as_goods[rows]
        has_source = draw >= sources.as_goods[rows] + sources.as_trade[rows]
        trade = torch.as_tensor(np.where(is_goods, 0, sources.trades[rows]))
        source = torch.as_tensor(np.where(has_source, sources.sources[rows] + 1, 0))
        names = [with_word_dropout(train.names[row], random) for row in rows]
        return cross_entropy(network(names, trade, palettes(source)), train.targets[rows].float())

    train_weights(
        nn.ModuleList([network, palettes]),
        loss,
        lambda: lessons.dev.mean_loss(network),
        schedule(steps, TEACHER_DECAY),
        lambda status: lessons.report(f"teacher {number}, {status}"),
    )
    return network


def trained_student(
    lessons: Lessons,
    features: Tensor,
    teachers: list[tuple[LexiconNetwork, float]],
    random: np.random.Generator,
) -> LexiconNetwork:
    """Train a network to give the teachers' mean answer. Each teacher comes with its weight."""
    train, trades = lessons.train, lessons.trade_count
    student = LexiconNetwork(FromFeatures(features, 0.0), lessons.cell_count, trades, 0.0)
    usual_names = [train.names[row] for row in train.drawn(random, 4 * len(train.names))]

    def loss() -> Tensor:
        names = varied_names(usual_names, BATCH, len(features), random)
        # Half of the names are asked about as goods in general, which is trade 0.
        trade = torch.as_tensor(random.integers(-trades, trades, BATCH).clip(0))
        with torch.no_grad():
            answer = sum(share * each(names, trade).softmax(dim=1) for each, share in teachers)
        return cross_entropy(student(names, trade), answer)

    train_weights(
        student,
        loss,
        lambda: lessons.dev.mean_loss(student),
        schedule(STUDENT_STEPS_FACTOR * lessons.teacher_steps, STUDENT_DECAY),
        lambda status: lessons.report(f"student, {status}"),
    )
    return student


def schedule(steps: int, decay: float) -> Schedule:
    return Schedule(steps, every=max(1, steps // 10), rate=RATE, decay=decay, anneal=True)


def with_word_dropout(name: list[int], random: np.random.Generator) -> list[int]:
    """Sometimes replace the first word by the unknown word, so the network learns to skip it."""
    return [0, *name[1:]] if len(name) > 1 and random.random() < WORD_DROPOUT else name
