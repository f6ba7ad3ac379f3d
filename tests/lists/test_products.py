import pytest
from support import SHARED, ct, needs_shared

import colortools
from colortools.lists.layout.shops import export_of
from colortools.records.products import Products

SHOPIFY = """Handle,Title,Option1 Name,Option1 Value
tee,Plain Tee,Color,Navy
cap,Wool Cap,Color,Moss
tee,,,Rust
,,,Sand
lost,,,Sage
"""
WOOCOMMERCE = """ID,Type,SKU,Name,Parent,Attribute 1 name,Attribute 1 value(s)
3,variation,,Cap - Moss,cap,Color,Moss
1,variable,tee,Tee,,Color,"Navy, Rust"
2,variable,cap,Cap,,Color,"Moss, Sand"
4,variation,,Tee - Navy,id:1,Color,Navy
5,variation,,Tee - Rust,tee,Color,Rust
"""


def titles(records):
    return list(map(Products(export_of).title, records))


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (SHOPIFY, ["Plain Tee", "Wool Cap", "Plain Tee", "Plain Tee", "lost"]),
        ("Handle,Option1 Name,Option1 Value\ntee,Color,Navy\n,,Rust\n", ["tee", "tee"]),
        (WOOCOMMERCE, ["Cap - Moss", "Tee", "Cap", "Tee", "Tee"]),
        (
            "SKU,Type,ID,Name,Parent,Color\n,variable,1,Tee,,\n,variation,2,T,id:1,Red\n",
            ["Tee"] * 2,
        ),
        ("sku,product_type,name,additional_attributes\nA,simple,Tee,color=Navy\n", ["Tee"]),
        ("SKU,Product name,Colour\nA-1,Tee,Navy\nA-2,,Rust\n", ["Tee", "A-2"]),
        ("SKU,Title\nA-1,Navy Tee\n", ["A-1"]),
        ("Name,Hex\nNavy,#000080\n", [""]),
        ("title,hex\nNavy,#000080\n", [""]),
    ],
)
def test_a_row_knows_its_product_also_after_a_pipe(table, expected):
    assert titles(ct("score", stdin=ct("estimate", stdin=table)).rows) == expected


def test_in_a_whole_table_a_parent_may_come_after_its_variation():
    assert Products(export_of).main_rows(ct("score", stdin=WOOCOMMERCE).rows) == [2, 1, 2, 1, 1]


@needs_shared
def test_every_row_of_a_real_export_has_its_product():
    rows = colortools.read(SHARED / "lists/shopify-apparel.csv")
    by_handle = {row["Handle"]: row["Title"] for row in rows if row["Title"]}
    assert titles(rows) == [by_handle[row["Handle"]] for row in rows]
