"""A path or a pipe, unpacked and decoded."""

import io
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from colortools.lists.archives import unpack
from colortools.lists.text import Text


@contextmanager
def unpacked(path: str | Path) -> Iterator[io.BufferedIOBase]:
    """A file's bytes, from inside any gzip or zip."""
    with open(path, "rb") as file, ExitStack() as stack:
        yield unpack(file, str(path), stack)[0]


def read_lines(path: str | Path) -> Iterator[str]:
    """A file's lines with their ends, unpacked and decoded."""
    with unpacked(path) as stream:
        yield from filter(None, Text(stream).lines())
