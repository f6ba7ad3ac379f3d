"""One language, read from its data file a part at a time, as the parts are needed."""

import json
import re
from functools import cache, cached_property, lru_cache
from typing import Any

from colortools.errors import SettingError
from colortools.names.languages.files import NEVER, OTHER, STEPS, LanguageFile, codes
from colortools.names.languages.lexicon import LONGEST_WORD, Grammar, Lexicon
from colortools.names.languages.lines import Lines
from colortools.names.languages.translation import Translation, Translator
from colortools.names.words import name_key, words

UNLISTED = -9.0
# Runs of digits, of Latin letters, and of other letters: "blau2" and "XL码" are two words each.
_RUN = re.compile(r"\d+|[a-z\u00df-\u024f]+|[^\W\d_a-z\u00df-\u024f]+")
_ONE_WORD = re.compile(r"[A-Za-z][a-z]*").fullmatch
_STRETCHED = re.compile(r"(.)\1{2,}")
_UNTELLING = re.compile(r"\d+|[b-df-hj-np-tv-xz]+y?").fullmatch


class Language:
    """Methods that take a word want it folded, as `words` gives it."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.file = LanguageFile(code)

    def __repr__(self) -> str:
        return f"Language({self.code!r})"

    @cached_property
    def _about(self) -> dict[str, Any]:
        return dict(json.loads(self.file.read("about")))

    @property
    def name(self) -> str:
        return str(self._about["name"])

    @property
    def script(self) -> str:
        """The first word of its letters' Unicode names: LATIN, CYRILLIC, CJK."""
        return str(self._about["script"])

    @cached_property
    def small_words(self) -> frozenset[str]:
        """Articles, and the commonest prepositions and conjunctions."""
        return frozenset(self._about["small_words"])

    @cached_property
    def grammar(self) -> Grammar:
        stored = self._about["grammar"]
        return Grammar(**{**stored, "endings": tuple(map(tuple, stored["endings"]))})

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.file, self.grammar)

    def words(self, name: str) -> list[str]:
        """Folded words, cut also where the language elides ("d'or") or writes no spaces."""
        if self.code == "en":
            return words(name)
        runs = word_runs(name.translate(self._letters))
        return runs if self.grammar.spaced else [word for run in runs for word in self._cut(run)]

    @cached_property
    def _letters(self) -> dict[int, str]:
        return {ord(pair[0]): pair[-1] for pair in self.file.lines("letters")}

    def _cut(self, run: str) -> tuple[str, ...]:
        split = None if run.isascii() else self.lexicon.split(run)
        return split.words if split else (run,)

    def frequency(self, word: str) -> float:
        """The log10 of the word's share of running text."""
        return self._frequency(word, self.lexicon.text_costs)

    def name_frequency(self, word: str) -> float:
        """The log10 of its share of the words in colour names."""
        return self._frequency(word, self.lexicon.name_costs)

    def _frequency(self, word: str, costs: bytes) -> float:
        row = self.lexicon.find(word)
        return UNLISTED if row is None or costs[row] == NEVER else -costs[row] / STEPS

    def knows(self, word: str) -> bool:
        """Whether it is a listed word, or a regular form or compound of listed words."""
        if not 0 < len(word) <= LONGEST_WORD:
            return False
        if any(self.lexicon.forms(word)):
            return True
        split = self.lexicon.split(word) if self.grammar.spaced or not word.isascii() else None
        return split is not None and None not in map(self.lexicon.find, split.words)

    def stem(self, word: str) -> str:
        """Equal for a word's forms of number, gender and case."""
        return self.lexicon.stem(word)

    @cached_property
    def _names(self) -> list[tuple[str, str | None]]:
        pairs = (line.split("\t") for line in self.file.lines("names"))
        return [(name, color or None) for name, color in pairs]

    @property
    def color_names(self) -> list[tuple[str, str | None]]:
        """Names to suggest, everyday ones first, each with its hex where a list gives one."""
        return [] if self.code == "en" else self._names

    @cached_property
    def _listed_colors(self) -> dict[str, str | None]:
        return {name_key(name): color for name, color in self._names}

    @cached_property
    def _listed_words(self) -> frozenset[str]:
        return frozenset("".join(telling_words(name)) for name, _ in self._names) - {""}

    def lists(self, name: str) -> bool:
        """Whether its own lists have the name, numbers aside. English keeps only borrowed ones."""
        return "".join(telling_words(name)) in self._listed_words

    @cached_property
    def _leniency(self) -> dict[str, float]:
        return self.file.numbers("leniency")

    def leniency(self, other: "Language") -> float:
        """The log10 of how much more readily its lists borrow a name from `other` than is usual."""
        return self._leniency.get(other.code, 0.0)

    @cached_property
    def _translator(self) -> Translator:
        return Translator(self.lexicon, Lines(self.file.read("meanings")))

    def translate(self, text: str) -> Translation:
        """One colour's name, in English words."""
        translation = self._translator.translate(self.words(text))
        translation.listed = self._listed_colors.get(name_key(text.translate(self._letters)))
        return translation


def word_runs(name: str) -> list[str]:
    return _RUN.findall(" ".join(words(name)))


def telling_words(name: str) -> list[str]:
    """Those that can tell a language: not numbers, single letters or short forms such as "Nvy"."""
    return [word for piece in name.split() for word in _telling_words_of(piece)]


@lru_cache(maxsize=1 << 16)
def _telling_words_of(piece: str) -> list[str]:
    # Neither "greeeen" nor the spelling "gray" should make a word look rarer in English.
    if _STRETCHED.search(piece):
        piece = _STRETCHED.sub(r"\1\1", piece)
    runs = [piece.lower()] if _ONE_WORD(piece) else word_runs(piece)
    return [
        "grey" if run == "gray" else run
        for run in runs
        if 1 < len(run) <= LONGEST_WORD and not _UNTELLING(run)
    ]


@cache
def load(code: str) -> Language:
    """The language of a code such as "de", "FR" or "pt-BR". Nothing is read until it is used."""
    plain = re.split("[-_]", code.strip().lower())[0]
    if plain not in (*codes(), OTHER):
        raise SettingError(f"there is no language {code!r}; choose from {', '.join(codes())}")
    return Language(code) if plain == code else load(plain)


@cache
def languages_in(script: str, among: tuple[str, ...]) -> tuple[Language, ...]:
    return tuple(language for language in map(load, among) if language.script == script)
