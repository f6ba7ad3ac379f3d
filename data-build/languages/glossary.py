"""Read glossaries/<code>.ini: a language's grammar, and the words that dictionaries get wrong."""

from configparser import ConfigParser
from dataclasses import dataclass, field
from pathlib import Path

from colortools.names.languages.files import SILENT
from colortools.names.parse.tables import BASIC_TERMS, COLOR_WORDS
from colortools.names.parse.tokens import fold, words

FOLDER = Path(__file__).parent / "glossaries"
_COMPOUNDING_JOINT_COST, _UNSPACED_JOINT_COST = 0.3, 1.0


@dataclass(frozen=True)
class Grammar:
    """The attributes of `Language` that have these names."""

    head_first: bool = False
    has_spaces: bool = True
    joint_cost: float = 2.0
    endings: tuple[tuple[str, str], ...] = ()

    @property
    def compounds(self) -> bool:
        return self.joint_cost < Grammar.joint_cost


@dataclass
class Glossary:
    """Words are folded, as in a language's file. Only `names` are as people write them."""

    grammar: Grammar = field(default_factory=Grammar)
    small_words: list[str] = field(default_factory=list)
    spellings: list[tuple[str, str]] = field(default_factory=list)
    meanings: dict[str, str] = field(default_factory=dict)
    # Colour terms and modifiers. Their inflections beat a dictionary's nouns: "clara" is no egg.
    adjectives: set[str] = field(default_factory=set)
    # The usual word for each of the eleven, unless English has it too.
    basic_terms: set[str] = field(default_factory=set)
    names: list[str] = field(default_factory=list)


def read_glossary(code: str) -> Glossary:
    """An empty one for a language that has no file."""
    parser = ConfigParser(delimiters="=", interpolation=None)
    parser.read_dict({section: {} for section in ("language", "colors", "modifiers", "words")})
    parser.read(FOLDER / f"{code}.ini", encoding="utf-8")
    settings = parser["language"]

    def listed(setting: str) -> list[str]:
        return settings.get(setting, "").split()

    joint_cost = Grammar.joint_cost
    if settings.getboolean("compounds", False):
        joint_cost = _COMPOUNDING_JOINT_COST
    spaced = settings.getboolean("spaced", True)
    glossary = Glossary(
        Grammar(
            head_first=settings.getboolean("head_first", False),
            has_spaces=spaced,
            joint_cost=joint_cost if spaced else _UNSPACED_JOINT_COST,
            endings=tuple(tuple(fold(rule).split(">")) for rule in listed("endings")),
        ),
        small_words=[fold(word) for word in listed("small_words")],
        spellings=[tuple(rule.split(">")) for rule in listed("spellings")],
    )
    glossary.meanings = dict.fromkeys(map(fold, listed("silent") + listed("small_words")), SILENT)
    for section in ("words", "modifiers", "colors"):
        for meaning, written in parser[section].items():
            for word in written.split(", "):
                for spelling in spellings_of(word, glossary.spellings):
                    glossary.meanings[spelling] = meaning
                    if section != "words":
                        glossary.adjectives.add(spelling)
    usual = {meaning: written.split(", ")[0] for meaning, written in parser["colors"].items()}
    glossary.basic_terms = {
        fold(usual[term]) for term in BASIC_TERMS if term in usual
    } - COLOR_WORDS
    glossary.names = _names(usual, listed("shades"))
    return glossary


def spellings_of(word: str, rules: list[tuple[str, str]]) -> set[str]:
    """Folded: "grün" is typed as "grun" and, with the rule ü>ue, as "gruen"."""
    respelled = word
    for letter, replacement in rules:
        respelled = respelled.replace(letter, replacement)
    return {" ".join(words(form)).replace("'", " ") for form in {word, respelled}}


def _names(usual: dict[str, str], shades: list[str]) -> list[str]:
    """The usual word for each colour, and the light and dark shades of the basic ones."""
    basic = [usual[term] for term in BASIC_TERMS if term in usual]
    graded = [name for name in basic if name not in (usual.get("black"), usual.get("white"))]
    shaded = [shade.replace("_", " ").format(name) for shade in shades for name in graded]
    return list(dict.fromkeys([*basic, *usual.values(), *shaded]))
