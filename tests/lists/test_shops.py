"""Shops' exports and feeds, and names that are products' titles."""

import io

import pytest
from listing import pairs, read, written

from colortools.errors import ColortoolsError
from colortools.lists.reader import Reader

SHOPIFY = """Handle,Title,Option1 Name,Option1 Value,Option2 Name,Option2 Value,Variant Barcode
coat,Coat,Size,S,Colour,Navy,123456
coat,,,M,,Sage,223456
coat,,,,,,
mug,Mug,Title,Default Title,,,323456
mug,,,Large,,,423456
hat,Hat,color,Rust,Finish,Matt,523456
"""


def test_a_shops_name_is_the_value_of_its_colour_option():
    expected = [(name, None) for name in ("Navy", "Sage", None, None, None, "Rust")]
    assert (
        pairs(SHOPIFY)
        == pairs(SHOPIFY.replace("Handle", "URL handle").replace(",", ";"))
        == expected
    )
    assert [name for name, _ in pairs(SHOPIFY, option="finish")] == [None] * 5 + ["Matt"]
    with pytest.raises(ColortoolsError, match=r"'Size', 'Colour'.*--option"):
        read(SHOPIFY, option="Shade")
    for header in (
        "Name,Attribute 1 name,Attribute 1 value(s)",
        "Name,Attribut 1 Name,Attribut 1 Wert(e)",
    ):
        assert pairs(f"{header}\nCoat,Farbe,Navy\nBelt,,\n") == [("Navy", None), (None, None)]


def names(content):
    """Each name, in a list of its own where it is a title. A pipe must not change either."""
    found = []
    for each in (content.encode(), written(read(content), "jsonl")):
        batches = Reader().read_stream(io.BytesIO(each), "stdin")
        rows = [row for batch in batches for row in zip(batch.names, batch.titles, strict=True)]
        found.append([[name] if is_title else name for name, is_title in rows])
    assert found[0] == found[1]
    return found[0]


@pytest.mark.parametrize(
    ("header", "color"),
    [
        ("ID,Type,SKU,Name,Attribute 1 name,Attribute 1 value(s),Attribute 1 visible", "Colour"),
        ("ID,Type,UGS,Nom,Nom de l’attribut 1,Valeur(s) de l’attribut 1,Attribut 1 vu", "Couleur"),
        ("ID,Тип,Артикул,Имя,Название свойства 1,Значения свойства 1,Видимость 1", "Цвет"),
        ("ID,タイプ,SKU,名前,属性 1 の名前,属性 1 の値,属性 1 を表示", "色"),
        ("ID,Typ,SKU,Nazwa,Nazwa atrybutu 1,Wartości atrybutu 1,Atrybut 1 widoczny", "Color"),
    ],
)
def test_woocommerce_is_known_by_its_shape(header, color):
    export = f"""{header}
1,variable,coat,Coat,{color},"Navy, Green\\, dark",1
2,variation,coat-1,Coat - Navy,{color},Navy,
3,"variation, virtual",coat-2,Coat - Green,{color},"Green\\, dark",
4,simple,mug,Mug,,,
5,simple,flag,Flag,{color},"Red, White",1
"""
    assert names(export) == ["", "Navy", "Green, dark", "", "Red, White"]


def test_a_download_with_the_same_number_does_not_hide_an_attribute():
    header = "ID,Type,Name,Download 1 name,Download 1 URL,Attribute 1 name,Attribute 1 value(s)"
    assert names(f"{header}\n1,simple,Coat,,,Color,Navy\n2,simple,Song,a,b,,\n") == ["Navy", ""]


def test_an_attributes_value_may_stand_before_its_name():
    header = "Attribute 1 value(s),Attribute 1 name,Name,Type,ID"
    assert names(f"{header}\nNavy,Color,Coat,simple,1\n") == ["Navy"]


def test_an_option_that_comes_late_in_a_long_export_is_found():
    export = SHOPIFY.partition("hat")[0] + "mug,,,Small,,,\n" * 2500 + "hat,Hat,Finish,Matt,,,\n"
    assert pairs(export, option="Finish")[-1] == ("Matt", None)


def test_magento_has_its_options_in_one_cell_or_in_columns():
    export = """sku,product_type,name,additional_attributes
a-1,simple,Coat-S-Navy,"has_options=0,color=Navy, dark,size=S"
a-2,simple,Coat-S-Sage,"color=""Sage"",size=S"
a,configurable,Coat,material=Wool
"""
    assert names(export) == ["Navy, dark", "Sage", ""]
    assert [name for name, _ in pairs(export, option="material")] == [None, None, "Wool"]
    columns = "sku,product_type,name,color\na-1,simple,Coat-S-Navy,Navy\nb,simple,Mug,\n"
    assert names(columns) == ["Navy", ""]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (SHOPIFY, ["Navy", "Sage", "", "", "", "Rust"]),
        (
            "Handle,Title,Option1 Name,Option1 Value\ncoat,Navy Coat,Size,S\ncoat,,,M\n",
            [["Navy Coat"], ["Navy Coat"]],
        ),
        ("ID,Type,SKU,Naam\n1,simple,mug,Rode mok\n", [["Rode mok"]]),
        ("sku,product_type,name\nmug,simple,Red Mug\n", [["Red Mug"]]),
        ("id\ttitle\tlink\tcolor\n1\tCoat\tx\tNavy\n2\tRed Mug\ty\t\n", ["Navy", ["Red Mug"]]),
        ("id\ttitle\tcolor\n1\tCoat\tNavy\n2\tRed Mug\t\n", ["Navy", ["Red Mug"]]),
        (
            '<rss xmlns:g="https://base.google.com/ns/1.0"><channel><item><g:id>1</g:id>'
            "<title>Red Mug</title></item></channel></rss>",
            [["Red Mug"]],
        ),
        ("id\ttitle\tlink\n1\tRed Mug\tx\n", [["Red Mug"]]),
        ("Title\nRed Mug\nCoat in Navy\n", [["Red Mug"], ["Coat in Navy"]]),
        (
            "SKU,Product name,Brand\n1,A very long and warm coat for the winter in navy,Dock\n",
            [["A very long and warm coat for the winter in navy"]],
        ),
        ("SKU,Title,Colour\n1,Coat,Navy\n2,Red Mug,\n", ["Navy", ""]),
        ("title,hex\nSage,#9caf88\n", ["Sage"]),
        ("name,hex\nSage,\n", ["Sage"]),
    ],
)
def test_a_name_that_is_a_title_is_marked(content, expected):
    assert names(content) == expected
