"""Print the survey names that are fit to suggest, with how often each was used."""

import csv
import sys
from collections import Counter

from colortools.lists.reader import read_records
from colortools.names.words import name_key, words

# Rude, about skin, misspelled, a brand, or not a colour at all.
LEFT_OUT = frozenset(
    """
    barbie barf barney biege bile blueish bluey blurple booger caucasian diarrhea flesh flourescent
    fluro greeny gross hiccup horrible icky indian kahki kermit magneta muave nude pinky piss poop
    pretty puke reddy shit sick sickly skin snot spam tiffany ugly vomit weird yuck
    """.split()  # noqa: SIM905
)
NOT_NAMES = {"pale", "light light blue", "dried blood", "blood"}


def main(survey: str) -> None:
    uses = Counter(row["name"] for row in read_records(survey))
    writer, seen = csv.writer(sys.stdout, lineterminator="\n"), set()
    writer.writerow(["name", "uses"])
    for name, count in uses.most_common():
        if (
            LEFT_OUT.isdisjoint(words(name))
            and name not in NOT_NAMES
            and name_key(name) not in seen
        ):
            seen.add(name_key(name))
            writer.writerow([name, count])


if __name__ == "__main__":
    main(sys.argv[1])
