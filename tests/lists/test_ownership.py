"""No cell of the user's changes, whatever its header, and an edit after a run is one before any."""

import io
import tempfile
from itertools import chain
from pathlib import Path

import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spreadsheets import (
    COLORS,
    column,
    columns,
    opened,
    run,
    saved,
    table,
    with_cell,
    with_column,
    without_columns,
)
from support import ct

import colortools
from colortools.lists.ownership.provenance import COPY, Provenance
from colortools.records.record import Owner

TOOLS = {
    "estimate": ["--samples", 1, "--min-fit", 0.01],
    "score": ["--explain"],
    "filter": [],
    "embed": ["--model", "ngrams", "--base64"],
    "cluster": ["--k", 1],
}
RUNS_OF_OURS = [
    "estimate family confidence spread kind basis language unknown_words read_as other_estimates",
    "words color_word concreteness concreteness_coverage subjectivity subjectivity_coverage",
    "cluster cluster_label cluster_hex cluster_distance",
    "embedding embedding_model",
    "reason line",
    "name hex",
]
FIELDS = " ".join(
    [*RUNS_OF_OURS, "samples suggestions fit fits pos results_for source_fit"]
).split()
prefixes = st.sampled_from(["", "", "c_", "store_"])
# Single headers, and whole runs of ours, with or without a prefix.
header_groups = st.builds(
    lambda prefix, keys: [prefix + key for key in keys.split()],
    prefixes,
    st.sampled_from(FIELDS) | st.sampled_from(RUNS_OF_OURS),
)
own_headers = st.lists(header_groups, max_size=3).map(lambda x: list(dict.fromkeys(chain(*x))))
tools = st.sampled_from(list(TOOLS))
SOURCES = ["--name-field", "Paint", "--color-field", "Tin"]


def catalogue(headers, colors=COLORS):
    """Two columns to read, and then columns whose cells all differ."""
    rows = [["Paint", "Tin"], *map(list, colors)]
    for place, header in enumerate(headers):
        rows = with_column(rows, header, [f"mine {place}-{row}" for row in range(len(colors))])
    return rows


def in_place(tool, flags, rows, form):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"list.{form}")
        path.write_bytes(saved(rows, form))
        result = ct(tool, path, *flags, "-o", path)
        assert result.status == 0, result.errors
        return opened(path.read_bytes(), form)


def holds(rows, own):
    """Whether each of the user's columns is there, at most under `source_` and its header."""
    found = {tuple(cells): header for header, *cells in zip(*rows, strict=True)}
    return all(
        found.get(tuple(cells)) == header
        or found.get(tuple(cells), "").startswith(f"source_{header}")
        for header, *cells in zip(*own, strict=True)
        if header not in ("Paint", "Tin")
    ) and all(column(rows, key) == column(own, key) for key in ("Paint", "Tin"))


@pytest.mark.parametrize("form", ["csv", "xlsx"])
@settings(max_examples=25)
@given(
    own_headers,
    st.lists(st.tuples(tools, prefixes, st.booleans()), min_size=1, max_size=3),
    header_groups,
    st.data(),
)
def test_no_cell_of_the_users_changes_in_any_chain_of_runs(form, headers, runs, later, data):
    rows = own = catalogue(headers)
    for number, (tool, prefix, has_flags) in enumerate(runs):
        flags = TOOLS[tool] if has_flags or tool in ("embed", "cluster") else []
        rows = in_place(tool, [*flags, "--prefix", prefix, *SOURCES * (not number)], rows, form)
        assert holds(rows, own)
        # After each run the user adds a column anywhere, perhaps with a header that is there.
        added = [f"later {number}-{row}" for row in range(len(COLORS))]
        place = data.draw(st.integers(0, len(rows[0])))
        rows, own = with_column(rows, later[0], added, place), with_column(own, later[0], added)
    assert holds(in_place(runs[0][0], TOOLS[runs[0][0]], rows, form), own)


@pytest.mark.parametrize("form", ["csv", "xlsx"])
@settings(max_examples=20)
@given(own_headers, tools, prefixes, st.lists(st.sampled_from(COLORS), min_size=4, max_size=4))
def test_an_edit_to_any_share_of_the_rows_counts_as_before_any_run(
    form, headers, tool, prefix, new
):
    flags = [*TOOLS[tool], "--prefix", prefix]
    rows = run(tool, flags + SOURCES, catalogue(headers), form)
    for row, color in zip(rows[1:], new, strict=True):
        row[:2] = color
    fresh = run(tool, flags + SOURCES, catalogue(headers, new), form)
    assert columns(in_place(tool, flags, rows, form)) == columns(fresh)


