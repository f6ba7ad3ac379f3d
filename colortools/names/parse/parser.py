"""Parse a name: cut it into segments, tell their languages, translate, and apply the grammar."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from colortools.names.languages import OTHER, Language, english, load
from colortools.names.parse import design_tokens, grammar, negation, words
from colortools.names.parse.grammar import Grammar, Kind, Phrase
from colortools.names.parse.identify import MARGIN, foreignness, identify
from colortools.names.parse.reading import AS_TYPED, Reading, reading_of
from colortools.names.parse.segments import ASIDE, HYPHEN, SLASH, NameSegment, segment
from colortools.names.parse.tables import CONNECTIVES, GREY_SCALES, SIZES
from colortools.names.parse.tokens import Token, fingerprint, tokenize
from colortools.names.parse.usage import Usage, without_modifiers
from colortools.names.parse.words import Word

# The user's own names count as names that every list has.
_OWN_LIST_COUNT = 100
# The ways of reading a word that leave no doubt of what the word is.
_KNOWN_WAYS = frozenset({"typed", "translated", "short", "compound"})
_BETWEEN_COLORS = CONNECTIVES | {HYPHEN}


class Color(NamedTuple):
    """One colour of a name."""

    # English words, with the modifiers first. An unknown word stands as it was typed.
    words: tuple[str, ...]
    # A code that the name gives, as in "darker #008080".
    hex: str | None = None
    finishes: tuple[str, ...] = ()
    # The folded words and the product codes of the segments that the colour comes from.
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
    # Set by the estimator: a family that the user or the words settle, whatever the swatch.
    family: str | None = None


class ParsedName(NamedTuple):
    """What a name says of colour. Its `colors` all differ."""

    colors: tuple[Color, ...]
    kind: Kind = "color"
    # A language's code, or OTHER for one that we do not read.
    language: str = "en"
    unknown: tuple[str, ...] = ()
    # Whether any of its words were expanded, translated, mended or rewritten.
    was_changed: bool = False
    # All the product codes in the name.
    code: tuple[str, ...] = ()
    # Whether the name is of the kind multi whatever the number of its colours.
    is_patterned: bool = False
    # Set by the estimator: the family of the whole name, such as the group Multi.
    family: str | None = None


class _ReadSegment(NamedTuple):
    """A segment of a name, with its language and its words in English."""

    source: NameSegment
    language: Language
    words: list[Word]


class Parser:
    """Read names. `lang` is the language to prefer where several would do, and `own_names` are
    known to be colours, however little their words say."""

    def __init__(self, lang: str | None = None, own_names: Iterable[str] = ()) -> None:
        self._expected = load(lang or "en")
        self._usage = Usage(self.list_count)
        self._grammar = Grammar(self._usage)
        # A catalogue repeats its names.
        self._parse_unusual = lru_cache(maxsize=1 << 12)(self._parse_unusual_once)
        self._own = {fingerprint(self.as_one_phrase(name)) for name in own_names}

    def parse(self, name: str) -> ParsedName:
        """Give what `parse_in_full` does, without the steps that the name has no need of.

        Most names are ordinary English words, which need no reading beyond a look-up.
        """
        typed: tuple[str, ...] = ()
        found: tuple[str, ...] = ()
        total = 0.0 if self._expected.code == "en" else math.inf
        for piece_typed, piece_words, piece_foreignness in map(_as_ordinary_word, name.split()):
            typed += piece_typed
            found += piece_words
            total += piece_foreignness
        if total > MARGIN or not found or design_tokens.may_have_role(typed):
            return self._parse_unusual(name)
        if grammar.no_rule_applies(found):
            return ParsedName((Color(found, None, (), typed),))
        return self._parse_known_words(typed, list(found), (), english())

    def parse_in_full(self, name: str) -> ParsedName:
        tokens = design_tokens.without_roles(name, tokenize(name), self._usage)
        return self._parse_segments(name, self._read(segment(tokens)))

    def language_of(self, name: str) -> str:
        """Give the `language` of the parsed name, without the steps that come after it."""
        return _main_language(self._languages(segment(tokenize(name))))

    def as_one_phrase(self, name: str) -> list[str]:
        """Give the name's English words as the grammar looks them up among listed names."""
        found: list[str] = []
        for each in self._read(segment(tokenize(name))):
            if each.words and found and each.source.separator != ASIDE:
                found.append(each.source.separator)
            found += _english(each.words)
        return [word for word in found if word != HYPHEN]

    def list_count(self, english_words: Sequence[str]) -> int:
        """Count the training tables that have a name of these words."""
        key = fingerprint(english_words)
        return _OWN_LIST_COUNT if key in self._own else english().list_count(key)

    def _parse_known_words(
        self, typed: Sequence[str], found: list[str], ways: tuple[str, ...], language: Language
    ) -> ParsedName:
        """Apply the grammar to a name of one segment, with no codes and no word in doubt.

        `found` are its English words, and `ways` say how each word was read.
        """
        whole = Phrase(SLASH, found, [0], is_reversed=language.head_first)
        phrases, kind, ignored = self._grammar.colors([whole], has_code=False)
        is_guessed = self._is_guessed(language)
        was_changed = ways.count("typed") < len(ways)
        colors = []
        for phrase in phrases:
            reading = reading_of(ways, ignored, is_guessed, phrase.is_described)
            colors.append(_color_of(phrase, typed, (), reading))
            was_changed |= phrase.is_described
        return _name_of(_distinct(colors), kind, language.code, (), was_changed, ())

    def _parse_unusual_once(self, name: str) -> ParsedName:
        """Words with only spaces between them are one segment, in whatever language."""
        pieces = name.split()
        tokens = [token for token in map(_as_one_token, pieces) if token]
        typed = [token.word for token in tokens]
        if not 0 < len(tokens) == len(pieces) or design_tokens.may_have_role(typed):
            return self.parse_in_full(name)
        language = identify(tokens, self._expected)
        read = words.read(tokens, language)
        ways = tuple([word.how for word in read])
        if language.code != OTHER and _KNOWN_WAYS.issuperset(ways):
            return self._parse_known_words(typed, _english(read), ways, language)
        source = NameSegment(SLASH, tokens, [], None)
        return self._parse_segments(name, [_ReadSegment(source, language, read)])

    def _read(self, segments: Sequence[NameSegment]) -> list[_ReadSegment]:
        pairs = zip(segments, self._languages(segments), strict=True)
        return [_ReadSegment(each, lang, words.read(each.tokens, lang)) for each, lang in pairs]

    def _languages(self, segments: Sequence[NameSegment]) -> list[Language]:
        languages = [identify(each.tokens, self._expected) for each in segments]
        if len(segments) < 2 or self._expected is not english():
            return languages
        # In "Noir/Rose", the second is French because the first is.
        others = [each for each in languages if each is not english() and each.code != OTHER]
        return [
            identify(each.tokens, others[0]) if others and language is english() else language
            for each, language in zip(segments, languages, strict=True)
        ]

    def _parse_segments(self, name: str, segments: list[_ReadSegment]) -> ParsedName:
        phrases = []
        unread = 0
        for number, (source, language, read) in enumerate(segments):
            if language.code == OTHER:
                unread += len(read)
            else:
                is_doubtful = source.ends_in_number or _is_all_mended(read)
                phrase = Phrase(source.separator, _english(read), [number], is_doubtful)
                phrase.is_reversed = language.head_first
                phrases.append(phrase)
        code = tuple([part for each in segments for part in each.source.code])
        found, kind, ignored = self._grammar.colors(phrases, has_code=bool(code))
        colors = _distinct([self._color(phrase, segments, ignored + unread) for phrase in found])
        if code and not any(negation.has_negator(phrase.words) for phrase in phrases):
            colors = _with_hex_codes(colors, segments)
        if code and kind == "color" and len(colors) == 1:
            colors = [self._on_its_scale(colors[0], name, code)]

        every_word = [word for each in segments for word in each.words]
        unknown = tuple([word.english[0] for word in every_word if word.how == "unknown"])
        if not colors and kind == "none" and _is_all_mended(every_word):
            # Mending found no colour, so it was probably wrong.
            unknown = tuple(token.word for each in segments for token in each.source.tokens)
        was_changed = any(word.how not in ("typed", "unknown") for word in every_word)
        was_changed = was_changed or any(phrase.is_described for phrase in found)
        language_code = _main_language([each.language for each in segments])
        return _name_of(colors, kind, language_code, unknown, was_changed, code)

    def _color(self, phrase: Phrase, segments: Sequence[_ReadSegment], ignored: int) -> Color:
        typed: list[str] = []
        code: list[str] = []
        ways: list[str] = []
        is_language_guessed = False
        for number in phrase.segments:
            source, language, read = segments[number]
            typed += [token.word for token in source.tokens]
            code += source.code
            ways += [word.how for word in read]
            is_language_guessed |= self._is_guessed(language)
        reading = reading_of(tuple(ways), ignored, is_language_guessed, phrase.is_described)
        return _color_of(phrase, typed, code, reading)

    def _is_guessed(self, language: Language) -> bool:
        return language is not self._expected and language.code != "en"

    def _on_its_scale(self, color: Color, name: str, code: Sequence[str]) -> Color:
        """Add what a number beside a plain colour says of its lightness."""
        if color.hex or not design_tokens.has_shades(color.words, self._usage):
            return color
        step = design_tokens.step_of(name, color.typed, code)
        if step is None:
            return color._replace(is_lightness_open=design_tokens.has_number(code))
        if color.words[-1] in GREY_SCALES:
            color = color._replace(words=(*color.words, "grey"))
        return color._replace(step=step)


