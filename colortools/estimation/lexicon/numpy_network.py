"""The network that reads a name's words, in NumPy. `torch_network.py` is the same in torch."""

import itertools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from colortools.arrays import Floats, Ints, Mask
from colortools.estimation.exact_product import ExactLayer
from colortools.estimation.gamut_cells import softmax
from colortools.estimation.modelfile import Arrays, table_rows

ROLES = 5
# The layers take this many names at a time, so that their arrays stay in the processor's cache.
_ROWS_IN_CACHE = 256


def roles(lengths: Ints) -> Ints:
    """Give each word its role: 0 alone, 1 last, 2 first of two, 3 first of more, or 4 inside."""
    length = np.repeat(lengths, lengths)
    place = np.arange(len(length)) - np.repeat(np.cumsum(lengths) - lengths, lengths)
    return np.select([length == 1, place == length - 1, length == 2, place == 0], [0, 1, 2, 3], 4)


class WordNumbers(NamedTuple):
    """The numbers of the words of n names, end to end, and how many words each name has."""

    numbers: Ints
    lengths: Ints

    @classmethod
    def of(cls, names: Sequence[Sequence[int]]) -> "WordNumbers":
        numbers = np.fromiter(itertools.chain.from_iterable(names), np.intp)
        return cls(numbers, np.fromiter(map(len, names), np.intp))

    def counts(self, is_counted: Mask) -> Ints:
        """Count in each name the words that the mask marks."""
        owners = np.repeat(np.arange(len(self.lengths)), self.lengths)
        return np.bincount(owners[is_counted], minlength=len(self.lengths))


class NumpyNetwork:
    """Attention pooling of a name's words, then two layers. Each trade has its own biases."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self._hidden = ExactLayer(arrays["hidden.weight"])
        self._output = ExactLayer(arrays["output.weight"])

    def shares(self, names: WordNumbers | Sequence[Sequence[int]], trade: int = 0) -> Floats:
        """Return (n, k) shares of the cells. A name with no words gets even shares."""
        ids, lengths = names if isinstance(names, WordNumbers) else WordNumbers.of(names)
        starts = np.cumsum(lengths) - lengths
        inputs = np.zeros((len(lengths), self._arrays["hidden.weight"].shape[1]), np.float32)
        for length in set(lengths.tolist()) - {0}:
            rows = np.flatnonzero(lengths == length)
            inputs[rows] = self._pooled(ids[starts[rows] + np.arange(length)[:, None]])
        hidden_bias = self._arrays["hidden.bias"] + self._arrays["trade_hidden"][trade]
        output_bias = self._arrays["output.bias"] + self._arrays["trade_output"][trade]
        shares = np.empty((len(lengths), len(output_bias)), np.float32)
        for start in range(0, len(lengths), _ROWS_IN_CACHE):
            part = slice(start, start + _ROWS_IN_CACHE)
            hidden = self._hidden(inputs[part])
            hidden += hidden_bias
            scores = self._output(np.maximum(hidden, 0, out=hidden))
            scores += output_bias
            softmax(scores, out=shares[part])
        shares[lengths == 0] = 1 / len(output_bias)
        return shares

    def _pooled(self, ids: Ints) -> Floats:
        """Pool each name's word vectors into their weighted mean and their sum, side by side.

        The names all have one length, and `ids` has a column for each.
        """
        length = len(ids)
        role = roles(np.array([length]))
        role_gates = self._arrays["role_gates"][role, None]
        vectors = table_rows(self._arrays, ids)
        # Attention pooling: a vector starts with a logit for each head, then has the heads' values.
        heads = role_gates.shape[-1]
        gates = np.exp(np.clip(vectors[..., :heads] + role_gates, -15, 15))
        gates /= gates.sum(axis=0)
        values = vectors[..., heads:] * self._arrays["role_scales"][role, None]
        mean = (values * gates.repeat(values.shape[-1] // heads, axis=-1)).sum(axis=0)
        return np.hstack([mean, values.sum(axis=0) / np.sqrt(np.float32(length))])
