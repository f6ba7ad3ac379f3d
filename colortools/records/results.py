"""Add a tool's results to records without losing a field, and keep account of what was added."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from colortools.records.old_results import find_results
from colortools.records.record import Columns, Owner, Record, make_room, set_columns

# If a record already has all the fields that are about to be added, in their order, and they are at
# least this many, they are taken to come from an earlier run of the tool.
_FIELDS_OF_A_RUN = 4
_NO_TOOL = Owner("")
_SHOWN_ON_SHEETS = frozenset(
    ("estimate", "other_estimates", "family", "kind", "spread", "basis", "read_as", "unknown_words")
)


@dataclass
class Additions:
    """Adds the fields of one tool's run, and remembers them for a table's `Provenance`."""

    owner: Owner = _NO_TOOL
    tell: Callable[[str], None] = lambda message: None
    # A table's reader leaves out the tool's earlier results. JSON records may still hold them.
    may_hold_results: bool = False
    # `added` has the fields that were added, in order. `passed` has the fields that some record had
    # from the input and still has.
    added: dict[str, None] = field(default_factory=dict)
    passed: set[str] = field(default_factory=set)
    # `moved` maps each `source_<key>` to the key that it had in the input.
    moved: dict[str, str] = field(default_factory=dict)

    def add_columns(self, records: Sequence[Record], columns: Columns) -> None:
        """Add the same fields to every record, from a list of values for each field."""
        columns = self._prefixed(columns)
        self.added.update(dict.fromkeys(columns))
        present = set().union(*records)
        if not present.isdisjoint(columns):
            for record, *values in zip(records, *columns.values(), strict=True):
                self._make_room(record, dict(zip(columns, values, strict=True)))
            present = set().union(*records)
        self.passed |= present
        set_columns(records, columns)

    def add_fields(self, record: Record, fields: Mapping[str, Any]) -> None:
        fields = self._prefixed(fields)
        if not self.added.keys() >= fields.keys():
            self.added.update(dict.fromkeys(fields))
        if not record.keys().isdisjoint(fields):
            self._make_room(record, fields)
        self.passed.update(record)
        record.update(fields)

    def _prefixed(self, fields: Any) -> Any:
        prefix = self.owner.prefix
        return {prefix + key: value for key, value in fields.items()} if prefix else fields

    def _make_room(self, record: Record, fields: Mapping[str, Any]) -> None:
        """Remove the tool's earlier results, and move any other field that is in the way."""
        if self.may_hold_results:
            replaced = list(fields) if _is_same_run(record, fields) else []
            drop_results(record, self.owner)
            for key in replaced:
                record.pop(key, None)
        self.moved |= make_room([record], fields, self.tell)


def _is_same_run(record: Record, fields: Mapping[str, Any]) -> bool:
    """Whether a record has all of these fields already, in their order and of their kinds."""
    if [key for key in record if key in fields] != list(fields):
        return False
    pairs = [(record[key], value) for key, value in fields.items()]
    kinds = [(_kind(old), _kind(new)) for old, new in pairs if old is not None and new is not None]
    # A short run must repeat a text, as an embedding does the name of its model.
    has_same_text = any(isinstance(new, str) and old == new for old, new in pairs)
    is_sure = len(fields) >= _FIELDS_OF_A_RUN or has_same_text
    return is_sure and all(old == new for old, new in kinds)


def _kind(value: Any) -> str:
    """Classify a value as text, a number or several values, which a trip through JSON preserves."""
    if isinstance(value, str):
        return "text"
    return "several" if hasattr(value, "__len__") else "number"


def results_in(record: Record) -> dict[str, Owner]:
    """Find the fields of a JSON record that an earlier run of a tool added, with their owners."""
    keys = tuple(record)
    found = find_results(keys, lambda place: [record[keys[place]]])
    return {keys[place]: owner for place, owner in sorted(found.items())}


def drop_results(record: Record, owner: Owner) -> None:
    """Take one tool's earlier results out of a JSON record."""
    for key, found in results_in(record).items():
        if found == owner:
            del record[key]


def is_review_sheet(keys: Collection[str]) -> bool:
    """Whether these are the headers of a review sheet, even one that has lost some columns."""
    headers = {key.strip().lower() for key in keys}
    shown = len(headers & _SHOWN_ON_SHEETS)
    if "proposed" in headers:
        return "name" in headers and shown > 0
    # The rows of ct-estimate have these fields too, but beside a language.
    return {"name", "count"} <= headers and "language" not in headers and shown >= 4


def is_report(value: object) -> bool:
    """Tell whether a value is a record of ct-score --report.

    A report lists weak rows with their names and colours, so it could be mistaken for a palette.
    """
    return isinstance(value, dict) and {"list", "n", "information"} <= value.keys()
