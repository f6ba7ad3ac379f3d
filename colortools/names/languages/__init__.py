"""The languages that names are written in: telling which, and putting a name into English."""

from colortools.names.languages.files import codes
from colortools.names.languages.identification import (
    MARGIN,
    doubt_of,
    identify,
    is_english,
    is_written_in,
)
from colortools.names.languages.language import Language, load
from colortools.names.languages.strangers import is_gibberish, language_knowing
from colortools.names.languages.translation import Term, Translation

__all__ = [
    "MARGIN",
    "Language",
    "Term",
    "Translation",
    "codes",
    "doubt_of",
    "identify",
    "is_english",
    "is_gibberish",
    "is_written_in",
    "language_knowing",
    "load",
]
