"""Take out of a name what it denies: the "not too dark" of "blue but not too dark".

A negator denies only the colour words right after it. So "Non-Stop Orange" stays orange, and
"Never Forget" is left to the model like any other fanciful name.
"""

import re
from collections.abc import Sequence

from colortools.names.parse import tables
from colortools.names.parse.segments import AND, ASIDE, COMMA, HYPHEN, WITH
from colortools.names.parse.tables import FILLERS, MODIFIERS, NEGATORS, TERMS, TINGES
from colortools.names.parse.usage import Usage

# Languages that put their negator last have it translated to this, which denies the term before it.
_TRAILING_NEGATOR = "excluded"
# "Not quite white" and "not just white" are nearly white.
_HEDGES = frozenset({
    "quite", "exactly", "entirely", "completely", "fully", "totally", "yet", "just", "only",
})  # fmt: skip
# "Not as dark as navy" means "lighter than navy".
_OPPOSITES = {
    "dark": "lighter", "deep": "lighter", "light": "darker", "pale": "deeper",
    "bright": "duller", "vivid": "duller", "dull": "brighter", "warm": "cooler", "cool": "warmer",
}  # fmt: skip
_DENIED_COMPARISON = re.compile(
    rf"\b(?:not (?:quite )?(?:as|so)|less) ({'|'.join(_OPPOSITES)}) (?:as|than)\b"
)
# "Too green to be blue" means "green, not blue".
_TOO_MUCH_TO_BE = re.compile(rf"\btoo ({'|'.join(sorted({*MODIFIERS, *TERMS}))}) to be\b")
# "Not too dark blue" denies the modifier and keeps the colour. So do "non" and "less" alone.
_DEGREES = frozenset({"too", "so", "very", "that", "as", "overly", "much", "super", "non", "less"})
_NEARNESS = frozenset({"hint", "trace", "touch", "bit", "close", "near", "similar", "to"})
# A sentence may have these between a negator and its colour: "I wouldn't call it blue".
_OF_A_SENTENCE = frozenset({
    "want", "wanted", "need", "call", "called", "say", "think", "consider", "describe", "have",
    "use", "seem", "appear", "supposed", "meant", "way", "sense", "longer", "more", "them", "my",
})  # fmt: skip
_SKIPPED = FILLERS | _HEDGES | _DEGREES | _NEARNESS | _OF_A_SENTENCE | {HYPHEN, ASIDE}
_QUALITIES = MODIFIERS.union(
    tables.FINISHES, tables.TRAILING_FINISHES, tables.MATERIALS, tables.PATTERNS
)
_ALTERNATIVES = frozenset({"or", AND, HYPHEN})
_LEFT_DANGLING = FILLERS | {"but", "yet", "or", "as", AND, WITH, COMMA, ASIDE, HYPHEN}
# After these words a negator denies nothing: "Forget-Me-Not Blue", "at least it's blue".
_IDIOM_STARTS = frozenset({"me", "at", "why"})
# Dictionaries have some denied terms as one word, such as "nonwhite".
_DENIED_TERMS = {f"non{term}": ["non", term] for term in tables.BASIC_TERMS}
_LONGEST_NEGATOR, _LONGEST_NAME = 3, 4

# A name with none of these words denies nothing.
CUES = {_TRAILING_NEGATOR, "free", "too", *_DENIED_TERMS} | {
    next(word for word in reversed(entry.split()) if word not in ("of", "from"))
    for entry in NEGATORS
}


