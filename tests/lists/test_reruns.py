"""What a tool added is output: an edit after a run gives what the same edit gives before any."""

import json
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from listing import read, written
from spreadsheets import (
    COLORS,
    SHAPES,
    cells,
    column,
    columns,
    opened,
    run,
    saved,
    table,
    with_cell,
    with_column,
)
from support import ct

import colortools

HERE = Path(__file__).parent
STORED = HERE / "release-0.2"
# The flags of a first run, and of a later one.
RUNS = {
    "estimate": (["--suggest", 1, "--min-fit", 0.01], []),
    "score": ([], []),
    "filter": ([], []),
    "embed": (["--model", "ngrams", "--base64"],) * 2,
    "cluster": (["--k", 1],) * 2,
}
# Tables as releases 0.2.1 and 0.3.0 wrote them, from the first three of COLORS.
OLD_TABLES = [
    pytest.param(each, id=f"{release} {each['shape']} {'|'.join(each['commands'])}")
    for release in ("0.2", "0.3")
    for each in map(json.loads, (HERE / f"release-{release}/tables.jsonl").read_text().splitlines())
]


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
        results = list(map(columns, results))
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
    text = written(records, "csv").replace(b"Navy,#000080", b"Lemon,#ffff00")
    assert [list(record) for record in read(text)] == [list(record) for record in records]
    assert b"--lemon: #ffff00" in ct("cluster", "--k", 1, "--format", "css", stdin=text).output


def test_the_reason_for_a_reject_stays_with_it():
    assert ct("score", stdin="name,hex,reason,line\na.com,,url,7\n").column("reason") == ["url"]


def test_the_record_is_never_read_as_the_name():
    scored = run("score", [], [["name", "hex"], *COLORS], "csv")
    assert read(saved([row[1:] for row in scored], "csv"))[0]["name"] is None


def test_results_that_may_be_out_of_date_are_left_out_with_a_cure():
    scored = run("score", [], [["name", "hex"], *COLORS], "csv")
    unmarked = saved([row[:-1] for row in scored], "csv")  # as release 0.2 wrote it
    result = ct("filter", stdin=unmarked)
    assert list(result.rows[0]) == ["name", "hex"] and "first run ct-score" in result.errors
    assert "words" in ct("filter", stdin=ct("score", "--format", "csv", stdin=unmarked)).rows[0]


def test_tools_that_need_results_get_them_from_a_table():
    text = ct("embed", "--model", "ngrams", "--format", "csv", stdin="name,hex\nred,#ff0000\n")
    assert ct("cluster", "--on", "embedding", "--k", 1, stdin=text).column("cluster") == [0]


