"""Every platform's export is read into products, variants and options."""

import random

import pytest
from listing import pairs, read, told
from support import SHARED, ct, needs_shared

import colortools
from colortools.errors import ColortoolsError
from colortools.lists.shops import ColorFinder, products_of

SHOPIFY = """Handle,Title,Option1 Name,Option1 Value,Image Src
tee,Tee,Color,Navy,
cap,Cap,Color,Moss,
tee,,,Rust,
tee,,,,back.jpg
cap,,,Sand,
"""
WOOCOMMERCE = """ID,Type,SKU,Name,Parent,Attribute 1 name,Attribute 1 value(s)
3,variation,,Cap - Moss,cap,Color,Moss
1,variable,,Tee,,Color,"Navy, Rust"
2,variable,cap,Cap,,Color,"Moss, Sand"
4,variation,,Tee - Navy,id:1,Color,Navy
5,variation,,Tee - Rust,id:1,Color,Rust
6,variation,,Cap - Sand,cap,Color,Sand
"""
POLISH = "ID,Rodzaj,SKU,Nazwa,Nadrzędny,Nazwa atrybutu 1,Wartości atrybutu 1"
MAGENTO = """sku,product_type,name,additional_attributes,configurable_variations
t1,simple,Tee-Navy,"color=Navy,size=S",
t2,simple,Tee-Rust,"color=Rust,size=S",
t,configurable,Tee,,"sku=t1,color=Navy|sku=t2,color=Rust"
c,simple,Cap,color=Moss|Sand,
"""
ETSY = """TITLE,IMAGE1,VARIATION 1 TYPE,VARIATION 1 NAME,VARIATION 1 VALUES,SKU
Tee,a.jpg,Custom Property,Color,"Navy,Rust",1
Cap,b.jpg,Primary color,Primary color,"Moss,Sand",2
"""
PRESTASHOP = """ID;Attribut (Nom:Type:Position)*;Valeur (Valeur:Position)*;Référence
Tee;Taille:select:0,Finition:color:1;1,5 m:0,Navy:1;104233
Tee;Taille:select:0,Finition:color:1;2 m:0,Rust:1;C04234
Cap;Couleur:select:0;Moss:0;104235
Cap;Couleur:select:0;Sand:1;104236
"""
FEATURES = """ID;Title;Tags (x,y,z...);Feature (Name:Value:Position:Customized)
1;Tee;a,b;Cut:Slim:0:0,Color:Navy:1:0,Color:Rust:1:0
2;Cap;;Color:Moss:1:0,Color:Sand:1:0
"""


def colors(records, wanted=None):
    finder = ColorFinder(wanted)
    return {
        product.label: sorted(
            text for variant in product.variants for text in finder.colors(product, variant).texts
        )
        for product in products_of(records)
    }


@pytest.mark.parametrize(
    "export",
    [
        *(SHOPIFY, WOOCOMMERCE, MAGENTO, ETSY, PRESTASHOP, FEATURES),
        POLISH + WOOCOMMERCE[WOOCOMMERCE.index("\n") :],
    ],
)
def test_every_platform_gives_the_same_products_also_after_a_pipe(export):
    expected = {"Tee": ["Navy", "Rust"], "Cap": ["Moss", "Sand"]}
    assert colors(read(export)) == expected
    assert colors(ct("score", stdin=ct("score", stdin=export)).rows) == expected


def test_a_row_that_only_adds_a_picture_is_no_variant():
    assert [len(product.variants) for product in products_of(read(SHOPIFY))] == [2, 2]


def test_a_variation_finds_its_parent_in_any_order_and_beside_numbers_that_equal_skus():
    chance = random.Random(0)
    header = "ID,Tipo,SKU,Nome,Estoque,Ascendente,Nome do atributo 1,Valores do atributo 1\n"
    for _ in range(20):
        rows = [f"{n},variable,{n + 1},P{n},,,Cor,x" for n in range(6)]
        for n in range(18):
            parent = chance.choice([f"id:{n % 6}", n % 6 + 1])
            rows.append(f"{n + 9},variation,,V,{chance.randrange(12)},{parent},Cor,C{n % 6}x")
        chance.shuffle(rows)
        assert colors(read(header + "\n".join(rows))) == {f"P{n}": [f"C{n}x"] * 3 for n in range(6)}


