"""What every tool promises."""

import gzip
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import NAMES, ct, shell

from colortools.lists.forms import FORMS, WRITTEN

ROW_TOOLS = {"filter": [], "score": [], "embed": ["--model", "ngrams"], "estimate": []}
PASSING = ROW_TOOLS | {"cluster": ["--k", 1], "compare": []}
READERS = PASSING | {"align": [], "plot": [], "train": ["--encoder", "mean", "-o", "-"]}
TOOLS = [*READERS, "data"]
json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-(10**30), 10**30)
    | st.floats(-1e300, 1e300)
    | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


def run(tool, *arguments, stdin=b""):
    return ct(tool, *READERS[tool], *arguments, stdin=stdin)


@pytest.mark.parametrize("tool", TOOLS)
def test_help_is_short_ends_with_examples_and_imports_nothing_heavy(tool):
    result = shell(f"ct-{tool} --help", PYTHONPROFILEIMPORTTIME="1")
    lines = result.output.decode().splitlines()
    assert result.status == 0 and len(lines) <= 110
    assert f"ct-{tool}" in lines[-1] and "Examples:" in lines
    assert "click" in result.errors and not any(
        heavy in result.errors for heavy in ("numpy", "rich")
    )


@pytest.mark.parametrize("tool", TOOLS)
def test_an_unknown_option_is_a_usage_error(tool):
    assert ct(tool, "--no-such-option").failed_with(2, "--help")


@pytest.mark.parametrize("tool", READERS)
def test_a_name_in_place_of_a_file_shows_the_n_form(tool):
    assert run(tool, "dusty rose").failed_with(2, "no such file", "-n 'dusty rose'")


@pytest.mark.parametrize("tool", READERS)
def test_a_bad_row_stops_the_run_with_its_line(tool):
    assert run(tool, stdin="name,hex\nred,#ff0000\nteal,#12\n").failed_with(
        1, "stdin: line 3", "--skip-bad"
    )


@pytest.mark.parametrize("tool", READERS)
def test_empty_input(tool):
    result = run(tool)
    assert (
        result.rows == []
        if tool in (*ROW_TOOLS, "compare")
        else result.failed_with(1, "too few rows")
    )


@pytest.mark.parametrize("tool", READERS)
def test_an_output_that_is_an_input_is_refused(tool, tmp_path):
    (tmp_path / "list.csv").write_text("name,hex\nred,#ff0000\n")
    (tmp_path / "link.jsonl").symlink_to("list.csv")
    assert run(tool, tmp_path / "list.csv", "-o", tmp_path / "link.jsonl").failed_with(
        2, "also an input"
    )
    assert (tmp_path / "list.csv").read_text() == "name,hex\nred,#ff0000\n"


@pytest.mark.parametrize("tool", PASSING)
@settings(max_examples=15)
@given(st.lists(json_values, min_size=1, max_size=3))
def test_unknown_fields_and_row_order_pass_through(tool, values):
    rows = [
        {"sku": "007", "name": "teal", "hex": "#008080", "other": "red", "x": value}
        for value in values
    ]
    results = run(tool, stdin=rows).rows
    assert [list(result.items())[:5] for result in results] == [list(row.items()) for row in rows]


@pytest.mark.parametrize("tool", ROW_TOOLS)
def test_a_rows_result_does_not_depend_on_its_neighbours(tool, paints):
    together = run(tool, stdin=paints[:900]).output
    assert together == b"".join(
        run(tool, stdin=paints[a:b]).output for a, b in ((0, 1), (1, 134), (134, 900))
    )


@pytest.mark.parametrize("tool", ROW_TOOLS)
def test_skip_bad_counts_and_quiet_is_silent(tool):
    table = gzip.compress(b"name;hex\nred;#ff0000\nteal;#12\n")
    result = run(tool, "--skip-bad", stdin=table)
    assert result.column("name") == ["red"] and "bad rows skipped: 1" in result.errors
    assert run(tool, "--skip-bad", "--quiet", stdin=table).errors == ""


