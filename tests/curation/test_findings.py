"""ct-score --findings, and its agreement with the report and with ct-filter."""

import csv
import json

import pytest
from coloraide import Color
from support import ct

import colortools

FAULTY = [
    ("Sage", "#9caf88"),
    ("Zorblaxian", "#804020"),
    ("Herb", "#9caf89"),
    ("Midnihgt Blue", "#101840"),
    ("SAGE", "#7a9a60"),
    ("Lemon", "#1010c0"),
]


def findings(rows, **flags):
    return colortools.score(rows, findings=True, **flags)


def test_the_worst_come_first_and_each_has_its_cure():
    found = findings(FAULTY)
    assert [(row["line"], row["reason"]) for row in found] == [
        (6, "misfit"), (5, "duplicate"), (4, "typo"), (3, "too-close"), (2, "vague"),
    ]  # fmt: skip
    assert found[1]["other_line"] == 1 and "Sage" in found[1]["problem"]
    assert found[2]["cure"].startswith("write Midnight Blue")


def test_the_report_and_the_filter_agree_with_them(paints):
    rows = [*paints[:800], *({"name": name, "hex": color} for name, color in FAULTY * 2)]
    found, (report,) = findings(rows), colortools.score(rows, report=True)
    reasons = {row["line"]: set(row["reason"].split(", ")) for row in found}
    assert report["weakest"] == found[:8] and report["n_findings"] == len(found)
    for key, kinds in {
        "typos": {"typo"},
        "vague": {"vague"},
        "crowded": {"too-close"},
        "duplicates": {"duplicate", "near-duplicate"},
    }.items():
        count = sum(bool(each & kinds) for each in reasons.values())
        assert count and round(report[key] * len(rows)) == count

    rejects, distance = [], report["min_distance"]
    colortools.filter(
        rows, spelling=True, near_duplicates=True, min_distance=distance, rejects=rejects
    )
    by_filter = {line: each - {"misfit", "vague"} for line, each in reasons.items()}
    assert {row["line"]: set(row["reason"].split(", ")) for row in rejects} == {
        line: each for line, each in by_filter.items() if each
    }


def test_a_repeated_row_counts_once():
    (report,) = colortools.score([FAULTY[0], FAULTY[0], ("Red", "#d02020")], report=True)
    assert report["counts"] == {"duplicate": 1} and report["crowded"] == 0


def test_a_shops_variants_are_no_repeats():
    rows = [("Tee", "Navy", "S"), ("", "Navy", "M"), ("", "navy", "L"), ("", "Rust", "S")]
    export = "Handle,Title,Option1 Name,Option1 Value,Option2 Name,Option2 Value\n"
    export += "".join(f"tee,{title},Color,{color},Size,{size}\n" for title, color, size in rows)
    found = ct("score", "--findings", stdin=export).rows
    assert [(row["name"], row["reason"]) for row in found] == [("navy", "duplicate")]


def test_a_json_document_has_items_and_not_lines(tmp_path):
    items = [{"name": name, "hex": color} for name, color in FAULTY]
    (tmp_path / "list.json").write_text(json.dumps(items, indent=2))
    assert set(ct("score", tmp_path / "list.json", "--findings").column("unit")) == {"item"}
    shown = ct("score", tmp_path / "list.json", "--report", "--format", "table").output.decode()
    assert "Sage (item 1)" in shown and "line" not in shown.replace(str(tmp_path), "")


def test_they_make_a_table_whose_rows_have_the_same_fields(tmp_path):
    rows = [{"name": name, "hex": color} for name, color in FAULTY]
    assert ct("score", "--findings", "-o", tmp_path / "mend.csv", stdin=rows).status == 0
    table = list(csv.DictReader((tmp_path / "mend.csv").read_text("utf-8-sig").splitlines()))
    assert len(table) == 5 and list(table[0])[:4] == ["line", "name", "hex", "reason"]
    assert {tuple(row) for row in findings(FAULTY)} == {tuple(table[0])}


def test_allowlisted_names_and_sound_lists_have_none():
    assert findings(FAULTY, allowlist=[name for name, _ in FAULTY[1:]]) == []
    assert findings(FAULTY[:1]) == [] and ct("score", "--findings", stdin="").rows == []


def test_lch_agrees_with_coloraide_and_is_null_where_it_has_no_meaning(paints):
    for row in colortools.score(paints[:50], lch=True):
        lightness, chroma, hue = Color(row["hex"]).convert("lch-d65").coords()
        assert (row["lightness"], row["chroma"]) == pytest.approx((lightness, chroma), abs=0.05)
        assert chroma < 2 or row["hue"] == pytest.approx(hue, abs=0.3)
    grey, none = colortools.score([{"hex": "#777777"}, {"name": "Sage", "hex": None}], lch=True)
    assert (grey["chroma"], grey["hue"], none["lightness"], none["chroma"]) == (0, None, None, None)


def test_a_place_in_a_pipe_is_a_row_and_not_a_line(tmp_path):
    colortools.write([{"name": name, "hex": color} for name, color in FAULTY], tmp_path / "a.csv")
    assert set(ct("score", tmp_path / "a.csv", "--findings").column("unit")) == {"line"}
    piped = ct("filter", tmp_path / "a.csv")
    shown = ct("score", "--findings", "--format", "table", stdin=piped).output.decode()
    assert shown.split()[0] == "row" and "Sage (row 1)" in shown and "line" not in shown


def test_a_doubtful_reading_does_not_object_to_a_shade():
    rows = [("Sage", "#9caf88"), ("PA/PET", "#becf00")]
    assert not any("misfit" in row["reason"] for row in findings(rows))


@pytest.mark.parametrize("sheet", ["mend.csv", "mend.xlsx"])
def test_notes_in_a_sheet_of_findings_are_not_erased(tmp_path, sheet):
    rows, path = [{"name": name, "hex": color} for name, color in FAULTY], tmp_path / sheet
    for given in (rows, rows[:4]):
        assert ct("score", "--findings", "-o", path, stdin=given).status == 0
    colortools.write([row | {"Notes": "ask Ann"} for row in findings(FAULTY)], path)
    noted = path.read_bytes()
    assert ct("score", "--findings", "-o", path, stdin=rows).failed_with(2, "'Notes'", "new file")
    assert path.read_bytes() == noted
