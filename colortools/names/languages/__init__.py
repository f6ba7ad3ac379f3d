"""The dictionaries of the languages that names are written in."""

from colortools.names.languages.files import OTHER, codes
from colortools.names.languages.language import Language, english, languages_in, load

__all__ = ["OTHER", "Language", "codes", "english", "languages_in", "load"]
