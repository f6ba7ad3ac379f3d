"""Keys that are equal for names which are nearly the same."""

import re
from functools import lru_cache

from colortools.names.colorwords import BASIC_TERMS
from colortools.names.languages import Language
from colortools.names.words import name_key

_NUMBER = re.compile(r"[\d./-]*\d")


def near_keys(name: str, language: Language) -> tuple[str, ...]:
    """Without plurals and small words: one key ignores spacing, and the other word order.

    Numbers and basic colour terms keep their order, as blue green is not green blue.
    """
    found = language.words(_NUMBER.sub(" ", name))
    # A small word at the end is there to tell names apart, as in "Plan A".
    kept = [word for word in found[:-1] if word not in language.small_words] + found[-1:]
    stems = [name_key(language.stem(word.removesuffix("'s"))) for word in kept]
    if not stems:
        return ()
    numbers = _NUMBER.findall(name_key(name))
    in_any_order = sorted(stems, key=lambda stem: "" if _is_basic_term(stem, language) else stem)
    return " ".join(["".join(stems), *numbers]), " ".join([*in_any_order, *numbers])


@lru_cache(maxsize=1 << 16)
def _is_basic_term(word: str, language: Language) -> bool:
    if language.code == "en":
        return word in BASIC_TERMS
    meaning = language.translate(word).terms
    return any(meaning == [((term, 1.0),)] for term in BASIC_TERMS)
