"""Teach the first stage's network the lists that it has not seen, without losing what it knows."""

import numpy as np
import torch
from torch import nn

from colortools.estimation.lexicon.examples import BATCH, Examples, varied_names
from colortools.estimation.lexicon.network import HIDDEN_DROPOUT, Adjusted, FromFeatures, Network
from colortools.estimation.modelfile import Arrays, table_rows

STEPS, RATE, DECAY = 1500, 7e-4, 0.3
# How often a list's names are drawn, beside 1.
WEIGHTS = {"imagined": 0.5, "paints": 0.4, "objects": 0.5}
# Learning these again would overfit them, so their targets are mostly the network's own answers.
LEARNED, OWN_ANSWERS = ("crowd", "paints"), 0.9
# These have a palette that says nothing of other lists, and each gets a bias that is not kept.
OWN_PALETTE = ("foundation", "imagined", "survey", "objects")
# Made-up names in each step, on which the network is held to its first answers.
REHEARSED, REHEARSAL = 128, 0.75
# The result lies this far from the first weights to the last, which acts as an ensemble of both.
KEPT = 0.7


class Reshaped(FromFeatures):
    """A finished table, plus one learned function of it for all words, seen or not."""

    def __init__(self, table: torch.Tensor) -> None:
        super().__init__(table / table.std(), dropout=0.1)
        self.table = table
        for weight in (*self.direct.parameters(), *self.bent[-1].parameters()):
            nn.init.zeros_(weight)

    def forward(self, ids: torch.Tensor) -> torch.Tensor:
        return self.table[ids] + super().forward(ids)


def widened(start: Arrays, lists: dict[str, Examples]) -> Arrays:
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    random, table = np.random.default_rng(0), torch.tensor(table_rows(start, slice(None)))
    before = Network.started(Adjusted(table), start, 0.0)
    network = Network.started(Reshaped(table), start, HIDDEN_DROPOUT)
    names = [ids for each in lists.values() for ids in each.names]
    targets = torch.cat([each.targets for each in lists.values()])
    owners = torch.tensor([n for n, each in enumerate(lists.values()) for _ in each.names])
    palettes = torch.stack([each.targets.float().mean(dim=0) + 1e-6 for each in lists.values()])
    has_bias = torch.tensor([[float(label in OWN_PALETTE)] for label in lists])
    rehearsed = torch.tensor([OWN_ANSWERS * (label in LEARNED) for label in lists])
    # A list's noise is the share of its rows whose colour has nothing to do with the name.
    bias, noise = nn.Parameter(0 * palettes), nn.Parameter(torch.full((len(lists), 1), -3.0))
    groups = [
        {"params": network.parameters()},
        {"params": [bias, noise], "lr": 0.02, "weight_decay": 0.05},
    ]
    optimiser = torch.optim.AdamW(groups, RATE, weight_decay=DECAY, fused=True)

    weights = np.concatenate([e.weights.numpy() * WEIGHTS.get(k, 1) for k, e in lists.items()])
    draws = weights / weights.sum() * STEPS * BATCH + random.random(len(weights))
    order = random.permutation(np.repeat(np.arange(len(names)), draws.astype(int)))
    for step, rows in enumerate(np.array_split(order, STEPS), 1):
        optimiser.param_groups[0]["lr"] = RATE * min(step / 50, 1, 2 * (1 - step / (STEPS + 1)))
        real, owner = [names[row] for row in rows], owners[rows]
        made_up = varied_names(lists["crowd"].names, REHEARSED, len(table), random)
        logits = torch.cat([network.train()(real), network.eval()(made_up)])
        with torch.no_grad():
            answers = before(real + made_up).softmax(dim=1)
        drift = -(answers * logits.log_softmax(dim=1)).sum(dim=1)
        meant, astray = (
            (logits[: len(real)] + (bias * has_bias)[owner]).softmax(1),
            noise.sigmoid()[owner],
        )
        surprise = -(targets[rows] * torch.lerp(meant, palettes[owner], astray).log()).sum(dim=1)
        loss = torch.lerp(surprise, drift[: len(real)], rehearsed[owner]).mean()
        optimiser.zero_grad()
        (loss + REHEARSAL * drift[len(real) :].mean()).backward()
        optimiser.step()
    with torch.no_grad():
        for name, weight in network.named_parameters():
            if not name.startswith("words."):
                weight.lerp_(before.get_parameter(name), 1 - KEPT)
        network.words = Adjusted(table.lerp(network.table(), KEPT))
    return network.arrays()
