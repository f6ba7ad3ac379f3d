"""Design tokens, in the format of the Design Tokens Community Group (2025.10).

This module only writes them. They are read as any other JSON is, with `trees.design_tokens`.
"""

import re
from collections.abc import Sequence
from functools import partial

from colortools.lists.context import WriteContext
from colortools.lists.palettes import Palette, has_unheld_color
from colortools.lists.shapes import Objects
from colortools.records.jsontext import dump
from colortools.records.record import Record

_VENDOR = "colortools"
# The format reserves these characters for aliases and for its own members.
_RESERVED = re.compile(r"[{}.]|^[$\s]+")


def write_document(objects: Objects, records: Sequence[Record], context: WriteContext) -> bytes:
    """Write the file's own tree back, with each colour's results in its `$extensions`.

    The results replace those of an earlier run.
    """
    root, nodes = objects.document
    added = context.round_trip.additions.added
    for number, record in zip(objects.numbers, records, strict=True):
        node = nodes.get(number)
        if node and isinstance(extensions := node.get("$extensions", {}), dict):
            extensions.pop(_VENDOR, None)
            results = {key: record[key] for key in added if key in record}
            if results and not has_unheld_color(record):
                node["$extensions"] = {**extensions, _VENDOR: results}
            elif not extensions:
                node.pop("$extensions", None)
    return dump(root, is_indented=True) + b"\n"


def write_palette(palette: Palette) -> bytes:
    lines = []
    for key, color in palette.identified(partial(_RESERVED.sub, "_"), " ", _letters):
        components = [round(channel / 255, 4) for channel in bytes.fromhex(color[1:])]
        value = {"colorSpace": "srgb", "components": components, "hex": color}
        lines.append(b"\n  %s: %s" % (dump(key), dump({"$type": "color", "$value": value})))
    return b"{%s\n}\n" % b",".join(lines)


def _letters(key: str) -> str:
    """Reduce a key to its letters and digits, to find keys that would collide.

    Programs that build tokens drop case, spaces and punctuation, each in its own way.
    """
    return re.sub(r"[\W_]+", "", key.casefold())
