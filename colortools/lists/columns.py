"""Choose a list's name and colour columns from a sample of its rows, or refuse to guess."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from colortools.color.parse import LABELLED_CHANNELS, parse_channels, parse_color
from colortools.errors import ColortoolsError
from colortools.lists import headers
from colortools.lists.options import ReadOptions

_CODE = re.compile(r"[A-Za-z]{0,4}[\s#_.-]*\d[\dA-Z\s_./-]*[a-z]?|[A-Z\d_./-]*\d[A-Z\d_./-]*")
_SHORT_HEX = re.compile(r"[0-9a-fA-F]{3}")
_UNTIDY_HEX = re.compile(r"\W{0,3}# ?[0-9a-fA-F]{6}\W{0,3}")
_MOST_SHOWN = 12


@dataclass(frozen=True)
class Columns:
    """Zero-based positions. `color` has one column, r,g,b and perhaps alpha, or none."""

    name: int | None
    color: tuple[int, ...] = ()
    short_hex: bool = False

    def read_color(self, cells: Sequence[str]) -> str | None:
        """Raises ValueError, or its subclass TranslucentColor."""
        if len(self.color) == 1:
            text = cells[self.color[0]]
            return parse_color(text, short_hex=self.short_hex) if text.strip() else None
        channels = [cells[index] for index in self.color]
        return parse_channels(channels) if "".join(channels[:3]).strip() else None


def choose_columns(
    header: Sequence[str] | None, rows: Sequence[Sequence[str]], options: ReadOptions
) -> Columns:
    """`rows` all have the same width, and there is at least one."""
    sample = _Sample(header, rows)
    name = sample.find(options.name_field, "--name-field") if options.name_field else None
    if options.color_field:
        color = sample.find_color(options.color_field)
        candidates = [color]
    else:
        ranked = sample.color_candidates(name)
        candidates = [candidate for rank in ranked for candidate in rank]
        color = sample.only_color(next((rank for rank in ranked if rank), []))
    if name is None:
        name = sample.only_name({index for candidate in candidates for index in candidate}, options)
    return sample.columns(name, color)


class _Sample:
    def __init__(self, header: Sequence[str] | None, rows: Sequence[Sequence[str]]) -> None:
        self.header, self.rows = header, rows
        self.indices = range(len(rows[0]))
        self.keys = [headers.header_key(cell) for cell in _as_typed(header or [""] * len(rows[0]))]
        self.values = [[cell for row in rows if (cell := row[i].strip())] for i in self.indices]

    def label(self, *indices: int) -> str:
        if self.header:
            return repr(",".join(self.header[index] for index in indices))
        example = ",".join(self.rows[0][index].strip() for index in indices)[:24]
        return f"{','.join(str(index + 1) for index in indices)} ({example!r})"

    def listing(self, indices: Sequence[int]) -> str:
        more = ", ..." if len(indices) > _MOST_SHOWN else ""
        return ", ".join(self.label(index) for index in indices[:_MOST_SHOWN]) + more

    def share(self, index: int, test: Callable[[str], object]) -> float:
        values = self.values[index]
        return sum(bool(test(value)) for value in values) / len(values) if values else 0.0

    def find(self, field: str, flag: str) -> int:
        if self.header and field in self.header:
            return self.header.index(field)
        key = headers.header_key(field)
        if key and self.keys.count(key) == 1:
            return self.keys.index(key)
        if field.isdecimal() and int(field) - 1 in self.indices:
            return int(field) - 1
        raise ColortoolsError(
            f"no column {field!r} for {flag}; the columns are {self.listing(self.indices)}"
        )

    def find_color(self, field: str) -> tuple[int, ...]:
        several = field.count(",") == 2 and field not in (self.header or ())
        parts = field.split(",") if several else [field]
        return tuple(self.find(part.strip(), "--color-field") for part in parts)

    def columns(self, name: int | None, color: tuple[int, ...]) -> Columns:
        bare = [v for v in self.values[color[0]] if v[0] != "#"] if len(color) == 1 else []
        return Columns(name, color, bool(bare) and all(map(_SHORT_HEX.fullmatch, bare)))

    def color_candidates(self, name: int | None) -> list[list[tuple[int, ...]]]:
        """Columns that may hold the colour, in ranks from the surest evidence down."""
        ranks: list[list[tuple[int, ...]]] = [[], [], [], [], []]
        for index in self.indices:
            rank = self._color_rank(index) if index != name else None
            if rank is not None:
                ranks[rank].append((index,))
        if self.header:
            ranks[1] += headers.channel_columns(self.header)
        else:
            is_byte = [self.share(index, headers.BYTE.fullmatch) > 0.8 for index in self.indices]
            ranks[2] += [(i, i + 1, i + 2) for i in self.indices[:-2] if all(is_byte[i : i + 3])]
        return ranks

    def _color_rank(self, index: int) -> int | None:
        key, values = self.keys[index], self.values[index]
        if key in headers.NAME_HEADERS or key in ("sku", "id", "otherhex", "othercolor"):
            return None
        if key.startswith("source") or key.endswith("estimate"):
            return None
        if not values:
            return 4 if headers.says_color(key) or key in headers.EITHER_HEADERS else None
        if key == "hex":
            return 0
        marked = self.share(index, _is_meant_as_color)
        bare = self.share(index, headers.BARE_HEX.fullmatch)
        triples = self.share(index, headers.TRIPLE.fullmatch)
        digits = self.share(index, re.compile(r"[\d.,E+]+").fullmatch)
        short = self.share(index, _SHORT_HEX.fullmatch) == 1
        if key in headers.EITHER_HEADERS and (marked or bare + triples + digits >= 0.5 or short):
            return 1
        if headers.says_color(key) or marked >= 0.5:
            return 1
        mixed = self.share(index, re.compile(r"(?=.*[a-fA-F])(?=.*\d)\w+").fullmatch)
        if bare >= 0.5 and self.share(index, re.compile(r"[A-Za-z]+").fullmatch) < 1:
            if mixed:
                return 2
            # Under a header that does not speak of colour, six digits are a product number.
            return 3 if not self.header or re.search("color|value|farb", key) else None
        if bare == 1 and len(self.indices) > 1:
            return 3
        if not self.header and len(self.indices) > 1:
            lettered = self.share(index, re.compile(r"[A-Z]\d\d|\d+").fullmatch) < 1
            if triples >= 0.8 or (short and mixed and lettered):
                return 3
        return None

    def only_color(self, candidates: list[tuple[int, ...]]) -> tuple[int, ...]:
        if len(candidates) > 1:
            readers = [self.columns(None, candidate) for candidate in candidates]
            for row in self.rows:
                if len({_color_or_none(reader, row) for reader in readers} - {None}) > 1:
                    shown = ", ".join(self.label(*each) for each in candidates[:_MOST_SHOWN])
                    raise ColortoolsError(
                        f"several columns could be the colour: {shown}; choose with --color-field"
                        " (and the name with --name-field)"
                    )
            return max(
                readers, key=lambda r: sum(bool(_color_or_none(r, row)) for row in self.rows)
            ).color
        return candidates[0] if candidates else ()

    def only_name(self, colors: set[int], options: ReadOptions) -> int | None:
        free = [index for index in self.indices if index not in colors]
        named = [index for index in free if self.keys[index] in headers.NAME_HEADERS]
        named += [i for i in free if self.keys[i] in headers.EITHER_HEADERS and self.values[i]]
        if self.header and {"name", "hex"} <= set(self.header):
            own = self.header.index("name")
            # Our own CSV has both, after any column that --name-field chose.
            if own > min(named) or len(named) == 1:
                return own
        if not named:
            texts = [i for i in free if self.share(i, _is_wording) >= 0.5]
            varied = [index for index in texts if not self._few_values(index)] or texts
            varied = [index for index in varied if not self._is_slug(index)] or varied
            titled = [i for i in varied if self.keys[i].endswith(("name", "label", "title"))]
            named = titled or varied
            if not named and not self.header and len(free) == 1:
                named = free
        if len({tuple(self.values[index]) for index in named}) == 1:
            return named[0]
        if not options.need_name:
            return None
        if named:
            raise ColortoolsError(
                f"several columns could be the name: {self.listing(named)}; "
                "choose with --name-field"
            )
        raise ColortoolsError(
            f"no column of names among {self.listing(self.indices)}; choose with --name-field"
        )

    def _is_slug(self, index: int) -> bool:
        """Identifiers such as alice_blue."""
        values = "".join(self.values[index])
        return "_" in values and " " not in values

    def _few_values(self, index: int) -> bool:
        distinct = len(set(self.values[index]))
        return len(self.rows) > 1 and distinct <= max(1, min(12, len(self.rows) / 3))


def _is_meant_as_color(cell: str) -> bool:
    return headers.is_marked_color(cell) or any(
        form.fullmatch(cell) for form in (_UNTIDY_HEX, LABELLED_CHANNELS)
    )


def _as_typed(header: Sequence[str]) -> list[str]:
    """Without the position that makes a repeated header unique, so that both copies compete."""
    stems = [cell.removesuffix(f"_{position}") for position, cell in enumerate(header, 1)]
    known = set(header)
    return [stem if stem in known else cell for stem, cell in zip(stems, header, strict=True)]


def _is_wording(cell: str) -> bool:
    return (
        any(map(str.isalpha, cell))
        and not _CODE.fullmatch(cell[:40])
        and not cell.startswith(("http://", "https://", "[", "{"))
        and cell not in ("true", "false")
    )


def _color_or_none(columns: Columns, row: Sequence[str]) -> str | None:
    try:
        return columns.read_color(row)
    except ValueError:
        return None
