"""TextBlob's subjectivity, computed from its lexicon.

The scores are meant to equal TextBlob's, so its oddities are kept, and the tests compare the two.
"""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from colortools.names.tables import table

_NEGATIONS = frozenset({"no", "not", "never"})
_MARKS = ",;:!?()[]{}`'\"@#$^&*+-|=~_"
_QUOTE = re.compile("n(?='t)|[“”‘’'\"]")
_INITIALS = re.compile(r"(?:[A-Za-z]\.)+|[A-Z][b-df-hj-np-tv-xz|]+\.")
_BLANK_LINE = re.compile(r"\n\r?\n(?!\s*\))")
_SARCASM = "(!)"


class Entry(NamedTuple):
    """An adverb multiplies the subjectivity of the next rated word by its `intensity`."""

    subjectivity: float
    intensity: float
    is_adverb: bool


@cache
def lexicon() -> dict[str, Entry]:
    return {word: Entry(*entry) for word, entry in table("subjectivity")["words"].items()}


def subjectivity_alone(text: str) -> tuple[float, ...] | None:
    """A plain word's score, if it has one. A name of plain words scores the mean of theirs.

    None for what may act on its neighbours: adverbs, punctuation, and the D of the face "X D".
    """
    text = text[:-2] if text.endswith(("'s", "’s")) else text
    entry = lexicon().get(text.lower())
    if not text.isalpha() or text == "D" or (entry and entry.is_adverb):
        return None
    return (entry.subjectivity,) if entry else ()


def subjectivity(name: str) -> tuple[float, int]:
    """The score from 0 to 1, and how many words it rests on."""
    entries, faces = lexicon(), _faces()
    # A score for each phrase, such as "very dark", and what the last one does to the next word.
    scores: list[float] = []
    intensity, adverb, is_negated, used = 1.0, "", False, 0
    for token in _tokens(name):
        if entry := entries.get(token):
            if adverb:
                scores[-1] = min(entry.subjectivity * intensity, 1.0)
            else:
                scores.append(entry.subjectivity)
            intensity = 1 / entry.intensity if is_negated else entry.intensity
            adverb, is_negated = token if entry.is_adverb else "", token in _NEGATIONS
            used += 1
            continue
        # Negations and adverbs reach across the shortest words: "not a very good".
        is_negated = token in _NEGATIONS or (is_negated and len(token.strip("'")) <= 1)
        if is_negated and adverb.endswith("ly"):
            is_negated = False
        elif len(token) > 2:
            adverb = ""
        if token in faces:
            scores.append(1.0)
            intensity, used = 1.0, used + 1
    total = 0.0
    for score in scores:  # not sum(), which rounds differently from Python 3.12 on
        total += score
    return total / max(len(scores), 1), used


def _tokens(name: str) -> list[str]:
    """In lower case, with punctuation apart from the words unless it makes a face."""
    tokens = []
    for paragraph in _BLANK_LINE.split(name):
        chunks = _QUOTE.sub(r" \g<0> ", paragraph).split()
        text = " ".join(map(_with_marks_apart, chunks)).replace("( ! )", _SARCASM)
        text = _spaced_face().sub(lambda face: face[0].replace(" ", ""), text)
        tokens += text.lower().split()
    return tokens


@lru_cache(maxsize=1 << 16)
def _with_marks_apart(chunk: str) -> str:
    """A space sets off each mark at either end. A line break follows a full stop."""
    word = chunk.lstrip(_MARKS)
    before, after = chunk[: len(chunk) - len(word)], []
    while word.endswith((*_MARKS, ".")):
        if word.endswith("..."):
            word, mark = word.rstrip("."), "..."
        elif word in table("subjectivity")["abbreviations"] or _INITIALS.fullmatch(word):
            break
        else:
            word, mark = word[:-1], word[-1].replace(".", ".\n")
        after.append(mark)
    return " ".join(filter(None, [*before, word, *reversed(after)]))


@cache
def _faces() -> frozenset[str]:
    """The tokens that count as wholly subjective."""
    faces = map(str.lower, [*table("subjectivity")["emoticons"], _SARCASM])
    return frozenset(face for face in faces if not face.isalpha())


@cache
def _spaced_face() -> re.Pattern[str]:
    spaced = (" ?".join(map(re.escape, face)) for face in table("subjectivity")["emoticons"])
    return re.compile(rf"(?:{'|'.join(spaced)})(?!\S)")
