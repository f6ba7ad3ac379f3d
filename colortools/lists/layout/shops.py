"""The layout of a shop's export, where a row's name is the value of its colour option."""

from collections import Counter
from collections.abc import Callable, Sequence

from colortools.errors import ColortoolsError
from colortools.lists import headers
from colortools.lists.layout.columns import SAMPLE_ROWS, Cells, Column
from colortools.lists.shops import Export, export_of
from colortools.lists.shops.choice import OptionChoice, usual_rank
from colortools.lists.shops.names import joined_text
from colortools.lists.shops.rows import RowReader

_MOST_SHOWN = 12


class Shop:
    """Gives the name of each row, in order.

    With `takes_titles`, a product that has no colour option is named by its title.
    """

    def __init__(
        self, export: Export, choice: OptionChoice, takes_titles: bool, note: Callable[[str], None]
    ) -> None:
        self.export, self.takes_titles = export, takes_titles
        self._choice, self._note, self._reader = choice, note, RowReader()
        # This counts the products of each option that could hold a colour and was not read.
        self._passed_over: Counter[str] = Counter()

    @property
    def keys(self) -> set[str]:
        """The columns whose cells become the names as they stand."""
        return {self.export.title} - {""} if self.takes_titles else set()

    def names(self, cells: Cells) -> list[str]:
        return list(map(self._name, _rows(cells)))

    def finish(self) -> None:
        """Name the options that were passed over. Call this after the last row."""
        if self._passed_over:
            commonest = self._passed_over.most_common(_MOST_SHOWN)
            shown = ", ".join(f"{name!r} ({count:,})" for name, count in commonest)
            more = ", ..." if len(self._passed_over) > _MOST_SHOWN else ""
            self._note(
                f"options passed over, with their numbers of products: {shown}{more}; "
                "if one is a colour, name each that counts with --option"
            )

    def _name(self, cells: dict[str, str]) -> str:
        row = self._reader.read(self.export, cells)
        if not row.is_variant:
            return ""
        chosen = self._choice.choose(row.options, row.color_field, row.title or row.product_id)
        if row.is_first:
            # Beside a sure colour option, only another that speaks of colour could be a mistake.
            has_option = any(each in row.options and self._choice.is_sure(each) for each in chosen)
            others = [option for option in row.options if option not in chosen and option.name]
            self._passed_over.update({x.name: 1 for x in others if usual_rank(x) or not has_option})
        if chosen:
            # A WooCommerce parent lists the values of all its variations, which is no one name.
            is_list = row.type == "variable" and any(len(option.values) > 1 for option in chosen)
            return "" if is_list else joined_text(chosen)
        # Where a product's first row was filtered out, only our copy tells which value is meant.
        if any(not option.name and option.text == cells.get("name") for option in row.options):
            return cells["name"]
        # `is_title` could not tell a later row's title from a colour field of the first row.
        is_unclear = self.export.color_fields and self.export.is_shopify and not row.is_first
        return row.title if self.takes_titles and not is_unclear else ""


def find_shop(
    columns: Sequence[Column], wanted: str | Sequence[str] | None, note: Callable[[str], None]
) -> Shop | None:
    """`columns` are those that hold no colour codes, and `wanted` is what --option names."""
    cells = {column.key: column.cells for column in columns if column.header}
    export, sample = export_of(tuple(cells)), _rows(cells)
    if not any(map(export.is_product, sample[:200])):
        return None
    choice, reader = OptionChoice(wanted), RowReader()
    rows = [reader.read(export, row) for row in sample]
    options = [option for row in rows for option in (*row.options, row.color_field) if option]
    names = list(dict.fromkeys(option.name for option in options if option.name))
    cure = f"choose among {', '.join(map(repr, names[:_MOST_SHOWN]))} with --option"
    known = set(map(headers.header_key, names))
    absent = [name for name in choice.wanted if headers.header_key(name) not in known]
    # In a long export, an option that the sample lacks may still come in a later row.
    if absent and names and len(rows) < SAMPLE_ROWS / 2:
        problem = f"no product has an option called {absent[0]!r}"
        if len(absent) == len(choice.wanted):
            raise ColortoolsError(f"{problem}; {cure}")
        note(problem)
    possible = ([option.name for option in row.options if usual_rank(option)] for row in rows)
    choice.usual_names = list(dict.fromkeys(found[0] for found in possible if len(found) == 1))
    if choice.wanted or any(map(choice.rank, options)):
        return Shop(export, choice, export.is_feed, note)
    # A column such as `Frame colour` is left to the rules for any table.
    others = [column for column in columns if column.values and column.key != export.title]
    if any(headers.ends_in_color(each.header) or each.role == "name" for each in others):
        return None
    if names and not any(row.title for row in rows):
        raise ColortoolsError(f"no option is called Color, and there are no titles; {cure}")
    return Shop(export, choice, True, note)


def _rows(cells: Cells) -> list[dict[str, str]]:
    return [dict(zip(cells, row, strict=True)) for row in zip(*cells.values(), strict=True)]
