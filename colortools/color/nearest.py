"""Exact nearest neighbours by CIEDE2000.

CIEDE2000 breaks the triangle inequality, so no ordinary index serves. This one is a k-d tree in Lab
that skips a box only where `least_delta_e` proves all of it too far. It is slowest, about as slow
as comparing every pair, for queries that lie far from a tight bunch of colours. It stands in for
scikit-image's CIEDE2000 on every pair because on long lists it is hundreds of times as fast.
"""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import TypeAlias

import numpy as np

from colortools.arrays import Floats, Ints, runs
from colortools.color.difference import delta_e, least_delta_e

# These arrays hold each pair's query number, colour number and distance.
Pairs: TypeAlias = tuple[Ints, Ints, Floats]

# One step handles this many pairs, so that its arrays stay in the processor's cache.
_STEP = 8192
# This allowance covers rounding errors. The true distance later drops any pair that it lets in.
_SLACK = 1e-6
_BRANCHES = 4


class ColorIndex:
    """An index of Lab colours of shape (n, 3). Of equally near colours, the earlier row wins."""

    def __init__(self, lab: Floats) -> None:
        self._size = len(lab)
        self._colors, which = _distinct(lab)
        # The rows are sorted so that those of each distinct colour make one run.
        self._rows = np.argsort(which, kind="stable")
        self._copies = np.bincount(which)
        self._starts = np.cumsum(self._copies) - self._copies

    def nearest(
        self, queries: Floats, count: int = 1, limit: float = math.inf
    ) -> tuple[Ints, Floats]:
        """Find the rows and distances of each query's nearest colours, the nearest first.

        Both arrays have the shape (len(queries), min(count, n)). Past `limit` the row is -1 and the
        distance infinite.
        """
        count = min(count, self._size)
        queries, which = _distinct(queries)
        rows = np.full((len(queries), count), -1)
        distances = np.full(rows.shape, np.inf)
        if rows.size:
            radii = np.minimum(self._tree.radii(queries, count), limit)
            for pairs in self._tree.search(queries, radii):
                query, row, distance = self._as_rows(pairs, count)
                rank = np.arange(len(query)) - np.searchsorted(query, query)
                best = rank < count
                rows[query[best], rank[best]] = row[best]
                distances[query[best], rank[best]] = distance[best]
        return rows[which], distances[which]

    def within(self, queries: Floats, limit: float) -> Pairs:
        """Find every pair that is at most `limit` apart, in order of query, distance and row."""
        found: list[Pairs] = [(np.empty(0, int), np.empty(0, int), np.empty(0))]
        if self._size and len(queries):
            searched = self._tree.search(queries, np.full(len(queries), limit))
            found += [self._as_rows(pairs, self._size) for pairs in searched]
        query, row, distance = map(np.concatenate, zip(*found, strict=True))
        return query, row, distance

    @cached_property
    def _tree(self) -> "_Tree":
        return _Tree(self._colors)

    def _as_rows(self, pairs: Pairs, most: int) -> Pairs:
        """Replace each distinct colour by its first `most` rows, and sort the pairs."""
        query, color, distance = pairs
        pair, places = runs(self._starts[color], np.minimum(self._copies[color], most))
        query, row, distance = query[pair], self._rows[places], distance[pair]
        order = np.lexsort((row, distance, query))
        return query[order], row[order], distance[order]


class _Tree:
    """A k-d tree, held as colours in an order such that each run of 4, 16, 64... is a box."""

    def __init__(self, colors: Floats) -> None:
        self._order = np.arange(len(colors))
        self._points = np.ascontiguousarray(colors.T)
        # Both lists go from the root down. A level has its boxes' low and high corners, of shape
        # (3, boxes). A split has the axis along which each box is halved, and where.
        self._levels: list[tuple[Floats, Floats]] = []
        self._splits: list[tuple[Ints, Floats]] = []
        size = 1
        while size < len(colors):
            size *= _BRANCHES
        while size > 1:
            self._levels.append(self._halve(size))
            self._halve(size // 2)
            size //= _BRANCHES
        self._levels.append((self._points, self._points))

    def _halve(self, size: int) -> tuple[Floats, Floats]:
        """Sort each run of `size` colours along its box's longest side, and give the corners."""
        places = np.arange(len(self._order))
        box, starts = places // size, places[::size]
        low = np.minimum.reduceat(self._points, starts, axis=1)
        high = np.maximum.reduceat(self._points, starts, axis=1)
        # Lightness counts about twice as much as a and b do.
        axis = ((high - low) * [[2], [1], [1]]).argmax(axis=0)
        along = self._points[axis[box], places]
        order = np.argsort(box * (np.ptp(along) + 1) + along)
        self._order, self._points = self._order[order], self._points.take(order, axis=1)
        # A last run that fills only its first half is not split.
        cuts = np.append(along[order][size // 2 :: size], np.inf)
        self._splits.append((axis, cuts))
        return low, high

    def radii(self, queries: Floats, count: int) -> Floats:
        """Find for each query a distance within which `count` colours are sure to lie."""
        total = len(self._order)
        if count > total:
            return np.full(len(queries), np.inf)
        place, each = np.zeros(len(queries), int), np.arange(len(queries))
        for axis, cuts in self._splits:
            place = 2 * place + (queries[each, axis[place]] >= cuts[place])
        width = min(total, 8 + 4 * count)
        starts = np.clip(place - width // 2, 0, total - width)
        radii, step = np.empty(len(queries)), max(1, _STEP // width)
        for first in range(0, len(queries), step):
            part = slice(first, first + step)
            around = self._points.T[starts[part, None] + np.arange(width)]
            distances = delta_e(queries[part, None], around)
            radii[part] = np.partition(distances, count - 1)[:, count - 1] + _SLACK
        return radii

    def search(self, queries: Floats, radii: Floats) -> Iterator[Pairs]:
        """Yield the pairs within each query's radius. All of a query's pairs come together."""
        channels = np.ascontiguousarray(queries.T)
        waiting = [(0, np.arange(len(queries)), np.zeros(len(queries), int))]
        while waiting:
            level, query, box = waiting.pop()
            if len(query) > _STEP and query[0] < query[-1]:
                half = np.searchsorted(query, (query[0] + query[-1]) // 2, "right")
                waiting += [(level, query[half:], box[half:]), (level, query[:half], box[:half])]
                continue
            low, high = (corner.take(box, axis=1) for corner in self._levels[level])
            near = least_delta_e(channels.take(query, axis=1), low, high) <= radii[query] + _SLACK
            query, box = query[near], box[near]
            if level + 1 < len(self._levels):
                children = (box[:, None] * _BRANCHES + np.arange(_BRANCHES)).ravel()
                exists = children < self._levels[level + 1][0].shape[1]
                waiting.append((level + 1, query.repeat(_BRANCHES)[exists], children[exists]))
            else:
                distance = delta_e(queries[query], self._points.T[box])
                near = distance <= radii[query]
                yield query[near], self._order[box[near]], distance[near]


def _distinct(lab: Floats) -> tuple[Floats, Ints]:
    """Return the distinct colours, and which of them each row has."""
    lab = np.ascontiguousarray(lab, np.float64)
    _, first, which = np.unique(lab.view("V24").ravel(), return_index=True, return_inverse=True)
    return lab[first], which
