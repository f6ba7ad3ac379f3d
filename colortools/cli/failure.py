"""Make our next tool in a pipe fail too, whatever the shell does with exit statuses."""

import os
import stat
import sys
from types import TracebackType


def mark_failure(tool: str) -> None:
    """End the output with a line that no reader takes. A file or a terminal gets none."""
    from colortools.errors import FAILURE_MARK

    try:
        mode = os.fstat(sys.stdout.fileno()).st_mode
        if stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode):
            sys.stdout.flush()
            os.write(sys.stdout.fileno(), FAILURE_MARK + f"{tool} did not succeed\n".encode())
    except (AttributeError, OSError, ValueError):  # stdout is closed, or nobody reads it
        pass


def quiet_interrupt(
    kind: type[BaseException], error: BaseException, traceback: TracebackType | None
) -> None:
    if issubclass(kind, KeyboardInterrupt):
        mark_failure("a tool")
    else:
        sys.__excepthook__(kind, error, traceback)
