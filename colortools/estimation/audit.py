"""Keep the rows that fit least, in bounded memory."""

import heapq
from collections.abc import Iterable

from colortools.records.record import Record


def worst(records: Iterable[Record], count: int, prefix: str = "") -> list[Record]:
    """Worst first: by `fit`, then by `delta_e`, which is all that a point model has."""
    judged = (record for record in records if record.get(prefix + "delta_e") is not None)
    return heapq.nsmallest(
        count, judged, key=lambda r: (r.get(prefix + "fit") or 0.0, -r[prefix + "delta_e"])
    )
