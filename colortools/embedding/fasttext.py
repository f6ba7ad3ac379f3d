"""fastText's binary models, whose subwords give every word a vector."""

import mmap
import struct
from collections.abc import Iterable

from colortools.arrays import Floats
from colortools.errors import ColortoolsError, import_extra
from colortools.lists.source import unpacked

_MAGIC = struct.pack("<i", 793712314)
# The header holds the magic number, the version, 12 integer settings and a float, and then the 5
# sizes of the dictionary.
_HEADER = struct.Struct("<14id3i2q")
# After a word's closing zero byte come its count and its type.
_AFTER_WORD = 10


def is_fasttext(path: str) -> bool:
    with unpacked(path) as stream:
        return stream.read(len(_MAGIC)) == _MAGIC


class FastText:
    def __init__(self, path: str) -> None:
        _check(path)
        try:
            self._model = import_extra("fasttext", "fasttext").load_model(path)
        except (ValueError, RuntimeError) as error:
            raise ColortoolsError(f"{path}: fastText cannot read it ({error})") from None
        self.width: int = self._model.get_dimension()

    def vector(self, word: str) -> Floats | None:
        vector: Floats = self._model.get_word_vector(word)
        return vector if vector.any() else None

    def vocabulary(self) -> Iterable[str]:
        return list(self._model.get_words(on_unicode_error="replace"))


def _check(path: str) -> None:
    """Refuse a truncated file, since fastText would read on past its end until memory is full."""
    truncated = ColortoolsError(f"{path}: the fastText model is truncated; get it again")
    with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        if data[: len(_MAGIC)] != _MAGIC:
            raise ColortoolsError(
                f"{path}: fastText cannot read a compressed model; unpack it (gunzip or unzip), "
                "and give the .bin"
            )
        if len(data) < _HEADER.size:
            raise truncated
        fields = _HEADER.unpack_from(data)
        width, buckets = fields[2], fields[10]
        entries, word_count, label_count, _, pruned = fields[-5:]
        rows = word_count + buckets + (label_count or word_count)
        if len(data) >= 4 * width * rows + _AFTER_WORD * word_count:
            return
        if not _is_quantised(data, entries, pruned):
            raise truncated
    raise ColortoolsError(f"{path}: a quantised fastText model (.ftz) is not read; give its .bin")


def _is_quantised(data: mmap.mmap, entries: int, pruned: int) -> bool:
    """Read the flag for quantisation, which follows the dictionary and its pruned n-grams."""
    place = _HEADER.size
    for _ in range(entries):
        if (end := data.find(b"\0", place)) < 0:
            return False
        place = end + _AFTER_WORD
    place += 8 * max(pruned, 0)
    return data[place : place + 1] == b"\1"
