"""Derive (reference, comparative, target) tuples from survey names, after Winn and Muresan (2018).

Where the survey has both "green" and "dark green", the second is darker than the first.

    python data-build/comparatives.py munroe/train.csv.gz > colortools/data/comparatives.csv
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator

from colortools.color.spaces import hex_to_rgb, rgb_to_hex
from colortools.lists.reader import read_records
from colortools.lists.writer import stream_writer
from colortools.records.record import Record

# This maps each comparative to the modifiers that give it. Modifiers with no comparative in good
# English (off, mid, medium, primary, powder) are left out.
_RULES = {
    "bluer": "blue bluish bluey",
    "brighter": "bright",
    "browner": "brown brownish",
    "cooler": "cool",
    "darker": "dark darkish darker",
    "deeper": "deep",
    "dirtier": "dirty",
    "duller": "dull",
    "duskier": "dusky",
    "dustier": "dusty",
    "flatter": "flat",
    "grassier": "grassy",
    "greener": "green greenish greeny",
    "greyer": "grey greyish",
    "grosser": "gross",
    "hotter": "hot",
    "ickier": "icky",
    "lighter": "light lightish lighter",
    "milkier": "milk",
    "mintier": "minty",
    "muddier": "muddy",
    "murkier": "murky",
    "paler": "pale",
    "peachier": "peachy",
    "pinker": "pink pinkish pinky",
    "purer": "pure",
    "redder": "red reddish reddy",
    "richer": "rich",
    "rosier": "rose rosy",
    "rustier": "rusty",
    "sandier": "sandy",
    "softer": "soft",
    "truer": "true",
    "uglier": "ugly",
    "warmer": "warm",
    "weirder": "weird",
    "yellower": "yellow yellowish",
    "more acidic": "acid",
    "more burnt": "burnt",
    "more electric": "electric",
    "more faded": "faded",
    "more golden": "golden",
    "more lavender": "lavender",
    "more metallic": "metallic",
    "more muted": "muted",
    "more neon": "neon",
    "more orange": "orange orangish orangey",
    "more pastel": "pastel",
    "more purple": "purple purplish purpley",
    "more tan": "tan",
    "more vibrant": "vibrant",
    "more violet": "violet",
    "more vivid": "vivid",
}
_COMPARATIVE_OF = {
    word: comparative for comparative, rule in _RULES.items() for word in rule.split()
}


def derive_tuples(survey: Iterable[Record]) -> Iterator[Record]:
    """Yield a tuple for each name that modifies another. A name's colour is its mean in sRGB."""
    colors = defaultdict(list)
    for row in survey:
        colors[row["name"]].append(row["hex"])
    means = {
        name: rgb_to_hex(hex_to_rgb(codes).mean(axis=0)[None])[0] for name, codes in colors.items()
    }
    for target in sorted(means):
        modifier, *rest = re.split("[ -]", target, maxsplit=1)
        reference = rest[0] if rest else ""
        if modifier == "very":  # "very dark blue" is darker than "dark blue"
            modifier = reference.split()[0]
        if reference in means and modifier in _COMPARATIVE_OF:
            yield {
                "reference": reference,
                "comparative": _COMPARATIVE_OF[modifier],
                "target": target,
                "reference_hex": means[reference],
                "target_hex": means[target],
            }


if __name__ == "__main__":
    with stream_writer(sys.stdout.buffer, "csv") as write:
        write(list(derive_tuples(read_records(sys.argv[1]))))
