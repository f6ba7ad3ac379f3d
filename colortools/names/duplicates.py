"""Keys that are equal for names which are nearly the same."""

import re

from colortools.names.languages import Language
from colortools.names.parse.tables import COLOR_WORDS
from colortools.names.parse.tokens import Token, name_key, tokenize
from colortools.names.parse.words import typed_words

_NUMBER = re.compile(r"\d+(?:[.,/-]\d+)*")


def near_keys(name: str, language: Language) -> tuple[str, ...]:
    """Make two keys of a name, both without plurals and small words.

    The first key also ignores spacing, and the second word order. Numbers and colour words keep
    their order, because a chart's Beige grey is another colour than its Grey beige.
    """
    tokens = tokenize(_NUMBER.sub(r" \g<0> ", name))
    if language.code == "en":
        tokens = [token for at, token in enumerate(tokens) if not _is_spoken_digit(tokens, at)]
    numbers = name_key("".join(t.before + t.word for t in tokens if _has_digit(t.word)))
    found = [w for w in typed_words(tokens, language) if w != "-" and not _has_digit(w)]
    # A small word at the end is there to tell names apart, as in "Plan A".
    kept = [word for word in found[:-1] if word not in language.small_words] + found[-1:]
    stems = [name_key(language.stem(word)) for word in kept]
    if not stems:
        return ()
    # The sort is stable, so words with the same key keep their order.
    in_any_order = sorted(stems, key=lambda x: "" if language.meaning(x) in COLOR_WORDS else x)
    return f"{''.join(stems)} {numbers}", " ".join([*in_any_order, numbers])


def _is_spoken_digit(tokens: list[Token], place: int) -> bool:
    """Tell whether a 2 or 4 stands for "to" or "for", as in "Ready 4 Rain"."""
    if tokens[place].word not in ("2", "4") or not 0 < place < len(tokens) - 1:
        return False
    return (tokens[place - 1].word + tokens[place + 1].word).isalpha()


def _has_digit(word: str) -> bool:
    return any(map(str.isdigit, word))
