"""Make a tool into a Python function: rows in, a list of records out."""

import functools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields
from typing import Any

from colortools.lists.options import ReadOptions
from colortools.records.record import Record
from colortools.tools.job import Job


def as_function(tool: Callable[..., Iterable[Sequence[Record]]]) -> Callable[..., list[Record]]:
    @functools.wraps(tool)
    def function(rows: Any, *, prefix: str = "", **settings: Any) -> list[Record]:
        reading = {f.name: settings.pop(f.name) for f in fields(ReadOptions) if f.name in settings}
        job = Job([lambda reader: reader.read_rows(rows)], ReadOptions(**reading), prefix)
        return [record for records in tool(job, **settings) for record in records]

    return function
