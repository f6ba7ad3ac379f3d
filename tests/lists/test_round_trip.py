"""A table comes back as it went in, with columns added."""

import csv
import io

import pytest
from listing import back, read, workbook, written
from support import SHARED, ct, needs_shared

from colortools.records.record import as_number


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_every_byte_of_a_table_comes_back(encoding, end):
    rows = [
        ("Spring range;;;", ""),
        ('"Colour";Note;Note;Price', ";name;hex;n"),
        ('"Crème Brûlée"; -10 % from May;"two\nlines";12,50', ";Crème Brûlée;;1"),
        (";;;", ""),
        ("Rosé;+49 30 1234;007;9,90", ";Rosé;;1"),
        ("# the end", ""),
    ]
    before = "".join(own + end for own, _ in rows).encode(encoding)
    assert back(before) == "".join(own + new + end for own, new in rows).encode(encoding)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("name,hex\n Sage,9CAF88\n", "name,hex,n\n Sage,9CAF88,1\n"),
        ("name,hex,x\nSage\nInk,#000,a,b", "name,hex,x,,n\nSage,,,,1\nInk,#000,a,b,1\n"),
        ("Sage,#9caf88\n", "column_1,column_2,name,hex,n\nSage,#9caf88,Sage,#9caf88,1\n"),
        ("name\nRed, deep\n", 'name,hex,n\n"Red, deep",,1\n'),
        ("name,hex\n", "name,hex\n"),
        ("name,hex\na,\nname,hex\nb,\n", "name,hex,n\na,,1\nname,hex,n\nb,,1\n"),
        ("name,hex,x\n=1+1,,'=2\n", "name,hex,x,n\n=1+1,,'=2,1\n"),
        ("Colour\n=1+1\n", "Colour,name,hex,n\n=1+1,'=1+1,,1\n"),
        ("name,n\na,slim\nb,\n", "name,source_n,hex,n\na,slim,,1\nb,,,1\n"),
        ("name,hex,n,source_n\na,,2,3\n", "name,hex,source_n_2,source_n,n\na,,2,3,1\n"),
        ("Colour,name,hex\na,a,\nb,b,\n", "Colour,name,hex,n\na,a,,1\nb,b,,1\n"),
    ],
)
def test_odd_tables_keep_their_cells(before, after):
    assert back(before).decode() == after


def test_rows_may_be_dropped_moved_or_cut_down_to_some_fields():
    table = 'Colour;x\r\n"a";1\r\n"b";2\r\n"c";3\r\n'
    moved = back(table, change=lambda rows: [rows[2], rows[0]])
    assert moved == b'Colour;x;name;hex;n\r\n"c";3;c;;1\r\n"a";1;a;;1\r\n'
    assert back(table, fields=["n", "x"]) == b"n;x\r\n1;1\r\n1;2\r\n1;3\r\n"


def test_several_lists_make_a_new_table_in_the_dialect_of_the_first(tmp_path):
    (tmp_path / "a.csv").write_bytes(b"Colour;x\r\nSage;1\r\n")
    (tmp_path / "b.csv").write_bytes(b"y,Colour\n2,Navy\n")
    result = ct("filter", tmp_path / "a.csv", tmp_path / "b.csv", "--format", "csv")
    assert result.output == b"Colour;x;name;hex;y\r\nSage;1;Sage;;\r\nNavy;;Navy;;2\r\n"


def test_rows_that_each_bring_a_new_field_line_up():
    rows = [{"name": "a", f"k{number}": number} for number in range(300)]
    table = list(csv.DictReader(written(rows, "csv").decode().splitlines()))
    assert [{k: v for k, v in row.items() if v} for row in table] == [
        {key: str(value) for key, value in row.items()} for row in rows
    ]


def test_markdown_keeps_the_text_around_its_tables():
    table = "| Paint | Hex |{}\n|:--|--|{}\n| **{}** | `#000` |{}\n"
    page = "# Mine\n\n{}\nMore\n\n{}\nThe end\n"
    before = page.format(*(table.format("", "", name, "") for name in ("Ink", "Coal")))
    new = (" name | hex | n |", " --- | --- | --- |")
    after = page.format(
        *(table.format(*new, name, f" {name} | #000000 | 1 |") for name in ("Ink", "Coal"))
    )
    assert back(before, "markdown").decode() == after


