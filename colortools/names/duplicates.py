"""Find names that repeat an earlier one."""

from colortools.names.colorwords import COLOR_WORDS
from colortools.names.words import SMALL_WORDS, name_key, words


class Seen:
    """Remembers where each name first stood, as (source, line)."""

    def __init__(self, near: bool) -> None:
        self._near = near
        self._exact: dict[str, tuple[str, int]] = {}
        self._loose: dict[str, tuple[str, int]] = {}

    def earlier(self, name: str, place: tuple[str, int]) -> tuple[str, tuple[str, int]] | None:
        """The kind of repeat and the earlier place; or None, and the name is remembered."""
        key = name_key(name)
        if key in self._exact:
            return "duplicate", self._exact[key]
        if self._near:
            loose = _loose_key(name) or key
            if loose in self._loose:
                return "near-duplicate", self._loose[loose]
            self._loose[loose] = place
        self._exact[key] = place
        return None


def _loose_key(name: str) -> str:
    """Without small words or word order, but "blue green" is still not "green blue"."""
    kept = [name_key(word) for word in words(name) if word not in SMALL_WORDS]
    ordered = [word for word in kept if word in COLOR_WORDS or word.isdigit()]
    return " ".join(sorted(word for word in kept if word not in ordered) + ordered)
