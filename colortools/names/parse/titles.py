"""Find the stretch of a product's title that names its colour.

A small network scores each item of a title, a word or a mark of punctuation, from the items around
it. It sees no word itself, only facts such as how often the word's English ends a colour name. So
what it learns from a few shops' English titles carries over to other goods and other languages.
"""

import itertools
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path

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
# In log odds.
_UNLIKELY = -4.0
# In telling a title's language: the most that one word can cost, and the head start of English.
_MOST_WORD_COST, _ENGLISH_HEAD_START = 7.0, 2.0


class Items:
    """The items of some titles, in rows, with REACH empty rows before and after each title.

    `kinds` has two figures for each English word, by its number in the dictionary: how far it is a
    word of titles and not of colour names, and how far one of goods that have no colour.
    """

    def __init__(self, titles: Sequence[str], languages: Sequence[Language], kinds: Floats) -> None:
        gap = bytes(facts.ROW_BYTES * REACH)
        self._pieces: list[str] = []
        packed: list[bytes] = []
        gaps = []
        for title, language in zip(titles, languages, strict=True):
            pieces = unicodedata.normalize("NFC", title).split()
            gaps.append(len(packed))
            self._pieces += ["", *pieces]
            packed += [gap, *map(facts.piece_rows, pieces, itertools.repeat(language))]
        counts = np.fromiter(map(len, packed), np.intp) // facts.ROW_BYTES
        rows = np.frombuffer(b"".join([*packed, gap]), np.float32).reshape(-1, facts.WIDTH)
        self._piece_of = np.repeat(np.arange(len(packed)), counts)
        self._places = rows[:, facts.START :]
        # The last gap counts as one more title.
        self.firsts = np.append((np.cumsum(counts) - counts)[gaps], len(rows) - REACH)
        self.title_of = np.repeat(np.arange(len(self.firsts)), np.diff([*self.firsts, len(rows)]))
        self.is_word = rows[:, facts.IS_WORD] > 0
        self.is_item = rows[:, facts.END] > 0
        self.facts = self._with_context(rows, kinds)

    def text(self, first: int, last: int) -> str:
        """From one item to another, as the title has it."""
        pieces = self._pieces[self._piece_of[first] : self._piece_of[last] + 1]
        pieces[-1] = pieces[-1][: int(self._places[last, 1])]
        return " ".join(pieces)[int(self._places[first, 0]) :]

    def _with_context(self, rows: Floats, kinds: Floats) -> Floats:
        """Each item's own facts, and those that depend on the other words of its title."""
        own, numbers = rows[:, : facts.NUMBER].copy(), rows[:, facts.NUMBER].astype(np.intp) - 1
        firsts, seconds = self._neighbours(own, numbers)
        pairs = map(facts.pair_facts, numbers[firsts].tolist(), numbers[seconds].tolist())
        listed, reversed_listed, is_fixed = np.reshape(list(pairs), (-1, 3)).T
        ends_name = np.zeros(len(rows), np.float32)
        ends_name[seconds] = np.where(own[seconds, facts.HEAD_FIRST], reversed_listed, listed)
        # The words of "green tea" say nothing, unless they are set off as a colour would be.
        is_set_off = own[firsts - 1, : facts.IS_TERM].any(axis=1) | (
            own[firsts - 1, facts.IS_IN] > 0
        )
        is_fixed = (is_fixed > 0) & ~is_set_off
        own[np.append(firsts[is_fixed], seconds[is_fixed]), facts.MEANING] = 0
        is_title_word, is_colorless = (kinds[numbers] * (numbers >= 0)[:, None]).T
        terms = np.cumsum(own[:, facts.IS_TERM])
        in_title = self._sums(own[:, facts.IS_TERM])
        up_to = terms - terms[self.firsts][self.title_of]
        context = [
            ends_name,
            is_title_word,
            self._sums(is_colorless) / (self._sums(numbers >= 0) + 1),
            up_to > own[:, facts.IS_TERM],
            up_to < in_title,
        ]
        return np.column_stack([own, np.transpose(context) * self.is_word[:, None]]).astype(
            np.float32
        )

    def _neighbours(self, own: Floats, numbers: Ints) -> tuple[Ints, Ints]:
        """Pairs of words, of which one may be a colour, with at most a hyphen or "&" between."""
        is_kept = ~own[:, facts.JOINING_MARKS].any(axis=1)
        kept = np.flatnonzero(is_kept)
        firsts, seconds = kept[:-1], kept[1:]
        may_be_color = own[:, facts.LIST_COUNT] > 0.5
        is_pair = (numbers[firsts] >= 0) & (numbers[seconds] >= 0)
        is_pair &= may_be_color[firsts] | may_be_color[seconds]
        return firsts[is_pair], seconds[is_pair]

    def _sums(self, values: Floats | Mask) -> Floats:
        """For each item, over its title."""
        return np.bincount(self.title_of, values).astype(np.float32)[self.title_of]


