"""GIMP palettes: a heading, then rows as in X11's rgb.txt."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from colortools.lists.forms.x11 import read
from colortools.lists.palettes import palette_writer
from colortools.lists.source import Source
from colortools.lists.writing import Write, Writing

__all__ = ["read", "sniff", "write"]


def sniff(source: Source) -> bool:
    return source.first_line[:12].lower() == "gimp palette"


@contextmanager
def write(stream: BinaryIO, writing: Writing) -> Iterator[Write]:
    def write_swatch(name: str, color: str, group: str) -> None:
        red, green, blue = bytes.fromhex(color[1:])
        stream.write(f"{red:3} {green:3} {blue:3}\t{_one_line(name)}".rstrip().encode() + b"\n")

    stream.write(f"GIMP Palette\nName: {_one_line(writing.title)}\n#\n".encode(errors="replace"))
    with palette_writer(write_swatch, writing) as write_batch:
        yield write_batch


def _one_line(text: str) -> str:
    return text.replace("\r", " ").replace("\n", " ")
