"""Tables and lines: the same pairs from every shape, however it is saved."""

import gzip
import io
import json
import zipfile

import pytest
from listing import pairs, read, told, workbook
from support import SHARED, needs_shared

from colortools.errors import ColortoolsError
from colortools.lists.options import ReadOptions
from colortools.lists.reader import Reader, read_records

PAIRS = [("Crème Brûlée", "#ffe39b"), ("NA", "#000000"), ("Bee", "#112233")]


def lines(template, head=""):
    rows = [(name, code, *bytes.fromhex(code[1:])) for name, code in PAIRS]
    return head + "".join(
        template.format(n=n, x=x, bare=x[1:].upper(), r=r, g=g, b=b, i=i) + "\n"
        for i, (n, x, r, g, b) in enumerate(rows, 273)
    )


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
    "yaml": lines("- name: {n}\n  hex: {bare}"),
    "yaml with an unquoted code": lines("  {n}: {x}", "colors:\n"),
    "toml": lines('[[colour]]\nname = "{n}"\nvalue = 0x{bare}'),
    "ini": lines("{n}={x}", "[colours]\n"),
    "latex": lines("  \\definecolor{{{n}}}{{HTML}}{{{bare}}} % note"),
    "xml": lines("<c><name>{n}</name><r>{r}</r><g>{g}</g><b>{b}</b></c>", "<list>\n") + "</list>",
    "json with comments": lines("  '{n}': '{x}', // note", "// mine\nexport default {\n") + "};",
    "markdown with an image": lines(
        "|![](https://example.com/15/{bare}/x.png)|{n}|", "# Mine\n\n| |Paint|\n|-|-|\n"
    ),
    "a code, the colour and the name": lines("{i} {bare} {n}"),
    "markdown with a square": lines("| {n} | • `{x}` |", "| Name | Colour |\n|-|-|\n"),
    "bullets with an image": lines("- ![{x}](a.png) `{x}` {n}", "Our colours.\n\n"),
    "a theme": lines('{n}: "{bare}"', "author: Ann\n"),
    "a title above codes": lines("H{i},{n},{r}.0,{g}.0,{b}.0", "Report,,,,\n"),
    "declared separator": lines("{n};{x}", "sep=;\nname;hex\n"),
    "german channels": lines("{n};{r};{g};{b}", "Farbe;Rot;Grün;Blau\n"),
    "unknown header": lines("{n},{x}", "Väri,Koodi\n"),
    "a counter before channels": "".join(
        f"{i},{','.join(map(str, bytes.fromhex(x[1:])))},{n}\n" for i, (n, x) in enumerate(PAIRS)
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


def test_names_alone_keep_their_commas():
    names = ["Red, White and Blue", "Infinity", "000000 black"]
    assert pairs("\n".join(names)) == [(name, None) for name in names]


def test_a_name_with_a_bracket_does_not_make_a_list_source_code():
    names = ["Sage", "So sad =(", "Blue (", "Ink", "Rust", "Moss", "Navy"]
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
        ("sage #9caf88 // walls\nink #112233 // doors\n", "line 1: .* is no row"),
        ("name,r,g,b\nsage,156,175,136\nred,1.0,0.0,0.0\n", "line 3: .*from 0 to 255"),
        ("name,hex\nred,FF0000CC\nink,112233FF\n", "line 2: .*argb:COLUMN"),
        ("name,hex\nred,#FFCC0000\nink,#FF112233\n", "line 2: .*argb:COLUMN"),
        ("name,colour\nNavy,104233\nSage,104234\n", "numbers of another kind.*none"),
        ("Navy,4,0,2\nSage,1,7,3\nRust,0,5,5\n", "2,3,4.*numbers of another kind"),
        ("colour,name,hex\nNavy,Dock Coat,#1b2a49\nSage,Mug,#9caf88\n", "'colour', 'name'"),
        (
            'const a = "#ff0000";\nconst b = "#00ff00";\nconst c = "#0000ff";\n',
            "no form that we know",
        ),
        ("def main():\n    x = 1\n    return f(x);\nimport os.path\n", "no form that we know"),
        (".red { color: #f00 }\n.ink { color: #123 }\n", "no form that we know"),
        ("<!DOCTYPE html>\n<html><p>Sage</p></html>", "web page"),
        ('name,hex\n"open,#ff0000\n', "line 2: broken quoting"),
        ("name,hex\n" + "x" * 1001 + ",#ff0000\n", "line 2: .*1,000 characters"),
        ('{"name": "a"}\n{"name": \n', "line 2: not valid JSON"),
        ("hues = {\n  'ink': (1, 2, 3),\n}\n", "source code"),
        ("Name,Description,Hex\n11,Frost,#fafafc\n12,Brick,#aa3228\n", "'Name', 'Description'"),
        ("name,red,green,blue\na,.5,.25,.25\nb,.2,.2,.6\nc,1,0,0\n", "numbers of another kind"),
        ("Item,Red,Green,Blue\nCap,12,4,30\nHat,0,7,2\nTee,5,5,9\n", "numbers of another kind"),
        ('cols <- c(\n  a = "#112233",\n  b = "#445566",\n  c = "#778899"\n)\n', "source code"),
        ("var A = map[string]string{\n" + '"a": "#112233",\n' * 40 + "}\n", "source code"),
        ("COPY paints (id, name, hex) FROM stdin;\n1\tInk\t#112233\n", "source code"),
        ("Name,Colour name\n" + "a,\n" * 2500 + "b,Ink\n", "line 2502: .* empty.*--name-field"),
        ("name,x\n" + "a,\n" * 2500 + "b,#112233\n", "line 2502: 'x' was empty.*--color-field"),
        ("COLORS = [\n  ('a', '#112233'),\n  ('b', '#445566'),\n]\n", "source code"),
        ('<r><t name="11" label="Frost" hex="#010203"/></r>', "'name', 'label'(?!.*--skip-bad)"),
        ("a," * 20_000, "16,384 columns"),
        ("[" * 100_000, "nested too deeply"),
        (gzip.compress(CSV.encode() * 50)[:-20], "truncated"),
        (bytes(range(256)) * 8, "binary"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "bytes",  # zips hold the time
)
def test_a_fault_is_refused_with_its_place_and_cause(content, message):
    with pytest.raises(ColortoolsError, match=message):
        read(content)


@pytest.mark.parametrize(
    "line",
    [
        "({i}, '{n}', '{x}', '{r},{g},{b}'),",
        "INSERT INTO paints VALUES ({i},'{n}','{x}');",
        '    {{"{n}", {r}, {g}, {b}}},',
        'paints.put("{n}", new Color({r}, {g}, {b}));',
        '    Paint("{n}", 0x{bare}),',
    ],
)
def test_source_code_is_refused_whole_and_skip_bad_is_no_way_round(line):
    for skip_bad in (False, True):
        with pytest.raises(ColortoolsError, match=r"source code(?!.*--skip-bad)"):
            read("-- paints\n" + lines(line) * 9, skip_bad=skip_bad)


@pytest.mark.parametrize(
    ("header", "late"),
    [
        ("Swatch", "#112233"),
        ("Colour", "#112233"),
        ("Colour code", "112233"),
        ("R,G,B", "17,34,51"),
    ],
)
def test_a_column_that_is_filled_late_is_known_by_its_header(header, late):
    table = f"Colour name,{header}\n" + "Sage\n" * 2500 + f"Ink,{late}\n"
    assert pairs(table)[-2:] == [("Sage", None), ("Ink", "#112233")]
    assert pairs("Title,Colour\n" + "Coat,\n" * 2500 + "Mug,Ink\n")[-1] == ("Ink", None)


def test_a_flag_may_be_given_for_a_list_of_blank_lines():
    assert pairs("\n\n", name_field="name", input_format="jsonl") == []


def test_columns_are_chosen_by_header_or_number():
    table = "English,German,hex\nred,rot,#ff0000\n"
    assert pairs(table, name_field="german") == pairs(table, name_field="2") == [("rot", "#ff0000")]


@pytest.mark.parametrize(
    ("table", "colors"),
    [
        ("name,r,g,b\na,0,0.5,0.5\nb,1,1,1\n", ["#008080", "#ffffff"]),
        ("name;r;g;b\na;0;0,5;0,5\nb;1;0;0\n", ["#008080", "#ff0000"]),
        ("name,r,g,b\na,0,0,0\nb,1,1,1\n", ["#000000", "#ffffff"]),
        ("name,R%,G%,B%\na,0%,50%,100%\n", ["#0080ff"]),
        ('name,Colour (HSL)\na,"100, 20, 60"\n', ["#92ad85"]),
        ("name,H,S,L\na,100°,20%,60%\n", ["#92ad85"]),
        ("name,H,S,B\na,120,100,50\nb,0,0,100\n", ["#008000", "#ffffff"]),
        ("name,h,s,v\na,0.5,1,1\n", ["#00ffff"]),
        ("name,L*,a*,b*\na,53.24,80.09,67.2\nb,46.23,-51.7,49.9\n", ["#ff0000", "#008000"]),
        ("name,C,M,Y,K\na,0,100,100,0\nb,0,0,0,50\n", ["#ff0000", "#808080"]),
        ("name,L,a,b,R,G,B\na,50,0,0,1,2,200\n", ["#0102c8"]),
        ("name,argb\na,#FFFF0000\nb,#FF0000FF\nc,#80000000\n", ["#ff0000", "#0000ff", None]),
        ("name,value\na,0xFFCC0000\nb,0xFF112233\n", ["#cc0000", "#112233"]),
        (
            'name,hex\na,00A86BFF\nb,C8281EFF\nc,00000000\nd,"7F3696FF, 006EC9FF"\n',
            ["#00a86b", "#c8281e", None, None],
        ),
        ("name,color\na,16711680\nb,3447003\nc,255\n", ["#ff0000", "#3498db", "#0000ff"]),
        ("name,hex\na,N/A\nb,'000800\n", [None, "#000800"]),
        (
            "No,Description,R,G,B,RGB code\n1,a b,85,126,144,5.57E+92\n2,c d,255,0,0,FF0000\n",
            ["#557e90", "#ff0000"],
        ),
        ("名称,红,绿,蓝\n朱红,237,81,38\n", ["#ed5126"]),
        ("name,estimate,other_hex\na,#ff0000,#00ff00\n", [None]),
    ],
)
def test_a_column_says_how_its_colours_are_written(table, colors):
    assert [color for _, color in pairs(table)] == colors


@pytest.mark.parametrize(
    "table",
    [
        "Colour,32,34,36\nNavy,4,0,2\nSage,1,7,3\n",
        "Colour,Decade,Stock\nNavy,1970s,4\nSage,1980s,2\n",
        "104233,Navy\n104234,Sage\n",
        "Paint,Stock\nNavy,4\nSage,12\n",
        "Product Name,Frame Colour,Price\nDock Coat,Navy,4\nMug,Sage,12\n",
        "Name,Colour Name,Colour Code\nDock Coat,Navy,4021\nMug,Sage,4022\n",
        "SKU,Colour,Added\nA1B2C3,Navy,01/02/24\nB2C3D4,Sage,03/04/24\n",
        "Family\nNavy\nSage\n",
        "Tunnus,Sävy,Kuva\nK-01,Navy,k01.jpg\nK-02,Sage,k02.jpg\n",
        "name,red,green,blue,yellow\nNavy,0,0.1,0.9,0\nSage,0,0.7,0.1,0.2\n",
        "name,n_blue,n_green,n_pink,n_red\nNavy,90,2,0,1\nSage,4,70,0,3\n",
        "Name;Rot;Grün;Blau;Weiß\nNavy;0;5;95;0\nSage;0;80;0;20\n",
        "name,x\nNavy,1\n\n# Copy this:\n# Sky,2\nSage,3\n",
        "Spring range\n\nColour name\nNavy\nSage\n",
    ],
)
def test_other_numbers_and_headers_are_not_taken_for_colours_or_names(table):
    assert pairs(table) == [("Navy", None), ("Sage", None)]


def test_a_row_that_looks_like_a_comment_or_has_no_name_is_data():
    assert pairs("name,note\n# a comment\n# 1 Crush,b\n,c\n") == [("# 1 Crush", None), (None, None)]
    assert pairs("Sage\nShade\nInk\n", source="a.csv") == [
        (n, None) for n in ("Sage", "Shade", "Ink")
    ]


def test_a_list_of_colours_alone_has_null_names():
    for text in ("#ff0000\n#0a0b0c\n", "ff0000\n0a0b0c\n", "id,hex\n1,ff0000\n2,0a0b0c\n"):
        assert pairs(text) == [(None, "#ff0000"), (None, "#0a0b0c")]


def test_colours_alone_can_be_taken_for_names():
    assert pairs("#ff0000\n#0a0b0c\n", name_field="1") == [(x, x) for x in ("#ff0000", "#0a0b0c")]


def test_the_colour_can_be_turned_off_or_its_model_stated():
    assert pairs("name,code\nink,#123\n", color_field="none") == [("ink", None)]
    assert pairs("ink,120,100,25\n", color_field="hsl:2,3,4") == [("ink", "#008000")]
    assert pairs("name,hex\nink,#FF112233\n", color_field="argb:hex") == [("ink", "#112233")]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("mac-roman", ["Crème Brûlée", "Café Noir", "Rosé"]),
        ("cp932", ["桜色", "藍色", "抹茶色"]),
        ("gb18030", ["朱红", "靛青", "月白"]),
        ("cp1251", ["Красный", "Охра", "Лазурь"]),
    ],
)
def test_an_old_encoding_is_found_and_named(encoding, names):
    content = ("name,hex\n" + "".join(f"{name},#123456\n" for name in names)).encode(encoding)
    assert [name for name, _ in pairs(content)] == names
    assert f"read as {encoding}" in told(content)


