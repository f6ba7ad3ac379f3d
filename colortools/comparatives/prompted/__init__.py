"""Rank comparatives with a language model, from the few-shot prompt of Loyola et al."""

from collections.abc import Sequence

from colortools.comparatives.gold import Example
from colortools.comparatives.prompted.causal import Causal
from colortools.comparatives.prompted.masked import Masked
from colortools.comparatives.prompted.prompts import Scorer
from colortools.comparatives.prompted.t5 import T5, T5_TYPES
from colortools.comparatives.rankers import Answer, Query
from colortools.errors import ColortoolsError
from colortools.hub.loading import Dtype, Pretrained


class Prompted:
    """A ranker on a local language model. `chat` uses the model's chat template, if it has one."""

    is_prompted = True

    def __init__(
        self,
        source: Pretrained,
        candidates: Sequence[str],
        dtype: Dtype = "float32",
        chat: bool = True,
    ) -> None:
        self._source = source
        self.label, self.commit = source.name, source.commit
        candidates = list(map(source.as_text, candidates))
        has_chat = source.is_causal and bool(source.tokenizer.chat_template)
        self._scorer: Scorer
        if source.is_causal:
            self._scorer = Causal(source, candidates, dtype, chat and has_chat)
            self.label += " no-chat" if has_chat and not chat else ""
        elif source.config.model_type in T5_TYPES:
            self._scorer = T5(source, candidates, dtype)
        elif source.is_masked:
            self._scorer = Masked(source, candidates, dtype)
        else:
            raise ColortoolsError(
                f"{source.name} is a model of type {source.config.model_type}, which cannot rank "
                "words here; choose a masked, causal or chat model, or T5"
            )

    def answer(self, queries: Sequence[Query]) -> list[Answer]:
        import torch

        answers = []
        with torch.inference_mode(), self._source.explained():
            for query in queries:
                rows, examples = self.prompt(query)
                answers.append(Answer(self._scorer.scores(rows), examples))
        return answers

    def seen(self, names: Sequence[str]) -> None:
        """Return None, since the names that a language model was trained on are not known."""

    def prompt(self, query: Query) -> tuple[list[list[int]], Sequence[Example]]:
        """Return the scorer's rows of tokens, and the examples that fit into them.

        A prompt that is too long loses its earliest examples first, and then the ends of its names.
        """
        text = self._source.as_text
        name, other = text(query.name), text(query.other)
        examples = [Example(*map(text, example)) for example in query.examples]
        while True:
            rows = self._scorer.rows(Query(name, other, examples))
            if max(map(len, rows)) <= self._source.max_length:
                return rows, query.examples[len(query.examples) - len(examples) :]
            if examples:
                del examples[0]
            elif len(name) > len(other):
                name = name[: len(name) * 7 // 8]
            elif other:
                other = other[: len(other) * 7 // 8]
            else:
                raise ColortoolsError(f"{self.label} takes too few tokens for a prompt")
