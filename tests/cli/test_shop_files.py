"""--fill and --tags give a shop its own file back."""

import csv
import io
from xml.etree import ElementTree

import pytest
from listing import pairs, read, workbook
from support import ct

from colortools.names.parse import titles

GOOGLE = "http://base.google.com/ns/1.0"


@pytest.fixture(autouse=True)
def plain_titles(monkeypatch):
    """A title's colour is what follows " in ", and it is sure unless the title ends in "?"."""

    def found(title):
        words = title.partition(" in ")[2]
        return titles.TitleColor(
            words.rstrip("?"), 0.5 if words.endswith("?") else float(bool(words))
        )

    monkeypatch.setattr(
        titles, "title_colors", lambda texts, *rest, **more: list(map(found, texts))
    )


def output(*arguments, stdin):
    result = ct("estimate", *arguments, stdin=stdin)
    assert result.status == 0, result.errors
    return result.output


RSS = f"""<?xml version="1.0" encoding="{{encoding}}"?>
<!-- made nightly -->
<rss version="2.0" xmlns:goo="{GOOGLE}"><channel><title>Shop in Red</title>
  <item><goo:id>1</goo:id><title>Coat in Red</title><goo:color>Navy</goo:color></item>
  <item>
    <goo:id>007</goo:id>
    <title><![CDATA[Tote <b> in Crème Brûlée]]></title>
    <goo:shipping><goo:price>4 EUR</goo:price></goo:shipping>{{after}}
  </item>
  <item><goo:id>3</goo:id><goo:title>Cap in Sage</goo:title>{{within}}<goo:size>S</goo:size></item>
  <item><goo:id>4</goo:id><title>Stand</title></item>
</channel></rss>
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "windows-1252"])
@pytest.mark.parametrize("empty", ["<goo:color/>", "<goo:color> </goo:color>"])
def test_a_feed_comes_back_byte_for_byte_with_its_gaps_filled(encoding, empty, tmp_path):
    before = RSS.format(encoding=encoding, after="", within=empty).encode(encoding)
    after = RSS.format(
        encoding=encoding,
        after="\n    <goo:color>Crème Brûlée</goo:color>",
        within="<goo:color>Sage</goo:color>",
    ).encode(encoding)
    assert output("--fill", stdin=before) == output("--fill", stdin=after) == after
    (path := tmp_path / "feed.xml").write_bytes(before)
    assert not output(path, "--fill", "-o", path, stdin="") and path.read_bytes() == after


def test_a_feeds_items_are_records():
    records = read(RSS.format(encoding="utf-8", after="", within=""))
    assert [each["name"] for each in records[::3]] == ["Navy", "Stand"]
    assert (records[1]["id"], records[1]["shipping"]) == ("007", {"price": "4 EUR"})
    with pytest.raises(Exception, match="no element"):
        read("<rss><channel><item><title>News</title></item></channel></rss>")


@pytest.mark.parametrize(
    ("above", "here"), [(f' xmlns:g="{GOOGLE}"', ""), ("", f' xmlns:g="{GOOGLE}"')]
)
def test_a_colour_in_atom_is_in_googles_namespace(above, here):
    feed = f"""<feed xmlns="http://www.w3.org/2005/Atom"{above}>
    <entry><title>Mug in Ros&#233;</title><link href="x"/><g:id{here}>1</g:id></entry></feed>"""
    filled = ElementTree.fromstring(output("--fill", stdin=feed))
    assert filled.findtext(f"*/{{{GOOGLE}}}color") == "Rosé"


@pytest.mark.parametrize(
    ("words", "color"),
    [
        ("Salt and Pepper", "Salt and Pepper"),
        ("black and white", "black/white"),
        ("red, white & blue / gold", "red/white/blue"),
        ("Multi-Coloured", ""),
        ("Black Multi", "Black"),
        ("Multicolor/Red", "Red"),
        ("红/#ff0000/7/R", "红"),
        ("Black x White", "Black/White"),
        ("Navy Blue White", "Navy Blue/White"),
        ("Assorted Colors", ""),
        ("Green or Grey", ""),
        ("zielony i szary", "zielony/szary"),
        ("Navy 405", "Navy"),
        ("very " * 9 + "red/Sage", "Sage"),
        (
            "/".join("very " * 7 + each for each in ("red", "tan", "blue")),
            "very " * 7 + "red/" + "very " * 7 + "tan",
        ),
    ],
)
def test_a_feed_in_tsv_is_filled_within_googles_rules(words, color):
    head, row = "id\ttitle\tlink", f"1\tMug in {words}\tx"
    assert output("--fill", stdin=f"{head}\n{row}\n").decode() == f"{head}\tcolor\n{row}\t{color}\n"
    before = f"color\t{head}\r\n\t{row}\r\n multi \t{row}\r\n"
    assert output("--fill", stdin=before).decode() == before.replace("\n\t", f"\n{color}\t")


