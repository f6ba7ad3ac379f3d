"""One language's view of the table of words. files.py says what a cost is."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property

import numpy as np

from colortools.arrays import Floats, Ints
from colortools.errors import SettingError
from colortools.names.languages.files import NEVER, OTHER, STEPS, about, codes
from colortools.names.languages.table import GUESSED_COSTS, UNLISTED, array, table, table_key

LONGEST_WORD = 40
# An unlisted word costs this much more than its letters, and a form than its dictionary form.
COINAGE_COST, _INFLECTION_COST = 2.0, 1.0
# Where words are not spaced, a stretch with no meaning is passed over at a cost: the first for a
# character, and the second on top of a listed word's own.
_UNKNOWN_CHARACTER_COST, _UNKNOWN_WORD_COST = 10.0, 3.0
# Any string is made of short rare words, so a short part of a compound may cost this at most.
_MOST_COST_BY_LENGTH = {1: 0.0, 2: 0.0, 3: 3.8, 4: 5.2}
_SHORTEST_STEM = 3
# A language freely writes two words as one, as German does, if doing so costs less than this.
_MOST_JOINT_COST = 1.0
_GUESSED_COSTS: list[int] = GUESSED_COSTS.tolist()


class Language:
    """Methods that take a word want it folded."""

    def __init__(self, code: str) -> None:
        settings = about()[code]
        self.code = code
        # Its place in every array that has an item for each language.
        self.number = list(about()).index(code)
        self.name: str = settings["name"]
        # Scripts are named as by scripts.script_of: LATIN, CYRILLIC, CJK. Only OTHER has several.
        self.scripts: list[str] = settings["scripts"]
        self.script = self.scripts[0]
        # The letters that it uses, in lower case. Empty for OTHER, which may use any.
        self.alphabet: str = settings["alphabet"]
        # The cost of a name's being in this language at all, which is 0 for the major ones.
        self.rarity: float = settings["rarity"]
        # The colour comes before its modifiers, as in "bleu canard foncé".
        self.head_first: bool = settings["head_first"]
        self.has_spaces: bool = settings["has_spaces"]
        # What it costs to write two words as one: little in German, much in French.
        self.joint_cost: float = settings["joint_cost"]
        self.joins_words = self.joint_cost < _MOST_JOINT_COST
        self.small_words = frozenset(settings["small_words"])
        # The log10 of how much more readily than usual its lists borrow from other languages.
        self.leniency: dict[str, float] = settings["leniency"]
        # Names to suggest, everyday ones first, each with its hex where a list gives one.
        self.color_names: list[tuple[str, str | None]] = settings["names"]
        # Each ending, and those that the dictionary form may have in its place.
        self._endings: dict[str, list[str]] = defaultdict(list)
        for ending, stem_ending in settings["endings"]:
            self._endings[ending].append(stem_ending)
        self._ending_lengths = sorted(set(map(len, self._endings)))
        self._prefixes: list[str] = settings["prefixes"]

    def __repr__(self) -> str:
        return f"Language({self.code!r})"

    def __contains__(self, word: str) -> bool:
        return table().row(word, self.number) != UNLISTED

    @cached_property
    def words(self) -> list[str]:
        """All its words and phrases."""
        return table().words_at(self._rows())

    @cached_property
    def letters(self) -> dict[int, int]:
        """A table for `str.translate`, which turns traditional Chinese characters into simple."""
        written, read = about()[self.code]["letters"]
        return str.maketrans(written, read)

    def meaning(self, word: str) -> str:
        """Return the English words for it, with spaces between them. Empty if it has none."""
        return table().meaning(word, table().row(word, self.number))

    def cost(self, word: str) -> float:
        """Return the word's cost in a colour name. An unlisted word is judged by its letters."""
        row = table().row(word, self.number)
        return COINAGE_COST + self.letters_cost(word) if row == UNLISTED else self._cost_at(row)

    def is_used_in_names(self, word: str) -> bool:
        return self._name_costs[table().row(word, self.number)] < NEVER

    def is_accented(self, word: str) -> bool:
        """Whether the word usually has an accent. Only the rarer languages record this."""
        return bool(table().accented[table().row(word, self.number)])

    def text_cost(self, word: str) -> float:
        return self._text_costs[table().row(word, self.number)] / STEPS

    def name_cost(self, word: str) -> float:
        """Return the cost as counted in colour names, without falling back on running text."""
        return self._name_costs[table().row(word, self.number)] / STEPS

    def ending_cost(self, word: str) -> float:
        """Return the word's cost as the last word of a colour name. Only English has these."""
        number = table().number(word) if self.code == "en" else None
        return (NEVER if number is None else table().english_ending_costs[number]) / STEPS

    def letters_cost(self, word: str) -> float:
        return int(table().letters_costs(word)[self.number]) / STEPS

    def words_under(self, most_cost: float) -> dict[str, float]:
        """Return the single words that cost less in a colour name, each with its cost."""
        rows = self._rows()
        steps = np.minimum(table().name_costs[rows], GUESSED_COSTS[table().text_costs[rows]])
        costs = steps / STEPS
        is_under = costs < most_cost
        found = zip(table().words_at(rows[is_under]), costs[is_under].tolist(), strict=True)
        return {word: cost for word, cost in found if " " not in word}

    def forms(self, word: str) -> Iterator[tuple[float, str]]:
        """Yield the word if it is listed, and each listed word that it may be a form of.

        Each comes after its cost.
        """
        word = table_key(word)
        for form in (word, *self._uninflected(word)):
            row = table().row(form, self.number)
            if row != UNLISTED:
                yield self._cost_at(row) + (0 if form == word else _INFLECTION_COST), form

    def knows(self, word: str) -> bool:
        """Whether the word is listed, or is a regular form or a compound of listed words."""
        return any(self.forms(word)) or (len(word) <= LONGEST_WORD and bool(self.split(word)))

    def stem(self, word: str) -> str:
        """Return one word for all of a word's forms of number, gender and case."""
        for _, form in self.forms(word):
            return table().stem(form, table().row(form, self.number))
        return word

    def split(self, text: str) -> tuple[float, tuple[str, ...]] | None:
        """Return the cost and parts of the likeliest reading as words of colour names."""
        text = table_key(text)
        parts_from = self._compound_parts if self.has_spaces else self._unspaced_parts
        # This is dynamic programming: `best[n]` is the best reading of the first n letters.
        best: dict[int, tuple[float, tuple[str, ...]]] = {0: (-self.joint_cost, ())}
        for start in range(len(text)):
            if start in best:
                so_far, parts = best[start]
                for length, cost, word in parts_from(text[start : start + LONGEST_WORD]):
                    option = (so_far + self.joint_cost + cost, (*parts, word))
                    best[start + length] = min(option, best.get(start + length, option))
        return best.get(len(text))

    def list_count(self, fingerprint: int) -> int:
        """Return how many of its training tables have the name."""
        fingerprints, counts = self._listed
        place = bisect_left(fingerprints, fingerprint)
        return counts[place] if place < len(counts) and fingerprints[place] == fingerprint else 0

    def _compound_parts(self, text: str) -> Iterator[tuple[int, float, str]]:
        """Yield the length, cost and dictionary form of each word that may start the text."""
        listed = [word for word in table().words.prefixes(text) if word in self]
        # A part may be inflected, as in "Tauben-blau" and "dunkel-grüne".
        lengths = {len(word) + more for word in listed for more in (0, 1, 2)} | {len(text)}
        for length in lengths:
            most = _MOST_COST_BY_LENGTH.get(length, NEVER)
            if most and length <= len(text):
                for cost, word in self.forms(text[:length]):
                    if cost < most and self._may_be_part(word):
                        yield length, cost, word

    def _may_be_part(self, word: str) -> bool:
        return self.is_used_in_names(word) if self.code == OTHER else bool(self.meaning(word))

    def _unspaced_parts(self, text: str) -> Iterator[tuple[int, float, str]]:
        """Yield the length, cost and letters of each word that may start the text.

        Words with no meaning count too. Without them, Korean 남성, "men", would hold 남, "navy".
        """
        yield 1, _UNKNOWN_CHARACTER_COST, text[0]
        for word in table().words.prefixes(text):
            row = table().row(word, self.number)
            if row != UNLISTED:
                surcharge = 0 if table().meaning(word, row) else _UNKNOWN_WORD_COST
                yield len(word), self._cost_at(row) + surcharge, word

    def _uninflected(self, word: str) -> Iterator[str]:
        """Yield the word without each prefix and ending that it may have."""
        unprefixed = [
            word.removeprefix(prefix)
            for prefix in self._prefixes
            if word.startswith(prefix) and len(word) - len(prefix) >= _SHORTEST_STEM
        ]
        yield from unprefixed
        for form in (word, *unprefixed):
            for length in self._ending_lengths:
                cut = len(form) - length
                if cut >= _SHORTEST_STEM:
                    for stem_ending in self._endings.get(form[cut:], ()):
                        yield form[:cut] + stem_ending

    def _cost_at(self, row: int) -> float:
        return min(self._name_costs[row], _GUESSED_COSTS[self._text_costs[row]]) / STEPS

    def _rows(self) -> Ints:
        return np.flatnonzero(table().languages == self.number)

    @cached_property
    def _name_costs(self) -> memoryview:
        return table().name_costs.data

    @cached_property
    def _text_costs(self) -> memoryview:
        return table().text_costs.data

    @cached_property
    def _listed(self) -> tuple[memoryview, memoryview]:
        fingerprints, counts = array(f"listed-{self.code}")
        return fingerprints.data, counts.data


