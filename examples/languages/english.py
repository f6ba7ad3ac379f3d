"""Build the English file, in two steps with the other languages between them.

python english.py words NAMES    the words, and their frequencies in text and in NAMES
python english.py doubts NAMES   what English has in common with the other languages
"""

import math
import sys
from collections import Counter
from functools import cache

import numpy as np
import simplemma
from glossary import FOLDER, read_glossary
from table import Table, folded, stems_of, text_words

from colortools.lists.reader import read_records
from colortools.names.colorwords import COLOR_WORDS
from colortools.names.languages import MARGIN, codes, load
from colortools.names.languages.files import OTHER, STEPS, pack_costs, pack_lines
from colortools.names.languages.identification import MOST_PER_WORD, leads_over, word_costs
from colortools.names.languages.language import telling_words, word_runs
from colortools.names.languages.lexicon import Grammar
from colortools.names.words import SMALL_WORDS

RAREST = 2.5e-8
COMMON = -4.5
GRAMMAR = Grammar(joint_cost=0.5, endings=(("s", ""), ("es", ""), ("ies", "y")))
# A foreign name in one of these is from a foreign maker, and not one that English has borrowed.
MIXED_LISTS = ("trades/model-paints.csv.gz", "trades/filament.csv.gz")


@cache
def foreign_terms() -> tuple[set[str], set[str]]:
    """The glossaries' basic colour terms, and their other terms that English does not have."""
    glossaries = [read_glossary(file.stem) for file in FOLDER.glob("*.ini")]
    basic = set().union(*(glossary.basic_terms for glossary in glossaries))
    others = set().union(*(glossary.adjectives for glossary in glossaries))
    others -= basic | COLOR_WORDS | folded(text_words("en", 5e-7), []).keys()
    return basic, {word for word in others if not simplemma.is_known(word, "en")}


def english_names(path: str) -> dict[str, str]:
    """Each name, and the list that it is from.

    Lists of model paints hold whole foreign ranges, such as "Gris Bleu Foncé" and "Dunkelgrau".
    Those are told by foreign colour terms: alone, at the start, or at the end of a compound.
    """
    basic, others = foreign_terms()
    openings = basic - text_words("en", 3e-6).keys()
    endings = tuple(term for term in openings if len(term) > 3)

    def is_foreign(name: str) -> bool:
        # RAL and RLM are numbered German ranges.
        found = [word for word in telling_words(name) if word not in ("ral", "rlm")]
        return bool(found) and (
            all(word in basic or word in others for word in found)
            or found[0] in openings
            or any(len(word) > 7 and word.endswith(endings) for word in set(found) - basic)
        )

    names = {" ".join(row["name"].split()): row["list"] for row in read_records(path)}
    return {name: source for name, source in names.items() if not is_foreign(name)}


def short_forms(word: str) -> set[str]:
    """With at most one letter lost. Two words that are one slip apart have one in common."""
    return {word[:cut] + word[cut + 1 :] for cut in range(len(word) + 1)}


def write_words(names: dict[str, str]) -> None:
    counts = Counter(word for name in names for word in set(word_runs(name)) if word.isalpha())
    total = counts.total()
    written = text_words("en", RAREST)
    near_common = {form for word in text_words("en", 5e-7) for form in short_forms(word)}

    def may_be_typo(word: str) -> bool:
        """The lists have "Agressive" and "Turqoise" more than once."""
        is_slip = len(word) > 6 and not near_common.isdisjoint(short_forms(word))
        return counts[word] == 1 or (
            counts[word] < 5 and is_slip and not simplemma.is_known(word, "en")
        )

    _, foreign = foreign_terms()
    in_names = {
        word: count / total
        for word, count in counts.items()
        if not may_be_typo(word) and word not in foreign
    }
    plurals = stems_of((word for word in written if word.endswith("s")), "en")
    small_words = sorted(SMALL_WORDS)
    Table("English", GRAMMAR, small_words, folded(written, []), in_names, plurals).write("en")


def write_doubts(names: dict[str, str]) -> None:
    english, everyone = load("en"), (*codes(), OTHER)
    rivals = tuple(load(code) for code in everyone if load(code).script == english.script)

    def doubt(word: str) -> float:
        costs = dict(zip(rivals, word_costs(word, rivals, english), strict=True))
        return math.ceil((costs.pop(english) - min(costs.values())) * STEPS) / STEPS

    # "Cafe au Lait" is French word for word, and English all the same.
    borrowed, lenders = [], Counter()
    for name, source in names.items():
        leads = leads_over(english, name, everyone)
        if source not in MIXED_LISTS and english in leads and max(leads.values()) > MARGIN:
            borrowed.append(name)
            lenders[max(leads, key=leads.get).code] += 1
    # A language that lends ten times as many names as another is forgiven ten times the odds.
    fewest = min(lenders.values())
    leniency = {code: math.log10(count / fewest) for code, count in sorted(lenders.items())}

    with np.load(english.file.path) as arrays:
        members = {member: bytes(arrays[member]) for member in arrays}
    doubts = {word: doubt(word) for word in english.lexicon.words}
    members["doubts"] = pack_costs(MOST_PER_WORD + value for value in doubts.values())
    common = (word for word in doubts if english.name_frequency(word) > COMMON)
    members["common_doubts"] = pack_lines(f"{word}\t{doubts[word]:.2f}" for word in common)
    members["names"] = pack_lines(f"{name}\t" for name in sorted(borrowed))
    members["leniency"] = pack_lines(f"{code}\t{value:.2f}" for code, value in leniency.items())
    english.file.write(members)


if __name__ == "__main__":
    step, listed = sys.argv[1:]
    {"words": write_words, "doubts": write_doubts}[step](english_names(listed))
