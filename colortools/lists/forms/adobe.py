"""Read and write Adobe's palettes. Their numbers are big-endian, and Lab is D50, as in CSS.

Swatch Exchange (ASE) has "ASEF", a version and a count, and then blocks. Photoshop's swatches (ACO)
have a section of colours (version 1), and then the same with names (version 2).
"""

import io
import itertools
import struct
from collections.abc import Iterator
from typing import Any

from colortools.color.channels import channels_to_hex
from colortools.errors import ColortoolsError
from colortools.lists.context import ReadContext
from colortools.lists.palettes import NamedColor, Palette
from colortools.lists.shapes import Objects, Shape, UnknownColor, in_chunks
from colortools.lists.source import Source

_ASE_COLOR, _ASE_GROUP_START, _ASE_GROUP_END = 0x0001, 0xC001, 0xC002
_ASE_CHANNELS = {b"RGB ": 3, b"CMYK": 4, b"LAB ": 3, b"GRAY": 1}
_ASE_PROCESS_COLOR = 2
_ACO_RGB, _ACO_HSB, _ACO_CMYK, _ACO_LAB, _ACO_GREY = 0, 1, 2, 7, 8


def read(source: Source, context: ReadContext) -> list[Shape]:
    context.unit = "item"
    read_swatches = _ase if source.start.startswith(b"ASEF") else _aco
    try:
        swatches = enumerate(list(read_swatches(io.BytesIO(source.data()))), 1)
    except (struct.error, KeyError, ValueError):
        raise ColortoolsError("the palette is truncated or damaged; export it again") from None
    rows = (context.swatch(n, name, color, group=group) for n, (name, color, group) in swatches)
    return [Objects(in_chunks(itertools.chain.from_iterable(rows)))]


def write_palette(palette: Palette) -> bytes:
    """Write the palette as Adobe Swatch Exchange (ASE)."""

    def block(kind: int, name: str | None = None, rest: bytes = b"") -> bytes:
        text = f"{name!s:.10000}\0".encode("utf-16-be")
        body = b"" if name is None else (len(text) // 2).to_bytes(2) + text + rest
        return struct.pack(">HI", kind, len(body)) + body

    blocks = []
    for group, swatches in itertools.groupby(palette.swatches, key=lambda swatch: swatch.group):
        blocks += [block(_ASE_GROUP_START, group)] if group else []
        for name, color, _ in swatches:
            channels = [channel / 255 for channel in bytes.fromhex(color[1:])]
            numbers = struct.pack(">4s3fH", b"RGB ", *channels, _ASE_PROCESS_COLOR)
            blocks.append(block(_ASE_COLOR, name, numbers))
        blocks += [block(_ASE_GROUP_END)] if group else []
    return struct.pack(">4sHHI", b"ASEF", 1, 0, len(blocks)) + b"".join(blocks)


def _ase(stream: io.BytesIO) -> Iterator[NamedColor]:
    (count,), group = _take(stream, "8xI"), ""
    # Some programs count only the colours, so the end of the file decides.
    while len(start := stream.read(6)) == 6:
        kind, size = struct.unpack(">HI", start)
        body, count = io.BytesIO(stream.read(size)), count - 1
        name = _text(body, int.from_bytes(body.read(2)))
        if kind in (_ASE_GROUP_START, _ASE_GROUP_END):
            group = name
        elif kind == _ASE_COLOR:
            model = body.read(4).upper()
            channels = _take(body, f"{_ASE_CHANNELS[model]}f")
            yield NamedColor(name, _ase_color(model, channels), group)
    # One block may be missing, since the last group is often left without its end.
    if count > 1:
        raise ValueError


def _ase_color(model: bytes, channels: tuple[float, ...]) -> str:
    if model == b"LAB ":
        return "lab({:%} {:f} {:f})".format(*channels)
    if model == b"CMYK":
        return "cmyk({:%} {:%} {:%} {:%})".format(*channels)
    return channels_to_hex("rgb", channels * (3 // len(channels)))


def _aco(stream: io.BytesIO) -> list[NamedColor]:
    swatches: list[NamedColor] = []
    while (version := stream.read(2)) in (b"\0\1", b"\0\2"):
        swatches = []
        for _ in range(*_take(stream, "H")):
            space, *values = _take(stream, "5H")
            name = _text(stream, *_take(stream, "I")) if version == b"\0\2" else ""
            # Adobe's own names start with a key for translators: $$$/Swatches/Red=Red.
            name = name.partition("=")[2] if name.startswith("$$$/") else name
            swatches.append(NamedColor(name, _aco_color(space, values), ""))
    if stream.tell() <= 2:
        raise ValueError
    return swatches


def _aco_color(space: int, values: list[int]) -> str:
    shares = [value / 65535 for value in values]
    if space in (_ACO_RGB, _ACO_HSB):
        return channels_to_hex("rgb" if space == _ACO_RGB else "hsb", shares[:3])
    if space == _ACO_CMYK:
        # A value of 0 means full ink.
        return "cmyk({:%} {:%} {:%} {:%})".format(*(1 - share for share in shares))
    if space == _ACO_LAB:
        # The values are signed, and in hundredths.
        numbers = struct.unpack(">3h", struct.pack(">3H", *values[:3]))
        return "lab({} {} {})".format(*(number / 100 for number in numbers))
    if space == _ACO_GREY:
        # The value is the amount of ink, in hundredths of a percent.
        return channels_to_hex("rgb", [1 - values[0] / 10_000] * 3)
    return UnknownColor("a colour of a maker's book")  # such as Pantone


def _take(stream: io.BytesIO, fields: str) -> tuple[Any, ...]:
    return struct.unpack(">" + fields, stream.read(struct.calcsize(">" + fields)))


def _text(stream: io.BytesIO, length: int) -> str:
    return str(_take(stream, f"{2 * length}s")[0].decode("utf-16-be").partition("\0")[0])