def test_an_encoding_can_be_given():
    assert pairs("Żółty\n".encode("cp1250"), encoding="cp1250") == [("Żółty", None)]
    with pytest.raises(ColortoolsError, match="--encoding 'morse'"):
        read("red", encoding="morse")


class Trickle(io.RawIOBase):
    """A pipe that pauses after every few bytes."""

    def __init__(self, content, size):
        self.content, self.size = io.BytesIO(content), size

    def read1(self, size):
        return self.content.read(min(size, self.size))


@pytest.mark.parametrize("form", FORMS)
def test_the_result_does_not_depend_on_how_the_bytes_arrive(form, monkeypatch):
    monkeypatch.setattr("select.select", lambda *arguments: ([], [], []))
    for saved in ("crlf", "utf-16", "gzip"):
        content = SAVED[saved](FORMS[form])
        for size in (1, 7):
            batches = Reader().read_stream(Trickle(content, size), "stdin")
            assert [record for batch in batches for record in batch.records] == read(content)


@needs_shared
def test_real_lists_give_the_expected_pairs():
    chosen = {
        "ral-multilingual.csv": ReadOptions(name_field="English"),
        "colornamer-hierarchy.csv": ReadOptions(
            name_field="xkcd_color", color_field="xkcd_color_hex"
        ),
    }
    expected = json.loads((SHARED / "lists/expected.json").read_text())
    assert len(expected) >= 22
    for file, wanted in expected.items():
        records = read_records(SHARED / "lists" / file, chosen.get(file))
        found = [[record["name"], record["hex"]] for record in records]
        if file == "woocommerce.csv":  # a parent's list of values is no name
            wanted = [[None if name and "," in name else name, code] for name, code in wanted]
        # A tree's rows with no single colour are not listed.
        is_tree = file in ("linguist.yml", "filaments.json")
        assert [pair for pair in found if pair[1] or not is_tree] == wanted, file


@pytest.mark.parametrize(
    ("model", "channels"), [("RGB", [255, 0, 0]), ("CMYK", [0, 100, 100, 0]), ("HSL", [0, 100, 50])]
)
def test_one_merged_header_may_stand_over_the_channels(model, channels):
    assert pairs(workbook([["Name", model], ["Red", *channels]])) == [("Red", "#ff0000")]


def test_a_rule_under_aligned_columns_may_have_gaps():
    assert pairs("Name   Hex\n------ -------\nSage   #9caf88\n") == [("Sage", "#9caf88")]


def test_a_drawn_square_is_no_part_of_a_markdown_cell():
    row = '| Sage | <span style="color:#9caf88">■</span> `9CAF88` |'
    assert pairs(f"| Name | Hex |\n|--|--|\n{row}\n") == [("Sage", "#9caf88")]
