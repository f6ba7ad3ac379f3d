"""Tell the `name` and `hex` that an earlier run added to a table from the user's own columns.

A copy stands after the column that it was made from, and agrees with it except in edited rows.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from colortools.errors import ColortoolsError
from colortools.lists import headers
from colortools.lists.cells import HEX_CODE
from colortools.lists.layout import Layout, choose_layout
from colortools.lists.layout.columns import Column
from colortools.lists.options import ReadOptions


def layout_and_copies(
    columns: Sequence[Column], options: ReadOptions, note: Callable[[str], None]
) -> tuple[Layout, list[str]]:
    """The layout of the user's own columns, and the keys of our copies."""
    keys = {column.key for column in columns[1:]} - {options.name_field, options.color_field}
    rival = None
    for suspects in filter(keys.issuperset, (["name", "hex"], ["name"], ["hex"])):
        others = [column.as_result() if column.key in suspects else column for column in columns]
        try:
            trial = _Trial(columns, others, options)
        except ColortoolsError:
            continue
        tests = {"name": trial.is_name_copy, "hex": trial.is_hex_copy}
        if all(tests[key](suspects) for key in suspects):
            return choose_layout(others, trial.options, note), suspects
        if suspects == ["hex"] and trial.may_be_hex_copy():
            rival = trial.layout.color
    return choose_layout(columns, options, note)._replace(rival=rival), []


def has_other_notation(columns: Sequence[Column], layout: Layout) -> bool:
    """As R,G,B. People keep a `hex` of their own beside such columns, but not beside hex codes."""
    read = [column for column in columns if column.key in layout.color.keys and column.values]
    return len(layout.color.keys) > 1 or any(c.share(HEX_CODE.fullmatch) < 0.5 for c in read)


class _Trial:
    """The table as it reads without the suspected columns."""

    def __init__(
        self, columns: Sequence[Column], others: Sequence[Column], options: ReadOptions
    ) -> None:
        self._columns = {column.key: column for column in columns}
        self._keys = list(self._columns)
        self._results = [place for place, column in enumerate(columns) if column.is_ours]
        self.options = self._given = options
        try:
            self.layout = choose_layout(others, options, lambda message: None)
        except ColortoolsError:
            # The earlier run was told which columns to take, and its copies show which.
            self.options = replace(
                options,
                name_field=options.name_field or self._twin("name"),
                color_field=options.color_field or self._twin("hex"),
            )
            self.layout = choose_layout(others, self.options, lambda message: None)
        cells = zip(*(column.cells for column in columns), strict=True)
        rows = [dict(zip(self._keys, each, strict=True)) for each in cells]
        names = [self.layout.name(row).strip() for row in rows]
        self._read = {"name": names, "hex": list(map(self.layout.color.color, rows, names))}

    def is_name_copy(self, suspects: Sequence[str]) -> bool:
        """Two signs of three: its cells, the source's header, and where it stands."""
        after = self._place("hex") - self._place("name")
        is_paired = after == 1 and "hex" in suspects
        if after > 0 and not is_paired and not self._results:  # a `hex` of the user's follows it
            return False
        is_as_added = is_paired or (after < 0 and self._is_among_results("name"))
        signs = self._agrees("name") + self._is_source_sure("name") + is_as_added
        return self._has_source("name") and signs >= 2

    def is_hex_copy(self, suspects: Sequence[str]) -> bool:
        if "name" in suspects and self._place("hex") > self._place("name"):
            return self._has_source("hex") or not self._columns["hex"].values
        if not self._has_source("hex"):
            return False
        if has_other_notation([*self._columns.values()], self.layout):
            return any(place < self._place("hex") for place in self._results)
        is_expected = self._is_source_sure("hex") and self._is_among_results("hex")
        return is_expected or self._agrees("hex")

    def may_be_hex_copy(self) -> bool:
        """It stands where we put ours, or it repeats other codes and may have been moved."""
        is_repeat = not has_other_notation([*self._columns.values()], self.layout)
        is_placed = self._is_among_results("hex") or (is_repeat and bool(self._results))
        return is_placed and self._agrees("hex")

    def _agrees(self, key: str) -> bool:
        return _mostly_same(self._columns[key].cells, self._read[key])

    def _is_among_results(self, key: str) -> bool:
        """Right before the first, or further on."""
        return any(place <= self._place(key) + 1 for place in self._results)

    def _is_source_sure(self, key: str) -> bool:
        """Whether a flag or a header leaves no room for a second column of names, or of colours."""
        flag = self._given.name_field if key == "name" else self._given.color_field
        roles = headers.NAMING if key == "name" else ("value", "name or color")
        return bool(flag) or all(
            source.role in roles or headers.header_key(source.header) in ("", key)
            for source in self._sources(key)
        )

    def _has_source(self, key: str) -> bool:
        sources = self._sources(key)
        is_read = bool(sources) or any(self._read[key])
        return is_read and all(self._place(each.key) < self._place(key) for each in sources)

    def _sources(self, key: str) -> list[Column]:
        keys = self.layout.color.keys if key == "hex" else [self.layout.name_key]
        return [self._columns[each] for each in keys if each]

    def _place(self, key: str) -> int:
        return self._keys.index(key) if key in self._keys else -1

    def _twin(self, key: str) -> str | None:
        """The column before a copy that says the same, give or take a colour's case and #."""
        if key not in self._keys or not self._results:
            return None
        copy = [cell.lower().lstrip("#") for cell in self._columns[key].cells]
        for other in self._keys[: self._place(key)]:
            if _mostly_same(copy, [c.lower().lstrip("#") for c in self._columns[other].cells]):
                return other
        return None


def _mostly_same(copy: Sequence[str], source: Sequence[str]) -> bool:
    same = [a == b for a, b in zip(copy, source, strict=False) if a]
    return bool(same) and sum(same) >= len(same) / 2
