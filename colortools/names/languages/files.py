"""A language's data file: a compressed .npz, whose arrays are each unpacked when first needed.

`about` is JSON: the language's name, script and grammar, and its few short tables. `words` is a
marisa trie of folded words and phrases. It numbers them, and these arrays go by that number:

    text_costs, name_costs   how rare the word is in running text, and in colour names
    costs                    the same in colour names, or else as guessed from running text
    stems                    the number of its dictionary form
    meanings                 the number of its English in the trie `english`
    doubts                   in English only: its foreignness (see parse/identify.py), plus 5
    ending_costs             in English only: how rare it is as the last word of a colour name

A cost is minus the log10 of a probability. It is stored in a byte, multiplied by STEPS.

`listed` holds the sorted fingerprints of the names in the language's training tables, and
`list_counts` how many tables have each. `trigrams` is JSON: for each run of three letters, the cost
of the third after the first two.
"""

from functools import cache
from pathlib import Path

import numpy as np

FOLDER = Path(__file__).parents[2] / "data" / "languages"
# The standard code for "undetermined". Its file is a mixture of languages that we do not read.
OTHER = "und"
STEPS = 20
# The byte for a word that was never met.
NEVER = 255
# The meaning of a word with nothing to say, such as "couleur".
SILENT = "-"


@cache
def codes() -> tuple[str, ...]:
    """The languages that we read."""
    return tuple(sorted(path.stem for path in FOLDER.glob("*.npz") if path.stem != OTHER))


class LanguageFile(dict[str, memoryview]):
    """The arrays by name, as views whose items are plain numbers."""

    def __init__(self, code: str) -> None:
        self.path = FOLDER / f"{code}.npz"

    def __missing__(self, member: str) -> memoryview:
        with np.load(self.path) as arrays:
            self[member] = arrays[member].data
        return self[member]
