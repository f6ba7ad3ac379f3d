"""The Python functions: rows in, and out the records that the tool would write."""

import functools
import inspect
import logging
import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import methodcaller
from typing import Any, Concatenate, ParamSpec, Protocol, TypeAlias, cast

from colortools.errors import CheckFailed, SettingError
from colortools.lists import forms
from colortools.lists.context import WriteContext
from colortools.lists.options import USER_OPTIONS, ReadOptions
from colortools.lists.python_rows import plain_records
from colortools.lists.reader import Reader
from colortools.lists.writer import FieldChooser, record_file, title_of
from colortools.records import jsontext
from colortools.records.record import Output, Record, records_of
from colortools.tools.job import Job
from colortools.tools.memory import tuned_for_rows

Settings = ParamSpec("Settings")
Rows: TypeAlias = str | os.PathLike[str] | Mapping[str, Any] | Iterable[Any]
ColumnChoice: TypeAlias = str | int | None

_log = logging.getLogger("colortools")
_HOW_TO_CALL = """

`rows` is a name, an iterable of names or records, a mapping from names to colours, a pandas Series
or DataFrame, or a `pathlib.Path`. The keywords are the flags of `ct-{tool}`, with _ for -; its
--help says what each does. Returns new records, the same that the command would write.
Raises ColortoolsError. What the command says on stderr is logged to "colortools" at level INFO.
"""


class Function(Protocol[Settings]):
    """A tool's own settings come after those that all share. All but `rows` are keywords."""

    def __call__(
        self,
        rows: Rows,
        name_field: ColumnChoice = None,
        color_field: ColumnChoice = None,
        option: Sequence[str] | str | None = None,
        input_format: str | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
        skip_bad: bool = False,
        prefix: str = "",
        fields: Sequence[str] = (),
        *arguments: Settings.args,
        **settings: Settings.kwargs,
    ) -> list[Record]: ...


def as_function(
    tool: Callable[Concatenate[Job, Settings], Iterable[Output]],
) -> Function[Settings]:
    signature = _signature(tool)

    @functools.wraps(tool)
    @tuned_for_rows()
    def function(rows: Rows, *, prefix: str = "", fields: Sequence[str] = (), **given: Any) -> Any:
        options = _read_options({key: given.pop(key) for key in USER_OPTIONS if key in given})
        inputs = [methodcaller("read_rows", rows)]
        job = Job(inputs, options, prefix, _log.info, tool=tool.__name__)
        # A file of rejects may be written, which must be none of those that are read.
        paths = [rows, *(value for key, value in given.items() if key != "rejects")]
        job.replacing.inputs = [os.fspath(x) for x in paths if isinstance(x, os.PathLike | str)]
        chooser = FieldChooser(_listed(fields))
        results: list[Record] = []
        with job.drafts:
            for batch in cast(Any, tool)(job, **given):
                job.replacing.saw(batch)
                kept = records_of(chooser.choose(batch))
                # Through JSON, so that arrays become the lists that the tool would write.
                results += jsontext.parse_record(jsontext.dump(kept).decode())
            chooser.finish()
        _log_counts(job.counts)
        if job.failed:
            raise CheckFailed(f"the check of {tool.__name__} failed", results)
        return results

    function.__doc__ = inspect.cleandoc(tool.__doc__ or "") + _HOW_TO_CALL.format(
        tool=tool.__name__
    )
    function.__module__ = "colortools"
    cast(Any, function).__signature__ = signature
    return cast(Function[Settings], function)


def read(
    source: Rows,
    *,
    name_field: ColumnChoice = None,
    color_field: ColumnChoice = None,
    option: Sequence[str] | str | None = None,
    input_format: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    skip_bad: bool = False,
) -> list[Record]:
    """Read the records of a list in any form, with `name` and `hex`, which may be None.

    `source` is a path, or rows as the other functions take them. The keywords are the flags that
    every command has. Raises ColortoolsError, or OSError for a file that cannot be opened.
    """
    given = {key: value for key, value in locals().items() if key in USER_OPTIONS}
    reader = Reader(_read_options(given), _log.info)
    batches = reader.read_file(source) if isinstance(source, str) else reader.read_rows(source)
    records = [record for batch in batches for record in batch.records]
    _log_counts(reader.counts)
    return records


def write(
    records: Iterable[Mapping[str, Any]],
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    fields: Sequence[str] = (),
    prefix: str = "",
) -> None:
    """Write records or a DataFrame to a file, whole or not at all.

    The form is `format`, or else the one that the extension says: jsonl, json, csv, tsv, xlsx,
    markdown, or the palettes css, gpl, ase, tokens and swatches. A palette holds `hex` or else
    `estimate`; give the `prefix` that the estimates were made with. Raises ColortoolsError.
    """
    if not isinstance(path, str | os.PathLike):
        raise SettingError("write takes the records first, and then the path")
    context = WriteContext(
        format or forms.form_of(os.fspath(path)), title_of(path), prefix, _listed(fields)
    )
    with record_file(os.fspath(path), context) as write_batch:
        for batch in plain_records(records):
            write_batch(batch)
    _log_counts(context.counts)


def _read_options(given: dict[str, Any]) -> ReadOptions:
    """Make the options from keywords, in which a column's number need not be text."""
    texts = {key: str(value) for key, value in given.items() if type(value) is int}
    return ReadOptions(**{**given, **texts})


def _listed(fields: Sequence[str]) -> Sequence[str]:
    return [field.strip() for field in fields.split(",")] if isinstance(fields, str) else fields


def _log_counts(counts: Mapping[str, int]) -> None:
    for what, count in counts.items():
        if count:
            _log.info("%s: %s", what, f"{count:,}")


def _signature(tool: Callable[..., Any]) -> inspect.Signature:
    """Make the signature for help(): the rows, the tool's own keywords, and the shared ones."""
    _, *own = inspect.signature(tool).parameters.values()
    _, rows, *shared, _, _ = inspect.signature(Function.__call__).parameters.values()
    keywords = [each.replace(kind=each.KEYWORD_ONLY) for each in (*own, *shared)]
    return inspect.Signature([rows, *keywords], return_annotation=list[Record])
