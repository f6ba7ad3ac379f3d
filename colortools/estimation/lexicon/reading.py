"""Read a catalogue's name: how many colours it holds, of what kind, and in which words."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from colortools.estimation.lexicon import catalogue
from colortools.estimation.lexicon.keywords import keyword_color
from colortools.estimation.lexicon.memory import Memory, key_of
from colortools.estimation.lexicon.mending import DRAWN_OUT
from colortools.estimation.lexicon.modifiers import INTENSIFIERS, MOVES
from colortools.estimation.lexicon.phrases import Phrase, Phraser, modifiers_first
from colortools.estimation.lexicon.spelling import Spelled, Speller
from colortools.estimation.lexicon.vocabulary import Vocabulary, main_meaning, plain_words
from colortools.estimation.prediction import SLASH, Basis, Kind, Reading
from colortools.names.colorwords import COLOR_WORDS
from colortools.names.languages import MARGIN, Language, doubt_of, identify, load
from colortools.names.pieces import Memo
from colortools.names.words import is_only_words, name_key

_JOINT = re.compile(
    r"((?<=[^\W\d])\s*[&+]|\s[&+]\s|[;，、]|,(?!\d)|\s[-–—]\s|[:()]|\b[wW]/(?!o\b))"
)
# Any other joint counts as a comma.
_JOINT_WORDS = {"&": "and", "w/": "with", "W/": "with", **dict.fromkeys("-–—:()", "-")}
_SAYS_NOTHING = catalogue.NO_COLOR | catalogue.FINISHES
_SAYS_CLEAR = _SAYS_NOTHING | catalogue.MATERIALS | catalogue.CLEAR | catalogue.BESIDE_CLEAR
_PATTERNED = catalogue.MANY_COLORS | catalogue.PATTERNS
_ENDS = ("black", "white")
_DEGREES = frozenset({*MOVES, *INTENSIFIERS})
# A catalogue repeats its names.
_READINGS_KEPT = 4096


class Part(NamedTuple):
    """One colour of a name. A part with no `words` has no swatch."""

    kind: Kind
    words: Sequence[str] = ()
    unknown: Sequence[str] = ()
    was_mended: bool = False


class NameReader:
    """`mute` numbers the words that say nothing of colour. `known` maps the user's names to hex."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        memory: Memory,
        mute: frozenset[int] = frozenset(),
        known: Mapping[str, str] | None = None,
        lang: str | None = None,
    ) -> None:
        self._vocabulary, self._mute, self._lang = vocabulary, mute, lang
        self._speller = Speller(vocabulary)
        self._known = {name_key(name): color for name, color in (known or {}).items()}
        bases = {key_of(plain_words(name)): color for name, color in (known or {}).items()}
        self._phraser = Phraser(vocabulary, memory, bases)
        self._ordinary = Memo(self._if_ordinary)
        # Where another language is preferred, no name is English for sure.
        self._least_doubt = 0.0 if load(lang or "en").code == "en" else math.inf
        self._read_in_full = lru_cache(maxsize=_READINGS_KEPT)(self._full_reading)

    def read(self, name: str) -> Reading:
        if self._known and (color := self._known.get(name_key(name))):
            return Reading([Phrase.of_color(color)], "color", "known", head=_last_word(name))
        if " " not in name and (color := keyword_color(name)):
            phrase = Phrase.of_color(color)
            return Reading([phrase], "color", "listed", "en", head=_last_word(name))
        return self._read_plain(name) or self._read_in_full(name)

    def _read_plain(self, name: str) -> Reading | None:
        """Most names are a few ordinary English words, and need none of the steps of `parts`."""
        typed: list[str] = []
        doubt = self._least_doubt
        for piece in name.split():
            if not (found := self._ordinary[piece]):
                return None
            typed += found[1:]
            doubt += found[0]
        if _SAYS_NOTHING.issuperset(typed) or self._is_contrast(typed):
            return None
        if doubt > MARGIN and self._language_of(name).code != "en":
            return None
        typed = modifiers_first(typed)
        phrase = self._phraser.phrase(typed)
        if not self._speaks(phrase):
            return None
        return Reading((phrase,), "color", _basis(phrase), "en", (), None, typed[-1])

    def _if_ordinary(self, piece: str) -> tuple[float, *tuple[str, ...]] | None:
        """How much it may count against English, and its words, if no step would change them."""
        typed = plain_words(piece)
        is_ordinary = is_only_words(piece) and all(map(self._speller.is_as_typed, typed))
        return (doubt_of(piece), *typed) if is_ordinary else None

    def _full_reading(self, name: str) -> Reading:
        language = self._language_of(name)
        reading = self._reading(*self.parts(name, language), language)
        if language.code != "en" and not self._lang and self._only_looks_foreign(name, reading):
            return self._reading(*self.parts(name, load("en")), load("en"))
        return reading

    def parts(self, name: str, language: Language) -> tuple[list[Part], list[Spelled]]:
        """The name's colours, and each stretch of its text as it was spelled."""
        parts, spellings = [], []
        for text in SLASH.split(name):
            pieces, joined = _JOINT.split(text), []
            for joint, piece in zip(["", *pieces[1::2]], pieces[::2], strict=True):
                spellings.append(self._spelled(piece, language))
                joined += [_JOINT_WORDS.get(joint.strip(), ",")] * bool(joint) + spellings[-1].words
            parts += [self._part(each, language) for each in self._split(joined)]
        return parts, spellings

    def _language_of(self, name: str) -> Language:
        if self._known and any(
            self._phraser.holds_known(self._speller.english(piece).words)
            for text in SLASH.split(name)
            for piece in _JOINT.split(text)
        ):
            return load("en")
        return identify(name, self._lang)

    def _only_looks_foreign(self, name: str, foreign: Reading) -> bool:
        """True of "Pwdr Blu", of "Burg" for burgundy, and of "Gravlax" and "greeeen"."""
        typed = plain_words(name)
        says_color = not COLOR_WORDS.isdisjoint((foreign.read_as or "").split())
        doubted = foreign.unknown if says_color else typed
        if doubted and all(map(self._speller.is_short_form, doubted)):
            return True
        is_english = (word in self._vocabulary.ids or DRAWN_OUT.search(word) for word in typed)
        return foreign.kind == "none" and all(is_english)

    def _spelled(self, text: str, language: Language) -> Spelled:
        if language.code != "en":
            return self._speller.foreign(text, language)
        if self._known and self._phraser.holds_known(typed := plain_words(text)):
            return Spelled(typed)
        return self._speller.english(text)

    def _split(self, joined: list[str]) -> list[list[str]]:
        """The words of each colour, from words with "and", "with", "," or "-" between some."""
        groups: list[list[str]] = [[]]
        for word in joined:
            if word in ("and", "with", ",", "-"):
                groups.append([])
            else:
                groups[-1].append(word)
        if len(groups) == 1:
            return [[word] for word in joined] if self._is_contrast(joined) else groups
        whole = [word for word in joined if word not in (",", "-")]
        said = [group for group in groups if not _SAYS_NOTHING.issuperset(group)]
        if len(said) > 1 and "," in joined and _DEGREES.issuperset(said[-1]):  # "Grey, Light"
            said[-2:] = [said[-1] + said[-2]]
        if self._phraser.is_listed(whole) and not all(g[-1] in COLOR_WORDS for g in said):
            return [whole]
        return said if len(said) < 2 or self._are_colors(said, joined) else [whole]

    def _is_contrast(self, words: list[str]) -> bool:
        """True of "Black-White" and "White Navy", but not of "White Gold" or "Blue-Black"."""
        if len(words) != 2 or words[0] not in _ENDS or words[1] not in COLOR_WORDS:
            return False
        return words[1] in _ENDS or not self._phraser.is_listed(words)

    def _are_colors(self, groups: list[list[str]], joined: list[str]) -> bool:
        """True of "Olive and Rust", but not of "Fire and Ice" or "Tea with Milk"."""
        plainly = list(map(self._phraser.is_plainly_a_color, groups))
        if "," in joined or ("and" in joined and any(plainly)):
            return all(map(self._phraser.is_a_name, groups))
        return all(plainly) or ("and" in joined and all(map(self._phraser.is_well_known, groups)))

    def _part(self, typed: list[str], language: Language) -> Part:
        if self._known and self._phraser.holds_known(typed):
            return Part("color", typed)
        if _SAYS_CLEAR.issuperset(typed) and not catalogue.CLEAR.isdisjoint(typed):
            return Part("clear")
        kind: Kind = "color"
        rest = [word for word in typed if word not in _PATTERNED]
        if len(rest) < len(typed) or not catalogue.COLORED_PATTERNS.isdisjoint(typed[-1:]):
            # "Rainbow Trout" and "Floral White" are one colour each.
            is_idiom = len(typed) > 1 and (COLOR_WORDS.isdisjoint(rest) or typed[-1] in COLOR_WORDS)
            if _SAYS_NOTHING.issuperset(rest):
                return Part("multi")
            if not (is_idiom and self._phraser.is_listed(typed)):
                kind, typed = "multi", rest if self._phraser.is_a_name(rest) else typed
        if _SAYS_NOTHING.issuperset(typed):
            return Part("none")
        typed = modifiers_first(self._phraser.without_finishes(typed))
        if self._known and self._phraser.holds_known(typed):
            return Part(kind, typed)
        mended = self._speller.mended(typed) if language.code == "en" else typed
        if self._phraser.is_listed(mended) or self._phraser.is_listed(typed):
            return Part(kind, mended, (), mended != typed)
        found = [word for word in mended if self._vocabulary.find(word) is not None]
        unknown = [word for word in mended if word not in found]
        # Stray letters, as in "SW xqzt", say nothing of a colour.
        if all(len(word) < 3 for word in found) and (unknown or not found):
            return Part("none" if kind == "color" else kind, (), mended)
        return Part(kind, found, unknown, mended != typed)

    def _reading(self, parts: list[Part], spellings: list[Spelled], language: Language) -> Reading:
        unknown = [word for part in parts for word in part.unknown]
        unknown += [word for spelled in spellings for word in spelled.untranslated]
        phrased = [(self._phraser.phrase(p.words), p.words) for p in parts if p.words]
        if len(spellings) == 1 and (noted := spellings[0].noted):
            phrase, its_words = phrased[0] if len(phrased) == 1 else (Phrase(()), [""])
            phrased, parts = [(phrase._replace(noted=noted), its_words)], [Part("color")]
        phrased = [(phrase, its_words) for phrase, its_words in phrased if self._speaks(phrase)]
        kinds = {part.kind for part in parts}
        if not phrased:
            kind: Kind = "multi" if "multi" in kinds else "clear" if "clear" in kinds else "none"
            return Reading((), kind, None, None if kind == "none" else language.code, unknown)
        was_changed = any(s.was_changed for s in spellings) or any(p.was_mended for p in parts)
        shown = " / ".join(" ".join(map(main_meaning, each)) for _, each in phrased)
        first = phrased[0][0]
        is_recalled = first.is_defined or first.noted or (language.code == "en" and not unknown)
        return Reading(
            [phrase for phrase, _ in phrased],
            "multi" if len(phrased) > 1 or kinds & {"multi", "clear"} else "color",
            _basis(first) if is_recalled else "words",
            language.code,
            unknown,
            shown if was_changed and shown else None,
            phrased[0][1][-1],
        )

    def _speaks(self, phrase: Phrase) -> bool:
        is_recalled = phrase.listed >= 0 or phrase.noted or phrase.is_defined
        return bool(is_recalled) or not self._mute.issuperset(phrase.ids)


def _basis(phrase: Phrase) -> Basis:
    if phrase.is_defined:
        return "known"
    return "listed" if phrase.listed >= 0 or phrase.noted else "words"


def _last_word(name: str) -> str | None:
    return next(reversed(plain_words(name.rstrip("0123456789"))), None)
