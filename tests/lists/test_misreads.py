"""Files that look like a list of one kind, and are something else."""

import json
import random
from xml.etree import ElementTree

import pytest
from coloraide import Color
from listing import back, pairs, read, told
from support import ct

from colortools.errors import ColortoolsError


@pytest.mark.parametrize(
    "codes",
    [
        ["300412", "B00417", "300418"],
        ["AB1234", "AB1240", "AC2001"],
        ["10420A", "10420B", "10533A"],
        ["12A301", "12A417", "14B220", "15C118", "19A004"],
        ["#104201", "#104202", "#104209", "#104310"],
    ],
)
def test_product_numbers_are_not_taken_for_colours(codes):
    rows = [(f"Shade {letter}", code) for letter, code in zip("abcde", codes, strict=False)]
    table = "Name;Artikel\n" + "".join(f"{name};{code}\n" for name, code in rows)
    with pytest.raises(ColortoolsError, match=r"'Artikel' could be colours.*--color-field none"):
        read(table)
    assert all(color for _, color in pairs(table, color_field="Artikel"))


def test_product_numbers_in_a_tree_are_no_colours():
    with pytest.raises(ColortoolsError):
        read('{"Blanco": "300412", "Negro": "B00417", "Azul": "300418"}')


@pytest.mark.parametrize("size", [8, 30, 200])
def test_real_codes_under_any_header_are_read_and_the_column_is_named(size):
    chance = random.Random(size)
    for _ in range(20):
        codes = [f"{chance.randrange(1 << 24):06X}" for _ in range(size)]
        table = "Name,Look\n" + "".join(f"Sage,{code}\n" for code in codes)
        assert [color for _, color in pairs(table)] == [f"#{code.lower()}" for code in codes]
    assert "took column 'Look' for the colours" in told(table)
    assert not told(table.replace("Look", "Hex"))


@pytest.mark.parametrize(
    "table",
    [
        "Ink,Colour\nMidnight Oil,blue\nOxblood,red\n",
        "Teinture,Ton,Peinture,Couleur\n,,Nuit,bleu\n,,Brique,rouge\n",
        "Sorte,Farbe\nMoosgrün,grün\nLindgrün,grün\nOchsenblut,rot\n",
        "Article name (long),Colour\nCoal Black,black\nLake,blue\nIce Blue,blue\n",
    ],
)
def test_names_beside_a_column_of_colour_groups_are_asked_about(table):
    with pytest.raises(ColortoolsError, match="several columns could be the name"):
        read(table)


def test_goods_beside_their_colour_are_not_asked_about():
    table = "Style,Colour\nBlack Wool Coat,Black\nCap,Navy\nNavy Scarf,Navy\n"
    assert [name for name, _ in pairs(table)] == ["Black", "Navy", "Navy"]


@pytest.mark.parametrize(
    "row", ["['{}', [0, 9, 9]],", "{}: [0, 9, 9],", "{}: '#000909',", "'{}', 0, 9, 9,", "'{}',"]
)
@pytest.mark.parametrize(
    "start", ["", "export function all() {\n  return [\n", "const ALL: Array<\n  Row\n> = [\n"]
)
def test_a_program_around_a_table_is_refused(start, row):
    rows = "".join(f"  {row.format('teal' + 'x' * (n % 9))}\n" for n in range(400))
    end = "];\nfunction first(name) {\n  return ALL[0];\n}\n"
    with pytest.raises(ColortoolsError, match=r"source code|not valid JSON"):
        read(start + rows + end)


def test_a_file_that_is_named_as_a_program_is_no_list_of_lines():
    with pytest.raises(ColortoolsError, match=r"source code.*--input-format lines"):
        read("teal\nnavy\n", "colors.rb")
    assert len(read("teal\nnavy\n", "colors.rb", input_format="lines")) == 2


def test_a_list_of_texts_is_a_name_of_several_colours():
    goods = [{"id": 1, "color": ["navy", "white"]}, {"id": 2, "color": []}]
    assert pairs(json.dumps(goods)) == [("navy/white", None), (None, None)]


def test_any_other_list_is_no_name():
    line = json.dumps({"turns": [{"role": "user", "content": "Brick Red"}], "answer": "#9c3f2e"})
    with pytest.raises(ColortoolsError, match="'turns' holds a list"):
        read(line + "\n" + line)


def test_a_makers_number_in_a_gimp_palette_is_the_code():
    rows = read("GIMP Palette\n1 2 3\t  Ink\t007\n4 5 6\tB12\tCoal\n7 8 9\tSoot 2\n")
    assert [(row["name"], row.get("code")) for row in rows] == [
        ("Ink", "007"),
        ("Coal", "B12"),
        ("Soot 2", None),
    ]


def test_columns_may_be_lined_up_after_a_closing_quote():
    table = 'Colour       ,Note\n"Red, dark"  ,"a ""b"" , c"  \n""           ,x\nNavy         ,y\n'
    rows = read(table)
    assert [row["name"] for row in rows] == ["Red, dark", None, "Navy"]
    assert rows[0]["Note"] == 'a "b" , c'
    lines = zip(back(table).decode().splitlines(), table.splitlines(), strict=True)
    assert all(after.startswith(before) for after, before in lines)


@pytest.mark.parametrize(
    "items",
    [
        '<colour n="1">sea green</colour><colour n="2">tan</colour>',
        '<color name="sea green"/><color name="tan"/>',
        "<color><name>sea green</name></color><color><name>tan</name></color>",
        "<item>sea green</item><item>tan</item>",
    ],
)
def test_xml_may_have_names_alone(items):
    assert pairs(f"<colors>\n{items}</colors>") == [("sea green", None), ("tan", None)]


