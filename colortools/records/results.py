"""Which fields are ours: what each tool adds to a row, and how that is known again.

A result is output, never input. A tool drops its earlier results as it reads a row, so a field
that a tool adds must be listed here.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from colortools.records.record import Record


class Fields(NamedTuple):
    """`usual` are in every row, and no result is written before the first of them."""

    usual: str
    others: str = ""


RESULTS = {
    "estimate": Fields(
        "estimate family spread kind basis language unknown_words other_estimates",
        "confidence read_as other_families color_text color_family delta_e fit fits suggestions"
        " nearest nearest_name nearest_hex nearest_distance nearest_code"
        " distribution distribution_model samples",
    ),
    "score": Fields(
        "words color_word concreteness concreteness_coverage subjectivity subjectivity_coverage",
        "pos concreteness_words subjectivity_words",
    ),
    "filter": Fields(
        "reason line",
        "file suggestion other other_hex other_file other_line distance"
        " second_other second_other_hex second_other_file second_other_line second_distance",
    ),
    "embed": Fields("embedding embedding_model", "embedding_revision layer"),
    "cluster": Fields("cluster cluster_label", "cluster_hex cluster_distance"),
    "compare": Fields("comparative ranking", "gold rank model scores answer accepted revision"),
}
# The column of a table that has the name and the colour for which a row's results were made.
RESULTS_FOR = "results_for"
# These read nothing but names and colours. The rest may need another tool's results.
ROW_TOOLS = ("estimate", "score", "filter", "embed")
# Only a review sheet has this field. Its cells are a person's corrections, and so are input.
REVIEW_SHEET = "proposed"
_MOVED_ASIDE = re.compile(r"source_(.+?)(?:_\d+)?")


class Owner(NamedTuple):
    tool: str
    prefix: str

    @property
    def can_go_stale(self) -> bool:
        """Why a row was dropped is history, and stays true when the row is edited."""
        return self.tool != "filter"


@lru_cache(maxsize=1024)
def find_results(keys: tuple[str, ...]) -> dict[int, Owner]:
    """The places of the results among a row's keys or a table's headers.

    One field proves nothing, since a catalogue may have a `family` or a `fit` of its own. A tool's
    results start at its first field, where most of its usual ones follow. A tool that has only two,
    such as `reason` and `line`, is known only after a `name`.
    """
    found: dict[int, Owner] = {}
    for tool, fields in RESULTS.items() if REVIEW_SHEET not in keys else ():
        first, *rest = fields.usual.split()
        for start, key in enumerate(keys):
            prefix = key.removesuffix(first)
            if prefix == key or prefix.startswith("source_"):
                continue
            signs = sum(prefix + field in keys[start:] for field in rest)
            if signs >= len(rest) / 2 and signs + ("name" in keys[:start]) > 1:
                found |= dict.fromkeys(_places(keys, start, prefix, fields), Owner(tool, prefix))
    return found


def is_report(value: object) -> bool:
    """A record of ct-score --report. The colours in its `weakest` do not make it a palette."""
    return isinstance(value, dict) and {"list", "n", "information"} <= value.keys()


def results_for(record: Record) -> str:
    """The cell under RESULTS_FOR, such as `Sage #9caf88`."""
    return f"{record.get('name') or ''} {record.get('hex') or ''}".strip()


def results_of(record: Record) -> Record:
    keys = tuple(record)
    return {keys[place]: record[keys[place]] for place in sorted(find_results(keys))}


def drop_results(records: Sequence[Record], owner: Owner | None) -> None:
    """Take one tool's earlier results out of records."""
    if not owner or owner.tool not in RESULTS:
        return
    first = owner.prefix + RESULTS[owner.tool].usual.split()[0]
    for record in [record for record in records if first in record]:
        keys = tuple(record)
        for place, found in find_results(keys).items():
            if found == owner:
                del record[keys[place]]


def _places(keys: tuple[str, ...], start: int, prefix: str, fields: Fields) -> list[int]:
    usual = [prefix + field for field in fields.usual.split()]
    ours = {*usual, *(prefix + field for field in fields.others.split())}
    if prefix + "delta_e" not in keys:  # `fit` never comes without it
        ours.discard(prefix + "fit")
    places = {key: keys.index(key, start) for key in ours.intersection(keys[start:])}
    # Release 0.2 kept a result's old values after the others, as `source_<key>`.
    old = [
        place
        for place, match in enumerate(map(_MOVED_ASIDE.fullmatch, keys[start:]), start)
        if match and (match[1] in places or match[1] == "name")
    ]
    # In a record it gave a result the place of the user's field, which it moved aside.
    early = [keys.index(key) for key in usual if key in keys and key not in places]
    return [*places.values(), *old, *early]
