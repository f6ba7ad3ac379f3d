"""Cut product titles into items, and describe each item by the facts that the tagger reads.

An item is a word or a mark of punctuation. A foreign word is described by its English meaning, so
one tagger serves every language. A piece is a text between two spaces, or a foreign phrase. Titles
share most of their pieces, so each piece's rows are cached.
"""

import itertools
import math
import re
from array import array
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from colortools.arrays import Floats, Ints, Mask
from colortools.names.languages import Language, english
from colortools.names.parse import tables
from colortools.names.parse.title_languages import as_one, english_meaning, pieces_of, spelling
from colortools.names.parse.tokens import Token, fingerprint, tokenize
from colortools.names.parse.words import cut_token

# The tagger sees this many items on each side of an item.
REACH = 3

_MARKS = ("-", "[&+]", "[,;，、]", "[/／]", "[|–—:：·•*]", r"[(\[（【]", r"[)\]）】]", "[.!]")
_WORDS_FOR_COLOR = frozenset({"color", "colored", "shade", "tone"})
_SMALL_WORDS = tables.SMALL_WORDS | {"x", "with"}
_CLASSES = (
    tables.TERMS,
    tables.BASIC_TERMS,
    tables.MODIFIERS | tables.TINGES.keys() | {"off"},
    tables.PATTERNS | tables.COLORED_PATTERNS,
    tables.MATERIALS,
    tables.FINISHES | tables.TRAILING_FINISHES | tables.CLEAR,
    tables.PLACEHOLDERS - tables.SMALL_WORDS,
    tables.SIZES - {"color", "colored"},
    _WORDS_FOR_COLOR,
    {"in"},
    {"and", "x"},
    {"with"},
    tables.SMALL_WORDS,
)
# An item's row has a flag for each of _MARKS, and then the columns of `_word_facts`.
_JOINING_MARKS, _ANY_MARK = slice(0, 2), slice(0, len(_MARKS))
_IS_TERM = len(_MARKS) + _CLASSES.index(tables.TERMS)
_IS_IN = len(_MARKS) + _CLASSES.index({"in"})
_IN_NAMES, _LIST_COUNT = (len(_MARKS) + len(_CLASSES) + place for place in (1, 3))
MEANING = slice(len(_MARKS), _LIST_COUNT + 1)
IS_UNKNOWN, IS_FOREIGN, HEAD_FIRST, IS_WORD, _NUMBER = range(_LIST_COUNT + 2, _LIST_COUNT + 7)
_IS_CONTENT = _NUMBER + 1
# The last two columns say where the item starts and ends in its piece.
_START, _END, _WIDTH = range(_IS_CONTENT + 1, _IS_CONTENT + 4)
# The network has no use for a row's last four columns, so facts on phrases take their place.
_PAIR, _REVERSED_PAIR, _IS_FIXED, _TRIPLE = range(_NUMBER, _WIDTH)
PHRASES = slice(_PAIR, _WIDTH)
_ROW_BYTES = 4 * _WIDTH


