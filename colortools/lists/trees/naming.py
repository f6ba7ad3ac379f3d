"""A colour's name is its own, or else its keys from the top down. Those above it are its group."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from colortools.color.notation import notation_of
from colortools.lists import headers
from colortools.lists.cells import is_wording
from colortools.lists.layout.columns import SAMPLE_ROWS
from colortools.lists.reading import Numbered, Reading
from colortools.lists.trees.aliases import Token
from colortools.lists.trees.entries import Found, is_color, is_plain_key, may_be_color, own_name

_SHADE = re.compile(r"[\W\d]*|a\d+|(?:light|dark)(?:er|est)?|base|main|mid|medium", re.IGNORECASE)


def named_objects(found: Sequence[Found], reading: Reading) -> Iterator[Numbered]:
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
        fields = dict(value.fields) if isinstance(value, Token) else {}
        name = fields.pop("name", "") or fields.pop("label", "")
        # A place in a list, with no key above it, is no name.
        name = name or (keys if is_keyed or _has_letters(keys) else "")
        for _, record in reading.swatch(number, name, value, notation, group):
            yield number, record | fields


def _named_entry(members: dict[str, Any], key: str, keys: str) -> dict[str, Any]:
    """A copy. Where it has a name within, the layout finds that as in any table."""
    own = own_name(members)
    if own is not None and own.isdecimal() and keys and not key:  # {"red": [{"name": "100"}]}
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
    """As in {"name": {"en": ...}} and {"color": "Sage"}, or any words if the key is a number."""
    for inner, value in members.items():
        is_worded = isinstance(value, str) and is_wording(value) and not may_be_color(value)
        if headers.speaks_of_name(inner) and isinstance(value, dict) and not is_color(value, "hex"):
            return True
        if is_worded and (headers.role(inner) == "name or color" or not _has_letters(key)):
            return headers.role(inner) != "hex"
    return False


def _levels(path: tuple[str, ...], is_keyed: bool) -> tuple[str, ...]:
    """Without keys such as `colors` and `DEFAULT`, unless that is a colour's only key."""
    levels = tuple(key for key in path if not is_plain_key(key))
    return levels or (path[-1:] if is_keyed else ())


def _shared_levels(paths: list[tuple[str, ...]]) -> int:
    """How many keys from the top all colours share. `blue` stays before `100` or `dark`."""
    count = 0
    while paths and all(len(path) > count + 1 and path[count] == paths[0][count] for path in paths):
        count += 1
    if count and all(len(path) == count + 1 and _SHADE.fullmatch(path[-1]) for path in paths):
        return count - 1
    return count


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))
