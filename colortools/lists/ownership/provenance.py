"""The header of a table's last column, which lists our columns and says which ones were read.

    colortools (name from: Paint) (color from: R G B) (copies: name hex) (ct-score: words ...)

Headers are escaped as in a web address, so that the text holds no separator and needs no quotes.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Self
from urllib.parse import quote_plus, unquote_plus

from colortools.records.record import Owner

# The owner of `name` and `hex`, where those repeat what was read from other columns.
COPY = Owner("copies")
# What stands for the colour's columns after --color-field none.
NO_COLOR = "none"

_CLAUSE = r" \(([^():]+):((?: [^ ()]+)*)\)"
_HEADER = re.compile(rf"colortools(?:{_CLAUSE})+")
_ENCODING = re.compile(rb"colortools (?:\([^()]*\) )*\(encoding: ([\w-]+)\)")
_SOURCES = {
    "name from": "name",
    "color from": "color",
    "color as": "model",
    "option": "option",
    "encoding": "encoding",
}


@dataclass(frozen=True)
class Provenance:
    """A table's record. A source is empty where the next run is to find it anew.

    `model` is how the colour's columns were read, such as "hsl". `option` is that of a shop.
    `encoding` is given for a table that is not in Unicode, as our columns may mislead its guess.
    """

    name: tuple[str, ...] = ()
    color: tuple[str, ...] = ()
    model: tuple[str, ...] = ()
    option: tuple[str, ...] = ()
    encoding: tuple[str, ...] = ()
    columns: Mapping[str, Owner] = field(default_factory=dict)

    @classmethod
    @lru_cache(maxsize=64)
    def parse(cls, header: str) -> Self | None:
        """Returns None for any other header, and for one that was cut short or damaged."""
        if not _HEADER.fullmatch(header.strip()):
            return None
        sources, columns = {}, {}
        for label, text in re.findall(_CLAUSE, header):
            words = tuple(map(unquote_plus, text.split()))
            if label in _SOURCES:
                sources[_SOURCES[label]] = words
            elif label == COPY.tool or label.startswith("ct-"):
                tool, _, prefix = label.removeprefix("ct-").partition(" ")
                columns.update(dict.fromkeys(words, Owner(tool, unquote_plus(prefix))))
        return cls(**sources, columns=columns)

    @property
    def header(self) -> str:
        clauses = {label: getattr(self, source) for label, source in _SOURCES.items()}
        for owner, keys in self._by_owner().items():
            label = owner.tool if owner == COPY else f"ct-{owner.tool} {_escaped([owner.prefix])}"
            clauses[label.strip()] = keys
        filled = (f"({label}: {_escaped(words)})" for label, words in clauses.items() if words)
        return " ".join(["colortools", *filled])

    @property
    def listed(self) -> list[str]:
        """Our columns in the order of the header, which is also the order of their marks."""
        return [key for keys in self._by_owner().values() for key in keys]

    def with_sources_renamed(self, renamed: Mapping[str, str]) -> Self:
        name, color = (tuple(renamed.get(x, x) for x in keys) for keys in (self.name, self.color))
        return replace(self, name=name, color=color)

    def _by_owner(self) -> dict[Owner, list[str]]:
        groups: dict[Owner, list[str]] = {}
        for key, owner in self.columns.items():
            groups.setdefault(owner, []).append(key)
        return groups


def find_provenance(headers: Sequence[str]) -> tuple[int, Provenance] | None:
    """Find the place of the record among a table's headers, and read it. The last one counts."""
    for place in reversed(range(len(headers))):
        if headers[place].startswith("colortools (") and (
            found := Provenance.parse(headers[place])
        ):
            return place, found
    return None


def recorded_encoding(start: bytes) -> str | None:
    """Find the encoding that a record names in the first bytes of a table."""
    found = _ENCODING.search(start)
    return found[1].decode() if found else None


def _escaped(words: Iterable[str]) -> str:
    """Letters of any script stay as they are, so that a person can read them."""
    return " ".join(re.sub(r"[^\w.-]", lambda sign: quote_plus(sign[0]), word) for word in words)
