"""How a tool says what a terminal's table is to show of its fields."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias


class Shown(NamedTuple):
    """The way to show one field.

    A tool lists its fields with the most wanted first. A plain key there takes these defaults.
    """

    key: str
    # A number is rounded to this many decimal places, or with None is not rounded.
    places: int | None = 3
    # The field exists only when a flag asks for it, so its column gets room before the others.
    is_asked_for: bool = False
    # A null in this field is an answer, so its column is shown even if every value is null.
    is_answer: bool = False
    # The column is the first to lose its room while it holds only the `usual` values, or only
    # repeats the field that `usually_as` names.
    usual: tuple[object, ...] = ()
    usually_as: str = ""
    # This names a list field whose items are shown under this field's value, not in a column.
    more: str = ""
    # If the field is a list of objects, each takes a line, which shows these of its members.
    members: tuple[str, ...] = ()
    # These other fields say nothing more than this one does, and so get no column.
    covers: tuple[str, ...] = ()
    # The field is a vector, and only its size is shown.
    is_vector: bool = False

    def with_prefix(self, prefix: str) -> "Shown":
        return self._replace(
            key=prefix + self.key,
            usually_as=self.usually_as and prefix + self.usually_as,
            more=self.more and prefix + self.more,
            covers=tuple(prefix + key for key in self.covers),
        )


ShownFields: TypeAlias = Sequence[str | Shown]
