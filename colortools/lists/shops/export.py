"""Find the columns of a shop's export by their structure, since headers get translated.

Each platform writes an option in its own way:

    Shopify      Option1 Name, Option1 Value             Color | Navy
    WooCommerce  Attribute 1 name, Attribute 1 value(s)  Color | Navy, Sage
    Etsy         VARIATION 1 NAME, VARIATION 1 VALUES    Color | Navy,Sage
    Magento      additional_attributes                   color=Navy,size=S
    PrestaShop   Attribute (Name:Type:Position),         Color:color:0,Size:select:1 |
                 Value (Value:Position)                  Navy:0,S:1
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from colortools.lists import headers
from colortools.records.jsontext import cell_text

# WooCommerce puts a backslash before a comma that is part of a value.
BETWEEN_VALUES = re.compile(r"(?<!\\),")
# WooCommerce and Magento leave these words in English, in one of the first columns.
_PRODUCT_TYPE = re.compile(
    r"(simple|variable|variation|grouped|external|configurable|bundle|virtual|downloadable)"
    r"(?:, ?(?:virtual|downloadable))*"
)
_TYPE_WITHIN = 8
# WooCommerce Subscriptions has types of its own, which behave as these do.
_SAME_TYPES = {
    "subscription": "simple",
    "variable-subscription": "variable",
    "subscription_variation": "variation",
}
_OPTION = re.compile(r"option|att?r[iy]but|variation", re.IGNORECASE)
_VALUE = re.compile(r"value|wert|valeur|valor|waarde|значени|值", re.IGNORECASE)
_MAGENTO_PAIR = re.compile(r'(?:^|,)(\w+)="?(.*?)"?(?=,\w+=|$)', re.DOTALL)
# PrestaShop's headers list the parts of each item, in any language: (Name:Type:Position).
_ITEM_PARTS = re.compile(r"\(([^():]+(?::[^():]+)+)\)")
_GROUP = re.compile(r"\s*([^:]+):(select|radio|color)(?::\d*)?\s*(?:[,;|]|$)")
_GROUP_VALUE = re.compile(r"\s*(.+?):\d+\s*(?:[,;|]|$)")
_FEATURE = re.compile(r"\s*([^:]+):(.*?)(?::\d*){1,2}\s*(?:[,;|]|$)")
# Shopify keeps a product's colours in this field, and an option may be linked to it.
_COLOR_METAFIELD = "metafields.shopify.color-pattern"
_REMARK = re.compile(r"\s*\(.*\)|^Google Shopping /")
_OF = ("of", "de", "du", "des", "del", "della", "di", "da", "do", "der", "van")
_COMPOUND_ENDS = ("shade", "colorway", "farbe", "kleur", "färg", "farve", "颜色", "顏色", "カラー")
# WooCommerce also has these headers for the tags, in languages that have no glossary.
_OTHER_TAGS = ("etiquetes", "značky", "標籤")


class Option(NamedTuple):
    """A way in which a product is offered, such as Color or Size.

    `text` is the cell as typed, and `values` are the one or more values in it. With `is_color`,
    the platform itself marks the option as a colour, whatever its name.
    """

    name: str
    text: str
    values: tuple[str, ...]
    is_color: bool = False


class Export:
    """The keys of the columns that matter in a shop's file. The key of one that it lacks is empty.

    A plain list has an `Export` too, for its column of titles. `is_product` tells the two apart.
    """

    def __init__(self, keys: Sequence[str]) -> None:
        self.keys = keys
        self.handle = self.key("handle", "urlhandle")
        self.sku = self.key("sku", "variantsku")
        self.tags = next(filter(_is_tags, keys), "")
        self.titles = [key for key in keys if headers.role(key) == "title"]
        # The reader moves a column `name`, as Magento's, aside to make room for the colour's.
        names = [key for key in keys if headers.role(key) == "name" or key == "source_name"]
        self.title = "".join((self.titles + sorted(names, key=lambda key: key == "name"))[:1])
        self.color_fields = list(filter(_is_color_field, keys))

        self.numbered = _numbered_options(keys)
        self._attributes = self.key("additionalattributes")
        self._groups, self._group_values, self._features = _prestashop_columns(keys)
        self._links = {name: self.key(_link_key(name)) for name, _ in self.numbered}
        # Shopify fills these columns only in a product's first row.
        links = filter(None, self._links.values())
        self.product_keys = [*self._links, *links, self.title, *self.color_fields]
        self.product_keys = [key for key in self.product_keys if key not in ("", "name")]

        has_options = any("option" in name.lower() for name, _ in self.numbered)
        self.is_shopify = bool(self.handle and self.title) or has_options
        is_offered = self.key("link", "imagelink", "availability") or {"price", "color"} & {*keys}
        self.is_feed = bool(self.key("id") and self.key("title") and is_offered)
        # The rows that share a cell in this column are the variants of one product.
        self.product_id = keys[0] if self._groups else self.handle
        self.has_first_rows = self.is_shopify or bool(self._groups)
        may_have_types = self.numbered or "id" in map(headers.role, keys)
        self._type_keys = [*keys[:_TYPE_WITHIN], self.key("type", "producttype")]
        if self.is_shopify or not may_have_types:
            self._type_keys = []
        self._is_surely_shops = any(
            (self.has_first_rows, self.is_feed, self._attributes, self._features)
        )
        # Most lists are plain, which their headers show without a look at any row.
        self.is_plain = not (self._is_surely_shops or self._type_keys or self.numbered)

    def key(self, *wanted: str) -> str:
        """The first key that is one of `wanted`, which are in the form of `header_key`."""
        return next((key for key in self.keys if headers.header_key(key) in wanted), "")

    def type_key(self, row: Mapping[str, Any]) -> str:
        """The column that has this row's product type, in WooCommerce and Magento."""
        return next((key for key in self._type_keys if _product_type(text_of(row, key))), "")

    def product_type(self, row: Mapping[str, Any]) -> str:
        """The row's type, such as `simple`, `variable` or `variation`, if it has one."""
        return _product_type(text_of(row, self.type_key(row)))

    def is_product(self, row: Mapping[str, Any]) -> bool:
        if self.is_plain:
            return False
        if self._is_surely_shops or self.type_key(row):
            return True
        names = (name for name, _ in self.numbered)
        return any(_OPTION.search(name) or color_rank(text_of(row, name)) for name in names)

    def options(self, row: Mapping[str, Any]) -> tuple[Option, ...]:
        """The row's options. One that a WooCommerce variation leaves open has no values."""
        found = []
        for name_key, value_key in self.numbered:
            name, text = text_of(row, name_key), text_of(row, value_key)
            if name or text:
                is_linked = _COLOR_METAFIELD in text_of(row, self._links[name_key])
                values = _values(text, is_list=not self.is_shopify)
                found.append(Option(name, text.replace("\\,", ","), values, is_linked))
        if self._attributes:
            for name, text in _MAGENTO_PAIR.findall(text_of(row, self._attributes)):
                found.append(Option(name, text.strip(), _split(text.replace('"', ""), r"\|")))
        if self._groups or self._features:
            found += self._prestashop_options(row)
        # Shopify gives a product that has no options one called Title.
        return tuple(option for option in found if option.text != "Default Title")

    def color_field(self, row: Mapping[str, Any]) -> Option | None:
        """The first filled column in which the shop itself keeps the product's colour."""
        for key in self.color_fields:
            # Some exports have only Shopify's internal addresses of the colours.
            if (text := text_of(row, key)) and not text.startswith("gid://"):
                return Option(key, text, _split(text, "[;|\n]"), is_color=True)
        return None

    def _prestashop_options(self, row: Mapping[str, Any]) -> Iterator[Option]:
        groups = _GROUP.findall(text_of(row, self._groups))
        cell = text_of(row, self._group_values)
        values = _GROUP_VALUE.findall(cell) or _split(cell, "[,;|]")  # positions are optional
        if len(groups) != len(values):  # it cannot be told which value is whose
            values = [""] * len(groups)
        for (name, kind), value in zip(groups, values, strict=True):
            yield Option(name.strip(), value, _values(value), is_color=kind == "color")
        # A feature is listed once for each of its values.
        features: dict[str, list[str]] = {}
        for name, value in _FEATURE.findall(text_of(row, self._features)):
            features.setdefault(name.strip(), []).append(value.strip())
        for name, listed in features.items():
            yield Option(name, ", ".join(listed), tuple(listed))


