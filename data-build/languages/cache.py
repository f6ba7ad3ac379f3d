"""Keep the results of slow stages between runs. Delete the folder when a source has changed."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parents[1] / "out" / "languages"


def cached(name: str, compute: Callable[[], Any]) -> Any:
    """Return what is stored under this name, computing and storing it the first time."""
    if not _path(name).exists():
        store(name, compute())
    return stored(name)


def store(name: str, value: Any) -> None:
    FOLDER.mkdir(parents=True, exist_ok=True)
    _path(name).write_bytes(pickle.dumps(value))


def stored(name: str) -> Any:
    return pickle.loads(_path(name).read_bytes())


def is_stored(name: str) -> bool:
    return _path(name).exists()


def _path(name: str) -> Path:
    return FOLDER / f"{name}.pickle"
