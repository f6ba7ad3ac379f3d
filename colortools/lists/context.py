"""The settings and shared state that each form is given to read a list, or to write one."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from colortools.color.channels import Clipped
from colortools.color.notation import six_digit_codes
from colortools.color.parse import PLAIN, NoSingleColor, Notation, Placeholder, parse_color
from colortools.errors import BadValue, ColortoolsError
from colortools.lists.layout import Layout
from colortools.lists.layout.columns import Cells
from colortools.lists.options import ReadOptions
from colortools.lists.shapes import Numbered, Objects, RoundTrip, Table, UnknownColor
from colortools.records.jsontext import cell_text
from colortools.records.record import (
    BAD_COLOR,
    GIVEN_COLOR,
    MAX_NAME,
    Batch,
    Record,
    free_source_key,
    key_aside,
)

SKIPPED = "bad rows skipped"
_MOST_BAD_ROWS_NAMED = 10


@dataclass
class ReadContext:
    """What every form's reader is given. `unit` is what rows are counted in, such as "line"."""

    options: ReadOptions
    counts: Counter[str]
    notify: Callable[[str], None]
    file_name: str
    unit: str = "line"
    # The colours outside sRGB: their number, and the largest distance with its line.
    _clipped: int = 0
    _worst_clipped: tuple[float, int] = (0, 0)
    _has_sound_row: bool = False
    round_trip: RoundTrip = field(default_factory=RoundTrip)
    at_end: list[Callable[[], None]] = field(default_factory=list)

    def finish(self) -> None:
        """Say what is known only at the end of a list."""
        for tell in self.at_end:
            tell()
        if self._clipped:
            distance, line = self._worst_clipped
            self.note(
                f"colours outside sRGB, clipped to it: {self._clipped:,}; the worst moved by "
                f"{distance:.1f} (CIEDE2000), at {self.unit} {line}"
            )

    def batch(self, rows: list[Numbered]) -> Batch:
        lines, records = [line for line, _ in rows], [record for _, record in rows]
        return Batch(self.file_name, self.unit, records, lines)

    def note(self, message: str) -> None:
        self.notify(f"{self.file_name}: {message}")

    def bad_row(self, line: int, problem: str, may_be_skipped: bool = True) -> None:
        """Stop at a row, or with `skip_bad` count it and name the first few.

        --skip-bad is offered only where it helps. A file that is written over must keep its rows.
        """
        if not self.options.skip_bad:
            is_cure = may_be_skipped and not self.round_trip.is_in_place
            offer = " (--skip-bad skips such rows)" if is_cure else ""
            raise ColortoolsError(f"{self.unit} {line}: {problem}{offer}")
        self.counts[SKIPPED] += 1
        if self.counts[SKIPPED] <= _MOST_BAD_ROWS_NAMED:
            self.note(f"{self.unit} {line} skipped: {problem}")

    def swatch(
        self, line: int, name: str | None, text: str, notation: Notation = PLAIN, group: str = ""
    ) -> list[Numbered]:
        """Make the record of a name and a colour's text. A bad row that is skipped gives none."""
        if (color := self._color_fields(line, text, notation)) is None:
            return []
        if "cmyk" in text:
            self.counts["colours from CMYK, and so approximate"] += 1
        if group:
            color["group"] = group
        return [(line, {"name": name, **color})]

    def complete(self, rows: list[Numbered], cells: Cells, layout: Layout) -> list[Numbered]:
        """Add `name` and `hex` to the rows from their `cells`, and leave out skipped rows."""
        names, texts = layout.read(cells)
        records = [record for _, record in rows]
        is_in_the_way = "hex" in records[0] and layout.color.keys != ("hex",)
        is_in_the_way |= "name" in records[0] and [record["name"] for record in records] != names
        # Most lists need no care row by row, and a tool then takes a fifth less time.
        if not is_in_the_way and (codes := six_digit_codes(texts, layout.color.notation)):
            for record, name, code in zip(records, names, codes, strict=True):
                record["name"], record["hex"] = name, code
            self._has_sound_row = True
            return self.with_names_checked(rows)
        completed, advice = [], ""
        if [column.role for column in layout.color.columns] == ["name or color"]:
            advice = f"; if that column holds names, {self.options.cure('--name-field')}"
        # To skip bad rows is no cure where that would leave none.
        notation = layout.color.notation
        self._has_sound_row = self._has_sound_row or any(_is_sound(x, notation) for x in texts)
        for (line, record), name, text in zip(rows, names, texts, strict=True):
            if color := self._color_fields(line, text, notation, advice, self._has_sound_row):
                self._keep_own_values(record, name, color["hex"], layout)
                record["name"], record["hex"] = name, color.pop("hex")
                record.update((key, value) for key, value in color.items() if key not in record)
                completed.append((line, record))
        return self.with_names_checked(completed)

    def with_names_checked(self, rows: list[Numbered]) -> list[Numbered]:
        """Trim the names. An empty name becomes null, and an overlong one makes a bad row."""
        checked = []
        for row in rows:
            name = row[1]["name"] = (row[1]["name"] or "").strip() or None
            if name is None:
                self.counts["rows without a name"] += self.options.need_name
            elif len(name) > MAX_NAME and not self.options.any_name:
                self.bad_row(row[0], "the name is over the limit of 1,000 characters; shorten it")
                continue
            checked.append(row)
        return checked

    def _color_fields(
        self,
        line: int,
        text: str,
        notation: Notation,
        advice: str = "",
        may_be_skipped: bool = True,
    ) -> Record | None:
        """Give `hex`, with the text of a colour that it cannot hold, or None to skip the row."""
        if isinstance(text, UnknownColor):
            self.counts["aliases and formulas that cannot be followed, read as null"] += 1
            return {"hex": None, GIVEN_COLOR: str(text)}
        try:
            code = parse_color(text, notation) if text.strip() else None
        except NoSingleColor as reason:
            self.counts[reason.counted_as] += 1
            is_given = not isinstance(reason, Placeholder)
            return {"hex": None, GIVEN_COLOR: str(text)} if is_given else {"hex": None}
        except ValueError as error:
            self.bad_row(line, f"{error}{advice}", may_be_skipped)
            cause = error.cause if isinstance(error, BadValue) else str(error)
            return {"hex": None, BAD_COLOR: cause} if self.options.any_color else None
        if isinstance(code, Clipped):
            self._clipped += 1
            self._worst_clipped = max(self._worst_clipped, (code.distance, line))
            code = str(code)
        return {"hex": code}

    def _keep_own_values(
        self, record: Record, name: str, color: str | None, layout: Layout
    ) -> None:
        """A `name` or `hex` of the user's that says something else is kept under another key."""
        if cell_text(record.get("name")).strip() not in ("", name):
            record[key_aside(record, "name", self.notify)] = record["name"]
        digits = cell_text(record.get("hex")).strip().lower().removeprefix("#")
        doubled = "".join(digit * 2 for digit in digits[:4]) if len(digits) < 6 else digits
        if digits and f"#{doubled}" != color:
            # A `hex` that was read as the colour is no column in the way, and a table keeps it.
            is_read = layout.color.keys == ("hex",)
            key = (
                free_source_key("hex", record) if is_read else key_aside(record, "hex", self.notify)
            )
            record[key] = record["hex"]


