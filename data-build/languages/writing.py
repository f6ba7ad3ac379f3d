"""Merge the languages' dictionaries into the one table.

colortools/names/languages/files.py has the format.
"""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict

import marisa_trie
import numpy as np

from colortools.names.languages import files
from colortools.names.languages.files import FIRST_MEANING, ITSELF, NEVER, NO_MEANING, OTHER, STEPS
from colortools.names.languages.table import GUESSED_COSTS
from colortools.names.parse.typos import shared_start
from languages import cache
from languages.dictionary import Dictionary, cost_of
from languages.glossary import glossary_codes

# In guessing its cost in names, a word that no text has counts as this frequent there.
_UNLISTED = 1e-8
_UNSEEN_TRIGRAM_COST = 3.0
# A language with no spaces has no trigrams. Its runs are always cut into words.
_UNSPACED_LETTER_COST = 10.0
_SAME_WORD = "0"
_KINDS_OF_HEADER = ("name", "color", "color_name", "color_code", "title", "tags")


def store_dictionary(code: str, dictionary: Dictionary) -> None:
    cache.store(f"dictionary-{code}", dictionary)


def write_table() -> None:
    """Write all dictionaries built so far. `english.write_names` then completes the table."""
    codes = [*sorted(["en", *glossary_codes()]), OTHER]
    built = [code for code in codes if cache.is_stored(f"dictionary-{code}")]
    dictionaries = {code: cache.stored(f"dictionary-{code}") for code in built}
    # Files are replaced and not written over, as this process may have them mapped into memory.
    for path in files.FOLDER.iterdir():
        path.unlink()
    _write_readings(list(dictionaries.values()))
    _write_trigrams(list(dictionaries.values()))
    write_json("about", {code: _settings(code, each) for code, each in dictionaries.items()})
    write_json("headers", _headers(dictionaries.values()))
    for code, dictionary in dictionaries.items():
        write_list_counts(code, dictionary.list_counts)


def _write_readings(dictionaries: list[Dictionary]) -> None:
    listed = [[*{*each.in_text, *each.in_names, *each.meanings}] for each in dictionaries]
    rules = [
        [_stem_rule(word, each.stems.get(word)) for word in words]
        for each, words in zip(dictionaries, listed, strict=True)
    ]
    words = _write_trie("words", (word for each in listed for word in each))
    stems = _write_trie("stems", (rule for each in rules for rule in each))
    translations = (m for each in dictionaries for w, m in each.meanings.items() if m != w)
    meanings = _write_trie("meanings", translations)

    def meaning_number(word: str, meaning: str | None) -> int:
        if not meaning:
            return NO_MEANING
        return ITSELF if meaning == word else FIRST_MEANING + meanings[meaning]

    def columns(number: int) -> dict[str, np.ndarray]:
        dictionary, own = dictionaries[number], listed[number]
        return {
            "word": np.array([words[word] for word in own]),
            "languages": np.full(len(own), number, np.uint8),
            **_costs(dictionary, own),
            "meanings": np.array([meaning_number(w, dictionary.meanings.get(w)) for w in own]),
            "stems": np.array([stems[rule] for rule in rules[number]]),
            "accented": np.array([word in dictionary.accented for word in own], np.uint8),
        }

    by_language = list(map(columns, range(len(dictionaries))))
    word_numbers = np.concatenate([each["word"] for each in by_language])
    order = np.argsort(word_numbers, kind="stable")
    write_array("reading_counts", np.bincount(word_numbers).astype(np.uint8))
    unlisted = {"languages": NEVER, "text_costs": NEVER, "name_costs": NEVER, "accented": 0}
    unlisted |= {"meanings": NO_MEANING, "stems": stems[_SAME_WORD]}
    for name, last in unlisted.items():
        column = np.append(np.concatenate([each[name] for each in by_language])[order], last)
        write_array(name, column.astype(np.min_scalar_type(column.max())))


def _costs(dictionary: Dictionary, words: list[str]) -> dict[str, np.ndarray]:
    """A word's chance in a name is as counted there, plus a little for its use in running text."""
    in_text = np.array([dictionary.in_text.get(word, 0) for word in words])
    in_names = np.array([dictionary.in_names.get(word, np.nan) for word in words])
    guessed = GUESSED_COSTS[pack_costs(map(cost_of, np.where(in_text, in_text, _UNLISTED)))]
    chances = np.nan_to_num(in_names + 10 ** (-guessed / STEPS))
    costs = {
        "text_costs": pack_costs(map(cost_of, in_text.tolist())),
        "name_costs": pack_costs(map(cost_of, chances.tolist())),
    }
    if dictionary.name == "English":
        return costs
    # The others' costs are rough, and every second step is enough. That packs 0.5 MB smaller.
    return {name: np.where(steps < NEVER, steps // 2 * 2, NEVER) for name, steps in costs.items()}


def _stem_rule(word: str, stem: str | None) -> str:
    if not stem:
        return _SAME_WORD
    kept = shared_start(word, stem)
    return f"{len(word) - kept}{stem[kept:]}"


def _write_trigrams(dictionaries: list[Dictionary]) -> None:
    trigrams = _write_trie("trigrams", (run for each in dictionaries for run in each.trigram_costs))
    costs = np.full((len(trigrams) + 1, len(dictionaries)), _UNSEEN_TRIGRAM_COST)
    for number, dictionary in enumerate(dictionaries):
        if not dictionary.grammar.has_spaces:
            costs[:, number] = _UNSPACED_LETTER_COST
        rows = [trigrams[run] for run in dictionary.trigram_costs]
        costs[rows, number] = list(dictionary.trigram_costs.values())
    write_array("trigram_costs", pack_costs(costs.ravel()).reshape(costs.shape))


def _settings(code: str, dictionary: Dictionary) -> dict[str, object]:
    return {
        "name": dictionary.name,
        "codes": [code, *dictionary.other_codes],
        "scripts": dictionary.scripts,
        "alphabet": dictionary.alphabet,
        "rarity": dictionary.rarity,
        **asdict(dictionary.grammar),
        "small_words": dictionary.small_words,
        "leniency": {},
        "names": dictionary.names,
        "letters": ["".join(dictionary.letters), "".join(dictionary.letters.values())],
    }


def _headers(dictionaries: Iterable[Dictionary]) -> dict[str, list[str]]:
    found: dict[str, set[str]] = {kind: set() for kind in _KINDS_OF_HEADER}
    for dictionary in dictionaries:
        for kind, headers in dictionary.headers.items():
            found[kind].update(headers)
    return {kind: sorted(headers) for kind, headers in found.items()}


def _write_trie(name: str, keys: Iterable[str]) -> marisa_trie.Trie:
    trie = marisa_trie.Trie(set(keys))
    trie.save(str(files.FOLDER / f"{name}.marisa"))
    return trie


def write_array(name: str, array: np.ndarray) -> None:
    path = files.FOLDER / f"{name}.npy"
    path.unlink(missing_ok=True)
    np.save(path, array)


def write_json(name: str, value: object) -> None:
    text = json.dumps(value, ensure_ascii=False)
    (files.FOLDER / f"{name}.json").write_text(text, encoding="utf-8")


def write_list_counts(code: str, counts: Counter[int]) -> None:
    keys = sorted(counts)
    write_array(f"listed-{code}", np.array([keys, [counts[key] for key in keys]], np.uint64))


def pack_costs(costs: Iterable[float]) -> np.ndarray:
    return np.rint(np.clip(np.fromiter(costs, float) * STEPS, 0, NEVER)).astype(np.uint8)
