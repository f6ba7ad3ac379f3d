"""Go down a tree, and gather its entries and leaves in order."""

import re
from collections.abc import Iterator
from typing import Any

from colortools.color.parse import is_marked_color, parse_color
from colortools.lists import headers
from colortools.lists.cells import BARE_HEX
from colortools.lists.reading import Reading
from colortools.lists.trees.aliases import Token
from colortools.lists.trees.entries import (
    Found,
    is_color,
    is_entry,
    is_plain_key,
    leaf_text,
    may_be_color,
    own_name,
    tells_of_color,
)
from colortools.lists.trees.siblings import are_colors, as_entries, as_one_object
from colortools.records.jsontext import RepeatedKeys

Path = tuple[str, ...]

_ABOUT = re.compile(r"description|comment|author|version|type|category|group|family|scheme|slug")


class Walker:
    def __init__(self, reading: Reading) -> None:
        self._counts = reading.counts
        # An object with the key that --color-field names is an entry, whatever else it has.
        first = (reading.options.color_field or "").rpartition(":")[2].split(",")[0]
        self._color_keys = {first, first.partition(".")[0]} - {""}

    def walk(self, node: Any, path: Path = (), is_keyed: bool = False) -> Iterator[Found]:
        if isinstance(node, list) and (merged := as_one_object(node)):
            yield from self._members(merged, path, True)
        elif isinstance(node, list):
            numbers = [""] if len(node) == 1 else map(str, range(len(node)))
            yield from self._members(list(zip(numbers, node, strict=True)), path, False)
        elif isinstance(node, dict) and self._is_entry(node):
            yield from self._entry(node, path, is_keyed)
        elif isinstance(node, dict):
            title = own_name(node)
            pairs = node.pairs if isinstance(node, RepeatedKeys) else node.items()
            members = [(key, value) for key, value in pairs if title is None or value is not title]
            yield from self._members(
                members, (*path, title) if title and not is_keyed else path, True
            )

    def _is_entry(self, members: dict[str, Any]) -> bool:
        return not self._color_keys.isdisjoint(members) or is_entry(members)

    def _entry(self, members: dict[str, Any], path: Path, is_keyed: bool) -> Iterator[Found]:
        """And after it any colours that it holds under a key such as `shades`."""
        held = {}
        for key, value in members.items():
            if isinstance(value, list | dict) and is_plain_key(key) and not is_color(value, key):
                below = path if is_keyed else (*path, own_name(members) or "")
                if found := list(self.walk(value, below, True)):
                    held[key] = found
        own = {key: value for key, value in members.items() if key not in held} if held else members
        yield Found(path, own, is_keyed)
        for found in held.values():
            yield from found

    def _members(self, pairs: list[tuple[str, Any]], path: Path, is_keyed: bool) -> Iterator[Found]:
        """Those of an object or a list. What most of them are says how to take the rest."""
        if is_keyed and are_colors([key for key, _ in pairs], needs_proof=True):
            for key, value in pairs:
                yield Found(path, {"hex": key, **_about_a_code(value)}, False)
            return
        are_entries = [isinstance(value, dict) and self._is_entry(value) for _, value in pairs]
        if not any(are_entries) and (rows := as_entries([value for _, value in pairs], is_keyed)):
            for (key, _), row in zip(pairs, rows, strict=True):
                yield Found((*path, key) if is_keyed else path, row, is_keyed)
            return
        plain = [value for _, value in pairs if _is_plain(value)]
        # Digits alone are hex under a key such as `colors`, or where all the members are alike.
        is_announced = not is_keyed and any(map(tells_of_color, path[-1:]))
        is_even = len(plain) == len(pairs) > bool(path)
        is_palette = are_colors(plain, needs_proof=not (is_announced or is_even))
        usual = pairs[are_entries.index(True)][1].keys() if any(are_entries) else set()
        for (key, value), is_one in zip(pairs, are_entries, strict=True):
            below = (*path, key) if is_keyed else path
            if is_one:
                yield from self._entry(value, below, is_keyed)
            elif not _is_plain(value):
                found = list(self.walk(value, below, is_keyed))
                # It has the keys of the entries beside it, and no colour.
                is_alike = isinstance(value, dict) and "value" not in value and usual & value.keys()
                yield from [Found(below, value, is_keyed)] if is_alike and not found else found
            elif isinstance(value, Token):
                yield Found((*path, key), value, is_keyed)
            elif is_marked_color(text := leaf_text(value)) or (is_palette and _is_leaf(key, text)):
                yield Found((*path, key), text, is_keyed)
            elif usual and not is_keyed:
                yield Found(path, {"name": value}, False)
            elif is_palette:
                self._counts["values that are no colours, passed over"] += 1


def _about_a_code(value: Any) -> dict[str, Any]:
    """The fields of what stands under a hex code: an object, a name, or several names."""
    if isinstance(value, list):
        return {"name": value[0] if value else None, "other_names": value[1:]}
    return value if isinstance(value, dict) else {"name": value}


def _is_plain(value: Any) -> bool:
    return not isinstance(value, list | dict) or (isinstance(value, list) and may_be_color(value))


def _is_leaf(key: str, text: str) -> bool:
    """Among colours, `white` is one too, and `#12` a mistake; `inherit` is neither."""
    if _ABOUT.fullmatch(headers.header_key(key)):
        return False
    try:
        return not text or bool(parse_color(text))
    except ValueError:
        return (
            text.startswith(("#", "[")) or text == "transparent" or bool(BARE_HEX.fullmatch(text))
        )