def _is_sound(text: str, notation: Notation) -> bool:
    """Whether a colour's text leaves its row readable, as an empty or a translucent one does."""
    try:
        return not text.strip() or bool(parse_color(text, notation))
    except NoSingleColor:
        return True
    except ValueError:
        return False


@dataclass
class WriteContext:
    """What every form's writer is given.

    `title` names a palette. `prefix` is that of the tool's fields, and `fields` are those kept.
    `choices` has the values that a spreadsheet is to offer for some fields.
    """

    form: str
    title: str = "colortools"
    prefix: str = ""
    fields: Sequence[str] = ()
    round_trip: RoundTrip = field(default_factory=RoundTrip)
    counts: Counter[str] = field(default_factory=Counter)
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)
    is_in_place: bool = False
    is_for_rejects: bool = False
    # Whether the input is given back with some cells changed, and with none of our columns.
    is_editing: bool = False
    note: Callable[[str], None] = lambda message: None

    @property
    def table(self) -> Table | None:
        """The table that was read, if it is of this form."""
        original = self.round_trip.original
        return original if isinstance(original, Table) and self.form in original.forms else None

    @property
    def objects(self) -> Objects | None:
        """The tokens or the feed that was read, if that is this form."""
        original = self.round_trip.original
        return original if isinstance(original, Objects) and self.form in original.forms else None
