"""The files of the one table of words, which data-build/languages writes.

`words.marisa` is a trie that numbers the folded words and phrases of all languages. A word has one
*reading* for each language that lists it, and its readings lie side by side in these arrays:

    languages                the language's place in about.json
    text_costs, name_costs   how rare the word is in running text, and in colour names
    meanings                 NO_MEANING, ITSELF, or FIRST_MEANING plus a number in meanings.marisa
    stems                    a number in stems.marisa. "3y" there means that the dictionary form has
                             a "y" in place of the last three letters
    accented                 1 if the language usually writes the word with an accent

Each of those arrays ends in one more reading, which stands for a word that is not listed. These
arrays go by the word's number:

    reading_counts           how many readings it has
    english_foreignness      its foreignness (see parse/identify.py), plus MOST_FOREIGNNESS
    english_ending_costs     how rare it is as the last word of an English colour name

A *cost* is minus the log10 of a probability. It is stored in a byte, as a whole number of STEPS.

`trigram_costs` has a column for each language, and a row for each run of three letters in
trigrams.marisa: the cost of the third letter after the first two. The last row is for all others.
`listed-<code>` has two rows: the sorted fingerprints of the names in a language's training tables,
and how many tables have each. about.json has each language's grammar and names to suggest, and
headers.json the usual headers of columns.

Nothing is compressed. The files are mapped into memory, so a run reads only the pages it needs.
"""

from functools import cache
from pathlib import Path
from typing import Any

import orjson

FOLDER = Path(__file__).parents[2] / "data" / "languages"
# The standard code for "undetermined". It stands for a mixture of languages that we do not read.
OTHER = "und"
STEPS = 20
# The cost of a word that was never met.
NEVER = 255
MOST_FOREIGNNESS = 5 * STEPS
NO_MEANING, ITSELF, FIRST_MEANING = range(3)
# The meaning of a word with nothing to say, such as "couleur".
SILENT = "-"


@cache
def about() -> dict[str, dict[str, Any]]:
    """Return each language's settings by its code, in the table's order. OTHER comes last."""
    return dict(orjson.loads((FOLDER / "about.json").read_bytes()))


@cache
def codes() -> tuple[str, ...]:
    """Return the codes of the languages that we read."""
    return tuple(code for code in about() if code != OTHER)


@cache
def usual_headers() -> dict[str, list[str]]:
    """Return the usual headers in all languages, by their key in the glossaries' [headers]."""
    return dict(orjson.loads((FOLDER / "headers.json").read_bytes()))
