"""Check a command's files before anything is read or written."""

import os
import shlex
import stat
from collections.abc import Iterable, Sequence

from colortools.errors import ColortoolsError, SettingError

_Identity = tuple[int, int] | str | None


def check_inputs(tool: str, files: Sequence[str]) -> None:
    for path in files:
        if path != "-" and not os.path.exists(path):
            raise SettingError(
                f"no such file: {path}; to give a name directly, use {tool} -n {shlex.quote(path)}"
            )
        if os.path.isdir(path):
            raise SettingError(f"{path} is a folder; give the list files in it")


def check_outputs(outputs: Sequence[str], inputs: Iterable[str], in_place: str | None) -> None:
    """`-` is stdout among the outputs, and stdin among the inputs. `in_place` may be both."""
    read = {_identity(0 if path == "-" else path) for path in inputs if _is_there(path)}
    written = set()
    for path in outputs:
        identity, shown = (_identity(1), "stdout") if path == "-" else (_identity(path), path)
        if identity is not None and identity in read and path != in_place:
            raise also_an_input(shown)
        if identity is not None and identity in written:
            raise SettingError(f"{shown} is given for two outputs; name a file for each")
        if path != "-" and os.path.isdir(path):
            raise SettingError(f"{path} is a folder; name a file in it")
        if not os.access(os.path.dirname(path) or ".", os.F_OK):
            raise ColortoolsError(f"{path}: its folder does not exist; make it first")
        written.add(identity)


def is_same(read: str, written: str) -> bool:
    identity = _identity(0 if read == "-" else read)
    return identity is not None and identity == _identity(written)


def also_an_input(path: str) -> SettingError:
    return SettingError(
        f"{path} is also an input, and only a list that comes back whole can be written over; "
        "write to another file"
    )


def _is_there(path: str) -> bool:
    return path == "-" or os.path.exists(path)


def _identity(file: str | int) -> _Identity:
    """The same for every name of one file. None for pipes and devices, which can be shared."""
    try:
        status = os.stat(file)
    except OSError:
        return os.path.realpath(file) if isinstance(file, str) else None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
