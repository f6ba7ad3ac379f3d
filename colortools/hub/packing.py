"""Faster linear layers for inference on a CPU.

torch multiplies float32 through MKL, which reaches about half of an AMD core's rate. oneDNN with
weights laid out ahead of time is as fast or faster on every x86 processor, and gives the same
values to rounding. torch offers that only through private operators, so they are tried on a small
product first, and where they are missing or wrong the model is left as it is.
"""

import platform
from functools import cache

import torch
from torch import Tensor, nn

_TYPICAL_ROWS = 1024
# These architectures only call their linear layers. Others may read the weights, which packing
# makes opaque.
_ARCHITECTURES = {
    *("bert", "roberta", "xlm-roberta", "distilbert", "mpnet", "t5"),
    *("clip_text_model", "siglip_text_model", "siglip2_text_model"),
    *("gpt2", "gpt_neox", "llama", "mistral", "qwen2", "qwen3", "gemma", "gemma2", "gemma3_text"),
}


class PackedLinear(nn.Module):
    """A linear layer with its weights laid out for oneDNN. `weight` is (outputs, inputs)."""

    def __init__(self, weight: Tensor, bias: Tensor | None) -> None:
        super().__init__()
        self.weight = torch.ops.mkldnn._reorder_linear_weight(weight.detach(), _TYPICAL_ROWS)
        self.bias = bias

    def forward(self, inputs: Tensor) -> Tensor:
        # No activation is fused in: oneDNN can add GELU to the product, but then takes five times
        # as long.
        outputs: Tensor = torch.ops.mkldnn._linear_pointwise(
            inputs.contiguous(), self.weight, self.bias, "none", [], ""
        )
        return outputs


@cache
def can_pack(dtype: torch.dtype) -> bool:
    if platform.machine() not in ("x86_64", "AMD64"):
        return False
    values = torch.linspace(-1, 1, 64, dtype=dtype).reshape(8, 8)
    try:
        found = PackedLinear(values, values[0])(values)
    except (AttributeError, RuntimeError, TypeError):
        return False
    expected = nn.functional.linear(values, values, values[0])
    return torch.allclose(found, expected, rtol=0.02, atol=0.02)


def pack_linear_layers(model: nn.Module) -> None:
    kind = getattr(model.config, "model_type", None)
    if kind not in _ARCHITECTURES or not can_pack(model.dtype):
        return
    for parent in list(model.modules()):
        for name, child in parent.named_children():
            if type(child) is nn.Linear:
                setattr(parent, name, PackedLinear(child.weight, child.bias))
            elif type(child).__name__ == "Conv1D":  # GPT-2's linear layer, stored transposed
                weight, bias = child.get_parameter("weight"), child.get_parameter("bias")
                setattr(parent, name, PackedLinear(weight.T.contiguous(), bias))
