"""T5's score: the mean log probability of a candidate's tokens after the sentinel.

Flan-T5 no longer answers with sentinels, so it is prompted and scored as a chat model is.
"""

import math
from collections.abc import Sequence

import numpy as np

from colortools.arrays import Floats
from colortools.comparatives.prompted.prompts import few_shot, request, sentence
from colortools.comparatives.rankers import Query
from colortools.hub.loading import Dtype, Pretrained

T5_TYPES = ("t5", "mt5", "umt5")
_SENTINEL = "<extra_id_0>"
# T5 opens its answer with the sentinel nearly always, and Flan-T5 once in 10**20.
_LEAST_CHANCE_OF_SENTINEL = 1e-10
_TOKENS_IN_A_ROW = 512


class T5:
    def __init__(self, source: Pretrained, candidates: Sequence[str], dtype: Dtype) -> None:
        self._source, self._candidates = source, candidates
        self._model = source.load("AutoModelForSeq2SeqLM", dtype)
        self._sentinel = source.token_ids([_SENTINEL], add_special_tokens=False)[0][-1]
        (probe,) = source.token_ids([sentence("The sky", _SENTINEL, "the sea")])
        (opening,) = self._log_probabilities(probe, [[self._sentinel]])
        self._fills_gaps = opening[0] > math.log(_LEAST_CHANCE_OF_SENTINEL)

    def rows(self, query: Query) -> list[list[int]]:
        """Make the encoder's row of tokens, and then the decoder's row for each candidate."""
        source = self._source
        if self._fills_gaps:
            words = source.token_ids(self._candidates, add_special_tokens=False)
            answers = [[self._sentinel, *ids] for ids in words]
            return source.token_ids([few_shot(query, _SENTINEL)]) + answers
        sentences = [sentence(query.name, each, query.other) for each in self._candidates]
        return source.token_ids([request(query), *sentences])

    def scores(self, rows: list[list[int]]) -> Floats:
        answers = self._log_probabilities(rows[0], rows[1:])
        return np.array([each[1:].mean() if self._fills_gaps else each.sum() for each in answers])

    def _log_probabilities(self, prompt: list[int], answers: list[list[int]]) -> list[Floats]:
        """Compute the log probability of each token of each answer.

        Many answers share a decoder row, and each sees only itself. T5's positions are relative, so
        an answer cannot tell where in the row it stands.
        """
        tensor, start = self._source.tensor, self._source.config.decoder_start_token_id
        encoded = self._model.get_encoder()(input_ids=tensor([prompt]))
        step = max(1, _TOKENS_IN_A_ROW // max(map(len, answers)))
        found: list[Floats] = []
        for first in range(0, len(answers), step):
            part = answers[first : first + step]
            owner = tensor([number for number, answer in enumerate(part) for _ in answer])
            sees = (owner[:, None] == owner).tril()
            logits = self._model(
                encoder_outputs=encoded,
                decoder_input_ids=tensor([[t for answer in part for t in (start, *answer[:-1])]]),
                decoder_attention_mask=(~sees)[None, None].to(self._model.dtype) * -1e30,
                use_cache=False,
            ).logits[0]
            wanted = tensor([[token] for answer in part for token in answer])
            chosen = logits.float().log_softmax(dim=-1).gather(1, wanted)[:, 0].cpu().numpy()
            found += np.split(chosen, np.cumsum([len(answer) for answer in part[:-1]], dtype=int))
        return found
