"""Go down a tree, and gather its entries and leaves in order."""

import re
from collections.abc import Iterator
from typing import Any

from colortools.color.parse import PLAIN, is_marked_color, read_color
from colortools.lists import headers
from colortools.lists.cell_kinds import BARE_HEX, are_product_numbers, is_mixed_hex, is_wording
from colortools.lists.context import ReadContext
from colortools.lists.trees import entries
from colortools.lists.trees.design_tokens import ColorToken
from colortools.lists.trees.entries import Found, Path, leaf_text, may_be_color, own_name
from colortools.records.jsontext import RepeatedKeys

_ABOUT = re.compile(r"description|comment|author|version|type|category|group|family|scheme|slug")
_TESTED = 200


class Walker:
    def __init__(self, context: ReadContext) -> None:
        self._counts = context.counts
        # An object with the key that --color-field names is an entry, whatever else it has.
        first = (context.options.color_field or "").rpartition(":")[2].split(",")[0]
        self._color_keys = {first, first.partition(".")[0]} - {""}

    def walk(self, node: Any, path: Path = (), is_keyed: bool = False) -> Iterator[Found]:
        if isinstance(node, list):
            numbers = [""] if len(node) == 1 else map(str, range(len(node)))
            yield from self._members(list(zip(numbers, node, strict=True)), path, False)
        elif self._is_entry(node):
            yield from self._entry(node, path, is_keyed)
        elif isinstance(node, dict):
            title = own_name(node)
            pairs = node.pairs if isinstance(node, RepeatedKeys) else node.items()
            members = [(key, value) for key, value in pairs if title is None or value is not title]
            below = (*path, title) if title and not is_keyed else path
            yield from self._members(members, below, True)

    def _is_entry(self, node: Any) -> bool:
        is_object = isinstance(node, dict)
        return is_object and (not self._color_keys.isdisjoint(node) or entries.is_entry(node))

    def _entry(self, members: dict[str, Any], path: Path, is_keyed: bool) -> list[Found]:
        """Give the entry, and then any colours that it holds under a key such as `shades`."""
        own, held = dict(members), []
        for key, value in members.items():
            is_holder = isinstance(value, list | dict) and entries.is_plain_key(key)
            if is_holder and not entries.is_color(value, key):
                below = path if is_keyed else (*path, own_name(members) or "")
                if found := list(self.walk(value, below, True)):
                    held += found
                    del own[key]
        return [Found(path, own, is_keyed), *held]

    def _members(self, pairs: list[tuple[str, Any]], path: Path, is_keyed: bool) -> Iterator[Found]:
        """Walk the members of an object or a list. What most of them are decides for the rest."""
        values = [value for _, value in pairs]
        if is_keyed and _are_colors([key for key, _ in pairs], needs_proof=True):
            yield from (Found(path, {"hex": key, **_under_code(x)}, False) for key, x in pairs)
            return
        are_entries = list(map(self._is_entry, values))
        if not any(are_entries) and (rows := _as_rows(values, is_keyed)):
            for (key, _), row in zip(pairs, rows, strict=True):
                yield Found((*path, key) if is_keyed else path, row, is_keyed)
            return
        usual_keys = values[are_entries.index(True)].keys() if any(are_entries) else set()
        # Digits alone are hex under a key such as `colors`, or where all the members are alike.
        plain = list(filter(_is_plain, values))
        is_listed = not is_keyed or len(pairs) == 1
        is_announced = is_listed and any(map(entries.tells_of_color, path[-1:]))
        is_even = len(plain) == len(pairs) > bool(path)
        is_even = is_even and not are_product_numbers(list(map(leaf_text, plain[:_TESTED])))
        is_palette = _are_colors(plain, needs_proof=not (is_announced or is_even))
        for (key, value), is_entry in zip(pairs, are_entries, strict=True):
            below = (*path, key) if is_keyed else path
            if is_entry:
                yield from self._entry(value, below, is_keyed)
            elif not _is_plain(value):
                found = list(self.walk(value, below, is_keyed))
                # An object that shares keys with the entries beside it is an entry that has no
                # colour.
                keys = value.keys() if isinstance(value, dict) and "value" not in value else ()
                is_alike = not usual_keys.isdisjoint(keys)
                yield from [Found(below, value, is_keyed)] if is_alike and not found else found
            elif isinstance(value, ColorToken):
                yield Found((*path, key), value, is_keyed)
            elif is_marked_color(text := leaf_text(value)) or (is_palette and _is_leaf(key, text)):
                yield Found((*path, key), text, is_keyed)
            elif usual_keys and not is_keyed:
                yield Found(path, {"name": value}, False)
            elif is_palette:
                self._counts["values that are no colours, passed over"] += 1


def _are_colors(values: list[Any], needs_proof: bool) -> bool:
    """Say whether most of the values are colours.

    With `needs_proof`, numbers alone are not enough, since they may be ids or sizes.
    """
    tested = [value for value in values[:_TESTED] if value not in (None, "")]
    texts = list(map(leaf_text, tested))
    marked = sum(map(entries.is_color, tested))
    likely = marked + sum(map(may_be_color, tested))
    is_proved = marked or (any(map(is_mixed_hex, texts)) and not are_product_numbers(texts))
    is_all = likely == len(tested) and not any(map(str.isalpha, texts)) and not needs_proof
    return likely > 0 and likely >= len(tested) / 2 and bool(is_proved or is_all)


def _as_rows(values: list[Any], is_keyed: bool) -> list[dict[str, Any]]:
    """Give the values as rows of a table if each has words and one colour, and otherwise no rows.

    Such rows are ["Sage", "9caf88"] and {"n": "Sage", "c": "9caf88"}. Objects under keys of their
    own are not rows, since the keys name them.
    """
    if set(map(type, values)) == {list}:
        values = [{f"column_{n}": cell for n, cell in enumerate(row, 1)} for row in values]
    elif is_keyed or set(map(type, values)) != {dict}:
        return []
    tested = values[:_TESTED]
    columns = [[row[key] for row in tested] for key in values[0] if all(key in x for x in tested)]
    others = [column for column in columns if not _are_colors(column, needs_proof=True)]
    words = [sum(isinstance(x, str) and is_wording(x) for x in column) for column in others]
    is_table = len(others) == len(columns) - 1 and max(words, default=0) > len(tested) / 2
    return values if is_table else []


def _under_code(value: Any) -> dict[str, Any]:
    """Make fields of the value under a key that is a hex code: an object, or one or more names."""
    if isinstance(value, list):
        return {"name": value[0] if value else None, "other_names": value[1:]}
    return value if isinstance(value, dict) else {"name": value}


def _is_plain(value: Any) -> bool:
    """Say whether a value is a text, a number, or a list of channels."""
    return not isinstance(value, list | dict) or (isinstance(value, list) and may_be_color(value))


def _is_leaf(key: str, text: str) -> bool:
    """Say whether a text among colours is meant as one. `white` and `#12` are; `inherit` is not."""
    if _ABOUT.fullmatch(headers.header_key(key)):
        return False
    is_meant = text.startswith(("#", "[")) or text in ("", "transparent")
    return bool(is_meant or BARE_HEX.fullmatch(text) or read_color(text, PLAIN))
