"""Reading and writing every form, at two sizes, beside a loop of json.loads and json.dumps."""

import gc
import io
import json
from functools import partial

from measure import Row, check, distinct_rows, timed

from colortools.lists.context import WriteContext
from colortools.lists.forms import TABLES, WRITTEN
from colortools.lists.reader import Reader
from colortools.lists.shapes import RoundTrip
from colortools.lists.writer import stream_writer

SIZES = (1_000, 100_000)
BATCH = 4096
# These forms cannot be written, so each has a template: the start of the text, a row, and the end.
TEMPLATES = {
    "lines": ("", "{name} {hex}\n", ""),
    "x11": ("", "{r} {g} {b}\t{name}\n", ""),
    "yaml": ("", '- name: {quoted}\n  hex: "{hex}"\n', ""),
    "toml": ("", '[[colors]]\nname = {quoted}\nhex = "{hex}"\n', ""),
    "latex": ("", "\\definecolor{{c{n}}}{{RGB}}{{{r},{g},{b}}}\n", ""),
    "xml": ("<resources>\n", '<color name="c{n}">{hex}</color>\n', "</resources>"),
}


def forms():
    # The commands set this threshold too.
    gc.set_threshold(100_000)
    for size in SIZES:
        # A theme's swatches hold each name once, in whatever case, and none with a colon.
        distinct = {name.casefold(): (name, color) for name, color in distinct_rows(2 * size)}
        rows = [{"name": n, "hex": color} for n, color in distinct.values() if ":" not in n][:size]
        repeats = 5 if size == SIZES[0] else 1
        floor = timed(partial(_floor, list(map(json.dumps, rows))), 3)[0]
        for form in (*WRITTEN, *TEMPLATES, "aco"):
            # An ACO file counts its colours in 16 bits.
            given = rows[:65_535] if form == "aco" else rows
            figure = partial(_figure, form, len(given), floor * len(given) / size)
            if form in WRITTEN:
                seconds, content = timed(partial(_write, given, WriteContext(form)), repeats)
                yield figure("write", seconds)
            else:
                content = _aco(given) if form == "aco" else _text(given, *TEMPLATES[form])
            seconds, read = timed(partial(_read, content), repeats)
            same = [row["hex"] for row in read] == [row["hex"] for row in given]
            yield figure("read", seconds, check(same, "same colours"))
            if form in TABLES:
                round_trip = RoundTrip({form})
                read = [row | {"words": 2} for row in _read(content, round_trip)]
                seconds, _ = timed(
                    partial(_write, read, WriteContext(form, round_trip=round_trip)), repeats
                )
                yield figure("write back", seconds)


def _figure(form, size, floor, work, seconds, agreement=""):
    what = f"{work} {form}, {size:,} rows ({seconds / size * 1e6:.1f} µs a row)"
    return Row(what, "the JSON floor", seconds, floor, agreement)


def _floor(lines):
    return [json.dumps(json.loads(line)) for line in lines]


def _read(content, round_trip=None):
    batches = Reader(round_trip=round_trip).read_stream(io.BytesIO(content), "list")
    return [record for batch in batches for record in batch.records]


def _write(rows, writing):
    stream = io.BytesIO()
    with stream_writer(stream, writing) as write:
        for start in range(0, len(rows), BATCH):
            write(rows[start : start + BATCH])
    return stream.getvalue()


def _text(rows, start, template, end):
    def line(n, row):
        r, g, b = bytes.fromhex(row["hex"][1:])
        quoted = json.dumps(row["name"], ensure_ascii=False)
        return template.format(**row, n=n, r=r, g=g, b=b, quoted=quoted)

    return (start + "".join(line(n, row) for n, row in enumerate(rows)) + end).encode()


def _aco(rows):
    def color(row):
        channels = b"".join(bytes([value] * 2) for value in bytes.fromhex(row["hex"][1:]))
        name = (row["name"] + "\0").encode("utf-16-be")
        return b"\0\0" + channels + b"\0\0" + (len(name) // 2).to_bytes(4) + name

    return b"\0\2" + len(rows).to_bytes(2) + b"".join(map(color, rows))


CASES = [forms]
