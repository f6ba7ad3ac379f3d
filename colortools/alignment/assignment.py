"""A cheap one-to-one matching, for a series of price tables that change little."""

import lap
import numpy as np

from colortools.arrays import Floats, Ints

# Pairs a row, on average.
_SHORTLIST = 64
# As shares of the prices' spread. A later table starts warm, and needs only the last.
_TEMPERATURES = (1, 0.3, 0.1, 0.03, 0.015)
_BALANCINGS = 24
_RELAXATION = 1.6


def cheaper_match(
    prices: Floats, match: Ints, column_prices: Floats | None = None
) -> tuple[Ints, Floats]:
    """Each row's column, at no more cost than `match`; and column prices for the next call.

    Taking a price off a whole column changes no matching. With nearly the right ones taken off, the
    cheapest matching lies among the cheapest few pairs, and only those are searched.
    """
    count = len(prices)
    if column_prices is None:
        column_prices = _balance(prices, prices.mean(axis=0), _TEMPERATURES[:-1])
    column_prices = _balance(prices, column_prices, _TEMPERATURES[-1:])
    excess = _excess(prices, column_prices)
    some_rows = excess[:: count // 100 + 1]
    listed = excess <= np.quantile(some_rows, min(_SHORTLIST / count, 1))
    listed[np.arange(count), match] = True
    pairs = np.flatnonzero(listed)
    costs = excess.take(pairs).astype(np.float64)
    row_starts = np.searchsorted(pairs, np.arange(count + 1) * count)
    found = lap.lapmod(
        count, costs / (costs.max() or 1), row_starts, pairs % count, return_cost=False
    )
    return found[0].astype(np.intp), column_prices


def _balance(prices: Floats, column_prices: Floats, temperatures: tuple[float, ...]) -> Floats:
    """Better column prices, by Sinkhorn's method."""
    some_rows = prices[:: len(prices) // 100 + 1]
    spread = float((some_rows - some_rows.mean(axis=0)).std(axis=1).mean())
    for temperature in [share * spread for share in temperatures if spread > 0]:
        excess = _excess(prices, column_prices)
        least = excess.min(axis=0)
        excess -= least
        excess *= -1 / temperature
        # Smaller odds would be slow to multiply, and could overflow the balance.
        odds = np.exp(np.maximum(excess, -25, out=excess), out=excess)
        rows: Floats = np.ones(len(prices), np.float32)
        columns: Floats = rows
        for _ in range(_BALANCINGS):
            rows = rows / (rows * (odds @ columns)) ** _RELAXATION
            columns = columns / (columns * (rows @ odds)) ** _RELAXATION
        column_prices = column_prices + least + temperature * np.log(columns)
    return column_prices


def _excess(prices: Floats, column_prices: Floats) -> Floats:
    excess = prices - column_prices
    excess -= excess.min(axis=1, keepdims=True)
    return excess
