"""How a model's makers turn a text into one vector."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from colortools.hub.fetching import CannotLoad
from colortools.hub.loading import Pretrained

# Each row is one pooling of sentence-transformers: its flag in older configs, its name in newer
# ones, and its name in `pooling.py`.
_SENTENCE_POOLINGS = [
    ("pooling_mode_cls_token", "cls", "first"),
    ("pooling_mode_max_tokens", "max", "max"),
    ("pooling_mode_mean_tokens", "mean", "mean"),
    ("pooling_mode_mean_sqrt_len_tokens", "mean_sqrt_len_tokens", "root_mean"),
    ("pooling_mode_weightedmean_tokens", "weightedmean", "weighted_mean"),
    ("pooling_mode_lasttoken", "lasttoken", "end"),
]


@dataclass(frozen=True)
class Convention:
    """How a model turns a text into a vector.

    The vectors of all `poolings` are concatenated, and then pass through the steps of `finish`.
    `has_start` puts a causal model's start token first, and `is_padded` pads to `max_length`.
    """

    max_length: int
    poolings: Sequence[str] = ("mean",)
    finish: Sequence[Callable[[Any], Any]] = ()
    prompt: str = ""
    is_lower_case: bool = False
    has_start: bool = False
    is_padded: bool = False


def convention_of(source: Pretrained, needs_pooling: bool) -> Convention:
    """Find the model's convention. With `needs_pooling`, refuse one whose pooling is not known."""
    plain, kind = Convention(source.max_length), source.config.model_type
    if kind.startswith("siglip"):
        # SigLIP was trained on lower-case text, padded in full and with no mask, and does far worse
        # on other input.
        positions = source.text_config.max_position_embeddings
        return Convention(positions, ["end"], is_lower_case=True, is_padded=True)
    if kind in ("clip", "clip_text_model"):
        return replace(plain, poolings=["end"])
    if (source.folder / "modules.json").is_file():
        with source.explained():
            return _sentence_transformer(source)
    # sentence-transformers saves a model with no head, as BertModel and not BertForMaskedLM.
    has_head = any(re.search("For|Head", name) for name in source.config.architectures or ())
    if needs_pooling and source.may_lack_files and not has_head:
        raise CannotLoad(
            source.name,
            "the cached copy lacks the files that say how to pool, and the hub is unreachable; "
            "run this once with a network, or give --pooling",
        )
    return replace(plain, has_start=source.is_causal)


def _sentence_transformer(source: Pretrained) -> Convention:
    import torch

    reading = _settings(source.folder / "sentence_bert_config.json")
    general = _settings(source.folder / "config_sentence_transformers.json")
    prompt = (general.get("prompts") or {}).get(general.get("default_prompt_name")) or ""
    poolings, finish = ["mean"], []
    for step in _settings(source.folder / "modules.json"):
        library, *_, kind = step["type"].split(".")
        folder = source.folder / Path(step["path"]).name
        if library != "sentence_transformers":
            raise ValueError(f"its step {step['type']} is custom code")
        if kind == "Pooling":
            poolings = _poolings(json.loads((folder / "config.json").read_bytes()), prompt)
        elif kind == "Dense":
            finish.append(_dense(folder).to(source.device))
        elif kind == "Normalize":
            finish.append(torch.nn.functional.normalize)
        elif kind != "Transformer":
            raise CannotLoad(source.name, f"its {kind} step is not supported; choose another")
    if width := general.get("truncate_dim"):
        finish.append(lambda vectors: vectors[:, :width])
    longest = min(reading.get("max_seq_length") or source.max_length, source.max_length)
    return Convention(longest, poolings, finish, prompt, bool(reading.get("do_lower_case")))


def _poolings(settings: dict[str, Any], prompt: str) -> list[str]:
    if prompt and not settings.get("include_prompt", True):
        raise ValueError("its pooling leaves out a prompt, which is not supported")
    if named := settings.get("pooling_mode"):
        ours = {theirs: own for _, theirs, own in _SENTENCE_POOLINGS}
        return [ours[mode] for mode in ([named] if isinstance(named, str) else named)]
    return [own for flag, _, own in _SENTENCE_POOLINGS if settings.get(flag)] or ["mean"]


def _dense(folder: Path) -> Any:
    import torch
    from safetensors.torch import load_file

    settings = _settings(folder / "config.json")
    activation = settings.get("activation_function", "Tanh").rpartition(".")[2]
    is_supported = activation in ("Identity", "Tanh", "ReLU", "GELU", "Sigmoid")
    if not is_supported or settings.get("use_residual"):
        raise ValueError("its Dense step is of a kind that is not supported")
    if (folder / "model.safetensors").is_file():
        weights = load_file(folder / "model.safetensors")
    else:
        weights = torch.load(folder / "pytorch_model.bin", "cpu", weights_only=True)
    linear = torch.nn.Linear(
        settings["in_features"], settings["out_features"], "linear.bias" in weights
    )
    linear.load_state_dict({key.removeprefix("linear."): value for key, value in weights.items()})
    return torch.nn.Sequential(linear, getattr(torch.nn, activation)())


def _settings(path: Path) -> Any:
    return json.loads(path.read_bytes()) if path.is_file() else {}