SHOPIFY = """Handle,Title,Tags,Option1 Name,Option1 Value,family
coat,Coat,{},Color,Deep Blue,mine
coat,,,,Red/Black,
coat,,,,Blue,
coat,,,,,
mug,Mug,{},Size,Large,
hat,"Hat","b,a",Size,Large,
"""
WOOCOMMERCE = """ID,Type,SKU,Name,Tags,Parent,Attribute 1 name,Attribute 1 value(s)
5,variation,,Tee - Red,,id:9,Color,Red
8,variable,coat,Coat,{},,Color,"Blue, Green"
9,variable,,Tee,{},,Color,Red
6,variation,c1,Coat - Blue,,coat,Color,Blue
7,variation,c2,Coat - Green,,coat,Color,Green
4,variation,x1,Lost - Pink,,lost,Color,Pink
3,simple,mug,Mug,{},,Color,Grey
"""


@pytest.mark.parametrize(
    ("export", "before", "after"),
    [
        (
            SHOPIFY,
            ['"sale, Color:yellow"', "color:red"],
            ['"sale, color:blue, color:red, color:black"', "color:red"],
        ),
        (
            WOOCOMMERCE,
            ['"a\\, b"', "", "new"],
            ['"a\\, b, color:blue, color:green"', "color:red", '"new, color:grey"'],
        ),
    ],
)
def test_tags_go_on_the_products_row_and_nothing_else_changes(export, before, after, tmp_path):
    before, after = export.format(*before), export.format(*after)
    estimated = ct("estimate", "--prefix", "x_", "--format", "csv", stdin=before)
    for stdin in (before, after, estimated):
        assert output("--tags", "color:", stdin=stdin).decode() == after
    cells = list(csv.reader(io.StringIO(after)))
    (path := tmp_path / "shop.xlsx").write_bytes(workbook(csv.reader(io.StringIO(before))))
    output(path, "--tags", "color:", "--prefix", "y_", "-o", path, stdin="")
    rows = read(path.read_bytes())
    assert [list(row.values())[:-2] for row in rows] == cells[1:]


def test_a_file_that_is_not_of_the_kind_is_refused(tmp_path):
    for flags, content, status, phrase in [
        (["--tags", "color:"], "Colour,Tags\nSage,a\n", 1, "a shop's export"),
        (["--tags", "color:"], SHOPIFY.replace("Tags", "Vendor"), 1, "export that column"),
        (["--tags", ""], SHOPIFY, 2, "such as color:"),
        (["--fill"], "Colour\nSage\n", 1, "Google Merchant feed"),
        (
            ["--fill", "-o", tmp_path / "a.xml"],
            "id\ttitle\tlink\n1\ta\tb\n",
            2,
            "only a feed in XML",
        ),
    ]:
        assert ct("estimate", *flags, stdin=content).failed_with(status, phrase)


def test_swatches_have_a_line_for_each_distinct_name():
    names = ["Dusty  Rose", "dusty rose", "Navy", "a: b", None]
    rows = [{"name": name, "hex": f"#00000{n}"} for n, name in enumerate(names)]
    result = ct("score", "--format", "swatches", stdin=rows)
    assert result.output == b"Dusty Rose: #000000\nNavy: #000002\n"
    assert pairs(result.output) == [("Dusty Rose", "#000000"), ("Navy", "#000002")]


def test_only_a_sure_title_is_written_and_the_others_are_settled_on_the_sheet(tmp_path):
    goods = [
        "Coat in Navy",
        "Tea in Peach?",
        "Cap in Moss?",
        "Bag in Sand?",
        "Stand",
        "Mug in Black",
    ]
    feed = "id\ttitle\tlink\n" + "".join(f"1\t{title}\tx\n" for title in goods)

    def filled(*flags):
        lines = output("--fill", *flags, stdin=feed).decode().splitlines()
        return [line.split("\t")[3] for line in lines[1:]]

    assert filled() == ["Navy", "", "", "", "", "Black"]
    assert "not sure, not used (see --distinct): 3" in ct("estimate", "--fill", stdin=feed).errors
    sheet = tmp_path / "review.csv"
    output("--distinct", "-o", sheet, stdin=feed)
    rows = rows_of(sheet)
    assert rows.keys() == {"Navy", "Black", *goods[1:4]}
    assert (rows["Cap in Moss?"]["read_as"], rows["Cap in Moss?"]["estimate"]) == ("Moss", "")
    assert filled("--known", sheet) == filled()
    rows["Cap in Moss?"]["color_text"] = "Moss Green"
    rows["Tea in Peach?"]["kind"] = rows["Black"]["kind"] = "none"
    rows["Bag in Sand?"]["estimate"] = "#0000ff"  # which overrules the word Sand
    save(sheet, rows)
    for _ in range(2):
        assert filled("--known", sheet) == ["Navy", "", "Moss Green", "", "", ""]
        output("--distinct", "--known", sheet, "-o", sheet, stdin=feed)


