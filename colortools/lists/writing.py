"""What every form's writer is given."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from colortools.lists.origin import Origin, Trip
from colortools.records.record import Record

Write: TypeAlias = Callable[[Sequence[Record]], None]


@dataclass
class Writing:
    """`title` names a palette. `prefix` is that of the tool's fields. `fields` are those kept."""

    form: str
    title: str = "colortools"
    prefix: str = ""
    fields: Sequence[str] = ()
    trip: Trip = field(default_factory=Trip)
    counts: Counter[str] = field(default_factory=Counter)

    @property
    def origin(self) -> Origin | None:
        """The table that was read, if it is of this form."""
        origin = self.trip.origin
        return origin if origin and self.form in origin.table.forms else None

    @property
    def dialect(self) -> Any:
        return self.origin.table.dialect if self.origin else None
