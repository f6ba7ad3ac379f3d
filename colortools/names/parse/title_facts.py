"""The features that the tagger of titles has for each item: a word or a mark of punctuation."""

import itertools
import re
from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache

from colortools.names.languages import Language, english, languages_in
from colortools.names.languages.files import SILENT
from colortools.names.parse import tables
from colortools.names.parse.identify import script_of
from colortools.names.parse.tokens import Token, fingerprint, tokenize
from colortools.names.parse.words import cut_unspaced

_MARKS = ("-", "[&+]", "[,;，、]", "[/／]", "[|–—:：·•*]", r"[(\[（【]", r"[)\]）】]", "[.!]")
_CLASSES = (
    tables.TERMS,
    tables.BASIC_TERMS,
    tables.MODIFIERS | tables.TINGES.keys() | {"off"},
    tables.PATTERNS | tables.COLORED_PATTERNS,
    tables.MATERIALS,
    tables.FINISHES | tables.TRAILING_FINISHES | tables.CLEAR,
    tables.PLACEHOLDERS - tables.SMALL_WORDS,
    tables.SIZES - {"color", "colored"},
    {"color", "colored", "shade", "tone"},
    {"in"},
    {"and"},
    tables.SMALL_WORDS | {"with"},
)
# The columns of an item's row: a flag for each of _MARKS, then `_word_facts`, and then where
# the item starts and ends in its piece.
JOINING_MARKS, ANY_MARK = slice(0, 2), slice(0, len(_MARKS))
IS_TERM, IS_PATTERN, IS_IN = (len(_MARKS) + place for place in (0, 3, 9))
LIST_COUNT = IS_TERM + len(_CLASSES) + 3
MEANING = slice(IS_TERM, LIST_COUNT + 1)
HEAD_FIRST, IS_WORD, NUMBER, START, END, WIDTH = range(LIST_COUNT + 3, LIST_COUNT + 9)
ROW_BYTES = 4 * WIDTH


@lru_cache(maxsize=1 << 17)
def piece_rows(piece: str, language: Language) -> bytes:
    """The float32 rows of the items in a text with no space in it."""
    return array("f", itertools.chain.from_iterable(_items(piece, language))).tobytes()


def _items(piece: str, language: Language) -> Iterator[list[float]]:
    tokens, place = tokenize(piece), 0
    # "SpaceGray" is a colour, and "GreenPan" a brand.
    is_camel_case = len(tokens) > 1 and piece.isascii() and piece.isalpha()
    if is_camel_case and tokens[-1].word not in tables.TERMS:
        tokens = [Token(piece.lower(), piece, "", "")]
    for token in tokens:
        yield from _mark(token.before)
        place += len(token.before)
        parts: Sequence[str] = [token.word]
        if not (language.has_spaces or token.word.isascii()) and token.word == token.typed:
            parts = cut_unspaced(token.word, language)
        for part in parts:
            length = len(part) if len(parts) > 1 else len(token.typed)
            yield [*[0] * len(_MARKS), *_word_facts(part, language), place, place + length]
            place += length
    # A hyphen with spaces round it is a dash.
    yield from _mark(tokens[-1].after if tokens else piece.replace("-", "–"))


def _mark(text: str) -> Iterator[list[float]]:
    """A row for this punctuation, if it has any of the marks. It has no word's facts."""
    flags = [float(bool(re.search(mark, text))) for mark in _MARKS] if text else []
    if any(flags):
        yield [*flags, *[0] * (END - len(flags)), 1]


@lru_cache(maxsize=1 << 16)
def _word_facts(word: str, language: Language) -> list[float]:
    """Each is scaled to about 1. Most are facts of the head word of its English meaning."""
    meaning, dictionary = _meaning(word, language), english()
    head = next((each for each in meaning[::-1] if each in tables.TERMS), "".join(meaning[-1:]))
    name_cost, text_cost = min(dictionary.name_cost(head), 6), min(dictionary.text_cost(head), 7)
    return [
        *(head in each for each in _CLASSES),
        max(5.5 - dictionary.ending_cost(head), 0) / 3,  # how often it ends a colour name
        (6 - name_cost) / 3,  # how often it is in one
        max(text_cost - name_cost, 0) / 2 if head else 0,  # how much more often than in other text
        min(dictionary.list_count(fingerprint([head])), 10) / 5,  # LIST_COUNT
        any(map(str.isdigit, word)),
        not meaning,
        language.head_first,  # HEAD_FIRST
        True,  # IS_WORD
        dictionary.words.get(head or word, -1) + 1,  # NUMBER in the English dictionary, plus 1
    ]


def _meaning(word: str, language: Language) -> list[str]:
    """In English. Titles are full of brands, so no word is mended."""
    word = word.removesuffix("'s").rpartition("'")[2]
    meaning = _listed_meaning(word, language) or english().meaning(word)
    if not meaning:
        # A title in one language may give its colour in another.
        others = (_listed_meaning(word, other) for other in languages_in(script_of(word)))
        meaning = next((each for each in others if tables.TERMS.keys() & each.split()), "")
    if meaning == SILENT:
        meaning = "of" if word in language.small_words else "color"
    found = (meaning or tables.SHORT_FORMS.get(word, "")).split()
    return [tables.RESPELLINGS.get(each, each) for each in found if each != SILENT]


def _listed_meaning(word: str, language: Language) -> str:
    """Of the word, or in a language that joins words freely, of its parts."""
    if meaning := language.meaning(word):
        return meaning
    may_be_joined = language is not english() and language.joint_cost < 1 and 6 < len(word) < 40
    split = language.split(word) if may_be_joined else None
    return " ".join(map(language.meaning, split[1])).strip() if split else ""


@lru_cache(maxsize=1 << 17)
def pair_facts(first_number: int, second_number: int) -> tuple[bool, bool, bool]:
    """Of two English words: whether they are a listed colour name, whether they are one in the
    other order, and whether they are a fixed phrase that says nothing of colour."""
    dictionary = english()
    first, second = map(dictionary.words.restore_key, (first_number, second_number))
    # "Red wood" is fixed, as texts have "redwood". "Black top" and "blue green" are not.
    is_ordinary = second in tables.PLACEHOLDERS or second in tables.MATERIALS
    is_color = second in tables.TERMS or dictionary.list_count(fingerprint([second])) > 5
    is_one_word = first in tables.TERMS and len(second) > 2 and first + second in dictionary
    return (
        dictionary.list_count(fingerprint([first, second])) > 0,
        dictionary.list_count(fingerprint([second, first])) > 0,
        f"{first} {second}" in tables.FIXED_PHRASES
        or (is_one_word and not is_ordinary and not is_color),
    )
