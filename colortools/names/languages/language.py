"""One language's dictionary. files.py has the format, and says what a cost is."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import repeat

import marisa_trie
import numpy as np
import orjson

from colortools.errors import SettingError
from colortools.names.languages.files import NEVER, OTHER, STEPS, LanguageFile, codes

LONGEST_WORD = 40
# Added to the cost of a word's dictionary form, and to that of an unlisted word's letters.
_INFLECTION_COST, _COINAGE_COST = 1.0, 2.0
_UNSEEN_TRIGRAM_COST = 3.0
_UNKNOWN_CHARACTER_COST = 10.0
# Any string is made of short rare words, so a short part of a compound may cost this at most.
_MOST_COST_BY_LENGTH = {1: 0.0, 2: 0.0, 3: 3.8, 4: 5.2}


class Language:
    """Methods that take a word want it folded."""

    def __init__(self, code: str) -> None:
        self._file = LanguageFile(code)
        about = orjson.loads(self._file["about"])
        self.code = code
        self.name: str = about["name"]
        # The first word of its letters' Unicode names: LATIN, CYRILLIC, CJK.
        self.script: str = about["script"]
        # The colour comes before its modifiers, as in "bleu canard foncé".
        self.head_first: bool = about["head_first"]
        self.has_spaces: bool = about["has_spaces"]
        # What it costs to write two words as one: little in German, much in French.
        self.joint_cost: float = about["joint_cost"]
        # Each ending, and the one that the dictionary form has in its place.
        self.endings: list[tuple[str, str]] = about["endings"]
        self.small_words = frozenset(about["small_words"])
        # The log10 of how much more readily than usual its lists borrow from other languages.
        self.leniency: dict[str, float] = about["leniency"]
        # Names to suggest, everyday ones first, each with its hex where a list gives one.
        self.color_names: list[tuple[str, str | None]] = about["names"]
        # For str.translate: traditional Chinese characters are read as simplified ones.
        self.letters = str.maketrans(*about["letters"])
        self._any_ending = tuple(ending for ending, _ in self.endings)

    def __repr__(self) -> str:
        return f"Language({self.code!r})"

    def __contains__(self, word: str) -> bool:
        return word in self.words

    @cached_property
    def words(self) -> marisa_trie.Trie:
        return marisa_trie.Trie().frombytes(bytes(self._file["words"]))

    def meaning(self, word: str) -> str:
        """English words with spaces between them; empty if it has none."""
        number = self.words.get(word)
        return "" if number is None else self._english.restore_key(self._file["meanings"][number])

    def cost(self, word: str) -> float:
        """Of the word in a colour name. That of an unlisted word comes from its letters."""
        number = self.words.get(word)
        if number is None:
            return _COINAGE_COST + self.letters_cost(word)
        return float(self._file["costs"][number]) / STEPS

    def is_used_in_names(self, word: str) -> bool:
        return self.name_cost(word) < NEVER / STEPS

    def text_cost(self, word: str) -> float:
        return self._stored_cost(word, "text_costs")

    def name_cost(self, word: str) -> float:
        """As counted in colour names. Unlike `cost`, it does not fall back on running text."""
        return self._stored_cost(word, "name_costs")

    def ending_cost(self, word: str) -> float:
        return self._stored_cost(word, "ending_costs")

    def stored_foreignness(self, word: str) -> float:
        return self._stored_cost(word, "doubts")

    def letters_cost(self, word: str) -> float:
        return sum(map(self.trigram_costs.get, trigrams(word), repeat(_UNSEEN_TRIGRAM_COST)))

    def words_under(self, most_cost: float) -> dict[str, float]:
        """The single words that cost less, each with its cost."""
        costs = np.asarray(self._file["costs"]) / STEPS
        numbers = np.flatnonzero(costs < most_cost).tolist()
        words = map(self.words.restore_key, numbers)
        found = zip(words, costs[numbers].tolist(), strict=True)
        return {word: cost for word, cost in found if " " not in word}

    def forms(self, word: str) -> Iterator[tuple[float, str]]:
        """The word if it is listed, and each listed word that it may be a form of, with costs."""
        if word in self.words:
            yield self.cost(word), word
        if word.endswith(self._any_ending):
            for ending, stem_ending in self.endings:
                if word.endswith(ending) and len(word) > len(ending) + 2:
                    stem = word.removesuffix(ending) + stem_ending
                    if stem in self.words:
                        yield self.cost(stem) + _INFLECTION_COST, stem

    def knows(self, word: str) -> bool:
        """Whether it is a listed word, or a regular form or compound of listed words."""
        return any(self.forms(word)) or (len(word) <= LONGEST_WORD and bool(self.split(word)))

    def stem(self, word: str) -> str:
        """Equal for a word's forms of number, gender and case."""
        for _, form in self.forms(word):
            return str(self.words.restore_key(self._file["stems"][self.words[form]]))
        return word

    def split(self, text: str) -> tuple[float, tuple[str, ...]] | None:
        """The cost and parts of the likeliest reading as one or more words of colour names."""
        # By dynamic programming: `best[n]` is that of the first n letters.
        best: dict[int, tuple[float, tuple[str, ...]]] = {0: (-self.joint_cost, ())}
        for start in range(len(text)):
            if start in best:
                so_far, parts = best[start]
                for length, cost, word in self._first_parts(text[start : start + LONGEST_WORD]):
                    option = (so_far + self.joint_cost + cost, (*parts, word))
                    best[start + length] = min(option, best.get(start + length, option))
        return best.get(len(text))

    def _first_parts(self, text: str) -> Iterator[tuple[int, float, str]]:
        """The length, cost and dictionary form of each word that may start the text."""
        if not self.has_spaces:
            yield 1, _UNKNOWN_CHARACTER_COST, text[0]
        listed = self.words.prefixes(text)
        # A part may be inflected, as in "Tauben-blau" and "dunkel-grüne".
        lengths = {len(word) + more for word in listed for more in (0, 1, 2)} | {len(text)}
        for length in lengths if self.endings else map(len, listed):
            most = _MOST_COST_BY_LENGTH.get(length, NEVER) if self.has_spaces else NEVER
            if not most or length > len(text):
                continue
            for cost, word in self.forms(text[:length]):
                if cost < most and (self.is_used_in_names(word) or self.meaning(word)):
                    yield length, cost, word

    def list_count(self, fingerprint: int) -> int:
        """How many of its training tables have the name."""
        return self._list_counts.get(fingerprint, 0)

    def _stored_cost(self, word: str, member: str) -> float:
        number = self.words.get(word)
        return (NEVER if number is None else self._file[member][number]) / STEPS

    @cached_property
    def trigram_costs(self) -> dict[str, float]:
        return dict(orjson.loads(self._file["trigrams"]))

    @cached_property
    def _english(self) -> marisa_trie.Trie:
        return marisa_trie.Trie().frombytes(bytes(self._file["english"]))

    @cached_property
    def _list_counts(self) -> dict[int, int]:
        return dict(zip(self._file["listed"], self._file["list_counts"], strict=True))


def trigrams(word: str) -> Iterable[str]:
    marked = f"<<{word}>"
    return [marked[start : start + 3] for start in range(len(word) + 1)]


@cache
def load(code: str) -> Language:
    """The language of a code such as "de", "FR" or "pt-BR"."""
    plain = re.split("[-_]", code.strip().lower())[0]
    if plain not in (*codes(), OTHER):
        raise SettingError(f"there is no language {code!r}; choose from {', '.join(codes())}")
    return Language(code) if plain == code else load(plain)


@cache
def english() -> Language:
    return load("en")


@cache
def languages_in(script: str | None) -> tuple[Language, ...]:
    """Those that are written in a script, with the mixture of others last."""
    everyone = map(load, (*codes(), OTHER))
    return tuple(language for language in everyone if language.script == script)
