"""Build the English file, in two steps with the other languages between them.

python -m languages.english words DATA    the words, their meanings and their frequencies
python -m languages.english names DATA    what English shares with the others, and the listed names
"""

import json
import math
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
import simplemma
import wordfreq

from colortools.names.concreteness import ratings
from colortools.names.languages import english, languages_in
from colortools.names.languages.files import STEPS, LanguageFile
from colortools.names.parse import tables
from colortools.names.parse.identify import (
    MARGIN,
    MOST_PER_WORD,
    clue_words,
    listed_key,
    log_odds_against,
    word_costs,
)
from colortools.names.parse.parser import Parser
from colortools.names.parse.tokens import bare_words, fingerprint, tokenize
from colortools.names.parse.typos import EditIndex, edit_cost
from languages.dictionary import (
    Dictionary,
    cost_of,
    folded,
    pack_costs,
    pack_json,
    pack_list_counts,
    stems_of,
    text_words,
    write_arrays,
)
from languages.glossary import FOLDER, Grammar, read_glossary
from tables import Table, read_tables, split, with_dev

RAREST = 2.5e-8
MOST_LENIENCY = 0.9
ENDINGS = "s> es> ies>y y> y>e ish> ish>e ed> ed>e ing> ing>e er> est> ness> ly> ful>"
GRAMMAR = Grammar(joint_cost=0.5, endings=tuple(tuple(r.split(">")) for r in ENDINGS.split()))
# The words that have a meaning are those of the training names, so many of the commonest in text,
# rarer ones that are longer or in the dictionary, and the most concrete.
COMMON_WORDS, RARE_WORDS, CONCRETE = 45_000, 100_000, 4.2


@cache
def foreign_terms() -> tuple[set[str], set[str]]:
    """The glossaries' basic colour terms, and their other terms that English does not have."""
    glossaries = [read_glossary(file.stem) for file in FOLDER.glob("*.ini")]
    basic = set().union(*(glossary.basic_terms for glossary in glossaries))
    others = set().union(*(glossary.adjectives for glossary in glossaries))
    others -= basic | tables.COLOR_WORDS | folded(text_words("en", 5e-7), []).keys()
    return basic, {word for word in others if not simplemma.is_known(word, "en")}


def names_in(train: list[Table]) -> dict[str, list[Table]]:
    """Each name of the English tables, and the tables that have it."""
    names: dict[str, list[Table]] = {}
    for table in train:
        for name in {row.name for row in table.rows if table.language == "en"}:
            names.setdefault(name, []).append(table)
    return dict(sorted(names.items()))


@cache
def foreign_openings() -> tuple[set[str], tuple[str, ...]]:
    openings = foreign_terms()[0] - text_words("en", 3e-6).keys()
    return openings, tuple(term for term in openings if len(term) > 3)


def is_foreign(name: str) -> bool:
    """Lists of model paints hold whole foreign ranges, such as "Gris Bleu Foncé" and "Dunkelgrau".
    Those are told by foreign colour terms: alone, at the start, or at the end of a compound."""
    (basic, others), (openings, endings) = foreign_terms(), foreign_openings()
    # RAL and RLM are numbered German ranges.
    found = [word for word in words_of(name) if word not in ("ral", "rlm")]
    return bool(found) and (
        all(word in basic or word in others for word in found)
        or found[0] in openings
        or any(len(word) > 7 and word.endswith(endings) for word in set(found) - basic)
    )


def words_of(name: str) -> tuple[str, ...]:
    return tuple(run for word in bare_words(name) for run in clue_words(word.replace("'", "")))


def typos_among(words: set[str], counts: Counter[str], in_text: dict[str, float]) -> set[str]:
    """Lists and texts have "Turqoise" more than once. A word of the dictionary counts too, if it is
    very rare and an easy slip from a word that names are full of."""
    common = EditIndex(word for word in words if counts[word] >= 8 or in_text.get(word, 0) > 2e-6)

    def is_typo(word: str, meant: str) -> bool:
        cost = edit_cost(word, meant)
        is_commoner = counts[meant] >= max(8, 3 * counts[word]) or (
            len(word) > 6 and counts[word] < 5 and in_text.get(meant, 0) > 50 * in_text.get(word, 0)
        )
        if not cost or word[:-1] == meant or not is_commoner:
            return False
        is_easy_slip = cost < 3 and counts[meant] > 100 * max(counts[word], 1)
        return (is_easy_slip and in_text.get(word, 0) < 1e-7) or not simplemma.is_known(word, "en")

    rare = (word for word in words if len(word) > 3 and in_text.get(word, 0) < 4e-7)
    return {word for word in rare if any(is_typo(word, m) for m in common.candidates(word))}


def is_headword(word: str) -> bool:
    return simplemma.is_known(word, "en") and simplemma.lemmatize(word, "en") == word


