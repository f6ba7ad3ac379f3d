"""Build the data file of each language given, in colortools/data/languages.

    python examples/languages/build.py sv --head-first

Any language will do that wordfreq and the WikDict dictionaries both have.
"""

import argparse
from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import langcodes
from dictionaries import Dictionaries, simplified_letters
from glossary import Glossary, read_glossary, spellings_of
from meanings import (
    choose_meaning,
    english_frequency,
    first_sense,
    inflected_meanings,
    name_frequencies,
    with_shades_spelled_out,
)
from table import Table, folded, main_script, stems_of, text_words

from colortools.lists.reader import read_records
from colortools.names.colorwords import BASIC_TERMS, COLOR_WORDS
from colortools.names.languages import load
from colortools.names.languages.files import OTHER
from colortools.names.languages.identification import script_of
from colortools.names.languages.lexicon import Grammar
from colortools.names.languages.translation import LONGEST_PHRASE, SILENT
from colortools.names.words import fold, name_key

RAREST = 1e-7
# Names in every language use English words, this much less often than English names do.
BORROWED = 3e-3
RAREST_SHARED = 1e-7
# The languages of the file `und`, which lets ct-filter turn away their names too.
OTHERS = ("cs", "da", "fi", "hu", "id", "nb", "pl", "ro", "sv", "tr")
RAREST_OF_OTHERS = 4e-6


def build(code: str, dictionaries: Dictionaries, glossary: Glossary, rarest: float) -> Table:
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
    table = Table(
        langcodes.Language.get(code).display_name(),
        glossary.grammar,
        glossary.small_words,
        in_text,
        in_names,
        stems=stems | sources | dict.fromkeys(glossary.meanings, ""),
        meanings=own | {form: own[word] for form, word in sources.items()},
        letters=simplified_letters() if code == "zh" else {},
    )
    if glossary.spellings:
        _share_stems(table, written, glossary)
    _add_stemmed_phrases(table, glossary)
    table.names = [(name, None) for name in glossary.names or _plain_names(table, written)]
    return table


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
        if meaning and (word in common or english_frequency(first_sense(meaning))):
            meanings[word] = meaning
    return meanings


def _share_stems(table: Table, written: dict[str, float], glossary: Glossary) -> None:
    """So that "gruen" is a near duplicate of "grün"."""
    for word in written:
        for spelling in spellings_of(word, glossary.spellings) - {fold(word)}:
            table.stems[spelling] = table.stems.get(fold(word)) or fold(word)


def _add_stemmed_phrases(table: Table, glossary: Glossary) -> None:
    """So that "морской волны" finds "морская волна"."""
    for phrase in [word for word in glossary.meanings if " " in word]:
        stemmed = " ".join(table.stems.get(word) or word for word in phrase.split())
        table.meanings.setdefault(stemmed, table.meanings[phrase])
        table.in_names.setdefault(stemmed, table.in_names[phrase])


def add_borrowed_words(table: Table) -> None:
    """English words, and proper names that the two languages share, stand for themselves."""
    english = load("en")
    for word in english.lexicon.words:
        in_text = table.in_text.get(word, 0)
        borrowed = BORROWED * english_frequency(word)
        is_shared = in_text and 10 ** english.frequency(word) > max(in_text / 10, RAREST_SHARED)
        if len(word) > 2 and (borrowed or is_shared):
            own = table.in_names.get(word, 0)
            table.in_names[word] = own + borrowed
            if word not in table.meanings or borrowed > own + in_text:
                table.meanings[word] = word


def _plain_names(table: Table, written: dict[str, float]) -> list[str]:
    """With no glossary: the commonest word for each English colour word."""
    best: dict[str, str] = {}
    for word in written:
        spelling = min(spellings_of(word, []))
        if spelling in table.meanings and not table.stems.get(spelling):
            best.setdefault(first_sense(table.meanings[spelling]), word)
    return [
        best[term] for term in dict.fromkeys([*BASIC_TERMS, *sorted(COLOR_WORDS)]) if term in best
    ]


def add_list(table: Table, path: Path) -> None:
    """An everyday name keeps the meaning that it has in general, whatever one list says."""
    keys = {name_key(name) for name, _ in table.names}
    for row in read_records(path):
        if row["name"] and row["hex"] and name_key(row["name"]) not in keys:
            keys.add(name_key(row["name"]))
            table.names.append((" ".join(row["name"].split()), row["hex"]))


def build_others(dictionaries: Dictionaries) -> Table:
    """Enough to tell these languages from ours, with no meanings."""
    mixture = Table("another language", Grammar(joint_cost=1.0), [], Counter(), Counter())
    for code in OTHERS:
        table = build(code, dictionaries, Glossary(), RAREST_OF_OTHERS)
        mixture.in_text.update({w: f / len(OTHERS) for w, f in table.in_text.items()})
        mixture.in_names.update({w: f / len(OTHERS) for w, f in table.in_names.items() if f > 1e-5})
    return mixture


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("codes", nargs="+", help="such as sv or pl")
    parser.add_argument("--dictionaries", type=Path, default=Path("/usr/share/dictd"))
    parser.add_argument("--lists", type=Path, help="a folder of named colours, in <code>.csv or so")
    parser.add_argument("--head-first", action="store_true", help="modifiers follow the colour")
    args = parser.parse_args()
    dictionaries = Dictionaries(args.dictionaries)
    for code in args.codes:
        if code == OTHER:
            build_others(dictionaries).write(code)
            continue
        glossary = read_glossary(code)
        if args.head_first:
            glossary.grammar = replace(glossary.grammar, head_first=True)
        table = build(code, dictionaries, glossary, RAREST)
        add_borrowed_words(table)
        for path in sorted(args.lists.glob(f"{code}.*")) if args.lists else ():
            add_list(table, path)
        table.write(code)


if __name__ == "__main__":
    main()
