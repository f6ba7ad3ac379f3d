"""Adobe Swatch Exchange: "ASEF", a version and a count, then blocks. All is big-endian."""

import itertools
import struct
from collections.abc import Iterator

from colortools.color.channels import channels_to_hex
from colortools.errors import ColortoolsError
from colortools.lists.palettes import Palette
from colortools.lists.reading import Numbered, Objects, Reading, Shape, in_chunks
from colortools.lists.source import Source

_START = struct.Struct(">4sHHI")
_BLOCK = struct.Struct(">HI")
_COLOR, _GROUP_START, _GROUP_END = 0x0001, 0xC001, 0xC002
_CHANNELS = {b"RGB ": 3, b"CMYK": 4, b"LAB ": 3, b"GRAY": 1}
_PROCESS_COLOR = 2


def sniff(source: Source) -> bool:
    return source.start.startswith(b"ASEF\0")


def read(source: Source, reading: Reading) -> list[Shape]:
    reading.unit = "item"
    return [Objects(in_chunks(_swatches(source.data(), reading)))]


def write_palette(palette: Palette) -> bytes:
    blocks = []
    for group, swatches in itertools.groupby(palette.swatches, key=lambda swatch: swatch.group):
        blocks += [(_GROUP_START, _packed(group))] * bool(group)
        for name, color, _ in swatches:
            channels = [channel / 255 for channel in bytes.fromhex(color[1:])]
            numbers = struct.pack(">4s3fH", b"RGB ", *channels, _PROCESS_COLOR)
            blocks.append((_COLOR, _packed(name) + numbers))
        blocks += [(_GROUP_END, b"")] * bool(group)
    content = b"".join(_BLOCK.pack(kind, len(body)) + body for kind, body in blocks)
    return _START.pack(b"ASEF", 1, 0, len(blocks)) + content


def _swatches(data: bytes, reading: Reading) -> Iterator[Numbered]:
    place, group, number = _START.size, "", 0
    try:
        magic, _, _, count = _START.unpack_from(data)
        if magic != b"ASEF":
            raise ValueError
        # Some programs count only the colours, so the end of the file decides.
        while place + _BLOCK.size <= len(data):
            kind, size = _BLOCK.unpack_from(data, place)
            body = data[place + _BLOCK.size : place + _BLOCK.size + size]
            place, count = place + _BLOCK.size + size, count - 1
            name_end = 2 + 2 * int.from_bytes(body[:2])
            name = body[2:name_end].decode("utf-16-be").partition("\0")[0]
            if kind == _COLOR:
                number += 1
                yield from reading.swatch(number, name, _color_text(body[name_end:]), group=group)
            elif kind in (_GROUP_START, _GROUP_END):
                group = name
        if count > 1:  # the last group is often left open
            raise ValueError
    except (struct.error, KeyError, ValueError):
        raise ColortoolsError("the ASE palette is truncated or damaged; export it again") from None


def _color_text(body: bytes) -> str:
    model = body[:4].upper()
    channels = struct.unpack_from(f">{_CHANNELS[model]}f", body, 4)
    if model == b"LAB ":
        return "lab({:%} {:f} {:f})".format(*channels)  # D50, as in CSS
    if model == b"CMYK":
        return "cmyk({:%} {:%} {:%} {:%})".format(*channels)
    return channels_to_hex("rgb", channels * (3 // len(channels)))


def _packed(name: str) -> bytes:
    text = (name[:10_000] + "\0").encode("utf-16-be")
    return (len(text) // 2).to_bytes(2) + text
