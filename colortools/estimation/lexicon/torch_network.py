"""The lexicon model in torch. `numpy_network.py` is the same in NumPy."""

import itertools
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from colortools.estimation.lexicon.numpy_network import ROLES, roles
from colortools.estimation.modelfile import Arrays, quantise

HEADS, WIDTH, HIDDEN = 8, 112, 224
HIDDEN_DROPOUT = 0.1
# Any one word occurs in few training steps, so its offset must learn faster than the layers do.
_OFFSET_GAIN = 5


class WordVectors(nn.Module):
    """Turns word numbers into vectors. `features` has a row for each word of the vocabulary."""

    features: Tensor


class TableWithOffsets(WordVectors):
    """A fixed table of word vectors, plus a learned offset for each word in `trained`."""

    def __init__(self, table: Tensor, trained: Sequence[int] = ()) -> None:
        super().__init__()
        self.features = table
        self.slots = torch.zeros(len(table), dtype=torch.long, device=table.device)
        self.slots[list(trained)] = torch.arange(1, len(trained) + 1, device=table.device)
        self.offsets = nn.Embedding(len(trained) + 1, table.shape[1], padding_idx=0)
        nn.init.zeros_(self.offsets.weight)

    def forward(self, ids: Tensor) -> Tensor:
        vectors: Tensor = self.features[ids] + _OFFSET_GAIN * self.offsets(self.slots[ids])
        return vectors


class LexiconNetwork(nn.Module):
    def __init__(self, words: WordVectors, cells: int, trades: int, dropout: float) -> None:
        super().__init__()
        self.words = words
        self.role_gates = nn.Parameter(torch.zeros(ROLES, HEADS))
        self.role_scales = nn.Parameter(torch.ones(ROLES, WIDTH))
        self.drop = nn.Dropout(dropout)
        self.hidden = nn.Linear(2 * WIDTH, HIDDEN)
        self.output = nn.Linear(HIDDEN, cells)
        self.trade_hidden = nn.Parameter(torch.zeros(trades, HIDDEN))
        self.trade_output = nn.Parameter(torch.zeros(trades, cells))

    def forward(
        self, names: Sequence[Sequence[int]], trades: Tensor | int = 0, shift: Tensor | float = 0
    ) -> Tensor:
        """Give the cells' logits, as (names, cells).

        `shift` is added to the hidden layer. Training uses it for the bias of each name's source.
        """
        device = self.role_gates.device
        lengths = np.array([len(ids) for ids in names])
        role = torch.as_tensor(roles(lengths), device=device)
        owner = torch.as_tensor(np.repeat(np.arange(len(names)), lengths), device=device)
        vectors = self.words(torch.tensor(list(itertools.chain(*names)), device=device))

        def sums(rows: Tensor) -> Tensor:
            return rows.new_zeros(len(names), *rows.shape[1:]).index_add(0, owner, rows)

        gates = (vectors[:, :HEADS] + self.role_gates.index_select(0, role)).clamp(-15, 15).exp()
        values = vectors[:, HEADS:] * self.role_scales.index_select(0, role)
        gated = values.view(len(role), HEADS, -1) * gates[..., None]
        pooled = sums(gated) / sums(gates)[..., None]
        roots = torch.tensor(lengths, dtype=values.dtype, device=device).sqrt()
        total = sums(values) / roots[:, None]
        hidden = self.hidden(torch.cat([pooled.flatten(1), total], dim=1))
        hidden = (hidden + self.trade_hidden[trades] + shift).relu()
        logits: Tensor = self.output(self.drop(hidden)) + self.trade_output[trades]
        return logits

    @torch.no_grad()
    def table(self) -> Tensor:
        """Give the vector of every word in the vocabulary."""
        self.eval()
        ids = torch.arange(len(self.words.features), device=self.role_gates.device)
        return torch.cat([self.words(part) for part in torch.split(ids, 4096)])

    def arrays(self) -> Arrays:
        state = self.state_dict()
        weights = {key: state[key].cpu().numpy() for key in state if not key.startswith("words.")}
        return {**weights, **quantise(self.table().cpu().numpy())}

    @classmethod
    def from_arrays(cls, words: WordVectors, arrays: Arrays, dropout: float) -> "LexiconNetwork":
        """Load a model file's weights, in eval mode, on the device of the words."""
        network = cls(words, len(arrays["volumes"]), len(arrays["trade_output"]), dropout)
        shared = arrays.keys() & network.state_dict().keys()
        network.load_state_dict({key: torch.tensor(arrays[key]) for key in shared}, strict=False)
        return network.to(words.features.device).eval()