export_of = lru_cache(maxsize=256)(Export)


def is_shop_row(record: Mapping[str, Any]) -> bool:
    """Say whether a record comes from a shop's export or feed. This holds after a pipe too."""
    return export_of(tuple(record)).is_product(record)


def text_of(row: Mapping[str, Any], key: str) -> str:
    """A cell as trimmed text. It is empty if the key is, or if the row lacks it."""
    value = row.get(key) if key else ""
    return (value if isinstance(value, str) else cell_text(value)).strip()


@lru_cache(maxsize=4096)
def color_rank(name: str) -> int:
    """2 for an option that is called Colour, 1 for such as `Frame colour`, and 0 for any other."""
    if headers.role(name) in ("name or color", "color name"):
        return 2
    first, second, *_ = (*headers.header_words(name), "", "")
    is_color_of = headers.ends_in_color(first) and second in _OF  # Couleur du cadre
    is_compound = headers.header_key(name).endswith(_COMPOUND_ENDS)  # Gestellfarbe
    return int(headers.ends_in_color(name) or is_color_of or is_compound)


def _product_type(cell: str) -> str:
    match = _PRODUCT_TYPE.fullmatch(cell)
    return match[1] if match else _SAME_TYPES.get(cell.partition(",")[0], "")


def _values(text: str, is_list: bool = False) -> tuple[str, ...]:
    if is_list:
        return tuple(value.replace("\\,", ",") for value in _split(text, BETWEEN_VALUES))
    return (text,) if text else ()


