"""A causal model's score: the log probability of the whole sentence with the candidate in it.

The second name comes after the candidate, so the candidate's own tokens would say nothing of it.
"""

import copy
import inspect
from collections.abc import Sequence
from typing import Any

import numpy as np

from colortools.arrays import Floats
from colortools.comparatives.prompted.prompts import few_shot, request, sentence
from colortools.comparatives.rankers import Query
from colortools.hub.batches import same_length_batches
from colortools.hub.loading import Dtype, Pretrained

# A cached token takes only memory, so this many count as one new token in a batch's size.
_CACHED_PER_NEW = 8


class Causal:
    def __init__(
        self, source: Pretrained, candidates: Sequence[str], dtype: Dtype, chat: bool
    ) -> None:
        self._source, self._candidates, self._chat = source, candidates, chat
        self._model = source.load("AutoModelForCausalLM", dtype)
        self._cache_name = _cache_name(self._model, source.text_config)

    def rows(self, query: Query) -> list[list[int]]:
        """Tokenize the whole prompt once for each candidate."""
        source = self._source
        if self._chat:
            asked = source.tokenizer.apply_chat_template(
                [{"role": "user", "content": request(query)}],
                tokenize=False,
                add_generation_prompt=True,
                enable_thinking=False,
            )
            texts = [asked + sentence(query.name, c, query.other) for c in self._candidates]
            return source.token_ids(texts, add_special_tokens=False)
        texts = [source.word_start + few_shot(query, c) for c in self._candidates]
        return [
            [source.start_token, *ids] for ids in source.token_ids(texts, add_special_tokens=False)
        ]

    def scores(self, rows: list[list[int]]) -> Floats:
        """Score each row. The tokens that open all rows are read once, and are not scored."""
        source = self._source
        shared = _shared_length(rows)
        opening = self._model(source.tensor([rows[0][:shared]]), use_cache=True, logits_to_keep=1)
        firsts = opening.logits[0, -1].float().log_softmax(dim=-1)
        cache = opening.get(self._cache_name)
        scores = np.empty(len(rows))
        endings = [row[shared:] for row in rows]
        context = shared if cache is None else shared // _CACHED_PER_NEW
        for places in same_length_batches(endings, source.device, context):
            ids = source.tensor([rows[place] for place in places])
            logits = self._ending_logits(ids, shared, cache).float()
            rest = logits.gather(2, ids[:, shared + 1 :, None])[..., 0] - logits.logsumexp(dim=2)
            scores[places] = (firsts[ids[:, shared]] + rest.sum(dim=1)).cpu().numpy()
        return scores

    def _ending_logits(self, ids: Any, shared: int, cache: Any) -> Any:
        """Compute the logits that follow each token from `shared` on, except the last token."""
        # Without a cache, the model reads each row in full.
        if cache is None:
            return self._model(ids[:, :-1], use_cache=False).logits[:, shared:]
        cache = copy.deepcopy(cache)
        # This repeats the cache's single row once for each row of the batch.
        cache.reorder_cache(ids.new_zeros(len(ids)))
        return self._model(ids[:, shared:-1], use_cache=True, **{self._cache_name: cache}).logits


def _cache_name(model: Any, config: Any) -> str:
    """Find the model's keyword for its cache, or give "" where the cache must not be used.

    The state of a recurrent layer, as in Mamba, goes on by only one token at a time.
    """
    kinds = set(getattr(config, "layer_types", None) or ())
    if getattr(model, "_is_stateful", False) or kinds - {"full_attention", "sliding_attention"}:
        return ""
    takes = inspect.signature(model.forward).parameters
    return next((name for name in ("cache", "past_key_values") if name in takes), "")


def _shared_length(rows: list[list[int]]) -> int:
    """Count the tokens that open every row, leaving each row at least two of its own."""
    most = min(map(len, rows)) - 2
    return next((at for at in range(most) if len({row[at] for row in rows}) > 1), most)
