"""Design tokens, in the format of the Design Tokens Community Group (2025.10).

They are read as any other JSON is, so `trees.aliases` has what is particular to reading them.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from colortools.lists.forms.json import read, sniff
from colortools.lists.palettes import Identifiers, palette_writer
from colortools.lists.writing import Write, Writing
from colortools.records.jsontext import dump

__all__ = ["read", "sniff", "write"]

# The format keeps these for aliases and for its own members.
_RESERVED = re.compile(r"[{}.]|^[$\s]+")


@contextmanager
def write(stream: BinaryIO, writing: Writing) -> Iterator[Write]:
    keys = Identifiers(" ", writing)
    before = b"\n"

    def write_swatch(name: str, color: str, group: str) -> None:
        nonlocal before
        if key := keys.new(_RESERVED.sub("_", name), name, color):
            components = [round(channel / 255, 4) for channel in bytes.fromhex(color[1:])]
            value = {"colorSpace": "srgb", "components": components, "hex": color}
            stream.write(
                b"%s  %s: %s" % (before, dump(key), dump({"$type": "color", "$value": value}))
            )
            before = b",\n"

    stream.write(b"{")
    with palette_writer(write_swatch, writing) as write_batch:
        yield write_batch
    stream.write(b"\n}\n")
