"""Names as a model's tokens, with the tokens that the pooling is to cover."""

from collections.abc import Sequence
from typing import NamedTuple

from colortools.embedding.conventions import Convention
from colortools.errors import SettingError
from colortools.hub.loading import Pretrained


class Tokens(NamedTuple):
    """The token ids of each name's text. `covered` says of each token whether it is pooled."""

    ids: list[list[int]]
    covered: list[list[bool]]


def template_parts(template: str) -> list[str]:
    """Split a template into the text before, between and after the places of the name."""
    parts = template.replace("{name}", "{}").split("{}")
    if len(parts) < 2:
        raise SettingError("--template needs {} where the name goes, as in 'the colour {}'")
    return parts


class NameTokenizer:
    """Turns names into tokens, and marks the tokens to pool.

    With a template, only the name's own tokens are pooled. Without one, all tokens are, except a
    causal model's start token.
    """

    def __init__(self, source: Pretrained, convention: Convention, parts: list[str]) -> None:
        self._source, self._convention = source, convention
        self._has_template = parts != ["", ""]
        if self._has_template and not source.tokenizer.is_fast:
            raise SettingError(
                f"the tokenizer of {source.name} cannot tell which tokens are the name's; "
                "leave out --template"
            )
        opening = convention.prompt + parts[0]
        if convention.has_start and not opening:
            opening = source.word_start
        self._parts = [self._cased(part) for part in (opening, *parts[1:])]

    def tokens(self, names: Sequence[str]) -> Tokens:
        source, convention = self._source, self._convention
        names = [source.as_text(self._cased(name)) for name in names]
        start = [source.start_token] if convention.has_start else []
        encoded = source.tokenizer(
            [name.join(self._parts) for name in names],
            add_special_tokens=not start,
            truncation=True,
            max_length=convention.max_length - len(start),
            padding="max_length" if convention.is_padded else False,
            return_offsets_mapping=self._has_template,
            return_attention_mask=False,
            return_token_type_ids=False,
        )
        if self._has_template:
            covered = list(map(self._in_name, names, encoded["offset_mapping"]))
        else:
            covered = [[True] * len(ids) for ids in encoded["input_ids"]]
        if not start:
            return Tokens(encoded["input_ids"], covered)
        return Tokens([start + ids for ids in encoded["input_ids"]], [[False, *c] for c in covered])

    def _cased(self, text: str) -> str:
        return text.lower() if self._convention.is_lower_case else text

    def _in_name(self, name: str, offsets: list[tuple[int, int]]) -> list[bool]:
        """Tell for each token, by its range of characters, whether it overlaps the name."""
        spans, end = [], 0
        for part in self._parts[:-1]:
            start = end + len(part)
            end = start + len(name)
            spans.append((start, end))
        return [
            any(first < end and start < last for start, end in spans) for first, last in offsets
        ]
