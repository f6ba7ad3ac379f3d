import csv
import json

import pytest
from support import ROOT, ct, shell

import colortools
from colortools.estimation.modelfile import ModelFile

SHOP, DESIGNER = ROOT / "examples/shop", ROOT / "examples/designer"
GROUPS = (SHOP / "groups.txt").read_text().splitlines()


def column(key, rows, **flags):
    return [row[key] for row in colortools.estimate(rows, **flags)]


def grouped(names, groups=GROUPS):
    return dict(zip(names, column("family", list(names), families=groups), strict=True))


def read_table(path):
    with open(path, newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def edit(path, changes, drop=()):
    """Change cells of a sheet by name, and save it as a European spreadsheet does."""
    rows = [row | changes.get(row["name"], {}) for row in read_table(path)]
    with open(path, "w", newline="", encoding="utf-8-sig") as file:
        kept = [key for key in rows[0] if key not in drop]
        writer = csv.DictWriter(file, kept, delimiter=";", extrasaction="ignore")
        writer.writeheader()
        writer.writerows(rows)


@pytest.mark.parametrize(
    "expected",
    [
        {"Dk Nvy": "Navy", "navy blue": "Navy", "Navy Heather": "Navy", "pale blue": "Blue"},
        {"Metallic Gold": "Gold", "Old Gold": "Gold", "Blue Gray": "Grey", "CREAM": "Cream"},
        {"ivory": "Cream", "lemon": "Yellow", "burgundy": "Red", "mint": "Green"},
        {"Navy/White": "Multi", "Floral": "Multi", "Transparent": "Clear", "One Size": None},
    ],
)
def test_a_name_lands_where_a_shopkeeper_would_put_it(expected):
    assert grouped(expected) == expected


def test_groups_may_be_plural_or_have_several_titles():
    groups = ["Black & White", "Black", "White", "Blues", "Beige/Tan", "Reds and Pinks", "Grays"]
    expected = {
        "white/black": "Black & White", "onyx": "Black", "sky": "Blues", "Dark Tan": "Beige/Tan",
        "fuchsia": "Reds and Pinks", "scarlet": "Reds and Pinks", "Lt Grey": "Grays",
    }  # fmt: skip
    assert grouped(expected, groups) == expected


def test_without_a_group_for_its_kind_a_name_goes_by_its_first_colour():
    expected = {"Sage/White": "Green", "Multi": None, "Clear": None}
    assert grouped(expected, ["White", "Green"]) == expected


def test_a_group_with_no_colour_takes_only_the_names_that_say_it(tmp_path):
    (tmp_path / "groups.txt").write_text("Red\nGrey\nSale\n")
    result = ct("estimate", "--families", tmp_path / "groups.txt", stdin="ash\nsale item\nXL\n")
    assert result.column("family") == ["Grey", "Sale", None] and "for Sale" in result.errors


def test_groups_and_names_in_another_language():
    groups = ["Bleu", "Marine", "Vert", "Blanc", "Multicolore"]
    names = ["Bleu ciel", "Bleu marine", "Menthe", "Noir et blanc"]
    found = column("family", names, families=groups)
    assert found == ["Bleu", "Marine", "Vert", "Multicolore"]


def test_a_vague_group_does_not_take_plain_colours():
    expected = {"ash": "Grey", "Antique Brass": "Metallic", "Metallic Red": "Red", "Gold": "Gold"}
    assert grouped(expected, ["Metallic", "Brights", "Grey", "Red", "Gold"]) == expected


def test_a_shade_takes_what_is_plainly_its_own_and_metallic_takes_metals(tmp_path):
    expected = {
        "Marineblauw": "Navy", "midnight": "Navy", "royal blue": "Blue", "steel blue": "Blue",
        "Brushed Nickel": "Metallic", "Stainless Steel": "Metallic", "Gold Plated": "Gold",
    }  # fmt: skip
    (tmp_path / "groups.txt").write_text("Navy\nBlue\nGrey\nGold\nMetallic\n")
    result = ct("estimate", "--families", tmp_path / "groups.txt", stdin="\n".join(expected))
    assert result.column("family") == [*expected.values()] and "Metallic" not in result.errors


@pytest.mark.parametrize(
    "expected",
    [
        {"Glacier White": "White", "Bianco Perla": "White", "Dark Grey": "Gray", "Greyish": "Gray"},
        {"Wine Red": "Wine", "Red Wine": "Wine", "Weinrot": "Wine", "Charcoal Grey": "Charcoal"},
        {"Blue Gray": "Gray", "Pale Rose Gold": "Rose Gold", "Warm Off White": "Offwhite"},
        {"dorado": "Gold", "Rouge": "Red", "ホワイト": "White", "Szary": "Gray"},
        {"Golden": "Gold", "Wine Blue": "Blue", "Rainbow": "Multiple", "Red/Blue": "Multiple"},
    ],
)
def test_a_name_that_says_a_group_goes_there_and_of_two_to_the_narrower(expected):
    groups = ["White", "Offwhite", "Gray", "Charcoal", "Red", "Wine", "Blue", "Gold"]
    groups += ["Rose Gold", "Multiple"]
    assert grouped(expected, groups) == expected


def test_a_narrow_group_takes_only_what_is_near_it():
    found = grouped(["Mustard", "Ochre", "Honey", "Caramel", "Olive", "Lemon"])
    assert not {"Khaki", "Cream", None} & set(found.values())
    assert {found["Mustard"], found["Ochre"]} <= {"Yellow", "Gold"}


def test_a_corrected_group_follows_into_names_built_on_it():
    names = ["Mustard", "Dark Mustard", "Mustard - XL", "Black/Mustard", "Mustard Seed Green"]
    known = [{"name": "Mustard", "family": "Orange"}]
    rows = colortools.estimate(names, known=known, families=GROUPS)
    assert [row["family"] for row in rows] == ["Orange", "Orange", "Orange", "Multi", "Green"]
    assert rows[3]["other_families"] == ["Black", "Orange"]


def test_a_correction_tells_one_blended_colour_from_two():
    known = [{"name": "Blue-Green", "hex": "#123456"}]
    blend, two = colortools.estimate(["blue green", "Blue/Green"], known=known)
    assert (blend["estimate"], two["kind"]) == ("#123456", "multi")


def test_groups_on_one_line_are_refused(tmp_path):
    (tmp_path / "groups.txt").write_text("Navy, Cream, Gold\n")
    result = ct("estimate", "-n", "red", "--families", tmp_path / "groups.txt")
    assert result.failed_with(1, "a line of its own")


def test_like_moves_a_vague_name_towards_a_palette_and_needs_colours():
    blues = [{"hex": f"#2040{blue:02x}"} for blue in range(120, 256)]
    assert column("family", "passion", like=blues) == ["blue"] != column("family", "passion")
    assert ct("estimate", "-n", "red", "--like", SHOP / "groups.txt").failed_with(1, "hex codes")


def test_a_listed_colour_has_a_group_of_its_own_also_without_a_name():
    groups = [{"name": "Xq", "hex": "#1e66d0"}, {"name": "Zv", "hex": "#f0e0c0"}, "White", "Black"]
    groups = [{"name": group} if isinstance(group, str) else group for group in groups]
    rows = [{"hex": "#a8c8f0"}, {"hex": "#eeddbb"}, {"name": "white", "hex": "#050505"}]
    assert column("color_family", rows, families=groups) == ["Xq", "Zv", "Black"]
    assert column("family", rows, families=groups) == [None, None, "White"]
    assert ct("estimate", stdin="#0000ff\n#cc1111\n").column("color_family") == ["blue", "red"]


def test_the_sheet_counts_names_and_puts_first_what_matters_most():
    names = ["NAVY", "Navy", "Navy", "xqzt", "lemon yellow", "Zv", *["Cream", "One Size"] * 12]
    rows = colortools.estimate(names, distinct=True, known=[{"name": "zv", "hex": "#123456"}])
    assert [row["name"] for row in (*rows[:2], rows[-1])] == ["Cream", "xqzt", "Zv"]
    assert {row["name"]: row["count"] for row in rows}["Navy"] == 3 and len(rows) == 6


NAMES = ["Harbour", "xqzt", "Sage", "Tango", "Red/Black", "Opal", "dark tango", "zvqx"]


@pytest.fixture
def sheet(tmp_path):
    path = tmp_path / "review.csv"
    flags = ["--families", SHOP / "groups.txt", "--distinct", "-o", path]
    assert ct("estimate", *flags, stdin=[{"name": name} for name in NAMES]).status == 0
    return path


def test_a_sheet_that_is_left_alone_changes_nothing(sheet):
    edit(sheet, {})
    assert colortools.estimate(NAMES, known=sheet) == colortools.estimate(NAMES)


@pytest.mark.parametrize("drop", [(), ("count", "spread"), ("hex",)])
def test_corrections_are_used_and_survive_the_next_sheet(sheet, tmp_path, drop):
    changes = {
        "Harbour": {"estimate": "1B2A49"},
        "Tango": {"estimate" if "hex" in drop else "hex": "#20c040"},
        "Sage": {"family": "khaki"},
        "xqzt": {"family": "Red"},
        "Opal": {"kind": "None"},
    }
    edit(sheet, changes, drop)
    rows = {row["name"]: row for row in colortools.estimate(NAMES, known=sheet, families=GROUPS)}
    assert [(rows[name]["estimate"], rows[name]["family"]) for name in changes] == [
        ("#1b2a49", "Navy"),
        ("#20c040", "Green"),
        (*column("estimate", ["Sage"], families=GROUPS), "Khaki"),
        (None, "Red"),
        (None, None),
    ]
    assert (rows["dark tango"]["family"], rows["zvqx"]["estimate"]) == ("Green", None)

    flags = ["--families", SHOP / "groups.txt", "--known", sheet, "--distinct"]
    assert ct("estimate", "-n", "Sage", *flags, "-o", tmp_path / "next.csv").status == 0
    assert colortools.estimate(NAMES, known=[tmp_path / "next.csv"], families=GROUPS) == [
        *rows.values()
    ]


@pytest.mark.parametrize("cell", [{"family": "Nvay"}, {"kind": "Nvay"}, {"estimate": "Nvay"}])
def test_a_mistyped_correction_is_refused_with_its_line(sheet, cell):
    edit(sheet, {read_table(sheet)[1]["name"]: cell})
    result = ct("estimate", "-n", "red", "--known", sheet, "--families", SHOP / "groups.txt")
    assert result.failed_with(1, "review.csv: line 3", "vay")


def test_a_family_may_be_typed_by_one_of_its_titles_and_an_error_lists_them(sheet):
    flags = {"known": sheet, "families": ["Beige/Tan", "Green"]}
    edit(sheet, {"Sage": {"family": "tan"}})
    assert column("family", "Sage", **flags) == ["Beige/Tan"]
    sheet.write_text(sheet.read_text("utf-8-sig").replace(";tan;", ";Tna;"))
    with pytest.raises(colortools.ColortoolsError, match="among Green, Beige/Tan"):
        colortools.estimate("Sage", **flags)


@pytest.mark.parametrize(
    ("cells", "drop", "first", "others"),
    [
        ({"estimate": "#aa0000"}, (), "#aa0000", None),
        ({"hex": "#aa0000"}, ("other_estimates",), "#aa0000", None),
        ({"other_estimates": "#222222, rgb(1, 2, 3)"}, (), None, ["#222222", "#010203"]),
        ({"estimate": "#aa0000", "other_estimates": "222222"}, (), "#aa0000", ["#222222"]),
        ({"estimate": "#aa0000", "kind": "color"}, (), "#aa0000", []),
    ],
)
def test_each_colour_of_a_two_colour_name_is_corrected_apart(sheet, cells, drop, first, others):
    (before,) = colortools.estimate("Red/Black")
    edit(sheet, {"Red/Black": cells}, drop)
    next_sheet = colortools.estimate("Red/Black", known=sheet, distinct=True)
    for known in (sheet, next_sheet):
        (row,) = colortools.estimate("Red/Black", known=known)
        assert row["kind"] == cells.get("kind", "multi")
        assert row["estimate"] == (first or before["estimate"])
        assert row["other_estimates"] == (before["other_estimates"] if others is None else others)


@pytest.mark.parametrize(
    ("name", "cells", "families"),
    [
        ("Sage", {"other_estimates": "#ffffff"}, ["Multi", "Green", "White"]),
        ("Red/Black", {"other_estimates": "#ffffff"}, ["Multi", "Red", "White"]),
        ("Red/Black", {"kind": "color"}, ["Red"]),
        ("Red/Black", {"family": "Pink"}, ["Pink", "Pink"]),
    ],
)
def test_the_families_follow_a_corrected_name(sheet, name, cells, families):
    edit(sheet, {name: cells})
    (row,) = colortools.estimate(name, known=sheet, families=GROUPS)
    assert [row["family"], *row["other_families"]] == families


def test_a_whole_title_can_be_corrected():
    titles = ["Tapir Desk Lamp", "Wool Coat, Navy", "Wool Hat, Navy", "Silk Tie, Navy"]
    known = [{"name": title, "hex": "#123456"} for title in titles[:2]]
    known.append({"name": titles[2], "kind": "none"})
    found = column("estimate", titles, known=known, titles=True)
    assert found == ["#123456", "#123456", None, *column("estimate", "Navy")]


def test_the_sheet_says_how_many_titles_it_leaves_out():
    result = ct("estimate", "--titles", "--distinct", "-n", "USB Hub", "-n", "Wool Coat, Navy")
    assert "not in the sheet (--known can give a title its colour): 1" in result.errors


def test_a_listed_colour_may_be_any_of_the_names_colours():
    rows = [{"name": "Navy/Red", "hex": code} for code in ("#1b2a49", "#c1232a", "#20c040")]
    assert column("fits", rows, min_fit=0.01) == [True, True, False]


def test_a_deleted_estimate_is_reported(sheet):
    edit(sheet, {"Sage": {"estimate": ""}})
    assert "set kind to none): 1" in ct("estimate", "-n", "Sage", "--known", sheet).errors


def test_a_later_list_wins_and_a_lists_own_family_column_does_no_harm(tmp_path):
    (tmp_path / "a.csv").write_text("Name,Hex,Family\nZv,#ff0000,Gloss\nXq,#ff0000,Pink\n")
    (tmp_path / "b.csv").write_text("name,hex\nZV,#0000ff\n")
    known = ["--known", tmp_path / "a.csv", "--known", tmp_path / "b.csv"]
    assert ct("estimate", "-n", "zv", "-n", "xq", *known).column("family") == ["blue", "pink"]


def test_rows_with_no_swatch_are_counted_by_kind():
    errors = ct("estimate", stdin="One Size\nxqzt\nMulti\nClear\nRed/Black\n").errors.splitlines()
    assert [line.rsplit(": ", 1)[1] for line in errors] == ["2", "1", "1"]


def test_the_gate_says_what_is_wrong_and_passes_what_is_meant(tmp_path):
    (tmp_path / "list.csv").write_text("name,hex\nSage,#9caf88\nLemon,#1010c0\nRust,\n")
    gate = ["estimate", tmp_path / "list.csv", "--min-fit", 0.01, "--check"]
    result = ct(*gate)
    assert result.status == 1 and "under 0.01: 1 of 2" in result.errors
    assert "line 3: 'Lemon' is listed as #1010c0 (blue)" in result.errors
    (tmp_path / "meant.csv").write_text("name,hex\nLemon,#1010c0\n")
    assert ct(*gate, "--known", tmp_path / "meant.csv").status == 0


def test_python_reads_the_model_once(monkeypatch):
    colortools.estimate("sage")
    monkeypatch.delattr(ModelFile, "read")
    assert column("estimate", "zv", known=[{"name": "zv", "hex": "#123456"}]) == ["#123456"]


def test_the_shop_recipe_keeps_the_catalogue_and_uses_corrections(tmp_path):
    assert shell(f"{SHOP}/run.sh {SHOP}/products.csv", tmp_path).status == 0
    edit(tmp_path / "out/review.csv", {"Harbour": {"estimate": "#1b2a49"}})
    assert (
        shell(
            f"for run in 1 2; do {SHOP}/run.sh {SHOP}/products.csv || exit; done", tmp_path
        ).status
        == 0
    )
    before, after = read_table(SHOP / "products.csv"), read_table(tmp_path / "out/swatches.csv")
    assert all(old.items() <= new.items() for old, new in zip(before, after, strict=True))
    assert [row["swatch_family"] for row in after if row["Colour"] == "Harbour"] == ["Navy"] * 2


def test_the_shop_recipe_gives_an_export_back_with_tags_and_no_new_column(tmp_path):
    assert shell(str(SHOP / "run.sh"), tmp_path).status == 0
    before, after = read_table(SHOP / "shopify.csv"), read_table(tmp_path / "out/import.csv")
    assert [row | {"Tags": ""} for row in before] == [row | {"Tags": ""} for row in after]
    assert {"waterproof", "color:Red", "color:Black"} < set(after[4]["Tags"].split(", "))
    assert "Dk Navy: #" in (tmp_path / "out/swatches.txt").read_text()


def test_the_designer_recipe_names_and_matches_every_colour(tmp_path):
    assert shell(str(DESIGNER / "run.sh"), tmp_path).status == 0
    tokens = json.loads((tmp_path / "out/palette.tokens.json").read_text())
    assert {"red", "white", "sage", "rust"} <= tokens.keys() and len(tokens) == 7
    assert "--red: #ff0000;" in (tmp_path / "out/palette.css").read_text()
    assert read_table(tmp_path / "out/matches.csv")[0]["nearest"].startswith("Night Ferry #1d2b45")


def test_a_name_that_is_far_from_every_group_keeps_its_swatch_and_gets_no_group():
    groups = ["Black", "White", "Khaki", "Navy"]
    expected = {"lime": None, "baby blue": None, "violet": None, "indigo": "Navy", "tan": "Khaki"}
    assert grouped(expected, groups) == expected
    (lime,) = colortools.estimate("lime", families=groups)
    assert lime["estimate"] and lime["confidence"] is None


def test_a_plural_basic_term_takes_every_shade():
    assert grouped(["mint"], ["Blues", "Greens"]) == {"mint": "Greens"}
    assert set(grouped(["baby blue", "sapphire"], ["Blues", "Reds"]).values()) == {"Blues"}
