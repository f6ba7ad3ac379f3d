"""The Python functions take what a notebook holds, and give what the tool would write."""

import copy
import datetime
import gc
import inspect
import json
import subprocess
import sys

import numpy as np
import pandas
import pytest
from support import ct

import colortools
from colortools.tools.memory import tuned_for_rows

ROWS = [{"name": " Sage", "hex": "9CAF88", "id": 10**25, "tags": ["a"]}, {"name": "Rust"}]


class Frame:
    """A stand-in for the parts of pandas' DataFrame that are used."""

    columns = ("Colour", 7, "Swatch")

    def itertuples(self, index, name):
        yield "Sage", np.int64(3), "#9caf88"
        yield float("nan"), np.float32(0.5), type("NAType", (), {})()


def pairs(records):
    return [(record["name"], record["hex"]) for record in records]


@pytest.mark.parametrize(
    ("tool", "flags", "settings"),
    [
        ("score", ["--prefix", "x_"], {"prefix": "x_"}),
        ("filter", ["--fields", "id,name"], {"fields": ["id", "name"]}),
        ("embed", ["--model", "ngrams"], {"model": "ngrams"}),
        ("estimate", ["--suggest", 2], {"suggest": 2}),
    ],
)
def test_a_function_gives_the_tools_records_and_leaves_the_callers_alone(tool, flags, settings):
    rows = copy.deepcopy(ROWS)
    results = getattr(colortools, tool)(rows, **settings)
    assert json.loads(json.dumps(results)) == results == ct(tool, *flags, stdin=ROWS).rows
    assert rows == ROWS


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("dusty rose", [("dusty rose", None)]),
        ("#c8a2c8", [(None, "#c8a2c8")]),
        (
            iter(["a", None, float("nan"), 7]),
            [("a", None), (None, None), (None, None), ("7", None)],
        ),
        (np.array(["a", "b"]), [("a", None), ("b", None)]),
        ({"Sage": "#9caf88"}, [("Sage", "#9caf88")]),
        ({"name": "Sage", "rgb": (156, 175, 136)}, [("Sage", "#9caf88")]),
        ([("Sage", "#9caf88")], [("Sage", "#9caf88")]),
        (Frame(), [("Sage", "#9caf88"), (None, None)]),
        ([], []),
    ],
    ids=lambda value: type(value).__name__,
)
def test_rows_as_python_holds_them(rows, expected):
    assert pairs(colortools.score(rows)) == expected


def test_values_come_back_plain():
    row = {"name": "a", "when": datetime.date(2024, 1, 2), "v": np.arange(2), "n": np.nan}
    assert colortools.read([row]) == [
        {"name": "a", "when": "2024-01-02", "v": [0, 1], "n": None, "hex": None}
    ]


def test_files_are_read_and_written(tmp_path):
    path = tmp_path / "list.csv"
    colortools.write([{"Paint": "Sage", "Rival": "Moss", "Code": "#9caf88"}], path)
    assert pairs(colortools.read(str(path), name_field=2)) == [("Moss", "#9caf88")]
    records = colortools.score(path, name_field="paint")
    colortools.write(records, tmp_path / "list.css")
    assert (tmp_path / "list.css").read_text() == ":root {\n  --sage: #9caf88;\n}\n"


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: colortools.score("names.csv"), "looks like a file"),
        (lambda: colortools.score(7), "cannot be int"),
        (lambda: colortools.score([{"name": "a", "hex": "#12"}]), "row 1: '#12'"),
        (lambda: colortools.score("a", top=-1), "out of range"),
        (lambda: colortools.write(["a"], "/dev/null"), "give records"),
        (lambda: colortools.write([], "/dev/null", format="pdf"), "cannot be 'pdf'"),
    ],
)
def test_a_mistake_gets_its_cure(call, message):
    with pytest.raises(colortools.ColortoolsError, match=message):
        call()


def test_a_failed_check_raises_with_the_rows_that_passed():
    with pytest.raises(colortools.CheckFailed) as caught:
        colortools.filter(["sage", "http://a.b"], check=True)
    assert pairs(caught.value.records) == [("sage", None)]


def test_calls_that_overlap_leave_the_garbage_collector_as_it_was():
    before, first, second = gc.get_threshold(), tuned_for_rows(), tuned_for_rows()
    for step in (first.__enter__, second.__enter__):
        step()
    first.__exit__(None, None, None)
    assert gc.get_threshold() != before
    second.__exit__(None, None, None)
    assert gc.get_threshold() == before


def test_help_shows_the_keywords():
    parameters = list(inspect.signature(colortools.score).parameters)
    assert parameters[:2] == ["rows", "pos"] and "name_field" in parameters
    assert "ct-score" in colortools.score.__doc__ and "estimate" in dir(colortools)


def test_importing_the_package_imports_nothing_else():
    code = "import sys; a = set(sys.modules); import colortools; print(*set(sys.modules) - a)"
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"colortools"]


def test_an_empty_row_of_an_array_gets_its_record():
    frame = pandas.DataFrame({"a": [None, "sage", None, "# navy"], "b": [None, 1, None, 2]})
    assert [row["name"] for row in colortools.score(frame.values)] == [None, "sage", None, "# navy"]


def test_a_named_index_is_written(tmp_path):
    frame = pandas.DataFrame({"SKU": ["007"], "Colour": ["Sage"]})
    colortools.write(frame.set_index("SKU"), tmp_path / "a.csv")
    assert (tmp_path / "a.csv").read_text() == "SKU,Colour\n007,Sage\n"
