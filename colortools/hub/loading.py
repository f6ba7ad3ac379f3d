"""Load a transformer from the model hub or a folder. No remote code is ever run."""

import contextlib
import logging
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from colortools.devices import choose_device
from colortools.errors import ColortoolsError, import_extra

SHORT_NAMES = {
    "bert": "bert-large-uncased",
    "roberta": "roberta-large",
    "t5": "t5-large",
    "minilm": "sentence-transformers/all-MiniLM-L6-v2",
    "all-MiniLM-L6-v2": "sentence-transformers/all-MiniLM-L6-v2",
}
_UNSTATED_LENGTH = 512


class Pretrained:
    """A model's configuration and tokenizer. `load` brings the weights."""

    def __init__(self, name: str, device: str | None = None) -> None:
        self.name = name if Path(name, "config.json").is_file() else SHORT_NAMES.get(name, name)
        self.device = choose_device(device, "models")
        self.library = import_extra("transformers", "models")
        self.library.logging.set_verbosity_error()
        self.library.logging.disable_progress_bar()
        logging.getLogger("huggingface_hub").setLevel(logging.CRITICAL)
        with self._explained():
            self.config = self.library.AutoConfig.from_pretrained(
                self.name, trust_remote_code=False
            )
            self.tokenizer = self.library.AutoTokenizer.from_pretrained(
                self.name, trust_remote_code=False
            )
        # RoBERTa keeps two of its positions for padding.
        positions = getattr(self.config.get_text_config(), "max_position_embeddings", None)
        self.max_length: int = min(self.tokenizer.model_max_length, positions or _UNSTATED_LENGTH)
        if self.tokenizer.model_max_length > 1e6:
            self.max_length -= 2
        special = sorted(self.tokenizer.all_special_tokens, key=len, reverse=True)
        self._special = re.compile("|".join(map(re.escape, special)) or "(?!)")

    def load(self, class_name: str, dtype: str = "float32") -> Any:
        with self._explained():
            model, report = getattr(self.library, class_name).from_pretrained(
                self.name, dtype=dtype, trust_remote_code=False, output_loading_info=True
            )
        if absent := sorted(key for key in report["missing_keys"] if "pooler" not in key):
            raise ColortoolsError(
                f"model {self.name!r} lacks weights that this task needs ({absent[0]}); "
                "choose another, such as bert-base-uncased"
            )
        model = model.to(self.device).eval()
        if self.device.type == "cpu":
            from colortools.embedding.packing import pack_linear_layers

            pack_linear_layers(model)
        return model

    def as_text(self, name: str) -> str:
        """Break up anything that the tokenizer would take for a special token, such as [MASK]."""
        return self._special.sub(lambda match: f"{match[0][0]} {match[0][1:]}", name)

    def token_ids(self, texts: Sequence[str], **settings: Any) -> list[list[int]]:
        ids: list[list[int]] = self.tokenizer(
            list(texts), return_attention_mask=False, return_token_type_ids=False, **settings
        )["input_ids"]
        return ids

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except MemoryError:
            raise
        except Exception as error:  # the hub client, the parsers and torch each have their own
            raise ColortoolsError(f"cannot load model {self.name!r}: {_cause(error)}") from None


def _cause(error: Exception) -> str:
    text = " ".join(str(error).split())
    if re.search(r"custom code|trust_remote_code", text):
        return "it needs to run its own code, which colortools never does; choose another"
    if re.search(r"connect|offline|timed out|client has been closed", text, re.IGNORECASE):
        return "the model hub is unreachable or has no such model; check the network and the name"
    if re.search(r"valid model identifier|Repo id|\b40[134]\b|Can't load the config", text):
        return "it is neither a folder nor a public model on the hub; check the spelling"
    return f"{text[:160]}; choose another model"
