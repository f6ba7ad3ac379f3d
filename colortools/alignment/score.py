"""A score with its interval, its control and its p-value."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Literal, Self

from scipy.special import stdtr, stdtrit

from colortools.errors import ColortoolsError

LEAST_NAMES = 10
# This is the least that 999 shuffles can give. P-values from Student's t are cut off there too.
LEAST_P_VALUE = 0.001


@dataclass
class Statistic(ABC):
    """A value with each name's influence on it, which allows a paired test of two such values."""

    value: float

    @abstractmethod
    def error(self) -> tuple[float, float]:
        """Return the standard error, and its degrees of freedom."""

    @abstractmethod
    def minus(self, other: Self) -> "Statistic": ...

    def interval(self) -> tuple[float, float]:
        """Return the 95% interval, by Student's t."""
        error, dof = self.error()
        half = float(stdtrit(dof, 0.975)) * error
        return self.value - half, self.value + half

    def p_value(self, sides: Literal[1, 2]) -> float:
        """Test the hypothesis that the value is 0. With one side, only a value above 0 counts."""
        error, dof = self.error()
        t = self.value / max(error, 1e-9)
        tail = float(stdtr(dof, -t if sides == 1 else -abs(t)))
        return max(sides * tail, LEAST_P_VALUE)


@dataclass
class Score:
    """A score with its 95% interval. `control` is the score with the names shuffled."""

    score: float
    low: float
    high: float
    control: float
    p_value: float
    statistic: Statistic = field(repr=False)

    @classmethod
    def of(
        cls, statistic: Statistic, control: float, p_value: float, span: tuple[float, float]
    ) -> Self:
        """Make a score, with its value and interval clipped to `span`, its possible range."""
        low, high = statistic.interval()
        score, low, high = (min(max(x, span[0]), span[1]) for x in (statistic.value, low, high))
        return cls(score, low, high, control, p_value, statistic)

    def minus(self, other: "Score") -> "Score":
        """Return the paired difference, with the two-sided p-value for a difference of 0."""
        difference = self.statistic.minus(other.statistic)
        control = self.control - other.control
        return Score.of(difference, control, difference.p_value(sides=2), (-math.inf, math.inf))


def check_enough(names: int) -> None:
    if names < LEAST_NAMES:
        raise ColortoolsError(f"too few rows: {names} distinct names, and {LEAST_NAMES} needed")
