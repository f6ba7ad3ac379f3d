"""Tell whether one value of a tree is a colour, an entry, or neither."""

import re
from typing import Any, NamedTuple

from colortools.color.parse import is_marked_color, split_numbers
from colortools.lists import headers
from colortools.lists.cell_kinds import BARE_HEX, NUMBER
from colortools.lists.trees.design_tokens import ColorToken
from colortools.records.jsontext import cell_text

# A path is the keys from the top of a tree down to a value.
Path = tuple[str, ...]

_PLAIN_KEY = re.compile(
    r"colors?|palettes?|swatch(?:es)?|shades|tints|tokens|themes?|extend|data|items|list|values?"
    r"|default|root|children|variants|props|hex|"
)


class Found(NamedTuple):
    """An entry or a leaf's text, and its path. With `is_keyed`, the path ends in its own key."""

    path: Path
    value: dict[str, Any] | str
    is_keyed: bool


def is_plain_key(key: str) -> bool:
    """Say whether a key, like `colors` or `DEFAULT`, tells nothing of the colour under it."""
    return bool(_PLAIN_KEY.fullmatch(key.lower().lstrip("$").replace("colour", "color")))


def own_name(members: dict[str, Any]) -> str | None:
    """Give the text under an object's key such as `name` or `label`, if it has one."""
    texts = (x for key, x in members.items() if type(x) is str and headers.speaks_of_name(key))
    return next((text for text in texts if not is_marked_color(text)), None)


def is_entry(members: dict[str, Any]) -> bool:
    """Say whether an object describes one colour, and is not a palette of several."""
    if type(members.get("hex", [])) in (str, type(None)) and "name" in members:
        return True
    if _has_tokens(members):
        return False
    if _has_channels(members):
        return True
    colors = [key for key, value in members.items() if is_color(value, key)]
    # `told` are the colours under keys such as `hex` or `rgb`. The others stand under names.
    told = list(filter(tells_of_color, colors))
    if own_name(members) is not None:
        # An object with a title and many colours under keys of their own is a palette.
        has_several = any(headers.role(k) == "hex" for k in members if isinstance(members[k], list))
        return has_several or len(colors) == 1 or (bool(told) and len(colors) <= len(told) + 2)
    # {"hex": ..., "contrast": ...} is one colour, and {"color": ..., "background": ...} two.
    if any(headers.header_key(key) in ("hex", "value") for key in told) and len(colors) < 8:
        return True
    others = (value for key, value in members.items() if key not in told and not is_plain_key(key))
    inner = (value for value in others if isinstance(value, dict))
    return 0 < len(told) == len(colors) and not any(map(is_entry, inner))


def is_color(value: Any, key: str = "") -> bool:
    """Say whether a value is a colour. Bare hex and numbers need a `key` that tells of colour."""
    if isinstance(value, str) and is_marked_color(value):
        return True
    if not isinstance(value, dict):
        return tells_of_color(key) and may_be_color(value)
    if len(value) > 12 or own_name(value) is not None or _has_tokens(value):
        return False
    told = (is_color(member, inner) for inner, member in value.items() if tells_of_color(inner))
    return _has_channels(value) or (tells_of_color(key) and any(told))


def may_be_color(value: Any) -> bool:
    if isinstance(value, list) and (len(value) not in (3, 4) or isinstance(value[0], list | dict)):
        return False
    text = leaf_text(value)
    is_integer = type(value) is int and 999_999 < value < 1 << 24
    return is_integer or bool(BARE_HEX.fullmatch(text) or split_numbers(text))


def leaf_text(value: Any) -> str:
    return "" if isinstance(value, dict) else cell_text(value).strip()


def tells_of_color(key: str) -> bool:
    """Say whether a key, like `hex` or `rgb`, announces a colour without naming it."""
    return headers.role(key) in ("hex", "value", "name or color") or bool(headers.stated_model(key))


def _has_tokens(members: dict[str, Any]) -> bool:
    return any(isinstance(value, ColorToken) for value in members.values())


def _has_channels(members: dict[str, Any]) -> bool:
    values = list(members.values())
    sets = headers.channel_columns(tuple(members)) if 3 <= len(members) <= 40 else []
    return any(all(_is_number(values[place]) for place in places[:3]) for _, places in sets)


def _is_number(value: Any) -> bool:
    """Say whether a value is small enough for a channel. {"red": "112233"} is a colour."""
    if isinstance(value, str) and NUMBER.fullmatch(value.rstrip("%")):
        return len(value.partition(".")[0]) < 5
    return isinstance(value, int | float) and abs(value) < 1000
