"""Lines for people, on stderr."""

import re
import sys

# Controls, line separators, and the marks that reorder text.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
CLEAR_LINE = "\r\x1b[2K"


def printable(text: str) -> str:
    """Text that cannot move the cursor or restyle the terminal."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def say(message: str) -> None:
    # Another tool of the pipe may have left its progress on the line.
    start = CLEAR_LINE if sys.stderr.isatty() else ""
    print(start + printable(message), file=sys.stderr, flush=True)
