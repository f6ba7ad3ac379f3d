"""Write a table from inflected words, such as "cherries", to lemmas with a concreteness rating."""

import gzip
import json

import simplemma
import wordfreq
from simplemma.strategies import DefaultDictionaryFactory

from colortools.names.concreteness import LEMMAS, ratings


def lemmas() -> dict[str, str]:
    rated = ratings()
    inflected = map(str.lower, DefaultDictionaryFactory().get_dictionary("en"))
    # The ratings use American spelling, so the British spellings need entries too.
    british = (word.replace("gray", "grey").replace("color", "colour") for word in rated)
    plurals = (word + "s" for word in rated)
    found = {}
    for word in sorted({*inflected, *british, *plurals, *wordfreq.iter_wordlist("en", "large")}):
        if word.isalpha() and word not in rated:
            lemma = simplemma.lemmatize(word, lang="en").lower()
            american = lemma.replace("grey", "gray").replace("colour", "color")
            if lemma in rated or american in rated:
                found[word] = lemma if lemma in rated else american
    return found


if __name__ == "__main__":
    LEMMAS.write_bytes(gzip.compress(json.dumps(lemmas(), separators=(",", ":")).encode(), mtime=0))