@lru_cache(maxsize=1 << 17)
def _as_one_token(piece: str) -> Token | None:
    """Tokenize what stands between two spaces. None means that it is not just one word."""
    tokens = tokenize(piece)
    is_one_word = len(tokens) == 1 and tokens[0].typed == piece
    if is_one_word and not any(map(str.isdigit, piece)):
        return Token(tokens[0].word, piece, " ", " ")
    return None


@lru_cache(maxsize=1 << 17)
def _as_ordinary_word(piece: str) -> tuple[tuple[str, ...], tuple[str, ...], float]:
    """Give the piece folded, its English, and its foreignness.

    The last is infinite unless the piece is one English word that needs no mending.
    """
    token = _as_one_token(piece)
    # Asking for the meaning first saves mending a foreign word in English.
    if token and english().meaning(token.word) and (odds := foreignness(piece)) < math.inf:
        read = words.read([token], english())
        if len(read) == 1 and read[0].how == "typed":
            return (token.word,), read[0].english, odds
    return (), (), math.inf


def _color_of(phrase: Phrase, typed: Sequence[str], code: Sequence[str], reading: Reading) -> Color:
    # The typed words of "green, not blue" must not put it in a group called Blue.
    kept = phrase.words if phrase.is_described else [word for word in typed if word not in SIZES]
    finishes = tuple(phrase.finishes)
    return Color(tuple(phrase.words), None, finishes, tuple(kept), tuple(code), reading=reading)


