"""TextBlob's subjectivity, without building a TextBlob for each name."""

import importlib
import importlib.util
import sys
from functools import cache
from typing import Any


@cache
def _analyser() -> Any:
    """Imported without the package's own __init__, which spends two seconds on NLTK."""
    if "textblob" in sys.modules:
        return importlib.import_module("textblob.en").sentiment
    package = importlib.util.find_spec("textblob")
    assert package
    sys.modules["textblob"] = importlib.util.module_from_spec(package)
    try:
        return importlib.import_module("textblob.en").sentiment
    finally:
        for module in ("textblob", "textblob.en", "textblob._text"):
            sys.modules.pop(module, None)


@cache
def lexicon() -> dict[str, float]:
    """Each word's subjectivity when it stands alone."""
    return {word: senses[None][1] for word, senses in _analyser().items()}


def subjectivity(name: str) -> tuple[float, int]:
    """The score, and how many words it rests on."""
    table, lowered = lexicon(), name.lower()
    tokens = lowered.split()
    if lowered.isascii() and "".join(tokens).isalpha():
        if table.keys().isdisjoint(tokens):
            return 0.0, 0
        rated = [table[token] for token in tokens if token in table]
        # Words interact only where there are two: "very" strengthens the next.
        if len(rated) == 1:
            return rated[0], 1
        # TextBlob's tokenizer joins a lone letter into an emoticon, as in "X D".
        if all(len(token) > 1 or token in "ai" for token in tokens):
            parts = _analyser().assessments([(token, None) for token in tokens])
            total = 0.0
            for part in parts:  # not sum(), which rounds differently from Python 3.12 on
                total += part[2]
            return total / len(parts), len(rated)
    score = _analyser()(name)
    used = sum(max(1, sum(word in table for word in part[0])) for part in score.assessments)
    return float(score[1]), used
