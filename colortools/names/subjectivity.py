"""Subjectivity, from TextBlob."""

import importlib
import importlib.util
import math
import re
import sys
from functools import cache
from typing import Any, NamedTuple

# TextBlob takes such a text as one word, perhaps with "'s" after it. D ends an emoticon, "X D".
_ONE_WORD = re.compile(r"(?!D$)([^\W\d_]+(?:-[^\W\d_]{2,})*|\d{2,}|&)(?:['’]s)?")


class Part(NamedTuple):
    """A rated word, or an adverb and the word that it acts on, with their score from 0 to 1."""

    words: list[str]
    score: float


def parts(name: str) -> list[Part]:
    """Find a name's rated parts. TextBlob's subjectivity is their mean score, or 0 for none."""
    analyzer = _analyzer()
    return [
        # An emoticon is no word of the lexicon, but is rated all the same.
        Part([word for word in words if word in analyzer] or words[:1], score)
        for words, _, score, _ in analyzer(name).assessments
    ]


def of_single_word(text: str) -> tuple[float, bool, bool]:
    """Return a word's score, whether it is rated at all, and whether it is an adverb.

    An adverb acts on the next word. The score is NaN if TextBlob takes the text as several words.
    """
    word = _ONE_WORD.fullmatch(text)
    if not word:
        return math.nan, False, False
    senses = _analyzer().get(word[1].lower())
    return (senses[None][1], True, "RB" in senses) if senses else (0, False, False)


@cache
def _analyzer() -> Any:
    """Load the analyzer that `TextBlob(text).sentiment` calls.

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
