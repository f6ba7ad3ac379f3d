"""Read McMahan and Stone's archive: an index, and a file of HSV values per name and split."""

import tarfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import numpy as np
import orjson

from colortools.color.spaces import hsv_to_rgb, rgb_to_hex
from colortools.corpora.download import DAMAGED
from colortools.errors import ColortoolsError
from colortools.records.record import Record, check_whole_size

_INDEX = "corpusindex.json"
_UNREADABLE: tuple[type[Exception], ...] = (
    *DAMAGED,
    ValueError,
    KeyError,
    TypeError,
    AttributeError,
)


def read_munroe(path: str | Path, split: str) -> Iterator[list[Record]]:
    """Read one split of the survey, as a batch for each name, in the order of the names."""
    indexes, colors, size = {}, {}, 0
    try:
        with tarfile.open(path) as archive:
            for member in archive:
                check_whole_size(size := size + member.size)
                place = PurePosixPath(member.name)
                is_data = place.suffix == f".{split}" and not place.name.startswith(".")
                if member.isfile() and (place.name == _INDEX or is_data):
                    content = archive.extractfile(member).read()  # type: ignore[union-attr]
                    if is_data:
                        colors[place] = content
                    else:
                        indexes[place.parent] = content
        # The repository holds other corpora too.
        folder = max(indexes, key=lambda parent: parent.name == "xkcdcolor")
        files = {
            name: colors[folder / each[split]]
            for name, each in orjson.loads(indexes[folder]).items()
        }
        for name in sorted(files):
            hsv = np.array([point["raw"] for point in orjson.loads(files[name])]).reshape(-1, 3)
            yield [{"name": name, "hex": code} for code in rgb_to_hex(hsv_to_rgb(hsv))]
    except _UNREADABLE:
        raise ColortoolsError(
            f"{path}: damaged, or not a tar archive with {_INDEX} and its files; get it again"
        ) from None
