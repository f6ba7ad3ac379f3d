"""Cut product titles into items, and describe each item by the facts that the tagger reads.

An item is a word or a mark of punctuation. A foreign word is described by its English meaning, so
one tagger serves every language. A piece is a text between two spaces: titles share most of their
pieces, so each piece's rows are cached.
"""

import itertools
import re
import unicodedata
from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from colortools.arrays import Floats, Ints, Mask
from colortools.names.languages import Language, english
from colortools.names.parse import tables
from colortools.names.parse.title_languages import english_meaning
from colortools.names.parse.tokens import Token, fingerprint, tokenize
from colortools.names.parse.words import cut_token

# The tagger sees this many items on each side of an item.
REACH = 3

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
    {"and", "x"},
    {"with"},
    tables.SMALL_WORDS,
)
# An item's row has a flag for each of _MARKS, and then the columns of `_word_facts`.
_JOINING_MARKS, _ANY_MARK = slice(0, 2), slice(0, len(_MARKS))
_IS_IN = len(_MARKS) + _CLASSES.index({"in"})
_SMALL_WORD = slice(_IS_IN, len(_MARKS) + len(_CLASSES))
_IN_NAMES, _LIST_COUNT = (len(_MARKS) + len(_CLASSES) + place for place in (1, 3))
MEANING = slice(len(_MARKS), _LIST_COUNT + 1)
IS_UNKNOWN, IS_FOREIGN, HEAD_FIRST, IS_WORD, _NUMBER = range(_LIST_COUNT + 2, _LIST_COUNT + 7)
# The last two columns say where the item starts and ends in its piece.
_START, _END, _WIDTH = range(_NUMBER + 1, _NUMBER + 4)
_ROW_BYTES = 4 * _WIDTH


class Vocabulary:
    """The English words that the tagger has vectors for. Their numbers start at 1, and 0 stands
    for any other word."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = ["", *words]
        self._numbers = {word: number for number, word in enumerate(self.words)}
        self.piece_rows = lru_cache(1 << 17)(self._piece_rows)
        self.pair_facts = lru_cache(1 << 17)(self._pair_facts)
        self._word_row = lru_cache(1 << 16)(self._word_facts)

    def _piece_rows(self, piece: str, language: Language) -> bytes:
        """Return the float32 rows of the piece's items."""
        return array("f", itertools.chain.from_iterable(self._items(piece, language))).tobytes()

    def _items(self, piece: str, language: Language) -> Iterator[list[float]]:
        tokens, place = tokenize(piece), 0
        # "SpaceGray" is a colour, and "GreenPan" a brand.
        is_camel_case = len(tokens) > 1 and piece.isascii() and piece.isalpha()
        if is_camel_case and tokens[-1].word not in tables.TERMS:
            tokens = [Token(piece.lower(), piece, "", "")]
        for token in tokens:
            yield from _mark_row(token.before, place)
            place += len(token.before)
            for part in cut_token(token, language):
                end = place + len(part.typed)
                yield [*[0] * len(_MARKS), *self._word_row(part.word, language), place, end]
                place = end
        # A hyphen with spaces round it is a dash.
        yield from _mark_row(tokens[-1].after if tokens else piece.replace("-", "–"), place)

    def _word_facts(self, word: str, language: Language) -> list[float]:
        """Return facts about the head word of the English meaning, each scaled to about 1."""
        meaning, dictionary = english_meaning(word, language), english()
        terms = [each for each in meaning if each in tables.TERMS]
        head = (terms or meaning or [""])[-1]
        name_cost = min(dictionary.name_cost(head), 6)
        text_cost = min(dictionary.text_cost(head), 7)
        return [
            *((head or word) in each for each in _CLASSES),
            max(5.5 - dictionary.ending_cost(head), 0) / 3,  # how often it ends a colour name
            (6 - name_cost) / 3,  # _IN_NAMES: how often it is in one
            max(text_cost - name_cost, 0) / 2 if head else 0,  # how much more than in other text
            min(dictionary.list_count(fingerprint([head])), 10) / 5,  # _LIST_COUNT
            any(map(str.isdigit, word)),
            not meaning,  # IS_UNKNOWN
            language is not dictionary,  # IS_FOREIGN
            language.head_first,  # HEAD_FIRST
            True,  # IS_WORD
            self._numbers.get(head, 0),  # _NUMBER
        ]

    def _pair_facts(self, first_number: int, second_number: int) -> tuple[bool, bool, bool]:
        """Return three facts about two neighbouring words."""
        dictionary = english()
        first, second = self.words[first_number], self.words[second_number]
        return (
            dictionary.list_count(fingerprint([first, second])) > 0,  # a listed colour name
            dictionary.list_count(fingerprint([second, first])) > 0,  # one in the other order
            f"{first} {second}" in tables.FIXED_PHRASES,  # no colour, as "green tea"
        )


