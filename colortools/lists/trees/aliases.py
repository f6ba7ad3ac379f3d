"""Design tokens as plain values: aliases followed, and tokens that are no colours taken out.

This serves the Design Tokens Community Group's `$value`, and the `value` of Style Dictionary and
Tokens Studio.
"""

import json
import re
from collections import Counter
from typing import Any

from colortools.color.parse import is_marked_color
from colortools.errors import ColortoolsError

_ALIAS = re.compile(r"\{([^{}]+)\}")
_OWN_NOTATION = ("hsl", "hwb", "lab", "lch", "oklab", "oklch")
_KEPT = ("name", "label", "description", "comment")
_ABOUT_A_GROUP = ("$type", "$description", "$extensions", "$extends", "$schema", "$themes")
_NOWHERE = object()
_LONGEST_CHAIN = 100
_MOST_INHERITED = 100_000


class Token(str):
    """A colour token's value as text, empty where it cannot be known, and its other fields."""

    fields: dict[str, Any]


def resolve_tokens(root: Any, counts: Counter[str]) -> Any:
    """A copy of the tree, in which each colour token is a `Token`."""
    return _Resolver(root, counts).copy(root, None)


class _Resolver:
    def __init__(self, root: Any, counts: Counter[str]) -> None:
        self._root, self._counts = root, counts
        self._inherited = 0
        # Tokens Studio keeps tokens in sets, and leaves the set out of an alias.
        sets = root.values() if isinstance(root, dict) else ()
        self._set_of = {key: each for each in sets if isinstance(each, dict) for key in each}

    def copy(self, node: Any, kind: Any, is_inherited: bool = False) -> Any:
        """`kind` is the `$type` of the groups above."""
        self._inherited += is_inherited
        if self._inherited > _MOST_INHERITED:
            raise ColortoolsError("$extends repeats over the limit of 100,000 values; use fewer")
        if isinstance(node, list):
            members = [self.copy(each, kind, is_inherited) for each in node]
            return [each for each in members if each is not _NOWHERE]
        if not isinstance(node, dict):
            value = self._followed(node) if isinstance(node, str) and "{" in node else node
            return value if isinstance(value, str) and is_marked_color(value) else node
        kind = node.get("$type", kind)
        if "$value" in node or "$ref" in node or self._is_older_token(node):
            return self._token(node, kind)
        if isinstance(base := self._target(node.get("$extends")), dict):
            node, is_inherited = _merged(base, node), True
        copied = {
            key: self.copy(member, kind, is_inherited)
            for key, member in node.items()
            if key not in _ABOUT_A_GROUP
        }
        return {key: member for key, member in copied.items() if member is not _NOWHERE}

    def _is_older_token(self, node: dict[str, Any]) -> bool:
        """`value` is a common word, so only an alias or a `type` beside it makes it a token."""
        value = node.get("value")
        is_typed = isinstance(node.get("type"), str) and not node.keys() & {"name", "label"}
        return (isinstance(value, str) and "{" in value) or (value is not None and is_typed)

    def _token(self, node: dict[str, Any], kind: Any) -> Any:
        kind = kind or node.get("type")
        value = self._followed(node)
        text = "" if value is _NOWHERE else self._color_text(value)
        if value is _NOWHERE and "color" in str(node.get("value")):  # an alias into another file
            kind = kind or "color"
        is_computed = "{" in text or "$" in text
        if kind != "color" and not (is_marked_color(text) and not node.get("$type")):
            self._counts["tokens that are no colours, passed over"] += 1
            return _NOWHERE
        if not text or is_computed:
            self._counts["tokens whose alias or formula cannot be followed, read as null"] += 1
        token = Token("" if is_computed else text)
        fields = {key.lstrip("$"): each for key, each in node.items() if isinstance(each, str)}
        token.fields = {key: fields[key] for key in _KEPT if key in fields}
        return token

    def _followed(self, value: Any) -> Any:
        """What a token, an alias or a `$ref` stands for in the end."""
        for _ in range(_LONGEST_CHAIN):
            if isinstance(value, dict) and (key := _value_key(value)):
                value = self._target(value) if key == "$ref" else value[key]
            elif isinstance(value, str) and _ALIAS.fullmatch(value):
                value = self._target(value)
            else:
                return value
        raise ColortoolsError(f"the alias {str(value)[:60]} leads round in a circle; mend it")

    def _target(self, reference: Any) -> Any:
        reference = reference.get("$ref") if isinstance(reference, dict) else reference
        if not isinstance(reference, str):
            return _NOWHERE
        if alias := _ALIAS.fullmatch(reference):
            path = alias[1].split(".")
        else:
            parts = reference.removeprefix("#/").split("/")
            path = [part.replace("~1", "/").replace("~0", "~") for part in parts]
        for start in (self._root, self._set_of.get(path[0])):
            if (found := _at(start, path)) is not _NOWHERE:
                return found
        return _NOWHERE

    def _color_text(self, value: Any) -> str:
        if not isinstance(value, dict):
            return value if isinstance(value, str) else ""
        space, alpha = value.get("colorSpace"), self._followed(value.get("alpha", 1))
        components = self._followed(value.get("components"))
        if not isinstance(components, list) or not isinstance(space, str):
            return f"{value['hex']}" + "00" * (alpha != 1) if "hex" in value else ""
        numbers = [json.dumps(self._followed(each), default=str) for each in components]
        numbers = [number.strip('"').replace("none", "0") for number in numbers]
        if space in ("hsl", "hwb"):
            numbers[1:] = [number + "%" for number in numbers[1:]]
        # `hex` is the author's own nearest sRGB, and exact where the components are rounded.
        if isinstance(value.get("hex"), str) and alpha == 1:
            return str(value["hex"])
        opening = f"{space}(" if space in _OWN_NOTATION else f"color({space} "
        return f"{opening}{' '.join(numbers)} / {alpha})"


def _value_key(members: dict[str, Any]) -> str | None:
    return next((key for key in ("$value", "$ref", "value") if key in members), None)


def _at(node: Any, path: list[str]) -> Any:
    for key in path:
        if isinstance(node, list) and key.isdecimal() and len(key) < 9 and int(key) < len(node):
            node = node[int(key)]
        elif isinstance(node, dict) and key in node:
            node = node[key]
        else:
            return _NOWHERE
    return node


def _merged(base: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """A group with what it inherits. Groups in both are merged, and its own tokens win."""
    merged = {**base, **own}
    for key in base.keys() & own.keys():
        if all(isinstance(each, dict) and not _value_key(each) for each in (base[key], own[key])):
            merged[key] = _merged(base[key], own[key])
    return merged
