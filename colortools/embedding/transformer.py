"""Embed names with a transformer, in batches of one token length so that nothing is padded."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from colortools.arrays import Floats
from colortools.errors import ColortoolsError, SettingError
from colortools.hub.loading import Pretrained

_TOKENS_PER_BATCH = {"cpu": 1024}
_TOKENS_PER_GPU_BATCH = 16384
_ENCODER_CLASSES = {
    "t5": "T5EncoderModel",
    "mt5": "MT5EncoderModel",
    "umt5": "UMT5EncoderModel",
    "clip": "CLIPTextModel",
    "siglip": "SiglipTextModel",
}


@dataclass(frozen=True)
class Readout:
    """What to take from the model. Layer 0 is the token embeddings, and -1 the last layer.

    `pooling` is mean, cls, max or last. Mean is the default, and covers every token, the
    special ones and the template's too. SigLIP's default is last, the token that it trains.
    """

    layer: int = -1
    pooling: str | None = None
    template: str = "{}"
    dtype: str = "float32"


class Transformer:
    def __init__(self, name: str, readout: Readout, device: str | None = None) -> None:
        template = readout.template.replace("{name}", "{}")
        if "{}" not in template:
            raise SettingError("--template needs {} where the name goes, as in 'the colour {}'")
        self._around = template.split("{}")
        self._source = source = Pretrained(name, device)
        kind = source.config.model_type
        depth = getattr(source.config.get_text_config(), "num_hidden_layers", 0)
        if not -depth - 1 <= readout.layer <= depth:
            raise SettingError(f"{source.name} has layers 0 to {depth}; choose one with --layer")
        self._layer = None if readout.layer in (-1, depth) else readout.layer % (depth + 1)
        self._model = source.load(_ENCODER_CLASSES.get(kind, "AutoModel"), readout.dtype)
        if getattr(self._model.config, "is_encoder_decoder", False):
            self._model = self._model.get_encoder()
        if self._model.main_input_name != "input_ids":
            raise ColortoolsError(f"{source.name} does not read text; choose a text encoder")
        # SigLIP was trained on padded text with no mask, and knows far less without the padding.
        self._padding = "max_length" if kind == "siglip" else False
        self._pooling = readout.pooling or ("last" if kind == "siglip" else "mean")
        changed = [
            f"{field.name}={value}"
            for field in fields(readout)
            if (value := getattr(readout, field.name)) != field.default
        ]
        self.label = " ".join([source.name, *changed])

    def embed(self, names: Sequence[str]) -> Floats:
        import torch

        source = self._source
        ids = source.token_ids(
            [source.as_text(name).join(self._around) for name in names],
            truncation=True,
            max_length=source.max_length,
            padding=self._padding,
        )
        by_length = defaultdict(list)
        for position, tokens in enumerate(ids):
            by_length[len(tokens)].append(position)
        budget = _TOKENS_PER_BATCH.get(source.device.type, _TOKENS_PER_GPU_BATCH)
        pooled, order = [], []
        with torch.inference_mode():
            for length, positions in by_length.items():
                step = max(1, budget // length)
                for start in range(0, len(positions), step):
                    batch = [ids[position] for position in positions[start : start + step]]
                    pooled.append(self._pool(torch.tensor(batch, device=source.device)))
                order += positions
        vectors: Floats = torch.cat(pooled).cpu().numpy()[np.argsort(order)]
        return vectors

    def _pool(self, ids: Any) -> Any:
        output = self._model(input_ids=ids, output_hidden_states=self._layer is not None)
        last = self._layer is None
        states = (output.last_hidden_state if last else output.hidden_states[self._layer]).float()
        match self._pooling:
            case "cls":
                return states[:, 0].clone()
            case "last":
                return states[:, -1].clone()
            case "max":
                return states.amax(dim=1)
        return states.mean(dim=1)
