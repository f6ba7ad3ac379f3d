"""The paper's networks in NumPy. `torch_network.py` is the same in torch."""

from collections.abc import Mapping, Sequence

import numpy as np

from colortools.arrays import Floats, Ints
from colortools.estimation.families import Families
from colortools.estimation.gamut_cells import shipped_cells, softmax
from colortools.estimation.modelfile import Arrays, table_rows, unpack_texts
from colortools.estimation.prediction import BINS, Prediction
from colortools.estimation.white2019.base import PaperModel
from colortools.estimation.white2019.histograms import MIDDLES, HsvDistributions, from_circular
from colortools.estimation.white2019.tokens import tokenize
from colortools.names.parse.parser import Color

FILTER_WIDTHS = (1, 2, 3, 4, 5)
# No kernel of the mixture is narrower than four bins, so it cannot learn which bins 8-bit
# colours land in.
NARROWEST, WIDEST = 4 / BINS, 0.6
# The mixture head is an ensemble of this many members, which err differently on new names.
MEMBERS = 5
MOST_TOKENS = 32
# These tokens are not words by themselves.
_MARKS = ("-", "'s", "ish", "y")


def read_tokens(name: str, ids: Mapping[str, int]) -> tuple[list[str], list[str]]:
    """Give the tokens that have vectors, and the words that have none."""
    tokens = tokenize(name)
    found = [token for token in tokens if token in ids][-MOST_TOKENS:]
    unknown = [token for token in tokens if token not in ids and token not in _MARKS]
    has_word = any(token not in _MARKS for token in found)
    return found if has_word else [], unknown


def padded(names: Sequence[Sequence[int]]) -> tuple[Ints, Ints]:
    """Give a matrix with a row of token numbers for each name, and the names' lengths.

    Each row is padded with -1, which is the end token, and has at least one.
    """
    lengths = np.array([len(ids) for ids in names])
    tokens = np.full((len(names), lengths.max() + 1), -1)
    tokens[np.arange(tokens.shape[1]) < lengths[:, None]] = [i for ids in names for i in ids]
    return tokens, lengths


