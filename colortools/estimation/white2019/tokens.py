"""The paper's tokenizer, as rules that also work on words outside its corpus."""

import re
from functools import lru_cache

from colortools.names.concreteness import ratings
from colortools.names.parse.tables import COLOR_WORDS
from colortools.names.parse.tokens import words

_MENDED = {
    "biege": "beige",
    "kahki": "khaki",
    "magneta": "magenta",
    "muave": "mauve",
    "gray": "grey",
    "blurple": "blue-purple",
}
# These words look like a stem with -y or -ish, but are not derived from it.
_WHOLE = frozenset(
    """
    army baby barney belly berry betty billy body brandy british busy city copy county daisy danish
    english fairy fancy finish finnish flourish fury garish garnish happy harry holy irish ivory
    jersey jolly kelly lady lavish lily many merry molly navy only pansy parish party perish
    pity polish posy pretty punish putty ready ruby sally scottish spanish story study tawny tidy
    tiny topsy tory turkish ugly vanish very whisky
    """.split()  # noqa: SIM905
)
# A word rated this concrete is a thing (puppy, radish), not a quality (muddy).
_THING = 4.5


def tokenize(name: str) -> list[str]:
    """Cut a name as the paper does: "Reddish blue-gray" gives red, ish, blue, -, grey."""
    tokens: list[str] = []
    for position, part in enumerate(re.split(r"(?<=\w)[-‐‑](?=\w)", name)):
        tokens += ["-"] * bool(position)
        tokens += [token for word in words(part) for token in _split(word)]
    return tokens


@lru_cache(maxsize=1 << 16)
def _split(word: str) -> tuple[str, ...]:
    if word.endswith("'s"):
        return (_MENDED.get(word[:-2], word[:-2]), "'s")
    if word in _MENDED:
        return (_MENDED[word],)
    if word not in _WHOLE and ratings().get(word, 0) < _THING:
        for ending in ("ish", "y"):
            if word.endswith(ending) and (stem := _stem(word.removesuffix(ending))):
                return _MENDED.get(stem, stem), ending
    return (word,)


def _stem(cut: str) -> str | None:
    """Find the stem of a word whose ending was cut off, or return None if no known word fits.

    The stem may have lost an e, as in "rosy", or doubled its last letter, as in "muddy".
    """
    if len(cut) < 2:
        return None
    forms = [cut[:-1], cut] if cut[-1] == cut[-2] and cut[-1] not in "slfz" else [cut]
    # An adverb such as "sickly" must not gain an e, and be read as "sickle".
    is_adverb = cut.endswith("l") and cut[:-1] in ratings()
    if not is_adverb:
        # A short stem would have doubled its last letter, so "rosy" is from rose and not from ros.
        is_short = re.fullmatch("[^aeiou]*[aeiou][^aeiouwx]", cut)
        forms = [cut + "e", *forms] if is_short else [*forms, cut + "e"]
    known = [form for form in forms if form in COLOR_WORDS] or [f for f in forms if f in ratings()]
    return known[0] if known and len(known[0]) >= 3 else None
