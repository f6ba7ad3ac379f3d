import gzip
import io
import json
import zipfile

import openpyxl
import pytest
from support import SHARED, needs_shared

from colortools.errors import ColortoolsError
from colortools.lists.options import ReadOptions
from colortools.lists.reader import Reader, read_records

PAIRS = [("Crème Brûlée", "#ffe39b"), ("NA", "#000000"), ("Bee", "#112233")]


def read(content, source="stdin", **options):
    stream = io.BytesIO(content.encode() if isinstance(content, str) else content)
    batches = Reader(ReadOptions(**options)).read_stream(stream, source)
    return [record for batch in batches for record in batch.records]


def pairs(content, **options):
    return [(record["name"], record["hex"]) for record in read(content, **options)]


def lines(template, head=""):
    rows = [(name, code, *bytes.fromhex(code[1:])) for name, code in PAIRS]
    return head + "".join(
        template.format(n=n, x=x, bare=x[1:].upper(), r=r, g=g, b=b, i=i) + "\n"
        for i, (n, x, r, g, b) in enumerate(rows, 273)
    )


def workbook(*sheets):
    book, stream = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(stream)
    return stream.getvalue()


def zipped(content):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("README.txt", "About this list")
        archive.writestr("list", content)
    return stream.getvalue()


CSV = lines("{n},{x}", "name,hex\n")
FORMS = {
    "csv": CSV,
    "headerless": lines("{n},{x}"),
    "colour first": lines("{x},{n}"),
    "product codes": lines("{i},{n},{x}"),
    "codes and bare hex": lines("{i},{bare},{n}"),
    "semicolons": lines("{n};{bare}", "Colour Name;HEX\n"),
    "padded tsv": lines("{n:16}\t{r:4}\t{g:4}\t{b:4}", "Name    \tRed \tGreen\tBlue\n"),
    "channels first": lines("{r}\t{g}\t{b}\t{n}", "red\tgreen\tblue\tname\n"),
    "x11 with a header": lines("{r} {g} {b} {n}", "R G B Name\n"),
    "fenced": lines("{n},{x}", "```csv\n") + "```\n",
    "title and empty rows": lines("{n},{x}\n,", "Spring range,\n,\nNAME,Color\n"),
    "css forms": lines('{n},"rgb({r}, {g}, {b})"', "name,colour\n"),
    "beads": lines("H{i},{n},{r},{g},{b},anon"),
    "xkcd": lines("{n}\t{x}\t", "# License: CC0\n"),
    "x11": lines("{r:3} {g:3} {b:3}\t\t{n}", "! comment\n"),
    "gimp": lines("{r} {g} {b} {n}\n# note", "GIMP Palette\nName: Mine\n"),
    "name and hex on a line": lines("{n} {x}"),
    "name and bare hex on a line": lines("{n} {bare}"),
    "bare hex and name on a line": lines("{bare} {n}"),
    "quoted values": lines('{n}: "{x}"'),
    "quoted names and values": lines("'{n}': '{x}',"),
    "markdown": lines("| {n} | {x} |", "| Name | Hex |\n|:---|---|\n"),
    "markdown with marks": lines("| **{n}** | `{x}` |", "| Name | Swatch |\n|---|---|\n"),
    "bullets": lines("- **{n}**: `{x}`"),
    "bullets with a bold colon": lines("- **{n}:** {x}"),
    "bullets with the colour first": lines("* `{x}` – {n}"),
    "bullets from a word processor": lines("•\t{n}\t{x}"),
    "numbered": lines("{i}. {n} — {x}"),
    "hex with a space and a semicolon": lines("{n},# {bare};", "Name,Code\n"),
    "labelled channels": lines("{n},R{r} G{g} B{b}", "Name,Value\n"),
    "labelled channels on a line": lines("{n} R{r} G{g} B{b}"),
    "channels in brackets on a line": lines("{n} ({r}, {g}, {b})"),
    "channels with commas on a line": lines("{n}: {r}, {g}, {b}"),
    "0x on a line": lines("{n} = 0x{bare}"),
    "close commas on a line": lines("{n}: {r},{g},{b}"),
    "a CSS function on a line": lines("{n} rgb({r},{g},{b})"),
    "a CSS function first on a line": lines("rgb({r},{g},{b}) {n}"),
    "channels with commas in a tab's cell": lines("{n}\t{r},{g},{b}"),
    "channels after a comma and a space": lines("{n}, {r}, {g}, {b}"),
    "channels with commas first on a line": lines("{r},{g},{b} {n}"),
    "opaque alpha": lines("{n},{r},{g},{b},255", "name,R,G,B,A\n"),
    "name and channels on a line": lines('"{n}" {r} {g} {b}'),
    "padded, with a name that fills its column": lines("{n:12} {x}"),
    "the same with bare hex": lines("{n:12} {bare}"),
    "the same under a header": lines("{n:12} {x}", "Name         Hex\n"),
    "identifiers beside names": lines("color_{bare}_id,{n},{x},{r},{g},{b}"),
    "jsonl": lines('{{"name": "{n}", "hex": "{bare}"}}'),
    "array on one line": json.dumps([{"name": n, "hex": x} for n, x in PAIRS]),
    "array under a key": json.dumps(
        {"v": 1, "colors": [{"color": n, "hex": x} for n, x in PAIRS]}, indent=1
    ),
    "object": json.dumps(dict(PAIRS)),
}
SAVED = {
    "utf-8": str.encode,
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "zip": zipped,
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_pairs_however_it_is_saved(form, saved):
    assert pairs(SAVED[saved](FORMS[form])) == PAIRS


def test_a_workbook_with_a_title_and_a_sheet_of_notes():
    assert pairs(workbook([["About"]], [["Range"], [], ["Name", "Hex"], *PAIRS])) == PAIRS


def test_two_sheets_of_colours_are_not_guessed_between():
    with pytest.raises(ColortoolsError, match="--sheet"):
        read(workbook(PAIRS, PAIRS))


def test_stylesheet_variables_count_only_when_they_are_literal():
    assert pairs(":root { --navy: #001F3F; --gap: 4px; }") == [("navy", "#001f3f")]
    assert pairs("$sun: #f1c40f;\n$main: $sun;\n// $old: #000;\n") == [("sun", "#f1c40f")]


def test_names_alone_keep_their_commas():
    names = ["Red, White and Blue", "Infinity", "000000 black"]
    assert pairs("\n".join(names)) == [(name, None) for name in names]


def test_bullets_are_dropped_only_from_a_bulleted_list():
    assert pairs('- **Sage**\n- "Ink"\n- Red, deep\n') == pairs("Sage\nInk\nRed, deep\n")
    for text in ("1. FC Red\nSage\nInk\n", "name\n1. FC Red\n2. Ink\n3. Sage\n"):
        assert pairs(text)[0] == ("1. FC Red", None)
    assert pairs("- Sage\n- Ink\n", input_format="lines")[0] == ("- Sage", None)


def test_source_columns_keep_their_header_text_and_order():
    assert [list(r.items()) for r in read("SKU,Colour,Swatch\n007, Teal ,#008080\n")] == [
        [
            ("SKU", "007"),
            ("Colour", "Teal "),
            ("Swatch", "#008080"),
            ("name", "Teal"),
            ("hex", "#008080"),
        ]
    ]


def test_empty_and_translucent_colours_are_null():
    assert pairs("name,hex\na,\nb,#ff000080\nc,#f00\n") == [
        ("a", None),
        ("b", None),
        ("c", "#ff0000"),
    ]


def test_an_alpha_column_makes_a_colour_translucent():
    table = "name,r,g,b,alpha\na,255,0,0,0.5\nb,255,0,0,1\n"
    assert pairs(table) == [("a", None), ("b", "#ff0000")]


def test_product_numbers_and_words_beside_names_are_not_hex():
    for names in (["Rose 100234", "Sage 100235"], ["Old facade", "Lost decade"]):
        assert pairs("\n".join(names)) == [(name, None) for name in names]


def test_three_digits_are_hex_only_when_the_whole_column_is():
    assert pairs("name,hex\nred,f00\nink,123\n") == [("red", "#ff0000"), ("ink", "#112233")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name,hex\nred,ff0000\nteal,5.57E+92\n", "line 3: .*spreadsheet"),
        ("name,hex\nred,ff0000\ngreen,8000\n", "line 3: .*leading zeros"),
        ("name,hex\nred,ff0000\nink,800\n", "line 3: .*leading zeros"),
        (workbook([["name", "hex"], ["red", "ff0000"], ["green", 8000]]), "row 3: .*leading zeros"),
        (
            "English,German,hex\nred,rot,#ff0000\nblue,blau,#0000ff\n",
            "'English', 'German'.*--name-field",
        ),
        ("name,day_hex,night_hex\nsky,#87ceeb,#000033\n", "'day_hex', 'night_hex'.*--color-field"),
        ("Name,Hex,Name,Hex\nsage,#9caf88,ink,#112233\n", "'Hex', 'Hex_4'.*--color-field"),
        ("Name,Swatch\nsage,(#9caf88)\n", "line 2: .*not a colour"),
        ("sage #9caf88 // walls\nink #112233 // doors\n", "line 1: more than a name and a colour"),
        ('sage = "#9caf88"\nink = "#112233" # dark\n', "line 2: more than a name and a colour"),
        ("name,r,g,b\nred,1.0,0.0,0.0\n", "line 2: .*from 0 to 255"),
        ('name,hex\n"open,#ff0000\n', "line 2: broken quoting"),
        ("name,hex\n" + "x" * 1001 + ",#ff0000\n", "line 2: .*1,000 characters"),
        ('{"name": "a"}\n{"name": \n', "line 2: not valid JSON"),
        ('// mine\n[{"name": "red", "hex": "#ff0000"}]', "JSON has a title"),
        ('<?xml version="1.0"?>\n<color name="red">#ff0000</color>\n', "XML"),
        ("[" * 100_000, "nested too deeply"),
        (gzip.compress(CSV.encode() * 50)[:-20], "truncated"),
        (bytes(range(256)) * 8, "binary"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_fault_is_refused_with_its_place_and_cause(content, message):
    with pytest.raises(ColortoolsError, match=message):
        read(content)


def test_columns_are_chosen_by_header_or_number():
    table = "English,German,hex\nred,rot,#ff0000\n"
    assert pairs(table, name_field="german") == pairs(table, name_field="2") == [("rot", "#ff0000")]


@needs_shared
def test_real_lists_give_the_expected_pairs():
    chosen = {
        "ral-multilingual.csv": ReadOptions(name_field="English"),
        "colornamer-hierarchy.csv": ReadOptions(
            name_field="xkcd_color", color_field="xkcd_color_hex"
        ),
    }
    expected = json.loads((SHARED / "lists/expected.json").read_text())
    assert len(expected) >= 12
    for file, wanted in expected.items():
        records = read_records(SHARED / "lists" / file, chosen.get(file))
        assert [[record["name"], record["hex"]] for record in records] == wanted, file
