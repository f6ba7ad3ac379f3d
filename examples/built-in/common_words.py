"""Print the words that the built-in estimator will know, one JSON record each.

They are the words of the training names, the commonest English words, and concrete nouns that
are rare in print but common in catalogues.
"""

import sys

import wordfreq

from colortools.lists.reader import read_records
from colortools.names.concreteness import ratings
from colortools.names.words import words
from colortools.records.jsontext import dump

COMMONEST = 45_000
CONCRETE = 4.2


def main(paths: list[str]) -> None:
    names = {row["name"] for path in paths for row in read_records(path)}
    trained = sorted({word.replace("'", "") for name in names for word in words(name)})
    english = wordfreq.top_n_list("en", COMMONEST)
    english += [word for word, rating in ratings().items() if rating >= CONCRETE]
    known = {*trained, *english}
    # The estimator finds a regular plural by its singular.
    english = [word for word in english if (len(word) > 2 and word.removesuffix("s") == word)
               or (len(word) > 3 and word[:-1] not in known) or word.endswith("ss")]  # fmt: skip
    for word in dict.fromkeys([*trained, *english]):
        if word.isascii() and word.isalpha():
            sys.stdout.buffer.write(dump({"name": word}) + b"\n")


if __name__ == "__main__":
    main(sys.argv[1:])
