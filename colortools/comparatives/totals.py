"""The mean reciprocal rank of many pairs, with its baselines and its interval."""

import math
from collections import defaultdict
from collections.abc import Hashable, Sequence

import numpy as np

from colortools.arrays import Floats
from colortools.records.intervals import wilson_interval


def expected_reciprocal_rank(scores: Floats, gold: Sequence[int]) -> float:
    """Give the best gold label's reciprocal rank, averaged over all orders of tied scores."""
    of_gold = scores[gold].tolist()
    best = max(of_gold)
    ahead, tied = int(np.count_nonzero(scores > best)), int(np.count_nonzero(scores == best))
    hits = of_gold.count(best)
    # For each place among the tied scores, count the ways to arrange the gold labels so that the
    # first of them stands at that place.
    ways = (math.comb(tied - place, hits - 1) for place in range(1, tied + 1))
    orders = math.comb(tied, hits)
    return sum(count / orders / (ahead + place) for place, count in enumerate(ways, 1))


def interval(ranks: Floats, pairs: Sequence[tuple[Hashable, Hashable]]) -> tuple[float, float]:
    """Give the 95% interval for the mean of the reciprocal `ranks`, taking the names as a sample.

    Pairs that share a name are not independent, so 1,000 pairs of 50 names say much less than 1,000
    pairs of 2,000. The variance allows for that, and sets the sample size of a Wilson interval,
    which stays within 0..1.
    """
    mean, names = float(ranks.mean()), len({name for pair in pairs for name in pair})
    units = min(len(ranks), names)
    if units < 2:
        return 0.0, 1.0
    variance, binomial_variance = _variance(ranks - mean, pairs), mean * (1 - mean)
    # If every rank is the same the variance is 0, which a few pairs cannot prove. The size is then
    # the number of pairs that could be free of shared names.
    size = binomial_variance / variance if variance > 1e-12 else min(len(ranks), names / 2)
    return wilson_interval(mean, size, units)


def _variance(errors: Floats, pairs: Sequence[tuple[Hashable, Hashable]]) -> float:
    """Estimate the variance of the mean by a jackknife over names.

    That counts each pair's own variance twice, so a jackknife over pairs is subtracted.
    """
    by_name, by_pair = defaultdict(list), defaultdict(list)
    for pair, error in zip(pairs, errors.tolist(), strict=True):
        by_pair[frozenset(pair)].append(error)
        for name in frozenset(pair):
            by_name[name].append(error)
    count = len(errors)
    over_names, over_pairs = (
        sum((sum(group) / (count - len(group))) ** 2 for group in groups if len(group) < count)
        for groups in (by_name.values(), by_pair.values())
    )
    return max(over_names - over_pairs, over_pairs)
