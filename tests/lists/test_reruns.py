"""What a tool added is output: an edit after a run gives what the same edit gives before any."""

import csv
import io
import json
from pathlib import Path

import openpyxl
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from listing import read, workbook, written
from support import ct

import colortools
from colortools.records.results import RESULTS, results_of

STORED = Path(__file__).parent / "release-0.2"
# The flags of a first run, and of a later one.
RUNS = {
    "estimate": (["--suggest", 1, "--min-fit", 0.01], []),
    "score": ([], []),
    "filter": ([], []),
    "embed": (["--model", "ngrams", "--base64"],) * 2,
    "cluster": (["--k", 1],) * 2,
}
COLORS = [("Sage", "#9caf88"), ("Navy", "#000080"), ("Rust", "#b7410e"), ("Lemon", "#ffff00")]
# A header, and the cells under it for a name and a colour.
SHAPES = {
    "name,hex": "{n},{x}",
    "name": "{n}",
    "Swatch": "{x}",
    "Name,Hex": "{n},{X}",
    "name,Swatch": "{n},{x}",
    "Colour,hex": "{n},{x}",
    "Colour name,Swatch": "{n},{x}",
    "SKU,Colour,fit,family": "007,{n},slim,Coats",
    "Name,R,G,B": "{n},{r},{g},{b}",
    "name,r,g,b": "{n},{r},{g},{b}",
    "sku,product_type,name,additional_attributes": "a,simple,Coat,color={n}",
    "Handle,Title,Option1 Name,Option1 Value": "{n},Coat,Color,{n}",
}


def cells(shape, name, code):
    r, g, b = bytes.fromhex(code[1:])
    return SHAPES[shape].format(n=name, x=code, X=code[1:].upper(), r=r, g=g, b=b).split(",")


def saved(rows, form):
    if form == "xlsx":
        return workbook(rows)
    stream = io.StringIO()
    csv.writer(stream).writerows(rows)
    return stream.getvalue().encode()


def opened(content, form):
    if form == "csv":
        return list(csv.reader(io.StringIO(content.decode())))
    rows = [list(row) for row in openpyxl.load_workbook(io.BytesIO(content)).active.values]
    width = max(place for row in rows for place, cell in enumerate(row, 1) if cell is not None)
    return [["" if cell is None else cell for cell in row[:width]] for row in rows]


def run(tool, flags, rows, form):
    result = ct(tool, *flags, "--format", form, stdin=saved(rows, form))
    assert result.status == 0, result.errors
    return opened(result.output, form)


def edited(rows, shape, edits):
    """Only the user's own cells are touched."""
    rows = [list(row) for row in rows]
    for kind, place, color in edits:
        place, new = 1 + place % (len(rows) - 1), cells(shape, *color)
        if kind == "change":
            rows[place][: len(new)] = new
        elif kind == "add":
            rows.insert(place + 1, new + [""] * (len(rows[0]) - len(new)))
        elif kind == "delete" and len(rows) > 2:
            del rows[place]
        elif kind == "column" and "Remark" not in rows[0]:
            rows = [[*row, "1" if number else "Remark"] for number, row in enumerate(rows)]
    return rows


def check(tool, form, shape, listed, edits):
    first, later = RUNS[tool]
    rows = [shape.split(",")] + [cells(shape, *color) for color in listed]
    after = edited(run(tool, first, rows, form), shape, edits)
    results = [run(tool, later, each, form) for each in (after, edited(rows, shape, edits))]
    if "Remark" in after[0]:  # a workbook's columns never move, so ours may stand before it
        results = [{cells for cells in zip(*each, strict=True) if any(cells)} for each in results]
    assert results[0] == results[1]


@pytest.mark.parametrize("form", ["csv", "xlsx"])
@pytest.mark.parametrize("tool", RUNS)
@settings(max_examples=25)
@given(
    st.sampled_from(list(SHAPES)),
    st.lists(st.sampled_from(COLORS), min_size=2, max_size=4),
    st.lists(
        st.tuples(
            st.sampled_from(["change", "add", "delete", "column"]),
            st.integers(0, 3),
            st.sampled_from(COLORS),
        ),
        max_size=2,
    ),
)
def test_an_edit_after_a_run_is_an_edit_before_any(tool, form, shape, listed, edits):
    assume(tool != "cluster" or "{x}" in SHAPES[shape])
    check(tool, form, shape, listed, edits)


