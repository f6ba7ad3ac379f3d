"""Build the data file of each language given, in colortools/data/languages.

    python -m languages.build sv --head-first

Any language will do that wordfreq and the WikDict dictionaries both have.
"""

import argparse
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import langcodes

from colortools.names.languages import OTHER, english
from colortools.names.languages.files import SILENT
from colortools.names.parse.identify import listed_key, script_of
from colortools.names.parse.tables import BASIC_TERMS, COLOR_WORDS
from colortools.names.parse.tokens import fold, name_key, tokenize
from languages.bilingual import Bilingual, simplified_letters
from languages.dictionary import Dictionary, folded, main_script, stems_of, text_words
from languages.glossary import Glossary, Grammar, read_glossary, spellings_of
from languages.meanings import (
    choose_meaning,
    english_frequency,
    inflected_meanings,
    name_frequencies,
    with_shades_spelled_out,
)
from tables import Table, read_tables, split

RAREST = 1e-7
LONGEST_PHRASE = 4
# Names in every language use English words, this much less often than English names do.
BORROWED = 3e-3
RAREST_SHARED = 1e-7
# The languages of the file `und`. Their names are turned away by ct-filter, and never mended.
OTHERS = (
    "ca",
    "cs",
    "da",
    "fi",
    "hu",
    "id",
    "is",
    "lt",
    "lv",
    "nb",
    "pl",
    "ro",
    "sh",
    "sk",
    "sl",
    "sv",
    "tr",
    "vi",
)
RAREST_OF_OTHERS = 4e-6


def build(code: str, dictionaries: Bilingual, glossary: Glossary, rarest: float) -> Dictionary:
    written = text_words(code, rarest)
    script = main_script(written)
    in_text = {
        word: frequency
        for word, frequency in folded(written, glossary.spellings).items()
        if script_of(word) == script
    }
    if not glossary.small_words:
        glossary.small_words = [word for word in list(in_text)[:20] if len(word) <= 3]
        glossary.meanings = dict.fromkeys(glossary.small_words, SILENT) | glossary.meanings
    senses = dictionaries.english_for(code)
    found = _dictionary_meanings(senses, written, glossary, script)
    own = with_shades_spelled_out(found | glossary.meanings, in_text, glossary)
    stems = stems_of(written, code)
    sources = inflected_meanings(own, in_text, stems, glossary)
    in_names = name_frequencies(own, sources, in_text, glossary)
    dictionary = Dictionary(
        langcodes.Language.get(code, normalize=False).display_name(),
        glossary.grammar,
        glossary.small_words,
        in_text,
        in_names,
        stems=stems | sources | dict.fromkeys(glossary.meanings, ""),
        meanings=own | {form: own[word] for form, word in sources.items()},
        letters=simplified_letters() if code == "zh" else {},
    )
    if glossary.spellings:
        _share_stems(dictionary, written, glossary)
    _add_stemmed_phrases(dictionary, glossary)
    dictionary.names = [
        (name, None) for name in glossary.names or _plain_names(dictionary, written)
    ]
    return dictionary


def _dictionary_meanings(
    senses: dict[str, dict[str, float]],
    written: dict[str, float],
    glossary: Glossary,
    script: str | None,
) -> dict[str, str]:
    """Of the words in common use, and of rarer words and phrases that mean something colourful."""
    merged: dict[str, Counter[str]] = defaultdict(Counter)
    common = set()
    for word, shares in senses.items():
        frequency = written.get(word.casefold())
        for spelling in spellings_of(word, glossary.spellings):
            # Of words that differ only in their accents, the commoner counts for more.
            weight = (frequency or RAREST) ** 0.5
            merged[spelling].update({english: weight * s for english, s in shares.items()})
            common.update([spelling] if frequency else [])
    meanings = {}
    for word, shares in merged.items():
        parts = word.split()
        if not "".join(parts).isalpha() or len(parts) > LONGEST_PHRASE or script_of(word) != script:
            continue
        if len(parts) > 1 and {parts[0], parts[-1]} & set(glossary.small_words):
            continue
        meaning = choose_meaning(shares)
        if meaning and (word in common or english_frequency(meaning)):
            meanings[word] = meaning
    return meanings


