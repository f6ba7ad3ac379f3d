"""Gather the name and colour that each record stands for, for the writers of palettes."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from colortools.color.parse import CANONICAL, PLAIN, is_placeholder, read_color
from colortools.errors import ColortoolsError
from colortools.lists.context import WriteContext
from colortools.records.jsontext import LIST_SEPARATOR, cell_text
from colortools.records.record import GIVEN_COLOR, Record

_MOST_NAMED = 5


class NamedColor(NamedTuple):
    name: str
    color: str
    group: str


class Palette:
    """The swatches of the records that have a colour."""

    def __init__(self, context: WriteContext) -> None:
        self.title, self.counts, self._prefix = context.title, context.counts, context.prefix
        self.swatches: list[NamedColor] = []
        self._has_records = False
        self._note = context.note
        self._of_several: dict[str, None] = {}

    def add(self, records: Sequence[Record]) -> None:
        self._has_records |= bool(records)
        for record in records:
            if has_unheld_color(record):
                self.counts["translucent or unknown colours, left out of the palette"] += 1
            elif CANONICAL.fullmatch((swatch := _swatch(record, self._prefix)).color):
                self.swatches.append(swatch)
                if _is_first_of_several(record, self._prefix):
                    self._of_several[swatch.name] = None
            elif record.get("name"):
                self.counts["names without a colour, left out of the palette"] += 1

    def finish(self) -> None:
        if self._has_records and not self.swatches:
            problem = "a palette needs colours, and no row has an opaque one or an estimate"
            raise ColortoolsError(f"{problem}; use ct-estimate")
        if names := list(self._of_several):
            shown = ", ".join(map(repr, names[:_MOST_NAMED])) + ", ..." * (len(names) > _MOST_NAMED)
            self._note(f"patterns or several colours, written as one: {len(names):,} ({shown})")

    def identified(
        self, spell: Callable[[str], str], joiner: str, key: Callable[[str], str] = str
    ) -> Iterator[tuple[str, str]]:
        """Yield a unique identifier and a colour for each swatch.

        `spell` makes an identifier of a name. Where several identifiers have the same `key`, all
        but the first get a number.
        """
        distinct = {(name or i, color): name for i, (name, color, _) in enumerate(self.swatches)}
        repeats = len(self.swatches) - len(distinct)
        self.counts["repeats of a name with its colour, written once"] += repeats
        last_number: dict[str, int] = {}
        for (_, color), name in distinct.items():
            stem = identifier = spell(name) if key(spell(name)) else f"color{joiner}{color[1:]}"
            while key(identifier) in last_number:
                last_number[key(stem)] += 1
                identifier = f"{stem}{joiner}{last_number[key(stem)]}"
            last_number[key(identifier)] = 1
            yield identifier, color


def _swatch(record: Record, prefix: str) -> NamedColor:
    """Choose a record's swatch: its match from --nearest, else its colour, else its estimate."""
    name: Any = record.get(prefix + "suggestions") or [record.get(prefix + "color_text")]
    color = record.get("hex") or record.get(prefix + "estimate") or record.get("estimate")
    if isinstance(name, str):  # it has been through a table
        name = name.split(LIST_SEPARATOR)
    name = (name[0] if isinstance(name, list) else None) or record.get("name")
    if prefix + "nearest_hex" in record:
        name, color = record.get(prefix + "nearest_name"), record[prefix + "nearest_hex"]
    name = cell_text(name.get("name") if isinstance(name, dict) else name).replace("\0", "")
    return NamedColor(name, cell_text(color), cell_text(record.get("group")))


def _is_first_of_several(record: Record, prefix: str) -> bool:
    """Whether the swatch is the estimate of a name such as Red/Black, and so only a part of it."""
    return not record.get("hex") and "multi" in (record.get(prefix + "kind"), record.get("kind"))


def has_unheld_color(record: Record) -> bool:
    """Say whether the row was given a colour that `hex` cannot hold, such as a translucent one.

    No estimate may stand in for such a colour.
    """
    given = "" if record.get("hex") else cell_text(record.get(GIVEN_COLOR)).strip()
    return bool(given) and not is_placeholder(given) and not read_color(given, PLAIN)
