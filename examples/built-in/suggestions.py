"""Print the built-in names of --suggest, each with its colour and how plain it is.

Usage: suggestions.py SURVEY > suggestions.csv

A name has a row for each of its senses: the survey's median, the model's estimate, and the value
in CSS. A row of the tier `css` is suggested only for that very colour.
"""

import csv
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from coloraide.css.color_names import name2val_map

from colortools.color.difference import delta_e
from colortools.color.spaces import hex_to_lab, lab_to_hex
from colortools.estimation.estimator import Estimator
from colortools.lists.reader import read_records
from colortools.names.colorwords import BASIC_TERMS
from colortools.names.words import name_key, words

# An everyday name was given this often in the survey: a single word, or a phrase.
EVERYDAY_WORD, EVERYDAY_PHRASE = 1000, 1900
# All in CIEDE2000. A name with a wider spread does not say its colour.
MOST_SPREAD = 18
# A second sense of a name lies at least this far from the others, and a modified name from any.
APART = 3
# Colours farther apart than this are not two senses of one idea.
SAME_IDEA = 18
# CSS's "dark grey" is a light one. A keyword so far from what people mean is left out.
CONTRARY = 30

# These corners of the sRGB cube have a plainer name than this keyword.
PLAINER = {"aqua": "cyan", "fuchsia": "magenta", "lime": "green"}
MODIFIERS = ("light", "dark", "pale", "deep", "dusty", "bright", "very pale", "very dark")
# Model-written: rude, about skin, misspelled, a brand, or not a colour at all.
LEFT_OUT = frozenset(
    """
    barbie barf barney biege bile blood blueish bluey blurple booger caucasian darker darkish
    diarrhea dirty flesh flourescent fluro greeny gross hiccup horrible icky indian kahki kermit
    lighter lightish magneta muave murky nude pinky piss poop pretty puce puke purpley purply reddy
    shit sick sickly skin slime snot spam tiffany toxic ugly vomit weird yellowy yuck
    """.split()  # noqa: SIM905
)
NOT_A_NAME = re.compile(r"pale|drab|\w+ish|(light|bright) (light|bright) .*|off (?!white).*")


class Sense(NamedTuple):
    name: str
    hex: str
    tier: str


def gap(code: str, senses: list[Sense]) -> float:
    """To the nearest of the senses."""
    return delta_e(hex_to_lab([code]), hex_to_lab(sense.hex for sense in senses)).min()


def from_survey(path: str) -> Iterator[Sense]:
    """Commonest first."""
    answers = defaultdict(list)
    for row in read_records(path):
        answers[row["name"]].append(row["hex"])
    for name, codes in sorted(answers.items(), key=lambda item: -len(item[1])):
        least = EVERYDAY_WORD if name.isalpha() else EVERYDAY_PHRASE
        tier = "basic" if name in BASIC_TERMS else "everyday" if len(codes) >= least else "common"
        if LEFT_OUT.isdisjoint(words(name)) and not NOT_A_NAME.fullmatch(name):
            yield Sense(name, lab_to_hex(np.median(hex_to_lab(codes), axis=0))[0], tier)


def estimated(names: list[str]) -> Iterator[Sense]:
    for name, result in zip(names, Estimator().estimate(names), strict=True):
        if result["kind"] == "color" and result["spread"] <= MOST_SPREAD:
            yield Sense(name, result["estimate"], "rare")


def written_names() -> list[str]:
    text = re.sub("#.*", "", Path(__file__).with_suffix(".txt").read_text())
    return [name.strip() for name in text.split(",") if name.strip()]


def css_colors() -> dict[str, str]:
    """Each opaque colour of CSS, and the key of its name."""
    return {
        "#" + bytes(map(int, rgb)).hex(): name_key(PLAINER.get(keyword, keyword))
        for keyword, (*rgb, alpha) in name2val_map.items()
        if alpha
    }


def all_senses(survey: str) -> list[Sense]:
    by_key: dict[str, list[Sense]] = {}
    for sense in from_survey(survey):
        by_key.setdefault(name_key(sense.name), [sense])
    surveyed = [senses[0] for senses in by_key.values()]

    for sense in estimated([sense.name for sense in surveyed] + written_names()):
        senses = by_key.setdefault(name_key(sense.name), [sense])
        if APART <= gap(sense.hex, senses) <= SAME_IDEA:
            senses.append(senses[0]._replace(hex=sense.hex))

    defined = []
    for code, key in css_colors().items():
        senses = by_key.get(key)
        if senses and (distance := gap(code, senses)) <= CONTRARY:
            defined.append(Sense(senses[0].name, code, "css"))
            if 0 < distance <= SAME_IDEA:
                senses.append(senses[0]._replace(hex=code))

    listed = [sense for senses in by_key.values() for sense in senses]
    # "Dusty coral" and its like fill what gaps are left.
    bases = [sense.name for sense in surveyed if sense.tier != "common" and sense.name.isalpha()]
    bases = [base for base in bases if base not in ("black", "white")]
    for sense in estimated([" ".join(pair) for pair in product(MODIFIERS, bases)]):
        if name_key(sense.name) not in by_key and gap(sense.hex, listed) >= APART:
            listed.append(sense)
    return listed + defined


if __name__ == "__main__":
    csv.writer(sys.stdout, lineterminator="\n").writerows([Sense._fields, *all_senses(sys.argv[1])])
