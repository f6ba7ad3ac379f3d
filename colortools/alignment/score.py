"""A score with its interval, its control and its p-value."""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Literal, Self

from colortools.errors import ColortoolsError
from colortools.student import student_95, upper_tail

LEAST_NAMES = 10
# What 999 shuffles can show. The tails of an approximation are trusted no further.
LEAST_P_VALUE = 0.001


@dataclass
class Estimate(ABC):
    """A figure that knows how each name moves it, so that two on the same names can be paired."""

    value: float

    @abstractmethod
    def error(self) -> tuple[float, float]:
        """The standard error, and its degrees of freedom."""

    @abstractmethod
    def minus(self, other: Self) -> "Estimate": ...

    def interval(self) -> tuple[float, float]:
        """95%, by Student's t."""
        error, freedom = self.error()
        half = student_95(freedom) * error
        return self.value - half, self.value + half

    def p_value(self, sides: Literal[1, 2]) -> float:
        """Of the hypothesis that the figure is 0. With one side, only more than 0 counts."""
        error, freedom = self.error()
        t = self.value / max(error, 1e-9)
        return max(sides * upper_tail(t if sides == 1 else abs(t), freedom), LEAST_P_VALUE)


@dataclass
class Score:
    """`low` and `high` bound a 95% interval. `control` is the score with the names shuffled."""

    score: float
    low: float
    high: float
    control: float
    p_value: float
    estimate: Estimate = field(repr=False)

    @classmethod
    def of(
        cls, estimate: Estimate, control: float, p_value: float, span: tuple[float, float]
    ) -> Self:
        """`span` is the least and the most that the score can be."""
        low, high = estimate.interval()
        score, low, high = (min(max(x, span[0]), span[1]) for x in (estimate.value, low, high))
        return cls(score, low, high, control, p_value, estimate)

    def minus(self, other: "Score") -> "Score":
        """The paired difference, with the p-value of there being none."""
        difference = self.estimate.minus(other.estimate)
        control = self.control - other.control
        return Score.of(difference, control, difference.p_value(sides=2), (-math.inf, math.inf))


def check_enough(names: int) -> None:
    if names < LEAST_NAMES:
        raise ColortoolsError(f"too few rows: {names} distinct names, and {LEAST_NAMES} needed")