def vocabulary(counts: Counter[str], in_text: dict[str, float]) -> set[str]:
    """The words that are read as typed, which are those that the estimator learns."""
    words = set(counts) | {word for word, rating in ratings().items() if rating >= CONCRETE}
    for rank, word in enumerate(wordfreq.top_n_list("en", RARE_WORDS)):
        is_common = rank < COMMON_WORDS
        endings = ("s",) if is_common else ("s", "es", "ed", "d", "ing", "ly")
        is_new = word.endswith("ss") or words.isdisjoint(map(word.removesuffix, endings))
        if is_new and len(word) >= (3 if is_common else 5):
            words.add(word)
    words |= {word for word in in_text if len(word) > 5 and is_headword(word)}
    words = {word for word in words if word.isascii() and word.isalpha() and clue_words(word)}
    # Most short strings in texts are acronyms.
    words -= {word for word in words if len(word) < 4 and not simplemma.is_known(word, "en")}
    words -= {word for word in words if len(word) < 3 and in_text.get(word, 0) < 1e-4}
    words -= typos_among(words, counts, in_text) | foreign_terms()[1]
    in_tables = [each for name, each in vars(tables).items() if name.isupper()]
    words |= {word for table in in_tables for entry in table for word in entry.split()} | {"ish"}
    return words - tables.SHORT_FORMS.keys() - tables.INITIALS.keys()


def write_words(names: dict[str, list[Table]]) -> None:
    names = {
        name: users
        for name, users in names.items()
        if not is_foreign(name)
        and (foreign_openings()[0].isdisjoint(words_of(name)) or not all(t.mixed for t in users))
    }
    distinct = {words_of(name) for name in names}
    counts = Counter(word for words in distinct for word in set(words))
    written = text_words("en", RAREST)
    in_text = folded(written, [])
    # A word that only a mixed table has is likely to be foreign.
    unmixed = {
        w for n, users in names.items() if not all(t.mixed for t in users) for w in words_of(n)
    }
    counts = Counter({w: n for w, n in counts.items() if w in unmixed or w in in_text})
    known = vocabulary(counts, in_text)
    plurals = stems_of((word for word in {*written, *known} if word.endswith("s")), "en")
    # A plural means its singular, unless names use it more: "jeans".
    meanings = {word: word for word in known} | {
        plural: stem
        for plural, stem in plurals.items()
        if stem in known and len(stem) > 2 and counts[stem] >= counts[plural]
    }
    meanings |= {"n": "and"}
    total = counts.total()
    in_names = {word: n / total for word, n in counts.items() if n > 1 and word in meanings}
    small_words = sorted(tables.SMALL_WORDS)
    Dictionary("English", GRAMMAR, small_words, in_text, in_names, plurals, meanings).write("en")
    add_arrays(ending_costs=ending_costs(distinct))


def ending_costs(names: set[tuple[str, ...]]) -> np.ndarray:
    endings = Counter(words[-1] for words in names if words)
    return pack_costs(cost_of(endings[word] / len(names)) for word in every_word())


def write_names(names: dict[str, list[Table]]) -> None:
    rivals = languages_in("LATIN")

    def doubt(word: str) -> float:
        costs = dict(zip(rivals, word_costs(word, "LATIN", english()), strict=True))
        return math.ceil((costs.pop(english()) - min(costs.values())) * STEPS) / STEPS

    add_arrays(doubts=pack_costs(MOST_PER_WORD + doubt(word) for word in every_word()))
    add_arrays(**pack_list_counts(Counter()))
    parser, lenders, users_by_key = Parser(), Counter(), {}
    for name, users in names.items():
        tokens = tokenize(name)
        odds = log_odds_against(english(), tokens)
        if english() not in odds:
            continue
        # "Cafe au Lait" is French word for word, and English all the same.
        if max(odds.values()) > MARGIN:
            if is_foreign(name) or all(table.mixed for table in users):
                continue
            lenders[max(odds, key=odds.get).code] += 1
            users_by_key.setdefault(listed_key(tokens), set()).update(t.label for t in users)
        else:
            key = fingerprint(parser.as_one_phrase(name))
            users_by_key.setdefault(key, set()).update(table.label for table in users)
    users_by_key.pop(fingerprint([]), None)
    # A language that lends ten times as many names as another is forgiven ten times the odds.
    lenders.pop("und", None)
    fewest = min(lenders.values())
    about = json.loads(bytes(LanguageFile("en")["about"]))
    about["leniency"] = {
        code: round(min(math.log10(n / fewest), MOST_LENIENCY), 2) for code, n in lenders.items()
    }
    counts = Counter({key: len(users) for key, users in users_by_key.items()})
    add_arrays(about=pack_json(about), **pack_list_counts(counts))


def every_word() -> list[str]:
    trie = english().words
    return list(map(trie.restore_key, range(len(trie))))


def add_arrays(**arrays: np.ndarray) -> None:
    with np.load(LanguageFile("en").path) as stored:
        arrays = dict(stored) | arrays
    write_arrays("en", **arrays)


if __name__ == "__main__":
    step, data = sys.argv[1:]
    train = with_dev(split(read_tables(Path(data))))
    {"words": write_words, "names": write_names}[step](names_in(train))
