"""--fill and --tags give a shop its own file back."""

import csv
import io
from xml.etree import ElementTree

import pytest
from listing import pairs, read, workbook
from support import ct, invoke

from colortools.cli import options
from colortools.cli.shell import tool

GOOGLE = "http://base.google.com/ns/1.0"


@tool("ct-estimate", shared=(*options.ROW_TOOL, *options.FOR_SHOPS), examples=[])
def main(run):
    """A title's colour is what follows " in ", and a colour's family is its last word."""

    def fields(name, is_title):
        text = name.partition(" in ")[2] if is_title else name
        family, *others = [part.split()[-1].lower() for part in text.split("/") if part] or [None]
        usual = dict.fromkeys(["estimate", "spread", "basis", "language"])
        kind = "multi" if "white" in text else "color"
        found = {"family": family, "other_families": others, "color_text": text or None}
        return usual | found | {"kind": kind}

    run.write(
        run.job.add_all(batch.records, list(map(fields, batch.names, batch.titles)))
        for batch in run.job.batches()
    )


def output(*arguments, stdin):
    result = invoke(main, *arguments, stdin=stdin)
    assert result.status == 0, result.errors
    return result.output


RSS = f"""<?xml version="1.0" encoding="{{encoding}}"?>
<!-- made nightly -->
<rss version="2.0" xmlns:goo="{GOOGLE}"><channel><title>Shop in Red</title>
  <item><goo:id>1</goo:id><title>Coat in Red</title><goo:color>Navy</goo:color></item>
  <item>
    <goo:id>007</goo:id>
    <title><![CDATA[Tote <b> in Crème & Co]]></title>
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
        after="\n    <goo:color>Crème &amp; Co</goo:color>",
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
        ("#ff0000/7/R/红", "红"),
        ("very " * 9 + "red/Sage", "Sage"),
        ("/".join(letter * 40 for letter in "abc"), "a" * 40 + "/" + "b" * 40),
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
            ['"sale, Color:pink"', "color:red"],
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
        (["--tags", "color:"], "Colour,Tags\nSage,a\n", 1, "Shopify or WooCommerce"),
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
        assert invoke(main, *flags, stdin=content).failed_with(status, phrase)


def test_swatches_have_a_line_for_each_distinct_name():
    names = ["Dusty  Rose", "dusty rose", "Navy", "a: b", None]
    rows = [{"name": name, "hex": f"#00000{n}"} for n, name in enumerate(names)]
    result = ct("score", "--format", "swatches", stdin=rows)
    assert result.output == b"Dusty Rose: #000000\nNavy: #000002\n"
    assert pairs(result.output) == [("Dusty Rose", "#000000"), ("Navy", "#000002")]


def test_the_real_tool_fills_a_feed_from_its_titles():
    titles = {
        "Wool Coat, Dark Olive, Size M": "Dark Olive",
        "Trail Shoe Black/White/Volt/Red": "Black/White/Volt",
        "Bluetooth Speaker Stand": None,
    }
    items = "".join(
        f"<item><g:id>{n}</g:id><title>{t}</title></item>" for n, t in enumerate(titles)
    )
    feed = f'<rss xmlns:g="{GOOGLE}"><channel>{items}</channel></rss>'
    filled = ElementTree.fromstring(ct("estimate", "--fill", stdin=feed).output)
    assert [item.findtext(f"{{{GOOGLE}}}color") for item in filled[0]] == [*titles.values()]


def test_words_that_are_corrected_to_no_colour_are_not_filled_in(tmp_path):
    (tmp_path / "known.csv").write_text("name,kind\nBlack,none\n")
    feed = "id\ttitle\tlink\tcolor\n1\tWool Coat, Black\tx\t\n2\tWool Coat, Navy\tx\t\n"
    filled = ct("estimate", "--fill", "--known", tmp_path / "known.csv", stdin=feed).output
    assert filled.decode() == feed.replace("Navy\tx\t", "Navy\tx\tNavy")
