"""An input, a review sheet and a file of rejects are replaced only if nothing is lost."""

import zipfile

import openpyxl
import pytest
from listing import pairs
from spreadsheets import column, opened, saved, with_cell, with_column, without_columns
from support import ct

import colortools
from colortools.lists import grid
from colortools.lists.forms import delimited_writer

ENDINGS = [".csv", ".xlsx", ".jsonl"]
CLEAN, SPAM = "name,hex,SKU\nred,#ff0000,1\n", "http://a.b,0000FF,2\n"


def is_refused(path, arguments, *phrases):
    """Whether the command fails with these words, and leaves the folder as it was."""
    before = {each: each.read_bytes() for each in path.parent.iterdir()}
    result = ct(*arguments)
    assert {each: each.read_bytes() for each in path.parent.iterdir()} == before
    return result.status and result.failed_with(result.status, *phrases)


def change(path, **fields):
    colortools.write([row | fields for row in colortools.read(path)], path)


def sheet_command(path):
    return ("estimate", "-n", "sage", "-n", "navy", "--distinct", "-o", path)


@pytest.mark.parametrize("ending", ENDINGS)
@pytest.mark.parametrize("typed", [{"family": "pink"}, {"hex": "#123456"}, {"Notes": "ask Al"}])
def test_what_a_reviewer_typed_is_not_written_over_unless_it_carries_over(ending, typed, tmp_path):
    path = tmp_path / f"review{ending}"
    command = sheet_command(path)
    assert ct(*command).status == ct(*command).status == 0
    change(path, **typed)
    assert is_refused(path, command, "would erase", f"--known {path}")
    assert is_refused(path, ("estimate", "-n", "sage", "-o", path), "would erase")
    assert is_refused(path, ("filter", "-n", "a.com", "--rejects", path), "would erase")
    assert is_refused(path, (*command, "--known", path, "--fields", "name"), "would erase")
    assert ct(*command, "--known", path).status == 0
    assert all(set(typed.values()) <= set(map(str, row.values())) for row in colortools.read(path))
    assert is_refused(path, command, "would erase")


def test_a_corrected_sheet_is_not_estimated_in_place(tmp_path):
    path = tmp_path / "review.csv"
    ct(*sheet_command(path))
    change(path, family="pink")
    assert is_refused(path, ("estimate", path, "-o", path), "corrections")
    assert ct("score", path, "-o", path).status == 0
    assert ct("estimate", "-n", "sage", "--known", path).column("family") == ["pink"]


@pytest.mark.parametrize("addition", ["sheet", "comment", "link", "formula"])
def test_a_review_workbook_that_holds_more_is_not_replaced(addition, tmp_path):
    path = tmp_path / "review.xlsx"
    ct(*sheet_command(path))
    book = openpyxl.load_workbook(path)
    if addition == "sheet":
        book.create_sheet("Mine", 0).append(["Teal", "#008080"])
    elif addition == "comment":
        book.active["A2"].comment = openpyxl.comments.Comment("Is this right?", "Al")
    elif addition == "link":
        book.active["A2"].hyperlink = "photo.png"
    else:
        book.active["B9"] = "=SUM(B2:B3)"
    book.save(path)
    assert is_refused(path, (*sheet_command(path), "--known", path), "would erase")


def test_another_list_that_the_run_reads_is_not_written_over(tmp_path):
    path = tmp_path / "ours.csv"
    path.write_text(CLEAN)
    assert is_refused(path, (*sheet_command(path), "--known", path), "also an input")
    assert is_refused(path, ("filter", path, "--rejects", path), "also an input")
    with pytest.raises(colortools.ColortoolsError, match="also an input"):
        colortools.filter(path, rejects=path)


@pytest.mark.parametrize("old", [CLEAN, "name,hex,reason,line\nSage,,by demand,Men\n", "\0\1\2"])
def test_any_other_file_is_replaced(old, tmp_path):
    (tmp_path / "out.csv").write_text(old)
    assert ct("score", "-n", "teal", "-o", tmp_path / "out.csv").status == 0
    assert pairs((tmp_path / "out.csv").read_bytes()) == [("teal", None)]


