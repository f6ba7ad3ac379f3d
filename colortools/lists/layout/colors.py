"""Choose among the columns that could hold the colour, or ask."""

import re
from collections.abc import Callable, Sequence

from colortools.color.notation import STATED
from colortools.color.parse import is_marked_color
from colortools.errors import ColortoolsError, UnclearNames
from colortools.lists import headers
from colortools.lists.cell_kinds import are_product_numbers
from colortools.lists.layout.color_rules import ColorColumns, apply_rules, is_mixed, word_share
from colortools.lists.layout.columns import Column, find_column, label
from colortools.lists.options import ReadOptions

_NESTED_KEY = re.compile(r"\w\.[^\W\d]")
# How far two columns of one colour may have been rounded apart, in steps of 255.
_ROUNDING = 3


def choose_color(
    columns: Sequence[Column],
    free: Sequence[Column],
    options: ReadOptions,
    note: Callable[[str], None],
) -> tuple[ColorColumns, set[str]]:
    """Give the columns of the colour, and the keys of all columns that could be a colour.

    `free` are the columns that have not been chosen for the name.
    """
    found = apply_rules(free)
    taken = {key for candidates in found for each in candidates for key in each.keys}
    roles = {column.role for column in columns if column.values}
    is_named = not roles.isdisjoint(headers.SURELY_NAMING)
    if options.color_field:
        chosen = _given(columns, options.color_field)
        return chosen, taken | set(chosen.keys)
    if any(found):
        chosen = _only_one(next(filter(None, found)), options, note)
        _ask_if_other_numbers(chosen, options)
        may_be_names = word_share(chosen.columns[0]) > 1 / 3 and not is_named
    else:
        # `Colour` over teal, navy and #1b2a49 may be the colour, if the names are elsewhere.
        mixed = [ColorColumns([column]) for column in free if is_mixed(column)]
        mixed = [each for each in mixed if each.readable() >= 0.8 * len(each.columns[0].values)]
        if not mixed or not (is_named or options.name_field):
            return ColorColumns([]), taken
        chosen, may_be_names = _only_one(mixed, options, note), "color name" not in roles
    if may_be_names and chosen.columns[0].role == "name or color" and not options.name_field:
        raise UnclearNames(
            f"{label(*chosen.columns)} holds both words and colour codes; if they are names, "
            f"{options.cure('--name-field')}, and if colours, {options.cure('--color-field')}"
        )
    return chosen, taken | set(chosen.keys)


def is_close(one: str, other: str) -> bool:
    """Say whether two hex codes differ only by rounding. An empty one is close only to another."""
    steps = zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=False)
    return len(one) == len(other) and all(abs(a - b) <= _ROUNDING for a, b in steps)


def _given(columns: Sequence[Column], field: str) -> ColorColumns:
    """Read --color-field: none, COLUMN or R,G,B, perhaps after a model, as in hsl:2,3,4."""
    model, _, rest = field.partition(":")
    if field.lower() == "none":
        return ColorColumns([])
    if any(column.key == field for column in columns):
        model, parts = "", [field]
    elif rest and model.lower() in STATED:
        model, parts = model.lower(), rest.split(",")
    else:
        model, parts = "", field.split(",")
    chosen = [find_column(columns, part.strip(), "--color-field") for part in parts]
    sets = headers.channel_columns(tuple(column.header for column in chosen))
    return ColorColumns(chosen, model or (sets[0][0] if sets else ""))


