"""What the members of one list or object show together, and none of them shows alone."""

from collections.abc import Sequence
from typing import Any

from colortools.color.parse import is_marked_color
from colortools.lists.cells import is_mixed_hex, is_wording
from colortools.lists.trees.entries import leaf_text, may_be_color

_TESTED = 200


def are_colors(values: Sequence[Any], needs_proof: bool) -> bool:
    """Whether most are. With `needs_proof`, numbers alone will not do: they may be ids or sizes."""
    tested = [value for value in values[:_TESTED] if value not in (None, "")]
    texts = list(map(leaf_text, tested))
    marked = sum(map(is_marked_color, texts))
    likely = marked + sum(map(may_be_color, tested))
    is_proved = marked or any(map(is_mixed_hex, texts))
    is_all = likely == len(tested) and not any(map(str.isalpha, texts)) and not needs_proof
    return likely > 0 and likely >= len(tested) / 2 and bool(is_proved or is_all)


def as_entries(values: Sequence[Any], is_keyed: bool) -> list[dict[str, Any]]:
    """Rows of words and a colour, as ["Sage", "9caf88"] or {"n": "Sage", "c": "9caf88"}, or none.

    Objects under keys of their own are not rows: the keys name them.
    """
    kinds = set(map(type, values))
    if kinds == {list}:
        rows = [{f"column_{n}": cell for n, cell in enumerate(row, 1)} for row in values]
    elif kinds == {dict} and not is_keyed:
        rows = list(values)
    else:
        return []
    tested = rows[:_TESTED]
    columns = [[row[key] for row in tested] for key in rows[0] if all(key in r for r in tested)]
    colored = [column for column in columns if are_colors(column, needs_proof=True)]
    others = [column for column in columns if column not in colored]
    has_words = any(sum(map(_is_words, column)) > len(column) / 2 for column in others)
    return rows if len(colored) == 1 and has_words else []


def as_one_object(values: Sequence[Any]) -> list[tuple[str, Any]]:
    """The pairs of a list such as [{"Sage": "9caf88"}, {"Ink": "112233"}], or none."""
    if not all(isinstance(value, dict) and len(value) == 1 for value in values):
        return []
    pairs = [pair for value in values for pair in value.items()]
    is_varied = len({key for key, _ in pairs}) > max(len(pairs) / 2, 1)
    return pairs if is_varied and are_colors([value for _, value in pairs], True) else []


def _is_words(value: Any) -> bool:
    return isinstance(value, str) and is_wording(value)
