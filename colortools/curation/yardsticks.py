"""The makers' lists that a report compares a list with. data-build/yardsticks.py measures them."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from colortools.records.record import Record

YARDSTICKS = Path(__file__).parent.parent / "data" / "yardsticks.json"
COMPARED = (
    "n",
    "information",
    "vague",
    "misfits",
    "typos",
    "duplicates",
    "crowded",
    "coverage",
    "concreteness",
    "subjectivity",
)
# Each yardstick's title, and the percentile of the makers' lists that it stands for.
_PERCENTILES = {"makers' low": 10, "makers' median": 50, "makers' high": 90}


@cache
def makers_lists() -> list[Record]:
    """Load the figures of each list, as scored by a model that had not seen its maker."""
    return list(json.loads(YARDSTICKS.read_text(encoding="utf-8")))


def percentile_of(information: float) -> int:
    """Return the share of the makers' lists that have less information, from 0 to 100."""
    lower = [each["information"] < information for each in makers_lists()]
    return round(100 * sum(lower) / len(lower))


def yardsticks() -> list[Record]:
    """Return three made-up lists, whose figures are low, typical and high among the makers'."""
    return [
        {"list": title, **{key: _figure_at(key, percentile) for key in COMPARED}}
        for title, percentile in _PERCENTILES.items()
    ]


@cache
def _figure_at(key: str, percentile: int) -> float:
    values = [each[key] for each in makers_lists() if each[key] is not None]
    figure: float = np.percentile(values, percentile, method="nearest").item()
    return figure