def _only_one(
    found: list[ColorColumns], options: ReadOptions, note: Callable[[str], None]
) -> ColorColumns:
    """Choose among several possible colours, or ask.

    Columns that agree are one colour, and the fullest of them is used. Where they disagree, one
    headed `hex` wins, and the user is told.
    """
    if len(found) == 1:
        return found[0]
    best = [x for x in found if headers.header_key(x.columns[0].header.split(".")[0]) == "hex"]
    # In a tree, an object's own colour goes before those of the objects inside it.
    best = best or [each for each in found if not _NESTED_KEY.search(each.keys[0])]
    first = (best or found)[0]
    agreeing = [each for each in found if _agree(each, first)]
    if len(agreeing) == len(found) or len(best) == 1:
        chosen = max([first, *agreeing], key=ColorColumns.readable)
        if rivals := [label(*each.columns) for each in found if each not in agreeing]:
            cure = "; to read another, give --color-field" if options.has_flags else ""
            taken, others = label(*chosen.columns), ", ".join(rivals[:12])
            note(
                f"took column {taken} for the colours, and not the different ones in {others}{cure}"
            )
        return chosen
    shown = ", ".join(label(*each.columns) for each in found[:12])
    cure = options.cure("--color-field (and the name with --name-field)")
    raise ColortoolsError(f"several columns could be the colour: {shown}; {cure}")


def _agree(one: ColorColumns, other: ColorColumns) -> bool:
    """Say whether two colours match in nine rows of ten.

    A list that gives both hex codes and channels usually has a mistake or two.
    """
    pairs = [(a, b) for a, b in zip(one.sample, other.sample, strict=True) if a and b]
    return sum(is_close(a, b) for a, b in pairs) >= 0.9 * len(pairs)


def _may_be_product_numbers(column: Column) -> bool:
    """Say whether a column of valid hex codes may hold a maker's numbers.

    Digits alone always may. Other codes may where the header does not speak of colour, or
    where it is such as "Colour code", which makers use for their own numbers too.
    """
    if column.share(str.isdecimal) == 1:
        return not all(value == value[:2] * 3 for value in column.values)  # greys, such as 333333
    if _is_headed_as_color(column):
        is_bare = not column.share(is_marked_color)
        may_be_makers = column.role == "value" and is_bare and len(set(column.values)) > 2
        return may_be_makers and are_product_numbers(column.values)
    if column.share(lambda cell: cell.startswith("#")) > 0.5:
        is_order_number = column.share(lambda cell: cell[1:].isdecimal()) == 1  # such as #1042
        return is_order_number and len(set(column.values)) > 3
    return are_product_numbers(column.values)


def _is_headed_as_color(column: Column) -> bool:
    header = column.header
    is_said = headers.starts_with_color(header) or headers.ends_in_color(header)
    return is_said or column.role == "hex" or bool(headers.stated_model(header))


def tell_if_guessed(
    chosen: ColorColumns, options: ReadOptions, note: Callable[[str], None]
) -> None:
    """Name the columns that were taken for colours by their contents alone.

    Codes such as #9caf88 in a table with no header can be nothing else, and need no word.
    """
    if options.color_field or not chosen.columns:
        return
    first = chosen.columns[0]
    is_said = _is_headed_as_color(first) or (first.header and len(chosen.columns) > 1)
    is_plain = first.header in ("", "value") and first.share(is_marked_color) >= 0.5
    if not is_said and not is_plain:
        cure = " (if they are none, give --color-field none)" if options.has_flags else ""
        note(f"took column {label(*chosen.columns)} for the colours{cure}")


def _ask_if_other_numbers(chosen: ColorColumns, options: ReadOptions) -> None:
    first = chosen.columns[0]
    if len(chosen.columns) == 1:
        is_doubtful = first.role != "hex" and chosen.notation.model != "number"
        is_doubtful = is_doubtful and _may_be_product_numbers(first)
    else:
        # Channels that are all small may be counts, and those that add up to one shares of votes.
        rows = [bytes.fromhex(color[1:]) for color in chosen.sample if color]
        are_counts = len(first.header) != 1 and max(map(max, rows), default=0) < 64
        are_shares = all(abs(sum(row) - 255) < 4 for row in rows) and any(map(min, rows))
        is_doubtful = len(first.values) > 2 and (are_counts or are_shares)
    if is_doubtful:
        cure = options.cure("--color-field, or give --color-field none")
        shown = label(*chosen.columns)
        raise ColortoolsError(f"{shown} could be colours, or numbers of another kind; {cure}")
