"""Shop exports, where the name is the value of whichever numbered option is called Colour."""

import re
from collections.abc import Callable, Sequence

from colortools.errors import ColortoolsError
from colortools.lists import headers
from colortools.lists.layout.columns import Cells, Column

_OPTION = re.compile(r"(?:option|att?ribut|variation|eigenschaft|атрибут|属性)\D*(\d+)")
_VALUE = re.compile(r"value|wert|valeur|valor|waarde|значени|值")
_PRODUCT = ("handle", "urlhandle")
_MOST_SHOWN = 12


class Shop:
    """`options` are the keys of each option's title and value."""

    def __init__(
        self, options: Sequence[tuple[str, str]], product: str | None, wanted: str | None
    ) -> None:
        self._options, self._product, self._wanted = options, product, wanted
        # Shopify gives the options' titles only on a product's first row.
        self._value_key_of: dict[str, str | None] = {}
        self._last_product = ""
        self._titles: dict[str, None] = {}
        self._is_found = False

    def name(self, cells: Cells) -> str:
        product = self._last_product = cells.get(self._product or "") or self._last_product
        titled = [(cells[title].strip(), key) for title, key in self._options if cells[title]]
        if titled:
            title, key = max(titled, key=lambda option: self._likeness(option[0]))
            self._value_key_of[product] = key if self._likeness(title) else None
            if len(self._titles) < _MOST_SHOWN:
                self._titles.update(dict.fromkeys(title for title, _ in titled))
        if value_key := self._value_key_of.get(product):
            self._is_found = True
            return cells[value_key]
        # In our own output a product's first row may have been filtered out.
        is_ours = product not in self._value_key_of and "hex" in cells
        return cells.get("name", "") if is_ours else ""

    def finish(self, note: Callable[[str], None]) -> None:
        if self._is_found or not self._titles:
            return
        message = (
            f"no product has an option called {self._wanted or 'Color'}; "
            f"choose among {', '.join(map(repr, self._titles))} with --option"
        )
        if self._wanted:
            raise ColortoolsError(message)
        note(message)

    def _likeness(self, title: str) -> int:
        if self._wanted:
            return headers.header_key(title) == headers.header_key(self._wanted)
        is_plain = headers.role(title) in ("name or color", "color name")
        is_close = headers.ends_in_color(title) or headers.header_key(title) in (
            "shade",
            "colorway",
        )
        return 2 * is_plain + is_close


def find_shop(columns: Sequence[Column], wanted: str | None) -> Shop | None:
    titles, values, product = {}, {}, None
    for column in columns:
        key = headers.header_key(column.header)[:100]
        if key in _PRODUCT:
            product = column.key
        elif (match := _OPTION.search(key)) and _VALUE.search(key):
            values[match[1]] = column.key
        elif match and (headers.speaks_of_name(column.header) or key.endswith(("name", "名称"))):
            titles[match[1]] = column.key
    options = [(titles[number], values[number]) for number in titles if number in values]
    return Shop(options, product, wanted) if options else None
