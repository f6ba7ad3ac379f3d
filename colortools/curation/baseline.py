"""Find what a gate need not judge: the rows of a list's earlier version, and excused names."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from colortools.curation.entry import Entry
from colortools.names.parse.tokens import fold


class Changes(NamedTuple):
    """A list's rows with their old names and colours marked, and how many old rows are gone."""

    marked: list[Entry]
    removed: int
    old_rows: int

    @property
    def is_half_gone(self) -> bool:
        """Tell whether half or more of the old rows are gone, as after a broken export or merge."""
        return self.removed > 0 and 2 * self.removed >= self.old_rows

    def removal_note(self) -> str:
        note = f"rows removed since the baseline: {self.removed:,} of {self.old_rows:,}"
        return f"{note}, which is half or more" if self.is_half_gone else note


def changes_since(baseline: Iterable[Entry], entries: Sequence[Entry]) -> Changes:
    """Match each row of the baseline to one row of today's list, wherever that has moved.

    An old row goes to an equal row if there is one. Otherwise it goes to a row with its name, which
    was recoloured, or else to a row with its colour, which was renamed. The rest were removed.
    """
    unmatched = Counter((each.name, each.color) for each in baseline if each.name or each.color)
    old_rows = unmatched.total()
    marked = list(entries)
    for place, entry in enumerate(entries):
        if unmatched[entry.name, entry.color] > 0:
            unmatched[entry.name, entry.color] -= 1
            marked[place] = entry._replace(is_old_name=True, is_old_color=True)

    colors_by_name: dict[str | None, list[str | None]] = {}
    for name, color in unmatched.elements():
        colors_by_name.setdefault(name, []).append(color)
    for place, entry in enumerate(marked):
        if entry.name and not entry.is_old_name and colors_by_name.get(entry.name):
            colors_by_name[entry.name].pop()
            marked[place] = entry._replace(is_old_name=True)

    colors = Counter(color for each in colors_by_name.values() for color in each)
    for place, entry in enumerate(marked):
        if entry.color and not entry.is_old_name and colors[entry.color] > 0:
            colors[entry.color] -= 1
            marked[place] = entry._replace(is_old_color=True)
    return Changes(marked, colors.total(), old_rows)


class ExcusedNames:
    """The whole names of --allowlist, in any letter case.

    Accents count, so that Rosé can be excused beside Rose.
    """

    def __init__(self, names: Iterable[str]) -> None:
        self._names = set(map(_spelling, filter(None, names)))

    def __bool__(self) -> bool:
        return bool(self._names)

    def __contains__(self, name: str | None) -> bool:
        return bool(self._names) and _spelling(name or "") in self._names

    def is_accented_twin(self, excused: str | None, name: str | None) -> bool:
        """Tell whether the first name is excused, and differs from the second only by accents."""
        return excused in self and fold(excused or "") == fold(name or "")


def _spelling(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().replace("’", "'").split())
