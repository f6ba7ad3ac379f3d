"""One line of progress on a terminal's stderr."""

import time
from typing import TYPE_CHECKING

from colortools.cli.messages import printable

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.live import Live

# A short run ends before this, and never pays for importing rich.
_QUIET_SECONDS = 0.7
_BAR_WIDTH = 30


class Progress:
    def __init__(self, tool: str, enabled: bool) -> None:
        self._tool, self._enabled = tool, enabled
        self._started = time.monotonic()
        self._live: Live | None = None

    def show(self, status: str, *, at_once: bool = False) -> None:
        """Show a spinner and the status. `at_once` is for a step that is known to be slow."""
        if self._enabled and (at_once or self._has_run_long()):
            from rich.spinner import Spinner

            self._draw(Spinner("dots", self._text(status)))

    def show_bar(self, what: str, done: int, total: int) -> None:
        """Show a bar, and a count such as "120 of 1,000 answers"."""
        if self._enabled and self._has_run_long():
            from rich.progress_bar import ProgressBar
            from rich.table import Table

            line = Table.grid(padding=(0, 1))
            count = self._text(f"{done:,} of {total:,} {what}")
            line.add_row(ProgressBar(total, done, _BAR_WIDTH), count)
            self._draw(line)

    def hide(self) -> None:
        if self._live is not None:
            self._live.stop()
            self._live = None

    def _has_run_long(self) -> bool:
        return time.monotonic() - self._started >= _QUIET_SECONDS

    def _text(self, status: str) -> "RenderableType":
        from rich.text import Text

        return Text(printable(f"{self._tool}: {status}"), no_wrap=True)

    def _draw(self, line: "RenderableType") -> None:
        from rich.console import Console
        from rich.live import Live

        if self._live is None:
            self._live = Live(
                console=Console(stderr=True),
                transient=True,
                redirect_stdout=False,
                redirect_stderr=False,
            )
            self._live.start()
        self._live.update(line)
