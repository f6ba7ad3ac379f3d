import csv

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, ct

import colortools
from colortools.names.parse.titles import LIKELY, title_colors

TITLES = {
    "Ribbed crew neck jumper in dark green": "dark green",
    "Acme Phone 12 (Midnight Blue, 128 GB)": "Midnight Blue",
    "Men's Trail Runner, Black/White, 10 US": "Black/White",
    "Navy Linen Shirt with Patch Pocket": "Navy",
    "Sudadera con capucha para hombre, gris oscuro, talla M": "gris oscuro",
    "Damen Strickjacke mit Kapuze dunkelblau": "dunkelblau",
    "Куртка женская зимняя, тёмно-синяя, 46": "тёмно-синяя",
    "Organic Green Tea, 20 Bags": None,
    "Black & Decker Cordless Drill 18V": None,
    "Red Wing Men's Work Boot": None,
    "Portable Bluetooth Speaker": None,
    "Mint Cotton Hoodie": "Mint",
    "Mint Mouthwash 500ml": None,
    "Apricot Conserve 340g": None,
    "Sandalwood & Rose Incense Cones": None,
    "Solid Birch Chopping Board": None,
    "Ruby Midi Skirt - Black": "Black",
    "Grey Armchair with Black Legs": "Grey",
    "Acme Fr Green Curtain Panel": "Green",
    "Mermelada de naranja amarga": None,
    "Šilto oro pūstuvas su laikmačiu": None,
    "Red Dress": "Red",
    "Black Cap": "Black",
    "Pleated midi skirt in green leopard": "green leopard",
    "Męska koszula lniana, niebieska": "niebieska",
    "メンズ長袖シャツブラック": "ブラック",
    "เสื้อยืดผู้ชายสีดำ": "สีดำ",
    "and": None,
    "": None,
}

# In these titles no mark says where the colour starts or ends.
BARE = {
    "Waffle Iron Grey": "Grey",
    "Perfume Bottle Green": "Green",
    "Highlighter Pen Blue": "Blue",
    "Makeup Mirror Black": "Black",
    "Lime Press Yellow": "Yellow",
    "Linen Napkin Duck Egg Blue": "Duck Egg Blue",
    "Metal Locker Fire Engine Red": "Fire Engine Red",
    "Hoodie Dark Olive Green": "Dark Olive Green",
    "Stud Earrings Rose Gold": "Rose Gold",
    "Oxford Shirt Light Blue": "Light Blue",
    "Gold Plated Cuff": "Gold",
    "Pánská košile zelená": "zelená",
    "Dámská sukně tmavě zelená vel. L": "tmavě zelená",
    "Regnjakke blå herre": "blå",
    "Váy nữ màu tím": "tím",
    "Áo sơ mi màu xanh lá": "xanh lá",
    "Tas Wanita Warna Biru Muda": "Biru Muda",
    "เสื้อยืดผู้ชาย สีเขียว": "สีเขียว",
    "पुरुषों के लिए नीली शर्ट": "नीली",
}


def color_texts(titles):
    return [found.text or None for found in title_colors(titles)]


@pytest.mark.parametrize(("title", "text"), TITLES.items())
def test_a_titles_own_words_for_its_colour(title, text):
    assert color_texts([title]) == [text]


@pytest.mark.parametrize(("title", "text"), BARE.items())
def test_fill_writes_a_bare_colour_whole_and_without_the_goods(title, text):
    (item,) = colortools.estimate([{"id": "1", "title": title, "link": "-"}], fill=True)
    assert item["color"] == text


@pytest.mark.parametrize("title", ["Navy Mom Car Decal", "Orange Zester", "Silver Testing Acid"])
def test_a_colour_word_that_says_what_the_goods_are_for_is_not_sure(title):
    assert not title_colors([title])[0].is_sure


@given(
    st.lists(
        st.sampled_from([*TITLES, *BARE]) | st.text("red blue,-(/ 色é1", max_size=25), max_size=5
    )
)
def test_the_stretch_is_in_the_title_and_does_not_depend_on_other_titles(titles):
    found = color_texts(titles)
    assert found == [color_texts([title])[0] for title in titles]
    assert all(
        not t or t in " ".join(title.split()) for t, title in zip(found, titles, strict=True)
    )


def test_a_title_gets_the_swatch_of_its_colour_alone():
    rows = colortools.estimate(["Wool coat in dusty rose", "Wool coat"], titles=True)
    assert [row["color_text"] for row in rows] == ["dusty rose", None]
    assert rows[0]["estimate"] == colortools.estimate("dusty rose")[0]["estimate"]
    assert (rows[1]["estimate"], rows[1]["kind"]) == (None, "none")


def test_a_column_of_titles_turns_it_on_and_says_so():
    table = "SKU,Product Title\n1,Wool coat in dusty rose\n"
    result = ct("estimate", stdin=table)
    assert result.column("color_text") == ["dusty rose"] and "--no-titles" in result.errors
    assert "color_text" not in ct("estimate", "--no-titles", stdin=table).rows[0]


def test_a_plain_colour_is_sure_and_no_colour_has_no_chance():
    plain, none = title_colors(["Wool coat in navy", "Wool coat"])
    assert plain.is_sure and plain.chance > 0.95
    assert (none.text, none.chance, none.is_sure) == ("", 0, False)


def test_most_of_the_unseen_model_written_titles_are_read_rightly():
    with open(ROOT / "data-build/titles/model-written.csv", encoding="utf-8") as file:
        rows = [row for row in csv.DictReader(file) if row["part"] == "test"]
    found = title_colors([row["title"] for row in rows])
    pairs = [(each, bool(row["color_text"])) for each, row in zip(found, rows, strict=True)]
    assert np.mean([bool(each.text) == has_color for each, has_color in pairs]) > 0.82
    assert np.mean([has_color for each, has_color in pairs if each.is_sure]) > 0.95
    assert all(each.chance >= LIKELY for each in found if each.text)


def test_the_network_in_numpy_is_the_one_that_is_trained(monkeypatch):
    torch = pytest.importorskip("torch")
    monkeypatch.syspath_prepend(ROOT / "data-build")
    from colortools.names.parse.title_facts import Items, Vocabulary
    from colortools.names.parse.title_languages import languages_of
    from colortools.names.parse.titles import Tagger
    from titles import train

    monkeypatch.setattr(train, "VECTOR_STEP", 1 / 127)
    torch.manual_seed(0)
    words, titles = ["black", "green", "shirt", "tea"], list(TITLES)
    items = Items(titles, languages_of(titles), Vocabulary(words))
    network = train.Network(torch.randn(len(words) + 1, 8), items.facts.shape[1])
    scores = Tagger(network.arrays(words)).scores(items)
    rows = np.flatnonzero(items.is_candidate)
    inputs = map(torch.tensor, (items.facts, items.word_numbers, items.title_of, rows))
    assert scores[rows] == pytest.approx(network(*inputs).detach().numpy(), abs=0.002)
