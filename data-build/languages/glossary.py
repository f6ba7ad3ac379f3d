"""Read glossaries/<code>.ini: a language's grammar, and the words that dictionaries get wrong."""

import re
import unicodedata
from collections.abc import Mapping
from configparser import ConfigParser
from dataclasses import dataclass, field
from pathlib import Path

from colortools.names.languages.files import SILENT
from colortools.names.languages.table import table_key
from colortools.names.parse.tables import BASIC_TERMS, COLOR_WORDS
from colortools.names.parse.tokens import fold, words

FOLDER = Path(__file__).parent / "glossaries"
# English lists hold whole ranges in these languages, and we have real lists to measure them on.
# They get the longest lists of words.
MAJOR = ("de", "es", "fr", "it", "nl", "pt", "ru", "zh")
_COMPOUNDING_JOINT_COST, _UNSPACED_JOINT_COST = 0.3, 1.0
_SECTIONS = ("colors", "modifiers", "words")
_HALF_SPACE = "\N{ZERO WIDTH NON-JOINER}"
_HIRAGANA_WORD = re.compile("[ぁ-ゖ]{2,}")
_TO_KATAKANA = {letter: letter + 0x60 for letter in range(ord("ぁ"), ord("ゖ") + 1)}


@dataclass(frozen=True)
class Grammar:
    """A language's settings, which become the attributes of `Language` of the same names."""

    head_first: bool = False
    has_spaces: bool = True
    joint_cost: float = 2.0
    endings: tuple[tuple[str, str], ...] = ()
    prefixes: tuple[str, ...] = ()

    @property
    def compounds(self) -> bool:
        return self.joint_cost < Grammar.joint_cost


@dataclass
class Glossary:
    """Words are spelled as the table's keys. Only `names` and `headers` are as people write."""

    grammar: Grammar = field(default_factory=Grammar)
    small_words: list[str] = field(default_factory=list)
    spellings: list[tuple[str, str]] = field(default_factory=list)
    meanings: dict[str, str] = field(default_factory=dict)
    # Colour terms and modifiers. Their inflections beat a dictionary's nouns: "clara" is no egg.
    adjectives: set[str] = field(default_factory=set)
    # The words for the eleven basic terms, unless English has them too.
    basic_terms: set[str] = field(default_factory=set)
    # Each word as it is written, with its meaning.
    written: dict[str, str] = field(default_factory=dict)
    # Accents tell most words apart, as in Vietnamese.
    has_tones: bool = False
    names: list[str] = field(default_factory=list)
    headers: dict[str, list[str]] = field(default_factory=dict)
    # Other codes that people give for the language, such as "no" for "nb".
    other_codes: list[str] = field(default_factory=list)


def glossary_codes() -> list[str]:
    """Return the languages that are read. Each has a glossary, which may be empty."""
    return sorted(path.stem for path in FOLDER.glob("*.ini"))


def read_glossary(code: str) -> Glossary:
    parser = ConfigParser(delimiters="=", interpolation=None)
    parser.read_dict({section: {} for section in ("language", "headers", *_SECTIONS)})
    text = (FOLDER / f"{code}.ini").read_text(encoding="utf-8")
    parser.read_string(unicodedata.normalize("NFC", text), code)
    settings = parser["language"]

    def listed(setting: str) -> list[str]:
        return settings.get(setting, "").split()

    spaced, compounds = settings.getboolean("spaced", True), settings.getboolean("compounds", False)
    joint_cost = _COMPOUNDING_JOINT_COST if compounds else Grammar.joint_cost
    glossary = Glossary(
        Grammar(
            head_first=settings.getboolean("head_first", False),
            has_spaces=spaced,
            joint_cost=joint_cost if spaced else _UNSPACED_JOINT_COST,
            endings=tuple(dict.fromkeys(tuple(key(rule).split(">")) for rule in listed("endings"))),
            prefixes=tuple(key(rule).removesuffix(">") for rule in listed("prefixes")),
        ),
        small_words=list(map(key, listed("small_words"))),
        spellings=[tuple(rule.split(">")) for rule in listed("spellings")],
        has_tones=settings.getboolean("tones", False),
        headers={role: _entries(line) for role, line in parser["headers"].items()},
        other_codes=listed("other_codes"),
    )
    # Where two words are typed alike, the one that is added first keeps the spelling. So Vietnamese
    # "mau" is "màu", colour, and not "máu", blood.
    _add_section(glossary, parser["colors"], are_adjectives=True)
    _add_section(glossary, parser["modifiers"], are_adjectives=True)
    for word in listed("silent"):
        _add(glossary, word, SILENT, is_adjective=False)
    _add_section(glossary, parser["words"], are_adjectives=False)
    for word in listed("small_words"):
        _add(glossary, word, SILENT, is_adjective=False)
    colors = {meaning: _entries(line) for meaning, line in parser["colors"].items()}
    usual = {meaning: entries[0] for meaning, entries in colors.items()}
    glossary.basic_terms = {key(usual[term]) for term in BASIC_TERMS if term in usual} - COLOR_WORDS
    glossary.names = _names(usual, listed("shades"))
    return glossary


def _entries(line: str) -> list[str]:
    return [entry.strip() for entry in line.split(",") if entry.strip()]


def _add_section(glossary: Glossary, section: Mapping[str, str], are_adjectives: bool) -> None:
    for meaning, line in section.items():
        for word in _entries(line):
            _add(glossary, word, meaning, are_adjectives)


def _add(glossary: Glossary, word: str, meaning: str, is_adjective: bool) -> None:
    glossary.written.setdefault(word.lower(), meaning)
    spellings = spellings_of(word, glossary.spellings)
    if _HIRAGANA_WORD.fullmatch(word) and meaning != SILENT:
        spellings.add(word.translate(_TO_KATAKANA))
    if not glossary.grammar.has_spaces:
        spellings |= {spelling.replace(" ", "") for spelling in spellings}
    for spelling in sorted(spellings - {""}):
        glossary.meanings.setdefault(spelling, meaning)
        if is_adjective:
            glossary.adjectives.add(spelling)


def key(word: str) -> str:
    return table_key(fold(word))


def spellings_of(word: str, rules: list[tuple[str, str]]) -> set[str]:
    """Return a word's keys: "grün" is typed as "grun" and, with the rule ü>ue, as "gruen"."""
    if word.isascii() and word.isalpha():
        return {word.lower()}
    respelled = word
    for letter, replacement in rules:
        respelled = respelled.replace(letter, replacement)
    return set(map(_as_typed_words, {word, respelled, word.replace(_HALF_SPACE, " ")}))


def _as_typed_words(text: str) -> str:
    """Make a text's key in the table. An apostrophe parts words only in Latin letters."""
    found = (word.replace("'", " " if word.isascii() else "") for word in words(text))
    return table_key(" ".join(found))


def _names(usual: dict[str, str], shades: list[str]) -> list[str]:
    """List the usual word for each colour, and the light and dark shades of the basic ones."""
    basic = [usual[term] for term in BASIC_TERMS if term in usual]
    graded = [name for name in basic if name not in (usual.get("black"), usual.get("white"))]
    shaded = [shade.replace("_", " ").format(name) for shade in shades for name in graded]
    return list(dict.fromkeys([*basic, *usual.values(), *shaded]))