@pytest.mark.parametrize("form", ["csv", "xlsx"])
@pytest.mark.parametrize("tool", ["estimate", "score", "filter"])
def test_also_far_down_a_long_file(tool, form):
    edits = [("change", 2050, ("Teal", "#ff0000")), ("add", 2080, ("Mauve", "#b784a7"))]
    check(tool, form, "Colour name,Swatch", COLORS * 525, edits)


@pytest.mark.parametrize("shape", SHAPES)
def test_also_where_every_row_is_changed(shape):
    check("estimate", "csv", shape, COLORS[:1], [("change", 0, COLORS[1])])


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_also_in_a_table_that_release_0_2_wrote(form):
    own = [["SKU", "Colour name", "Swatch", "fit"], ["1", "Sage", "#9caf88", "slim"]]
    own += [["2", "Lemon", "#ff0000", ""], ["3", "Rust", "#b7410e", "wide"]]
    stored = opened((STORED / f"shop.{form}").read_bytes(), form)
    stored[2][1:3] = own[2][1:3]
    assert run("estimate", [], stored, form) == run("estimate", [], own, form)
    assert ct("estimate", "--min-fit", 0.01, "--check", stdin=saved(stored, form)).status == 1
    assert colortools.read(STORED / f"shop.{form}")[0]["suggestions"] == "sage"


@pytest.mark.parametrize("prefix", ["", "c_"])
def test_a_record_loses_the_results_that_are_not_made_again(prefix):
    own = [{"name": "Navy", "hex": "#000080", "family": "Coats"}]
    flags = ["--prefix", prefix]
    (record,) = ct("estimate", *flags, *RUNS["estimate"][0], stdin=own).rows
    for each in (record, *own):
        each.update(name="Lemon", hex="#ffff00")
    again = ct("estimate", *flags, stdin=[record]).rows
    assert again == ct("estimate", *flags, stdin=own).rows
    assert again == colortools.estimate([record], prefix=prefix)
    assert b"--lemon:" in ct("estimate", *flags, "--format", "css", stdin=[record]).output


def test_also_a_record_that_release_0_2_wrote():
    (sage, _) = ct("estimate", STORED / "records.jsonl").rows
    own = {"name": "Sage", "hex": "#9caf88", "family": "Shirts"}
    assert sage == ct("estimate", stdin=[own]).rows[0]


@pytest.mark.parametrize("form", ["csv", "xlsx"])
@pytest.mark.parametrize("shape", SHAPES)
def test_another_tools_results_stay_in_the_rows_that_were_not_edited(form, shape):
    def results(rows):
        return [[row[rows[0].index(key)] for key in ("kind", "estimate")] for row in rows[1:]]

    rows = [shape.split(",")] + [cells(shape, *color) for color in COLORS]
    estimated = run("estimate", [], rows, form)
    scored = run("score", [], edited(estimated, shape, [("change", 0, COLORS[3])]), form)
    assert results(scored) == [["", ""], *results(estimated)[1:]]
    assert results(run("filter", [], scored, form)) == results(scored)


def test_a_table_from_a_pipe_shows_its_edits_to_any_tool():
    records = ct("estimate", "--suggest", 1, stdin="name,hex\nNavy,#000080\nSage,#9caf88\n").rows
    table = written(records, "csv").replace(b"Navy,#000080", b"Lemon,#ffff00")
    assert table.splitlines()[1].endswith(b",Navy #000080")
    assert [list(record) for record in read(table)] == [list(record) for record in records]
    assert b"--lemon: #ffff00" in ct("cluster", "--k", 1, "--format", "css", stdin=table).output


def test_the_reason_for_a_reject_stays_with_it():
    assert ct("score", stdin="name,hex,reason,line\na.com,,url,7\n").column("reason") == ["url"]


def test_what_results_were_for_is_never_read_as_the_name():
    scored = run("score", [], [["name", "hex"], *COLORS], "csv")
    assert read(saved([row[1:] for row in scored], "csv"))[0]["name"] is None


