"""Subjectivity, from TextBlob."""

import importlib
import importlib.util
import re
import sys
from functools import cache
from typing import Any, NamedTuple

# TextBlob takes such a text as one word, perhaps with "'s" after it. The D could end a face, "X D".
_ONE_WORD = re.compile(r"(?!D$)([^\W\d_]+(?:-[^\W\d_]{2,})*|\d{2,}|&)(?:['’]s)?")


class Part(NamedTuple):
    """A rated word, or an adverb and the word that it acts on, with their score from 0 to 1."""

    words: list[str]
    score: float


class PlainWord(NamedTuple):
    """`score` is None for a word that is not rated."""

    score: float | None
    is_adverb: bool


def parts(name: str) -> list[Part]:
    """TextBlob's subjectivity is the mean of their scores, or 0 if there are none."""
    analyzer = _analyzer()
    return [
        # A face is no word of the lexicon, but is rated all the same.
        Part([word for word in words if word in analyzer] or words[:1], score)
        for words, _, score, _ in analyzer(name).assessments
    ]


def plain_word(text: str) -> PlainWord | None:
    """None unless the text is just a word. A name of such words scores the mean of theirs, unless
    an adverb has another rated word to act on."""
    word = _ONE_WORD.fullmatch(text)
    if not word:
        return None
    senses = _analyzer().get(word[1].lower())
    return PlainWord(senses[None][1], "RB" in senses) if senses else PlainWord(None, False)


@cache
def _analyzer() -> Any:
    """What `TextBlob(text).sentiment` calls.

    TextBlob's top module imports NLTK, which takes a second and which the analyzer does not use. So
    unless it is loaded already, the package is entered without running that module.
    """
    if "textblob" in sys.modules:
        return importlib.import_module("textblob.en").sentiment
    spec = importlib.util.find_spec("textblob")
    assert spec
    sys.modules["textblob"] = importlib.util.module_from_spec(spec)
    try:
        return importlib.import_module("textblob.en").sentiment
    finally:
        for module in ("textblob", "textblob._text", "textblob.en"):
            sys.modules.pop(module, None)
