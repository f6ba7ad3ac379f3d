"""Parse a name: cut it into segments, tell their languages, translate, and apply the grammar."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from colortools.names.languages import OTHER, Language, english, load
from colortools.names.parse import design_tokens, grammar, words
from colortools.names.parse.grammar import Grammar, Kind, Phrase
from colortools.names.parse.identify import MARGIN, foreignness, identify
from colortools.names.parse.reading import AS_TYPED, Reading, reading_of
from colortools.names.parse.segments import AND, ASIDE, HYPHEN, NameSegment, segment
from colortools.names.parse.tables import GREY_SCALES, SIZES
from colortools.names.parse.tokens import fingerprint, tokenize
from colortools.names.parse.usage import Usage, without_modifiers
from colortools.names.parse.words import Word

# The user's own names count as names that every list has.
_OWN_LIST_COUNT = 100


class Color(NamedTuple):
    """One colour of a name. `words` are English, with modifiers first; an unknown word stands as
    it was typed. `hex` is a code that the name gives, as in "darker #008080".

    `typed` holds the folded words and `code` the product codes of the segments that it comes from.
    """

    words: tuple[str, ...]
    hex: str | None = None
    finishes: tuple[str, ...] = ()
    typed: tuple[str, ...] = ()
    code: tuple[str, ...] = ()
    # Set by the estimator: the output field `basis`, and the key of a name that a user trained on.
    basis: str = "words"
    key: int | None = None
    reading: Reading = AS_TYPED
    # A design token's step on the scale from 50, the lightest, to 950: the 500 of "red-500".
    step: int | None = None
    # Whether some other number stands beside a plain colour, as in "red-9". Its scale is unknown.
    is_lightness_open: bool = False
    # Set by the estimator: the group that --known or --families gives this colour by its name.
    family: str | None = None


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
    # Set by the estimator: the family of the whole name, such as the group Multi.
    family: str | None = None


class Parser:
    """`lang` is the language to prefer where several would do. `own_names` are known to be
    colours, however little their words say."""

    def __init__(self, lang: str | None = None, own_names: Iterable[str] = ()) -> None:
        self._expected = load(lang or "en")
        self._usage = Usage(self.list_count)
        self._grammar = Grammar(self._usage)
        # A catalogue repeats its names.
        self._parse_in_full = lru_cache(maxsize=1 << 12)(self.parse_in_full)
        self._own = {fingerprint(self.as_one_phrase(name)) for name in own_names}

    def parse(self, name: str) -> ParsedName:
        """A shortcut for most names: a few ordinary English words, which make one colour."""
        typed: tuple[str, ...] = ()
        found: tuple[str, ...] = ()
        total = 0.0 if self._expected.code == "en" else math.inf
        for piece_typed, piece_words, piece_foreignness in map(_as_ordinary_word, name.split()):
            typed += piece_typed
            found += piece_words
            total += piece_foreignness
        if (
            total > MARGIN
            or not grammar.no_rule_applies(found)
            or not design_tokens.CUES.isdisjoint(typed)
        ):
            return self._parse_in_full(name)
        return ParsedName((Color(found, None, (), typed),))

    def parse_in_full(self, name: str) -> ParsedName:
        segments = segment(design_tokens.without_roles(name, tokenize(name), self._usage))
        languages, readings = self._read(segments)
        phrases = [
            Phrase(each.separator, _english(read), [n], each.ends_in_number or _is_all_mended(read))
            for n, (each, read) in enumerate(zip(segments, readings, strict=True))
            if languages[n].code != OTHER
        ]
        code = tuple(part for each in segments for part in each.code)
        found, kind, ignored = self._grammar.colors(phrases, has_code=bool(code))
        is_patterned = kind == "multi"
        ignored += sum(len(readings[n]) for n, each in enumerate(languages) if each.code == OTHER)
        is_guessed = [language not in (self._expected, english()) for language in languages]
        colors = _distinct_colors(found, segments, readings, ignored, is_guessed)
        colors = _with_hex_codes(colors, segments)
        if kind == "color" and len(colors) == 1 and code:
            colors = [self._on_its_scale(colors[0], name, code)]
        if len(colors) > 1:
            kind = "multi"
        elif colors and kind == "none":
            kind = "color"

        every_word = [word for read in readings for word in read]
        unknown = tuple([word.english[0] for word in every_word if word.how == "unknown"])
        if kind == "none" and _is_all_mended(every_word):
            # Mending found no colour, so it was probably wrong.
            unknown = tuple(token.word for each in segments for token in each.tokens)
        was_changed = any(word.how not in ("typed", "unknown") for word in every_word)
        was_changed |= any(phrase.is_described for phrase in found)
        language = _main_language(languages)
        return ParsedName(tuple(colors), kind, language, unknown, was_changed, code, is_patterned)

    def _on_its_scale(self, color: Color, name: str, code: Sequence[str]) -> Color:
        """Add what a number beside a plain colour says of its lightness."""
        if color.hex or not design_tokens.has_shades(color.words, self._usage):
            return color
        if step := design_tokens.step_of(name, code):
            is_grey = color.words[-1] in GREY_SCALES
            return color._replace(
                words=(*color.words, "grey") if is_grey else color.words, step=step
            )
        return color._replace(is_lightness_open=design_tokens.has_number(code))

    def language_of(self, name: str) -> str:
        """The `language` of the parsed name, without the steps that come after it."""
        return _main_language(self._languages(segment(tokenize(name))))

    def as_one_phrase(self, name: str) -> list[str]:
        """The name's English words as the grammar looks them up among listed names."""
        segments = segment(tokenize(name))
        found: list[str] = []
        for each, read in zip(segments, self._read(segments)[1], strict=True):
            if read and found and each.separator != ASIDE:
                found.append(each.separator)
            found += _english(read)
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
def _as_ordinary_word(piece: str) -> tuple[tuple[str, ...], tuple[str, ...], float]:
    """The piece folded, its English, and its foreignness. The last is infinite unless the piece is
    one English word that needs no mending."""
    tokens = tokenize(piece)
    is_one_word = len(tokens) == 1 and tokens[0].typed == piece and piece.replace("'", "").isalpha()
    if is_one_word and foreignness(piece) < math.inf:
        read = words.read(tokens, english())
        if len(read) == 1 and read[0].how == "typed":
            return (tokens[0].word,), read[0].english, foreignness(piece)
    return (), (), math.inf


