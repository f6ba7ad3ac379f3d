"""A workbook comes back whole while its rows stay, and else as a new one of their values."""

import csv
import datetime
import io
import re
import shutil
import zipfile

import openpyxl
import pytest
from listing import back, pairs, read, workbook
from openpyxl.chart import BarChart
from openpyxl.comments import Comment
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.table import Table
from support import ct, shell

from colortools.errors import ColortoolsError
from colortools.lists.context import WriteContext
from colortools.lists.writer import stream_writer

STOCK = [
    ["Spring range"],
    ["Colour", "Id", "Share", "Since", "Twice"],
    ["Sage", 1234567890123456, 0.15, datetime.datetime(2024, 1, 2), "=C3*2"],
    ["Rust", 7, 0.25, None, "=C4*2"],
    ["Ink", 8, 0.5, None, "=SUM(C3:C5)"],
]


def formatted(book):
    book["Sheet 1"]["C3"].number_format = "0%"
    book["Sheet 1"]["B4"].number_format = "000"
    book["Sheet 1"]["A5"].hyperlink = "https://example.com/ink"


def test_a_workbook_gains_cells_and_keeps_all_else():
    before = workbook(STOCK, [["='Sheet 1'!C5"]], change=formatted)
    assert [row["Id"] for row in read(before)] == ["1234567890123456", "007", "8"]
    after = back(before, "xlsx", estimate="#1b2a49", note="=1+1", fit=0.5)
    old, new = (zipfile.ZipFile(io.BytesIO(each)) for each in (before, after))
    changed = {name for name in old.namelist() if old.read(name) != new.read(name)}
    assert changed == {"xl/styles.xml", "xl/worksheets/sheet1.xml"}
    sheet = openpyxl.load_workbook(io.BytesIO(after))["Sheet 1"]
    assert [list(row[:5]) for row in sheet.values][1:] == STOCK[1:]
    assert [cell.value for cell in sheet[2][5:-1]] == ["name", "hex", "estimate", "note", "fit"]
    assert [cell.value for cell in sheet[3][5:-1]] == ["Sage", None, "#1b2a49", "=1+1", 0.5]
    assert (sheet["C3"].number_format, sheet["I3"].data_type) == ("0%", "s")
    assert (sheet["H3"].fill.fgColor.rgb, sheet["H3"].font.color.rgb) == ("FF1B2A49", "FFFFFFFF")


def patched(content, old, new, part="xl/worksheets/sheet1.xml"):
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as before, zipfile.ZipFile(stream, "w") as after:
        assert old in before.read(part)
        for name in before.namelist():
            data = before.read(name)
            after.writestr(name, data.replace(old, new) if name == part else data)
    return stream.getvalue()


def test_tags_may_have_a_prefix():
    content = workbook(TWICE)
    for part in ("xl/worksheets/sheet1.xml", "xl/styles.xml"):
        xml = zipfile.ZipFile(io.BytesIO(content)).read(part)
        prefixed = re.sub(rb"(</?)(?=\w)", rb"\1x:", xml).replace(b"xmlns=", b"xmlns:x=")
        content = patched(content, xml, prefixed, part)
    for change in (list, lambda rows: rows[::-1]):
        after = [back(x, "xlsx", change, estimate="#112233") for x in (content, workbook(TWICE))]
        assert values(after[0]) == values(after[1])


def values(content):
    return list(openpyxl.load_workbook(io.BytesIO(content)).active.values)


def test_rows_that_are_dropped_or_moved_give_their_values_and_formats():
    before = workbook(STOCK, [["='Sheet 1'!C5"]], change=formatted)
    before = patched(before, b"<f>C3*2</f><v />", b"<f>C3*2</f><v>0.3</v>")
    after = back(before, "xlsx", lambda rows: [rows[2], rows[0]])
    assert [row[:6] for row in values(after)[2:]] == [
        ("Ink", 8, 0.5, None, None, "Ink"),
        ("Sage", 1234567890123456, 0.15, datetime.datetime(2024, 1, 2), 0.3, "Sage"),
    ]
    book = openpyxl.load_workbook(io.BytesIO(after))
    assert (book.sheetnames, book.active["C4"].number_format) == (["Sheet 1"], "0%")
    with zipfile.ZipFile(io.BytesIO(after)) as archive:
        assert not any(b"Rust" in archive.read(name) for name in archive.namelist())