def test_a_variation_for_any_colour_has_its_parents():
    export = WOOCOMMERCE.replace("Cap - Sand,cap,Color,Sand", "Cap,cap,Color,")
    assert colors(read(export))["Cap"] == ["Moss", "Moss", "Sand"]


def test_the_option_goes_before_the_shops_field_and_that_before_the_title():
    field = "Kolor (product.metafields.shopify.color-pattern)"
    export = f"""Handle,Title,Option1 Name,Option1 Value,{field}
tee,Red Tee,Color,Navy,blue
hat,Red Hat,Size,S,beige; black
hat,,,M,
mug,Red Mug,Title,Default Title,
"""
    assert [name for name, _ in pairs(export)] == ["Navy", "beige; black", "beige; black", None]
    assert colors(read(export)) == {
        "Red Tee": ["Navy"],
        "Red Hat": ["beige", "beige", "black", "black"],
        "Red Mug": ["Red Mug"],
    }
    rows = ct("estimate", stdin=export).rows
    assert [row["family"] for row in rows] == ["blue", "brown", "brown", "red"]
    assert ["color_text" in row for row in rows] == [False, False, False, True]


SEVERAL = """Handle,Title,Option1 Name,Option1 Value,Option2 Name,Option2 Value
tee,Tee,Color,Navy,Size,S
ring,Ring,Metal,Gold,,
ring,,,Silver,,
pin,Pin,Metal,Gold,,
bed,Bed,Couleur du cadre,Noir,Couleur du tissu,Vert
"""


def test_two_options_that_could_be_the_colour_are_asked_about():
    with pytest.raises(
        ColortoolsError, match=r"'Bed'.*'Couleur du cadre'.*du tissu'.*--option Color --option 'C"
    ):
        read(SEVERAL)
    wanted = ["color", "Metal", "Couleur du tissu"]
    names = [name for name, _ in pairs(SEVERAL, option=wanted)]
    assert names == ["Navy", "Gold", "Silver", "Gold", "Vert"]
    flags = ["--option", "Couleur du cadre", "--option", "Couleur du tissu"]
    assert ct("score", *flags, stdin=SEVERAL).column("name")[-1] == "Noir/Vert"
    with pytest.raises(ColortoolsError, match="no product has an option called 'Metl'"):
        read(SEVERAL, option=["Metl"])


def test_options_that_are_passed_over_are_named_with_their_numbers_of_products():
    assert "products: 'Metal' (2);" in told(SEVERAL.partition("bed")[0])


def test_an_export_with_no_colour_option_and_no_titles_is_asked_about():
    with pytest.raises(ColortoolsError, match=r"'Taille', 'Finition'.*--option"):
        read(PRESTASHOP.partition("Cap")[0].replace(":color:", ":radio:"))


@pytest.mark.parametrize(
    ("table", "labels"),
    [
        ("Handle,Option1 Name,Option1 Value\ntee,Color,Navy\n,,Rust\n", ["tee"]),
        ("SKU,Product name,Colour\nA-1,Tee,Navy\nA-2,,Rust\n", ["Tee", "A-2"]),
        ("Name,Hex\nNavy,#000080\n", [""]),
        ("title,hex\nNavy,#000080\n", [""]),
    ],
)
def test_a_product_without_a_title_goes_by_its_handle_or_sku(table, labels):
    assert [product.label for product in products_of(read(table))] == labels


@needs_shared
def test_every_variant_of_a_real_export_has_its_product():
    rows = colortools.read(SHARED / "lists/shopify-apparel.csv")
    by_handle = {row["Handle"]: row["Title"] for row in rows if row["Title"]}
    found = [(v.record["Handle"], each.title) for each in products_of(rows) for v in each.variants]
    assert len(found) == sum(bool(row["Option1 Value"]) for row in rows)
    assert dict(found) == by_handle
