"""Tell a product title's language, cut the title into pieces, and put its words into English.

A title is running text and is full of brands. So its language is told by how often texts use its
words, and not by how often colour names do, and no word is mended as a typo.
"""

import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from colortools.arrays import Floats, Ints
from colortools.names.languages import (
    OTHER,
    Language,
    english,
    every_language,
    languages_in,
    meanings,
    text_costs,
)
from colortools.names.languages.files import SILENT, STEPS
from colortools.names.languages.language import LONGEST_WORD
from colortools.names.languages.scripts import script_of
from colortools.names.parse import tables
from colortools.names.parse.tokens import Token, is_word, tokenize
from colortools.names.parse.words import typed_words
from colortools.names.pieces import PieceSums
from colortools.names.word_costs import token_costs

# A cost is minus the log10 of a probability. One word counts against a language by this at most.
_MOST_WORD_COST = 7.0
# Short titles fit some language by chance, so English gets a head start.
_ENGLISH_HEAD_START = 2.0
# Titles in any language have English words, which cost this much more there than in English.
_LOAN_COST = 1.0
# A word costs this much more in a language whose alphabet lacks one of its letters.
_STRANGE_LETTER_COST = 1.5
# A word costs this much less in a language where it is a colour term, as titles favour those.
_TERM_GAIN = 2.0
# One word of another script decides, since titles in every script have Latin brands.
_OTHER_SCRIPT_COST = 100.0
# A shorter word is some language's colour by chance, above all in a language that we do not read.
_SHORTEST_LOAN, _SHORTEST_LOAN_IN_OTHER = 4, 7
_SHORTEST_COMPOUND = 7
_LONGEST_PHRASE = 3


def languages_of(titles: Sequence[str]) -> list[Language]:
    """Return the language whose texts use each title's words most. It may be OTHER."""
    found = [english()] * len(titles)
    # Most titles are plainly English: no language could gain enough, even on every word.
    (most_gains,) = _MOST_GAINS.of(titles)
    for place in np.flatnonzero(most_gains > _ENGLISH_HEAD_START).tolist():
        gains = sum(map(_gains, titles[place].split()), start=-_rarities())
        if gains.max() > _ENGLISH_HEAD_START:
            found[place] = every_language()[gains.argmax()]
    return found


@cache
def _rarities() -> Floats:
    return np.array([language.rarity for language in every_language()])


@lru_cache(maxsize=1 << 17)
def _gains(piece: str) -> Floats:
    """Return how much less the piece's words cost in each language than in English."""
    costs = np.zeros(len(every_language()))
    for token in tokenize(piece):
        if is_word(token.word):
            costs += _word_costs(token)
    gains: Floats = costs[english().number] - costs
    return gains


def _most_gain(piece: str) -> list[float]:
    """Return the most that any language other than English gains on the piece."""
    return [_gains(piece)[_foreign_numbers()].max()]


@cache
def _foreign_numbers() -> Ints:
    return np.array([each.number for each in every_language() if each is not english()])


_MOST_GAINS = PieceSums(_most_gain)


def _word_costs(token: Token) -> Floats:
    script, costs = script_of(token.word), text_costs(token.word)
    if script == "LATIN":
        most = min(costs[english().number] + _LOAN_COST, _MOST_WORD_COST)
        costs = np.minimum(costs, most if len(token.word) > 1 else 0)
        for letter in "" if token.typed.isascii() else set(token.typed.lower()):
            costs += _strange_letter_costs(letter)
        costs[_languages_with_term(token)] -= _TERM_GAIN
        return costs
    if script == "CJK":
        # A run of Chinese or Japanese is no word, and has to be cut into words to be judged.
        costs = token_costs(token.word, token.typed, english()) / STEPS
    in_script = [language.number for language in languages_in(script)]
    shifted = np.full(len(costs), _OTHER_SCRIPT_COST)
    shifted[in_script] = costs[in_script]
    return shifted


def _languages_with_term(token: Token) -> list[int]:
    """Return the numbers of the languages in which a word that English lacks is a colour term."""
    if token.typed.isascii() and (len(token.word) < _SHORTEST_LOAN or token.word in english()):
        return []
    found = meanings(token.word).items()
    return [language.number for language, meaning in found if meaning in tables.TERMS]


