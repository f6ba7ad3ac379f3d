"""What a ranker of comparatives is asked, and what it answers."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from colortools.arrays import Floats
from colortools.comparatives.gold import Example


class Query(NamedTuple):
    name: str
    other: str
    examples: Sequence[Example] = ()

    def swapped(self) -> "Query":
        return Query(self.other, self.name, self.examples)


class Answer(NamedTuple):
    """A ranker's answer to one query.

    `scores` has a score for each candidate, where higher is better and -inf is not ranked. It is
    None if there is no ranking. `examples` are the ones that the model was shown, and `text` is a
    served model's answer as it came.
    """

    scores: Floats | None
    examples: Sequence[Example] = ()
    is_alike: bool = False
    text: str | None = None


class Ranker(Protocol):
    label: str
    commit: str | None
    is_prompted: bool

    def answer(self, queries: Sequence[Query]) -> list[Answer]:
        """Answer each query. There is at least one."""

    def seen(self, names: Sequence[str]) -> list[bool] | None:
        """Tell whether the ranker was trained on each name, or give None if that is not known."""
