"""The ways in which the vectors of a text's tokens become one."""

import torch
from torch import Tensor


def pool(states: Tensor, covered: Tensor, pooling: str) -> Tensor:
    """Pool the states (n, tokens, d) to (n, d) in float32.

    `covered` is (n, tokens) and says which tokens count. A row in which none does gives NaN.

    `first` and `end` take the token at that end of the text, whether it is covered or not.
    """
    states = states.float()
    places = torch.arange(1, states.shape[1] + 1, device=states.device)
    match pooling:
        case "first":
            return states[:, 0]
        case "end":
            return states[:, -1]
        case "max":
            return states.masked_fill(~covered[..., None], -torch.inf).amax(dim=1)
        case "last":
            weights = covered & (places == (covered * places).amax(dim=1, keepdim=True))
        case "weighted_mean":
            weights = covered * places
        case _:
            weights = covered
    totals = weights.sum(dim=1, keepdim=True)
    sums = (weights.float()[:, None] @ states)[:, 0]
    return sums / (totals.sqrt() if pooling == "root_mean" else totals)
