"""The words of the languages that names are written in, and their English meanings."""

from colortools.names.languages.files import OTHER, codes
from colortools.names.languages.language import (
    Language,
    english,
    every_language,
    languages_in,
    load,
    meanings,
    text_costs,
)

__all__ = [
    "OTHER",
    "Language",
    "codes",
    "english",
    "every_language",
    "languages_in",
    "load",
    "meanings",
    "text_costs",
]
