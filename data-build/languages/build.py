"""Build each language's dictionary from its glossary and the public sources, and write the table.

python -m languages.build --data DATA          all languages that have a glossary
python -m languages.build --data DATA sv pl    only these, with the others as last built
"""

import argparse
import math
import re
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from pathlib import Path

import langcodes

from colortools.names.languages import OTHER, english
from colortools.names.languages.files import SILENT
from colortools.names.languages.scripts import script_of
from colortools.names.parse.identify import listed_key
from colortools.names.parse.tables import BASIC_TERMS, COLOR_WORDS, TERMS
from colortools.names.parse.tokens import is_word, name_key, tokenize
from languages.bilingual import Bilingual, Senses, simplified_letters
from languages.dictionary import (
    Dictionary,
    accented_words,
    alphabet_of,
    folded,
    main_script,
    stems_of,
    trigram_costs,
)
from languages.glossary import MAJOR, Glossary, glossary_codes, key, read_glossary, spellings_of
from languages.meanings import (
    choose_meaning,
    english_frequency,
    inflected_meanings,
    name_frequencies,
    with_shades_spelled_out,
)
from languages.texts import lemmas, text_words
from languages.unread import build_unread
from languages.writing import store_dictionary, write_table
from tables import Table, read_tables, split

# Words of running text are listed down to these frequencies, which the size of the wheel sets.
RAREST_IN_MAJOR, RAREST = 1e-7, 5e-7
LONGEST_PHRASE = 4
# Names in every language use English words, this much less often than English names do.
BORROWED = 3e-3
RAREST_SHARED = 1e-7
# Outside the major languages, one that so many people write has the least rarity. Each tenth as
# many writers adds the last figure.
MANY_WRITERS, LEAST_RARITY, RARITY_OF_A_TENTH = 1e8, 0.3, 0.4

# A kana or two, or one Korean syllable, is found by chance inside any word that we lack.
_SYLLABLES = re.compile("[ぁ-ヿ]{1,2}|[가-힣]")


def build(code: str, dictionaries: Bilingual, glossary: Glossary) -> Dictionary:
    rarest = RAREST_IN_MAJOR if code in MAJOR else RAREST
    written = text_words(code, rarest)
    script, grammar = main_script(written), glossary.grammar
    written = {word: frequency for word, frequency in written.items() if script_of(word) == script}
    in_text = folded(written, glossary.spellings)
    if not glossary.small_words:
        glossary.small_words = [word for word in list(in_text)[:20] if len(word) <= 3]
        glossary.meanings = dict.fromkeys(glossary.small_words, SILENT) | glossary.meanings
    senses = dictionaries.english_for(code)
    found = _dictionary_meanings(senses, written, glossary, script)
    own = with_shades_spelled_out(found | glossary.meanings, in_text, glossary)
    stems = stems_of(lemmas(code, rarest))
    sources = inflected_meanings(own, in_text, stems, glossary)
    dictionary = Dictionary(
        langcodes.Language.get(code, normalize=False).display_name(),
        # Where words are not spaced, `sources` already has every form.
        grammar if grammar.has_spaces else replace(grammar, endings=()),
        glossary.small_words,
        in_text,
        name_frequencies(own, sources, in_text, glossary),
        stems=stems | sources | dict.fromkeys(glossary.meanings, ""),
        meanings=own | {form: own[word] for form, word in sources.items()},
        accented=set() if code in MAJOR else accented_words([*glossary.written, *written, *senses]),
        scripts=[script],
        alphabet=alphabet_of(written),
        rarity=0.0 if code in MAJOR else _rarity(code),
        other_codes=glossary.other_codes,
        headers=glossary.headers,
        letters=simplified_letters() if code == "zh" else {},
        trigram_costs=trigram_costs(in_text) if grammar.has_spaces else {},
    )
    if not grammar.has_spaces:
        # Names use many characters that are rare in running text.
        letters = {*"".join([*in_text, *glossary.meanings]), *dictionary.letters}
        dictionary.alphabet = "".join(sorted(letters))
    if glossary.spellings:
        _share_stems(dictionary, written, glossary)
    _add_stemmed_phrases(dictionary, glossary)
    _add_borrowed_words(dictionary)
    if script == "LATIN":
        _add_accented_words(dictionary, written, senses, glossary)
    names = glossary.names or _plain_names(dictionary, written)
    dictionary.names = [(name, None) for name in names]
    dictionary.list_counts.update({listed_key(tokenize(name)) for name in names})
    return dictionary


def _rarity(code: str) -> float:
    writers = min(langcodes.Language.get(code).writing_population(), MANY_WRITERS)
    return round(LEAST_RARITY + RARITY_OF_A_TENTH * math.log10(MANY_WRITERS / writers), 1)