@settings(max_examples=20)
@given(
    own_headers,
    st.sampled_from(["estimate", "score"]),
    prefixes,
    st.lists(st.sampled_from(COLORS), min_size=4, max_size=4),
)
def test_a_dataframe_keeps_its_cells_and_its_edits_are_read_or_asked_about(
    headers, tool, prefix, new
):
    header, *rows = catalogue([key for key in headers if key not in ("name", "hex")])
    frame, function = pandas.DataFrame(rows, columns=header), getattr(colortools, tool)
    chosen = {"name_field": "Paint", "color_field": "Tin", "prefix": prefix}
    after = pandas.DataFrame(function(frame, **chosen))
    after[["Paint", "Tin"]] = new
    try:
        again = function(after, prefix=prefix)
    except colortools.ColortoolsError as error:
        assert "-field" in str(error) and new != COLORS
        again = function(after, **chosen)
    assert [(record["name"], record["hex"]) for record in again] == new
    for record, row in zip(again, rows, strict=True):
        assert all(cell in record.values() for cell in row[2:])


@settings(max_examples=20)
@given(own_headers, st.lists(st.tuples(tools, prefixes), min_size=1, max_size=3), header_groups)
def test_a_field_of_the_users_survives_any_pipe_of_records(headers, runs, later):
    own = {key: f"mine {key}" for key in headers} | {"name": "Sage", "hex": "#9caf88"}
    records, values = [own], list(own.values())
    for number, (tool, prefix) in enumerate([*runs, runs[0]]):
        records = ct(tool, *TOOLS[tool], "--prefix", prefix, stdin=records).rows
        assert all(value in records[0].values() for value in values)
        if later[0] not in records[0]:
            records[0][later[0]] = f"later {number}"
            values.append(f"later {number}")


def test_a_table_read_by_pandas_is_rerun_by_its_record():
    scored = run("score", [], table("Paint,Price"))
    frame = pandas.read_csv(io.BytesIO(saved(run("estimate", [], scored))))
    frame.loc[1:, "Paint"] = "Teal"
    frame["samples"] = 3
    records = colortools.estimate(frame)
    assert [record["name"] for record in records] == ["Sage", "Teal", "Teal", "Teal"]
    assert [record["words"] for record in records] == [1, None, None, None]
    assert records[0]["samples"] == 3 and not any(key.startswith("source_") for key in records[0])


@given(st.lists(st.text(min_size=1), min_size=3, max_size=3, unique=True), st.text())
def test_a_record_reads_back_and_needs_no_quotes(headers, prefix):
    owners = {headers[1]: COPY, headers[2]: Owner("score", prefix)}
    record = Provenance((headers[0],), tuple(headers), ("hsl",), columns=owners)
    assert Provenance.parse(record.header) == record
    assert set(record.header).isdisjoint(',;|"\t\r\n')


@pytest.mark.parametrize("form", ["csv", "xlsx"])
class TestCarelessEdits:
    @pytest.fixture
    def rows(self, form):
        return run("estimate", [], table("Paint,Price"), form)

    def test_rows_sorted_and_columns_reversed(self, form, rows):
        mixed = [row[::-1] for row in [rows[0], *sorted(rows[1:], key=repr)]]
        again = in_place("score", [], mixed, form)
        assert dict(zip(column(again, "Paint"), column(again, "estimate"), strict=True)) == dict(
            zip(column(rows, "Paint"), column(rows, "estimate"), strict=True)
        )

    def test_the_source_renamed(self, form, rows):
        rows = with_column(with_cell(rows, 0, "Paint", "Ton"), "Maker", ["Al", "Bo", "Cy", "Di"], 0)
        again = in_place("estimate", [], with_cell(rows, 1, "Ton", "Teal"), form)
        assert column(again, "name") == column(again, "Ton")

    def test_the_source_deleted_leaves_the_copy_to_the_user(self, form, rows):
        again = in_place("estimate", [], without_columns(rows, "Paint"), form)
        assert column(again, "name") == column(rows, "Paint")

    def test_a_result_renamed_is_the_users(self, form, rows):
        again = in_place("estimate", [], with_cell(rows, 0, "family", "Shelf"), form)
        assert column(again, "Shelf") == column(again, "family") == column(rows, "family")

    def test_a_result_replaced_by_a_column_of_the_same_header(self, form, rows):
        rows = with_column(without_columns(rows, "family"), "family", list("abcd"), 5)
        assert column(in_place("estimate", [], rows, form), "source_family") == list("abcd")

    def test_our_empty_hex_filled_with_colours(self, form, rows):
        codes = [code for _, code in COLORS]
        rows = with_column(without_columns(rows, "hex"), "hex", codes, 3)
        again = in_place("estimate", [], rows, form)
        assert column(again, "hex") == codes and "delta_e" in again[0]

    def test_a_column_of_colours_added(self, form, rows):
        codes = [code for _, code in COLORS]
        assert (
            column(in_place("estimate", [], with_column(rows, "Swatch", codes), form), "hex")
            == codes
        )

    def test_the_record_deleted(self, form, rows):
        rows = with_cell(without_columns(rows, rows[0][-1]), 1, "Paint", "Teal")
        assert column(in_place("estimate", [], rows, form), "name")[0] == "Teal"

    def test_a_result_corrected_by_hand_is_not_written_over(self, form, rows, tmp_path):
        path = tmp_path / f"list.{form}"
        rows = with_cell(rows, 2, "family", "Nautical")
        path.write_bytes(saved(in_place("score", [], rows, form), form))
        before = path.read_bytes()
        assert ct("estimate", path, "-o", path).failed_with(1, "line 3", "'Nautical'", "'family'")
        assert path.read_bytes() == before
        assert "typed into our column 'family'" in ct("estimate", path).errors