@pytest.mark.parametrize("ending", ENDINGS)
def test_the_only_copy_of_a_dropped_row_is_never_erased(ending, tmp_path):
    path, rejects = tmp_path / "list.csv", tmp_path / f"rejects{ending}"
    in_place = ("filter", path, "-o", path, "--rejects", rejects)
    path.write_text(CLEAN)
    assert ct("filter", path, "-o", path).status == ct(*in_place).status == 0
    path.write_text(CLEAN + SPAM)
    assert is_refused(path, ("filter", path, "-o", path), "would be lost", "--rejects")
    assert ct(*in_place).status == 0 and path.read_text() == CLEAN
    assert pairs(rejects.read_bytes()) == [("http://a.b", "#0000ff")]
    path.write_text(CLEAN + "http://c.d,#00ff00,3\n")
    elsewhere = ("filter", path, "--rejects", rejects, "-o", tmp_path / "clean.csv")
    for command in (in_place, elsewhere, ("score", path, "-o", rejects)):
        assert is_refused(path, command, "only copy", "a new file")
    with pytest.raises(colortools.ColortoolsError, match="only copy"):
        colortools.filter(["red"], rejects=rejects)


@pytest.mark.parametrize("ending", ENDINGS)
def test_rejects_are_replaced_while_the_list_has_their_rows(ending, tmp_path):
    path, rejects = tmp_path / "list.csv", tmp_path / f"rejects{ending}"
    command = ("filter", path, "--rejects", rejects)
    path.write_text(CLEAN + SPAM)
    assert ct(*command).status == ct(*command).status == 0
    assert ct(*command, "--allow", "all").status == 0 and not colortools.read(rejects)
    ct(*command)
    change(rejects, Notes="asked Al")
    assert is_refused(path, command, "notes")


@pytest.mark.parametrize("ending", [".css", ".gpl", ".tokens.json"])
def test_a_palette_does_not_count_as_keeping_rows(ending, tmp_path):
    path = tmp_path / "list.csv"
    path.write_text(CLEAN + SPAM)
    command = ("filter", path, "-o", path, "--rejects", tmp_path / f"rejects{ending}")
    assert is_refused(path, command, "every cell", ".csv")


@pytest.mark.parametrize(
    "fault",
    [
        lambda text: text.replace(b"Heritage", b"Coastal"),
        lambda text: text.replace(b"Spring range\n", b""),
        lambda text: text.replace(b",Empty,", b",,"),
        lambda text: text[: text.index(b"Navy")],
        lambda text: text.replace(b"(copies: ", b"(copies: Range "),
    ],
)
def test_a_mistake_of_ours_is_a_refusal_and_no_loss(fault, tmp_path, monkeypatch):
    def write_badly(file, *arguments):
        grid.write_text(file, *arguments)
        file.flush()
        with open(file.name, "rb") as draft:
            text = draft.read()
        file.seek(0)
        file.truncate()
        file.write(fault(text))

    path = tmp_path / "list.csv"
    path.write_text("Spring range\nColour,Range,Empty\nSage,Heritage,\nNavy,Coastal,\n")
    monkeypatch.setattr(delimited_writer, "write_text", write_badly)
    assert is_refused(path, ("score", path, "-o", path), "would be lost")


def test_a_note_typed_over_a_reason_is_not_erased(tmp_path):
    path, rejects = tmp_path / "list.csv", tmp_path / "rejects.csv"
    path.write_text(CLEAN + SPAM)
    ct("filter", path, "--rejects", rejects)
    rejects.write_text(rejects.read_text().replace(",url,", ",ask Al,"))
    assert is_refused(path, ("filter", path, "--rejects", rejects), "notes", "'reason'")


@pytest.mark.parametrize(
    "text",
    [
        'Colour\n Sage\nRed, deep\n=1+1\n\'=2\n"Baby" blue\n',
        "sep=;\r\nSpring\r\nFarbe;Preis\r\n# neu\r\nSalbei;1,50\r\n\r\nFarbe;Preis\r\nRot;2\r\n",
        "name,rgb,,\nSage,rgb(156, 175, 136),,x\nInk,#000\n",
        "Sage,#9caf88\nSage,#9caf88\n",
    ],
)
def test_the_check_lets_odd_tables_through(text, tmp_path):
    path = tmp_path / "list.csv"
    path.write_bytes(text.encode())
    before = pairs(text)
    assert ct("score", path, "-o", path).status == ct("score", path, "-o", path).status == 0
    assert pairs(path.read_bytes()) == before


def test_an_archive_is_not_replaced_by_its_list(tmp_path):
    path = tmp_path / "list.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("list.csv", CLEAN)
        archive.writestr("README", "Our range")
    assert is_refused(path, ("score", path, "--format", "csv", "-o", path), "archive")


