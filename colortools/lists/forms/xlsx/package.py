"""The parts of a workbook, which is a zip of XML files."""

import io
import posixpath
import re
from collections.abc import Iterator, Mapping
from typing import Any, BinaryIO, NamedTuple

STYLES = "xl/styles.xml"
# Some programs write every tag with a prefix, as in <x:row>.
PREFIX = r"(?:\w+:)?"
CELL = re.compile(rf"<{PREFIX}c\b([^>]*?)(?:/>|>(.*?)</{PREFIX}c>)", re.DOTALL)
_PLACE = re.compile(r' r="([A-Z]+)(\d+)"')


class Sheet(NamedTuple):
    """A workbook's bytes, and the title of one of its sheets."""

    book: bytes
    title: str

    @classmethod
    def of(cls, book: Any, title: str) -> "Sheet":
        """From openpyxl's. Its `save` stamps the time, so two runs would differ."""
        import zipfile

        from openpyxl.writer.excel import ExcelWriter

        stream = io.BytesIO()
        ExcelWriter(book, zipfile.ZipFile(stream, "w")).save()
        return cls(stream.getvalue(), title)

    def part(self, name: str) -> str:
        """Empty if there is none."""
        import zipfile

        with zipfile.ZipFile(io.BytesIO(self.book)) as archive:
            return archive.read(name).decode() if name in archive.namelist() else ""

    def path(self) -> str:
        from xml.etree.ElementTree import fromstring

        sheets = fromstring(self.part("xl/workbook.xml")).iterfind(".//{*}sheet")
        sheet = next(each for each in sheets if each.get("name") == self.title)
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        links = fromstring(self.part("xl/_rels/workbook.xml.rels"))
        target = next(each.attrib["Target"] for each in links if each.get("Id") == link)
        return posixpath.normpath(posixpath.join("/xl", target)).lstrip("/")

    def save(self, stream: BinaryIO, changed: Mapping[str, Iterator[str]]) -> None:
        """Write the workbook with some parts replaced, in their order in `changed`."""
        import zipfile

        with (
            zipfile.ZipFile(io.BytesIO(self.book)) as old,
            zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as new,
        ):
            for name in [*(name for name in old.namelist() if name not in changed), *changed]:
                with new.open(name, "w") as part:
                    pieces = map(str.encode, changed[name]) if name in changed else [old.read(name)]
                    part.writelines(pieces)


def cell_place(attributes: str) -> tuple[int, int] | None:
    """A cell's row from 1 and column from 0, where it states them."""
    match = _PLACE.search(attributes)
    return (int(match[2]), column_number(match[1])) if match else None


def column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**power for power, letter in enumerate(letters[::-1])) - 1


def column_letters(number: int) -> str:
    return (column_letters(number // 26 - 1) if number >= 26 else "") + chr(65 + number % 26)
