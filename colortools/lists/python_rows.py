"""Rows as Python holds them: names, records, tuples, a mapping, a Series or a DataFrame."""

import io
import itertools
import math
import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from colortools.color.parse import is_marked_color
from colortools.errors import ColortoolsError, SettingError
from colortools.lists import forms
from colortools.lists.context import ReadContext
from colortools.lists.shapes import Numbered, Objects, Shape, in_chunks, table_of, unique_keys
from colortools.records.jsontext import LongInt, cell_text
from colortools.records.record import Record

_AS_THEY_ARE = frozenset({str, bool, type(None)})


def read(rows: Any, context: ReadContext) -> list[Shape]:
    """Read rows of any of these kinds. The caller's values are copied, and never changed."""
    if isinstance(rows, str):
        _refuse_a_file_name(rows)
        rows = [rows]
    elif isinstance(rows, Mapping):
        from colortools.lists.trees import read_tree

        return read_tree(plain(rows), context)
    values = map(plain, _iterable(rows))
    start = list(itertools.islice(values, 1))
    every = itertools.chain(start, values)
    if start and isinstance(start[0], list):
        table = table_of(row if isinstance(row, list) else [row] for row in every)
        table.keeps_every_row = True
        return [table]
    return [Objects(in_chunks(_objects(every, context)), is_frame=hasattr(rows, "columns"))]


def plain_records(rows: Any) -> Iterator[list[Record]]:
    """Copy records as they are, in chunks. A DataFrame's named index comes first in each."""
    if hasattr(rows, "reset_index") and hasattr(rows, "columns"):  # pandas
        named = [name for name in rows.index.names if name is not None and name not in rows.columns]
        rows = rows.reset_index(named) if named else rows
    for chunk in in_chunks(map(plain, _iterable([rows] if isinstance(rows, Mapping) else rows))):
        if set(map(type, chunk)) != {dict}:
            raise SettingError("give records, such as [{'name': 'Sage', 'hex': '#9caf88'}]")
        yield chunk


def plain(value: Any) -> Any:
    """Copy a value in JSON's types. NaN, NA and NaT become None, and a date ISO text."""
    if type(value) in _AS_THEY_ARE:
        return value
    # Testing for dict first takes a tenth of the time that the test for Mapping does.
    if isinstance(value, dict | Mapping):
        return {str(key): plain(member) for key, member in value.items()}
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, int):
        return int(value) if abs(value) < 1 << 63 else LongInt(value)
    if isinstance(value, list | tuple | set):
        return [plain(each) for each in value]
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    if hasattr(value, "isoformat"):
        return value.isoformat()
    if hasattr(value, "tolist"):  # NumPy
        is_time = getattr(getattr(value, "dtype", None), "kind", "") in ("m", "M")
        return plain((value.astype(str) if is_time else value).tolist())
    return str(value)


def _iterable(rows: Any) -> Iterable[Any]:
    if hasattr(rows, "columns") and hasattr(rows, "itertuples"):  # pandas
        if not any(isinstance(key, str) for key in rows.columns):  # read without a header
            return list(rows.itertuples(False, None))
        keys = unique_keys(list(map(str, rows.columns)))
        return (dict(zip(keys, row, strict=True)) for row in rows.itertuples(False, None))
    if hasattr(rows, "to_dicts"):  # Polars
        return list(rows.to_dicts())
    if isinstance(rows, bytes | io.IOBase) or not isinstance(rows, Iterable):
        raise SettingError(
            f"a list cannot be {type(rows).__name__}; give names, records, a DataFrame or a Path"
        )
    return rows


def _objects(rows: Iterable[Any], context: ReadContext) -> Iterator[Numbered]:
    for number, row in enumerate(rows, 1):
        if isinstance(row, dict):
            yield number, row
        elif isinstance(row, list):
            context.bad_row(number, "expected a name or a record, as in the first row")
        elif is_marked_color(text := cell_text(row)):
            yield from context.swatch(number, None, text)
        elif not text.isascii() and text != text.encode(errors="replace").decode():
            raise ColortoolsError(
                f"{context.unit} {number}: the name is not valid Unicode; retype it"
            )
        else:
            yield number, {"name": text, "hex": None}


def _refuse_a_file_name(text: str) -> None:
    is_file_name = text.lower().endswith(forms.LIST_EXTENSIONS)
    if is_file_name and (" " not in text or os.path.exists(text)):
        raise SettingError(
            f"{text!r} looks like a file; give colortools.read({text!r}) or a pathlib.Path, "
            f"or for a name [{text!r}]"
        )
