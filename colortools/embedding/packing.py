"""Faster linear layers for inference on a CPU.

torch multiplies float32 through MKL, which reaches about half of an AMD core's rate. oneDNN with
weights laid out ahead of time is as fast or faster on every x86 processor, and gives the same
values to rounding.
"""

import platform

import torch
from torch import Tensor, nn

_TYPICAL_ROWS = 1024


class _PackedLinear(nn.Module):
    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.weight = torch.ops.mkldnn._reorder_linear_weight(layer.weight.detach(), _TYPICAL_ROWS)
        self.bias = layer.bias
        self.activation: tuple[str, list[float], str] = ("none", [], "")

    def forward(self, inputs: Tensor) -> Tensor:
        outputs: Tensor = torch.ops.mkldnn._linear_pointwise(
            inputs.contiguous(), self.weight, self.bias, *self.activation
        )
        return outputs


def pack_linear_layers(model: nn.Module) -> None:
    """Replace the linear layers of the architectures that are known only to call them."""
    known = ("bert", "roberta", "xlm-roberta", "distilbert", "mpnet", "t5", "siglip_text_model")
    if platform.machine() != "x86_64" or getattr(model.config, "model_type", None) not in known:
        return
    if model.dtype == torch.bfloat16 and not torch.ops.mkldnn._is_mkldnn_bf16_supported():
        return
    for parent in list(model.modules()):
        for name, child in parent.named_children():
            if type(child) is nn.Linear:
                setattr(parent, name, _PackedLinear(child))
        # BERT's widest step can take its activation along, while the values are still in cache.
        if type(getattr(parent, "intermediate_act_fn", None)).__name__ == "GELUActivation":
            parent.dense.activation = ("gelu", [], "none")  # type: ignore[union-attr]
            parent.intermediate_act_fn = nn.Identity()
