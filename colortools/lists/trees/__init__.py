"""Find the colours in a tree of objects and lists, as JSON, YAML and TOML give it.

An *entry* is an object that describes one colour, such as {"name": "Sage", "hex": "#9caf88"}.
A *leaf* is a colour on its own, under a key or in a list. All else only holds entries and leaves.
"""

import re
from typing import Any

from colortools.lists import headers
from colortools.lists.context import ReadContext
from colortools.lists.shapes import Objects, Shape, in_chunks, table_of
from colortools.lists.trees.design_tokens import ColorToken, resolve_tokens
from colortools.lists.trees.entries import is_color, is_entry
from colortools.lists.trees.naming import named_objects, names_alone
from colortools.lists.trees.walk import Walker
from colortools.records.jsontext import dump
from colortools.records.results import is_report

_HAS_TOKENS = re.compile(rb'"\$(?:value|ref)"|"value":|"\{[^"]*\}"')


def read_tree(root: Any, context: ReadContext, has_lost_comments: bool = True) -> list[Shape]:
    context.unit = "item"
    if isinstance(root, list) and root and all(map(is_report, root)):
        return [Objects(in_chunks(enumerate(root, 1)))]
    tree = resolve_tokens(root, context.counts) if _HAS_TOKENS.search(dump(root)) else root
    if rows := _as_table(tree):
        return [table_of(rows)]
    found = list(Walker(context).walk(tree)) or names_alone(tree)
    nodes = {n: x.value.node for n, x in enumerate(found, 1) if isinstance(x.value, ColorToken)}
    chunks = in_chunks(named_objects(found, context))
    return [Objects(chunks, ("tokens",) if nodes else (), (root, nodes), has_lost_comments)]


def _as_table(node: Any) -> list[list[Any]]:
    """Give the rows of a tree that is really a table, or no rows.

    The table is a list of rows or an object of columns, and may stand under one key.
    """
    if isinstance(node, list) and all(isinstance(row, list) for row in node):
        cells = [cell for row in node[:50] for cell in row]
        has_words = any(isinstance(cell, str) and not is_color(cell, "hex") for cell in cells)
        return node if has_words and not any(isinstance(cell, dict) for cell in cells) else []
    if not isinstance(node, dict):
        return []
    inner = {key: value for key, value in node.items() if isinstance(value, list | dict)}
    columns = {k: list(v.values()) if isinstance(v, dict) else v for k, v in inner.items()}
    names = [columns[key] for key in columns if headers.role(key) in headers.SURELY_NAMING]
    is_even = len(columns) == len(node) > 1 and len(set(map(len, columns.values()))) == 1
    if is_even and names and all(isinstance(name, str | None) for name in names[0]):
        return [list(columns), *map(list, zip(*columns.values(), strict=True))]
    is_one_list = list(map(type, inner.values())) == [list] and not is_entry(node)
    return _as_table(*inner.values()) if is_one_list else []