def _share_stems(dictionary: Dictionary, written: dict[str, float], glossary: Glossary) -> None:
    """So that "gruen" is a near duplicate of "grün"."""
    for word in written:
        for spelling in spellings_of(word, glossary.spellings) - {fold(word)}:
            dictionary.stems[spelling] = dictionary.stems.get(fold(word)) or fold(word)


def _add_stemmed_phrases(dictionary: Dictionary, glossary: Glossary) -> None:
    """So that "морской волны" finds "морская волна"."""
    for phrase in [word for word in glossary.meanings if " " in word]:
        stemmed = " ".join(dictionary.stems.get(word) or word for word in phrase.split())
        dictionary.meanings.setdefault(stemmed, dictionary.meanings[phrase])
        dictionary.in_names.setdefault(stemmed, dictionary.in_names[phrase])


def add_borrowed_words(dictionary: Dictionary) -> None:
    """English words, and proper names that the two languages share, stand for themselves."""
    for word in filter(english().meaning, english().words):
        in_text = dictionary.in_text.get(word, 0)
        borrowed = BORROWED * english_frequency(word)
        is_shared = in_text and 10 ** -english().text_cost(word) > max(in_text / 10, RAREST_SHARED)
        if len(word) > 2 and (borrowed or is_shared):
            own = dictionary.in_names.get(word, 0)
            dictionary.in_names[word] = own + borrowed
            if word not in dictionary.meanings or borrowed > own + in_text:
                dictionary.meanings[word] = english().meaning(word)


def _plain_names(dictionary: Dictionary, written: dict[str, float]) -> list[str]:
    """With no glossary: the commonest word for each English colour word."""
    best: dict[str, str] = {}
    for word in written:
        spelling = min(spellings_of(word, []))
        if spelling in dictionary.meanings and not dictionary.stems.get(spelling):
            best.setdefault(dictionary.meanings[spelling], word)
    return [
        best[term] for term in dict.fromkeys([*BASIC_TERMS, *sorted(COLOR_WORDS)]) if term in best
    ]


def add_list(dictionary: Dictionary, table: Table) -> None:
    """An everyday name keeps the meaning that it has in general, whatever one list says."""
    keys = {name_key(name) for name, _ in dictionary.names}
    for name, color, _ in table.rows:
        dictionary.list_counts[listed_key(tokenize(name))] = 1
        # Names are shipped as text only under a licence that allows it.
        if table.licence == "MIT" and name_key(name) not in keys:
            keys.add(name_key(name))
            dictionary.names.append((" ".join(name.split()), color))


def build_others(dictionaries: Bilingual) -> Dictionary:
    """Enough to tell these languages from ours, with no meanings."""
    mixture = Dictionary("another language", Grammar(joint_cost=1.0), [], Counter(), Counter())
    for code in OTHERS:
        dictionary = build(code, dictionaries, Glossary(), RAREST_OF_OTHERS)
        mixture.in_text.update({w: f / len(OTHERS) for w, f in dictionary.in_text.items()})
        mixture.in_names.update(
            {w: f / len(OTHERS) for w, f in dictionary.in_names.items() if f > 1e-5}
        )
    return mixture


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("codes", nargs="+", help="such as sv or pl")
    parser.add_argument("--dictionaries", type=Path, default=Path("/usr/share/dictd"))
    parser.add_argument("--data", type=Path, help="the folder of the manifest's tables")
    parser.add_argument("--head-first", action="store_true", help="modifiers follow the colour")
    args = parser.parse_args()
    dictionaries = Bilingual(args.dictionaries)
    tables = split(read_tables(args.data)).train if args.data else []
    for code in args.codes:
        if code == OTHER:
            build_others(dictionaries).write(code)
            continue
        glossary = read_glossary(code)
        if args.head_first:
            glossary.grammar = replace(glossary.grammar, head_first=True)
        dictionary = build(code, dictionaries, glossary, RAREST)
        add_borrowed_words(dictionary)
        dictionary.list_counts.update({listed_key(tokenize(name)) for name, _ in dictionary.names})
        for table in tables:
            if table.language == code:
                add_list(dictionary, table)
        dictionary.write(code)


if __name__ == "__main__":
    main()