def _mark_row(text: str, place: int) -> Iterator[list[float]]:
    """Yield a row for this punctuation, if it has any of the marks."""
    flags = [float(bool(re.search(mark, text))) for mark in _MARKS] if text else []
    if any(flags):
        yield [*flags, *[0] * (_START - len(flags)), place, place + len(text)]


class Items:
    """The items of some titles, as arrays with a row for each.

    A title starts at its row in `firsts` with REACH empty rows, which keep it out of its
    neighbours' sight. An empty title comes last, for the same reason.
    """

    def __init__(
        self, titles: Sequence[str], languages: Sequence[Language], vocabulary: Vocabulary
    ) -> None:
        padding = bytes(_ROW_BYTES * REACH)
        # The padding counts as a piece with no text.
        self.pieces: list[str] = []
        packed: list[bytes] = []
        first_pieces = []
        for title, language in zip([*titles, ""], [*languages, english()], strict=True):
            pieces = unicodedata.normalize("NFC", title).split()
            first_pieces.append(len(packed))
            self.pieces += ["", *pieces]
            packed += [padding, *map(vocabulary.piece_rows, pieces, itertools.repeat(language))]
        counts = np.fromiter(map(len, packed), np.intp) // _ROW_BYTES
        rows = np.frombuffer(b"".join(packed), np.float32).reshape(-1, _WIDTH)
        self.piece_of = np.repeat(np.arange(len(packed)), counts)
        self.starts, self.ends = rows[:, _START], rows[:, _END]
        self.firsts = (np.cumsum(counts) - counts)[first_pieces]
        self.title_of = np.repeat(np.arange(len(self.firsts)), np.diff([*self.firsts, len(rows)]))
        self.is_word, self.is_item = rows[:, IS_WORD] > 0, self.ends > 0
        # A colour's name does not start or end with a small word such as "and".
        self.is_content = self.is_word & ~_has_any(rows, _SMALL_WORD)
        # A word that no colour name uses is no part of a colour, and need not be scored.
        self.is_candidate = self.is_item & (~self.is_content | (rows[:, _IN_NAMES] > 0))
        self.word_numbers = rows[:, _NUMBER].astype(np.intp)
        self.facts = _with_pair_facts(rows, self.word_numbers, vocabulary)

    def texts(self, firsts: Ints, lasts: Ints) -> Iterator[str]:
        """Yield the text from each first item to its last, as the title has it."""
        pieces = self.piece_of[firsts], self.piece_of[lasts]
        places = np.column_stack([*pieces, self.starts[firsts], self.ends[lasts]])
        for first, last, start, end in places.astype(np.intp).tolist():
            yield " ".join([*self.pieces[first:last], self.pieces[last][:end]])[start:]


def _has_any(rows: Floats, flags: slice) -> Mask:
    """A product with ones is many times faster than `any` along so short an axis."""
    return rows[:, flags] @ np.ones(flags.stop - flags.start, np.float32) > 0


def _with_pair_facts(rows: Floats, numbers: Ints, vocabulary: Vocabulary) -> Floats:
    """Return each item's own facts, and three on the pair that it makes with the word before."""
    # The network has no use for a row's last three columns, so the pair's facts take their place.
    facts = rows.copy()
    facts[:, _NUMBER:] = 0
    firsts, seconds = _word_pairs(rows, numbers)
    pairs = map(vocabulary.pair_facts, numbers[firsts].tolist(), numbers[seconds].tolist())
    facts[seconds, _NUMBER:] = np.reshape(list(pairs), (-1, 3))
    is_fixed = facts[seconds, -1] > 0
    # A fixed phrase such as "green tea" loses its meaning, unless it follows a mark or "in".
    before = rows[firsts - 1]
    is_set_apart = _has_any(before, _ANY_MARK) | (before[:, _IS_IN] > 0)
    is_blanked = is_fixed & ~is_set_apart
    facts[np.append(firsts[is_blanked], seconds[is_blanked]), MEANING] = 0
    return facts


def _word_pairs(rows: Floats, numbers: Ints) -> tuple[Ints, Ints]:
    """Find neighbouring words of which one may be a colour, with at most "-" or "&" between."""
    kept = np.flatnonzero(~_has_any(rows, _JOINING_MARKS))
    firsts, seconds = kept[:-1], kept[1:]
    may_be_color = rows[:, _LIST_COUNT] > 0.5
    is_pair = (numbers[firsts] > 0) & (numbers[seconds] > 0)
    is_pair &= may_be_color[firsts] | may_be_color[seconds]
    return firsts[is_pair], seconds[is_pair]