def test_colours_outside_srgb_are_counted_with_the_worst():
    table = "name,L,a,b\nLime,88,-100,80\nGrey,50,0,0\nCyan,50,-70,-20\n"
    worst = Color("lab-d65", [50, -70, -20]).delta_e(pairs(table)[2][1], method="2000")
    assert f"clipped to it: 2; the worst moved by {worst:.1f} (CIEDE2000), at line 4" in told(table)
    assert "clipped to it: 1" in told(":root { --green: oklch(0.7 0.35 150); }")
    assert not told("name,L,a,b\nRed,53.24,80.1,67.2\n")


def token(value):
    return {"value": value, "type": "color"}


def test_an_alias_of_tokens_studio_is_followed_in_its_own_set_and_then_in_the_others():
    sets = {
        "core": {"paint": {"ink": token("#000011")}},
        "day": {"paint": {"page": token("#ffffff"), "text": token("{paint.ink}")}},
        "night": {"paint": {"page": token("#111111")}, "card": token("{paint.page}")},
        "parts": {"button": token("{paint.page}")},
        "$metadata": {"tokenSetOrder": ["core", "day", "night", "parts"]},
    }
    sets["day"]["card"] = token("{paint.page}")
    found = dict(pairs(json.dumps(sets)))
    assert (found["day card"], found["night card"]) == ("#ffffff", "#111111")
    assert found["day paint text"] == "#000011"
    assert found["parts button"] is None  # it has another colour in each theme
    states = {"parts": "enabled", "day": "source", "night": "disabled"}
    sets["$themes"] = [{"name": "Day", "selectedTokenSets": states}]
    assert dict(pairs(json.dumps(sets)))["parts button"] == "#ffffff"


@pytest.mark.parametrize(
    "empty",
    [
        "<g:color><!-- <a>x</a> --></g:color>",
        "<g:color><![CDATA[]]></g:color>",
        '<g:color note="a/>b" />',
        "<!-- <g:color/> -->",
    ],
)
def test_a_filled_feed_is_well_formed(empty):
    google = "http://base.google.com/ns/1.0"
    item = f"<item><g:id>1</g:id><title>Wool Coat, Navy</title>{empty}</item>"
    feed = f'<!-- xmlns:x="{google}" --><rss xmlns:g="{google}"><channel>{item}</channel></rss>'
    filled = ElementTree.fromstring(ct("estimate", "--fill", stdin=feed).output)
    assert [each.text for each in filled.iter(f"{{{google}}}color")] == ["Navy"]


def test_a_markdown_table_may_repeat_its_header():
    table = "| name | hex |\n| --- | --- |\n| Sage | #9caf88 |\n| name | hex |\n| Ink | #000011 |\n"
    assert [name for name, _ in pairs(back(table, "markdown"))] == ["Sage", "Ink"]


@pytest.mark.parametrize("header", ["Colour code", "Farbcode"])
def test_a_column_of_colour_codes_may_hold_a_makers_numbers(header):
    table = f"Name,{header}\nNavy,{{}}\nSage,{{}}\nRust,{{}}\n"
    with pytest.raises(ColortoolsError, match="could be colours"):
        read(table.format("720118", "B20119", "720340"))
    assert pairs(table.format("1B2A49", "9CAF88", "B7410E"))[1] == ("Sage", "#9caf88")


@pytest.mark.parametrize(
    "text",
    [
        'sage <- "#9caf88"\nnavy <- "#1b2a49"\nrust <- "#b7410e"\n',
        '<resources>\n<string-array name="a"><item>Sage</item></string-array>\n</resources>\n',
    ],
)
def test_assignments_and_resources_that_hold_no_list_are_refused(text):
    with pytest.raises(ColortoolsError, match="as CSV"):
        read(text)


@pytest.mark.parametrize(
    "code",
    [
        "def f(x):",
        "import random",
        "from os import path",
        "return x",
        "x = 3",
        "print(SAGE)",
        "class Ink:",
    ],
)
@pytest.mark.parametrize("count", [3, 400])
def test_a_program_among_names_with_colours_is_refused(code, count):
    constants = 'SAGE = "#9caf88"\n' * count
    with pytest.raises(ColortoolsError, match="source code"):
        read(f"{constants}{code}\n", skip_bad=True)


def test_a_name_with_no_colour_among_them_is_a_name():
    lines = "sage #9caf88\nnavy #1b2a49\nrust #b7410e\nreturn to eden\n"
    assert pairs(lines)[-1] == ("return to eden", None)
    assert pairs("sage\nnavy #1b2a49\nrust\nclass act\n")[-1] == ("class act", None)


def test_a_choice_between_colours_that_disagree_is_told():
    table = "color_name,color_code,hex\nSage,#9caf88,{}\n"
    told = ct("score", stdin=table.format("#101070")).errors
    assert "took column 'hex'" in told and "'color_code'" in told
    assert ct("score", stdin=table.format("#9caf88")).errors == ""


def test_a_column_that_keeps_its_header_is_not_said_to_move(tmp_path):
    (path := tmp_path / "list.csv").write_text("name,hex\nNavy,rgb(1 2 3)\n")
    assert ct("score", path, "-o", path).errors == ""
    assert path.read_text().startswith("name,hex,words")
