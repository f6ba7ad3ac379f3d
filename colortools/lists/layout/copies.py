"""Tell the `name` and `hex` that an earlier run added to a table from the user's own columns.

The table is read without them. A copy stands after the columns that it was made from, and agrees
with them except in edited rows. Since many may be edited, its place and their headers count too.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from colortools.errors import ColortoolsError
from colortools.lists import headers
from colortools.lists.layout import Layout, choose_layout
from colortools.lists.layout.columns import Column
from colortools.lists.options import ReadOptions

# In so short a list, every name may have been edited since the run.
_FEW_ROWS = 4


def layout_and_copies(
    columns: Sequence[Column], options: ReadOptions, note: Callable[[str], None]
) -> tuple[Layout, list[str]]:
    """The layout of the user's own columns, and the keys of our copies."""
    keys = {column.key for column in columns[1:]} - {options.name_field, options.color_field}
    rival = None
    for suspects in filter(keys.issuperset, (["name", "hex"], ["name"], ["hex"])):
        others = [Column(c.key, c.header, c.cells, c.is_ours or c.key in suspects) for c in columns]
        try:
            trial = _Trial(columns, others, options)
        except ColortoolsError:
            continue
        tests = {"name": trial.is_name_copy, "hex": trial.is_hex_copy}
        if all(tests[key](len(suspects) == 2) for key in suspects):
            return choose_layout(others, trial.options, note), suspects
        if suspects == ["hex"] and trial.may_be_hex_copy():
            rival = trial.layout.color
    return choose_layout(columns, options, note)._replace(rival=rival), []


class _Trial:
    """The table as it reads without the suspected columns. With `are_both`, two are suspected."""

    def __init__(self, columns: Sequence[Column], others: list[Column], flags: ReadOptions) -> None:
        self._cells = {column.key: column.cells for column in columns}
        self._places = {"hex": -1} | {column.key: place for place, column in enumerate(columns)}
        self._results = [place for place, column in enumerate(columns) if column.is_ours]
        self.options = self._flags = flags
        try:
            self.layout = choose_layout(others, flags, lambda message: None)
        except ColortoolsError:
            # The earlier run was told which columns to take, and its copies show which.
            name = flags.name_field or self._twin("name")
            color = flags.color_field or self._twin("hex")
            self.options = replace(flags, name_field=name, color_field=color)
            self.layout = choose_layout(others, self.options, lambda message: None)
        names, texts = self.layout.read(self._cells)
        self._read = {"name": names, "hex": self.layout.color.codes(texts)}
        name_columns = [column for column in columns if column.key == self.layout.name_key]
        self._sources = {"name": name_columns, "hex": list(self.layout.color.columns)}

    def is_name_copy(self, are_both: bool) -> bool:
        """It takes two signs of three: its cells, the source's header, and where it stands."""
        to_hex = self._places["hex"] - self._places["name"]
        is_paired, names = are_both and to_hex == 1, self._cells["name"]
        if is_paired and not any(names) and not self._sources["name"]:
            return True  # the copy in a list of colours alone
        # With no results to show that there was a run, any sign against it decides.
        is_all_new = len(names) > _FEW_ROWS and not _agreement(names, self._read["name"])
        if not self._results and (is_all_new or (to_hex > 0 and not is_paired)):
            return False
        is_placed = is_paired or (to_hex < 0 and self._is_among_results("name"))
        signs = self._agrees("name") + self._is_source_sure("name") + is_placed
        return self._has_source("name") and signs >= 2

    def is_hex_copy(self, are_both: bool) -> bool:
        if are_both and self._places["hex"] > self._places["name"]:
            return self._has_source("hex") or not any(self._cells["hex"])
        if self.layout.color.is_unlike_hex:
            is_after_results = any(place < self._places["hex"] for place in self._results)
            return self._has_source("hex") and is_after_results
        is_expected = self._is_source_sure("hex") and self._is_among_results("hex")
        return self._has_source("hex") and (is_expected or self._agrees("hex"))

    def may_be_hex_copy(self) -> bool:
        """It stands where release 0.2 put ours, or it repeats other codes and may have moved."""
        may_have_moved = bool(self._results) and not self.layout.color.is_unlike_hex
        return (self._is_among_results("hex") or may_have_moved) and self._agrees("hex")

    def _agrees(self, key: str) -> bool:
        return _agreement(self._cells[key], self._read[key]) >= 0.5

    def _is_among_results(self, key: str) -> bool:
        """Right before the first, or further on."""
        return any(place <= self._places[key] + 1 for place in self._results)

    def _is_source_sure(self, key: str) -> bool:
        """Whether a flag or a header leaves no room for a second column of names, or of colours."""
        flag = self._flags.name_field if key == "name" else self._flags.color_field
        roles = headers.NAMING if key == "name" else ("value", "name or color")
        return bool(flag) or all(
            source.role in roles or headers.header_key(source.header) in ("", key)
            for source in self._sources[key]
        )

    def _has_source(self, key: str) -> bool:
        places = [self._places[source.key] for source in self._sources[key]]
        return max(places) < self._places[key] if places else any(self._read[key])

    def _twin(self, key: str) -> str | None:
        """The column before a copy that says the same, give or take a colour's case and #."""
        loose = {k: [cell.lower().lstrip("#") for cell in v] for k, v in self._cells.items()}
        before = list(loose)[: self._places[key]] if key in loose and self._results else []
        return next((each for each in before if _agreement(loose[key], loose[each]) >= 0.5), None)


def _agreement(copy: Sequence[str], source: Sequence[str]) -> float:
    """The share of a copy's filled cells that equal the source's."""
    same = [a == b for a, b in zip(copy, source, strict=True) if a]
    return sum(same) / max(len(same), 1)
