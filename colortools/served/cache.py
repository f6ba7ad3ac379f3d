"""Keep each answer of a served model on disk, so that a rerun does not pay for it again."""

import hashlib
import json
from pathlib import Path

import platformdirs

from colortools.files import whole_file


class AnswerCache:
    """The cache has a file for each answer, named by a hash of the address and the request.

    The requests themselves are not stored. Threads and processes may share the folder, since a file
    gets its name only when it is whole. With `refresh`, an answer from an earlier run is not read,
    and is replaced.
    """

    def __init__(self, url: str, refresh: bool = False) -> None:
        self._folder = platformdirs.user_cache_path("colortools") / "answers"
        self._url, self._refresh = url, refresh
        self._refreshed: set[Path] = set()

    def path(self, request: object) -> Path:
        digest = hashlib.sha256(json.dumps([self._url, request]).encode()).hexdigest()
        return self._folder / digest[:2] / digest[2:]

    def has(self, path: Path) -> bool:
        return path in self._refreshed if self._refresh else path.is_file()

    def keep(self, path: Path, answer: bytes) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        with whole_file(path) as file:
            file.write(answer)
        if self._refresh:
            self._refreshed.add(path)
