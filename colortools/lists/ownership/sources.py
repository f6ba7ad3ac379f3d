"""Which columns give the name and the colour, in a table that may also hold our copies of them."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from colortools.color.notation import STATED
from colortools.lists.headers import NAMING
from colortools.lists.layout import Layout, choose_layout
from colortools.lists.layout.columns import SAMPLE_ROWS, Cells, Column
from colortools.lists.options import ReadOptions
from colortools.lists.ownership import migration
from colortools.lists.ownership.provenance import COPY, NO_COLOR, Provenance
from colortools.lists.ownership.trial import FLAGS, Trial, as_flag, trials, values_read
from colortools.records.results import is_review_sheet

Note = Callable[[str], None]


class Reading(NamedTuple):
    """How a table is read.

    `copies` are the keys of our `name` and `hex`. `rival` must agree with `layout` in every row.
    """

    layout: Layout
    options: ReadOptions
    copies: Sequence[str] = ()
    rival: Trial | None = None

    def provenance(self, columns: Sequence[Column]) -> Provenance:
        """What to record of the sources. One that is empty or has a rival is left open."""
        by_key = {column.key: column for column in columns}
        left_open = self.rival.hidden if self.rival else ()
        name = by_key.get(self.layout.name_key or "")
        if name and not self.options.name_field and _has_double(name, columns, self.copies):
            name = None
        color = self.layout.color
        has_color = any(column.values for column in color.columns) and "hex" not in left_open
        model = color.model if has_color and color.model in STATED else ""
        if (self.options.color_field or "").lower() == NO_COLOR:
            model = NO_COLOR
        option = self.options.option or ()
        return Provenance(
            name=(name.key,) if name and name.values and "name" not in left_open else (),
            color=color.keys if has_color else (),
            model=(model,) if model else (),
            option=((option,) if isinstance(option, str) else tuple(option))
            if self.layout.shop
            else (),
        )


def recorded(
    columns: Sequence[Column],
    record: Provenance,
    copies: Mapping[str, str],
    typed: Mapping[str, Sequence[int]],
    flags: ReadOptions,
    note: Note,
) -> Reading:
    """Read the recorded columns. `copies` and `typed` have each copy's key and its typed rows.

    A copy becomes the user's if a flag names it, if they have filled most of it, or if its source
    is gone.
    """
    options = _with_recorded_fields(columns, record, flags)
    named = (options.name_field, options.color_field)
    numbers = {column.key: str(number) for number, column in enumerate(columns, 1)}
    copies = {f: key for f, key in copies.items() if key not in named and numbers[key] not in named}
    cells = {column.key: column.cells for column in columns}

    def is_copy(trial: Trial, field: str) -> bool:
        copy, read = cells[copies[field]], trial.read[field]
        own = [row for row in typed[field] if copy[row].lower() != read[row].lower()]
        if 2 * len(own) > sum(map(bool, copy)):
            return False
        has_source = getattr(options, FLAGS[field]) or (field == "name" and trial.layout.shop)
        return bool(has_source or trial.is_empty(field) or trial.agreement(field))

    for hidden in _subsets(copies):
        for trial in trials(columns, hidden, options):
            if all(is_copy(trial, field) for field in hidden):
                return Reading(trial.choose_layout(note), trial.options, list(hidden.values()))
    # A record leaves the names open where the table's own `name` has a rival.
    is_open = not record.name and any(cells.get("name", ())) and not _is_chosen("name", options)
    if is_open and (rival := _rival_of_name(columns, options)):
        return _with_rival(columns, rival, options, note)
    return unrecorded(columns, options, note, may_migrate=False)


def unrecorded(
    columns: Sequence[Column], options: ReadOptions, note: Note, may_migrate: bool
) -> Reading:
    """Read a table that has no record. Only that of an old release can hold copies."""
    keys = [column.key for column in columns]
    # A review sheet is read by its own `name`, whatever columns the reviewer has added.
    if is_review_sheet(keys) and "name" in keys:
        fields = {"name_field": "name", "color_field": "hex" if "hex" in keys else NO_COLOR}
        if options.has_flags:
            fields = {flag: getattr(options, flag) or field for flag, field in fields.items()}
        options = replace(options, **fields, are_fields_known=True)  # type: ignore[arg-type]
    suspects = migration.find_copies(columns, options)
    if suspects and suspects.are_ours and may_migrate:
        trial = suspects.trial
        return Reading(trial.choose_layout(note), trial.options, list(trial.hidden.values()))
    if suspects:
        return _with_rival(columns, suspects.trial, options, note)
    return Reading(choose_layout(columns, options, note), options)


def _rival_of_name(columns: Sequence[Column], options: ReadOptions) -> Trial | None:
    """Find the other column of names, along with that of colours if `hex` has a rival too."""
    rivals = [x for x in trials(columns, {"name": "name"}, options) if x.sources("name")]
    if any(column.key == "hex" for column in columns):
        both = trials(columns, {field: field for field in FLAGS}, options)
        rivals = [x for x in both if x.sources("name") and x.agreement("hex")] or rivals
    return max(rivals, key=lambda trial: trial.agreement("name"), default=None)


def _with_rival(
    columns: Sequence[Column], rival: Trial, options: ReadOptions, note: Note
) -> Reading:
    """While the two agree either can be read, and to read `name` and `hex` adds no second copy."""
    fields = {FLAGS[x]: key for x, key in rival.hidden.items() if not _is_chosen(x, options)}
    if not fields:
        return Reading(choose_layout(columns, options, note), options)
    as_they_stand = replace(options, **fields, are_fields_known=True)  # type: ignore[arg-type]
    return Reading(choose_layout(columns, as_they_stand, note), options, rival=rival)


def measured(parts: Callable[[], Iterable[Cells]], options: ReadOptions) -> Provenance:
    """Record the sources for a new table of JSON records, of which `parts` gives the texts.

    Nothing says where their `name` and `hex` came from. Each is a copy if it repeats the fields
    before it in every row, since no cell is then lost when a later run writes it anew.
    """
    sample: dict[str, list[str]] = {}
    for cells in parts():
        for key, texts in cells.items():
            sample.setdefault(key, []).extend(texts)
        if len(next(iter(sample.values()), ())) >= SAMPLE_ROWS:
            break
    columns = [Column(key, key, texts[:SAMPLE_ROWS]) for key, texts in sample.items()]
    for hidden in _subsets({field: field for field in FLAGS if field in list(sample)[1:]}):
        for trial in trials(columns, hidden, options):
            if _is_copied_throughout(trial, parts()):
                found = Reading(trial.layout, trial.options, list(hidden)).provenance(columns)
                return replace(found, columns=dict.fromkeys(hidden, COPY))
    name, color = ((key,) if any(sample.get(key, ())) else () for key in FLAGS)
    return Provenance(name, color)


def _is_copied_throughout(trial: Trial, parts: Iterable[Cells]) -> bool:
    if not all(
        trial.is_empty(x) or (trial.has_source(x) and trial.agreement(x) == 1) for x in trial.hidden
    ):
        return False
    layout = trial.choose_layout(lambda message: None)
    for cells in parts:
        read = values_read(layout, cells)
        if any(list(cells[key]) != read[field] for field, key in trial.hidden.items()):
            return False
    return True


def _with_recorded_fields(
    columns: Sequence[Column], record: Provenance, flags: ReadOptions
) -> ReadOptions:
    """A flag goes before the record, unless it was given for another list."""

    def as_field(keys: Sequence[str]) -> str | None:
        found = [column for key in keys for column in columns if column.key == key]
        headers = [column.header for column in columns if column.header]
        if not keys or len(found) < len(keys) or any(headers.count(key) > 1 for key in keys):
            return None
        return ",".join(as_flag(column, columns) for column in found)

    name, color = as_field(record.name), as_field(record.color)
    if record.model == (NO_COLOR,):
        color = NO_COLOR
    elif color and record.model:
        color = f"{record.model[0]}:{color}"
    if not flags.has_flags and (name or color):
        flags = replace(
            flags, name_field=None, color_field=None, option=None, are_fields_known=True
        )
    if flags.option or flags.color_field == name:
        name = None
    return replace(
        flags,
        name_field=flags.name_field or name,
        color_field=flags.color_field or (None if flags.name_field == color else color),
        option=flags.option or (None if flags.name_field else record.option or None),
    )


def _has_double(name: Column, columns: Sequence[Column], copies: Sequence[str]) -> bool:
    """Whether another column is headed as names and has the same ones, so that either was read."""
    others = [each for each in columns if each is not name and each.key not in copies]
    return any(each.role in NAMING and each.cells == name.cells for each in others)


def _is_chosen(field: str, options: ReadOptions) -> bool:
    return bool(getattr(options, FLAGS[field]) or (field == "name" and options.option))


def _subsets(copies: Mapping[str, str]) -> Iterator[dict[str, str]]:
    """Yield both copies, and then each alone."""
    for size in range(len(copies), 0, -1):
        yield from map(dict, itertools.combinations(copies.items(), size))