def _dictionary_meanings(
    senses: Senses,
    written: dict[str, float],
    glossary: Glossary,
    script: str | None,
) -> dict[str, str]:
    """Choose meanings for words in common use, and for rarer ones that colour names could use."""
    merged: dict[str, Counter[str]] = defaultdict(Counter)
    common = set()
    for word, shares in senses.items():
        frequency = written.get(word.casefold())
        for spelling in spellings_of(word, glossary.spellings):
            # Of words that differ only in their accents, the commoner counts for more.
            weight = (frequency or RAREST_IN_MAJOR) ** 0.5
            merged[spelling].update({english: weight * s for english, s in shares.items()})
            common.update([spelling] if frequency else [])
    meanings = {}
    for word, shares in merged.items():
        parts = word.split()
        if not is_word("".join(parts)) or len(parts) > LONGEST_PHRASE or script_of(word) != script:
            continue
        if len(parts) > 1 and {parts[0], parts[-1]} & set(glossary.small_words):
            continue
        if not glossary.grammar.has_spaces and _SYLLABLES.fullmatch(word):
            continue
        meaning = choose_meaning(shares)
        if meaning and (word in common or english_frequency(meaning)):
            meanings[word] = meaning
    return meanings


def _share_stems(dictionary: Dictionary, written: dict[str, float], glossary: Glossary) -> None:
    """Give a word's spellings one stem, so that "gruen" is a near duplicate of "grün"."""
    for word in written:
        for spelling in spellings_of(word, glossary.spellings) - {key(word)}:
            dictionary.stems[spelling] = dictionary.stems.get(key(word)) or key(word)


def _add_stemmed_phrases(dictionary: Dictionary, glossary: Glossary) -> None:
    """List each phrase by its words' stems too, so that "морской волны" finds "морская волна"."""
    for phrase in [word for word in glossary.meanings if " " in word]:
        stemmed = " ".join(dictionary.stems.get(word) or word for word in phrase.split())
        dictionary.meanings.setdefault(stemmed, dictionary.meanings[phrase])
        dictionary.in_names.setdefault(stemmed, dictionary.in_names[phrase])


def _add_accented_words(
    dictionary: Dictionary, written: dict[str, float], senses: Senses, glossary: Glossary
) -> None:
    """List a word with its accents too, where it means something else without them.

    Vietnamese "trắng" is white and "trăng" the moon, and both are typed as "trang".
    """
    meanings = dict(glossary.written)
    if glossary.has_tones:
        meanings = {word: choose_meaning(senses.get(word, {})) or "" for word in written} | meanings
    for word, meaning in meanings.items():
        plain = key(word)
        is_apart = is_word(word) and word != plain and plain in dictionary.meanings
        if is_apart and meaning != dictionary.meanings[plain]:
            dictionary.meanings[word] = meaning
            dictionary.in_text[word] = written.get(word, 0)
            dictionary.stems[word] = plain


def _add_borrowed_words(dictionary: Dictionary) -> None:
    """Let English words, and proper names that the two languages share, stand for themselves."""
    for word, (meaning, in_english_names, in_english_text) in _english_words().items():
        in_text = dictionary.in_text.get(word, 0)
        borrowed = BORROWED * in_english_names
        if borrowed or (in_text and in_english_text > max(in_text / 10, RAREST_SHARED)):
            own = dictionary.in_names.get(word, 0)
            dictionary.in_names[word] = own + borrowed
            # In a Swedish shop "black" is black, and not "bläck" without its accent.
            is_term = (
                word in TERMS and dictionary.rarity and dictionary.meanings.get(word) not in TERMS
            )
            if word not in dictionary.meanings or is_term or borrowed > own + in_text:
                dictionary.meanings[word] = meaning
                dictionary.accented.discard(word)


@cache
def _english_words() -> dict[str, tuple[str, float, float]]:
    """Return each English word's meaning, and its frequencies in names and in running text."""
    return {
        word: (meaning, english_frequency(word), 10 ** -english().text_cost(word))
        for word in english().words
        if len(word) > 2 and (meaning := english().meaning(word))
    }


def _plain_names(dictionary: Dictionary, written: dict[str, float]) -> list[str]:
    """Find the commonest word for each English colour word, where the glossary has none."""
    best: dict[str, str] = {}
    for word in written:
        spelling = min(spellings_of(word, []))
        if spelling in dictionary.meanings and not dictionary.stems.get(spelling):
            best.setdefault(dictionary.meanings[spelling], word)
    return [
        best[term] for term in dict.fromkeys([*BASIC_TERMS, *sorted(COLOR_WORDS)]) if term in best
    ]


def add_list(dictionary: Dictionary, table: Table) -> None:
    """Add a training list's names. An everyday name keeps its meaning, whatever a list says."""
    keys = {name_key(name) for name, _ in dictionary.names}
    for name, color, _ in table.rows:
        dictionary.list_counts[listed_key(tokenize(name))] = 1
        # Names are shipped as text only under a licence that allows it.
        if table.licence == "MIT" and name_key(name) not in keys:
            keys.add(name_key(name))
            dictionary.names.append((" ".join(name.split()), color))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("codes", nargs="*", help="such as sv or pl")
    parser.add_argument(
        "--dictionaries", type=Path, default=Path("/usr/share"), help="where Debian installed them"
    )
    parser.add_argument("--data", type=Path, help="the folder of the manifest's tables")
    args = parser.parse_args()
    dictionaries = Bilingual(args.dictionaries)
    tables = split(read_tables(args.data)).train if args.data else []
    for code in args.codes or [*glossary_codes(), OTHER]:
        if code == OTHER:
            store_dictionary(code, build_unread())
            continue
        dictionary = build(code, dictionaries, read_glossary(code))
        for table in tables:
            if table.language == code:
                add_list(dictionary, table)
        store_dictionary(code, dictionary)
    write_table()


if __name__ == "__main__":
    main()
