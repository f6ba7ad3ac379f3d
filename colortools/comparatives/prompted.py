"""Rank comparatives with a masked language model or T5, from the paper's few-shot prompt.

A candidate's score is the mean log probability of its tokens.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from colortools.arrays import Floats
from colortools.comparatives.gold import Example
from colortools.comparatives.rankers import Answer, Query
from colortools.errors import ColortoolsError
from colortools.hub.loading import Pretrained

_SENTINEL = "<extra_id_0>"


class Prompted:
    is_prompted = True

    def __init__(
        self,
        model: str,
        candidates: Sequence[str],
        device: str | None = None,
        dtype: str = "float32",
    ) -> None:
        self._source = source = Pretrained(model, device)
        self.label = source.name
        self._is_t5 = getattr(source.config, "is_encoder_decoder", False)
        self._mask = _SENTINEL if self._is_t5 else source.tokenizer.mask_token
        if self._mask not in source.tokenizer.get_vocab():
            raise ColortoolsError(f"{source.name} has no mask token; choose BERT, RoBERTa or T5")
        self._mask_id = source.tokenizer.convert_tokens_to_ids(self._mask)
        # With the leading space, which RoBERTa keeps as part of the word.
        self.candidates = source.token_ids(
            [" " + source.as_text(each) for each in candidates], add_special_tokens=False
        )
        self._lengths = sorted({len(ids) for ids in self.candidates})
        self._model = source.load(
            "AutoModelForSeq2SeqLM" if self._is_t5 else "AutoModelForMaskedLM", dtype
        )

    def answer(self, queries: Sequence[Query]) -> list[Answer]:
        import torch

        answers = []
        with torch.inference_mode():
            for query in queries:
                ids, examples = self.prompt(query)
                scores = self._t5_scores(ids) if self._is_t5 else self._masked_scores(ids)
                answers.append(Answer(scores, examples))
        return answers

    def prompt(self, query: Query) -> tuple[list[int], Sequence[Example]]:
        """Token ids with one mask, and the examples that fit. The first ones go first."""
        text, room = self._source.as_text, self._source.max_length - self._lengths[-1] + 1
        lines = [f"{text(a)} is {text(c)} than {text(b)}." for a, c, b in query.examples]
        name, other = text(query.name), text(query.other)
        while True:
            ids = self._source.token_ids(
                [" ".join([*lines, f"{name} is {self._mask} than {other}."])]
            )[0]
            if len(ids) <= room:
                return ids, query.examples[len(query.examples) - len(lines) :]
            if lines:
                del lines[0]
            elif name or other:
                name, other = (name[:-8], other) if len(name) > len(other) else (name, other[:-8])
            else:
                raise ColortoolsError(f"{self.label} takes too few tokens for a prompt")

    def _masked_scores(self, ids: list[int]) -> Floats:
        """One row for each token length, with that many masks."""
        at, longest = ids.index(self._mask_id), self._lengths[-1]
        rows = [ids[:at] + [self._mask_id] * length + ids[at + 1 :] for length in self._lengths]
        gaps = [longest - length for length in self._lengths]
        pad = self._source.tokenizer.pad_token_id or 0

        def only_masks(module: Any, inputs: Any, output: Any) -> None:
            # The head maps each position to the whole vocabulary, and only these are needed.
            output.last_hidden_state = output.last_hidden_state[:, at : at + longest]

        with self._model.base_model.register_forward_hook(only_masks):
            logits = self._model(
                input_ids=self._tensor(
                    [row + [pad] * gap for row, gap in zip(rows, gaps, strict=True)]
                ),
                attention_mask=self._tensor(
                    [[1] * len(row) + [0] * gap for row, gap in zip(rows, gaps, strict=True)]
                ),
            ).logits
        table = logits.float().log_softmax(dim=-1).cpu().numpy()
        return np.array(
            [table[self._lengths.index(len(c)), range(len(c)), c].mean() for c in self.candidates]
        )

    def _t5_scores(self, ids: list[int]) -> Floats:
        """All candidates in one decoder row, each seeing only itself, so the prompt is read once.

        T5's positions are relative, so a candidate cannot tell where in the row it stands.
        """
        opening = [self._source.config.decoder_start_token_id, self._mask_id]
        parts = [opening + candidate[:-1] for candidate in self.candidates]
        owner = self._tensor([number for number, part in enumerate(parts) for _ in part])
        sees = (owner[:, None] == owner).tril()
        logits = self._model(
            input_ids=self._tensor([ids]),
            decoder_input_ids=self._tensor([[token for part in parts for token in part]]),
            decoder_attention_mask=(~sees)[None, None].to(self._model.dtype) * -1e30,
            use_cache=False,
        ).logits
        table = logits[0].float().log_softmax(dim=-1).cpu().numpy()
        ends = np.cumsum([len(part) for part in parts])
        return np.array(
            [
                table[range(end - len(c), end), c].mean()
                for end, c in zip(ends, self.candidates, strict=True)
            ]
        )

    def _tensor(self, values: Any) -> Any:
        import torch

        return torch.tensor(values, device=self._source.device)