def test_results_that_may_be_out_of_date_are_left_out_with_a_cure():
    scored = run("score", [], [["name", "hex"], *COLORS], "csv")
    unmarked = saved([row[:-1] for row in scored], "csv")  # as release 0.2 wrote it
    result = ct("filter", stdin=unmarked)
    assert list(result.rows[0]) == ["name", "hex"] and "first run ct-score" in result.errors
    assert "words" in ct("filter", stdin=ct("score", "--format", "csv", stdin=unmarked)).rows[0]


def test_tools_that_need_results_get_them_from_a_table():
    table = ct("embed", "--model", "ngrams", "--format", "csv", stdin="name,hex\nred,#ff0000\n")
    assert ct("cluster", "--on", "embedding", "--k", 1, stdin=table).column("cluster") == [0]


@pytest.mark.parametrize(
    "table",
    [
        "label,name,hex\nSage,Sage,#9caf88\nNavy,Navy,#000080\nrust,Rust,#b7410e\n",
        "en,de,name,hex\nSage,Salbei,Sage,#9caf88\nNavy,Marine,Ink,#000080\n",
        "Brand,name\nDock,Sage\nHull,Navy\n",
        "name,text_hex,hex\nSage,#000000,#9caf88\nNavy,#ffffff,#000080\n",
        "name,r,g,b,hex\nSage,156,175,136,#9caf88\nNavy,0,0,128,#000080\n",
        "name,hex,suggestions,language\nSage,#9caf88,by Ann,en\n",
        "Colour,reason,line\nSage,new season,Men\n",
        "Colour name,name,hex\n" + "Sage,Coat,\nNavy,Hat,\n" * 3,
        "Sage,156,175,136\nNavy,0,0,128\n",
    ],
)
def test_the_users_own_columns_are_never_taken_for_ours(table):
    once = ct("estimate", "--format", "csv", stdin=table)
    assert ct("estimate", "--format", "csv", stdin=once).output == once.output
    for result in (once, ct("filter", "--format", "csv", stdin=table)):
        assert all(row in result.output.decode() for row in table.splitlines()[1:])


def test_a_name_that_may_be_the_users_is_asked_about():
    table = "color,name,hex\nred,red,#ff0000\nskyblue,Sky Blue,#87ceeb\n"
    assert ct("score", stdin=table).failed_with(1, "'color', 'name'", "--name-field")


def test_a_hex_that_may_be_ours_or_the_users_is_asked_about_where_it_matters():
    table = "name,r,g,b,hex\nSage,156,175,136,#9caf88\nNavy,0,0,128,#000080\n"
    changed = ct("score", "--format", "csv", stdin=table).output.replace(b"0,0,128", b"255,0,0")
    assert ct("score", stdin=changed).failed_with(1, "line 3", "'r,g,b'", "--color-field")


def test_columns_that_a_flag_chose_are_found_again_by_their_copies():
    table = "English,German,Hex\nSand,Sandgelb,#d2aa6d\nRed,Rot,#ff0000\n"
    once = ct("score", "--name-field", "German", "--format", "csv", stdin=table).output
    assert [row["name"] for row in read(once.replace(b"Red,Rot", b"Red,Rost"))][1] == "Rost"


def test_a_formula_goes_on_reading_the_same_result():
    rows = run("estimate", RUNS["estimate"][0], [["Name", "Hex"], COLORS[0]], "xlsx")
    place = rows[0].index("suggestions")
    rows = [[*rows[0], "Mine"], [*rows[1], "=1+1"]]
    again = run("estimate", ["--suggest", 1], rows, "xlsx")
    assert "fits" not in again[0] and again[0][place] == "suggestions"
    assert [row[-1] for row in again] == ["Mine", "=1+1"]


@pytest.mark.parametrize("tool", sorted(RESULTS.keys() - {"filter"}))
def test_every_field_that_a_tool_adds_is_listed_as_ours(tool, tmp_path):
    (tmp_path / "a.csv").write_text("Code,Name,Hex\n987,Moss,#587141\n")
    more = ["--samples", 1, "--distribution", "--nearest", 1, "--candidates", tmp_path / "a.csv"]
    flags = RUNS.get(tool, [[]])[0] + more * (tool == "estimate")
    own = {"Title": "Navy coat", "name": "Navy coat", "hex": "#000080", "other": "red"}
    (record,) = ct(tool, *flags, stdin=json.dumps(own)).rows
    assert record == own | results_of(record)
