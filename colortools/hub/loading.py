"""Load a transformer and its tokenizer. No code or kernel from the hub is ever fetched or run."""

import contextlib
import os
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, Literal, TypeAlias

from colortools.devices import choose_device
from colortools.errors import ColortoolsError, import_extra
from colortools.hub.fetching import CannotLoad, find_model

Dtype: TypeAlias = Literal["float32", "bfloat16"]

# Earlier releases of transformers let a model's config turn trust_remote_code back on.
_OLDEST_TRANSFORMERS = (5, 5)
_UNSTATED_LENGTH = 512
# With these two settings a config could name kernels on the hub. None makes transformers choose
# among its own.
_OWN_KERNELS = {"attn_implementation": None, "experts_implementation": None}
_LOCAL = {"trust_remote_code": False, "local_files_only": True}


class Pretrained:
    """A model's configuration and tokenizer. `load` brings the weights."""

    def __init__(self, name: str, device: str | None = None, revision: str | None = None) -> None:
        self.device = choose_device(device, "models")
        self.name, self.folder, self.commit, self.may_lack_files = find_model(name, revision)
        self.library = _import_transformers()
        with self.explained():
            self.config = self.library.AutoConfig.from_pretrained(
                self.folder, return_dict=True, **_LOCAL
            )
            self.text_config = self.config.get_text_config()
            if any(getattr(c, "quantization_config", 0) for c in (self.config, self.text_config)):
                raise CannotLoad(
                    self.name, "quantised weights need kernels; use the original model"
                )
            self.tokenizer = self.library.AutoTokenizer.from_pretrained(self.folder, **_LOCAL)
        added = self.tokenizer.added_tokens_decoder.values()
        special = {*self.tokenizer.all_special_tokens, *(t.content for t in added if t.special)}
        # Without its files a tokenizer still loads, and reads every word as unknown.
        if len(self.tokenizer) <= len(special) + 1:
            raise CannotLoad(self.name, "its tokenizer's files are missing; get it again")
        longest_first = sorted(special, key=len, reverse=True)
        self._special = re.compile("|".join(map(re.escape, longest_first)) or "(?!)")

    @cached_property
    def max_length(self) -> int:
        """The most tokens that the model takes."""
        stated: int = self.tokenizer.model_max_length
        positions: int = getattr(self.text_config, "max_position_embeddings", None) or 0
        if positions <= 0:  # T5 and XLNet have relative positions
            positions = _UNSTATED_LENGTH
        # Where the tokenizer does not say, allow for RoBERTa's two positions for padding.
        return stated if stated <= positions else positions - 2

    @cached_property
    def is_causal(self) -> bool:
        """Whether each token sees only those before it, as in GPT and Llama."""
        kind = type(self.config)
        if getattr(self.config, "is_encoder_decoder", False) or self.config.model_type == "xlnet":
            return False
        if kind in self.library.MODEL_FOR_MASKED_LM_MAPPING:
            return bool(getattr(self.config, "is_decoder", False))
        return kind in self.library.MODEL_FOR_CAUSAL_LM_MAPPING

    @cached_property
    def is_masked(self) -> bool:
        """Whether the model fills a mask from the context on both sides, as BERT does."""
        is_encoder = not (self.is_causal or getattr(self.config, "is_encoder_decoder", False))
        has_head = type(self.config) in self.library.MODEL_FOR_MASKED_LM_MAPPING
        return is_encoder and has_head and self.tokenizer.mask_token is not None

    @cached_property
    def start_token(self) -> int:
        """The token that opens a causal model's text, or else the one that parts two texts."""
        stated = getattr(self.text_config, "bos_token_id", None)
        for token in (self.tokenizer.bos_token_id, stated, self.tokenizer.eos_token_id):
            if isinstance(token, int):
                return token
        raise CannotLoad(self.name, "its tokenizer has no start token; choose another")

    @cached_property
    def word_start(self) -> str:
        """The space that makes a text's first word read as a word, unless the tokenizer adds it."""
        return "" if self.tokenizer.tokenize("a")[0].startswith(("▁", "Ġ")) else " "

    def load(self, class_name: str, dtype: Dtype = "float32", *, text_side: bool = False) -> Any:
        """Load the model as the transformers class `class_name`, on the device, for inference.

        `text_side` takes the text half of a model that also reads images.
        """
        with self.explained():
            model, report = getattr(self.library, class_name).from_pretrained(
                self.folder,
                config=self.text_config if text_side else self.config,
                dtype=dtype,
                use_kernels=False,
                output_loading_info=True,
                **_LOCAL,
                **_OWN_KERNELS,
            )
        if absent := sorted(key for key in report["missing_keys"] if "pooler" not in key):
            raise ColortoolsError(
                f"model {self.name!r} lacks weights that this task needs ({absent[0]}); "
                "choose another, such as bert-base-uncased"
            )
        model = model.to(self.device).eval().requires_grad_(False)
        if self.device.type == "cpu":
            from colortools.hub.packing import pack_linear_layers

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

    def tensor(self, values: Any) -> Any:
        import torch

        return torch.as_tensor(values, device=self.device)

    @contextlib.contextmanager
    def explained(self) -> Iterator[None]:
        """Turn any failure to read or run a third party's model into an error of one line."""
        try:
            yield
        except (ColortoolsError, MemoryError):
            raise
        # The file parsers and torch each raise their own types of error, so all errors are caught.
        except Exception as error:
            text = " ".join(str(error).split())
            if re.search(r"custom code|trust_remote_code", text):
                text = "it needs to run its own code, which colortools never does"
            raise CannotLoad(self.name, f"{text[:160]}; choose another model") from None


def _import_transformers() -> Any:
    # Some architectures fetch kernels by themselves, wherever the kernels package is installed.
    os.environ["USE_HUB_KERNELS"] = "NO"
    library = import_extra("transformers", "models")
    if tuple(map(int, library.__version__.split(".")[:2])) < _OLDEST_TRANSFORMERS:
        raise ColortoolsError(
            f"transformers {library.__version__} can be made to run a model's code: "
            "in your colortools checkout run pip install '.[models]' for a later one"
        )
    library.logging.set_verbosity_error()
    library.logging.disable_progress_bar()
    return library
