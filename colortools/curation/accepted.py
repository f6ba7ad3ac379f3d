"""Check rows against those that a list has accepted, by name and by colour."""

from collections.abc import Sequence

from colortools.color.difference import delta_e
from colortools.color.spaces import hex_to_lab
from colortools.curation.accepted_colors import AcceptedColors
from colortools.curation.entry import Clash, Entry
from colortools.names.duplicates import near_keys
from colortools.names.languages import Language
from colortools.names.parse.tokens import name_key

# The colours of one step are compared with each other, which may take their number squared.
_ROWS_AT_ONCE = 1024


class AcceptedRows:
    """The rows so far. A rejected row is not among them, so nothing clashes with it.

    `near` is the language in which to find near-duplicates, if they are wanted.
    """

    def __init__(self, duplicates: bool, near: Language | None, min_distance: float | None) -> None:
        self._duplicates, self._near = duplicates, near
        self._by_key: dict[tuple[str, str], Entry] = {}
        self._colors = None if min_distance is None else AcceptedColors(min_distance)

    def extend(self, entries: Sequence[Entry]) -> None:
        """Accept the old names and colours of these rows unchecked."""
        for entry in entries:
            for key in self._keys(entry.name) if entry.is_old_name else ():
                self._by_key.setdefault(key, entry)
        if self._colors:
            self._colors.accept([entry for entry in entries if entry.is_old_color])

    def review(self, entries: Sequence[Entry], are_sound: Sequence[bool]) -> list[list[Clash]]:
        """Each row's clash by name, then by colour. A sound row with none is accepted."""
        parts = (slice(at, at + _ROWS_AT_ONCE) for at in range(0, len(entries), _ROWS_AT_ONCE))
        return [found for part in parts for found in self._review(entries[part], are_sound[part])]

    def _review(self, entries: Sequence[Entry], are_sound: Sequence[bool]) -> list[list[Clash]]:
        neighbours: list[list[Entry | int]] = [[]] * len(entries)
        if self._colors:
            new_colors = [e._replace(color=None) if e.is_old_color else e for e in entries]
            neighbours = self._colors.neighbours(new_colors)
        accepted: dict[int, Entry] = {}
        others: list[list[tuple[str, Entry]]] = []
        for place, entry in enumerate(entries):
            keys = [] if entry.is_old_name else self._keys(entry.name)
            clashes = [(key[0], self._by_key[key]) for key in keys if key in self._by_key][:1]
            for neighbour in neighbours[place]:
                other = accepted.get(neighbour) if isinstance(neighbour, int) else neighbour
                if other:
                    clashes.append(("too-close", other))
                    break
            if are_sound[place] and not clashes:
                accepted[place] = entry
                self._by_key.update(dict.fromkeys(keys, entry))
            others.append(clashes)
        if self._colors:
            self._colors.accept([e for e in accepted.values() if not e.is_old_color])
        return _with_distances(entries, others)

    def _keys(self, name: str | None) -> list[tuple[str, str]]:
        """Each with the reason that sharing it gives, the strictest first."""
        if not name or not self._duplicates:
            return []
        near = near_keys(name, self._near) if self._near else ()
        return [("duplicate", name_key(name)), *(("near-duplicate", key) for key in near)]


def _with_distances(
    entries: Sequence[Entry], others: list[list[tuple[str, Entry]]]
) -> list[list[Clash]]:
    pairs = [
        (entry.color, other.color)
        for entry, clashes in zip(entries, others, strict=True)
        for _, other in clashes
        if entry.color and other.color
    ]
    lab = hex_to_lab(color for pair in pairs for color in pair)
    measured = delta_e(lab[::2], lab[1::2]).round(2).tolist()
    distances: dict[object, float] = dict(zip(pairs, measured, strict=True))
    return [
        [Clash(why, other, distances.get((entry.color, other.color))) for why, other in clashes]
        for entry, clashes in zip(entries, others, strict=True)
    ]
