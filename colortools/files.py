"""Write a file whole or not at all, and tell whether two paths lead to one file."""

import contextlib
import os
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO


@contextlib.contextmanager
def whole_file(path: str | Path) -> Iterator[BinaryIO]:
    """Open a binary file that takes the place of `path` only if the block succeeds."""
    if os.path.exists(path) and not os.path.isfile(path):
        with open(path, "wb") as device:  # /dev/null or a pipe must not be replaced
            yield device
        return
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name[:100]}.{os.urandom(4).hex()}.part")
    try:
        with open(draft, "xb") as file:
            if target.exists():
                draft.chmod(target.stat().st_mode)
            yield file
        draft.replace(target)
    except OSError as error:
        if error.filename == str(draft):
            error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)


def is_same_file(read: str, written: str) -> bool:
    """Tell whether two paths lead to one file. If `read` is `-`, it stands for stdin."""
    found = identity(0 if read == "-" else read)
    return found is not None and found == identity(written)


def identity(file: str | int) -> tuple[int, int] | str | None:
    """Return a key that is equal for all paths to one file, or None for a pipe or a device.

    `file` is a path or a file descriptor. The key of a missing file is its resolved path.
    """
    try:
        status = os.stat(file)
    except OSError:
        return os.path.realpath(file) if isinstance(file, str) else None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