def test_lists_read_well_in_a_cell():
    near = [{"name": "Sage", "hex": "#9caf88", "distance": 1.2}] * 2
    table = back("name\na\n", words=["x", "y z"], none=[], nearest=near, vector=[1, 2])
    assert list(csv.reader(table.decode().splitlines()))[1][2:] == [
        "x; y z",
        "",
        "Sage #9caf88 1.2; Sage #9caf88 1.2",
        "[1,2]",
    ]


def test_rated_words_read_well_in_a_cell():
    rated = [{"word": "red", "rating": 4.24}, {"word": "pine", "rating": 4.37}]
    assert back("name\na\n", rated=rated).endswith(b'"red 4.24; pine 4.37"\n')


def test_a_file_is_written_over_itself_and_a_second_run_changes_nothing(tmp_path):
    for name, content in {
        "shop.csv": b"Colour;fit\r\nsage;slim\r\nxqzt blue;\r\n",
        "shop.xlsx": workbook([["Colour", "Swatch"], ["sage", "9caf88"], ["xqzt blue", None]]),
    }.items():
        path = tmp_path / name
        path.write_bytes(content)
        results = []
        for _ in range(2):
            assert ct("estimate", path, "--suggest", 2, "-o", path).status == 0
            results.append(read(path.read_bytes()))
        assert results[0] == results[1] and results[0][0]["estimate"]


@pytest.mark.parametrize(
    "flags",
    [["--summary"], ["--fields", "name"], ["--skip-bad"], ["--format", "tsv"], ["--format", "css"]],
)
def test_only_a_whole_table_is_written_over_itself(flags, tmp_path):
    path = tmp_path / "list.csv"
    path.write_text("name,hex\nred,#ff0000\n")
    assert ct("score", path, *flags, "-o", path).failed_with(2, "also an input")
    assert path.read_text() == "name,hex\nred,#ff0000\n"


def test_only_a_filter_may_write_fewer_rows_over_a_table(tmp_path):
    path = tmp_path / "list.csv"
    path.write_text("name,hex\nred,#ff0000\nhttp://a.b,#0000ff\n")
    assert ct("estimate", path, "--worst", 1, "-o", path).failed_with(2, "also an input")
    assert ct("filter", path, "-o", path, "--rejects", "/dev/null").status == 0
    assert path.read_text() == "name,hex\nred,#ff0000\n"


def test_rejects_keep_the_dialect_and_other_outputs_get_plain_records(tmp_path):
    result = ct(
        "filter",
        "--rejects",
        tmp_path / "r.csv",
        stdin="Colour;x\r\nsage;1\r\n;2\r\nhttp://a.b;3\r\n",
    )
    assert all(set(row) == {"Colour", "x", "name", "hex"} for row in result.rows)
    rejects = (tmp_path / "r.csv").read_bytes()
    assert rejects.startswith(b"Colour;x;name;hex;reason;line") and b"\r\nhttp://a.b;3;" in rejects


@needs_shared
def test_a_real_shop_export_comes_back_whole():
    path = SHARED / "lists/shopify-apparel.csv"
    before = list(csv.reader(io.StringIO(path.read_bytes().decode(), newline="")))
    output = ct("estimate", path, "--format", "csv").output.decode()
    after = list(csv.reader(io.StringIO(output, newline="")))
    assert [row[: len(before[0])] for row in after] == before
    assert all(row["estimate"] for row in read(output) if row["name"] == "Navy")


@pytest.mark.parametrize(
    ("price", "number", "text"),
    [("12,50", 15.1, "15,1"), ("12,50", 4.305, "4,3050"), ("1,250", 15.1, "15.1")],
)
def test_added_numbers_follow_a_table_that_has_decimal_commas(price, number, text):
    after = back(f"Farbe;Preis\nSalbei;{price}\n", n=number)
    assert after.decode().endswith(f"Salbei;{price};Salbei;;{text}\n")
    assert as_number(read(after)[0]["n"]) == number


def test_a_comma_that_may_mark_thousands_is_no_decimal():
    assert as_number("1,250") is None
