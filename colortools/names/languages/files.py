"""A language's data file: a compressed .npz of byte arrays, each unpacked only when asked for.

`about` is JSON. `words` holds the folded words and phrases in sorted order, one a line, and these
have an entry for each of them:

    text_costs, name_costs   how rare it is in running text and in colour names, one byte each
    stems                    its dictionary form, or an empty line if it is that itself
    meanings                 its English, as translation.py reads it, or an empty line
    doubts                   in English only: the most that it can count for another language

The rest are short tables, with a tab between the two parts of a line:

    names           a colour name, and its hex if a list gives one
    trigrams        a run of three letters, and the cost of the third after the first two
    letters         a letter, and the one that it is read as
    leniency        a language's code, and how readily this one borrows its names
    common_doubts   in English only: a word of its colour names, and that word's doubt again
"""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parents[2] / "data" / "languages"
# The standard code for "undetermined". Its file is a mixture of the languages that have none.
OTHER = "und"
# A cost is minus the log10 of a probability. A byte holds it in twentieths.
STEPS = 20
NEVER = 255


@cache
def codes() -> tuple[str, ...]:
    """The languages that there are files for."""
    return tuple(sorted(path.stem for path in FOLDER.glob("*.npz") if path.stem != OTHER))


class LanguageFile:
    def __init__(self, code: str) -> None:
        self.path = FOLDER / f"{code}.npz"

    def read(self, member: str) -> bytes:
        import numpy as np

        with np.load(self.path) as arrays:
            return bytes(arrays[member])

    def lines(self, member: str) -> list[str]:
        text = self.read(member).decode()
        return text.split("\n") if text else []

    def numbers(self, member: str) -> dict[str, float]:
        cells = self.read(member).decode().replace("\t", "\n").split("\n")
        return dict(zip(cells[::2], map(float, cells[1::2]), strict=False))

    def write(self, members: Mapping[str, bytes]) -> None:
        import numpy as np

        arrays = {name: np.frombuffer(data, np.uint8) for name, data in members.items()}
        np.savez_compressed(self.path, allow_pickle=False, **arrays)


def pack_lines(lines: Iterable[str]) -> bytes:
    return "\n".join(lines).encode()


def pack_costs(costs: Iterable[float]) -> bytes:
    return bytes(round(min(max(cost * STEPS, 0), NEVER)) for cost in costs)
