"""Find a user's names in a model file of format version 2.

Such a file holds no text of a name, only a hash of its words as the parser of that version
corrected them. So each word is tried in every way that the parser could have read it. Only the
user's own names are searched, and a key has 64 bits, so a wrong spelling finds nothing.
"""

import itertools
import string
from collections.abc import Container, Iterator, Sequence

from colortools.names.parse.grammar import trailing_modifiers_first
from colortools.names.parse.parser import ParsedName
from colortools.names.parse.tables import (
    FINISHES,
    INITIALS,
    MATERIALS,
    RESPELLINGS,
    SHORT_FORMS,
    SIZES,
    TERMS,
)
from colortools.names.parse.tokens import words
from colortools.names.parse.usage import without_modifiers

_MOST_WORDS, _MOST_TRIED = 12, 2000


def earlier_spellings(
    name: str, parsed: ParsedName, vocabulary: Container[str]
) -> Iterator[Sequence[str]]:
    """Give the words that the name may have been remembered by, the likeliest first."""
    typed = [word.replace("'", "") for word in words(name.replace("&", " and "))][:_MOST_WORDS]
    if "/" in name and len(parsed.colors) > 1:
        return
    # A part of "Grünblau" would find the user's "Blau", so such a name is not taken apart.
    may_cut = parsed.language == "en" or all(
        TERMS.keys().isdisjoint(c.words) for c in parsed.colors
    )
    choices = [_readings(word, vocabulary, word in parsed.code, may_cut) for word in typed]
    for chosen in itertools.islice(itertools.product(*choices), _MOST_TRIED):
        kept = [word for word in chosen if word]
        yield kept
        yield trailing_modifiers_first(kept)
        if "heather" in kept:
            rest = trailing_modifiers_first([word for word in kept if word != "heather"])
            core = without_modifiers(rest)
            yield [*rest[: len(rest) - len(core)], "muted", *core]
    yield from (color.words for color in parsed.colors if parsed.kind == "color")


def _readings(word: str, vocabulary: Container[str], is_code: bool, may_cut: bool) -> list[str]:
    """Give the ways to read one word. An empty reading stands for leaving the word out."""
    found = [word, RESPELLINGS.get(word), SHORT_FORMS.get(word), INITIALS.get(word)]
    if not word.isalpha():
        found = ["".join(filter(str.isalpha, word))]
    elif word not in vocabulary and word.removesuffix("s") not in vocabulary:
        cuts = range(3, len(word)) if may_cut else ()
        ends = (part for cut in cuts for part in (word[:cut], word[-cut:]))
        found += [other for other in (*_one_edit_away(word), *ends) if other in vocabulary]
    is_droppable = is_code or len(word) < 4 or word in FINISHES | MATERIALS | SIZES
    readings = list(dict.fromkeys(filter(None, found)))
    return [*readings, ""] if is_droppable or not readings else readings


def _one_edit_away(word: str) -> Iterator[str]:
    for cut in range(len(word) + 1):
        head, tail = word[:cut], word[cut:]
        yield head + tail[1:]
        yield head + tail[1::-1] + tail[2:]
        for letter in string.ascii_lowercase:
            yield from (head + letter + tail, head + letter + tail[1:])
