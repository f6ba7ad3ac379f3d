"""Design tokens as plain values: aliases followed, and tokens that are no colours taken out.

This serves the Design Tokens Community Group's format (2025.10), with `$value`, and the `value` of
Style Dictionary and Tokens Studio.
"""

import json
import re
from collections import Counter
from typing import Any
from urllib.parse import unquote

from colortools.color.parse import PLAIN, is_marked_color, read_color
from colortools.errors import ColortoolsError
from colortools.lists.layout.colors import is_close
from colortools.lists.shapes import UnknownColor
from colortools.lists.trees.token_sets import TokenSets

_ALIAS = re.compile(r"\{([^{}]+)\}")
_OWN_NOTATION = ("hsl", "hwb", "lab", "lch", "oklab", "oklch")
_VALUE_KEYS = ("$value", "$ref", "value")
_KEPT = ("name", "label", "description", "comment")
_OF_AN_OLDER_TOKEN = {"value", "description", "comment", "attributes", "themeable", "$extensions"}
_ABOUT_A_GROUP = ("$type", "$description", "$deprecated", "$extensions", "$schema", "$themes")
_LONGEST_CHAIN = 100
_MOST_INHERITED = 100_000


class ColorToken(str):
    """A colour token's value as text, and its other fields.

    `node` is the token in the file's own tree, or None if it is inherited.
    """

    fields: dict[str, Any]
    node: dict[str, Any] | None


class UnknownToken(ColorToken, UnknownColor):
    """A colour token whose alias or formula cannot be followed."""


def resolve_tokens(root: Any, counts: Counter[str]) -> Any:
    """Copy the tree, with each colour token as a `ColorToken` and other tokens left out."""
    return _Resolver(root, counts).copy(root, root, None)


