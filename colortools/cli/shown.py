"""How a tool says what a terminal's table is to show of its fields."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias


class Shown(NamedTuple):
    """One field. A tool lists its fields, most wanted first; a plain key takes these defaults."""

    key: str
    # The decimal places of a number. With None it is shown as it is.
    places: int | None = 3
    # It is there only when a flag asks for it, so it gets room before the others.
    is_asked_for: bool = False
    # A null is an answer, so the column stays even if it holds nothing else.
    is_answer: bool = False
    # The column gives way while it holds only these values, or only what this other field does.
    usual: tuple[object, ...] = ()
    usually_as: str = ""
    # A list whose items go on the lines under this field's value, and not in a column.
    more: str = ""
    # For a list of objects that take a line each: the members to show.
    members: tuple[str, ...] = ()
    # Other fields that say nothing more than this one, and get no column.
    covers: tuple[str, ...] = ()
    # A vector, of which only the size is shown.
    is_vector: bool = False

    def with_prefix(self, prefix: str) -> "Shown":
        return self._replace(
            key=prefix + self.key,
            usually_as=self.usually_as and prefix + self.usually_as,
            more=self.more and prefix + self.more,
            covers=tuple(prefix + key for key in self.covers),
        )


ShownFields: TypeAlias = Sequence[str | Shown]
