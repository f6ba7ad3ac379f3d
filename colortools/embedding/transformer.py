"""Embed names with a transformer."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np

from colortools.arrays import Floats
from colortools.embedding.conventions import convention_of
from colortools.embedding.texts import NameTokenizer, Tokens, template_parts
from colortools.errors import ColortoolsError, SettingError
from colortools.hub.batches import for_each_batch, same_length_batches
from colortools.hub.loading import Dtype, Pretrained

Pooling: TypeAlias = Literal["mean", "cls", "max", "last"]

_ENCODER_CLASSES = {"t5": "T5EncoderModel", "mt5": "MT5EncoderModel", "umt5": "UMT5EncoderModel"}
_TEXT_SIDES = {
    "clip": "CLIPTextModelWithProjection",
    "siglip": "SiglipTextModel",
    "siglip2": "Siglip2TextModel",
}


@dataclass(frozen=True)
class Readout:
    """Which vector to take from the model. The default is the one that its makers' library gives.

    A `layer` or a `pooling` takes the hidden states as they are, with no projection or scaling.
    Layer 0 is the token embeddings, and -1 the last layer. With several `templates`, a name's
    vector is the mean of its vectors in each.
    """

    layer: int | Literal["all"] | None = None
    pooling: Pooling | None = None
    templates: tuple[str, ...] = ()
    dtype: Dtype = "float32"


class Transformer:
    """A transformer as an embedder.

    With layer="all", `constant_layers` lists the layers that give every name the same vector.
    """

    def __init__(
        self, name: str, readout: Readout, device: str | None = None, revision: str | None = None
    ) -> None:
        templates = [template_parts(each) for each in readout.templates or ["{}"]]
        self._readout = readout
        self._source = source = Pretrained(name, device, revision)
        self.label, self.commit = _label(source.name, readout), source.commit
        self._layers = _chosen_layers(source, readout.layer)
        self.layer_count = len(self._layers)
        self._is_finished = readout.layer is None and readout.pooling is None
        self._convention = convention_of(source, needs_pooling=readout.pooling is None)
        self._poolings = self._chosen_poolings()
        self._tokenizers = [NameTokenizer(source, self._convention, parts) for parts in templates]
        self._model = _load_encoder(source, readout.dtype)
        constant = [set(self._constant_layers(each)) for each in self._tokenizers]
        self.constant_layers = sorted(set.intersection(*constant))
        if len(self.constant_layers) == self.layer_count:
            raise SettingError(
                f"{self.label} gives every name the same vector, since the pooled token has not "
                "seen the name; use --pooling mean"
            )

    def embed(self, names: Sequence[str]) -> Floats:
        """Embed names as (n, d), or for layer="all" (n, layers, d). A constant layer is NaN."""
        first, *others = self._tokenizers
        vectors = self._vectors(first.tokens(names))
        for tokenizer in others:
            vectors += self._vectors(tokenizer.tokens(names))
        vectors /= len(self._tokenizers)
        vectors[:, self.constant_layers] = np.nan
        vectors[~np.isfinite(vectors).all(axis=2)] = np.nan
        return vectors if self._readout.layer == "all" else vectors[:, 0]

    def _chosen_poolings(self) -> Sequence[str]:
        if self._readout.pooling == "cls":
            return ["end" if self._source.config.model_type == "xlnet" else "first"]
        return [self._readout.pooling] if self._readout.pooling else self._convention.poolings

    def _constant_layers(self, name_tokenizer: NameTokenizer) -> list[int]:
        """Find the places in `_layers` where two names of one length get the same vector."""
        tokenizer = self._source.tokenizer
        (ids,), (covered,) = name_tokenizer.tokens(["red"])
        frame = {*self._source.token_ids([""])[0], tokenizer.pad_token_id}
        in_name = np.array(covered) & ~np.isin(ids, list(frame))
        if not in_name.any():
            return []
        ordinary = len(tokenizer) // 2
        rows = [np.where(in_name, filler, ids).tolist() for filler in (ordinary, ordinary + 1)]
        with self._source.explained():
            first, second = self._vectors(Tokens(rows, [covered] * 2))
        return np.flatnonzero(np.isclose(first, second, 1e-6, 1e-7).all(axis=1)).tolist()

    def _vectors(self, tokens: Tokens) -> Floats:
        """Run the model, and return the pooled vectors as (n, layers, d)."""
        import torch

        source = self._source
        batches = same_length_batches(tokens.ids, source.device)
        # All batches are sent to the device first, since a copy to a GPU would wait for the batch
        # before it to finish.
        input_order = source.tensor(np.argsort(np.concatenate(batches)))
        inputs = [
            [source.tensor(np.array([rows[place] for place in places])) for rows in tokens]
            for places in batches
        ]
        pooled = torch.cat(for_each_batch(self._pooled, inputs, source.device))
        vectors: Floats = pooled[input_order].float().cpu().numpy()
        return vectors

    def _pooled(self, ids: Any, covered: Any) -> Any:
        import torch

        from colortools.embedding.pooling import pool

        output = self._model(input_ids=ids, output_hidden_states=self._layers != [-1])
        if self._is_finished and type(self._model).__name__ in _TEXT_SIDES.values():
            return output.get("text_embeds", output.get("pooler_output"))[:, None]
        layers = []
        for layer in self._layers:
            states = output.last_hidden_state if layer == -1 else output.hidden_states[layer]
            vectors = torch.cat([pool(states, covered, each) for each in self._poolings], dim=1)
            for step in self._convention.finish if self._is_finished else ():
                vectors = step(vectors)
            layers.append(vectors)
        return torch.stack(layers, dim=1)


def _label(name: str, readout: Readout) -> str:
    """Name the model, and each setting that changes its vectors."""
    words = [name]
    # With all layers, each record says which one it holds in a field of its own.
    if readout.layer not in (None, "all"):
        words.append(f"layer={readout.layer}")
    if readout.pooling:
        words.append(f"pooling={readout.pooling}")
    words += [f"template={template}" for template in readout.templates]
    if readout.dtype != "float32":
        words.append(f"dtype={readout.dtype}")
    return " ".join(words)


def _chosen_layers(source: Pretrained, layer: int | Literal["all"] | None) -> list[int]:
    """List the layers to read. The last is given as -1, since only it has had the final norm."""
    depth = getattr(source.text_config, "num_hidden_layers", 0)
    if layer == "all":
        return [*range(depth), -1]
    if layer is None or layer in (-1, depth):
        return [-1]
    if not -depth - 1 <= layer <= depth:
        raise SettingError(f"{source.name} has layers 0 to {depth}; choose one with --layer")
    return [layer % (depth + 1)]


def _load_encoder(source: Pretrained, dtype: Dtype) -> Any:
    config = source.config
    source.text_config.use_cache = False
    if text_side := _TEXT_SIDES.get(config.model_type.removesuffix("_text_model")):
        # The projection_dim in the text encoder's own config is often a stale default.
        if config.model_type == "clip":
            source.text_config.projection_dim = config.projection_dim
        # A CLIPTextModel was saved without its projection.
        if config.architectures == ["CLIPTextModel"]:
            text_side = "CLIPTextModel"
        return source.load(text_side, dtype, text_side=True)
    model = source.load(_ENCODER_CLASSES.get(config.model_type, "AutoModel"), dtype)
    if getattr(model.config, "is_encoder_decoder", False):
        model = model.get_encoder()
    if model.main_input_name != "input_ids":
        raise ColortoolsError(f"{source.name} does not read text; choose a text encoder")
    return model