class Vocabulary:
    """The English words that the tagger has vectors for. Their numbers start at 1, and 0 stands
    for any other word."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words = ["", *words]
        self._numbers = {word: number for number, word in enumerate(self.words)}
        self.piece_rows = lru_cache(1 << 17)(self._piece_rows)
        self.pair_facts = lru_cache(1 << 17)(self._pair_facts)
        self.listedness = lru_cache(1 << 17)(self._listedness)
        self._word_row = lru_cache(1 << 16)(self._word_facts)

    def _piece_rows(self, piece: str, language: Language) -> bytes:
        """Return the float32 rows of the piece's items."""
        return array("f", itertools.chain.from_iterable(self._items(piece, language))).tobytes()

    def _items(self, piece: str, language: Language) -> Iterator[list[float]]:
        tokens, place = tokenize(piece), 0
        if " " in piece:
            tokens = [as_one(tokens)]
        # "SpaceGray" is a colour, and "GreenPan" a brand.
        is_camel_case = len(tokens) > 1 and piece.isascii() and piece.isalpha()
        if is_camel_case and tokens[-1].word not in tables.TERMS:
            tokens = [Token(piece.lower(), piece, "", "")]
        for token in tokens:
            yield from _mark_row(token.before, place)
            place += len(token.before)
            for part in cut_token(token, language):
                end = place + len(part.typed)
                row = self._word_row(spelling(part, language), language)
                yield [*[0] * len(_MARKS), *row, place, end]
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
        # Where words are not spaced, the word for "colour" is a part of many names: 红色.
        says_color = head in _WORDS_FOR_COLOR and language.has_spaces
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
            not says_color and (head or word) not in _SMALL_WORDS,  # _IS_CONTENT
        ]

    def _pair_facts(self, first: int, second: int) -> tuple[float, float, bool]:
        """Return three facts about two neighbouring words, which are given by their numbers."""
        return (
            self._listedness(first, second),  # _PAIR
            self._listedness(second, first),  # _REVERSED_PAIR
            f"{self.words[first]} {self.words[second]}" in tables.FIXED_PHRASES,  # _IS_FIXED
        )

    def _listedness(self, *numbers: int) -> float:
        """Return a measure, from 0 to about 2, of how many lists have these words as a name.

        Some list has nearly any noun before a colour, so it takes several to show a usual name.
        """
        count = english().list_count(fingerprint(self.words[number] for number in numbers))
        return math.log1p(count) / 1.5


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
            pieces = pieces_of(title, language)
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
        # A colour's name does not start or end with a word such as "and" or "colour".
        self.is_content = rows[:, _IS_CONTENT] > 0
        self.is_term = rows[:, _IS_TERM] > 0
        # Shops set a colour apart by a mark or by "in". A hyphen or "&" rather joins two words.
        self.is_divider = (~self.is_word & ~_has_any(rows, _JOINING_MARKS)) | (rows[:, _IS_IN] > 0)
        # A word that no colour name uses is no part of a colour, and need not be scored.
        self.is_candidate = self.is_item & (~self.is_content | (rows[:, _IN_NAMES] > 0))
        self.word_numbers = rows[:, _NUMBER].astype(np.intp)
        self.facts = _with_phrase_facts(rows, self.word_numbers, vocabulary)

    def tied(self) -> Ints:
        """Return the items that belong to a colour's name only together with the item before.

        "Egg" is such a word in "Duck Egg Blue", which more lists have than "Egg Blue".
        """
        return np.flatnonzero(self.facts[:, _TRIPLE] > self.facts[:, _PAIR]) - 1

    def texts(self, firsts: Ints, lasts: Ints) -> Iterator[str]:
        """Yield the text from each first item to its last, as the title has it."""
        pieces = self.piece_of[firsts], self.piece_of[lasts]
        places = np.column_stack([*pieces, self.starts[firsts], self.ends[lasts]])
        for first, last, start, end in places.astype(np.intp).tolist():
            yield " ".join([*self.pieces[first:last], self.pieces[last][:end]])[start:]


def _has_any(rows: Floats, flags: slice) -> Mask:
    """A product with ones is many times faster than `any` along so short an axis."""
    return rows[:, flags] @ np.ones(flags.stop - flags.start, np.float32) > 0


def _with_phrase_facts(rows: Floats, numbers: Ints, vocabulary: Vocabulary) -> Floats:
    """Return each item's own facts, and those of the two and the three words that it ends."""
    facts = rows.copy()
    facts[:, PHRASES] = 0
    firsts, seconds = _word_pairs(rows, numbers)
    pairs = map(vocabulary.pair_facts, numbers[firsts].tolist(), numbers[seconds].tolist())
    facts[seconds, _PAIR:_TRIPLE] = np.reshape(list(pairs), (-1, 3))
    thirds = seconds[_may_be_color(rows)[seconds] & (seconds == firsts + 1)]
    thirds = thirds[numbers[thirds - 2] > 0]
    triples = (numbers[thirds - back].tolist() for back in (2, 1, 0))
    facts[thirds, _TRIPLE] = list(map(vocabulary.listedness, *triples))
    is_fixed = facts[seconds, _IS_FIXED] > 0
    # A fixed phrase such as "green tea" loses its meaning, unless it follows a mark or "in".
    before = rows[firsts - 1]
    is_set_apart = _has_any(before, _ANY_MARK) | (before[:, _IS_IN] > 0)
    is_blanked = is_fixed & ~is_set_apart
    facts[np.append(firsts[is_blanked], seconds[is_blanked]), MEANING] = 0
    return facts


def _may_be_color(rows: Floats) -> Mask:
    return rows[:, _LIST_COUNT] > 0.5


def _word_pairs(rows: Floats, numbers: Ints) -> tuple[Ints, Ints]:
    """Find neighbouring words of which one may be a colour, with at most "-" or "&" between."""
    kept = np.flatnonzero(~_has_any(rows, _JOINING_MARKS))
    firsts, seconds = kept[:-1], kept[1:]
    may_be_color = _may_be_color(rows)
    is_pair = (numbers[firsts] > 0) & (numbers[seconds] > 0)
    is_pair &= may_be_color[firsts] | may_be_color[seconds]
    return firsts[is_pair], seconds[is_pair]
