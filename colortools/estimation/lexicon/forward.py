"""The network that reads a name's words, in NumPy. `network.py` is the same in torch."""

import itertools
from collections.abc import Sequence

import numpy as np

from colortools.arrays import Floats, Ints
from colortools.estimation.cells import softmax
from colortools.estimation.exact import ExactLayer
from colortools.estimation.lexicon.vocabulary import Blend
from colortools.estimation.modelfile import Arrays, table_rows

ROLES = 5


def roles(lengths: Ints) -> Ints:
    """For each word of each name: 0 alone, 1 last, 2 first of two, 3 first of more, 4 inside."""
    length = np.repeat(lengths, lengths)
    place = np.arange(len(length)) - np.repeat(np.cumsum(lengths) - lengths, lengths)
    return np.select([length == 1, place == length - 1, length == 2, place == 0], [0, 1, 2, 3], 4)


class Forward:
    """`blends` stand for the word numbers past the end of the table."""

    def __init__(self, arrays: Arrays, blends: Sequence[Blend] = ()) -> None:
        self._arrays, self._blends = arrays, blends
        self._hidden = ExactLayer(arrays["hidden.weight"])
        self._output = ExactLayer(arrays["output.weight"])

    def shares(self, names: Sequence[Sequence[int]]) -> Floats:
        """(n, k) over the cells, for names as word numbers. A name with none gets even shares."""
        wordless = [not ids for ids in names]
        shares = self._shares([ids or (0,) for ids in names])
        shares[wordless] = 1 / shares.shape[1]
        return shares

    def _shares(self, names: Sequence[Sequence[int]]) -> Floats:
        weights = self._arrays
        lengths = np.fromiter(map(len, names), np.intp)
        role = roles(lengths)
        vectors = self._vectors(np.fromiter(itertools.chain.from_iterable(names), np.intp))
        # The table's first columns say how loudly a word speaks in each part of the rest.
        heads = weights["role_gates"].shape[1]
        gates = np.exp(np.clip(vectors[:, :heads] + weights["role_gates"][role], -15, 15))
        values = vectors[:, heads:] * weights["role_scales"][role]
        gated = values.reshape(len(role), heads, -1) * gates[..., None]
        starts = np.cumsum(lengths) - lengths
        pooled = run_sums(gated, starts, lengths)
        pooled /= run_sums(gates, starts, lengths)[..., None]
        inputs = np.hstack([pooled.reshape(len(names), -1), run_sums(values, starts, lengths)])
        inputs[:, values.shape[1] :] /= np.sqrt(lengths, dtype=np.float32)[:, None]
        hidden = np.maximum(self._hidden(inputs) + weights["hidden.bias"], 0)
        return softmax(self._output(hidden) + weights["output.bias"])

    def _vectors(self, ids: Ints) -> Floats:
        size = len(self._arrays["table"])
        vectors = table_rows(self._arrays, np.minimum(ids, size - 1))
        for place in np.flatnonzero(ids >= size):
            vectors[place] = sum(
                weight * table_rows(self._arrays, number)
                for number, weight in self._blends[ids[place] - size]
            )
        return vectors


def run_sums(rows: Floats, starts: Ints, lengths: Ints) -> Floats:
    """Over runs of rows, such as a name's words. Several times as fast as np.add.reduceat."""
    # Longest first, so that each place adds to a slice.
    order = np.argsort(-lengths, kind="stable")
    starts, sums = starts[order], rows[starts[order]]
    reaching = len(lengths) - np.cumsum(np.bincount(lengths))
    for place in range(1, lengths.max()):
        sums[: reaching[place]] += rows[starts[: reaching[place]] + place]
    return sums[np.argsort(order)]
