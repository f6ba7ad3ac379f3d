"""The runs of result fields that releases 0.2 and 0.3 wrote. This list is frozen.

A *run* is a sequence of fields that one tool wrote side by side. The tables of those releases do
not say which columns are results, and JSON records never do. In both, a field is taken for a result
only inside one of these runs, and only if its values look like the ones that the tool wrote. A
field that a tool gains later does not belong here.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from colortools.records.jsontext import cell_text
from colortools.records.record import Owner

# A `Values` function takes the index of a column, and gives some of that column's values.
Values = Callable[[int], Sequence[Any]]

_HEX = "#[0-9a-f]{6}"
_NUMBER = r"-?[\d.,]+(?:[eE][+-]?\d+)?"
_WHOLE = r"\d+(?:\.0)?"
_TRUTH = "(?i:true|false)"
_TAG = "(?:ADJ|ADP|ADV|AUX|[CS]CONJ|DET|INTJ|NOUN|NUM|PART|PRON|PROPN|PUNCT|SYM|VERB|X)"
_REASON = (
    "(?:not-[a-z]+|url|mashing|repeats|code|no-letters|too-many-words|blocklist|typo"
    "|(?:near-)?duplicate|too-close|empty|no-color|overlong)"
)
# These patterns match the values that each field could have. A field that is not here held free
# text.
_LOOKS = {
    field: re.compile(pattern, re.DOTALL)
    for fields, pattern in {
        "estimate nearest_hex cluster_hex other_hex second_other_hex": _HEX,
        "delta_e nearest_distance cluster_distance distance second_distance": _NUMBER,
        "words cluster line other_line second_other_line layer rank": _WHOLE,
        "fit": r"0|1|[01][.,]\d+|\d(?:[.,]\d+)?[eE]-\d+",
        "fits": _TRUTH,
        "kind": "color|multi|clear|vague|none",
        "basis": "known|listed|words",
        "samples": f"{_HEX}(?:; {_HEX})*",
        "distribution": r'\{"hue":.*',
        "nearest": f".*{_HEX} .*",
        "pos": f"{_TAG}(?:[ +-]{_TAG})*",
        "concreteness_words subjectivity_words": f"[^;]+ {_NUMBER}(?:; [^;]+ {_NUMBER})*",
        "embedding": r"\[-?\d.*\]|[A-Za-z0-9+/]{16,}=*",
        "embedding_revision": "[0-9a-f]{40}",
        "reason": f"{_REASON}(?:, {_REASON})*|bad-row: .*",
    }.items()
    for field in fields.split()
}
# Each key is a field that was only ever written after the field that it maps to.
_FOLLOWS = {
    "fit": "delta_e",
    "delta_e": "color_family",
    "nearest": "nearest_hex",
    "distribution_model": "distribution",
    "distance": "other_line",
}
_ESTIMATE_EXTRAS = (
    "color_family delta_e fit distribution samples distribution_model color_text fits suggestions"
    " nearest_name nearest_hex nearest_distance nearest_code nearest"
)
_CLASH = "other other_hex other_file other_line distance"
_WORD_VECTORS = re.compile(r"|ngrams|.*\.(?:bin|vec|ftz)\b.*|[a-z]+_core_\w+")
_BASIC_TERMS = frozenset(
    (
        "black",
        "blue",
        "brown",
        "green",
        "grey",
        "orange",
        "pink",
        "purple",
        "red",
        "white",
        "yellow",
    )
)
_MOVED_ASIDE = re.compile(r"source_(.+?)(?:_\d+)?")
# A run's start of this many fields is no coincidence, even with the user's columns among them.
_LONG_START = 6


class _Run(NamedTuple):
    """A tool wrote all of `start` in this order, and then the `extras` that flags asked for."""

    tool: str
    start: str
    extras: str = ""


_RUNS = (
    _Run(
        "estimate",
        "estimate family confidence spread kind basis language unknown_words read_as"
        " other_estimates other_families",
        _ESTIMATE_EXTRAS,
    ),
    _Run(
        "estimate",
        "estimate family spread kind basis language unknown_words read_as other_estimates",
        _ESTIMATE_EXTRAS,
    ),
    _Run(
        "score",
        "words color_word concreteness concreteness_coverage subjectivity subjectivity_coverage",
        "concreteness_words subjectivity_words pos",
    ),
    _Run(
        "filter",
        "reason line",
        f"file suggestion {_CLASH} " + " ".join(f"second_{each}" for each in _CLASH.split()),
    ),
    _Run("embed", "embedding embedding_model embedding_revision", "layer"),
    _Run("embed", "embedding embedding_model"),
    _Run("cluster", "cluster cluster_label cluster_hex cluster_distance"),
    _Run("compare", "comparative ranking gold rank model", "revision"),
    _Run("compare", "comparative ranking gold rank accepted model", "revision"),
)


class _Found(NamedTuple):
    """A run found among some headers. `start` and `extras` map column indexes to fields."""

    owner: Owner
    start: dict[int, str]
    extras: dict[int, str]


def find_results(keys: tuple[str, ...], values: Values = lambda place: ()) -> dict[int, Owner]:
    """Find the places of the results among a record's keys or a table's headers."""
    results: dict[int, Owner] = {}
    runs = _runs_among(keys)
    starts = {min(run.start) for run in runs}
    for run in runs:
        if results.keys().isdisjoint(run.start) and _has_our_values(run.start, values):
            places = [*run.start, *_sure_extras(run, keys, values, starts)]
            results |= dict.fromkeys(places, run.owner)
    return results


def could_be_ours(field: str, value: Any) -> bool:
    """Tell whether a value is empty, or looks like what a tool wrote in the unprefixed `field`."""
    if field not in _LOOKS or (field == "embedding" and isinstance(value, list)):
        return True
    return not (text := cell_text(value)) or bool(_LOOKS[field].fullmatch(text))


def unlike_ours(field: str, cells: Sequence[str]) -> list[int]:
    """Find the rows of an old table's column whose cells we cannot have written."""
    filled = list(filter(None, cells))
    # The families were the basic terms, unless --families gave others.
    if field == "family" and 2 * sum(cell in _BASIC_TERMS for cell in filled) > len(filled):
        return [row for row, cell in enumerate(cells) if cell and cell not in _BASIC_TERMS]
    return [row for row, cell in enumerate(cells) if not could_be_ours(field, cell)]