def test_numbers_and_truth_values_that_a_spreadsheet_respelled_are_still_ours():
    rows = run("score", [], table("Paint,Price"))
    spelling = {"true": "WAHR", "false": "FALSCH", "1.0": "1", "0.0": "0"}
    resaved = [[spelling.get(cell, cell.replace(".", ",")) for cell in row] for row in rows]
    assert resaved != rows and in_place("score", [], resaved, "csv") == rows


@pytest.mark.parametrize("digits", [9, 15])
def test_a_number_that_a_spreadsheet_saved_with_fewer_digits_is_still_ours(digits):
    rows = run("score", [], [["name"], ["red"], ["blue"], ["dark pretty nice green"]])
    rows = run("filter", [], rows)
    (*_, long) = column(rows, "subjectivity")
    assert len(long) > 17
    resaved = with_cell(rows, 3, "subjectivity", f"{float(long):.{digits}g}")
    assert in_place("score", [], resaved, "csv") == rows


def test_a_table_from_a_pipe_is_rerun_from_the_column_that_its_names_came_from():
    piped = ct("score", stdin=saved(table("Paint,Price")))
    rows = opened(ct("estimate", "--format", "csv", stdin=piped).output)
    again = in_place("estimate", [], with_cell(rows, 1, "Paint", "Teal"), "csv")
    assert column(again, "name")[0] == "Teal" and column(again, "words") == ["", "1", "1", "1"]


def test_a_field_that_only_some_records_got_from_us_stays_the_users():
    own = [{"name": "a.com", "hex": None, "other": "mine"}, *[{"name": "red", "hex": None}] * 2]
    with tempfile.TemporaryDirectory() as folder:
        ct("filter", "--duplicates", "--rejects", f"{folder}/r.csv", stdin=own)
        rejects = Path(folder, "r.csv").read_bytes()
    assert "mine" in ct("filter", "--allow", "all", stdin=rejects).column("other")


@pytest.mark.parametrize("ending", [".csv", ".xlsx"])
def test_the_fields_of_rejects_are_not_recorded_for_the_rows_that_pass(ending, tmp_path):
    path, own = tmp_path / f"clean{ending}", "Colour,reason,line\nSage,new,Men\na.com,old,Kids\n"
    assert ct("filter", "--rejects", tmp_path / "r.csv", "-o", path, stdin=own).status == 0
    assert ct("filter", path).column("reason") == ["new"]


def test_a_table_in_another_form_records_every_result(tmp_path):
    (tmp_path / "range.csv").write_text("name,hex\nMoss,#587141\n")
    flags = [*TOOLS["estimate"], "--nearest", 1, "--candidates", tmp_path / "range.csv"]
    book = ct("estimate", *flags, "--format", "xlsx", stdin=saved(table("Paint,hex")))
    again = run("estimate", [], opened(book.output, "xlsx"))
    assert again[0] == run("estimate", [], table("Paint,hex"))[0]


def test_a_name_in_a_table_that_pandas_saved_is_not_taken_for_our_copy():
    own = pandas.DataFrame({"base": ["Red", "Blue"], "name": ["Red", "Deep Sea"]})
    text = pandas.DataFrame(colortools.estimate(own)).to_csv(index=False)
    assert ct("estimate", stdin=text).failed_with(1, "'name' and 'base' differ", "--name-field")


@pytest.mark.parametrize(("name", "encoding"), [("紺色", "cp932"), ("Żółty", "cp1250")])
def test_the_encoding_is_recorded_until_the_table_is_saved_as_unicode(name, encoding):
    own = f"Name,Hex\n{name},#223a70\n".encode(encoding)
    text = ct("score", "--encoding", encoding, "--format", "csv", stdin=own).output
    for saved_again in (text, text.decode(encoding).encode()):
        assert ct("score", stdin=saved_again).column("name") == [name]