def test_values_that_break_googles_rules_are_named_and_left():
    sound = ["Navy", "Red/Green/Black", "Orange Mango Explosion", "红", "Grey 2"]
    broken = [
        "Red/Yellow/Green/Blue",
        "Red, Green",
        "Multicolor",
        "#ff0000",
        "4",
        "N/A",
        "see image",
    ]
    feed = "id\ttitle\tcolor\n" + "".join(f"7\tMug in Red\t{each}\n" for each in sound + broken)
    result = ct("estimate", "--fill", stdin=feed)
    assert result.output.decode() == feed
    assert [each for each in sound + broken if f"colour {each!r}" in result.errors] == broken


def test_a_tag_is_removed_only_when_every_colour_of_its_product_was_read():
    export = """Handle,Title,Tags,Option1 Name,Option1 Value
a,Coat,"color:pink, Color:Blue",Color,Navy
b,Cap,color:pink,Color,Navy
b,,,,xqzt
c,Hat,color:pink,Color,Navy/xqzt
d,Mug in Navy,color:pink,Title,Default Title
e,Cup in Navy?,,Title,Default Title
"""
    result = ct("estimate", "--tags", "color:", stdin=export)
    tags = [row["Tags"] for row in csv.DictReader(io.StringIO(result.output.decode()))]
    kept = "color:pink, color:blue"
    assert tags == ["Color:Blue", kept, "", kept, kept, ""]
    assert "tags added: 3; removed: 1" in result.errors
    assert "removed 'color:pink' from 'Coat'" in result.errors


def test_a_colour_that_the_parent_lists_keeps_its_tag_without_its_variation():
    export = WOOCOMMERCE.format('"color:green, color:pink"', "", "")
    partial = export.replace("7,variation,c2,Coat - Green,,coat,Color,Green\n", "")
    assert 'Coat,"color:green, color:blue",' in output("--tags", "color:", stdin=partial).decode()


def test_variations_that_name_no_parent_are_refused():
    export = WOOCOMMERCE.format("", "", "")
    one = ct("estimate", "--tags", "color:", stdin=export.replace(",lost,", ",,"))
    assert one.failed_with(1, "line 7", "fill in Parent")
    cut = io.StringIO()
    csv.writer(cut).writerows(row[:5] + row[6:] for row in csv.reader(io.StringIO(export)))
    every = ct("estimate", "--tags", "color:", stdin=cut.getvalue())
    assert every.failed_with(1, "export again with the columns ID, SKU and Parent")


def rows_of(sheet):
    return {row["name"]: row for row in csv.DictReader(io.StringIO(sheet.read_text("utf-8-sig")))}


def save(sheet, rows):
    with sheet.open("w", newline="") as file:
        writer = csv.DictWriter(file, {key: None for row in rows.values() for key in row})
        writer.writeheader()
        writer.writerows(rows.values())


def test_the_weekly_round(tmp_path):
    def export(*names):
        rows = (f"p{n},Coat,,Color,{name}\n" for n, name in enumerate(names))
        return "Handle,Title,Tags,Option1 Name,Option1 Value\n" + "".join(rows)

    sheet = tmp_path / "review.csv"
    output("--distinct", "-o", sheet, stdin=export("Mustard", "xqzt", "Blue-Green", "Sage"))
    rows = rows_of(sheet)
    rows["Mustard"]["family"], rows["Sage"]["Notes"] = "brown", "asked the maker"
    save(sheet, rows)

    second = export("xqzt", "Mustard", "Dark Mustard", "Blue/Green", "Blue-Green")
    output("--distinct", "--known", sheet, "-o", sheet, stdin=second)
    rows = rows_of(sheet)
    assert [row["new"] for row in rows.values()] == ["true"] * 2 + ["false"] * 4
    assert set(list(rows)[:2]) == {"Dark Mustard", "Blue/Green"}
    assert (rows["Sage"]["count"], rows["Sage"]["Notes"]) == ("0", "asked the maker")
    tagged = output("--tags", "color:", "--known", sheet, stdin=second).decode()
    assert "color:brown,Color,Mustard" in tagged and "color:brown,Color,Dark Mustard" in tagged

    output("--distinct", "--known", sheet, "-o", sheet, stdin=export("Sage", "Mustard"))
    assert {row["new"] for row in rows_of(sheet).values()} == {"false"}
    assert rows_of(sheet)["Mustard"]["family"] == "brown"


