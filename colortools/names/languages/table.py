"""Look a word up in all languages at once. files.py has the format, and says what a cost is."""

from functools import cache, cached_property
from itertools import repeat

import marisa_trie
import numpy as np

from colortools.arrays import Ints
from colortools.names.languages import files
from colortools.names.languages.files import FIRST_MEANING, ITSELF, NO_MEANING, STEPS

# The last reading of each array stands for a word that is not listed.
UNLISTED = -1
# By a word's cost in running text, its likely cost in a colour name, both in steps. Names use rare
# words far more than text does.
GUESSED_COSTS = np.rint(2.8 * STEPS + 0.55 * np.arange(256)).astype(np.int64)
# Letters that people type for one another, and signs that they leave out.
_SAME_LETTERS = str.maketrans(
    {"أ": "ا", "إ": "ا", "آ": "ا", "ى": "ي", "ی": "ي", "ک": "ك", "ة": "ه", "ۀ": "ه"}
    | {"\N{ARABIC TATWEEL}": "", "\N{ARABIC HAMZA ABOVE}": ""}
    | {"\N{DEVANAGARI SIGN NUKTA}": "", "\N{DEVANAGARI SIGN CANDRABINDU}": "\u0902"}
)


def table_key(word: str) -> str:
    """Spell a folded word as the table does."""
    return word if word.isascii() else word.translate(_SAME_LETTERS)


def trigrams(word: str) -> list[str]:
    marked = f"<<{word}>"
    return [marked[start : start + 3] for start in range(len(word) + 1)]


class WordTable:
    """A *row* is a reading's place in the arrays. Costs here are whole numbers of STEPS."""

    def __init__(self) -> None:
        self.words = _trie("words")
        self.languages, self.accented = array("languages"), array("accented")
        self.text_costs, self.name_costs = array("text_costs"), array("name_costs")
        # The counts are widened first, since a sum that also casts takes several times as long.
        self._first_rows = np.zeros(len(self.words) + 1, np.uint32)
        self._first_rows[1:] = array("reading_counts")
        np.cumsum(self._first_rows, dtype=np.uint32, out=self._first_rows)
        # A memoryview gives plain numbers, several times faster than an array gives its own.
        self._first_row = self._first_rows.data
        self._meanings, self._stems = array("meanings").data, array("stems").data
        self._find_language = self.languages.tobytes().find
        self._meaning_texts, self._stem_rules = _trie("meanings"), _trie("stems")

    def number(self, word: str) -> int | None:
        return self.words.get(table_key(word))  # type: ignore[no-any-return]

    def rows(self, word: str) -> slice:
        """Return the rows of the word's readings in all languages."""
        number = self.number(word)
        if number is None:
            return slice(0, 0)
        return slice(self._first_row[number], self._first_row[number + 1])

    def row(self, word: str, language: int) -> int:
        """Return the row of the word's reading in one language, or UNLISTED."""
        number = self.words.get(table_key(word))
        if number is None:
            return UNLISTED
        return self._find_language(language, self._first_row[number], self._first_row[number + 1])

    def words_at(self, rows: Ints) -> list[str]:
        numbers = np.searchsorted(self._first_rows, rows.astype(np.uint32), side="right") - 1
        return list(map(self.words.restore_key, numbers.tolist()))

    def meaning(self, word: str, row: int) -> str:
        number = self._meanings[row]
        if number < FIRST_MEANING:
            return {NO_MEANING: "", ITSELF: word}[number]
        return str(self._meaning_texts.restore_key(number - FIRST_MEANING))

    def stem(self, word: str, row: int) -> str:
        rule: str = self._stem_rules.restore_key(self._stems[row])
        ending = rule.lstrip("0123456789")
        dropped = int(rule.removesuffix(ending))
        key = table_key(word)
        return key[: len(key) - dropped] + ending

    def trigram_costs(self, word: str) -> Ints:
        """Return a row for each of the word's runs of three letters, and a column a language."""
        numbers = map(self._trigrams.get, trigrams(table_key(word)), repeat(UNLISTED))
        return self._trigram_costs.take(list(numbers), axis=0)

    def letters_costs(self, word: str) -> Ints:
        """Return the cost of spelling the word letter by letter in each language."""
        return np.add.reduce(self.trigram_costs(word), axis=0, dtype=np.int64)  # type: ignore[no-any-return]

    @cached_property
    def english_foreignness(self) -> memoryview:
        return array("english_foreignness").data

    @cached_property
    def english_ending_costs(self) -> memoryview:
        return array("english_ending_costs").data

    @cached_property
    def _trigrams(self) -> marisa_trie.Trie:
        return _trie("trigrams")

    @cached_property
    def _trigram_costs(self) -> Ints:
        return array("trigram_costs")


@cache
def table() -> WordTable:
    return WordTable()


def array(name: str) -> Ints:
    return np.asarray(np.load(files.FOLDER / f"{name}.npy", mmap_mode="r"))


def _trie(name: str) -> marisa_trie.Trie:
    return marisa_trie.Trie().mmap(str(files.FOLDER / f"{name}.marisa"))
