"""Choose the option that holds a product's colour."""

import shlex
from collections.abc import Sequence

from colortools.errors import ColortoolsError
from colortools.lists.headers import header_key
from colortools.lists.shops.export import Option, color_rank

_MOST_SHOWN = 5


class OptionChoice:
    """`wanted` are the names that --option gives. Without any, an option's name decides."""

    def __init__(self, wanted: str | Sequence[str] | None) -> None:
        self.wanted = (wanted,) if isinstance(wanted, str) else tuple(wanted or ())
        self._wanted_keys = set(map(header_key, self.wanted))
        # The colour options of other products, which a message must advise naming too.
        self.usual_names: list[str] = []

    def rank(self, option: Option) -> int:
        """How surely an option holds the colour: 2, 1, or 0 if it does not."""
        if self.wanted:
            return int(header_key(option.name) in self._wanted_keys)
        return usual_rank(option)

    def is_sure(self, option: Option) -> bool:
        """Tell whether an option is named by --option, or is plainly the product's own colour."""
        return bool(self.rank(option)) if self.wanted else usual_rank(option) == 2

    def choose(self, options: Sequence[Option], field: Option | None, title: str) -> list[Option]:
        """The options that hold the colour, or else the shop's own colour `field`, or nothing.

        Only --option makes several count. Without it, two that are equally likely raise an error,
        in which the product is called `title`.
        """
        ranks = list(map(self.rank, options))
        best = max(ranks, default=0)
        chosen = [option for option, rank in zip(options, ranks, strict=True) if rank == best > 0]
        if len(chosen) > 1 and not self.wanted:
            first, second, *_ = (option.name for option in chosen)
            names = dict.fromkeys([*self.usual_names[:_MOST_SHOWN], second])
            flags = " ".join(f"--option {shlex.quote(name)}" for name in names)
            raise ColortoolsError(
                f"in {title[:60]!r}, both {first!r} and {second!r} could be the colour; name each "
                f"option that counts with --option, as in {flags}"
            )
        if chosen or not field:
            return chosen
        is_overruled = any(map(usual_rank, options)) and not self.rank(field)
        return [] if is_overruled else [field]


def usual_rank(option: Option) -> int:
    """How surely an option is a colour, whatever --option says."""
    return 2 if option.is_color else color_rank(option.name)
