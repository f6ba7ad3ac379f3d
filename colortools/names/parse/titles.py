"""Find the stretch of a product's title that names its colour.

A small network scores each item of a title, a word or a mark of punctuation, from the items around
it. It sees no word itself, only facts such as how often the word's English ends a colour name. So
what it learns from a few shops' English titles carries over to other goods and other languages.
"""

import itertools
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from colortools.arrays import Floats, Ints, Mask
from colortools.names.languages import Language, codes, english, load
from colortools.names.parse import title_facts as facts
from colortools.names.parse.identify import script_of
from colortools.names.parse.tokens import words
from colortools.names.pieces import PieceSums

SHIPPED = Path(__file__).parents[2] / "data" / "titles.npz"
# The network sees so many items on each side.
REACH = 4
# Under these log odds, the network is sure that an item is no part of the colour.
_UNLIKELY = -4.0
# The first of the five columns that `Items` computes from an item's title.
_ENDS_LISTED_PAIR = facts.NUMBER
# In telling a title's language: the most that one word can cost, and the head start of English.
_MOST_WORD_COST, _ENGLISH_HEAD_START = 7.0, 2.0
# The least chance at which a title's colour may be written into a shop's file.
SURE = 0.8


class TitleColor(NamedTuple):
    """A title's own words for its colour, and the chance that they name the product's colour.

    Where a title has no colour, `text` is empty and `chance` is 0.
    """

    text: str = ""
    chance: float = 0.0

    @property
    def is_sure(self) -> bool:
        return self.chance >= SURE


class Items:
    """The network's input: a row of `facts` for each item of some titles. Each title starts, at
    its row in `firsts`, with REACH empty rows, and so does a last, empty title.

    `kinds` has two scores for each English word, by its number in the dictionary: for being a word
    of titles and not of colour names, and for being one of goods that have no colour.
    """

    def __init__(self, titles: Sequence[str], languages: Sequence[Language], kinds: Floats) -> None:
        padding = bytes(facts.ROW_BYTES * REACH)
        # The padding counts as a piece with no text.
        self._pieces: list[str] = []
        packed: list[bytes] = []
        first_pieces = []
        for title, language in zip([*titles, ""], [*languages, english()], strict=True):
            pieces = unicodedata.normalize("NFC", title).split()
            first_pieces.append(len(packed))
            self._pieces += ["", *pieces]
            packed += [padding, *map(facts.piece_rows, pieces, itertools.repeat(language))]
        counts = np.fromiter(map(len, packed), np.intp) // facts.ROW_BYTES
        rows = np.frombuffer(b"".join(packed), np.float32).reshape(-1, facts.WIDTH)
        self._piece_of = np.repeat(np.arange(len(packed)), counts)
        self._starts, self._ends = rows[:, facts.START], rows[:, facts.END]
        self.firsts = (np.cumsum(counts) - counts)[first_pieces]
        self.title_of = np.repeat(np.arange(len(self.firsts)), np.diff([*self.firsts, len(rows)]))
        self.is_word, self.is_item = rows[:, facts.IS_WORD] > 0, self._ends > 0
        self.facts = self._with_context(rows, kinds)

    def text(self, first: int, last: int) -> str:
        """From one item to another, as the title has it."""
        pieces = self._pieces[self._piece_of[first] : self._piece_of[last] + 1]
        pieces[-1] = pieces[-1][: int(self._ends[last])]
        return " ".join(pieces)[int(self._starts[first]) :]

    def _with_context(self, rows: Floats, kinds: Floats) -> Floats:
        """Each item's own facts, and five that depend on the other words of its title."""
        own, numbers = rows[:, : facts.NUMBER].copy(), rows[:, facts.NUMBER].astype(np.intp) - 1
        is_english = numbers >= 0
        firsts, seconds = _word_pairs(own, is_english)
        pairs = map(facts.pair_facts, numbers[firsts].tolist(), numbers[seconds].tolist())
        listed, reversed_listed, is_fixed = np.reshape(list(pairs), (-1, 3)).T
        ends_pair = np.zeros(len(rows), np.float32)
        ends_pair[seconds] = np.where(own[seconds, facts.HEAD_FIRST], reversed_listed, listed)
        # A fixed phrase such as "green tea" loses its meaning, unless it follows a mark or "in".
        before = own[firsts - 1]
        is_blanked = (is_fixed > 0) & ~before[:, facts.ANY_MARK].any(axis=1)
        is_blanked &= before[:, facts.IS_IN] == 0
        own[np.append(firsts[is_blanked], seconds[is_blanked]), facts.MEANING] = 0

        title_score, colorless_score = (kinds[numbers] * is_english[:, None]).T
        colorless = self._title_sums(colorless_score) / (self._title_sums(is_english) + 1)
        is_term = own[:, facts.IS_TERM]
        terms_so_far = np.cumsum(is_term)
        terms_so_far -= terms_so_far[self.firsts][self.title_of]
        follows_term = terms_so_far > is_term
        precedes_term = terms_so_far < self._title_sums(is_term)
        context = np.transpose([ends_pair, title_score, colorless, follows_term, precedes_term])
        return np.column_stack([own, context * self.is_word[:, None]]).astype(np.float32)

    def _title_sums(self, values: Floats | Mask) -> Floats:
        """For each item, the sum over its title."""
        return np.bincount(self.title_of, values).astype(np.float32)[self.title_of]


