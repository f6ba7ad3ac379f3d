"""The wording of the prompts, and the interface through which each kind of model scores them."""

from typing import Protocol

from colortools.arrays import Floats
from colortools.comparatives.rankers import Query


class Scorer(Protocol):
    def rows(self, query: Query) -> list[list[int]]:
        """Make the rows of tokens that the model has to read."""

    def scores(self, rows: list[list[int]]) -> Floats:
        """Score each candidate. Higher is better."""


def sentence(name: str, comparative: str, other: str) -> str:
    return f"{name} is {comparative} than {other}."


def few_shot(query: Query, comparative: str) -> str:
    """Write the paper's prompt: the examples, then the query with `comparative`, or a mask."""
    examples = [sentence(*example) for example in query.examples]
    return " ".join([*examples, sentence(query.name, comparative, query.other)])


def request(query: Query) -> str:
    """Write the prompt for a model that follows instructions."""
    examples = [sentence(*example) for example in query.examples]
    return "\n".join(
        [
            *(["These sentences compare two colours.", *examples, ""] if examples else []),
            "Fill the blank with the comparative that best says how the two colours differ.",
            sentence(query.name, "___", query.other),
        ]
    )
