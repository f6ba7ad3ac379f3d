"""Model files: a NumPy .npz of plain arrays, one of them a JSON header. Nothing is pickled."""

import zipfile
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from tokenize import TokenError
from typing import Any, BinaryIO

import numpy as np
import orjson
from numpy.typing import NDArray

from colortools.arrays import Floats
from colortools.errors import ColortoolsError
from colortools.records.record import MAX_WHOLE

FORMAT = "colortools-model"
# Version 2 added a memory of names and the figures that `fit` is ranked by. Version 3 added trades.
VERSION = 3
# Every model's first trade is goods in general.
GOODS = "goods"
BUILT_IN = Path(__file__).parent.parent / "data" / "built-in.npz"

Arrays = dict[str, NDArray[Any]]
_BAD_ARCHIVE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError)
# NumPy parses each array's own header as Python source, and then allocates the shape that it names.
_BAD_ARRAY = (SyntaxError, TokenError, OverflowError, MemoryError)
_BAD_HEADER = (ValueError, KeyError, TypeError, AttributeError)


@dataclass
class ModelFile:
    """What a model file holds. `settings` has `encoder`, `head` and facts about the training."""

    settings: dict[str, Any]
    arrays: Arrays
    version: int = VERSION

    def write(self, stream: BinaryIO) -> None:
        header = orjson.dumps({"format": FORMAT, "version": self.version, **self.settings})
        members: dict[str, Any] = {"header": np.frombuffer(header, np.uint8), **self.arrays}
        np.savez(stream, **members)

    @classmethod
    def read(cls, path: str | Path) -> "ModelFile":
        with open(path, "rb") as file:
            try:
                with zipfile.ZipFile(file) as archive:
                    if sum(member.file_size for member in archive.infolist()) > MAX_WHOLE:
                        raise ColortoolsError(f"{path}: over the limit of 2 GiB for a model")
                    arrays = {
                        name.removesuffix(".npy"): np.lib.format.read_array(archive.open(name))
                        for name in archive.namelist()
                    }
                settings = orjson.loads(arrays.pop("header").tobytes())
                form, version = settings.pop("format"), settings.pop("version")
            except _BAD_ARCHIVE + _BAD_ARRAY + _BAD_HEADER as error:
                raise not_a_model(path) from error
        if form != FORMAT:
            raise not_a_model(path)
        if version not in range(1, VERSION + 1):
            raise ColortoolsError(
                f"{path}: the model has format version {version}, and this colortools reads "
                f"1 to {VERSION}; upgrade colortools"
            )
        return cls(settings, arrays, version)


def not_a_model(path: str | Path) -> ColortoolsError:
    return ColortoolsError(
        f"{path}: truncated, or not a model from ct-train; train or get it again"
    )


def pack_texts(texts: Iterable[str]) -> NDArray[np.uint8]:
    """Store texts that have no line breaks as one array of bytes."""
    return np.frombuffer("\n".join(texts).encode(), np.uint8)


def unpack_texts(packed: NDArray[Any]) -> list[str]:
    return packed.tobytes().decode().split("\n")


def quantise(vectors: Floats) -> Arrays:
    """Round a table of word vectors to bytes, with a scale for each word."""
    scales = np.maximum(np.abs(vectors).max(axis=1), 1e-12).astype(np.float32) / 127
    return {"table": np.rint(vectors / scales[:, None]).astype(np.int8), "scales": scales}


def table_rows(arrays: Arrays, rows: Any) -> Floats:
    """Look up word vectors in a table that `quantise` made, as float32."""
    vectors: Floats = arrays["table"][rows] * arrays["scales"][rows][..., None]
    return vectors
