"""A record of what the parser did to a name, from which the estimator judges how sure to be."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from colortools.names.parse.words import Word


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
    # Whether they had a negator, or were rewritten from a form such as "between red and orange".
    is_described: bool = False


AS_TYPED = Reading()


def reading_of(
    words: Iterable[Word], ignored: int, is_language_guessed: bool, is_described: bool
) -> Reading:
    ways = Counter(word.how for word in words)
    return Reading(
        unknown=ways["unknown"],
        ignored=ignored,
        expanded=ways["short"],
        mended=ways["typo"],
        guessed=ways["guessed"],
        split=ways["compound"],
        translated=ways["translated"],
        is_language_guessed=is_language_guessed,
        is_described=is_described,
    )
