"""Take a name through the parser's steps."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from colortools.names.languages import OTHER, Language, english, load
from colortools.names.parse import grammar, words
from colortools.names.parse.grammar import Grammar, Kind, Phrase
from colortools.names.parse.identify import MARGIN, foreignness, identify
from colortools.names.parse.segments import ASIDE, HYPHEN, NameSegment, segment
from colortools.names.parse.tables import SIZES
from colortools.names.parse.tokens import fingerprint, tokenize
from colortools.names.parse.words import Word

# The user's own names count as names that every list has.
_OWN_LIST_COUNT = 100
_NOT_PLAIN: tuple[tuple[str, ...], float] = ((), math.inf)


class Color(NamedTuple):
    """One colour of a name. `words` are English, with modifiers first; an unknown word stands as
    it was typed. `hex` is a code that the name gives, as in "darker #008080".

    `typed` holds the folded words and `code` the codes of the stretch that it comes from.
    """

    words: tuple[str, ...]
    hex: str | None = None
    finishes: tuple[str, ...] = ()
    typed: tuple[str, ...] = ()
    code: tuple[str, ...] = ()
    # For the estimator's use: where `hex` comes from, and a model's key if not that of the words.
    basis: str = "words"
    key: int | None = None


class ParsedName(NamedTuple):
    """`colors` all differ. `language` is OTHER for one that we do not read.

    A name `was_changed` if words were expanded, translated or mended. `code` holds all its codes.
    """

    colors: tuple[Color, ...]
    kind: Kind = "color"
    language: str = "en"
    unknown: tuple[str, ...] = ()
    was_changed: bool = False
    code: tuple[str, ...] = ()
    # Whether it is of the kind multi whatever the number of its colours.
    is_patterned: bool = False


class Parser:
    """`lang` is the language to prefer where several would do. `own_names` are known to be
    colours, however little their words say."""

    def __init__(self, lang: str | None = None, own_names: Iterable[str] = ()) -> None:
        self._expected = load(lang or "en")
        self._own: set[int] = set()
        self._grammar = Grammar(self.list_count)
        # A catalogue repeats its names.
        self._parse_in_full = lru_cache(maxsize=1 << 12)(self.parse_in_full)
        self._own = {fingerprint(self.as_one_phrase(name)) for name in own_names}

    def parse(self, name: str) -> ParsedName:
        """Most names are a few ordinary English words, which no step would change."""
        found: tuple[str, ...] = ()
        doubt = 0.0 if self._expected.code == "en" else math.inf
        for piece_words, piece_doubt in map(_plain_piece, name.split()):
            found += piece_words
            doubt += piece_doubt
        if doubt > MARGIN or not grammar.is_plain(found):
            return self._parse_in_full(name)
        return ParsedName((Color(found),))

    def parse_in_full(self, name: str) -> ParsedName:
        segments = segment(tokenize(name))
        languages, readings = self._read(segments)
        phrases = [
            Phrase(each.separator, _english(read), [number], _is_doubtful(each, read))
            for number, (each, read) in enumerate(zip(segments, readings, strict=True))
            if languages[number].code != OTHER
        ]
        code = tuple(part for each in segments for part in each.code)
        found, kind = self._grammar.colors(phrases, has_code=bool(code))
        is_patterned = kind == "multi"
        every_word = [word for read in readings for word in read]
        ways = {word.how for word in every_word}
        unknown = tuple([word.english[0] for word in every_word if word.how == "unknown"])
        colors: dict[tuple[str, ...], Color] = {}
        for each in found:
            colors.setdefault(tuple(each.words), _color(each, segments))
        distinct = _with_written_colors([*colors.values()], segments)
        if not distinct and kind == "none" and _is_all_mended(every_word):
            unknown = tuple(token.word for each in segments for token in each.tokens)
        if len(distinct) > 1 or (distinct and kind == "none"):
            kind = "multi" if len(distinct) > 1 else "color"
        return ParsedName(
            tuple(distinct),
            kind,
            _main_language(languages),
            unknown,
            not ways <= {"typed", "unknown"},
            code,
            is_patterned,
        )

    def language_of(self, name: str) -> str:
        """The `language` of the parsed name, without the steps that come after it."""
        return _main_language(self._languages(segment(tokenize(name))))

    def as_one_phrase(self, name: str) -> list[str]:
        """The name's English words as the grammar looks them up among listed names."""
        segments = segment(tokenize(name))
        found: list[str] = []
        for each, read in zip(segments, self._read(segments)[1], strict=True):
            if read:
                found += [each.separator] * (bool(found) and each.separator != ASIDE) + _english(
                    read
                )
        return [word for word in found if word != HYPHEN]

    def _read(self, segments: Sequence[NameSegment]) -> tuple[list[Language], list[list[Word]]]:
        """Each segment's language and words."""
        languages = self._languages(segments)
        pairs = zip(segments, languages, strict=True)
        return languages, [words.read(each.tokens, language) for each, language in pairs]

    def _languages(self, segments: Sequence[NameSegment]) -> list[Language]:
        languages = [identify(each.tokens, self._expected) for each in segments]
        # In "Noir/Rose", the second is French because the first is.
        others = [each for each in languages if each is not self._expected and each.code != OTHER]
        if others and len(segments) > 1 and self._expected is english():
            languages = [
                identify(each.tokens, others[0]) if language is english() else language
                for each, language in zip(segments, languages, strict=True)
            ]
        return languages

    def list_count(self, english_words: Sequence[str]) -> int:
        """How many of the training tables have a name of these words."""
        key = fingerprint(english_words)
        return _OWN_LIST_COUNT if key in self._own else english().list_count(key)


