"""The paper's networks in torch. `model.py` is the same in NumPy."""

import math
from collections.abc import Sequence

import torch
from torch import Tensor, nn

from colortools.estimation.prediction import BINS
from colortools.estimation.white2019.model import FILTER_WIDTHS, MEMBERS, NARROWEST, WIDEST, padded

_HIDDEN, _FILTERS, _COMPONENTS = 300, 64, 24
_OUTPUTS = {"point": 4, "histogram": 3 * BINS}
# The point and histogram heads have the paper's dropout. The mixture's narrow components need less.
_DROPOUT = {"point": 0.5, "histogram": 0.5, "mixture": 0.15}
# This many members of the mixture read the plain sum of the word vectors instead of the output of
# an order-aware encoder. The two kinds make different errors on new names, so their mean is better
# than either.
_SUMMING_MEMBERS = 3


class _Members(nn.Module):
    """An output layer for each member of the mixture, on that member's own hidden units."""

    def __init__(self) -> None:
        super().__init__()
        self.weight = nn.Parameter(0.003 * torch.randn(MEMBERS, 7 * _COMPONENTS, _HIDDEN))
        # The components start apart, round the hue circle.
        start = torch.zeros(MEMBERS, _COMPONENTS, 7)
        start[..., 1] = 4 * torch.arange(_COMPONENTS) / _COMPONENTS
        start[..., 2:4].normal_(0.5, 1.2)
        self.bias = nn.Parameter(start.flatten())

    def forward(self, hidden: Tensor) -> Tensor:
        outputs = torch.einsum("nmh,moh->nmo", hidden.view(-1, MEMBERS, _HIDDEN), self.weight)
        return outputs.flatten(1) + self.bias


class PaperNetwork(nn.Module):
    def __init__(self, vectors: Tensor, encoder: str, head: str) -> None:
        super().__init__()
        self.encoder = encoder
        # Token -1 takes the last row, which is the zero end token.
        self.vectors = nn.functional.pad(vectors, (0, 0, 0, 1))
        width = encoded = vectors.shape[1]
        if encoder == "cnn":
            self.filters = nn.ModuleList(nn.Linear(w * width, _FILTERS) for w in FILTER_WIDTHS)
            encoded = _FILTERS * len(FILTER_WIDTHS)
        elif encoder != "sowe":
            self.cell = (nn.GRU if encoder == "gru" else nn.LSTM)(width, _HIDDEN, batch_first=True)
            encoded = _HIDDEN
        self.drop = nn.Dropout(_DROPOUT[head])
        members = MEMBERS if head == "mixture" else 1
        summing = _SUMMING_MEMBERS if head == "mixture" and encoder != "sowe" else 0
        self.hidden = nn.Linear(encoded, _HIDDEN * (members - summing))
        self.summed = nn.Linear(width, _HIDDEN * summing) if summing else None
        self.output = _Members() if head == "mixture" else nn.Linear(_HIDDEN, _OUTPUTS[head])

    def forward(self, names: Sequence[Sequence[int]]) -> Tensor:
        tokens, lengths = (torch.as_tensor(each) for each in padded(names))
        tokens = tokens.to(self.vectors.device)
        if self.encoder == "sowe":
            encoded = self.vectors[tokens].sum(dim=1)
        elif self.encoder == "cnn":
            encoded = self._convolved(tokens)
        else:
            packed = nn.utils.rnn.pack_padded_sequence(
                self.vectors[tokens], lengths + 1, batch_first=True, enforce_sorted=False
            )
            state = self.cell(packed)[1]
            encoded = (state if self.encoder == "gru" else state[0])[0]
        hidden = self.hidden(encoded)
        if self.summed:
            hidden = torch.cat([hidden, self.summed(self.vectors[tokens].sum(dim=1))], dim=1)
        outputs: Tensor = self.output(self.drop(hidden.relu()))
        return outputs

    def _convolved(self, tokens: Tensor) -> Tensor:
        widest = max(FILTER_WIDTHS)
        real = tokens >= 0
        starts = nn.functional.pad(tokens, (0, widest - 1), value=-1).unfold(1, widest, 1)[real]
        windows = self.vectors[starts].flatten(1)
        responses = torch.cat([f(windows[:, : f.in_features]) for f in self.filters], dim=1)
        placed = responses.new_zeros(*tokens.shape, responses.shape[1])
        placed[real] = responses
        return placed.amax(dim=1).relu()


def point_features(outputs: Tensor) -> Tensor:
    return torch.cat([outputs[:, :2].tanh(), outputs[:, 2:].sigmoid()], dim=1)


def member_log_densities(outputs: Tensor, hsv: Tensor) -> Tensor:
    """Give each member's log density for m colours of each of n names, as (n, m, members).

    Each Gaussian is cut to its channel's range, and scaled to sum to 1 there.
    """
    outputs = outputs.view(len(outputs), 1, MEMBERS, -1, 7)
    widths = NARROWEST * (WIDEST / NARROWEST) ** outputs[..., 4:].sigmoid()
    means = torch.cat([outputs[..., 1:2] / 4, outputs[..., 2:4].sigmoid()], dim=-1)
    room = torch.cat([torch.full_like(means[..., :1], 0.5), means[..., 1:]], dim=-1)
    sharpness = 1 / (widths * math.sqrt(2))
    inside = (torch.erf(room * sharpness) + torch.erf((1 - room) * sharpness)) / 2
    log_normaliser = (inside * math.pi**0.5 / sharpness).log().sum(dim=-1)
    total = outputs[..., 0].log_softmax(dim=-1) - log_normaliser
    for channel in range(3):
        offsets = hsv[..., channel, None, None] - means[..., channel].contiguous()
        if channel == 0:
            offsets = offsets - offsets.detach().round()
        total = total - (offsets * sharpness[..., channel].contiguous()).square()
    # Far tails would be subnormal numbers, which are slow.
    floor = total.detach().amax(dim=-1, keepdim=True) - 30
    return torch.logsumexp(total.clamp(min=floor), dim=-1)


def mixture_log_density(outputs: Tensor, hsv: Tensor) -> Tensor:
    return member_log_densities(outputs, hsv).logsumexp(dim=-1) - math.log(MEMBERS)
