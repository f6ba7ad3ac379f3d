"""Check a command's files before anything is read or written."""

import os
import shlex
from collections.abc import Sequence

from colortools.errors import ColortoolsError, SettingError
from colortools.files import identity


def check_inputs(tool: str, files: Sequence[str]) -> None:
    for path in files:
        if path != "-" and not os.path.exists(path):
            raise SettingError(
                f"no such file: {path}; to give a name directly, use {tool} -n {shlex.quote(path)}"
            )
        if os.path.isdir(path):
            raise SettingError(f"{path} is a folder; give the list files in it")


def check_outputs(outputs: Sequence[str], inputs: Sequence[str]) -> None:
    """Refuse outputs that cannot be written. `-` is stdout, or among the inputs stdin."""
    read = {identity(0 if path == "-" else path) for path in inputs}
    if identity(1) in read - {None}:
        raise SettingError(
            "stdout is also an input, which the shell may have emptied; "
            "to write over a list, name it with -o"
        )
    written = set()
    for path in outputs:
        file, shown = (identity(1), "stdout") if path == "-" else (identity(path), path)
        if file is not None and file in written:
            raise SettingError(f"{shown} is given for two outputs; name a file for each")
        if path != "-" and os.path.isdir(path):
            raise SettingError(f"{path} is a folder; name a file in it")
        if not os.access(os.path.dirname(path) or ".", os.F_OK):
            raise ColortoolsError(f"{path}: its folder does not exist; make it first")
        written.add(file)
