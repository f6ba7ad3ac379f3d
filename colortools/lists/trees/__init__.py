"""Find the colours in a tree of objects and lists, as JSON, YAML and TOML give it.

An *entry* is an object that describes one colour, such as {"name": "Sage", "hex": "#9caf88"}.
A *leaf* is a colour on its own, under a key or in a list. All else only holds entries and leaves.
"""

import re
from typing import Any

from colortools.lists.reading import Document, Objects, Reading, Shape, Table, in_chunks
from colortools.lists.trees.aliases import Token, resolve_tokens
from colortools.lists.trees.naming import named_objects
from colortools.lists.trees.other_shapes import as_table, without_colors
from colortools.lists.trees.walk import Walker
from colortools.records.jsontext import cell_text, dump
from colortools.records.results import is_report

_HAS_TOKENS = re.compile(rb'"\$(?:value|ref)"|"value":|"\{[^"]*\}"')


def read_tree(root: Any, reading: Reading, is_exact: bool = False) -> list[Shape]:
    reading.unit = "item"
    if isinstance(root, list) and root and all(map(is_report, root)):
        return [Objects(in_chunks(enumerate(root, 1)))]
    tree = resolve_tokens(root, reading.counts) if _HAS_TOKENS.search(dump(root)) else root
    if (rows := as_table(tree)) is not None:
        texts = ((line, list(map(cell_text, row)), "") for line, row in enumerate(rows, 1))
        return [Table(in_chunks(texts))]
    found = list(Walker(reading).walk(tree)) or without_colors(tree)
    tokens = {n: each.value for n, each in enumerate(found, 1) if isinstance(each.value, Token)}
    document = Document("tokens", (root, tokens), is_exact) if tokens else None
    return [Objects(in_chunks(named_objects(found, reading)), document)]
