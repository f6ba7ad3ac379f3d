import io
import random
from collections import defaultdict

import browsers
import numpy as np
import pytest
from browsers import DESK, PHONE, Page, rows_of
from PIL import Image
from selenium.webdriver import Keys
from support import SHARED, ct, needs_shared

from colortools.color.difference import delta_e
from colortools.color.spaces import hex_to_lab
from colortools.names.parse.tokens import name_key

HOSTILE = "</script><img src=x onerror=\"document.title='ran'\"> red"
SHOPIFY = """Handle,Title,Vendor,Option1 Name,Option1 Value,Variant Barcode,Variant SKU,Image Src
tee,Red Label Tee,Acme,Color,Navy,4006381333931,007,1.jpg
tee,,,,Rust,,008,
tee,,,,,,,2.jpg
cap,Wool Cap,Zenith,Color,Moss,,C1,
cap,,,,XL,,C2,
cap,,,,Qzxv,,C3,
"""
FLAWED = [
    {"name": "Black", "hex": "#ffff00"},
    {"name": "Pure White", "hex": "#101050"},
    {"name": "Turqoise Bay", "hex": "#31c9c0"},
    {"name": "Black", "hex": "#050505"},
    {"name": "Unlisted Red", "hex": None},
]


@pytest.fixture(scope="module", params=[browsers.chromium, browsers.firefox])
def browser_page(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("pages")
    with request.param(folder) as browser:
        yield Page(browser, folder)


@pytest.fixture
def page(browser_page):
    browser_page.errors.clear()
    yield browser_page
    assert browser_page.browser.title == "paints" and browser_page.errors == []
    assert browser_page.run("return performance.getEntriesByType('resource').length") == 0


def named(*names):
    return [{"name": name, "hex": "#336699"} for name in names]


def on_the_map(page):
    """Return the screen's pixels where the first map is, as lists of (x, y) by their colour."""
    script = "arguments[0].scrollIntoView(); return arguments[0].getBoundingClientRect().toJSON()"
    box = page.run(script, page["#map"])
    screen = Image.open(io.BytesIO(page.browser.get_screenshot_as_png())).convert("RGB")
    spots = defaultdict(list)
    for y in range(int(box["top"]) + 1, int(box["bottom"])):
        for x in range(int(box["left"]) + 1, int(box["right"])):
            spots["#" + bytes(screen.getpixel((x, y))).hex()].append((x, y))
    return spots


def test_32000_rows_are_sorted_searched_and_downloaded(page, paints):
    estimated = ct("estimate", stdin=paints).rows
    rows = [row | {"id": str(number)} for number, row in enumerate((estimated * 11)[:31_999])]
    page.open([*rows, {"name": HOSTILE, "hex": "#00ffee", "id": "31999"}])
    assert page["#status"].text == "1–100 of 32,000" and page.texts("#weakest .pair")
    for _ in range(2):
        page[f"#head th:nth-child({page.texts('#head th').index('id') + 1}) button"].click()
    assert page.column("id")[:2] == ["31999", "31998"]
    page["#next"].click()
    assert page.column("id")[0] == "31899"
    page.press("/", "onerror")
    assert page.names() == [HOSTILE]
    page.press(Keys.ESCAPE, "/", "BLUE")
    blue = [row["id"] for row in reversed(rows) if "blue" in row["name"].lower()]
    assert [row["id"] for row in rows_of(page.download())] == blue and len(blue) > 100


def test_the_download_is_safe_in_a_spreadsheet_and_reads_back_whole(page):
    names = ["=1+1", "@SUM(A1)", "'=x", 'a, "b"; =c', "Café 桜", "007"]
    rows = [{"name": name, "hex": "#336699", "=id": "9" * 25, "note": "a\nb"} for name in names]
    page.open(rows)
    path = page.download()
    assert [row["name"] for row in rows_of(path)] == ["'" + name for name in names[:3]] + names[3:]
    assert rows_of(path)[0]["'=id"] == "9" * 25
    read_back = ct("score", path).rows
    assert [{key: row[key] for key in rows[0]} for row in read_back] == rows


def test_families_group_the_rows_and_the_map_follows(page):
    colors = {"Rosé": "#ff0000", "Sky": "#0000ff", "Brick": "#cc0000", "Cherry": "#dd0011"}
    page.open([{"name": name, "hex": color} for name, color in colors.items()])
    assert set(colors.values()) <= on_the_map(page).keys()
    assert page.texts("#groups button") == ["red 3", "blue 1"]
    page.select("#group-by", "color_family")
    assert page.texts("#body tr > :first-child") == [
        "red 3", "Rosé", "Brick", "Cherry", "blue 1", "Sky"
    ]  # fmt: skip
    page["#groups button[value=blue]"].send_keys(Keys.ENTER)
    assert page.names() == ["Sky"] and "#ff0000" not in on_the_map(page)
    page.press(Keys.ESCAPE, "/", "rose")
    assert page.names() == ["Rosé"]


def test_the_map_picks_near_colours_by_keyboard(page, paints):
    page.open(paints)
    page["#map"].send_keys(Keys.ARROW_LEFT, Keys.ARROW_LEFT)
    pointed = page["#tip bdi"].text
    page.press(Keys.ENTER)
    assert page.names()[0] == pointed and 1 < len(page.names()) < 100
    page["#near"].click()
    assert page["#status"].text.endswith(f"of {len(paints):,}")


def test_two_colours_are_two_and_no_colour_is_none(page):
    both = {"name": "Red/Blue", "estimate": "#ff0000", "other_estimates": ["#0000ff"]}
    page.open(
        [both | {"hex": None, "kind": "multi"}, {"name": "XL", "estimate": None, "kind": "none"}]
    )
    assert page.column("estimate") == ["#ff0000 #0000ff", "says nothing of colour"]
    page.select("#view", "swatches")
    stripes = page["#swatches .swatch"].value_of_css_property("background-image")
    assert "rgb(255, 0, 0)" in stripes and "rgb(0, 0, 255)" in stripes
    assert len(page.texts("#swatches .empty")) == 1


def test_a_click_picks_the_dot_that_shows(page, paints):
    page.open(paints, "--no-report")
    spots = on_the_map(page)
    shown = [(row["hex"], spot) for row in paints for spot in spots[row["hex"]]]
    for color, spot in random.Random(0).sample(shown, 20):
        page.click_at(*spot)
        assert page.column("hex")[0] == color


def test_near_colours_are_near_and_show_their_distance(page):
    colors = {"Red": "#ff0000", "Ink": "#101070", "Navy": "#000080", "White": "#ffffff"}
    page.open([{"name": name, "hex": color} for name, color in colors.items()])
    page.click_at(*on_the_map(page)["#000080"][0])
    apart = delta_e(*hex_to_lab(["#000080", "#101070"]))
    assert page.names() == ["Navy", "Ink"] and page.column("away") == ["0.0", f"{apart:.1f}"]
    page.select("#view", "swatches")
    assert f"{apart:.1f} away" in page.texts("#swatches small")


def test_the_pages_colour_difference_is_the_tools(page, paints):
    page.open(named("Blue"))
    lab = hex_to_lab([row["hex"] for row in paints[:500]] + ["#000000", "#808080", "#ffffff"])
    other = np.random.default_rng(0).permutation(lab)
    codes = [row["hex"] for row in paints[:500]]
    assert np.array(page.run("return arguments[0].map(labOf)", codes)) == pytest.approx(
        lab[:500], abs=0.02
    )
    script = "return arguments[0].map((lab, place) => deltaE(lab, arguments[1][place]))"
    assert page.run(script, lab.tolist(), other.tolist()) == pytest.approx(delta_e(lab, other))


def test_search_finds_a_name_however_it_is_typed(page):
    queries = {
        "Robin’s Egg": ["robin's", "robins egg", "ROBIN´S", "egg robin"],
        "Perlweiß": ["weiss", "weiß"],
        "Moosgrün": ["gruen", "grun", "grün"],
        "Tuerkis": ["türkis"],
        "Stingray": ["stingra", "stingray"],
        "Slate Gray": ["slate grey", "slategrey", "slate-gray"],
        "Salt & Pepper": ["salt and pepper", "salt&pepper"],
        "Tone 1.5": ["1,5", "tone 1.5"],
        "Tone 15": ["15"],
        "C++ (Blue)": ["c++", "(blue"],
        "Ёлочный": ["елочный"],
        "桜色": ["桜"],
    }
    page.open(named(*queries))
    found = {name: [page.search(query) for query in queries[name]] for name in queries}
    assert found == {name: [[name]] * len(queries[name]) for name in queries}


def test_search_takes_names_first_and_the_best_of_them_first(page):
    rows = named("Sacred Blue", "Winter Edge", "Brick Red", "Red", "Cherry")
    page.open([row | {"note": "red, from Acme"} for row in rows])
    assert page.search("red") == ["Red", "Brick Red", "Sacred Blue"]
    assert not page["#widened"].is_displayed()
    assert page.search("acme cherry") == ["Cherry"] and page["#widened"].is_displayed()
    assert page.search("nowhere") == [] and page["#status"].text == "No row matches"
    page.select("#search-in", "any column")
    assert len(page.search("red")) == 5


def test_variants_have_their_product_and_say_why_they_have_no_swatch(page):
    page.open(ct("estimate", stdin=SHOPIFY))
    assert page.texts("#body td:first-child small") == ["Red Label Tee"] * 2 + ["Wool Cap"] * 3
    reasons = ["says nothing of colour", "unknown: qzxv"]
    assert page.texts("#body td:nth-child(2) small") == reasons
    assert page.column("Variant Barcode") == ["4006381333931", *[""] * 4]
    headers = page.texts("#head th")
    assert headers.index("options") + 1 == headers.index("Variant SKU") < headers.index("Handle")
    assert page.column("options")[:2] == ["Color: Navy", "Color: Rust"]
    assert page.texts("#findings button") == ["no swatch 2"]
    page.select("#group-by", "Vendor")
    assert page.texts("#body th") == ["Zenith 3", "Acme 2"]
    assert [row["Vendor"] for row in rows_of(page.download())] == ["Zenith", "", "", "Acme", ""]
    page.select("#view", "swatches")
    assert page.search("cap xl") == ["XL"]
    assert page.texts("#swatches .tile small") == [
        "Wool Cap",
        "says nothing of colour",
        "Color: XL",
        "C2",
    ]


@needs_shared
@pytest.mark.parametrize(
    ("export", "key"), [("shopify-apparel", "Vendor"), ("woocommerce", "Categories")]
)
def test_no_row_of_a_real_export_is_left_without_a_group(page, export, key):
    page.open(ct("estimate", SHARED / f"lists/{export}.csv"))
    for each in (key, "product"):
        page.select("#group-by", each)
        values = page.run(
            "return [...document.querySelectorAll('#groups button')].map(b => b.value)"
        )
        assert len(values) > 3 and all(values)


def test_after_back_the_rows_are_those_that_the_controls_say(page, tmp_path):
    page.open(named("Moss", "Rust", "Dark Moss"))
    page.search("moss")
    page.select("#view", "swatches")
    (tmp_path / "other.html").write_text("<title>Other</title>")
    page.show(tmp_path / "other.html")
    page.browser.back()
    assert page["#search"].get_property("value") == "moss"
    assert page.texts("#swatches bdi") == ["Moss", "Dark Moss"]
    assert [row["name"] for row in rows_of(page.download())] == ["Moss", "Dark Moss"]


@pytest.mark.parametrize("size", [DESK, PHONE])
def test_results_and_their_names_stay_in_sight(page, paints, size):
    page.open(ct("estimate", stdin=paints[:400]), size=size)
    page.select("#view", "table")
    assert page.run("return document.documentElement.scrollWidth") <= size[0]
    for act in (page["#map"].click, lambda: page.press(Keys.ESCAPE, "/", "a")):
        page.run("scrollTo(0, 0)")
        act()
        assert page.is_in_sight("#body tr:first-child td")
    page.run("document.getElementById('results').scrollLeft = 2000")
    assert page.is_in_sight("#body tr:first-child td") and page.is_in_sight("#head th")


def test_our_columns_are_explained_and_a_lists_own_are_not(page):
    page.open(ct("estimate", stdin=named("Denim")))
    assert {"fit", "family", "color_family"} <= set(page.texts("#meanings b"))
    page.open([{"name": "Denim", "hex": "#336699", "fit": "slim", "family": "jeans"}])
    assert page.texts("#meanings b") == ["hex", "color_family"]


def test_the_page_opens_with_the_report_of_its_rows(page, paints):
    rows = [{"name": None, "hex": "#123456"}, *paints[:60], {"name": "Black", "hex": "#ffff00"}]
    (report,) = ct("score", "--report", "--top", 12, stdin=rows).rows
    page.open(rows)
    assert page.is_in_sight(".verdict") and page[".verdict"].text == report["verdict"]
    bits = [f"{each['information']:.2f}" for each in [report, *report["yardsticks"]]]
    assert page.texts(".figures tr:nth-child(3) td")[:-1] == bits
    assert page.texts("#weakest bdi") == [row["name"] for row in report["weakest"]]
    assert "it is yellow, but its name suggests black" in page.texts("#weakest small")


def test_a_vague_name_says_so(page):
    vague = {"name": "Mood", "estimate": None, "family": None, "kind": "vague"}
    page.open([vague | {"hex": None}, vague | {"hex": "#336699"}])
    assert page.column("estimate") == ["could be many colours"] * 2
    page.select("#view", "swatches")
    remarks = ["could be many colours", "#336699", "the name could be many colours"]
    assert page.texts("#swatches small") == remarks and len(page.texts("#swatches .vague")) == 1


def test_names_with_one_key_find_each_other(page):
    pairs = [
        ("Smør Æble", "smor aeble"),
        ("Łódź Gray", "lodzgrey"),
        ("Crème Brûlée", "CREME-BRULEE"),
        ("ＢＬＵＥ Œuf", "blue oeuf"),
        ("İznik Kebabı", "iznik kebabi"),
        ("Hawaiʼi Straße", "hawai'i strasse"),
        ("Κυανός", "ΚΥΑΝΟΣ"),
        ("Rock & Rose", "Rock and Rose"),
    ]
    assert all(name_key(one) == name_key(other) for one, other in pairs)
    page.open(named(*(name for pair in pairs for name in pair)))
    for pair in pairs:
        assert [page.search(name) for name in pair] == [list(pair)] * 2


def sort_by(page, key):
    page[f"#head th:nth-child({page.texts('#head th').index(key) + 1}) button"].click()


def test_a_piped_report_gives_the_verdict_and_the_rows_to_mend(page, paints):
    reported = ct("score", "--report", "--top", 3, stdin=paints[:40] + FLAWED)
    (report,) = reported.rows
    page.open(reported)
    assert page[".verdict"].text == report["verdict"]
    assert page.names() == [row["name"] for row in report["weakest"]]
    assert page.column("problem") == [row["problem"] for row in report["weakest"]]
    assert f"the worst 3 of {report['n_findings']}" in page["#to-mend"].text
    for reason, count in report["counts"].items():
        assert f"{reason} {count}" in page["#to-mend"].text


def test_a_piped_report_counts_all_findings_and_says_how_to_get_them(page):
    rows = named(*["Denim"] * 12)
    page.open(ct("score", "--report", stdin=rows))
    assert page["#findings button"].text == "duplicate 8 of 11"
    page.open(ct("score", "--report", *page["#to-mend code"].text.split(), stdin=rows))
    assert page["#findings button"].text == "duplicate 11" and len(page.names()) == 11


def test_each_kind_of_finding_is_a_filter_that_can_be_downloaded(page, paints):
    rows = paints[:40] + FLAWED
    expected = defaultdict(list)
    for finding in ct("score", "--findings", stdin=rows).rows:
        for reason in finding["reason"].split(", "):
            expected[reason].append((finding["name"], finding["problem"]))
    assert {"misfit", "typo", "duplicate"} <= expected.keys()
    page.open(rows)
    counts = {f"{reason} {len(found)}" for reason, found in expected.items()}
    assert set(page.texts("#findings button")) == counts | {"no swatch 1"}
    for reason, found in expected.items():
        page[f"#findings button[value={reason}]"].click()
        saved = rows_of(page.download(f"paints - {reason}.csv"))
        assert [(row["name"], row["problem"]) for row in saved] == found
    page["#findings button[value='no swatch']"].click()
    assert page.names() == ["Unlisted Red"]


def test_a_lists_own_reason_is_kept_and_is_no_finding(page, paints):
    page.open([row | {"reason": "sale"} for row in paints[:20] + FLAWED])
    assert "sale" not in " ".join(page.texts("#findings button"))
    assert {row["reason"] for row in rows_of(page.download())} == {"sale"}


def test_filters_hold_when_the_rows_are_grouped(page):
    page.open(ct("estimate", stdin=SHOPIFY))
    page["#groups button[value=blue]"].click()
    page.select("#group-by", "Vendor")
    assert page.names() == ["Navy"] and page.texts("#held button") == ["family: blue ✕"]
    page["#held button"].click()
    page["#findings button"].click()
    page.select("#group-by", "product")
    assert page.names() == ["XL", "Qzxv"] and page.texts("#body th") == ["Wool Cap 2"]


def test_corrections_make_a_sheet_that_known_takes(page):
    names = ["Navy", "Rust", "Navy", "Qzxv", "=Moss", "Red/Black", "Sage", "Coral"]
    rows = [{"name": name} for name in names]
    page.open(ct("estimate", stdin=rows))

    def correct(name, codes=None, family=None):
        page[f".correct[value='{names.index(name)}']"].click()
        if codes is not None:
            page["#new-codes"].clear()
            page["#new-codes"].send_keys(codes)
        if family:
            page.select("#new-family", family)
        page["#save"].click()

    correct("Navy", "#101040")
    correct("Rust", family="red")
    correct("Qzxv", "FF00AA", "purple")
    correct("=Moss", "")
    correct("Red/Black", "#aa0000 #111111")
    correct("Sage", "#000000")
    page[".correct[value='6']"].click()
    page["#undo"].click()
    correct("Coral")
    assert page["#download-corrections"].text == "Download corrections (5)"
    shown = page.column("estimate")
    assert shown[0] == shown[2] == "#101040" and shown[5] == "#aa0000 #111111"
    assert "#ff00aa" in on_the_map(page) and page.texts("#findings button") == ["no swatch 1"]

    sheet = page.download("paints - corrections.csv", "#download-corrections")
    known = ct("estimate", "--known", sheet, stdin=rows).rows
    codes = [
        " ".join([row["estimate"] or "says nothing of colour", *row["other_estimates"]])
        for row in known
    ]
    assert codes == shown
    assert [row["family"] for row in known[:5]] == ["blue", "red", "blue", "purple", None]


def test_after_a_pick_the_nearest_come_first_however_the_rows_were_ordered(page):
    colors = {"A": "#141478", "B": "#181870", "Z": "#000080", "Red": "#ff0000"}
    page.open(
        [{"name": n, "hex": c, "range": "new" if n == "Z" else "old"} for n, c in colors.items()]
    )
    sort_by(page, "name")
    page.select("#group-by", "range")
    page.click_at(*on_the_map(page)["#000080"][0])
    assert page.names() == ["Z", "A", "B"]


def test_every_column_of_colours_sorts_by_hue_and_lightness(page):
    spectrum = ["#eeeeee", "#222222", "#ff2020", "#00c000", "#006000", "#0000ff"]
    shuffled = sorted(spectrum)
    page.open([{"name": "Mood", "hex": "#123456", "estimate": code} for code in shuffled])
    sort_by(page, "estimate")
    assert page.column("estimate") == spectrum


@pytest.mark.parametrize("command", [("estimate",), ("score", "--report")])
def test_on_a_phone_nothing_is_cut_off_and_a_pick_can_be_undone(page, paints, command):
    rows = [*paints[:150], *FLAWED, {"name": "Long" * 30 + " Blue", "hex": "#ff0000"}]
    page.open(ct(*command, stdin=rows), size=PHONE)
    assert page.cut_off() == []
    page["#map"].send_keys(Keys.ARROW_LEFT, Keys.ENTER)
    assert page.cut_off() == [] and page.is_in_sight("#swatches .swatch")
    for place in (0, 10_000):
        page.run("scrollTo(0, arguments[0])", place)
        assert page.is_in_sight("#near")


def test_a_product_with_no_colour_is_corrected_by_its_title(page):
    shop = (
        "Handle,Title,Option1 Name,Option1 Value\nmug,Camp Mug,Size,S\nmug,,,L\ncap,Cap,Color,Red\n"
    )
    page.open(ct("estimate", stdin=shop))
    page[".correct"].click()
    page["#new-codes"].send_keys("#224466", Keys.ENTER)
    assert page.column("estimate")[:2] == ["#224466"] * 2
    sheet = page.download("paints - corrections.csv", "#download-corrections")
    known = ct("estimate", "--known", sheet, stdin=shop)
    assert known.column("estimate") == page.column("estimate")


def test_a_correction_holds_for_every_spelling_and_may_name_an_unused_group(page, tmp_path):
    (groups := tmp_path / "groups.txt").write_text("Black\nGrey\nBlue\n")
    rows = [{"name": name} for name in ("Dk Navy", "Charcoal", "DK NAVY")]
    page.open(ct("estimate", "--families", groups, stdin=rows))
    page[".correct[value='2']"].click()
    page["#typed-family"].send_keys("Black", Keys.ENTER)
    assert page.column("family") == ["Black", "Grey", "Black"]
    sheet = page.download("paints - corrections.csv", "#download-corrections")
    known = ct("estimate", "--families", groups, "--known", sheet, stdin=rows)
    assert known.column("family") == page.column("family")


def test_the_family_and_the_sku_need_no_scrolling(page, paints):
    def is_whole(key):
        place = page.texts("#head th").index(key) + 1
        edges = "return [...arguments].map(each => each.getBoundingClientRect().right)"
        cell, box = page.run(edges, page[f"#head th:nth-child({place})"], page["#results"])
        return cell <= box

    page.open(ct("estimate", stdin=paints[:40] + FLAWED), size=(1280, 800))
    assert is_whole("family") and is_whole("problem")
    shop = SHOPIFY.replace("Navy", "Heathered Midnight Blue Chambray Stripe")
    page.open(ct("estimate", stdin=shop), size=(1280, 800))
    assert is_whole("Variant SKU")
