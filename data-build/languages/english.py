"""Build the English part of the table, in two steps with the other languages between them.

python -m languages.english words DATA    the words, their meanings and their frequencies
python -m languages.english names DATA    what English shares with the others, and the listed names
"""

import math
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
import simplemma
import wordfreq

from colortools.names.concreteness import ratings
from colortools.names.languages import OTHER, english
from colortools.names.languages.files import MOST_FOREIGNNESS, NEVER, about
from colortools.names.languages.table import table
from colortools.names.parse import tables
from colortools.names.parse.identify import MARGIN, listed_key, log_odds_against
from colortools.names.parse.parser import Parser
from colortools.names.parse.tokens import bare_words, fingerprint, tokenize
from colortools.names.parse.typos import EditIndex, edit_cost
from colortools.names.word_costs import clue_words, rarities, word_costs
from languages.dictionary import Dictionary, cost_of, folded, stems_of, trigram_costs
from languages.glossary import MAJOR, Grammar, read_glossary
from languages.texts import text_words
from languages.writing import (
    pack_costs,
    store_dictionary,
    write_array,
    write_json,
    write_list_counts,
    write_table,
)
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
    """Return the major languages' basic colour terms, and their other terms that English lacks."""
    glossaries = list(map(read_glossary, MAJOR))
    basic = set().union(*(glossary.basic_terms for glossary in glossaries))
    others = set().union(*(glossary.adjectives for glossary in glossaries))
    others -= basic | tables.COLOR_WORDS | folded(text_words("en", 5e-7), []).keys()
    return basic, {word for word in others if not simplemma.is_known(word, "en")}


def names_in(train: list[Table]) -> dict[str, list[Table]]:
    """Map each name of the English tables to the tables that have it."""
    names: dict[str, list[Table]] = {}
    for each in train:
        for name in {row.name for row in each.rows if each.language == "en"}:
            names.setdefault(name, []).append(each)
    return dict(sorted(names.items()))


@cache
def foreign_openings() -> tuple[set[str], tuple[str, ...]]:
    """Return the foreign terms that no English name opens with, and those that end compounds."""
    openings = foreign_terms()[0] - text_words("en", 3e-6).keys()
    return openings, tuple(term for term in openings if len(term) > 3)


def is_foreign(name: str) -> bool:
    """Whether a name has foreign colour terms: alone, at its start, or ending a compound.

    Lists of model paints hold whole foreign ranges, such as "Gris Bleu Foncé" and "Dunkelgrau".
    """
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
    """Find the words that are typos, though lists and texts have them often: "Turqoise".

    A word of the dictionary counts too, if it is very rare and an easy slip from a word that names
    are full of.
    """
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
    """Choose the words that are read as typed, which are those that the estimator learns."""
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
    words |= {word for each in in_tables for entry in each for word in entry.split()} | {"ish"}
    return words - tables.SHORT_FORMS.keys() - tables.INITIALS.keys()


def without_foreign(names: dict[str, list[Table]]) -> dict[str, list[Table]]:
    return {
        name: users
        for name, users in names.items()
        if not is_foreign(name)
        and (foreign_openings()[0].isdisjoint(words_of(name)) or not all(t.mixed for t in users))
    }


def write_words(names: dict[str, list[Table]]) -> None:
    names = without_foreign(names)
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
    ending_in_s = sorted(word for word in {*written, *known} if word.endswith("s"))
    plurals = stems_of({word: simplemma.lemmatize(word, "en") for word in ending_in_s})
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
    dictionary = Dictionary("English", GRAMMAR, small_words, in_text, in_names, plurals, meanings)
    dictionary.trigram_costs = trigram_costs(in_text)
    store_dictionary("en", dictionary)
    write_table()


def write_by_word(name: str, values: dict[str, int]) -> None:
    """Write an array with a byte for every word of the table, which is NEVER but for these."""
    column = np.full(len(table().words), NEVER, np.uint8)
    column[list(map(table().number, values))] = list(values.values())
    write_array(name, column)


def write_ending_costs(names: dict[str, list[Table]]) -> None:
    distinct = set(map(words_of, without_foreign(names)))
    endings = Counter(words[-1] for words in distinct if words and words[-1] in english())
    costs = pack_costs(cost_of(count / len(distinct)) for count in endings.values())
    write_by_word("english_ending_costs", dict(zip(endings, costs.tolist(), strict=True)))


def write_foreignness() -> None:
    rivals = rarities("LATIN") < NEVER
    rivals[english().number] = False

    def foreignness(word: str) -> int:
        costs = word_costs(word, english())
        return MOST_FOREIGNNESS + costs[english().number] - costs[rivals].min()

    write_by_word("english_foreignness", {word: foreignness(word) for word in english().words})


def write_names(names: dict[str, list[Table]]) -> None:
    write_ending_costs(names)
    write_foreignness()
    parser, lenders, users_by_key = Parser(), Counter(), {}
    for name, users in names.items():
        tokens = tokenize(name)
        odds = log_odds_against(english(), tokens)
        if english() not in odds:
            continue
        # "Cafe au Lait" is French word for word, and English all the same.
        if max(odds.values()) > MARGIN:
            if is_foreign(name) or all(t.mixed for t in users):
                continue
            lenders[max(odds, key=odds.get).code] += 1
            users_by_key.setdefault(listed_key(tokens), set()).update(t.label for t in users)
        else:
            key = fingerprint(parser.as_one_phrase(name))
            users_by_key.setdefault(key, set()).update(t.label for t in users)
    users_by_key.pop(fingerprint([]), None)
    # A language that lends ten times as many names as another is forgiven ten times the odds.
    lenders.pop(OTHER, None)
    fewest = min(lenders[code] for code in MAJOR if code in lenders)
    about()["en"]["leniency"] = {
        code: round(min(math.log10(count / fewest), MOST_LENIENCY), 2)
        for code, count in sorted(lenders.items())
        if count > fewest
    }
    write_json("about", about())
    write_list_counts("en", Counter({key: len(users) for key, users in users_by_key.items()}))


if __name__ == "__main__":
    step, data = sys.argv[1:]
    train = with_dev(split(read_tables(Path(data))))
    {"words": write_words, "names": write_names}[step](names_in(train))