@lru_cache(maxsize=1 << 17)
def _plain_piece(piece: str) -> tuple[tuple[str, ...], float]:
    """For text with no space in it: its words and its doubt, which is infinite unless it is one
    word that is read as typed."""
    tokens = tokenize(piece)
    if len(tokens) != 1 or tokens[0].typed != piece or not piece.replace("'", "").isalpha():
        return _NOT_PLAIN
    read = words.read(tokens, english()) if (doubt := foreignness(piece)) < math.inf else []
    if len(read) != 1 or read[0].how != "typed":
        return _NOT_PLAIN
    return read[0].english, doubt


def _main_language(languages: Sequence[Language]) -> str:
    """The first that is not English, and if possible one that we read."""
    foreign = [language.code for language in languages if language is not english()]
    return min(foreign, key=lambda code: code == OTHER, default="en")


def _english(read: list[Word]) -> list[str]:
    """Stray letters are left out, and so is a word that the translation has twice running."""
    found: list[str] = []
    for word in read:
        if word.how != "unknown" or len(word.english[0]) > 2 or not word.english[0].isascii():
            if word.how == "translated" and not set(found).isdisjoint(word.english):
                since = max((n for n, w in enumerate(found) if w in (HYPHEN, "and")), default=0)
                found[since:] = [each for each in found[since:] if each not in word.english]
            found += word.english
    return found


def _is_doubtful(stretch: NameSegment, read: list[Word]) -> bool:
    return stretch.ends_in_number or _is_all_mended(read)


def _is_all_mended(read: list[Word]) -> bool:
    ways = {word.how for word in read} - {"unknown"}
    return bool(ways) and ways <= {"typo", "guessed"}


def _color(phrase: Phrase, segments: Sequence[NameSegment]) -> Color:
    sources = [segments[number] for number in phrase.segments]
    return Color(
        tuple(phrase.words),
        None,
        tuple(phrase.finishes),
        tuple([token.word for each in sources for token in each.tokens if token.word not in SIZES]),
        tuple([code for each in sources for code in each.code]),
    )


def _with_written_colors(colors: list[Color], segments: Sequence[NameSegment]) -> list[Color]:
    """A hex code in the name is its colour, which modifiers may change. Beside other words, six
    digits with no letter are more often a product's number."""
    written = [each.hex for each in segments if each.hex]
    if not written or len(colors) > 1:
        return colors
    modifiers = colors[0].words if colors else ()
    if grammar.without_modifiers(modifiers):
        if written[0][1:].isdigit():
            return colors
        modifiers = ()
    return [Color(modifiers, code) for code in dict.fromkeys(written)]
