"""Keys that are equal for names which are nearly the same."""

import re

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
    in_any_order = sorted(stems, key=lambda stem: "" if stem in BASIC_TERMS else stem)
    return " ".join(["".join(stems), *numbers]), " ".join([*in_any_order, *numbers])
