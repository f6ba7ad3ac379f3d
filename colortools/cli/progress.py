"""One line of progress on a terminal's stderr."""

import time
from typing import TYPE_CHECKING

from colortools.cli.messages import printable

if TYPE_CHECKING:
    from rich.live import Live

# A short run ends before this, and never pays for importing rich.
_QUIET_SECONDS = 0.7


class Progress:
    def __init__(self, tool: str, enabled: bool) -> None:
        self._tool, self._enabled = tool, enabled
        self._started = time.monotonic()
        self._live: Live | None = None

    def show(self, status: str, *, at_once: bool = False) -> None:
        elapsed = time.monotonic() - self._started
        if not self._enabled or (elapsed < _QUIET_SECONDS and not at_once):
            return
        from rich.console import Console
        from rich.live import Live
        from rich.spinner import Spinner
        from rich.text import Text

        if self._live is None:
            self._live = Live(
                console=Console(stderr=True),
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._live.start()
        self._live.update(Spinner("dots", Text(printable(f"{self._tool}: {status}"), no_wrap=True)))

    def hide(self) -> None:
        if self._live is not None:
            self._live.stop()
            self._live = None
