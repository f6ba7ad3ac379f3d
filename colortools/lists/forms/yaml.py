"""YAML. Values are built from the parser's events, so tags run nothing and names stay text."""

import re
from collections.abc import Iterator
from typing import Any

from colortools.errors import ColortoolsError
from colortools.lists.context import ReadContext
from colortools.lists.shapes import Shape
from colortools.lists.source import Source
from colortools.lists.trees import read_tree
from colortools.records.jsontext import cell_text, make_object

_KEY = r"""(?:"[^"\n]*"|'[^'\n]*'|[^\s#:"'-][^:\n]{0,200}):"""
_ENTRY = re.compile(rf"\s*(?:- |---|{_KEY}(?:\s|$))")
_NESTING = re.compile(
    rf"^(?:%YAML|{_KEY} *(?:&\S+ *|#[^\n]*)?\n\s*(?:- |(?<= ){_KEY}\s)|{_KEY} +(?:\{{|\[[\"'])"
    rf"|- +\{{|- +{_KEY}[^\n]*\n +(?:{_KEY}|- )|- +name:|---\n(?:{_KEY}|- ))",
    re.MULTILINE,
)
_HEX = r"#(?:[0-9a-fA-F]{8}|[0-9a-fA-F]{6}|[0-9a-fA-F]{3})"
# To YAML a hex code with no quotes is a comment, but nobody means it so.
_UNQUOTED_HEX = re.compile(rf"(:|^ *-)( +)({_HEX})(?= *(?:#[^\n]*)?\r?$)", re.MULTILINE)
_HEX_AFTER_WORDS = re.compile(rf"^ *- [^:#\n]+ {_HEX}\b", re.MULTILINE)
_WITH_COLOR = re.compile(rf"^{_KEY} +[\"']?(?:{_HEX}|(?:0x)?[0-9a-fA-F]{{6}})\b", re.MULTILINE)
_NUMBER = re.compile(r"-?(?:0|[1-9]\d{0,14})(\.\d{0,9}[1-9])?")
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_DEEPEST = 100
_MOST_REPEATED = 1_000_000


def sniff(source: Source) -> bool:
    """Say whether the start is nested YAML. Plain bullets or `name: colour` are read as lines."""
    lines = [line.rstrip() for line in source.head if line.strip() and line.strip()[0] != "#"]
    text = "\n".join(lines) + "\n"
    is_regular = sum(bool(_ENTRY.match(line)) for line in lines) > len(lines) / 2
    # A theme is flat, but has lines such as `author: Ann` above its colours.
    colored = len(_WITH_COLOR.findall(text))
    is_theme = len(lines) / 2 <= colored < len(lines) and all(map(_ENTRY.match, lines))
    return (
        is_regular
        and (is_theme or bool(_NESTING.search(text)))
        and not _HEX_AFTER_WORDS.search(text)
    )


def read(source: Source, context: ReadContext) -> list[Shape]:
    import yaml

    text = _UNQUOTED_HEX.sub(r'\1\2"\3"', source.text())
    try:
        events = yaml.parse(text, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        builder = _Builder(events)
        starts = (x for x in events if isinstance(x, yaml.DocumentStartEvent))
        documents = [x for _ in starts if (x := builder.value(next(events), 0)) is not None]
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = f"line {mark.line + 1}: " if mark else ""
        raise ColortoolsError(
            f"{place}not valid YAML ({getattr(error, 'problem', 'a control character')}); "
            "mend it, or set --input-format if it is another form"
        ) from None
    return read_tree(documents[0] if len(documents) == 1 else documents, context)


class _Builder:
    """Builds values from the parser's events.

    It counts the values that aliases repeat, since a few lines of them can stand for gigabytes.
    """

    def __init__(self, events: Iterator[Any]) -> None:
        self._events = events
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._size = self._repeated = 0

    def value(self, event: Any, depth: int) -> Any:
        kind, before = type(event).__name__, self._size
        if kind == "AliasEvent":
            return self._alias(event)
        if depth > _DEEPEST:
            raise RecursionError
        value: Any
        if kind == "ScalarEvent":
            value = event.value if event.style else _unquoted(event.value)
            self._size += len(event.value) // 100
        else:
            value = []
            while not type(inner := next(self._events)).__name__.endswith("EndEvent"):
                value.append(self.value(inner, depth + 1))
            if kind == "MappingStartEvent":
                value = _mapping(value[::2], value[1::2])
        self._size += 1
        if event.anchor:
            self._anchors[event.anchor] = value, self._size - before
        return value

    def _alias(self, event: Any) -> Any:
        line = event.start_mark.line + 1
        if event.anchor not in self._anchors:
            raise ColortoolsError(f"line {line}: no anchor &{event.anchor} ends above; add it")
        value, size = self._anchors[event.anchor]
        self._size += size
        self._repeated += size
        if self._repeated > _MOST_REPEATED:
            raise ColortoolsError(
                f"line {line}: aliases repeat over the limit of 1,000,000 values; use fewer"
            )
        return value


def _unquoted(text: str) -> Any:
    """Read a plain scalar. It is a number only if that is written back the same, unlike 000000."""
    if match := _NUMBER.fullmatch(text):
        return float(text) if match[1] else int(text)
    return _WORDS.get(text, text)


def _mapping(keys: list[Any], values: list[Any]) -> dict[str, Any]:
    pairs = [(cell_text(key), value) for key, value in zip(keys, values, strict=True)]
    if "<<" not in keys:
        return make_object(pairs)
    members = dict(pairs)
    bases = members.pop("<<")
    for base in bases if isinstance(bases, list) else [bases]:
        members = {**base, **members} if isinstance(base, dict) else members
    return members
