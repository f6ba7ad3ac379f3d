"""A record of what the parser did to a name, from which the estimator judges how sure to be."""

from functools import lru_cache
from typing import NamedTuple


class Reading(NamedTuple):
    """How many of the words behind one colour were treated in each way.

    All counts are 0 for English words that were read as they were typed. Sizes, codes and
    finishes are known to say nothing of colour, so leaving them out does not count.
    """

    # Words that no dictionary has.
    unknown: int = 0
    # Words of the name that went into none of its colours.
    ignored: int = 0
    # Short forms that were written out, such as "Nvy".
    expanded: int = 0
    # Typos that were corrected.
    mended: int = 0
    # Coinages that were read by their root or by one end, such as "grapetastic".
    guessed: int = 0
    # Compounds that were taken apart, such as "seafoamgreen".
    split: int = 0
    translated: int = 0
    # Whether the words were taken for another language than the one that the user expects.
    is_language_guessed: bool = False
    # Whether the words had a negator, or were rewritten from a form like "red meets blue".
    is_described: bool = False


AS_TYPED = Reading()


@lru_cache(maxsize=1 << 12)
def reading_of(
    ways: tuple[str, ...], ignored: int, is_language_guessed: bool, is_described: bool
) -> Reading:
    """`ways` has the `how` of each of the colour's words."""
    return Reading(
        unknown=ways.count("unknown"),
        ignored=ignored,
        expanded=ways.count("short"),
        mended=ways.count("typo"),
        guessed=ways.count("guessed"),
        split=ways.count("compound"),
        translated=ways.count("translated"),
        is_language_guessed=is_language_guessed,
        is_described=is_described,
    )
