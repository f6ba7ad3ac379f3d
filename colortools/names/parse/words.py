"""Put a segment's words into English. Each is tried, in order of trust, as typed, as a short form,
as a word of another language, as a compound, and as a typo."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import repeat
from typing import Literal, NamedTuple

from colortools.names.languages import OTHER, Language, english, every_language, languages_in
from colortools.names.languages.files import SILENT
from colortools.names.languages.scripts import script_of
from colortools.names.languages.table import table, table_key
from colortools.names.parse.analysis import analyze, guess, is_gibberish, is_term, mend, term_meant
from colortools.names.parse.identify import MARGIN, foreignness, is_listed
from colortools.names.parse.segments import AND, HYPHEN, WITH
from colortools.names.parse.tables import (
    BASIC_TERMS,
    CONNECTIVES,
    INITIALS,
    INTENSIFIERS,
    MODIFIERS,
    NEGATORS,
    RESPELLINGS,
    SHORT_FORMS,
    SIZES,
    TERMS,
)
from colortools.names.parse.tokens import Token, fold
from colortools.names.word_costs import rarities, steps, token_costs

# A word is taken as a loan from another language only if it costs this much less there.
_LOAN_MARGIN = 1.0
# The most that a loan may cost there, and the most that a language's basic terms cost.
_MOST_LOAN_COST, _BASIC_TERM_COST = 4.6, 2.3
# Words under the first cost get short forms of four letters or more. Only those under the second
# get one of three, since so few letters could be anything.
_SHORTENED_COST, _MUCH_SHORTENED_COST = 3.7, 2.9
_LONGEST_SHORT_FORM = 8
# A name with more unknown words than this is no name with typos.
_MOST_MENDED = 6
_SEPARATORS = frozenset((word,) for word in (AND, WITH, HYPHEN, *CONNECTIVES))
_DENIED_TERM = re.compile(rf"(?:non|un)({'|'.join(BASIC_TERMS)})")
_INNER_VOWELS_AND_DOUBLES = re.compile(r"(?<=.)[aeiou]|(?<=(.))\1")


class Word(NamedTuple):
    """The English for a typed word, and how it was found. An unknown word stands for itself."""

    english: tuple[str, ...]
    how: Literal["typed", "short", "translated", "compound", "typo", "guessed", "unknown"]


def read(tokens: Sequence[Token], language: Language) -> list[Word]:
    """Return the words in English order. A hyphen that may part two colours is a word too."""
    typed = typed_words(tokens, language)
    if language is english():
        has_color = not TERMS.keys().isdisjoint(typed) or is_listed(tokens, language)
        return _read_each(typed, tokens, language, has_color)
    if len(typed) > 1 and typed[0] in NEGATORS and language.meaning(typed[0]) == SILENT:
        # "No azul" is Spanish for not blue, though Portuguese has "no" for "in the".
        return [Word(("not",), "translated"), *read(tokens[1:], language)]
    typed = _with_phrases(typed, language)
    if len(typed) > 1 and len(typed[-1]) == 1 and tokens[-1].typed.isascii():
        # A last letter is a size or a code, though many languages have it as a word: "Svart S".
        typed = typed[:-1]
    has_color = any(map(is_term, typed, repeat(language))) or is_listed(tokens, language)
    return _in_english_order(_read_each(typed, tokens, language, has_color), language)


def _read_each(
    typed: list[str], tokens: Sequence[Token], language: Language, has_color: bool
) -> list[Word]:
    spellings = {token.word: token.typed for token in tokens if not token.typed.isascii()}
    words, mended = [], 0
    for word in typed:
        if mended < _MOST_MENDED or language.meaning(word):
            found = _read_word(word, spellings.get(word, word), language, has_color)
        else:
            found = _unknown(word)
        mended += found.how in ("typo", "guessed", "unknown")
        if found.english:
            words.append(found)
    return words


@lru_cache(maxsize=1 << 17)
def _read_word(word: str, typed: str, language: Language, has_color: bool) -> Word:
    """Read one folded word, which was `typed` with these accents.

    `has_color` says that the name has a colour term or is listed. Then no word is made into a term.
    """
    meaning = language.meaning(word)
    if word == HYPHEN or (word in SIZES and not meaning):
        return Word((word,), "typed")
    if language.code == OTHER:
        return _unknown(word)
    if typed in SHORT_FORMS and meaning in ("", word):
        return Word((SHORT_FORMS[word],), "short")
    if meaning:
        if language is english() and not has_color and (term := _as_term(word, typed)):
            return term
        return _translated((word,), language, "typed")
    if len(word) == 1 and word.isascii():
        return Word((), "typed")
    full = INITIALS.get(typed)
    if not full and len(typed) <= _LONGEST_SHORT_FORM and typed.isascii():
        full = _short_forms().get(typed)
    if full and not (has_color and full in TERMS):
        return Word((full,), "short")
    if len(word) < 3 and typed.isascii():
        return _unknown(word)
    if language is english() and (denied := _DENIED_TERM.fullmatch(word)):
        return Word(("non", denied[1]), "compound")
    if is_gibberish(word):
        mended = mend(word, language)
        return _translated(mended.parts, language, "typo") if mended else _unknown(word)
    if not language.has_spaces and not word.isascii():
        return _unknown(word)
    if borrowed := _borrowed(word, typed, language, _MOST_LOAN_COST, has_color):
        return borrowed
    _, parts, how = analyze(word, language)
    if parts and how != "unknown":
        return _translated(parts, language, how)
    guessed = _translated(guess(word, language), language, "guessed")
    is_trusted = guessed.english and not (has_color and TERMS.keys() & guessed.english)
    return guessed if is_trusted else _unknown(word)


def _as_term(word: str, typed: str) -> Word | None:
    """English has "rot" and "withe" too, but a name with no other colour means red and white."""
    if foreignness(typed) > MARGIN:
        borrowed = _borrowed(word, typed, english(), _BASIC_TERM_COST, has_color=False)
        if borrowed and borrowed.how == "translated":
            return borrowed
    term = None if word in MODIFIERS else term_meant(word)
    return _translated((term,), english(), "typo") if term else None


def _unknown(word: str) -> Word:
    return Word((word,), "unknown")


def _translated(
    parts: Sequence[str],
    language: Language,
    how: Literal["typed", "translated", "compound", "typo", "guessed"],
) -> Word:
    meanings = [language.meaning(part) for part in parts]
    if language.head_first:
        meanings.reverse()
    words = [RESPELLINGS.get(word, word) for word in " ".join(meanings).split() if word != SILENT]
    if how == "typed" and language is not english():
        how = "translated"
    return Word(tuple(words), how)


def _borrowed(
    word: str, typed: str, language: Language, most_cost: float, has_color: bool
) -> Word | None:
    """Read the word as another language has it, if that explains it best.

    A word of a language that we do not read is unknown, and so is not mended into one that we do.
    """
    script = script_of(word)
    if not languages_in(script):
        return _unknown(word)
    costs = token_costs(word, typed, language) + rarities(script, language)
    lender = every_language()[costs.argmin()]
    if costs[lender.number] + steps(_LOAN_MARGIN) >= costs[language.number]:
        return None
    _, parts, how = analyze(word, lender)
    if how == "typo" and lender is not english():
        return None
    rarest = max(map(lender.cost, parts), default=0) + lender.rarity
    is_rare = lender is not english() and rarest > most_cost
    if lender.code == OTHER or is_rare or how == "unknown":
        return _unknown(word)
    # Neither "Dravit Grey" nor "Hot Rod" holds a Swedish colour, though "vit" and "röd" are two.
    is_chance = (has_color and how == "compound") or language.meaning(typed)
    if lender.rarity and is_chance:
        return _unknown(word)
    borrowed = _translated(parts, lender, "typo" if how == "typo" else "translated")
    return borrowed if _may_borrow(word, borrowed.english, lender, language) else _unknown(word)


def _may_borrow(word: str, meaning: Sequence[str], lender: Language, language: Language) -> bool:
    """Whether a loan is believable. Colours and modifiers always are.

    Some language knows any short word: the "bok" of "Bok Choy" is no Dutch goat. Other words must
    be longer, and come from a major language unless the borrower is a rarer one too.
    """
    if not meaning or not NEGATORS.isdisjoint(meaning):
        return False
    if meaning[-1] in TERMS or meaning[-1] in MODIFIERS or lender is english():
        return True
    return len(word) > 3 and (not lender.rarity or bool(language.rarity))


@cache
def _short_forms() -> dict[str, str]:
    """Make short forms such as "pwdr" and "must". Of two words with one form, the commoner wins."""
    forms = {}
    costs = english().words_under(_SHORTENED_COST)
    for word in sorted(costs, key=costs.__getitem__, reverse=True):
        consonants = _INNER_VOWELS_AND_DOUBLES.sub("", word)
        one_fewer = (consonants[:at] + consonants[at + 1 :] for at in range(1, len(consonants)))
        shortest = 3 if costs[word] < _MUCH_SHORTENED_COST else 4
        for form in (*one_fewer, consonants, consonants[:4], word[:3], word[:4], word[:5]):
            if shortest <= len(form) < len(word) and english().meaning(word) == word:
                forms[form] = RESPELLINGS.get(word, word)
    return forms


def typed_words(tokens: Sequence[Token], language: Language) -> list[str]:
    """Return the tokens' words, cut also where the language elides ("d'or") or writes no spaces."""
    words: list[str] = []
    is_english = language is english()
    for word, typed, before, after in tokens:
        if words and before in ("-", "‐", "‑"):
            words.append(HYPHEN)
        if not is_english:
            words += _foreign_words(word, typed, language)
        elif word == "un" and after == "-":
            words.append("non")
        else:
            words.append(word.removesuffix("'s").replace("'", ""))
    return words


