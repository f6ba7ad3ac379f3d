"""Gromov-Wasserstein transport between the distances of names and those of colours."""

import numpy as np

from colortools.alignment.assignment import cheapest_match
from colortools.alignment.score import Score, color_factors, margin
from colortools.arrays import Floats, Ints
from colortools.records.embeddings import unit_rows

_SHUFFLES = 20
_TOLERANCE = 1e-6


class Distances:
    """Cosine distances between names, and the colours' distances as two thin factors.

    Squared colour distances have other units than cosines, so then each side is scaled to mean 1.
    """

    def __init__(self, embeddings: Floats, colors: Floats, metric: str) -> None:
        unit = unit_rows(embeddings)
        self.text = 1 - unit @ unit.T
        self.left, self.right = color_factors(colors, metric)
        if metric != "cosine":
            self.text /= max(self.text.mean(), 1e-9)
            self.left /= max(self.left.mean(axis=0) @ self.right.mean(axis=0), 1e-9)
        color_squares = np.vdot(self.left.T @ self.left, self.right.T @ self.right)
        self._squares = np.vdot(self.text, self.text) + color_squares

    def cost(self, match: Ints) -> float:
        """The mean squared difference of distances when name i has colour `match[i]`."""
        agreement = np.vdot(self.text @ self.left[match], self.right[match])
        return max(float(self._squares - 2 * agreement) / len(match) ** 2, 0)

    def shuffled_cost(self, random: np.random.Generator) -> float:
        return float(
            np.mean([self.cost(random.permutation(len(self.text))) for _ in range(_SHUFFLES)])
        )


def transport(
    embeddings: Floats, colors: Floats, metric: str = "distance", seed: int = 0
) -> tuple[Score, Ints]:
    """The cost at the true pairing and at the optimum, and the optimum's colour for each name.

    The optimum is the paper's measure, but it is the same however the colours are shuffled.
    """
    random = np.random.default_rng(seed)

    def gain(rows: Ints) -> float:
        part = Distances(embeddings[rows], colors[rows], metric)
        return part.shuffled_cost(random) - part.cost(np.arange(len(rows)))

    distances = Distances(embeddings, colors, metric)
    truth = np.arange(len(colors))
    cost, half = distances.cost(truth), margin(gain, len(colors), random)
    match = best_match(distances)
    optimum = distances.cost(match)
    return Score(cost, cost - half, cost + half, distances.shuffled_cost(random), optimum), match


def best_match(distances: Distances) -> Ints:
    """POT's conditional gradient from the uniform plan, with no n³ product.

    The cost is concave, so every step goes the whole way to a one-to-one matching.
    """
    text, left, right = distances.text, distances.left, distances.right
    count = len(text)
    # The first gradient has rank one, so its best matching is by sorting.
    match: Ints = np.empty(count, np.intp)
    match[np.argsort(text.mean(axis=1))] = np.argsort(right @ left.mean(axis=0))
    cost, duals = distances.cost(match), None
    centred = right - right.mean(axis=0)
    while True:
        pull = text @ left[match] / count
        prices = (pull.mean(axis=0) - pull) @ centred.T
        prices -= prices.min()
        proposal, duals = cheapest_match(prices, duals)
        gain = cost - distances.cost(proposal)
        if gain > 0:
            match, cost = proposal, cost - gain
        if gain <= _TOLERANCE * cost:
            return match
