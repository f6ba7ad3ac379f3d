"""The forms of a list. A module that reads one has `read`, and for text `sniff`:

    sniff(source) -> bool
    read(source, context) -> list[Shape]

Writing JSON is built into `writer`. A module that writes another form has one of these:

    write_table(stream, grid)
    write_palette(palette) -> bytes, and perhaps write_document(objects, records, context) -> bytes

Modules are imported on use, so that --help can list the forms at no cost.
"""

import importlib
import re
from typing import TYPE_CHECKING, Any, NamedTuple

from colortools.errors import SettingError

if TYPE_CHECKING:
    from colortools.lists.context import ReadContext
    from colortools.lists.shapes import Shape
    from colortools.lists.source import Source


class Form(NamedTuple):
    """The modules that read and write one form, if any, and the endings of its files' names."""

    reader: str
    writer: str
    extensions: tuple[str, ...] = ()


FORMS = {
    "jsonl": Form("jsonl", "built in", (".jsonl", ".ndjson")),
    "tokens": Form("json", "tokens", ("tokens.json", ".tokens")),
    "json": Form("json", "built in", (".json",)),
    "json5": Form("json", "", (".json5", ".jsonc")),
    "csv": Form("delimited", "delimited_writer", (".csv",)),
    "tsv": Form("delimited", "delimited_writer", (".tsv", ".tab")),
    "xkcd": Form("delimited", ""),
    "xlsx": Form("xlsx.reader", "xlsx.writer", (".xlsx",)),
    "markdown": Form("markdown", "markdown", (".md", ".markdown")),
    "css": Form("css", "css", (".css",)),
    "scss": Form("css", "", (".scss", ".sass")),
    "less": Form("css", "", (".less",)),
    "gpl": Form("x11", "x11", (".gpl",)),
    "x11": Form("x11", ""),
    "ase": Form("adobe", "adobe", (".ase",)),
    "aco": Form("adobe", "", (".aco",)),
    "xml": Form("xml", "", (".xml", ".soc")),
    "feed": Form("xml", "feed", (".rss", ".atom")),
    "latex": Form("latex", "", (".tex", ".sty")),
    "toml": Form("toml", "", (".toml",)),
    "yaml": Form("yaml", "", (".yaml", ".yml")),
    "lines": Form("lines", ""),
    "swatches": Form("lines", "lines"),
}
# A feed can be written back after it was read, but cannot be made from another form.
WRITTEN = tuple(name for name, form in FORMS.items() if form.writer and name != "feed")
TABLES = ("csv", "tsv", "markdown", "xlsx")
_FORM_OF = {extension: name for name, form in FORMS.items() for extension in form.extensions}
LIST_EXTENSIONS = (*_FORM_OF, ".xlsm", ".txt", ".gz", ".zip")
_OTHER_EXTENSIONS = (
    *(".xls", ".xlsb", ".ods", ".bz2", ".xz", ".zst", ".parquet", ".npy", ".npz", ".html", ".htm"),
    *(".png", ".svg", ".pdf", ".jpg", ".js", ".ts", ".pal", ".act", ".acb"),
)
# Any zip other than a workbook has already been unpacked. An ACO file starts with a version, a
# count, and the small number of a colour space.
_BINARY_STARTS = {"xlsx": rb"PK\x03\x04", "ase": rb"ASEF\0", "aco": rb"(?s)\0[\1\2]..\0"}
# The forms are tried in this order, from the easiest to recognise to the one that nearly any text
# fits.
_SNIFFED = ("json", "xml", "markdown", "latex", "css", "toml", "yaml", "x11", "csv", "lines")
_TOLD_BY_EXTENSION = ("json", "xml", "latex", "css", "toml", "yaml")
_SNIFFED_IN_CSV = ("json", "xml", "markdown", "x11", "csv", "lines")
# A table that starts with the header that these tools write is recognised by its first line alone,
# so reading need not wait for more lines.
OUR_HEADER = re.compile(r"name([,;\t])hex(?:\1|$)")


def load(module: str) -> Any:
    return importlib.import_module(f"{__name__}.{module}")


def read(source: "Source", context: "ReadContext") -> "list[Shape]":
    asked = context.options.input_format
    if asked and asked not in FORMS:
        raise SettingError(f"--input-format cannot be {asked!r}; give one of {', '.join(FORMS)}")
    return load(FORMS[asked or _sniff(source)].reader).read(source, context) if source.start else []


def form_of(path: str) -> str:
    """Choose the output form by a file's extension. JSONL is the default."""
    ending = next(filter(path.lower().endswith, LIST_EXTENSIONS + _OTHER_EXTENSIONS), ".txt")
    if ending != ".txt" and _FORM_OF.get(ending) not in WRITTEN:
        written = " ".join(each for name in WRITTEN for each in FORMS[name].extensions[:1])
        cure = f"end the name in one of {written}, or pipe into ct-plot for a page or a picture"
        raise SettingError(f"{path}: that form cannot be written; {cure}")
    return _FORM_OF.get(ending, "jsonl")


def _sniff(source: "Source") -> str:
    for form, start in _BINARY_STARTS.items():
        if re.match(start, source.start):
            return form
    if load("jsonl").sniff(source):
        return "jsonl"
    if source.first_line.lower().startswith(("gimp palette", "jasc-pal")):
        return "gpl"
    if OUR_HEADER.match(source.first_line):
        return "csv"
    if (name := _FORM_OF.get(source.suffix)) and FORMS[name].reader in _TOLD_BY_EXTENSION:
        return name
    names = _SNIFFED_IN_CSV if source.suffix in (".csv", ".tsv") else _SNIFFED
    return next(name for name in names if load(FORMS[name].reader).sniff(source))