@lru_cache(maxsize=1 << 16)
def _foreign_words(word: str, typed: str, language: Language) -> Sequence[str]:
    if not (language.has_spaces or word.isascii()):
        return cut_unspaced(word, language)
    # The table has a word with its accents where they tell it from another: "tím" and "tim".
    if word.isascii() and typed.lower() in language:
        return [typed.lower()]
    return word.split("'") if word.isascii() else [table_key(word.replace("'", ""))]


@lru_cache(maxsize=1 << 16)
def cut_unspaced(run: str, language: Language) -> tuple[str, ...]:
    """Cut a folded run of Chinese, Japanese, Korean or Thai into words.

    Neighbouring stretches with no meaning stay together, as one unknown word.
    """
    split = language.split(run.translate(language.letters))
    words: list[str] = []
    follows_unknown = False
    for part in split[1] if split else [run]:
        is_unknown = not language.meaning(part)
        words.append(words.pop() + part if is_unknown and follows_unknown else part)
        follows_unknown = is_unknown
    return tuple(words)


def cut_token(token: Token, language: Language) -> list[Token]:
    """Cut a token of a language with no spaces into a token for each word. Others stay whole."""
    if language.has_spaces or token.word.isascii():
        return [token]
    pieces, rest = [], token.typed
    for word in cut_unspaced(token.word, language):
        # Folding may change the length: half-width ﾌﾞ is one letter, and Thai ำ two.
        lengths = range(1, min(len(rest), 2 * len(word)) + 1)
        length = max((n for n in lengths if len(fold(rest[:n])) <= len(word)), default=0)
        pieces.append(Token(word, rest[:length], "", ""))
        rest = rest[length:]
    pieces[0] = pieces[0]._replace(before=token.before)
    pieces[-1] = pieces[-1]._replace(typed=pieces[-1].typed + rest, after=token.after)
    return pieces


