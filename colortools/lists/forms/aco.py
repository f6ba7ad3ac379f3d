"""Photoshop's swatches: a section of colours (version 1), then the same with names (version 2)."""

import struct
from collections.abc import Iterator

from colortools.color.channels import channels_to_hex
from colortools.errors import ColortoolsError
from colortools.lists.reading import Numbered, Objects, Reading, Shape, Unknown, in_chunks
from colortools.lists.source import Source

_SECTION = struct.Struct(">HH")
_COLOR = struct.Struct(">5H")
_RGB, _HSB, _CMYK, _LAB, _GREY = 0, 1, 2, 7, 8


def sniff(source: Source) -> bool:
    """A version, a count, and the first half of a small number for the colour space."""
    return source.start[:2] in (b"\0\1", b"\0\2") and source.start[4:5] == b"\0"


def read(source: Source, reading: Reading) -> list[Shape]:
    reading.unit = "item"
    return [Objects(in_chunks(_swatches(source.data(), reading)))]


def _swatches(data: bytes, reading: Reading) -> Iterator[Numbered]:
    try:
        version, count = _SECTION.unpack_from(data)
        place = _SECTION.size
        if version == 1 and data[(end := place + count * _COLOR.size) : end + 2] == b"\0\2":
            (version, count), place = _SECTION.unpack_from(data, end), end + _SECTION.size
        if version not in (1, 2):
            raise ValueError
        for number in range(1, count + 1):
            space, *values = _COLOR.unpack_from(data, place)
            place, name = place + _COLOR.size, None
            if version == 2:
                (length,) = struct.unpack_from(">I", data, place)
                (text,) = struct.unpack_from(f">{2 * length}s", data, place + 4)
                place, name = place + 4 + 2 * length, text.decode("utf-16-be").partition("\0")[0]
                # Adobe's own have a key for translators first: $$$/Swatches/Red=Red.
                name = name.partition("=")[2] if name.startswith("$$$/") else name
            yield from reading.swatch(number, name, _color_text(space, values))
    except (struct.error, ValueError):
        raise ColortoolsError("the ACO palette is truncated or damaged; export it again") from None


def _color_text(space: int, values: list[int]) -> str:
    shares = [value / 65535 for value in values]
    if space in (_RGB, _HSB):
        return channels_to_hex("rgb" if space == _RGB else "hsb", shares[:3])
    if space == _CMYK:  # 0 is full ink
        return "cmyk({:%} {:%} {:%} {:%})".format(*(1 - share for share in shares))
    if space == _LAB:  # in hundredths, signed, and D50 as in CSS
        numbers = struct.unpack(">3h", struct.pack(">3H", *values[:3]))
        return "lab({} {} {})".format(*(number / 100 for number in numbers))
    if space == _GREY:  # hundredths of a percent of ink
        return channels_to_hex("rgb", [1 - values[0] / 10_000] * 3)
    return Unknown("a colour of a maker's book")  # such as Pantone