TWICE = [["Name", "Note"], ["Sage", "a_x005F_x0041_b"], ["Sage", "b"], ["# so far"], ["Ink", "c"]]
MORE = {
    "formula": lambda book: book.active.cell(2, 2, "=1+1"),
    "sheet": lambda book: book.create_sheet("Other"),
    "chart": lambda book: book.active.add_chart(BarChart()),
    "comment": lambda book: setattr(book.active["A2"], "comment", Comment("x", "y")),
    "link": lambda book: setattr(book.active["A2"], "hyperlink", "https://example.com"),
    "merge": lambda book: book.active.merge_cells("B2:B3"),
    "name": lambda book: book.defined_names.add(DefinedName("a", attr_text="'Sheet 1'!$A$2")),
    "validation": lambda book: book.active.add_data_validation(DataValidation(sqref="A2")),
}


@pytest.mark.parametrize("more", MORE)
def test_rows_are_dropped_in_place_only_where_nothing_else_would_be_lost(more, tmp_path):
    path, rejects = tmp_path / "list.xlsx", tmp_path / "rejects.xlsx"
    path.write_bytes(before := workbook(TWICE, change=MORE[more]))
    command = ("filter", path, "--duplicates", "--rejects", rejects, "-o")
    assert ct(*command, path).failed_with(1, "holds more", "another file")
    assert path.read_bytes() == before and not rejects.exists()
    assert "only the values" in ct(*command, tmp_path / "new.xlsx").errors
    assert pairs((tmp_path / "new.xlsx").read_bytes()) == [("Sage", None), ("Ink", None)]


def test_a_plain_workbook_is_filtered_in_place_with_its_text_unchanged(tmp_path):
    path, rejects = tmp_path / "list.xlsx", tmp_path / "rejects.xlsx"
    path.write_bytes(workbook(TWICE))
    assert ct("filter", path, "--duplicates", "--rejects", rejects, "-o", path).status == 0
    assert [row["Note"] for row in read(path.read_bytes())] == ["a_x0041_b", "c"]
    assert values(path.read_bytes())[2][0] == "# so far"
    assert [(row["Note"], row["line"]) for row in read(rejects.read_bytes())] == [("b", "3")]


def test_pictures_in_cells_are_kept_or_the_run_is_refused():
    before = patched(workbook(TWICE), b'<c r="B2"', b'<c vm="1" r="B2"')
    with zipfile.ZipFile(io.BytesIO(back(before, "xlsx"))) as archive:
        assert b'vm="1"' in archive.read("xl/worksheets/sheet1.xml")
    with pytest.raises(ColortoolsError, match="pictures in its cells"):
        back(before, "xlsx", lambda rows: rows[:1])


def test_a_header_is_not_put_above_a_sheet_that_holds_more():
    with pytest.raises(ColortoolsError, match="put a row of headers"):
        back(workbook([["Sage", "#9caf88"]], change=MORE["sheet"]), "xlsx")


def test_a_header_in_an_excel_table_is_not_renamed():
    def table(book):
        book.active.add_table(Table(displayName="Stock", ref="A1:B2"))

    assert pairs(back(workbook([["Name", "m"], ["Sage", 1]], change=table), "xlsx"))
    with pytest.raises(ColortoolsError, match=r"'n' must change, and is in an Excel table"):
        back(workbook([["Name", "n"], ["Sage", 1]], change=table), "xlsx")


@pytest.mark.parametrize("part", ["xl/worksheets/sheet1.xml", "xl/styles.xml", "xl/workbook.xml"])
def test_a_damaged_part_gives_one_line(part):
    content = patched(workbook(TWICE), b"xmlns=", b"\xe9 xmlns=", part)
    assert ct("score", "--format", "xlsx", stdin=content).failed_with(1, "damaged")


def test_a_rerun_adds_no_styles_and_has_formulas_calculated_anew():
    before = patched(workbook(TWICE), b' fullCalcOnLoad="1"', b"", "xl/workbook.xml")
    once = ct("estimate", "--format", "xlsx", stdin=before)
    first, second = (
        zipfile.ZipFile(io.BytesIO(each.output))
        for each in (once, ct("estimate", "--format", "xlsx", stdin=once))
    )
    assert first.read("xl/styles.xml") == second.read("xl/styles.xml")
    assert b"fullCalcOnLoad" not in first.read("xl/workbook.xml")
    assert b'fullCalcOnLoad="1"' in second.read("xl/workbook.xml")


def offering(choices):
    stream = io.BytesIO()
    with stream_writer(stream, WriteContext("xlsx", choices={"family": choices})) as write:
        write([{"name": "Sage", "family": choices[0]}])
    return stream.getvalue()