@cache
def _strange_letter_costs(letter: str) -> Floats:
    """Return a letter's cost in each language. OTHER has no alphabet, and may use any letter."""
    is_strange = [each.alphabet != "" and letter not in each.alphabet for each in every_language()]
    costs: Floats = _STRANGE_LETTER_COST * np.array(is_strange) * (not letter.isascii())
    return costs


def pieces_of(title: str, language: Language) -> list[str]:
    """Cut a title at its spaces, except inside a foreign phrase that is built on a colour term.

    Such a phrase has a meaning of its own: "xanh" is blue, but "xanh lá" is green.
    """
    pieces = unicodedata.normalize("NFC", title).split()
    if language is english():
        return pieces
    joined: list[str] = []
    while pieces:
        runs = (" ".join(pieces[:count]) for count in range(_LONGEST_PHRASE, 1, -1))
        joined.append(next((run for run in runs if _is_phrase(run, language)), pieces[0]))
        del pieces[: joined[-1].count(" ") + 1]
    return joined


@lru_cache(maxsize=1 << 16)
def _is_phrase(text: str, language: Language) -> bool:
    tokens = tokenize(text)
    if len(tokens) < 2 or any(token.before != " " for token in tokens[1:]):
        return False
    if not language.meaning(spelling(as_one(tokens), language)):
        return False
    head = spelling(tokens[0 if language.head_first else -1], language)
    return not tables.TERMS.keys().isdisjoint(english_meaning(head, language))


def as_one(tokens: Sequence[Token]) -> Token:
    """Join the tokens of a phrase."""
    words, typed, _, _ = zip(*tokens, strict=True)
    return Token(" ".join(words), " ".join(typed), tokens[0].before, tokens[-1].after)


def spelling(token: Token, language: Language) -> str:
    """Return the word or phrase as the language lists it, which is folded as a rule.

    Accents stay where they tell words apart: "màu" is colour, and "máu" blood.
    """
    if language is english() or not language.has_spaces:
        return token.word
    listed = " ".join(typed_words(tokenize(token.typed), language))
    return listed if language.meaning(listed) else token.word


def english_meaning(word: str, language: Language) -> list[str]:
    """Return the English words for a title's word, as `spelling` gives it. There may be none."""
    word = word.removesuffix("'s").rpartition("'")[2]
    # In a Spanish title, "red" may be Spanish for a net, but "pack" is English.
    is_loan = english().text_cost(word) + _LOAN_COST < language.text_cost(word)
    meaning = english().meaning(word) if is_loan else ""
    meaning = meaning or _own_meaning(word, language) or english().meaning(word)
    meaning = meaning or _borrowed_term(word, language)
    if meaning == SILENT:
        meaning = "of" if word in language.small_words else "color"
    found = (meaning or tables.SHORT_FORMS.get(word, "")).split()
    return [tables.RESPELLINGS.get(each, each) for each in found if each != SILENT]


def _own_meaning(word: str, language: Language) -> str:
    """Return the meaning of the word, of its dictionary form, or else of its parts."""
    if language is english():
        return language.meaning(word)
    for _, form in language.forms(word):
        if meaning := language.meaning(form):
            return meaning
    may_be_joined = language.joins_words and _SHORTEST_COMPOUND <= len(word) < LONGEST_WORD
    split = language.split(word) if may_be_joined else None
    return " ".join(map(language.meaning, split[1])).strip() if split else ""


def _borrowed_term(word: str, language: Language) -> str:
    """Return the colour that the word means in another language, as titles often borrow those.

    A rarer language lends only long words, and those of its own script.
    """
    shortest = _SHORTEST_LOAN_IN_OTHER if language.code == OTHER else _SHORTEST_LOAN
    if len(word) < shortest and word.isascii():
        return ""
    for lender, meaning in meanings(word).items():
        is_likely = not lender.rarity or len(word) >= _SHORTEST_LOAN_IN_OTHER or not word.isascii()
        if is_likely and tables.TERMS.keys() & meaning.split():
            return meaning
    return ""
