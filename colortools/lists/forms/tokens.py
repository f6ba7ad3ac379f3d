"""Design tokens, in the format of the Design Tokens Community Group (2025.10).

They are read as any other JSON is, so `trees.aliases` has what is particular to reading them.
"""

import re
from functools import partial

from colortools.lists.forms.json import read, sniff
from colortools.lists.palettes import Palette
from colortools.records.jsontext import dump

__all__ = ["read", "sniff", "write_palette"]

# The format keeps these for aliases and for its own members.
_RESERVED = re.compile(r"[{}.]|^[$\s]+")


def write_palette(palette: Palette) -> bytes:
    lines = []
    for key, color in palette.identified(partial(_RESERVED.sub, "_"), " ", _letters):
        components = [round(channel / 255, 4) for channel in bytes.fromhex(color[1:])]
        value = {"colorSpace": "srgb", "components": components, "hex": color}
        lines.append(b"\n  %s: %s" % (dump(key), dump({"$type": "color", "$value": value})))
    return b"{%s\n}\n" % b",".join(lines)


def _letters(key: str) -> str:
    """Programs that build tokens drop case, spaces and punctuation, each in its own way."""
    return re.sub(r"[\W_]+", "", key.casefold())
