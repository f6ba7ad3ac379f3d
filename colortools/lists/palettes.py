"""What the writers of palettes share: which name and colour a record stands for."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from colortools.color.parse import CANONICAL
from colortools.errors import ColortoolsError
from colortools.lists.writing import Write, Writing
from colortools.records.jsontext import LIST_SEPARATOR, cell_text
from colortools.records.record import Record


@contextmanager
def palette_writer(
    write_swatch: Callable[[str, str, str], None], writing: Writing
) -> Iterator[Write]:
    """Calls `write_swatch` with the name, colour and group of each record that has a colour."""
    color_keys = ("hex", writing.prefix + "estimate", "estimate")
    written = left_out = 0

    def write(records: Sequence[Record]) -> None:
        nonlocal written, left_out
        for record in records:
            colors = (record.get(key) for key in color_keys)
            color = next((c for c in colors if isinstance(c, str) and CANONICAL.fullmatch(c)), None)
            if color:
                write_swatch(_name(record, writing.prefix), color, cell_text(record.get("group")))
            written, left_out = written + bool(color), left_out + (not color)

    yield write
    if left_out and not written:
        raise ColortoolsError(
            "a palette needs colours, and no row has a hex or an estimate; use ct-estimate"
        )
    writing.counts["rows without a colour, left out of the palette"] += left_out


class Identifiers:
    """Keeps names apart that become one identifier, by a number after all but the first."""

    def __init__(self, joiner: str, writing: Writing) -> None:
        self._joiner, self._counts = joiner, writing.counts
        self._swatches: set[tuple[str, str]] = set()
        # For each identifier that is taken, the last number that was put after it.
        self._numbers: dict[str, int] = {}

    def new(self, wanted: str, name: str, color: str) -> str | None:
        """None for the same name with the same colour again, as in a shop's variants."""
        if name and (name, color) in self._swatches:
            self._counts["repeats of a name with its colour, written once"] += 1
            return None
        self._swatches.add((name, color))
        stem = identifier = wanted or f"color{self._joiner}{color[1:]}"
        while identifier.lower() in self._numbers:
            self._numbers[stem.lower()] += 1
            identifier = f"{stem}{self._joiner}{self._numbers[stem.lower()]}"
        self._numbers[identifier.lower()] = 1
        return identifier


def _name(record: Record, prefix: str) -> str:
    """The first suggestion where some were asked for, and else the row's own name."""
    suggested = record.get(prefix + "suggestions") or None
    if isinstance(suggested, str):  # it has been through a table
        suggested = suggested.split(LIST_SEPARATOR)
    name = suggested[0] if isinstance(suggested, list) else record.get("name")
    return cell_text(name.get("name") if isinstance(name, dict) else name).replace("\0", "")
