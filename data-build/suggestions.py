"""Write the built-in names of --suggest, each with its colour and how plain it is.

Usage: python -m suggestions SURVEY OUT

A name has a row for each of its senses: the survey's median, the model's estimate, and for a basic
term the value in CSS. A row of the tier `css` is suggested only for colours that look the same.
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
from colortools.names.parse.tables import BASIC_TERMS
from colortools.names.parse.tokens import name_key, words

# An everyday name was given this often in the survey: a single word, or a phrase.
EVERYDAY_WORD, EVERYDAY_PHRASE = 1000, 1900
# The next four limits are in CIEDE2000. A name with a wider spread than this is too vague to say
# its colour.
MOST_SPREAD = 20
# A further sense of a name must lie at least this far from its other senses, and a modified name
# this far from every listed colour.
APART = 3
# Colours farther apart than this are not two senses of one idea.
SAME_IDEA = 18
# CSS's "dark grey" is a light one. A keyword so far from what people mean is left out.
CONTRARY = 30
# A colour with less chroma in Lab than SLIGHT_TINT is taken for a grey. Two hues are the same if
# they are within SAME_HUE degrees.
SLIGHT_TINT, SAME_HUE = 6, 28
NEUTRALS = {"black", "grey", "white", "charcoal", "silver", "light", "pale", "medium", "dark"}

# These corners of the sRGB cube have a plainer name than this keyword.
PLAINER = {"aqua": "cyan", "fuchsia": "magenta", "lime": "green"}
# These hues of the colour wheel lie between those corners, and have no keyword in CSS.
WHEEL = {"#ff8000": "orange", "#0080ff": "azure", "#8000ff": "violet", "#00ff80": "springgreen"}
MODIFIERS = ("light", "dark", "pale", "deep", "dusty", "bright")
# These words are rude, about skin, misspelled, a brand, or not a colour at all. The list is
# model-written.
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
    """Return the distance from a colour to the nearest of a name's senses."""
    return delta_e(hex_to_lab([code]), hex_to_lab(sense.hex for sense in senses)).min()


def is_another_sense(code: str, senses: list[Sense]) -> bool:
    """Tell whether a colour is near a name's senses, and has the first one's hue, if any."""
    new, first = (complex(a, b) for _, a, b in hex_to_lab([code, senses[0].hex]))
    keeps_hue = abs(first) < SLIGHT_TINT or (
        abs(new) >= SLIGHT_TINT and abs(np.angle(new / first, deg=True)) <= SAME_HUE
    )
    return keeps_hue and gap(code, senses) <= SAME_IDEA


def typical(name: str, lab: np.ndarray) -> str:
    """Return the median. The survey showed few true greys, so a grey's slight tint is chance."""
    median = np.median(lab, axis=0)
    if np.hypot(*median[1:]) < SLIGHT_TINT and NEUTRALS.issuperset(words(name)):
        median[1:] = 0
    return lab_to_hex(median)[0]


def tier(name: str, uses: int) -> str:
    # A slight tint is enough to make a black or a white something else.
    if name in BASIC_TERMS and name not in ("black", "white"):
        return "basic"
    return (
        "everyday" if uses >= (EVERYDAY_WORD if name.isalpha() else EVERYDAY_PHRASE) else "common"
    )


def from_survey(path: str) -> Iterator[Sense]:
    """Return the survey's names, commonest first."""
    answers = defaultdict(list)
    for row in read_records(path):
        answers[row["name"]].append(row["hex"])
    for name, codes in sorted(answers.items(), key=lambda item: -len(item[1])):
        if LEFT_OUT.isdisjoint(words(name)) and not NOT_A_NAME.fullmatch(name):
            yield Sense(name, typical(name, hex_to_lab(codes)), tier(name, len(codes)))


def estimated(names: list[str]) -> Iterator[Sense]:
    for name, result in zip(names, Estimator().estimate(names), strict=True):
        if result["kind"] == "color" and result["spread"] <= MOST_SPREAD:
            yield Sense(name, result["estimate"], "rare")


def written_names() -> list[str]:
    text = re.sub("#.*", "", Path(__file__).with_suffix(".txt").read_text())
    return [name.strip() for name in text.split(",") if name.strip()]


def css_colors() -> dict[str, str]:
    """List each opaque colour of CSS and the wheel, and the key of its name."""
    return WHEEL | {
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
        if gap(sense.hex, senses) >= APART and is_another_sense(sense.hex, senses):
            senses.append(senses[0]._replace(hex=sense.hex))

    defined = []
    for code, key in css_colors().items():
        senses = by_key.get(key)
        if senses and (distance := gap(code, senses)) <= CONTRARY:
            defined.append(Sense(senses[0].name, code, "css"))
            # Other keywords often lie where nobody would put the name, as khaki does.
            if key in BASIC_TERMS and distance and is_another_sense(code, senses):
                senses.append(senses[0]._replace(hex=code))

    listed = [sense for senses in by_key.values() for sense in senses]
    # "Dusty coral" and its like fill what gaps are left.
    bases = [sense.name for sense in surveyed if sense.tier != "common" and sense.name.isalpha()]
    bases = [base for base in bases if base not in NEUTRALS]
    for sense in estimated([" ".join(pair) for pair in product(MODIFIERS, bases)]):
        if name_key(sense.name) not in by_key and gap(sense.hex, listed) >= APART:
            listed.append(sense._replace(tier="modified"))
    return listed + defined


if __name__ == "__main__":
    rows = [Sense._fields, *all_senses(sys.argv[1])]
    with open(sys.argv[2], "w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)
