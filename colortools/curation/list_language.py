"""Tell the language of a whole list, which is far surer than that of one short name."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from colortools.names.languages import OTHER
from colortools.names.parse.parser import Parser

_MOST_SAMPLED = 300
# A list is mixed if more than this share of its names are plainly in other languages.
_MOST_FOREIGN = 0.2


class ListLanguage(NamedTuple):
    """`code` is None for a language that we do not read."""

    code: str | None
    is_mixed: bool


def language_of_list(names: Sequence[str], given: str | None = None) -> ListLanguage:
    """Find the language of most of the names, unless the user has `given` it."""
    distinct = sorted(set(names))
    sample = distinct[:: math.ceil(len(distinct) / _MOST_SAMPLED) or 1]
    code = given or _likeliest(sample)
    if code == OTHER:
        return ListLanguage(None, is_mixed=True)
    foreign = len(sample) - _votes(sample, code)[code]
    return ListLanguage(code, is_mixed=foreign > _MOST_FOREIGN * len(sample))


def _likeliest(names: Sequence[str]) -> str:
    """Compare English with its strongest rival, on the names that could not be the other's.

    A name such as "Magenta" fits any language, and the parser gives it to the one that it expects.
    """
    votes = _votes(names, "en")
    english_votes = votes.pop("en", 0)
    if not votes:
        return "en"
    ((rival, rival_votes),) = votes.most_common(1)
    if rival != OTHER:
        english_votes = _votes(names, rival)["en"]
    # One borrowed name among a few neutral ones does not make a list foreign.
    is_common = rival_votes > _MOST_FOREIGN * len(names)
    return rival if is_common and rival_votes > english_votes else "en"


def _votes(names: Sequence[str], expected: str) -> Counter[str]:
    return Counter(map(Parser(expected).language_of, names))