def _main_language(languages: Sequence[Language]) -> str:
    """The first that is not English, and if possible one that we read."""
    foreign = [language.code for language in languages if language is not english()]
    return min(foreign, key=lambda code: code == OTHER, default="en")


def _english(read: list[Word]) -> list[str]:
    """Without stray letters, and without a word that a translation repeats within one colour."""
    found: list[str] = []
    for word in read:
        if word.how == "unknown" and len(word.english[0]) <= 2 and word.english[0].isascii():
            continue
        if word.how == "translated" and not set(found).isdisjoint(word.english):
            since = max((n for n, each in enumerate(found) if each in (HYPHEN, AND)), default=0)
            found[since:] = [each for each in found[since:] if each not in word.english]
        found += word.english
    return found


def _is_all_mended(read: list[Word]) -> bool:
    ways = {word.how for word in read} - {"unknown"}
    return bool(ways) and ways <= {"typo", "guessed"}


def _distinct_colors(
    phrases: Sequence[Phrase],
    segments: Sequence[NameSegment],
    readings: Sequence[list[Word]],
    ignored: int,
    is_guessed: Sequence[bool],
) -> list[Color]:
    colors: dict[tuple[str, ...], Color] = {}
    for phrase in phrases:
        sources = [segments[number] for number in phrase.segments]
        typed = [token.word for each in sources for token in each.tokens if token.word not in SIZES]
        if phrase.is_described:
            typed = phrase.words
        code = [part for each in sources for part in each.code]
        color = Color(tuple(phrase.words), None, tuple(phrase.finishes), tuple(typed), tuple(code))
        read = [word for number in phrase.segments for word in readings[number]]
        reading = reading_of(
            read,
            ignored,
            any(is_guessed[number] for number in phrase.segments),
            phrase.is_described,
        )
        colors.setdefault(color.words, color._replace(reading=reading))
    return list(colors.values())


def _with_hex_codes(colors: list[Color], segments: Sequence[NameSegment]) -> list[Color]:
    """A hex code in the name is its colour, which modifiers may change. Beside other words, six
    digits with no letter are more often a product's number."""
    written = [each.hex for each in segments if each.hex]
    if not written or len(colors) > 1:
        return colors
    modifiers = colors[0].words if colors else ()
    if without_modifiers(modifiers):
        if written[0][1:].isdigit():
            return colors
        modifiers = ()
    return [Color(modifiers, code) for code in dict.fromkeys(written)]