def _split(text: str, between: str | re.Pattern[str]) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, re.split(between, text))))


def _plain_key(header: str) -> str:
    """The `header_key` of a header without its remark in brackets, as in `Tags (x,y,z...)`."""
    return headers.header_key(_REMARK.sub("", header))


def _is_tags(header: str) -> bool:
    return headers.is_tags(_plain_key(header)) or _plain_key(header) in _OTHER_TAGS


def _is_color_field(key: str) -> bool:
    if _COLOR_METAFIELD in key:
        return True
    is_shopifys = "metafields." in key or key.startswith("Google Shopping")
    return color_rank(_plain_key(key) if is_shopifys else key) == 2


def _link_key(name_key: str) -> str:
    """The header of Shopify's `Option1 Linked To`, from that of `Option1 Name`."""
    return headers.header_key(name_key).removesuffix("name") + "linkedto"


def _numbered_options(keys: Sequence[str]) -> list[tuple[str, str]]:
    """The keys of each option's name and value: two columns with one number in their headers."""
    by_number: dict[str, list[str]] = {}
    for key in keys:
        if len(numbers := re.findall(r"\d+", key)) == 1:
            by_number.setdefault(numbers[0], []).append(key)
    options = []
    for group in by_number.values():
        # `Download 1 name` and `IMAGE1` may stand beside `Attribute 1 name`.
        group = list(filter(_OPTION.search, group)) or group
        for name in list(filter(headers.speaks_of_name, group)) or group[:1]:
            values = [*filter(_VALUE.search, group), *group[group.index(name) + 1 :]]
            options += [(name, value) for value in values[:1] if value != name]
    return options


def _prestashop_columns(keys: Sequence[str]) -> tuple[str, str, str]:
    """The keys of a combination's groups and of their values, or else of a product's features."""
    matches = {key: _ITEM_PARTS.search(key) for key in keys}
    parts = {key: match[1].count(":") + 1 for key, match in matches.items() if match}
    for groups, values in pairwise(parts):
        if (parts[groups], parts[values]) == (3, 2):
            return groups, values, ""
    return "", "", next((key for key in parts if parts[key] > 2), "")
