"""The colour keywords that only CSS or X11 has, such as papayawhip and grey37."""

from functools import cache
from pathlib import Path

SHIPPED = Path(__file__).parents[2] / "data" / "keywords.txt"


def keyword_color(name: str) -> str | None:
    return _keywords().get(name.lower())


@cache
def _keywords() -> dict[str, str]:
    cells = SHIPPED.read_text(encoding="ascii").split()
    return dict(zip(cells[::2], cells[1::2], strict=True))
