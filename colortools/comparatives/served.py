"""Ask a model on a server for a comparative, and hold its answer to the list of candidates."""

from collections.abc import Sequence

import numpy as np

from colortools.comparatives.gold import Example
from colortools.comparatives.prompted.prompts import request
from colortools.comparatives.rankers import Answer, Query
from colortools.served.model import ServedModel
from colortools.served.questions import Question, one_of, quoted


class ServedRanker:
    """A server gives one word and no score for the others, so only that word is ranked."""

    commit: str | None = None
    is_prompted = True

    def __init__(
        self, model: ServedModel, candidates: Sequence[str], temperature: float, seed: int
    ) -> None:
        self.label = model.name
        self._model, self._temperature, self._seed = model, temperature, seed
        self._candidates = candidates
        self._form = one_of("comparative", candidates)

    def answer(self, queries: Sequence[Query]) -> list[Answer]:
        questions = [Question(request(_with_quotes(query)), self._form) for query in queries]
        texts = self._model.answers(questions, self._temperature, self._seed)
        answers = []
        for query, text in zip(queries, texts, strict=True):
            chosen = self._form.read(text)
            scores = np.array([0 if each == chosen else -np.inf for each in self._candidates])
            answers.append(Answer(scores if chosen else None, query.examples, text=text))
        return answers

    def seen(self, names: Sequence[str]) -> None:
        """Return None, since the names that a served model was trained on are not known."""


def _with_quotes(query: Query) -> Query:
    examples = [Example(quoted(name), word, quoted(other)) for name, word, other in query.examples]
    return Query(quoted(query.name), quoted(query.other), examples)