@pytest.mark.parametrize(
    "text",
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
def test_the_users_own_columns_are_never_taken_for_ours(text):
    once = ct("estimate", "--format", "csv", stdin=text)
    assert ct("estimate", "--format", "csv", stdin=once).output == once.output
    for result in (once, ct("filter", "--format", "csv", stdin=text)):
        assert all(row in result.output.decode() for row in text.splitlines()[1:])


def test_a_name_that_may_be_the_users_is_asked_about():
    text = "color,name,hex\nred,red,#ff0000\nskyblue,Sky Blue,#87ceeb\n"
    assert ct("score", stdin=text).failed_with(1, "'color', 'name'", "--name-field")


def test_a_hex_that_may_be_ours_or_the_users_is_asked_about_where_it_matters():
    (old,) = (each.values[0] for each in OLD_TABLES if each.id == "0.2 name,r,g,b score")
    changed = old["table"].replace("0,0,128", "255,0,0")
    assert ct("score", stdin=changed).failed_with(1, "line 3", "'r,g,b'", "--color-field")


def test_columns_that_a_flag_chose_are_found_again_by_their_copies():
    text = "English,German,Hex\nSand,Sandgelb,#d2aa6d\nRed,Rot,#ff0000\n"
    once = ct("score", "--name-field", "German", "--format", "csv", stdin=text).output
    assert [row["name"] for row in read(once.replace(b"Red,Rot", b"Red,Rost"))][1] == "Rost"


def test_a_formula_goes_on_reading_the_same_result():
    rows = run("estimate", RUNS["estimate"][0], [["Name", "Hex"], COLORS[0]], "xlsx")
    place = rows[0].index("suggestions")
    rows = [[*rows[0], "Mine"], [*rows[1], "=1+1"]]
    again = run("estimate", ["--suggest", 1], rows, "xlsx")
    assert "fits" not in again[0] and again[0][place] == "suggestions"
    assert [row[-1] for row in again] == ["Mine", "=1+1"]


@pytest.mark.parametrize("old", OLD_TABLES)
@pytest.mark.parametrize("edited_rows", [0, 2, 3])
def test_a_table_of_an_earlier_release_is_rerun_as_a_new_one(old, edited_rows, tmp_path):
    shape, (tool, *flags) = old["shape"], old["commands"][-1].split()
    colors = [*COLORS[::-1][:edited_rows], *COLORS[edited_rows:3]]
    if edited_rows == 3:
        colors = [COLORS[3]] * 3
    rows = opened(old["table"].encode())
    for row, color in zip(rows[1:], colors, strict=True):
        row[: shape.count(",") + 1] = cells(shape, *color)
    notes = ["ask Al", "none", "12"]
    path = tmp_path / "old.csv"
    path.write_bytes(saved(with_column(rows, "samples", notes)))
    result = ct(tool, path, *flags, "-o", path)
    if result.status:
        # Where the table does not show which column is ours, the user is asked.
        assert result.failed_with(1, "differ") or result.failed_with(1, "-field")
        assert edited_rows == 3 or (edited_rows and is_unclear(old))
        return
    if (old["commands"], edited_rows) == (["filter"], 3):
        return  # nothing is left to show that this table had a run
    again = opened(path.read_bytes())
    chosen = ["--name-field", "Paint"] * shape.startswith("Paint")
    fresh = run(tool, flags + chosen, with_column(table(shape, colors), "samples", notes))
    assert set(columns([row[:-1] for row in fresh])) <= set(columns(again))
    if len(old["commands"]) == 1 and tool != "filter":
        assert len(again[0]) == len(fresh[0])


def is_unclear(old):
    """ct-filter left no results, and a `hex` beside channels or a lone `name` may be the user's."""
    return old["commands"] == ["filter"] or old["shape"] in ("name,r,g,b", "Paint,hex")


def test_a_workbook_of_release_0_3_is_rerun():
    rows = with_cell(
        opened((HERE / "release-0.3/shop.xlsx").read_bytes(), "xlsx"), 2, "Colour name", "Teal"
    )
    again = run("estimate", [], rows, "xlsx")
    assert column(again, "name") == ["Sage", "Teal", "Rust"] and "suggestions" not in again[0]
    assert column(again, "source_fit") == ["slim", "", "wide"]


@pytest.mark.parametrize("header", ["suggestions", "color_text", "fit", "nearest", "source_notes"])
def test_a_column_after_an_old_run_is_the_users_even_with_a_header_of_ours(header):
    for old in (each.values[0] for each in OLD_TABLES if "Colour name,Swatch estimate" in each.id):
        rows = with_column(opened(old["table"].encode()), header, ["keep", "these", "too"])
        assert ["keep", "these", "too"] in [list(x[1:]) for x in columns(run("estimate", [], rows))]


def old_paints():
    (old,) = (each.values[0] for each in OLD_TABLES if each.id == "0.3 Paint,Price estimate")
    return opened(old["table"].encode())


@pytest.mark.parametrize(
    "edit",
    [
        lambda rows: with_cell(rows, 1, "hex", "#123456"),
        lambda rows: [row[2:] + row[:2] for row in rows],
    ],
)
def test_an_edit_is_not_ignored_in_an_old_table_that_was_rearranged(edit):
    rows = edit(old_paints())
    for each in (rows, run("estimate", [], rows)):
        result = ct("estimate", stdin=saved(with_cell(each, 2, "Paint", "Pink")))
        assert result.failed_with(1, "'name' and 'Paint' differ")


def test_a_cell_typed_into_an_old_table_is_refused_if_it_shows_and_else_warned_of(tmp_path):
    path = tmp_path / "old.csv"
    path.write_bytes(saved(with_cell(old_paints(), 1, "family", "Mine")))
    assert ct("estimate", path, "-o", path).failed_with(1, "'Mine'", "'family'")
    path.write_bytes(saved(old_paints()))
    assert "without a full check" in ct("estimate", path, "-o", path).errors
