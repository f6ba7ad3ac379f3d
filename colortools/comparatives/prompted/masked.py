"""A masked model's score: the mean log probability of a candidate's tokens, all masked at once."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from colortools.arrays import Floats
from colortools.comparatives.prompted.prompts import few_shot
from colortools.comparatives.rankers import Query
from colortools.hub.loading import Dtype, Pretrained


class Masked:
    def __init__(self, source: Pretrained, candidates: Sequence[str], dtype: Dtype) -> None:
        self._source = source
        # Each candidate gets a leading space, which RoBERTa keeps as part of the word.
        self._candidates = source.token_ids([f" {c}" for c in candidates], add_special_tokens=False)
        self._lengths = sorted({len(ids) for ids in self._candidates})
        self._mask = source.tokenizer.mask_token_id
        self._model = source.load("AutoModelForMaskedLM", dtype)

    def rows(self, query: Query) -> list[list[int]]:
        """Tokenize the prompt once for each length of candidate, with that many masks."""
        (ids,) = self._source.token_ids([few_shot(query, self._source.tokenizer.mask_token)])
        at = ids.index(self._mask)
        return [ids[:at] + [self._mask] * length + ids[at + 1 :] for length in self._lengths]

    def scores(self, rows: list[list[int]]) -> Floats:
        source, at, width = self._source, rows[0].index(self._mask), len(rows[-1])
        pad = source.tokenizer.pad_token_id or 0
        ids = [row + [pad] * (width - len(row)) for row in rows]
        attended = [[1] * len(row) + [0] * (width - len(row)) for row in rows]

        def only_masks(module: Any, inputs: Any, output: Any) -> None:
            # The head maps each position to the whole vocabulary, which is costly, so it is given
            # only the masked positions.
            output.last_hidden_state = output.last_hidden_state[:, at : at + self._lengths[-1]]

        with self._model.base_model.register_forward_hook(only_masks):
            output = self._model(
                input_ids=source.tensor(ids), attention_mask=source.tensor(attended)
            )
        table = output.logits.float().log_softmax(dim=-1).cpu().numpy()
        return np.array(
            [table[self._lengths.index(len(c)), range(len(c)), c].mean() for c in self._candidates]
        )
