"""The forms of a list. Each is a module with `sniff` and `read`, and perhaps one writer.

    sniff(source) -> bool
    read(source, reading) -> list[Shape]
    write_table(stream, grid)
    write_palette(palette) -> bytes
    write_document(document, records) -> bytes
    write_records(stream) -> a context manager that gives a function to call with each batch

A module is imported on use, so that --help can list the forms at no cost.
"""

import importlib
import re
from typing import TYPE_CHECKING, Any, NamedTuple

from colortools.errors import SettingError

if TYPE_CHECKING:
    from colortools.lists.reading import Reading, Shape
    from colortools.lists.source import Source


class Form(NamedTuple):
    """The first extension is the one that is written. `aliases` also serve --input-format."""

    module: str
    extensions: tuple[str, ...] = ()
    is_written: bool = False
    aliases: tuple[str, ...] = ()

    def load(self) -> Any:
        return importlib.import_module(f"{__name__}.{self.module}")


# In the order of sniffing: from forms that declare themselves to the one that nearly any text fits.
FORMS = {
    "xlsx": Form("xlsx", (".xlsx", ".xlsm"), True),
    "ase": Form("ase", (".ase",), True),
    "aco": Form("aco", (".aco",)),
    "jsonl": Form("jsonl", (".jsonl", ".ndjson"), True),
    "gpl": Form("x11", (".gpl",), True),
    "json": Form("json", (".json", ".json5", ".jsonc"), True),
    "tokens": Form("tokens", (".tokens.json", ".tokens"), True),
    "xml": Form("xml", (".xml", ".soc")),
    "feed": Form("feed", (".rss", ".atom")),
    "markdown": Form("markdown", (".md", ".markdown"), True),
    "latex": Form("latex", (".tex", ".sty")),
    "css": Form("css", (".css", ".scss", ".sass", ".less"), True, ("scss", "less")),
    "toml": Form("toml", (".toml",)),
    "yaml": Form("yaml", (".yaml", ".yml")),
    "x11": Form("x11"),
    "csv": Form("delimited", (".csv",), True),
    "tsv": Form("delimited", (".tsv", ".tab"), True, ("xkcd",)),
    "lines": Form("lines"),
    "swatches": Form("lines", is_written=True),
}
READ = {alias: form for name, form in FORMS.items() for alias in (name, *form.aliases)}
READ["feed"] = FORMS["xml"]
WRITTEN = tuple(name for name, form in FORMS.items() if form.is_written)
TABLES = ("csv", "tsv", "markdown", "xlsx")
LIST_EXTENSIONS = (*(e for form in FORMS.values() for e in form.extensions), ".txt", ".gz", ".zip")
# A list that starts as ours do is known by its first line, so its rows need not wait for more.
OUR_HEADER = re.compile(r"name([,;\t])hex(?:\1|$)")

_BY_CONTENT_ALONE = ("ase", "aco", "jsonl")
_BY_EXTENSION = ("json", "xml", "latex", "css", "toml", "yaml")
_IN_A_CSV_FILE = ("json", "xml", "markdown", "x11", "csv", "lines")
_ALSO_WRITTEN = (".ndjson", ".tokens", ".markdown", ".tab")
_OTHER_FORMS = (
    *(".xls", ".xlsb", ".ods", ".gz", ".zip", ".bz2", ".xz", ".zst", ".parquet", ".npy", ".npz"),
    *(".html", ".htm", ".png", ".svg", ".pdf", ".jpg", ".js", ".ts", ".pal", ".act", ".acb"),
)


def read(source: "Source", reading: "Reading") -> "list[Shape]":
    asked = reading.options.input_format
    if asked and asked not in READ:
        raise SettingError(f"--input-format cannot be {asked!r}; give one of {', '.join(READ)}")
    if not source.start:
        return []
    shapes: list[Shape] = (READ[asked] if asked else _sniff(source)).load().read(source, reading)
    return shapes


def form_of(path: str) -> str:
    """The form that a file's name asks for. JSONL where it asks for none."""
    lowered = path.lower()
    endings = [(e, name) for name in WRITTEN for e in FORMS[name].extensions if lowered.endswith(e)]
    ending, name = max(endings, key=lambda pair: len(pair[0]), default=("", ""))
    if name and ending in (FORMS[name].extensions[0], *_ALSO_WRITTEN):
        return name
    if lowered.endswith((*LIST_EXTENSIONS, *_OTHER_FORMS)) and not lowered.endswith(".txt"):
        written = " ".join(e for name in WRITTEN for e in FORMS[name].extensions[:1])
        raise SettingError(f"{path}: that form cannot be written; end the name in one of {written}")
    return "jsonl"


def _sniff(source: "Source") -> Form:
    if source.start.startswith(b"PK\x03\x04"):  # any other zip has been unpacked
        return FORMS["xlsx"]
    for name in _BY_CONTENT_ALONE:
        if FORMS[name].load().sniff(source):
            return FORMS[name]
    if source.first_line.lower().startswith(("gimp palette", "jasc-pal")):
        return FORMS["gpl"]
    if OUR_HEADER.match(source.first_line):
        return FORMS["csv"]
    for name in _BY_EXTENSION:
        if source.suffix in FORMS[name].extensions:
            return FORMS[name]
    rest = [name for name in FORMS if name not in ("xlsx", "gpl", "feed", *_BY_CONTENT_ALONE)]
    names = _IN_A_CSV_FILE if source.suffix in (".csv", ".tsv") else rest
    return next(FORMS[name] for name in names if FORMS[name].load().sniff(source))