@pytest.mark.parametrize("choices", [["Green", "Blue"], ["Black, White", "=1+1"], ["x" * 200] * 2])
def test_a_column_may_offer_its_choices(choices):
    book = openpyxl.load_workbook(io.BytesIO(offering(choices)))
    (rule,) = book.active.data_validations.dataValidation
    listed = [row[0] for sheet in book.worksheets[1:] for row in sheet.values]
    assert (listed or rule.formula1.strip('"').split(",")) == choices
    assert "B9" in rule.sqref and pairs(offering(choices)) == [("Sage", None)]


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_libreoffice_shows_the_right_values(tmp_path):
    def office(form, folder, files):
        line = f"soffice -env:UserInstallation=file://$PWD/profile --convert-to '{form}'"
        assert shell(f"{line} --headless --outdir {folder} {files}", tmp_path).status == 0

    def shown(name):
        with (tmp_path / f"shown/{name}.csv").open(encoding="utf-8") as file:
            return list(csv.reader(file))

    rows = [["Id", "Colour", "Price", "Twice", "Since"]] + [
        [number, f'=TRIM(" {name}")', price, f"=C{number + 1}*2", datetime.date(2024, 1, number)]
        for number, (name, price) in enumerate([("Sage", 1), ("Sage", 2), ("Crème", 4)], 1)
    ]
    (tmp_path / "typed.xlsx").write_bytes(workbook(rows, [["=SUM('Sheet 1'!D2:D4)"]]))
    office("xlsx", "saved", "typed.xlsx")  # which saves the formulas' values
    (tmp_path / "choices.xlsx").write_bytes(offering(["Black, White", "Green"]))
    commands = """
        ct-score saved/typed.xlsx -o whole.xlsx && ct-score whole.xlsx -o whole.xlsx &&
        ct-filter saved/typed.xlsx --duplicates --allow all --rejects gone.xlsx -o kept.xlsx &&
        ct-score -n '=1+1' -n a_x0041_b -n '#9caf88' --fields name,hex -o new.xlsx
    """
    assert shell(commands, tmp_path).status == 0
    office("csv:Text - txt - csv (StarCalc):44,34,76", "shown", "*.xlsx")
    sage, again, cream = (
        [str(number), name, str(price), str(2 * price), f"2024-01-0{number}", name]
        for number, name, price in [(1, "Sage", 1), (2, "Sage", 2), (3, "Crème", 4)]
    )
    assert [row[:6] for row in shown("whole")[1:]] == [sage, again, cream]
    assert shown("whole")[0][5:8] == ["name", "hex", "words"] and shown("whole")[1][7] == "1"
    assert [row[:6] for row in shown("kept")[1:]] == [sage, cream]
    assert [row[:6] for row in shown("gone")[1:]] == [again]
    assert shown("new")[1:] == [["=1+1", ""], ["a_x0041_b", ""], ["", "#9caf88"]]
    assert shown("choices") == [["name", "family"], ["Sage", "Black, White"]]


def test_a_sheet_with_no_header_or_a_margin_comes_back():
    after = back(workbook([[], [None, "Sage", "#9caf88"]]), "xlsx", lambda rows: rows * 2)
    assert [row[:-1] for row in openpyxl.load_workbook(io.BytesIO(after)).active.values][1:] == [
        ("column_1", "column_2", "column_3", "name", "hex", "n"),
        *[(None, "Sage", "#9caf88", "Sage", "#9caf88", 1)] * 2,
    ]


def test_the_sheet_is_the_one_that_holds_a_list_or_the_one_asked_for():
    sage, ink = [["Name", "Hex"], ["Sage", "#9caf88"]], [["Ink", "#000000"]]
    assert pairs(workbook([["About"]], [["Range"], [], *sage])) == [("Sage", "#9caf88")]
    both = workbook(sage, ink)
    assert pairs(both, sheet="sheet 2") == pairs(both, sheet="2") == [("Ink", "#000000")]
    assert ct("score", "--sheet", "Sheet 1", stdin=both).column("name") == ["Sage"]
    for asked in (None, "Sheet 3"):
        with pytest.raises(ColortoolsError, match="'Sheet 1', 'Sheet 2'; choose with --sheet"):
            read(both, sheet=asked)


def test_a_hidden_sheet_is_not_chosen_over_a_visible_one():
    def hide(book):
        book["Sheet 2"].sheet_state = "hidden"

    assert pairs(workbook([["Sage"]], [["Ink", "#000000"]], change=hide)) == [("Sage", None)]


def test_a_formula_with_no_saved_value_is_named():
    for row in (["=A9", "#000000"], ["Ink", "=B9"]):
        with pytest.raises(ColortoolsError, match=r"row 2: the formula in .2 has no saved value"):
            read(workbook([["name", "hex"], row]))


def test_a_cell_far_out_is_refused_before_it_fills_the_memory():
    def stray(book):
        book.active["XFD1000000"] = "x"

    with pytest.raises(ColortoolsError, match="far out"):
        read(workbook([["Sage"]], change=stray))
