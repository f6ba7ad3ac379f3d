"""The Gromov-Wasserstein optimum: the best matching of names to colours, by their distances alone.

The iterations are those of POT's `gromov_wasserstein` and `entropic_gromov_wasserstein`, and POT
solves each step. They are quicker here for two reasons. The colours' distances come as the product
of two thin matrices, so a gradient needs no n × n × n product. And each step starts from the dual
potentials of the one before.
"""

from dataclasses import dataclass

import numpy as np

from colortools.alignment.distances import Metric, cosine, distances, mean
from colortools.alignment.transport import rescaled
from colortools.arrays import Floats

_MOST_STEPS = 1000
# This is POT's default for the relative fall in cost at which the exact search stops.
_COST_TOLERANCE = 1e-9
# An entropic search has converged when the plan's marginals are off by less than _MOST_MISPLACED of
# the mass, and its last step moved less than _MOST_MOVED of it.
_MOST_MISPLACED, _MOST_MOVED = 1e-3, 1e-5
_SINKHORN_ROUNDS = 50
# Sinkhorn's method takes exp(-cost / epsilon), which must not underflow for a whole column.
_MOST_EXPONENT = 100


@dataclass
class Matching:
    """A matching in which name i sends the mass `plan[i, j]` to the colour of name j.

    `share` is the share of names that send most to their own colour, and `chance` is that share in
    a random matching.
    """

    plan: Floats
    cost: float
    converged: bool
    share: float
    chance: float


def best_matching(
    vectors: Floats,
    colors: Floats,
    metric: Metric,
    seed: int = 0,
    epsilon: float | None = None,
    starts: int = 1,
) -> Matching:
    """Search for the cheapest matching from several starts.

    The first start is the uniform plan, as in POT, and the others are random matchings.
    """
    count, random = len(colors), np.random.default_rng(seed)
    # The colours are shuffled, so that no tie is settled in favour of the true pairing.
    order = random.permutation(count)
    problem = _Problem(vectors, colors[order], metric)

    def search(number: int) -> tuple[Floats, bool]:
        start = random.permutation(np.eye(count)) if number else np.full((count, count), 1 / count)
        return _entropic(problem, start, epsilon) if epsilon else _exact(problem, start)

    # A search that converged wins over any that did not.
    plan, converged = min(
        map(search, range(starts)), key=lambda found: (not found[1], problem.cost(found[0]))
    )
    is_own = distances(colors, metric) == 0
    matched_colors = order[plan.argmax(axis=1)]
    share = is_own[np.arange(count), matched_colors].mean()
    in_order = plan[:, order.argsort()] / count
    return Matching(in_order, problem.cost(plan), converged, float(share), mean(is_own))


class _Problem:
    """The cost of a plan and its gradient. Each row and column of a plan sums to 1 here."""

    def __init__(self, vectors: Floats, colors: Floats, metric: Metric) -> None:
        self._text = rescaled(distances(vectors, cosine).astype(np.float64), metric)
        left, self._right = metric(colors)
        color = left @ self._right.T
        self._left = left if metric is cosine else left / (mean(color) or 1)
        self._mean_squares = mean(self._text**2) + mean(rescaled(color, metric) ** 2)

    def cost(self, plan: Floats) -> float:
        return max(self._mean_squares - 2 * self.agreement(plan), 0)

    def agreement(self, plan: Floats) -> float:
        """Average the product of two names' distance and that of the colours they are sent to."""
        return float(np.vdot(self._text @ (plan @ self._left), plan @ self._right)) / plan.size

    def gradient(self, plan: Floats) -> Floats:
        """Compute the cost's gradient on POT's scale, up to a constant in each row and column."""
        gradient: Floats = (self._text @ (plan @ self._left) * (-4 / len(plan))) @ self._right.T
        return gradient


def _exact(problem: _Problem, plan: Floats) -> tuple[Floats, bool]:
    """Search by conditional gradient. Return the plan, and whether the search converged."""
    import ot

    ones, zeros, potentials = np.ones(len(plan)), np.zeros(len(plan)), np.zeros(len(plan))
    least_fall = _COST_TOLERANCE * problem.cost(plan)
    for _ in range(_MOST_STEPS):
        costs = _reduced(problem.gradient(plan), potentials)
        best, log = ot.emd(ones, ones, costs, 2**62, log=True, potentials_init=(zeros, zeros))
        potentials += log["v"]
        # The cost is a parabola along the line from `plan` to `best`. Its minimum can lie before
        # `best` only if the distances come from people's ratings.
        direction = best - plan
        slope = float(np.vdot(costs, direction)) / len(plan)
        curvature = -2 * problem.agreement(direction)
        step = min(max(-slope / (2 * curvature), 0), 1) if curvature > 0 else 1
        plan = best if step == 1 else plan + step * direction
        if -(slope * step + curvature * step**2) <= least_fall:
            return plan, True
    return plan, False


def _entropic(problem: _Problem, plan: Floats, epsilon: float) -> tuple[Floats, bool]:
    """Search by projected gradient (Peyré et al. 2016).

    Return the plan, and whether it converged.
    """
    import ot

    ones, potentials = np.ones(len(plan)), np.zeros(len(plan))
    for _ in range(_MOST_STEPS):
        costs = _reduced(problem.gradient(plan), potentials)
        excess = np.maximum(costs.min(axis=0) - _MOST_EXPONENT * epsilon, 0)
        costs -= excess
        # The costs are transposed, since POT's first round keeps only the potentials of its rows.
        transposed, log = ot.sinkhorn(
            ones, ones, costs.T, epsilon, numItermax=_SINKHORN_ROUNDS, log=True, warn=False
        )
        potentials += excess + epsilon * np.log(log["u"])
        # A small epsilon takes many rounds. Until the mass adds up, the same step is tried again.
        misplaced = np.abs(transposed.sum(axis=0) - 1).mean()
        if misplaced < _MOST_MISPLACED:
            before, plan = plan, transposed.T
            if np.abs(plan - before).sum(axis=1).mean() < _MOST_MOVED:
                return plan, True
    return plan, False


def _reduced(costs: Floats, potentials: Floats) -> Floats:
    """Subtract the columns' potentials and then each row's least cost, in place.

    The best plan stays the same.
    """
    costs -= potentials
    costs -= costs.min(axis=1, keepdims=True)
    return costs