def test_skipping_is_offered_only_where_it_cures(tmp_path):
    path = tmp_path / "list.csv"
    path.write_text(CLEAN + "teal,#12,2\n")
    assert ct("score", path).failed_with(1, "--skip-bad")
    assert not ct("score", path, "-o", path).failed_with(1, "--skip-bad")
    assert not ct("score", stdin="name,hex\nteal,#12\n").failed_with(1, "--skip-bad")
    assert ct("score", "--skip-bad", stdin="name,hex\nteal,#12\n").failed_with(1, "every row")


def test_an_unclear_second_list_has_a_cure_that_leaves_it_as_it_is(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "range.csv").write_text("English,German,hex\nSand,Sandgelb,#d2aa6d\n")
    command = ("estimate", "-n", "sand", "--nearest", 1, "--candidates")
    cure = ct(*command, "range.csv").errors.split("`")[1]
    cure = cure.replace("FILE", "range.csv").replace("COLUMN", "German").removeprefix("ct-")
    assert ct(*cure.split()).status == 0
    assert ct(*command, "copy.jsonl").column("nearest_name") == ["Sandgelb"]


def edited_sheet(path, edit):
    assert ct(*sheet_command(path)).status == 0
    path.write_bytes(saved(edit(opened(path.read_bytes()))))
    return (*sheet_command(path), "--known", path)


@pytest.mark.parametrize("place", [1, None])
@pytest.mark.parametrize("header", ["Product", "Count", "New", "Basis", "Family", "Color", "Hex"])
def test_a_reviewers_column_is_carried_whatever_its_header(header, place, tmp_path):
    path, notes = tmp_path / "review.csv", ["ask Al", "stock 4"]
    command = edited_sheet(path, lambda rows: with_column(rows, header, notes, place))
    assert is_refused(path, command[:-2], "would erase")
    assert ct(*command).status == ct(*command).status == 0
    assert sorted(column(opened(path.read_bytes()), header)) == notes


def test_a_reviewers_column_with_one_of_our_headers_moves_aside(tmp_path):
    path, notes = tmp_path / "review.csv", ["Cap", "Hoodie"]
    command = edited_sheet(path, lambda rows: with_column(rows, "product", notes))
    assert ct(*command).status == ct(*command).status == 0
    assert sorted(column(opened(path.read_bytes()), "source_product")) == notes


@pytest.mark.parametrize("header", ["unknown_words", "read_as", "basis", "count"])
def test_a_note_in_a_column_that_only_informs_is_not_erased(header, tmp_path):
    path = tmp_path / "review.csv"
    command = edited_sheet(path, lambda rows: with_cell(rows, 1, header, "ask Al"))
    assert is_refused(path, command, repr(header), "a column of your own")


def test_a_sheet_that_has_lost_its_proposals_is_still_a_sheet(tmp_path):
    def edit(rows):
        rows = with_cell(without_columns(rows, "proposed"), 1, "estimate", "#123456")
        return with_column(rows, "Notes", ["a", "b"])

    path = tmp_path / "review.csv"
    command = edited_sheet(path, edit)
    assert is_refused(path, command[:-2], "would erase")
    assert ct(*command).status == 0
    rows = opened(path.read_bytes())
    assert "#123456" in column(rows, "estimate") and sorted(column(rows, "Notes")) == ["a", "b"]


def test_a_reviewers_numbers_stay_numbers(tmp_path):
    path = tmp_path / "review.xlsx"
    ct(*sheet_command(path))
    rows = with_column(opened(path.read_bytes(), "xlsx"), "Stock", [4, 2.5])
    path.write_bytes(saved(rows, "xlsx"))
    assert ct(*sheet_command(path), "--known", path).status == 0
    assert sorted(column(opened(path.read_bytes(), "xlsx"), "Stock")) == [2.5, 4]


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_dropped_duplicate_is_not_taken_for_the_row_that_was_kept(ending, tmp_path):
    path, rejects = tmp_path / "list.csv", tmp_path / f"rejects{ending}"
    path.write_text("Colour,Qty\nSage,1\nRed,2\nSage,1\nSage,1\n")
    command = ("filter", path, "--rejects", rejects)
    for flags in (["--duplicates"], ["--duplicates"], [], ["--duplicates", "-o", path]):
        assert ct(*command, *flags).status == 0
    assert is_refused(path, (*command, "--duplicates"), "only copy")