@pytest.mark.parametrize("tool", ROW_TOOLS)
def test_a_second_run_changes_nothing_also_through_csv(tool):
    for form in ("jsonl", "csv"):
        once = run(tool, "--format", form, stdin="name,hex\nsea green,#2e8b57\nxqzt blue,\n")
        assert run(tool, "--format", form, stdin=once).output == once.output


def test_a_value_in_the_way_is_moved_aside_or_a_prefix_avoids_it():
    rows = [
        {"name": "red", "hex": "#ff0000", "fit": "slim", "family": "Shirts", "source_family": "x"}
    ] * 2
    result = ct("estimate", stdin=rows)
    assert [result.rows[1][key] for key in ("source_fit", "source_family_2", "family")] == [
        "slim",
        "Shirts",
        "red",
    ]
    assert result.errors.count("'source_fit'") == 1
    prefixed = ct("estimate", "--prefix", "c_", stdin=rows).rows[0]
    assert (prefixed["fit"], prefixed["c_family"]) == ("slim", "red")


@pytest.mark.parametrize("ending", [e for form in WRITTEN for e in FORMS[form].extensions[:1]])
def test_the_extension_says_the_form(ending, tmp_path):
    path = tmp_path / f"out{ending}"
    assert ct("score", "-o", path, stdin="name,hex\nsage,#9caf88\n").status == 0
    form = next(form for form in WRITTEN if ending in FORMS[form].extensions)
    for flags in ([], ["--input-format", form]):
        row = ct("score", *flags, stdin=path.read_bytes()).rows[0]
        assert (row["name"], row["hex"]) == ("sage", "#9caf88")
    assert path.read_bytes().startswith(b'{"name"') == (form == "jsonl")


@pytest.mark.parametrize("name", ["a.yaml", "a.aco", "a.scss", "a.xls", "a.csv.gz", "a.png"])
def test_a_form_that_is_not_written_is_refused(name, tmp_path):
    assert ct("score", "-n", "red", "-o", tmp_path / name).failed_with(2, "cannot be written")
    assert not list(tmp_path.iterdir())


def test_fields_keeps_some_and_refuses_a_mistake():
    assert (
        ct("score", "-n", "red", "--fields", "words, name").output == b'{"words":1,"name":"red"}\n'
    )
    assert ct("score", "-n", "red", "--fields", "wrods").failed_with(2, "'wrods'", "words")


def test_a_colour_given_directly_is_a_colour():
    rows = ct("score", "-n", "#C8A2C8", "-n", "# 1 Crush", "-n", "facade").rows
    assert [(row["name"], row["hex"]) for row in rows] == [
        (None, "#c8a2c8"),
        ("# 1 Crush", None),
        ("facade", None),
    ]


def test_csv_cells_cannot_run_as_formulas():
    written = ct("filter", "--allow", "all", "--format", "csv", stdin=[{"name": "=1+1", "n": -2}])
    assert written.output == b"name,n,hex\n'=1+1,-2,\n"
    assert ct("score", stdin=written).column("name") == ["=1+1"]


def test_a_failed_run_leaves_its_files_as_they_were(tmp_path):
    (tmp_path / "out.jsonl").write_text("old")
    table = NAMES.read_text() * 2 + "teal,#12\n"
    assert (
        ct(
            "filter", "-o", tmp_path / "out.jsonl", "--rejects", tmp_path / "r.csv", stdin=table
        ).status
        == 1
    )
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"out.jsonl": "old"}


def test_a_missing_extra_says_what_to_install(monkeypatch):
    monkeypatch.setitem(__import__("sys").modules, "spacy", None)
    assert ct("score", "--pos", "-n", "red").failed_with(1, "pip install '.[spacy]'")


def test_jsonl_is_one_object_a_line():
    line = ct("estimate", "-n", " red\n").output
    assert line.count(b"\n") == 1 and json.loads(line)["name"] == "red"
