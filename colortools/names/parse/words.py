"""Put a segment's words into English. Each is tried, in order of trust, as typed, as a short form,
as a word of another language, as a compound, and as a typo."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from colortools.names.languages import OTHER, Language, english, languages_in
from colortools.names.languages.files import SILENT
from colortools.names.parse.analysis import analyze, guess, is_gibberish, mend, term_meant
from colortools.names.parse.identify import (
    MARGIN,
    is_listed,
    script_of,
    word_costs,
    word_foreignness,
)
from colortools.names.parse.segments import AND, HYPHEN, WITH
from colortools.names.parse.tables import (
    BASIC_TERMS,
    INITIALS,
    INTENSIFIERS,
    MODIFIERS,
    RESPELLINGS,
    SHORT_FORMS,
    SIZES,
    TERMS,
)
from colortools.names.parse.tokens import Token

# A word is taken as a loan from another language only if it costs this much less there.
_LOAN_MARGIN = 1.0
# The most that a loan may cost there, and the most that a language's basic terms cost.
_MOST_LOAN_COST, _BASIC_TERM_COST = 4.6, 2.3
# Words under the first cost get short forms of four letters or more. Only those under the second
# get one of three, since so few letters could be anything.
_SHORTENED_COST, _MUCH_SHORTENED_COST = 3.7, 2.9
# A name with more unknown words than this is no name with typos.
_MOST_MENDED = 6
_INNER_VOWELS_AND_DOUBLES = re.compile(r"(?<=.)[aeiou]|(?<=(.))\1")


class Word(NamedTuple):
    """The English for a typed word, and how it was found. An unknown word stands for itself."""

    english: tuple[str, ...]
    how: Literal["typed", "short", "translated", "compound", "typo", "guessed", "unknown"]


def read(tokens: Sequence[Token], language: Language) -> list[Word]:
    """In English order. A hyphen that may part two colours comes as a word of its own."""
    typed = list(typed_words(tokens, language))
    if language is not english():
        typed = list(_with_phrases(typed, language))
    has_color = not TERMS.keys().isdisjoint(typed) or is_listed(tokens, language)
    words, mended = [], 0
    for word in typed:
        may_mend = mended < _MOST_MENDED or bool(language.meaning(word))
        words.append(_read_word(word, language, has_color) if may_mend else _unknown(word))
        mended += words[-1].how in ("typo", "guessed", "unknown")
    words = [word for word in words if word.english]
    return words if language is english() else _in_english_order(words, language)


@lru_cache(maxsize=1 << 17)
def _read_word(word: str, language: Language, has_color: bool) -> Word:
    """With `has_color`, the name has a colour term or is listed, so no word is made into a term."""
    meaning = language.meaning(word)
    if word == HYPHEN or (word in SIZES and not meaning):
        return Word((word,), "typed")
    if language.code == OTHER:
        return _unknown(word)
    if word in SHORT_FORMS and meaning in ("", word):
        return Word((SHORT_FORMS[word],), "short")
    if meaning:
        if language is english() and not has_color and (term := _as_term(word)):
            return term
        return _translated((word,), language, "typed")
    if len(word) == 1 and word.isascii():
        return Word((), "typed")
    full = INITIALS.get(word) or _short_forms().get(word)
    if full and not (has_color and full in TERMS):
        return Word((full,), "short")
    if len(word) < 3 and word.isascii():
        return _unknown(word)
    if is_gibberish(word):
        mended = mend(word, language)
        return _translated(mended.parts, language, "typo") if mended else _unknown(word)
    if borrowed := _borrowed(word, language, _MOST_LOAN_COST):
        return borrowed
    _, parts, how = analyze(word, language)
    if parts and how != "unknown":
        return _translated(parts, language, how)
    guessed = _translated(guess(word, language), language, "guessed")
    is_trusted = guessed.english and not (has_color and TERMS.keys() & guessed.english)
    return guessed if is_trusted else _unknown(word)


def _as_term(word: str) -> Word | None:
    """English has "rot" and "withe" too, but a name with no other colour means red and white."""
    if word_foreignness(word) > MARGIN:
        borrowed = _borrowed(word, english(), _BASIC_TERM_COST)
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


def _borrowed(word: str, language: Language, most_cost: float) -> Word | None:
    """The word as another language has it, if that explains it best. In a language that we do not
    read it is unknown, and so safe from being mended into one that we do."""
    script = script_of(word)
    rivals = languages_in(script)
    if script is None or not rivals:
        return _unknown(word)
    costs = dict(zip(rivals, word_costs(word, script, language), strict=True))
    lender = min(costs, key=costs.__getitem__)
    if language in costs and costs[lender] + _LOAN_MARGIN >= costs[language]:
        return None
    _, parts, how = analyze(word, lender)
    if how == "typo" and lender is not english():
        return None
    is_rare = lender is not english() and any(lender.cost(part) > most_cost for part in parts)
    if lender.code == OTHER or is_rare or not parts:
        return _unknown(word)
    borrowed = _translated(parts, lender, "typo" if how == "typo" else "translated")
    return borrowed if borrowed.english else _unknown(word)


@cache
def _short_forms() -> dict[str, str]:
    """Such as "pwdr" and "must". Where two words share a form, the commoner has it."""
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


def typed_words(tokens: Sequence[Token], language: Language) -> Iterator[str]:
    """Cut also where the language elides ("d'or") or writes no spaces."""
    for place, token in enumerate(tokens):
        if place and token.before in ("-", "‐", "‑"):
            yield HYPHEN
        if language is english():
            yield token.word.removesuffix("'s").replace("'", "")
        elif language.has_spaces or token.word.isascii():
            yield from token.word.split("'")
        else:
            yield from cut_unspaced(token.word, language)


@lru_cache(maxsize=1 << 16)
def cut_unspaced(run: str, language: Language) -> tuple[str, ...]:
    """The words of a run of Chinese characters."""
    split = language.split(run.translate(language.letters))
    return split[1] if split else (run,)


def _with_phrases(words: list[str], language: Language) -> Iterator[str]:
    """With each fixed phrase, such as "terre de Sienne" or "azul-marinho", as one word."""
    start = 0
    while start < len(words):
        longest, end = words[start], start + 1
        typed, stems = longest, _stem(longest, language)
        for place in range(start + 1, len(words)):
            if not (_starts_phrase(typed, language) or _starts_phrase(stems, language)):
                break
            if words[place] != HYPHEN:
                typed, stems = f"{typed} {words[place]}", f"{stems} {_stem(words[place], language)}"
                if found := next(filter(language.meaning, (typed, stems)), None):
                    longest, end = found, place + 1
        yield longest
        start = end


@lru_cache(maxsize=1 << 16)
def _starts_phrase(text: str, language: Language) -> bool:
    return any(language.words.iterkeys(f"{text} "))


@lru_cache(maxsize=1 << 16)
def _stem(word: str, language: Language) -> str:
    return language.stem(word)


def _in_english_order(words: list[Word], language: Language) -> list[Word]:
    """Each colour of "noir et blanc" keeps its place, and its words are ordered by themselves."""
    ordered: list[Word] = []
    part: list[Word] = []
    for word, following in zip(words, [*words[1:], None], strict=False):
        separator = word.english[0] if len(word.english) == 1 else None
        if separator == HYPHEN and not (following and following.english[-1] in TERMS):
            continue
        if separator in (AND, WITH, HYPHEN):
            ordered += [*_head_last(part, language), word]
            part = []
        elif language.head_first and _starts_another_color(part, word):
            ordered += [*_head_last(part, language), Word((AND,), "translated")]
            part = [word]
        else:
            part.append(word)
    return ordered + _head_last(part, language)


def _starts_another_color(part: list[Word], word: Word) -> bool:
    """True of the last word of "bianco tetto nero" and of "bianco nero", but not "gris bleu"."""
    before = [each.english[-1] for each in part]
    if word.english[-1] not in BASIC_TERMS or set(before).isdisjoint(BASIC_TERMS):
        return False
    is_apart = before[-1] not in TERMS and before[-1] not in MODIFIERS
    return is_apart or {before[-1], word.english[-1]} == {"black", "white"}


def _head_last(words: list[Word], language: Language) -> list[Word]:
    """Intensifiers, then modifiers, then the rest."""

    def place(word: Word) -> tuple[bool, bool]:
        return not INTENSIFIERS.issuperset(word.english), not MODIFIERS.issuperset(word.english)

    return sorted(reversed(words) if language.head_first else words, key=place)