@cache
def load(code: str) -> Language:
    """Return the language of a code such as "de", "FR" or "pt-BR"."""
    plain = re.split("[-_]", code.strip().lower())[0]
    known = [each for each, settings in about().items() if plain in settings["codes"]]
    if not known:
        raise SettingError(f"there is no language {code!r}; choose from {', '.join(codes())}")
    return Language(code) if known[0] == code else load(known[0])


@cache
def english() -> Language:
    return load("en")


@cache
def every_language() -> tuple[Language, ...]:
    """Return all languages by their `number`, with the mixture of others last."""
    return tuple(map(load, about()))


@cache
def languages_in(script: str | None) -> tuple[Language, ...]:
    """Return the languages that are written in a script, with the mixture of others last."""
    return tuple(language for language in every_language() if script in language.scripts)


def meanings(word: str) -> dict[Language, str]:
    """Return the English for a folded word in each language that has a meaning for it."""
    rows, everyone = table().rows(word), every_language()
    numbered = enumerate(table().languages[rows].tolist(), rows.start)
    found = {everyone[number]: table().meaning(word, row) for row, number in numbered}
    return {language: meaning for language, meaning in found.items() if meaning}


def text_costs(word: str) -> Floats:
    """Return a folded word's cost in the running text of each of `every_language`."""
    rows, costs = table().rows(word), np.full(len(about()), NEVER / STEPS)
    costs[table().languages[rows]] = table().text_costs[rows] / STEPS
    return costs
