"""What a gate need not judge: rows that an earlier version of the list had, and excused names."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from colortools.curation.entry import Entry


def with_old_parts_marked(entries: Sequence[Entry], baseline: Iterable[Entry]) -> list[Entry]:
    """Each row of the baseline marks one equal row as old, wherever that has moved.

    One that has no equal marks the name of a row that was recoloured, or else the colour of one
    that was renamed.
    """
    unclaimed = Counter((entry.name, entry.color) for entry in baseline)
    marked = list(entries)
    for place, entry in enumerate(entries):
        if unclaimed[entry.name, entry.color] > 0:
            unclaimed[entry.name, entry.color] -= 1
            marked[place] = entry._replace(is_old_name=True, is_old_color=True)
    names = Counter(name for name, _ in unclaimed.elements() if name)
    colors = Counter(color for _, color in unclaimed.elements() if color)
    for place, entry in enumerate(marked):
        if entry.is_old_name:
            continue
        if entry.name and names[entry.name] > 0:
            names[entry.name] -= 1
            marked[place] = entry._replace(is_old_name=True)
        elif entry.color and colors[entry.color] > 0:
            colors[entry.color] -= 1
            marked[place] = entry._replace(is_old_color=True)
    return marked


class ExcusedNames:
    """Whole names, in any letter case. Accents count, so that Rosé can be excused beside Rose."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = set(map(_spelling, filter(None, names)))

    def __bool__(self) -> bool:
        return bool(self._names)

    def __contains__(self, name: str | None) -> bool:
        return bool(self._names) and _spelling(name or "") in self._names


def _spelling(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).casefold().replace("’", "'").split())
