"""The languages that names are written in."""

from dataclasses import dataclass
from functools import cache

from colortools.errors import SettingError
from colortools.names import english
from colortools.names.words import words

MARGIN = 1.3
_NAMES = {
    "de": "German", "en": "English", "es": "Spanish", "fr": "French", "it": "Italian",
    "nl": "Dutch", "pt": "Portuguese", "ru": "Russian", "zh": "Chinese",
}  # fmt: skip


@dataclass(frozen=True)
class Translation:
    terms: list[tuple[tuple[str, float], ...]]
    unknown: list[str]
    listed: str | None = None
    mended: str | None = None


class Language:
    def __init__(self, code: str) -> None:
        self.code, self.name = code, _NAMES[code]
        self.small_words = frozenset(
            {"a", "an", "and", "at", "by", "for", "in", "of", "on", "the", "to", "n"}
        )
        self.color_names: list[tuple[str, str | None]] = []

    @property
    def frequencies(self) -> dict[str, float]:
        return english.frequencies(self.code)

    def words(self, name: str) -> list[str]:
        return words(name)

    def frequency(self, word: str) -> float:
        return self.frequencies.get(word, -9.0)

    def name_frequency(self, word: str) -> float:
        return self.frequency(word)

    def knows(self, word: str) -> bool:
        return word in self.frequencies

    def stem(self, word: str) -> str:
        return word[:-1] if word.endswith("s") and self.knows(word[:-1]) else word

    def translate(self, text: str) -> Translation:
        return Translation([], words(text))


def codes() -> tuple[str, ...]:
    return tuple(_NAMES)


@cache
def load(code: str) -> Language:
    if code not in _NAMES:
        raise SettingError(f"no language {code!r}; choose from {', '.join(codes())}")
    return Language(code)


def identify(name: str, preferred: str | None = None) -> Language:
    found = preferred or english.foreign_language(name, MARGIN)
    return load(found if found and found in _NAMES else "en")


def is_written_in(name: str, code: str = "en", margin: float = MARGIN) -> bool:
    return (english.foreign_language(name, margin) or "en") == code