class _Resolver:
    def __init__(self, root: Any, counts: Counter[str]) -> None:
        self._root, self._counts = root, counts
        self._inherited = 0
        self._sets = TokenSets(root)
        # `_home` is the top-level key of the part that is being copied, which may name a token set.
        self._home = ""

    def copy(self, node: Any, own: Any, kind: Any) -> Any:
        """Copy a node with its tokens resolved. A token that is no colour gives `...`.

        `own` is the node without what it inherits, and `kind` is the `$type` of the groups above
        it.
        """
        if isinstance(node, list):
            members = (self.copy(member, own and member, kind) for member in node)
            return [member for member in members if member is not ...]
        if not isinstance(node, dict):
            value = self._value(node)[0] if isinstance(node, str) and "{" in node else node
            return value if isinstance(value, str) and is_marked_color(value) else node
        is_root = node is self._root
        node = self._extended(node, kind)
        kind = node.get("$type", kind)
        if "$value" in node or "$ref" in node or _is_older_token(node):
            return self._token(node, own, kind)
        copied = {}
        for key, member in node.items():
            if is_root:
                self._home = key
            if key not in _ABOUT_A_GROUP:
                copied[key] = self.copy(
                    member, own.get(key) if isinstance(own, dict) else None, kind
                )
        return {key: member for key, member in copied.items() if member is not ...}

    def _extended(self, node: dict[str, Any], kind: Any) -> dict[str, Any]:
        """Give a group with all that it inherits, by `$extends` or by a `$ref` to a group."""
        key = "$extends" if "$extends" in node else "$ref"
        if key not in node:
            return node
        base, base_kind = self._target(node[key])
        if key == "$extends" and not isinstance(base, dict):
            raise ColortoolsError(
                f"$extends names {node[key]!s:.60}, which is no group of this file; join the files"
            )
        if key == "$ref" and not _is_group(base):
            return node
        self._inherited += len(base) + 1
        if self._inherited > _MOST_INHERITED:
            raise ColortoolsError("$extends repeats over the limit of 100,000 values; use fewer")
        own = {name: member for name, member in node.items() if name != key}
        return self._merged({"$type": base_kind or kind, **base}, own)

    def _merged(self, base: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
        """Merge a group into its base, at every depth. The group's own tokens win."""
        merged = {**base, **own}
        for key in base.keys() & own.keys():
            if _is_group(base[key]) and _is_group(own[key]):
                both = (self._extended(each[key], merged.get("$type")) for each in (base, own))
                merged[key] = self._merged(*both)
        return merged

    def _token(self, node: dict[str, Any], own: Any, kind: Any) -> Any:
        value, kind_of_target = self._value(node)
        text = self._color_text(value)
        kind = node.get("$type") or kind_of_target or kind or node.get("type")
        # An alias into another file has no known type, so the word "color" in the token decides.
        if value is None and not kind and "color" in str(node):
            kind = "color"
        if kind != "color" and not (is_marked_color(text) and not node.get("$type")):
            self._counts["tokens that are no colours, passed over"] += 1
            return ...
        # Tokens Studio keeps a change to a colour, such as lighten, apart from its value.
        is_modified = "'modify':" in str(node.get("$extensions"))
        is_known = text and "{" not in text and "$" not in text and not is_modified
        given = node.get("$value") or node.get("$ref") or node.get("value")
        token = ColorToken(text) if is_known else UnknownToken(given)
        fields = {key.lstrip("$"): each for key, each in node.items() if isinstance(each, str)}
        token.fields = {key: fields[key] for key in _KEPT if key in fields}
        token.node = own
        return token

    def _value(self, value: Any) -> tuple[Any, Any]:
        """Follow a token, an alias or a `$ref` to its final value. Give that, and its type."""
        kind, start = None, value
        for _ in range(_LONGEST_CHAIN):
            key = next((k for k in _VALUE_KEYS if isinstance(value, dict) and k in value), None)
            if key in ("$value", "value"):
                value = value[key]
            elif key or (isinstance(value, str) and _ALIAS.fullmatch(value)):
                value, found = self._target(value)
                kind = kind or (found if value is not None else None)
            else:
                return value, kind
        # An alias that leaves out its set may mean a token of the same name in another file.
        if any(alias.partition(".")[0] not in self._root for alias in _ALIAS.findall(str(start))):
            return None, None
        raise ColortoolsError(f"the alias {str(value)[:60]} leads round in a circle; mend it")

    def _target(self, reference: Any) -> tuple[Any, Any]:
        """Find the node that an alias or a JSON pointer names, and its type. Both may be None."""
        reference = str(reference.get("$ref") if isinstance(reference, dict) else reference)
        if alias := _ALIAS.fullmatch(reference):
            path = alias[1].split(".")
        else:
            parts = unquote(reference).removeprefix("#/").split("/")
            path = [part.replace("~1", "/").replace("~0", "~") for part in parts]
        is_in_root = not isinstance(self._root, dict) or path[0] in self._root
        node, kind = self._root, None
        if self._sets.are_declared or not is_in_root:
            node = self._sets.defining(path, self._home) or self._root
        for key in path:
            if isinstance(node, dict):
                kind, node = node.get("$type", kind), node.get(key)
            elif isinstance(node, list) and key in map(str, range(len(node))):
                node = node[int(key)]
            else:
                return None, None
            node = self._extended(node, kind) if isinstance(node, dict) else node
        return node, node.get("$type", kind) if isinstance(node, dict) else kind

    def _color_text(self, value: Any) -> str:
        if not isinstance(value, dict):
            return value if isinstance(value, str) else ""
        space, alpha = value.get("colorSpace"), self._value(value.get("alpha", 1))[0]
        components = self._value(value.get("components"))[0]
        fallback = value["hex"] if isinstance(value.get("hex"), str) and alpha == 1 else ""
        if not isinstance(components, list) or not isinstance(space, str):
            return str(fallback)
        numbers = [json.dumps(self._value(each)[0], default=str) for each in components]
        numbers = [number.strip('"').replace("none", "0") for number in numbers]
        if space in ("hsl", "hwb"):
            numbers[1:] = [number + "%" for number in numbers[1:]]
        opening = f"{space}(" if space in _OWN_NOTATION else f"color({space} "
        text = f"{opening}{' '.join(numbers)} / {alpha})"
        # `hex` is the author's nearest sRGB, and exact where the components are rounded. But it may
        # have been forgotten when they were edited.
        codes = (read_color(each, PLAIN) or "" for each in (text, fallback))
        return fallback if fallback and (space != "srgb" or is_close(*codes)) else text


def _is_older_token(node: dict[str, Any]) -> bool:
    """Say whether an object is a token in the older format, with `value` for `$value`.

    `value` is a common key, so the object must also have an alias, a `type`, or a colour and little
    else.
    """
    value = node.get("value")
    if isinstance(node.get("type"), str) and not node.keys() & {"name", "label"}:
        return value is not None
    is_alone = node.keys() <= _OF_AN_OLDER_TOKEN
    return isinstance(value, str) and ("{" in value or (is_alone and is_marked_color(value)))


def _is_group(node: Any) -> bool:
    """Say whether a node holds tokens. A token's value may be an object too, but holds none."""
    if not isinstance(node, dict) or "$value" in node or _is_older_token(node):
        return False
    return "$extends" in node or any(
        isinstance(each, dict) and ("$value" in each or _is_older_token(each) or _is_group(each))
        for each in node.values()
    )
