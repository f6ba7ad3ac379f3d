"""The parser's word lists, from the text files in this folder. They are model-written.

A file holds entries with commas or line breaks between them. In some, each line starts with what
its entries stand for: `grey = anthracite, charcoal`.
"""

from pathlib import Path


def _lines(table: str) -> list[str]:
    text = (Path(__file__).parent / f"{table}.txt").read_text(encoding="utf-8")
    return [line for line in text.splitlines() if line and not line.startswith("#")]


def _entries(table: str) -> frozenset[str]:
    return frozenset(entry for line in _lines(table) for entry in line.split(", "))


def _meanings(table: str) -> dict[str, str]:
    pairs = (line.split(" = ") for line in _lines(table))
    return {entry: meaning for meaning, entries in pairs for entry in entries.split(", ")}


_COLOR_TERMS = _meanings("color-terms")
BASIC_TERMS = tuple(dict.fromkeys(_COLOR_TERMS.values()))
# TERMS maps each colour term to the basic term that it is a kind of.
TERMS = _COLOR_TERMS | _meanings("shop-terms")
# TINGES maps "reddish", "greener" and so on to their colour terms.
TINGES = {
    **{term + "ish": term for term in _COLOR_TERMS},
    **{
        term + ending: term
        for term in (*BASIC_TERMS, "gray")
        for ending in ("er", "est")
        if term[-1] not in "ed"
    },
    **_meanings("tinges"),
}
# ct-score counts these as colour words.
COLOR_WORDS = frozenset([*_COLOR_TERMS, *TINGES, *(term + "s" for term in _COLOR_TERMS)])

INTENSIFIERS = _entries("intensifiers")
MODIFIERS = _entries("modifiers") | INTENSIFIERS
RESPELLINGS = _meanings("respellings")
SHORT_FORMS = _meanings("short-forms")
INITIALS = _meanings("initials")
SIZES = _entries("sizes")
CODE_LABELS = _entries("code-labels")
FINISHES = _entries("finishes")
MATERIALS = _entries("materials")
TRAILING_FINISHES = _entries("trailing-finishes")
METALS = _entries("metals")
CLEAR = _entries("clear")
BESIDE_CLEAR = _entries("beside-clear")
PATTERNS = _entries("patterns")
COLORED_PATTERNS = _entries("colored-patterns")
PRODUCTS = _entries("products")
PLACEHOLDERS = _entries("placeholders") | PRODUCTS
FIXED_PHRASES = _entries("fixed-phrases")
SEVERAL_COLORS = _entries("several-colors")
NEGATORS = _entries("negators")
FILLERS = _entries("fillers")
BLENDS = _meanings("blends")
ROLES = _entries("roles")
BESIDE_ROLES = _entries("beside-roles")
INTERFACE_WORDS = _entries("interface-words")
GREY_SCALES = _entries("grey-scales")
SCALE_HUES = _entries("scale-hues") | GREY_SCALES
# These words join the parts of a description. A translation must leave them where they stand.
CONNECTIVES = frozenset({
    "and", "with", "or", "but", "than", "to", "between", "hint", "too", "quite", "excluded",
    "not", "non", "no", "neither", "nor", "without", "except", "less",
})  # fmt: skip
SMALL_WORDS = frozenset({"a", "an", "and", "at", "by", "for", "in", "of", "on", "the", "to", "n"})
