"""Word vectors from fastText's .bin and .vec files and from spaCy models."""

import importlib.util
import re
import tempfile
import weakref
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Protocol

import numpy as np

from colortools.arrays import Floats
from colortools.embedding.fasttext import FastText, is_fasttext
from colortools.errors import ColortoolsError, import_extra
from colortools.lists.source import unpacked
from colortools.names.parse.tokens import words
from colortools.records.record import MAX_RECORD

_FILE_SUFFIXES = (".bin", ".ftz", ".vec", ".zip", ".gz", ".txt")


class WordVectors(Protocol):
    width: int

    def vector(self, word: str) -> Floats | None: ...

    def vocabulary(self) -> Iterable[str]:
        """List the words, with the commonest first."""


def is_word_vectors(source: str) -> bool:
    return (
        source.endswith(_FILE_SUFFIXES)
        or Path(source).is_file()
        or Path(source, "vocab", "vectors").is_file()
        or bool(re.fullmatch(r"[a-z]{2,3}_(core|ent)_\w+", source))
    )


def load_word_vectors(source: str) -> WordVectors:
    if not source.endswith(_FILE_SUFFIXES) and not Path(source).is_file():
        return _Spacy(source)
    if is_fasttext(source):
        return FastText(source)
    if source.removesuffix(".gz").endswith((".bin", ".ftz")):
        raise ColortoolsError(
            f"{source}: not a fastText model; give a .bin that fastText wrote, or vectors as text"
        )
    return _VecFile(source)


class MeanOfWords:
    """Embeds a name as the mean of the vectors of its words."""

    def __init__(self, source: str) -> None:
        self.label = Path(source).name
        self._vectors = load_word_vectors(source)

    def embed(self, names: Sequence[str]) -> Floats:
        means = np.full((len(names), self._vectors.width), np.nan, np.float32)
        for row, name in zip(means, names, strict=True):
            found = [v for word in words(name) if (v := self._lookup(word)) is not None]
            if found:
                row[:] = np.mean(found, axis=0)
        return means

    def _lookup(self, word: str) -> Floats | None:
        forms = (self._vectors.vector(w) for w in (word, word.title(), word.removesuffix("'s")))
        return next((vector for vector in forms if vector is not None), None)


class _VecFile:
    """A text file with a word and its numbers on each line.

    The lines wait in a temporary file, and are parsed on use.
    """

    def __init__(self, path: str) -> None:
        self._path = path
        self._places: dict[str, int] = {}
        self._spool = tempfile.TemporaryFile()  # noqa: SIM115
        weakref.finalize(self, self._spool.close)
        self.width = 0
        with unpacked(path) as stream:
            self._index(iter(lambda: stream.readline(MAX_RECORD), b""))

    def _index(self, lines: Iterator[bytes]) -> None:
        promised = count = 0
        for number, line in enumerate(lines, 1):
            word, _, numbers = line.rstrip().partition(b" ")
            if number == 1 and word.isdigit() and numbers.isdigit():
                promised, self.width = int(word), int(numbers)
            elif line.strip():
                self.width = self.width or numbers.count(b" ") + 1
                if not numbers or numbers.count(b" ") + 1 != self.width:
                    raise ColortoolsError(
                        f"{self._path}: line {number}: expected a word and its {self.width} "
                        "numbers; give a whole .vec file"
                    )
                count += 1
                self._places.setdefault(word.decode(errors="replace"), self._spool.tell())
                self._spool.write(numbers + b"\n")
        if count < max(promised, 1):
            raise ColortoolsError(f"{self._path}: truncated after {count} words; get it again")

    def vector(self, word: str) -> Floats | None:
        if word not in self._places:
            return None
        self._spool.seek(self._places[word])
        try:
            return np.asarray_chkfinite(self._spool.readline().split(), np.float32)
        except ValueError:
            raise ColortoolsError(
                f"{self._path}: the vector of {word!r} is not finite numbers; mend the file"
            ) from None

    def vocabulary(self) -> Iterable[str]:
        return self._places


class _Spacy:
    def __init__(self, model: str) -> None:
        spacy = import_extra("spacy", "spacy")
        if not Path(model).is_dir() and not (
            model.isidentifier() and importlib.util.find_spec(model)
        ):
            raise ColortoolsError(
                f"no file or spaCy model {model!r}; for a model: python -m spacy download {model}"
            )
        pipes = ["tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer", "ner"]
        self._vocab = spacy.load(model, exclude=pipes).vocab
        self.width: int = self._vocab.vectors_length
        if not self.width:
            raise ColortoolsError(f"{model} has no word vectors; use en_core_web_lg")

    def vector(self, word: str) -> Floats | None:
        return self._vocab.get_vector(word) if self._vocab.has_vector(word) else None

    def vocabulary(self) -> Iterable[str]:
        rows = self._vocab.vectors.key2row
        strings = self._vocab.strings
        return (strings[key] for key in sorted(rows, key=rows.get) if key in strings)
