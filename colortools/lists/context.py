"""What every form is given: to read a list, and to write one."""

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
from colortools.records.record import BAD_COLOR, GIVEN_COLOR, MAX_NAME, Batch, Record, key_aside

SKIPPED = "bad rows skipped"
_MOST_BAD_ROWS_NAMED = 10


@dataclass
class ReadContext:
    """`unit` is what the numbers of rows count. A form that does not number lines sets it."""

    options: ReadOptions
    counts: Counter[str]
    notify: Callable[[str], None]
    file_name: str
    unit: str = "line"
    # The colours outside sRGB: their number, and the largest distance with its line.
    _clipped: int = 0
    _worst_clipped: tuple[float, int] = (0, 0)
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

    def bad_row(self, line: int, problem: str) -> None:
        """Stop at a row, or with `skip_bad` count it and name the first few."""
        if not self.options.skip_bad:
            raise ColortoolsError(f"{self.unit} {line}: {problem} (--skip-bad skips such rows)")
        self.counts[SKIPPED] += 1
        if self.counts[SKIPPED] <= _MOST_BAD_ROWS_NAMED:
            self.note(f"{self.unit} {line} skipped: {problem}")

    def swatch(
        self, line: int, name: str | None, text: str, notation: Notation = PLAIN, group: str = ""
    ) -> list[Numbered]:
        """The record of a name and a colour's text, or none for a bad row that is skipped."""
        if (color := self._color_fields(line, text, notation)) is None:
            return []
        if "cmyk" in text:
            self.counts["colours from CMYK, and so approximate"] += 1
        if group:
            color["group"] = group
        return [(line, {"name": name, **color})]

    def complete(self, rows: list[Numbered], cells: Cells, layout: Layout) -> list[Numbered]:
        """The rows with `name` and `hex` added from their `cells`, less those that are skipped."""
        names, texts = layout.read(cells)
        records = [record for _, record in rows]
        is_in_the_way = "hex" in records[0] and layout.color.keys != ("hex",)
        is_in_the_way |= "name" in records[0] and [record["name"] for record in records] != names
        # Most lists need no care row by row, and a tool then takes a fifth less time.
        if not is_in_the_way and (codes := six_digit_codes(texts, layout.color.notation)):
            for record, name, code in zip(records, names, codes, strict=True):
                record["name"], record["hex"] = name, code
            return self.with_names_checked(rows)
        completed, advice = [], ""
        if [column.role for column in layout.color.columns] == ["name or color"]:
            advice = f"; if that column holds names, {self.options.cure('--name-field')}"
        for (line, record), name, text in zip(rows, names, texts, strict=True):
            if color := self._color_fields(line, text, layout.color.notation, advice):
                self._keep_own_values(record, name, color["hex"])
                record["name"], record["hex"] = name, color.pop("hex")
                record.update((key, value) for key, value in color.items() if key not in record)
                completed.append((line, record))
        return self.with_names_checked(completed)

    def with_names_checked(self, rows: list[Numbered]) -> list[Numbered]:
        """Names are trimmed, an empty one is null, and an overlong one makes a bad row."""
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
        self, line: int, text: str, notation: Notation, advice: str = ""
    ) -> Record | None:
        """`hex`, and the text of a colour that it cannot hold. None for a row that is skipped."""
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
            self.bad_row(line, f"{error}{advice}")
            cause = error.cause if isinstance(error, BadValue) else str(error)
            return {"hex": None, BAD_COLOR: cause} if self.options.any_color else None
        if isinstance(code, Clipped):
            self._clipped += 1
            self._worst_clipped = max(self._worst_clipped, (code.distance, line))
            code = str(code)
        return {"hex": code}

    def _keep_own_values(self, record: Record, name: str, color: str | None) -> None:
        """A `name` or `hex` of the user's that says something else is kept under another key."""
        if cell_text(record.get("name")).strip() not in ("", name):
            record[key_aside(record, "name", self.notify)] = record["name"]
        digits = cell_text(record.get("hex")).strip().lower().removeprefix("#")
        doubled = "".join(digit * 2 for digit in digits[:4]) if len(digits) < 6 else digits
        if digits and f"#{doubled}" != color:
            record[key_aside(record, "hex", self.notify)] = record["hex"]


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