def _with_phrases(words: list[str], language: Language) -> list[str]:
    """Return the words with each fixed phrase, such as "terre de Sienne", as one word."""
    if not any(map(_may_start_phrase, words, words[1:], repeat(language))):
        return words
    joined, start = [], 0
    while start < len(words):
        longest, end = words[start], start + 1
        # A phrase is listed as it is written, or by its words' stems.
        typed, stems = longest, _stem(longest, language)
        for place in range(end, len(words)):
            word = words[place]
            if word == HYPHEN:
                continue
            stem = _stem(word, language)
            if word not in _next_words(typed, language) and stem not in _next_words(
                stems, language
            ):
                break
            typed, stems = f"{typed} {word}", f"{stems} {stem}"
            if found := next(filter(language.meaning, (typed, stems)), None):
                longest, end = found, place + 1
        joined.append(longest)
        start = end
    return joined


def _may_start_phrase(first: str, second: str, language: Language) -> bool:
    following = _second_words(first, language)
    return bool(following) and (second in following or _stem(second, language) in following)


@lru_cache(maxsize=1 << 16)
def _second_words(first: str, language: Language) -> frozenset[str]:
    """Return what may follow a word or its stem in a fixed phrase, which may be hyphenated."""
    following = _next_words(first, language) | _next_words(_stem(first, language), language)
    return following | {HYPHEN} if following else following


@lru_cache(maxsize=1 << 16)
def _next_words(start: str, language: Language) -> frozenset[str]:
    """Return the words that follow these in the language's fixed phrases."""
    opening = table_key(f"{start} ")
    phrases = (phrase for phrase in table().words.iterkeys(opening) if phrase in language)
    return frozenset(phrase.removeprefix(opening).partition(" ")[0] for phrase in phrases)


@lru_cache(maxsize=1 << 16)
def _stem(word: str, language: Language) -> str:
    return language.stem(word)


def _in_english_order(words: list[Word], language: Language) -> list[Word]:
    """Order the words of each colour by themselves, so that "noir et blanc" keeps its order."""
    ordered: list[Word] = []
    part: list[Word] = []
    for place, word in enumerate(words):
        if word.english in _SEPARATORS:
            # A hyphen parts two colours only if a colour term comes next.
            is_before_term = place + 1 < len(words) and words[place + 1].english[-1] in TERMS
            if word.english != (HYPHEN,) or is_before_term:
                ordered += [*_head_last(part, language), word]
                part = []
        elif part and language.head_first and _starts_another_color(part, word):
            ordered += [*_head_last(part, language), Word((AND,), "translated")]
            part = [word]
        else:
            part.append(word)
    return ordered + _head_last(part, language)


def _starts_another_color(part: list[Word], word: Word) -> bool:
    """Whether the word starts a second colour, as in "bianco nero", but not in "gris bleu"."""
    if word.english[-1] not in BASIC_TERMS:
        return False
    before = [each.english[-1] for each in part]
    if set(before).isdisjoint(BASIC_TERMS):
        return False
    is_apart = before[-1] not in TERMS and before[-1] not in MODIFIERS
    return is_apart or {before[-1], word.english[-1]} == {"black", "white"}


def _head_last(words: list[Word], language: Language) -> list[Word]:
    """Put intensifiers first, then modifiers, then the rest."""
    return sorted(reversed(words) if language.head_first else words, key=_place)


@lru_cache(maxsize=1 << 16)
def _place(word: Word) -> int:
    if INTENSIFIERS.issuperset(word.english):
        return 0
    return 1 if MODIFIERS.issuperset(word.english) else 2