def _name_of(
    colors: list[Color],
    kind_by_grammar: Kind,
    language: str,
    unknown: tuple[str, ...],
    was_changed: bool,
    code: tuple[str, ...],
) -> ParsedName:
    kind = kind_by_grammar
    if len(colors) > 1:
        kind = "multi"
    elif colors and kind == "none":
        kind = "color"
    is_patterned = kind_by_grammar == "multi"
    return ParsedName(tuple(colors), kind, language, unknown, was_changed, code, is_patterned)


def _distinct(colors: list[Color]) -> list[Color]:
    """Keep the first of the colours that have the same words."""
    if len(colors) < 2:
        return colors
    by_words: dict[tuple[str, ...], Color] = {}
    for color in colors:
        by_words.setdefault(color.words, color)
    return list(by_words.values())


def _main_language(languages: Sequence[Language]) -> str:
    """Give the first that is not English, and if possible one that we read."""
    main = "en"
    for language in languages:
        if language.code not in ("en", OTHER):
            return language.code
        if language.code == OTHER:
            main = OTHER
    return main


def _english(read: list[Word]) -> list[str]:
    """Join the words' English, without stray letters or a word that a translation repeats."""
    found: list[str] = []
    for word in read:
        if word.how == "unknown" and _is_stray(word.english[0]):
            continue
        if found and word.how == "translated" and not set(found).isdisjoint(word.english):
            # A word may come again in the next colour: "bleu clair et vert clair".
            since = max((n for n, each in enumerate(found) if each in _BETWEEN_COLORS), default=0)
            found[since:] = [each for each in found[since:] if each not in word.english]
        found += word.english
    return found


def _is_stray(word: str) -> bool:
    """Whether an unknown word is a letter or two, as of a code. "Bi" starts "bi-color"."""
    return len(word) <= 2 and word.isascii() and word != "bi"


def _is_all_mended(read: list[Word]) -> bool:
    has_mended = False
    for word in read:
        if word.how in ("typo", "guessed"):
            has_mended = True
        elif word.how != "unknown":
            return False
    return has_mended


def _with_hex_codes(colors: list[Color], segments: Sequence[_ReadSegment]) -> list[Color]:
    """A hex code in the name is its colour, which modifiers may change. Beside other words, six
    digits with no letter are more often a product's number."""
    written = [each.source.hex for each in segments if each.source.hex]
    if not written or len(colors) > 1:
        return colors
    modifiers = colors[0].words if colors else ()
    if without_modifiers(modifiers):
        if written[0][1:].isdigit():
            return colors
        modifiers = ()
    return [Color(modifiers, code) for code in dict.fromkeys(written)]
