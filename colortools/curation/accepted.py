"""Check rows against those that a list has accepted, by name and by colour."""

from collections.abc import Sequence

from colortools.color.difference import delta_e
from colortools.color.spaces import hex_to_lab
from colortools.curation.accepted_colors import AcceptedColors
from colortools.curation.baseline import ExcusedNames
from colortools.curation.entry import Clash, Entry
from colortools.names.duplicates import near_keys
from colortools.names.languages import Language
from colortools.names.parse.tokens import name_key

# The colours of one step are compared with each other, in time that can grow with the square.
_ROWS_AT_ONCE = 1024


class AcceptedRows:
    """The rows that have passed so far. Nothing clashes with a row that was rejected.

    `near` is the language in which to find near-duplicates, if they are wanted.
    """

    def __init__(
        self,
        duplicates: bool,
        near: Language | None,
        min_distance: float | None,
        excused: ExcusedNames,
    ) -> None:
        self._duplicates, self._near, self._excused = duplicates, near, excused
        self._by_key: dict[tuple[str, str], Entry] = {}
        self._colors = None if min_distance is None else AcceptedColors(min_distance)

    def extend(self, entries: Sequence[Entry]) -> None:
        """Accept the old names and colours of these rows unchecked."""
        for entry in entries:
            for key in self._keys(entry.name) if entry.is_old_name else ():
                self._by_key.setdefault(key, entry)
        if self._colors:
            self._colors.accept([entry for entry in entries if entry.is_old_color])

    def excuse(self, entries: Sequence[Entry]) -> None:
        """Accept rows of the allowlist unchecked. Later rows are compared with them."""
        self.extend([entry._replace(is_old_name=True, is_old_color=True) for entry in entries])

    def review(self, entries: Sequence[Entry], are_sound: Sequence[bool]) -> list[list[Clash]]:
        """Find each row's clash by name, then by colour. Accept each sound row that has none."""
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
            clashes = self._name_clash(entry, keys)
            near = (accepted.get(n) if isinstance(n, int) else n for n in neighbours[place])
            nearest = next(filter(None, near), None)
            # A row that repeats another in both name and colour has one fault, and not two.
            if nearest and not any(_is_same_row(nearest, other) for _, other in clashes):
                clashes.append(("too-close", nearest))
            if are_sound[place] and not clashes:
                accepted[place] = entry
                self._by_key.update(dict.fromkeys(keys, entry))
            others.append(clashes)
        if self._colors:
            self._colors.accept([e for e in accepted.values() if not e.is_old_color])
        return _with_distances(entries, others)

    def _name_clash(self, entry: Entry, keys: list[tuple[str, str]]) -> list[tuple[str, Entry]]:
        """Give the strictest clash of a row's name, as a list of one or none."""
        for key in keys:
            other = self._by_key.get(key)
            if other and not self._excused.is_accented_twin(other.name, entry.name):
                reason, _ = key
                return [(reason, other)]
        return []

    def _keys(self, name: str | None) -> list[tuple[str, str]]:
        """List a name's keys, strictest first, each after the reason that sharing it gives."""
        if not name or not self._duplicates:
            return []
        near = near_keys(name, self._near) if self._near else ()
        return [("duplicate", name_key(name)), *(("near-duplicate", key) for key in near)]


def _is_same_row(one: Entry, other: Entry) -> bool:
    return (one.source, one.line, one.name) == (other.source, other.line, other.name)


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
