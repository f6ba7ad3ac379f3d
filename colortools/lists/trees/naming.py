"""Give a name to each colour that was found in a tree.

A colour that has no name of its own is named by its keys, from the top down. The keys above it make
its group.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from colortools.color.notation import notation_of
from colortools.errors import ColortoolsError
from colortools.lists import headers
from colortools.lists.cell_kinds import is_wording
from colortools.lists.context import ReadContext
from colortools.lists.forms.line_pairs import Splitter
from colortools.lists.layout.columns import SAMPLE_ROWS
from colortools.lists.shapes import Numbered
from colortools.lists.trees import entries
from colortools.lists.trees.design_tokens import ColorToken
from colortools.lists.trees.entries import Found, Path

_SHADE = re.compile(r"[\W\d]*|a\d+|(?:light|dark)(?:er|est)?|base|main|mid|medium", re.IGNORECASE)
_SAMPLE = 300
_NO_LIST = "no list of colours or names is found in it; give another file, or set --input-format"


def named_objects(found: Sequence[Found], context: ReadContext) -> Iterator[Numbered]:
    leaves = [each.value for each in found if isinstance(each.value, str) and each.value]
    notation = notation_of(leaves[:SAMPLE_ROWS])
    levels_of = {path: _levels(path, is_keyed) for path, _, is_keyed in found}
    shared = _shared_levels(list(levels_of.values()))
    for number, (path, value, is_keyed) in enumerate(found, 1):
        levels = levels_of[path]
        keys = " ".join(levels[shared:])
        has_own_level = (is_keyed or isinstance(value, str)) and levels[-1:] == path[-1:]
        group = "/".join(levels[:-1] if has_own_level else levels)
        if isinstance(value, dict):
            members = _named_entry(value, path[-1] if is_keyed and path else "", keys)
            if group:
                members.setdefault("group", group)
            yield number, members
            continue
        fields = dict(value.fields) if isinstance(value, ColorToken) else {}
        name = fields.pop("name", "") or fields.pop("label", "")
        # An index in a list, with no key above it, does not make a name.
        name = name or (keys if is_keyed or _has_letters(keys) else "")
        for _, record in context.swatch(number, name, value, notation, group):
            yield number, record | fields


def _named_entry(members: dict[str, Any], key: str, keys: str) -> dict[str, Any]:
    """Name an entry by the `keys` from the top down to it, unless it has a name of its own.

    `key` is the last of those keys, or is empty if other entries share it.
    """
    own = entries.own_name(members)
    # A number alone needs the keys too: in {"red": [{"name": "100"}]} the name is "red 100".
    if own is not None and own.isdecimal() and keys and not key:
        return {**members, "name": f"{keys} {own}"}
    # Beside a key that reads as a name, `fs_name` or `brand_name` is not the colour's.
    has_own = any(map(_is_name_key, members)) if is_wording(key) else own is not None
    if (has_own and own is not None) or not keys or _has_name_within(members, key):
        return {"key": key, **members} if key else dict(members)
    shade = [value for name, value in members.items() if name in ("shade", "step", "weight")]
    return {"name": " ".join(map(str, [keys, *shade[:1]])), **members}


def _is_name_key(key: str) -> bool:
    first_word = "".join(headers.header_words(key.removeprefix("display"))[:1])
    return headers.role(key) in headers.SURELY_NAMING or headers.speaks_of_name(first_word)


def _has_name_within(members: dict[str, Any], key: str) -> bool:
    """Say whether an entry holds its name, as {"name": {"en": ...}} and {"color": "Sage"} do.

    Where the entry's `key` is a number, any words count as its name.
    """
    for inner, value in members.items():
        is_object = isinstance(value, dict) and not entries.is_color(value, "hex")
        if is_object and headers.speaks_of_name(inner):
            return True
        is_worded = isinstance(value, str) and is_wording(value) and not entries.may_be_color(value)
        if is_worded and (headers.role(inner) == "name or color" or not _has_letters(key)):
            return headers.role(inner) != "hex"
    return False


def _levels(path: Path, is_keyed: bool) -> Path:
    """Drop keys such as `colors` and `DEFAULT` from a path, unless one is a colour's only key."""
    levels = tuple(key for key in path if not entries.is_plain_key(key))
    return levels or (path[-1:] if is_keyed else ())


def _shared_levels(paths: list[Path]) -> int:
    """Count the keys from the top that all colours share, which their names can leave out.

    `blue` is not counted where only a shade such as `100` or `dark` follows it.
    """
    count = 0
    while paths and all(len(path) > count + 1 and path[count] == paths[0][count] for path in paths):
        count += 1
    if count and all(len(path) == count + 1 and _SHADE.fullmatch(path[-1]) for path in paths):
        return count - 1
    return count


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def names_alone(node: Any, path: Path = ()) -> list[Found]:
    """Find the names in a tree that has no colours, or the objects that have a name."""
    if isinstance(node, list):
        named = list(_color_names(node))
        if named and not any(each is named[0] for each in node):
            node = named
        return [Found(path, members, False) for members in _as_objects(node)]
    if not isinstance(node, dict):
        raise ColortoolsError(_NO_LIST)
    if all(isinstance(x, dict) and entries.own_name(x) is not None for x in node.values()):
        return [Found(path, {"key": key, **value}, False) for key, value in node.items()]
    if keys := _keys_of_lists(node):
        paths = {key: (*path, key) if len(keys) > 1 else path for key in keys}
        return [each for key in keys for each in names_alone(node[key], paths[key])]
    # An object whose keys all have digits maps codes to names.
    if len(node) > 1 and all(re.search(r"\d", key) for key in node):
        return [Found(path, {"key": key, "name": name}, False) for key, name in node.items()]
    # A single record may hold one object. A tree with more is taken for a file of settings.
    if sum(isinstance(value, dict) for value in node.values()) > _is_record(node):
        raise ColortoolsError(_NO_LIST)
    return [Found(path, node, False)]


def _as_objects(values: list[Any]) -> list[dict[str, Any]]:
    """Make an object of each text, which is a name, or a name and a colour: "Sage #9caf88"."""
    splitter = Splitter([value.strip() for value in values[:_SAMPLE] if isinstance(value, str)])
    objects = []
    for value in values:
        if splitter.is_paired and isinstance(value, str):
            objects.append(dict(zip(("name", "hex"), splitter.split(value.strip()), strict=True)))
        else:
            objects.append(value if isinstance(value, dict) else {"name": value})
    return objects


def _is_record(node: dict[str, Any]) -> bool:
    return entries.own_name(node) is not None or any(type(v) in (int, float) for v in node.values())


def _color_names(node: Any) -> Iterator[dict[str, Any]]:
    """Find the objects at any depth, such as a product's variants, with words under `color`."""
    if isinstance(node, dict) and any(
        isinstance(value, str) and headers.role(key) in ("color name", "name or color")
        for key, value in node.items()
    ):
        yield node
    elif isinstance(node, list | dict):
        for member in node.values() if isinstance(node, dict) else node:
            yield from _color_names(member)


def _keys_of_lists(node: dict[str, Any]) -> list[str]:
    """Find the keys under which names may stand. An object that is one record has none."""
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
