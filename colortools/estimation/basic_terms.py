"""The family of a swatch: which of the eleven basic colour terms people would call it by."""

import itertools
from collections.abc import Sequence

import numpy as np

from colortools.arrays import Floats
from colortools.estimation.cells import Cells, shipped_cells
from colortools.names.colorwords import BASIC_TERMS

# Words that are used in place of a basic term, so that their colours are seldom called by it.
KINDS_OF = {
    "gray": "grey", "silver": "grey", "beige": "brown", "tan": "brown", "taupe": "brown",
    "ivory": "white", "cream": "white", "navy": "blue", "olive": "green", "lilac": "purple",
    "lavender": "purple", "violet": "purple", "burgundy": "red", "charcoal": "grey",
    "peach": "orange", "apricot": "orange", "rose": "pink", "blush": "pink", "gold": "yellow",
}  # fmt: skip
_NUMBERS: dict[str | None, int] = {
    word: BASIC_TERMS.index(KINDS_OF.get(word, word)) for word in (*BASIC_TERMS, *KINDS_OF)
}
_NEUTRAL = np.isin(BASIC_TERMS, ("black", "grey", "white"))
# Under this chroma a swatch is black, grey or white. Each of those has its limit too.
_GREY = 6.0
_MOST_CHROMA = np.array([{"black": 12, "grey": 13, "white": 21}.get(t, 999) for t in BASIC_TERMS])
# A name's own term holds if it has this share of the likeliest term's chance: "burnt orange".
_PLAUSIBLE = 0.15


def families_of(
    lab: Floats, heads: Sequence[str | None] = (), cells: Cells | None = None
) -> list[str]:
    """For (n, 3) swatches. `heads` are the last words of their names."""
    cells = cells or shipped_cells()
    near, membership = cells.near(lab)
    chances = np.einsum("nk,nkf->nf", membership, cells.families.take(near, axis=0))
    chroma = np.hypot(lab[:, 1:2], lab[:, 2:3])
    chances *= (chroma < _MOST_CHROMA) & (_NEUTRAL | (chroma >= _GREY))
    named = np.fromiter(map(_NUMBERS.get, heads, itertools.repeat(-1)), np.intp)
    rows = np.flatnonzero(named >= 0)
    chances[rows, named[rows]] /= _PLAUSIBLE
    return [BASIC_TERMS[number] for number in chances.argmax(axis=1).tolist()]
