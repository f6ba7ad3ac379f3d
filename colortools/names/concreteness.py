"""Concreteness: the ratings of Brysbaert, Warriner and Kuperman (2014), from 1 to 5."""

from colortools.names.tables import table


def ratings() -> dict[str, float]:
    """By lower-cased word."""
    rated: dict[str, float] = table("concreteness")["ratings"]
    return rated


def rating(word: str) -> float | None:
    """The rating of a folded word, or else of its lemma."""
    rated, bare = ratings(), word.removesuffix("'s")
    return rated.get(word) or rated.get(bare) or table("concreteness")["forms"].get(bare)