def color_texts(
    titles: Sequence[str], weights: Mapping[str, Floats] | None = None
) -> list[str | None]:
    """Each title's own words for its colour, or None."""
    found: list[str | None] = [None] * len(titles)
    if titles:
        weights = weights or _shipped()
        items = Items(titles, languages_of(titles), weights["kinds"])
        for title, first, last in _best_stretches(items, _scores(items.facts, weights)):
            found[title] = items.text(first, last)
    return found


def _scores(rows: Floats, weights: Mapping[str, Floats]) -> Floats:
    """The log odds that each item is part of the colour."""
    count = len(rows) - 2 * REACH
    hidden = np.tile(weights["hidden_bias"], (count, 1))
    for offset, layer in enumerate(weights["hidden"]):
        hidden += rows[offset : offset + count] @ layer
    scores = np.maximum(hidden, 0, out=hidden) @ weights["output"] + weights["output_bias"]
    return np.pad(scores, REACH)


def _best_stretches(items: Items, scores: Floats) -> Iterator[tuple[int, int, int]]:
    """A title, and the first and last word of a run of likely items. Its best run comes last."""
    is_likely = (scores > 0) & items.is_item
    # A listed name, such as "Dark Wash", is not cut in two unless the network is sure of that.
    is_pair = (items.facts[1:, facts.ENDS_NAME] > 0) & (is_likely[1:] | is_likely[:-1])
    is_likely |= (np.append(is_pair, False) | np.append(False, is_pair)) & (scores > _UNLIKELY)
    likely_words = np.flatnonzero(is_likely & items.is_word)
    if not len(likely_words):
        return iter(())
    run_of = np.cumsum(~is_likely)[likely_words]
    starts = np.flatnonzero(np.diff(run_of, prepend=-1))
    # A stretch is as good as its likeliest word that could be a colour's name by itself.
    own = items.facts[likely_words]
    may_be_color = (own[:, facts.LIST_COUNT] > 0.3) | (own[:, facts.IS_PATTERN] > 0)
    peaks = np.maximum.reduceat(np.maximum(scores[likely_words], 0) * may_be_color, starts)
    order = np.argsort(peaks, kind="stable")[np.count_nonzero(peaks == 0) :]
    firsts, lasts = likely_words[starts][order], likely_words[np.append(starts[1:], 0) - 1][order]
    return zip(items.title_of[firsts].tolist(), firsts.tolist(), lasts.tolist(), strict=True)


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
        # One such word settles it, since titles in every script have Latin brands.
        return [-100.0 * (language.script == script) for language in languages]
    costs = (each.text_cost(word) if each.script == script else np.inf for each in languages)
    return [min(cost, _MOST_WORD_COST) * (len(word) > 1) for cost in costs]


_TEXT_COSTS = PieceSums(_text_costs)


@cache
def _shipped() -> dict[str, Floats]:
    with np.load(SHIPPED) as arrays:
        return dict(arrays)
