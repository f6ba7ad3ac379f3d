"""One colour's words, as the model needs them: numbers, memories and modifiers."""

import itertools
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from colortools.estimation.lexicon import catalogue, modifiers
from colortools.estimation.lexicon.memory import Memory, key_of
from colortools.estimation.lexicon.modifiers import INTENSIFIERS, MOVES, TINGES, Move
from colortools.estimation.lexicon.vocabulary import Vocabulary
from colortools.names.colorwords import COLOR_WORDS
from colortools.names.words import SMALL_WORDS

_MOST_MODIFIERS = 4
_LONGEST_SEARCHED = 6
# So many lists agree on a name for it to be well known as a colour, as "oatmeal" is.
_SEVERAL, _MANY = 4, 7
_MODIFYING = frozenset({*MOVES, *TINGES, *INTENSIFIERS, "more"})
_COMPOSED = _MODIFYING | COLOR_WORDS | SMALL_WORDS


class Phrase(NamedTuple):
    """`listed` and `inside` are places in the memory, of the whole and of a phrase in it, or -1.

    `defined` is a hex that settles the matter, and `noted` one that a foreign list gave.
    A modified colour is `base` after `move`, which may be `toward` another colour.
    """

    ids: tuple[int, ...]
    listed: int = -1
    inside: int = -1
    defined: str | None = None
    noted: str | None = None
    move: Move | None = None
    base: "Phrase | None" = None
    toward: "Phrase | None" = None
    # Whether it, or the colour that its modifiers start from, is defined.
    is_defined: bool = False

    @classmethod
    def of_color(cls, code: str) -> "Phrase":
        return cls((), defined=code, is_defined=True)

    @property
    def root(self) -> "Phrase":
        return self.base.root if self.base else self


class Phraser:
    """`known` maps the user's own names, by `key_of`, to their hex."""

    def __init__(self, vocabulary: Vocabulary, memory: Memory, known: Mapping[int, str]) -> None:
        self._vocabulary, self._memory, self._known = vocabulary, memory, known

    def phrase(self, words: Sequence[str], depth: int = 0) -> Phrase:
        key = key_of(words)
        if key in self._known:
            return Phrase.of_color(self._known[key])
        ids = self._vocabulary.numbers(words)
        listed = self._memory.numbers.get(key, -1)
        if words[0] in _MODIFYING and len(words) > 1 and depth < _MOST_MODIFIERS:
            move, toward, rest = _first_modifier(words)
            base = self.phrase(rest, depth + 1) if move else None
            if base and (base.ids or base.is_defined or base.listed >= 0):
                pulling = self.phrase([toward]) if toward else None
                return Phrase(ids, listed, -1, None, None, move, base, pulling, base.is_defined)
        return Phrase(ids, listed, self._inside(words) if listed < 0 and len(words) > 2 else -1)

    def is_listed(self, words: Sequence[str]) -> bool:
        key = key_of(words)
        return key in self._memory.numbers or key in self._known

    def holds_known(self, words: Sequence[str]) -> bool:
        """Whether the words are one of the user's names, perhaps with modifiers."""
        return bool(words) and self.phrase(words).is_defined

    def is_a_name(self, words: Sequence[str]) -> bool:
        """Whether these words would pass for a colour's name on their own."""
        return self.is_plainly_a_color(words) or self.is_listed(_core(words))

    def is_plainly_a_color(self, words: Sequence[str]) -> bool:
        core = _core(words)
        return key_of(core) in self._known or (len(core) < 3 and not COLOR_WORDS.isdisjoint(core))

    def without_finishes(self, words: list[str]) -> list[str]:
        """A finish or material says nothing of the hue, though "translucent" sounds pale."""
        words = [word for word in words if word not in catalogue.FINISHES] or words
        rest = [w for w in words if w not in catalogue.MATERIALS and w not in catalogue.FLECKED]
        if len(rest) == len(words) or not (core := _core(rest)):
            return words
        if self.is_listed(words):
            stands_alone = len(core) == 1 and self.is_plainly_a_color(core)
        else:
            is_treated = words[0] in catalogue.SHEENS or not catalogue.FLECKED.isdisjoint(words)
            stands_alone = core[-1] in COLOR_WORDS or key_of(core) in self._known
            stands_alone |= is_treated and self.is_well_known(core, _SEVERAL)
        if not stands_alone:
            return words
        if catalogue.FLECKED.isdisjoint(words):
            return rest
        return [*rest[: len(rest) - len(core)], "muted", *core]

    def is_well_known(self, words: Sequence[str], lists: int = _MANY) -> bool:
        number = self._memory.numbers.get(key := key_of(_core(words)))
        return key in self._known or (number is not None and self._memory.counts[number] >= lists)

    def _inside(self, words: Sequence[str]) -> int:
        """The longest and last remembered phrase: the "duck egg" of "vintage duck egg"."""
        words = words[-_LONGEST_SEARCHED:]
        for length in range(len(words) - 1, 1, -1):
            for start in range(len(words) - length, -1, -1):
                part = words[start : start + length]
                number = self._memory.phrases.get(key_of(part))
                # The network knows what "light blue" does to a name better than any list.
                if number is not None and not _COMPOSED.issuperset(part):
                    return number
        return -1


def _core(words: Sequence[str]) -> Sequence[str]:
    """Without the modifiers that lead it."""
    return list(itertools.dropwhile(_MODIFYING.__contains__, words))


def modifiers_first(words: list[str]) -> list[str]:
    """Thread makers write "Apricot Very Light". "Northern Light" is left as it is."""
    if words[-1] not in MOVES:
        return words
    start = len(words)
    while start and (words[start - 1] in MOVES or words[start - 1] in INTENSIFIERS):
        start -= 1
    if not start:
        return words
    is_inverted = words[start - 1] in COLOR_WORDS or len(words) - start > 1
    return words[start:] + words[:start] if is_inverted else words


def _first_modifier(words: Sequence[str]) -> tuple[Move | None, str | None, Sequence[str]]:
    """Its move, the colour word that it pulls toward, and the words that it modifies."""
    first, second = words[:2]
    if first in MOVES:
        return MOVES[first], None, words[1:]
    if first in TINGES:
        return modifiers.TINGE, TINGES[first], words[1:]
    if first == "more" and second in COLOR_WORDS and len(words) > 2:
        return modifiers.TINGE, second, words[2:]
    if second in _MODIFYING and len(words) > 2:
        move, toward, _ = _first_modifier(words[1:])
        return move and move.scaled(modifiers.AGAIN), toward, words[1:]
    return (MOVES["vivid"] if second in COLOR_WORDS else None), None, words[1:]