class NetworkModel(PaperModel):
    # The mixture's kernels take over a megabyte a name.
    names_at_once = 64

    def __init__(self, arrays: Arrays, encoder: str, head: str) -> None:
        # In float32, a matrix product would round a name differently at each place in a batch.
        self._weights = {
            key: array.astype(np.float64) if array.dtype == np.float32 else array
            for key, array in arrays.items()
        }
        self._head = head
        encoders = {"sowe": self._sum, "cnn": self._cnn, "gru": self._gru, "lstm": self._lstm}
        self._encode = encoders[encoder]
        self._ids = {word: row for row, word in enumerate(unpack_texts(arrays["words"]))}
        self.has_distributions = head != "point"
        self.cells = shipped_cells()

    def tokens(self, text: str) -> tuple[list[str], list[str]]:
        return read_tokens(text, self._ids)

    def outputs(self, names: Sequence[Sequence[int]]) -> Floats:
        tokens, lengths = padded(names)
        vectors = table_rows(self._weights, tokens) * (tokens >= 0)[..., None]
        hidden = self._linear("hidden", self._encode(vectors, lengths))
        if "summed.weight" in self._weights:
            hidden = np.hstack([hidden, self._linear("summed", vectors.sum(axis=1))])
        hidden = np.maximum(hidden, 0)
        if self._head != "mixture":
            return self._linear("output", hidden)
        members = zip(np.hsplit(hidden, MEMBERS), self._weights["output.weight"], strict=True)
        outputs: Floats = np.hstack([h @ w.T for h, w in members]) + self._weights["output.bias"]
        return outputs

    def predict(self, colors: Sequence[Color], families: Families) -> Prediction:
        names = [[self._ids[token] for token in color.words] for color in colors]
        outputs = self.outputs(names)
        if self._head == "point":
            features = np.hstack([np.tanh(outputs[:, :2]), _sigmoid(outputs[:, 2:])])
            return Prediction(from_circular(features))
        if self._head == "histogram":
            distributions = HsvDistributions(softmax(outputs.reshape(-1, 1, 3, BINS)))
        else:
            distributions = _mixture(outputs.reshape(len(names), -1, 7).astype(np.float32))
        return Prediction(distributions.mean(), distributions)

    def _linear(self, layer: str, inputs: Floats) -> Floats:
        weight, bias = self._weights[f"{layer}.weight"], self._weights[f"{layer}.bias"]
        outputs: Floats = inputs @ weight.T + bias
        return outputs

    def _sum(self, vectors: Floats, lengths: Ints) -> Floats:
        total: Floats = vectors.sum(axis=1)
        return total

    def _cnn(self, vectors: Floats, lengths: Ints) -> Floats:
        """Max-pool each filter over windows that start at each token and are padded with zeros."""
        maxima = []
        for number, width in enumerate(FILTER_WIDTHS):
            extended = np.pad(vectors, ((0, 0), (0, width), (0, 0)))
            responses = []
            for start in range(lengths.max()):
                window = extended[:, start : start + width].reshape(len(lengths), -1)
                is_token = (start < lengths)[:, None]
                responses.append(self._linear(f"filters.{number}", window) * is_token)
            maxima.append(np.max(responses, axis=0).clip(0))
        return np.hstack(maxima)

    def _gates(self, inputs: Floats, state: Floats) -> tuple[Floats, Floats]:
        weights = self._weights
        return (
            inputs @ weights["cell.weight_ih_l0"].T + weights["cell.bias_ih_l0"],
            state @ weights["cell.weight_hh_l0"].T + weights["cell.bias_hh_l0"],
        )

    def _empty_state(self, count: int) -> Floats:
        return np.zeros((count, self._weights["cell.weight_hh_l0"].shape[1]))

    def _gru(self, vectors: Floats, lengths: Ints) -> Floats:
        state = self._empty_state(len(lengths))
        for step in range(vectors.shape[1]):
            given, held = (np.hsplit(gates, 3) for gates in self._gates(vectors[:, step], state))
            reset, keep = _sigmoid(given[0] + held[0]), _sigmoid(given[1] + held[1])
            new = (1 - keep) * np.tanh(given[2] + reset * held[2]) + keep * state
            state = np.where((step <= lengths)[:, None], new, state)
        return state

    def _lstm(self, vectors: Floats, lengths: Ints) -> Floats:
        state = memory = self._empty_state(len(lengths))
        for step in range(vectors.shape[1]):
            admit, keep, new, emit = np.hsplit(np.add(*self._gates(vectors[:, step], state)), 4)
            memory = _sigmoid(keep) * memory + _sigmoid(admit) * np.tanh(new)
            state = np.where((step <= lengths)[:, None], _sigmoid(emit) * np.tanh(memory), state)
        return state


def _mixture(outputs: Floats) -> HsvDistributions:
    """Turn outputs of shape (n, components, 7) into mixtures of Gaussians in HSV.

    The seven values of a component give its weight, its three means and its three widths.
    """
    means = np.concatenate([outputs[..., 1:2] / 4, _sigmoid(outputs[..., 2:4])], axis=2)
    widths = NARROWEST * (WIDEST / NARROWEST) ** _sigmoid(outputs[..., 4:])
    offsets = MIDDLES.astype(np.float32) - means[..., None]
    offsets[:, :, 0] -= np.rint(offsets[:, :, 0])
    kernels = softmax(-0.5 * (offsets / widths[..., None]) ** 2)
    weights = softmax(outputs[..., 0].reshape(len(outputs), MEMBERS, -1)) / MEMBERS
    return HsvDistributions(kernels, weights.reshape(len(outputs), -1))


def _sigmoid(values: Floats) -> Floats:
    result: Floats = 0.5 + 0.5 * np.tanh(values / 2)
    return result