def _word_pairs(rows: Floats, is_english: Mask) -> tuple[Ints, Ints]:
    """Neighbouring words, of which one may be a colour, with at most a hyphen or "&" between."""
    kept = np.flatnonzero(~rows[:, facts.JOINING_MARKS].any(axis=1))
    firsts, seconds = kept[:-1], kept[1:]
    may_be_color = rows[:, facts.LIST_COUNT] > 0.5
    is_pair = is_english[firsts] & is_english[seconds]
    is_pair &= may_be_color[firsts] | may_be_color[seconds]
    return firsts[is_pair], seconds[is_pair]


def title_colors(
    titles: Sequence[str], weights: Mapping[str, Floats] | None = None
) -> list[TitleColor]:
    """Find the colour of each title."""
    found = [TitleColor()] * len(titles)
    if titles:
        weights = weights or _shipped()
        items = Items(titles, languages_of(titles), weights["kinds"])
        scores = _scores(items.facts, weights)
        # A title's best stretch comes last, and so stays.
        for first, last in _stretches(items, scores):
            chance = 1 / (1 + np.exp(-scores[first : last + 1].max()))
            found[items.title_of[first]] = TitleColor(items.text(first, last), float(chance))
    return found


def color_texts(
    titles: Sequence[str], weights: Mapping[str, Floats] | None = None
) -> list[str | None]:
    """Each title's own words for its colour, or None."""
    return [found.text or None for found in title_colors(titles, weights)]


def _scores(rows: Floats, weights: Mapping[str, Floats]) -> Floats:
    """The log odds that each item is part of the colour, by one convolution and a linear layer."""
    count = len(rows) - 2 * REACH
    hidden = np.tile(weights["hidden_bias"], (count, 1))
    for offset, layer in enumerate(weights["hidden"]):
        hidden += rows[offset : offset + count] @ layer
    scores = np.maximum(hidden, 0, out=hidden) @ weights["output"] + weights["output_bias"]
    return np.pad(scores, REACH)


def _stretches(items: Items, scores: Floats) -> list[list[int]]:
    """The first and last word of each run of likely items, from the worst run to the best."""
    is_likely = (scores > 0) & items.is_item
    # A listed name, such as "Dark Wash", is not cut in two unless the network is sure of that.
    is_pair = (items.facts[1:, _ENDS_LISTED_PAIR] > 0) & (is_likely[1:] | is_likely[:-1])
    is_likely |= (np.append(is_pair, False) | np.append(False, is_pair)) & (scores > _UNLIKELY)
    likely_words = np.flatnonzero(is_likely & items.is_word)
    if not len(likely_words):
        return []
    run_of = np.cumsum(~is_likely)[likely_words]
    starts = np.flatnonzero(np.diff(run_of, prepend=-1))
    ends = np.append(starts[1:], len(likely_words)) - 1
    # A run is as good as its likeliest word that could be a colour by itself. It needs one.
    rows = items.facts[likely_words]
    may_be_color = (rows[:, facts.LIST_COUNT] > 0.3) | (rows[:, facts.IS_PATTERN] > 0)
    peaks = np.maximum.reduceat(np.maximum(scores[likely_words], 0) * may_be_color, starts)
    order = np.argsort(peaks, kind="stable")
    order = order[peaks[order] > 0]
    return list(likely_words[np.column_stack([starts, ends])[order]].tolist())


def languages_of(titles: Sequence[str]) -> list[Language]:
    """A title is running text, and goes to the language whose texts use its words most."""
    languages = list(map(load, codes()))
    costs = _TEXT_COSTS.of(titles)
    costs[languages.index(english())] -= _ENGLISH_HEAD_START
    return [languages[number] for number in costs.argmin(axis=0).tolist()]


def _text_costs(piece: str) -> list[float]:
    by_word = [_word_costs(word) for word in words(piece) if word.isalpha()]
    return np.sum(by_word, axis=0).tolist() if by_word else [0.0] * len(codes())


@lru_cache(maxsize=1 << 16)
def _word_costs(word: str) -> list[float]:
    script, languages = script_of(word), map(load, codes())
    if script != "LATIN":
        # One such word decides, since titles in every script have Latin brands.
        return [-100.0 * (language.script == script) for language in languages]
    costs = (each.text_cost(word) if each.script == script else np.inf for each in languages)
    return [min(cost, _MOST_WORD_COST) * (len(word) > 1) for cost in costs]


_TEXT_COSTS = PieceSums(_text_costs)


@cache
def _shipped() -> dict[str, Floats]:
    with np.load(SHIPPED) as arrays:
        return dict(arrays)