def _has_our_values(start: dict[int, str], values: Values) -> bool:
    """Tell whether the values of a run's start look like those that its tool wrote.

    A long start needs only one such value in its first column, since the user may have typed over
    the others. In a short start, every value must look right.
    """
    if len(start) >= _LONG_START:
        place, field = next(iter(start.items()))
        filled = [value for value in values(place) if value not in ("", None)]
        return not filled or any(could_be_ours(field, value) for value in filled)
    # Other programs write these two fields too, so the model must be one that a tool could name.
    if list(start.values()) == ["embedding", "embedding_model"]:
        return all(_WORD_VECTORS.fullmatch(cell_text(model)) for model in values(max(start)))
    return all(could_be_ours(field, x) for place, field in start.items() for x in values(place))


def _sure_extras(run: _Found, keys: Sequence[str], values: Values, starts: set[int]) -> list[int]:
    """Find the columns of a run's extras, up to the last one that a tool evidently wrote.

    The user may have added the columns after that one.
    """
    places: list[int] = []
    sure = 0
    for place, field in run.extras.items():
        if not all(could_be_ours(field, value) for value in values(place)):
            break
        places.append(place)
        is_enclosed = "results_for" in keys[place + 1 : place + 2] or place + 1 in starts
        if is_enclosed or field in _LOOKS or _is_our_text(field, place, keys, values):
            sure = len(places)
    return places[:sure]


def _is_our_text(field: str, place: int, keys: Sequence[str], values: Values) -> bool:
    """Whether a field of free text at the end of a run shows that we wrote it."""
    filled = [value for value in values(place) if value]
    if field == "suggestions":
        texts = [cell_text(each) for each in filled if not isinstance(each, list)]
        return all("; " in text and text.islower() for text in texts)
    if field == "color_text" and "name" in keys:
        pairs = zip(values(place), values(keys.index("name")), strict=True)
        return all(cell_text(text).split("/")[0] in cell_text(name) for text, name in pairs)
    return not filled or field in _FOLLOWS or field.startswith("source_")


@lru_cache(maxsize=1024)
def _runs_among(keys: tuple[str, ...]) -> list[_Found]:
    return [found for run in _RUNS for found in _find(run, keys)]


def _find(run: _Run, keys: tuple[str, ...]) -> Iterator[_Found]:
    fields = run.start.split()
    for first, key in enumerate(keys):
        prefix = key.removesuffix(fields[0])
        if prefix == key or prefix.startswith("source_"):
            continue
        # Release 0.2 put a field out of order where it had moved one of the user's aside.
        aside = [x for x in fields[1:] if f"source_{prefix}{x}" in keys and prefix + x in keys]
        for displaced in ([], aside) if len(fields) - len(aside) >= _LONG_START else ([],):
            in_order = [field for field in fields if field not in displaced]
            if places := _start_at(first, [prefix + field for field in in_order], keys):
                start = dict(zip(places, in_order, strict=True))
                start |= {keys.index(prefix + field): field for field in displaced}
                extras = _extras(run, prefix, keys, places[-1] + 1, start)
                yield _Found(Owner(run.tool, prefix), start, extras)
                break


def _start_at(first: int, wanted: list[str], keys: tuple[str, ...]) -> list[int]:
    """Find the columns of the `wanted` keys, or return [] unless they are in order from `first`.

    Other columns may stand between them only if the start is long.
    """
    if list(keys[first : first + len(wanted)]) == wanted:
        return list(range(first, first + len(wanted)))
    if len(wanted) < _LONG_START or any(keys[first:].count(key) != 1 for key in wanted):
        return []
    places = [keys.index(key, first) for key in wanted]
    return places if places == sorted(places) else []


def _extras(
    run: _Run, prefix: str, keys: tuple[str, ...], first: int, start: dict[int, str]
) -> dict[int, str]:
    """Find the run's further fields, from `first` up to the first key that is none of them."""
    seen, extras = set(start.values()), {}
    for place, key in enumerate(keys[first:], first):
        if place in start:
            continue
        field = key.removeprefix(prefix)
        is_extra = key.startswith(prefix) and field in run.extras.split() and field not in seen
        # On a rerun, release 0.2 kept the old values of each result as `source_<key>`.
        moved = _MOVED_ASIDE.fullmatch(key) if "confidence" not in seen else None
        is_old_value = moved and (moved[1] == "name" or moved[1].removeprefix(prefix) in seen)
        if not (is_extra or is_old_value) or _FOLLOWS.get(field, "") not in (*seen, ""):
            break
        seen.add(field)
        extras[place] = key if is_old_value else field
    return extras
