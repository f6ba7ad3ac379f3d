"""Tune a finished network to a user's list, if rows that it did not see show a gain."""

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from colortools.estimation.lexicon.examples import BATCH, Examples, varied_names
from colortools.estimation.lexicon.torch_network import (
    HIDDEN_DROPOUT,
    LexiconNetwork,
    TableWithOffsets,
)
from colortools.estimation.modelfile import Arrays, unpack_texts
from colortools.estimation.training_loop import Schedule, train_weights
from colortools.estimation.training_settings import TrainingSettings
from colortools.names.languages import english

_EPOCHS = 10
# To keep the network from forgetting, each step also imitates the starting network on _REHEARSED
# made-up names, which have the weight _REHEARSAL in the loss.
_REHEARSED, _REHEARSAL = 64, 0.5


def tuned(
    table: Tensor, start: Arrays, train: Examples, dev: Examples, settings: TrainingSettings
) -> LexiconNetwork | None:
    """Give the tuned network, or None unless the dev names gain by over two standard errors.

    `table` has the word vectors of the model `start`, followed by those of the list's new words.
    """
    random = np.random.default_rng(settings.seed)
    steps = settings.steps or max(300, _EPOCHS * len(train.names) // BATCH)
    batches = iter(np.array_split(train.drawn(random, steps * BATCH), steps))
    trained = sorted({number for ids in train.names for number in ids})
    before = LexiconNetwork.from_arrays(TableWithOffsets(table), start, 0.0)
    network = LexiconNetwork.from_arrays(TableWithOffsets(table, trained), start, HIDDEN_DROPOUT)
    size = len(start["table"])
    uses = 10 ** -np.fromiter(map(english().name_cost, unpack_texts(start["words"])), float)
    # Made-up names have two words, drawn by how often colour names use them.
    usual = random.choice(size, (5000, 2), p=uses / uses.sum()).tolist()

    def loss() -> Tensor:
        names = varied_names(usual, _REHEARSED, size, random)
        with torch.no_grad():
            answers = before(names).softmax(dim=1)
        rehearsal = cross_entropy(network(names), answers)
        return train.losses(network, next(batches)).mean() + _REHEARSAL * rehearsal

    schedule = Schedule(steps, max(10, steps // 30), rate=3e-4)
    train_weights(network, loss, lambda: dev.mean_loss(network), schedule, settings.report)
    gains = dev.all_losses(before) - dev.all_losses(network)
    standard_error = gains.std() / len(gains) ** 0.5
    return network if gains.mean() > 2 * standard_error else None
