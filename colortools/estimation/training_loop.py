"""The training loop of every network: Adam, averaged weights, and early stopping."""

import copy
import math
from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from colortools.errors import ColortoolsError

_WARM_UP_STEPS = 50


@dataclass(frozen=True)
class Schedule:
    """How long and how fast to train.

    The dev loss is checked once in `every` steps, and training stops when it has failed to fall
    `patience` times running. With `anneal`, the learning rate warms up and then falls to 0.
    """

    steps: int
    every: int
    patience: int = 5
    rate: float = 1e-3
    decay: float = 0.0
    anneal: bool = False


def train_weights(
    network: nn.Module,
    step_loss: Callable[[], Tensor],
    dev_loss: Callable[[], float],
    schedule: Schedule,
    report: Callable[[str], None],
) -> float:
    """Leave the network with its best weights, in eval mode, and return their dev loss.

    Dropout leaves the weights noisy, so it is their running average that is scored and kept.
    """
    weights: list[Tensor] = list(network.parameters())
    averages = [weight.detach().clone() for weight in weights]
    optimiser = torch.optim.AdamW(weights, schedule.rate, weight_decay=schedule.decay, fused=True)
    network.eval()
    with torch.no_grad():
        best, kept, misses = dev_loss(), copy.deepcopy(averages), 0
    for step in range(1, schedule.steps + 1):
        network.train()
        if schedule.anneal:
            warming = step / _WARM_UP_STEPS
            cooling = 2 * (1 - step / (schedule.steps + 1))
            optimiser.param_groups[0]["lr"] = schedule.rate * min(warming, 1, cooling)
        optimiser.zero_grad()
        step_loss().backward()  # type: ignore[no-untyped-call]
        optimiser.step()
        with torch.no_grad():
            for average, weight in zip(averages, weights, strict=True):
                average.lerp_(weight, max(1 / schedule.every, 5 / (step + 4)))
            if step % schedule.every and step < schedule.steps:
                continue
            current = [weight.clone() for weight in weights]
            _assign(weights, averages)
            network.eval()
            loss = dev_loss()
            _assign(weights, current)
        misses = 0 if loss < best - 1e-4 * abs(best) else misses + 1
        if loss < best:
            best, kept = loss, copy.deepcopy(averages)
        report(f"step {step:,} of at most {schedule.steps:,}, dev loss {loss:.4f}, best {best:.4f}")
        if misses >= schedule.patience:
            break
    if not math.isfinite(best):
        raise ColortoolsError("training gave no finite loss; check the word vectors")
    with torch.no_grad():
        _assign(weights, kept)
    network.eval()
    return best


def _assign(weights: list[Tensor], values: list[Tensor]) -> None:
    for weight, value in zip(weights, values, strict=True):
        weight.copy_(value)