def without_denied(words: list[str], usage: Usage) -> list[str]:
    """Return the words that still hold. There are none if the name only says what it is not."""
    words = [part for word in words for part in _DENIED_TERMS.get(word, [word])]
    words = _with_comparisons_turned(words)
    kept: list[str] = []
    denies_a_color = False
    place = 0
    while place < len(words):
        if _is_trailing_negator(words, place) and _drop_last_term(kept):
            denies_a_color = True
            place += 1
            continue
        start, end = _denied_stretch(words, place, usage)
        if start == end:
            kept.append(words[place])
            place += 1
            continue
        is_hedged = not _HEDGES.isdisjoint(words[place:start])
        if is_hedged and not usage.says_color(kept):
            kept += ["almost", *words[start:end]]
        else:
            denies_a_color |= not _QUALITIES.issuperset(words[start:end])
            while kept and kept[-1] in _LEFT_DANGLING:
                kept.pop()
        place = end
    if len(kept) == len(words) and not denies_a_color:
        return kept
    if denies_a_color and not usage.says_color(kept):
        return []
    return _without_dangling_ends(kept)


def has_negator(words: Sequence[str]) -> bool:
    return not NEGATORS.isdisjoint(words)


def _is_trailing_negator(words: Sequence[str], place: int) -> bool:
    """Whether the word denies the one before it. "Blue-free" does, but "Black Free" has a size."""
    if words[place] == "free":
        return place > 0 and words[place - 1] == HYPHEN
    return words[place] == _TRAILING_NEGATOR or words[place:] == ["less"]


def _with_comparisons_turned(words: list[str]) -> list[str]:
    text = " ".join(words)
    turned = _DENIED_COMPARISON.sub(lambda match: f"{_OPPOSITES[match[1]]} than", text)
    turned = _TOO_MUCH_TO_BE.sub(r"\1 not", turned)
    return words if turned == text else turned.split()


def _denied_stretch(words: Sequence[str], place: int, usage: Usage) -> tuple[int, int]:
    """Give the start and end of the words that a negator at `place` denies, if there is one."""
    start = place + _negator_length(words, place)
    if start == place:
        return place, place
    while start < len(words) and words[start] in _SKIPPED:
        start += 1
    end = start
    while end < len(words) and words[end] in _QUALITIES:
        end += 1
    # In "bright but not neon green" the colour is still to come.
    awaits_color = place > 1 and words[place - 1] == "but" and words[place - 2] in MODIFIERS
    if end > start and (awaits_color or not _DEGREES.isdisjoint(words[place:start])):
        return start, end
    while length := _color_length(words, end, usage):
        end += length
    return start, end


def _negator_length(words: Sequence[str], place: int) -> int:
    """Count the words of the negator that starts at `place`, if there is one."""
    before = [word for word in words[max(place - 2, 0) : place] if word != HYPHEN]
    if before and before[-1] in _IDIOM_STARTS:
        return 0
    # "Less blue than green" compares, and denies nothing.
    if words[place] == "less" and "than" in words[place : place + _LONGEST_NAME + 1]:
        return 0
    lengths = range(min(_LONGEST_NEGATOR, len(words) - place), 0, -1)
    return next((n for n in lengths if " ".join(words[place : place + n]) in NEGATORS), 0)


def _color_length(words: Sequence[str], start: int, usage: Usage) -> int:
    """Count the words at `start` that go on naming a colour: "red", "or fire engine red"."""
    first = start + 1 if words[start : start + 1] and words[start] in _ALTERNATIVES else start
    for end in range(first + 1, min(first + _LONGEST_NAME, len(words)) + 1):
        last = words[end - 1]
        if end == first + 1:
            is_color = last in MODIFIERS or last in TINGES or usage.is_color_word(last)
        else:
            is_color = last in TERMS and usage.list_count(words[first:end]) > 1
        if is_color:
            return end - start
    return 0


def _drop_last_term(words: list[str]) -> bool:
    """Remove a term and any hyphen from the end of the words, and say whether there was one."""
    end = len(words) - 1 if words[-1:] == [HYPHEN] else len(words)
    if end and words[end - 1] in TERMS:
        del words[end - 1 :]
        return True
    return False


def _without_dangling_ends(words: list[str]) -> list[str]:
    places = [place for place, word in enumerate(words) if word not in _LEFT_DANGLING]
    return words[places[0] : places[-1] + 1] if places else []
