"""The base of the paper's models, which cut a name at its slashes and parse it no further."""

import re
from collections.abc import Sequence

from colortools.names.parse.parser import Color, ParsedName

# A slash separates two colours, except in "1/2", "w/ gold" or "w/o".
_SLASH = re.compile(r"(?<!\b[wW])(?:(?<!\d)/|/(?!\d))|[|／]")


class PaperModel:
    def tokens(self, text: str) -> tuple[Sequence[str], Sequence[str]]:
        """Give the tokens that the model reads in one colour, and the words that it lacks."""
        raise NotImplementedError

    def parse(self, name: str) -> ParsedName:
        parts = [self.tokens(part) for part in _SLASH.split(name) if part.strip()]
        colors = tuple(Color(tuple(tokens)) for tokens, _ in parts if tokens)
        unknown = tuple(word for _, words in parts for word in words)
        if not colors:
            return ParsedName((), "none", unknown=unknown)
        return ParsedName(colors, "multi" if len(colors) > 1 else "color", unknown=unknown)

    def estimable_part(self, parsed: ParsedName) -> ParsedName:
        return parsed