def test_a_swatch_that_is_one_of_several_colours_is_named():
    result = ct("estimate", "-n", "Red/Black", "-n", "Sage", "--format", "swatches")
    assert "written as one: 1 ('Red/Black')" in result.errors


def test_candidates_that_differ_in_any_column_are_all_matches(tmp_path):
    rows = ["Black,#000000,Nylon", "Black,#000000,PLA", "Black,#000000,PLA"]
    (path := tmp_path / "range.csv").write_text("\n".join(["name,hex,material", *rows]))
    (row,) = ct("estimate", "-n", "#010101", "--nearest", 3, "--candidates", path).rows
    assert [match["material"] for match in row["nearest"]] == ["Nylon", "PLA"]


def tags_after(rows, *flags):
    """The tags of each product of a Shopify export, and what was said on stderr."""
    header = "Handle,Title,Tags,Option1 Name,Option1 Value,Option2 Name,Option2 Value\n"
    result = ct("estimate", "--tags", "c:", *flags, stdin=header + "cap,Cap,,Color,Red,,\n" + rows)
    assert result.status == 0, result.errors
    products = [row for row in csv.DictReader(io.StringIO(result.output.decode())) if row["Title"]]
    return [row["Tags"] for row in products[1:]], result.errors


@pytest.mark.parametrize(
    "rows",
    [
        "b,Bed,c:pink,Frame colour,Black,Cover,Oatmeal\nb,,,,Black,,Teal\n",
        "b,Top in White,c:pink,Cover,Teal,,\n",
    ],
)
def test_a_part_or_a_title_does_not_tag_a_product_whose_other_option_has_colours(rows):
    tags, said = tags_after(rows)
    assert tags == ["c:pink"] and "whose option 'Cover' has 'Teal'" in said
    assert "c:blue" in tags_after(rows, "--option", "Color", "--option", "Cover")[0][0]


def test_a_part_tags_a_product_whose_other_option_has_none():
    assert tags_after("b,Bed,c:pink,Frame colour,Black,Wood,Oak\n")[0] == ["c:black"]


@pytest.mark.parametrize("options", ["Navy Paisley,,", "Navy/Multi,,", "Navy,Piping,Pink"])
def test_a_tag_stays_where_a_pattern_or_another_option_may_bear_it_out(options):
    assert tags_after(f"b,Top,c:pink,Color,{options}\n")[0] == ["c:pink, c:blue"]
    assert tags_after("b,Top,c:pink,Color,Navy/White,,\n")[0] == ["c:blue, c:white"]


def test_a_sku_that_two_parents_have_is_refused():
    export = (
        "ID,Type,SKU,Name,Tags,Parent,Attribute 1 name,Attribute 1 value(s)\n"
        "1,variable,top,Top,,,Color,Blue\n2,variable,top,Top (Copy),,,Color,Red\n"
        "3,variation,,Top - Blue,,top,Color,Blue\n"
    )
    assert ct("estimate", "--tags", "c:", stdin=export).failed_with(1, "several have")


def test_a_short_form_is_written_out_in_a_feed():
    filled = output("--fill", stdin="id\ttitle\tlink\n1\tTop in Lt Grn/Wht\tx\n")
    assert filled.decode().splitlines()[1].endswith("\tLight Green/White")


@pytest.mark.parametrize(
    ("tags", "color", "after"),
    [
        ("c:beige", "Beige", "c:beige, c:brown"),
        ("c:Rot", "Rot", "c:Rot, c:red"),
        ("c:sale", "Red", "c:sale, c:red"),
        ("c:green", "Teal", "c:green, c:blue"),
        ("c:pink", "Teal", "c:blue"),
        ("c:green", "Black/Teal", "c:green, c:black, c:blue"),
        ("c:yellow", "Yellow Green", "c:yellow, c:green"),
    ],
)
def test_only_a_family_that_is_surely_wrong_loses_its_tag(tags, color, after):
    assert tags_after(f"b,Top,{tags},Color,{color},,\n")[0] == [after]


def test_a_group_that_a_name_says_keeps_its_tag(tmp_path):
    (groups := tmp_path / "groups.txt").write_text("Red\nWine\nBlue\n")
    row = 'b,Top,"c:Red, c:Blue, c:green",Color,Wine Red,,\n'
    assert tags_after(row, "--families", groups)[0] == ["c:Red, c:green, c:Wine"]
