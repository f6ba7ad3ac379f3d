"""Trees that are not walked for colours: tables in disguise, and lists of names alone."""

import re
from collections.abc import Iterator
from typing import Any

from colortools.errors import ColortoolsError
from colortools.lists import headers
from colortools.lists.forms.line_pairs import Splitter
from colortools.lists.trees.entries import Found, is_color, is_entry, own_name

_SAMPLE = 300
_NO_LIST = "no list of colours or names is found in it; give another file, or set --input-format"


def as_table(node: Any) -> list[list[Any]] | None:
    """The rows of a list of rows or of an object of columns, perhaps under one key."""
    if isinstance(node, list):
        is_rows = bool(node) and all(isinstance(row, list) for row in node)
        cells = [cell for row in node[:50] for cell in row] if is_rows else []
        has_words = any(isinstance(cell, str) and not is_color(cell, "hex") for cell in cells)
        is_flat = not any(isinstance(_flattened(cell), dict) for cell in cells)
        return [list(map(_flattened, row)) for row in node] if has_words and is_flat else None
    if not isinstance(node, dict):
        return None
    inner = {key: value for key, value in node.items() if isinstance(value, list | dict)}
    columns = {k: list(v.values()) if isinstance(v, dict) else v for k, v in inner.items()}
    names = [
        column for key, column in columns.items() if headers.role(key) in headers.SURELY_NAMING
    ]
    is_even = len(columns) == len(node) > 1 and len(set(map(len, columns.values()))) == 1
    if is_even and names and all(isinstance(name, str | None) for name in names[0]):
        return [list(columns), *map(list, zip(*columns.values(), strict=True))]
    lists = [value for value in inner.values() if isinstance(value, list)]
    return as_table(lists[0]) if len(lists) == len(inner) == 1 and not is_entry(node) else None


def without_colors(node: Any, path: tuple[str, ...] = ()) -> list[Found]:
    """Names, or objects that have one."""
    if isinstance(node, list):
        named = list(_color_names(node))
        if named and not any(each is named[0] for each in node):
            node = named
        return [Found(path, members, False) for members in _as_objects(node)]
    if not isinstance(node, dict):
        raise ColortoolsError(_NO_LIST)
    if all(isinstance(value, dict) and own_name(value) is not None for value in node.values()):
        return [Found(path, {"key": key, **value}, False) for key, value in node.items()]
    if keys := _keys_of_lists(node):
        paths = {key: (*path, key) if len(keys) > 1 else path for key in keys}
        return [each for key in keys for each in without_colors(node[key], paths[key])]
    if len(node) > 1 and all(re.search(r"\d", key) for key in node):  # from codes to names
        return [Found(path, {"key": key, "name": name}, False) for key, name in node.items()]
    # One record may have an object in it. Settings have several.
    if sum(isinstance(value, dict) for value in node.values()) > _is_record(node):
        raise ColortoolsError(_NO_LIST)
    return [Found(path, node, False)]


def _as_objects(values: list[Any]) -> list[dict[str, Any]]:
    """A text is a name, or as in a list of lines a name and its colour: "Sage #9caf88"."""
    splitter = Splitter([value.strip() for value in values[:_SAMPLE] if isinstance(value, str)])

    def as_object(value: Any) -> dict[str, Any]:
        if splitter.is_paired and isinstance(value, str):
            return dict(zip(("name", "hex"), splitter.split(value.strip()), strict=True))
        return value if isinstance(value, dict) else {"name": value}

    return list(map(as_object, values))


def _flattened(cell: Any) -> Any:
    """{"r": 1, "g": 2, "b": 3} in a row is a cell like [1, 2, 3]."""
    is_rgb = isinstance(cell, dict) and "".join(cell).lower() in ("rgb", "rgba")
    return list(cell.values()) if is_rgb else cell


def _is_record(node: dict[str, Any]) -> bool:
    return own_name(node) is not None or any(type(v) in (int, float) for v in node.values())


def _color_names(node: Any) -> Iterator[dict[str, Any]]:
    """The objects at any depth, such as a product's variants, with words under `color`."""
    if isinstance(node, dict) and any(
        isinstance(value, str) and headers.role(key) in ("color name", "name or color")
        for key, value in node.items()
    ):
        yield node
    elif isinstance(node, list | dict):
        for member in node.values() if isinstance(node, dict) else node:
            yield from _color_names(member)


def _keys_of_lists(node: dict[str, Any]) -> list[str]:
    """None where the object is one record. Several only where they are all that it has."""
    inner = [key for key, value in node.items() if isinstance(value, list | dict) and value]
    lists = [key for key in inner if isinstance(node[key], list)]
    headed = [key for key in lists if headers.role(key) in headers.NAMING]
    of_objects = [key for key in lists if isinstance(node[key][0], dict) and len(inner) == 1]
    keys = headed or of_objects or ([] if _is_record(node) else inner)
    if len(keys) > 1 and not len(keys) == len(lists) == len(node):
        shown = ", ".join(map(repr, keys[:12]))
        raise ColortoolsError(
            f"it has no colours, and several keys could hold names: {shown}; pipe in one with jq"
        )
    return keys
