"""Show a colour as truly as the terminal can."""

import itertools
import os
import re
import subprocess
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from colortools.cli.table.cell_text import NULL, SWATCH

if TYPE_CHECKING:
    from colortools.color.nearest import ColorIndex

_SWATCHES = re.compile(f"{SWATCH}(#[0-9a-f]{{6}})")
_RESET = "\x1b[0m"
_MOST_REMEMBERED = 100_000
# Colours 16 to 255 are the same everywhere: a cube and a ramp of greys. Themes change the rest.
_FIRST_FIXED = 16
_FIXED = [
    *itertools.product((0, 95, 135, 175, 215, 255), repeat=3),
    *((grey, grey, grey) for grey in range(8, 239, 10)),
]


class Terminal:
    def __init__(self, is_terminal: bool) -> None:
        is_styled = is_terminal or bool(os.environ.get("FORCE_COLOR"))
        self.has_colors = (
            is_styled and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        )
        self._has_all_colors = self.has_colors and _has_all_colors()
        self._swatches: dict[str, str] = {}

    def bold(self, text: str) -> str:
        return f"\x1b[1m{text}{_RESET}" if self.has_colors else text

    def paint(self, text: str) -> str:
        """Replace the marks that cells hold."""
        if not self.has_colors:
            return text.replace(NULL, "-")
        parts = _SWATCHES.split(text)
        self._make_swatches(parts[1::2])
        parts[1::2] = map(self._swatches.__getitem__, parts[1::2])
        # A swatch whose code was cut off is left blank.
        return "".join(parts).replace(SWATCH[0], " ").replace(NULL, f"\x1b[2m-{_RESET}")

    def _make_swatches(self, colors: Sequence[str]) -> None:
        if len(self._swatches) > _MOST_REMEMBERED:
            self._swatches.clear()
        new = list({color for color in colors if color not in self._swatches})
        codes = map(_exact_code, new) if self._has_all_colors else _nearest_codes(new)
        blank = " " * (len(SWATCH) - 1)
        for color, code in zip(new, codes, strict=True):
            self._swatches[color] = f"\x1b[48;{code}m{blank}{_RESET} {color}"


def _has_all_colors() -> bool:
    """Tell whether 24-bit colours reach the screen. Every other terminal is taken to have 256:
    TERM=xterm and TERM=screen claim 8, but show 256."""
    # tmux takes 24-bit colours, but rounds them coarsely if its own terminal does not, and the
    # COLORTERM inside it may be from another terminal. So tmux is asked.
    if os.environ.get("TMUX") and (features := _tmux_features()):
        return "RGB" in features.split(",")
    return (
        os.environ.get("COLORTERM", "").lower() in ("truecolor", "24bit")
        or os.environ.get("TERM", "").endswith(("direct", "kitty", "ghostty", "alacritty"))
        or "WT_SESSION" in os.environ  # Windows Terminal
    )


def _tmux_features() -> str:
    question = ["tmux", "display-message", "-p", "#{client_termfeatures}"]
    try:
        return subprocess.run(
            question, input="", capture_output=True, text=True, timeout=1
        ).stdout.strip()
    except (OSError, subprocess.TimeoutExpired):
        return ""


def _exact_code(color: str) -> str:
    return "2;{};{};{}".format(*bytes.fromhex(color[1:]))


def _nearest_codes(colors: Sequence[str]) -> list[str]:
    """Give the escape code of the fixed colour that is nearest to each colour by CIEDE2000."""
    from colortools.color.spaces import hex_to_lab

    places = _fixed_colors().nearest(hex_to_lab(colors), 1)[0] if colors else ()
    return [f"5;{_FIRST_FIXED + place}" for (place,) in places]


@cache
def _fixed_colors() -> "ColorIndex":
    from colortools.color.nearest import ColorIndex
    from colortools.color.spaces import hex_to_lab

    return ColorIndex(hex_to_lab(["#" + bytes(rgb).hex() for rgb in _FIXED]))
