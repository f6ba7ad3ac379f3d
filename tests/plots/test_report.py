import csv
import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait
from support import ct

HOSTILE = "</script><img src=x onerror=\"document.title='ran'\"> red"

pytestmark = pytest.mark.skipif(
    not (shutil.which("chromium") and shutil.which("chromedriver")),
    reason="needs chromium and chromedriver",
)


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    flags += " window-size=1300,1000"
    flags += (
        f" disable-component-update disable-sync user-data-dir={tmp_path_factory.mktemp('profile')}"
    )
    for flag in flags.split() + ["no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


class Page:
    def __init__(self, browser, folder):
        self.browser, self.folder = browser, folder

    def open(self, rows):
        assert ct("plot", "-o", self.folder / "page.html", stdin=rows).status == 0
        self.browser.get((self.folder / "page.html").as_uri())

    def __getitem__(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
        return self.browser.execute_script(script, selector)

    def column(self, key):
        return self.texts(f"td:nth-child({self.texts('#head th').index(key) + 1})")

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def painted(self):
        """The colours on the map."""
        script = """
            const map = document.getElementById("map");
            const pixels = map.getContext("2d").getImageData(0, 0, map.width, map.height).data;
            return [...new Set(new Uint32Array(pixels.buffer))];
        """
        pixels = (pixel.to_bytes(4, "little") for pixel in self.browser.execute_script(script))
        return {"#" + pixel[:3].hex() for pixel in pixels if pixel[3] == 255}

    def download(self):
        behaviour = {"behavior": "allow", "downloadPath": str(self.folder)}
        self.browser.execute_cdp_cmd("Browser.setDownloadBehavior", behaviour)
        self["#download"].send_keys(Keys.ENTER)
        path = self.folder / "Colour names.csv"
        WebDriverWait(self.browser, 20, 0.1).until(lambda _: path.exists() and path.stat().st_size)
        return path


@pytest.fixture
def page(browser, tmp_path):
    yield Page(browser, tmp_path)
    assert browser.title == "Colour names" and browser.get_log("browser") == []
    assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_32000_rows_are_sorted_searched_and_downloaded(page, paints):
    estimated = ct("estimate", stdin=paints).rows
    rows = [row | {"id": str(number)} for number, row in enumerate((estimated * 11)[:31_999])]
    page.open([*rows, {"name": HOSTILE, "hex": "#00ffee", "id": "31999"}])
    assert page["#status"].text == "1–100 of 32,000" and page.texts("#worst .pair")
    for _ in range(2):
        page[f"#head th:nth-child({page.texts('#head th').index('id') + 1}) button"].click()
    assert page.column("id")[:2] == ["31999", "31998"]
    page["#next"].click()
    assert page.column("id")[0] == "31899"
    page.press("/", "onerror")
    assert page.column("name") == [HOSTILE]
    Select(page["#search-in"]).select_by_value("name")
    page.press(Keys.ESCAPE, "/", "BLUE")
    blue = [row["id"] for row in reversed(rows) if "blue" in row["name"].lower()]
    assert [row["id"] for row in table(page.download())] == blue and len(blue) > 100


def test_the_download_is_safe_in_a_spreadsheet_and_reads_back_whole(page):
    names = ["=1+1", "@SUM(A1)", "'=x", 'a, "b"; =c', "Café 桜", "007"]
    rows = [{"name": name, "hex": "#336699", "=id": "9" * 25, "note": "a\nb"} for name in names]
    page.open(rows)
    path = page.download()
    assert [row["name"] for row in table(path)] == ["'" + name for name in names[:3]] + names[3:]
    assert table(path)[0]["'=id"] == "9" * 25
    read_back = ct("score", path).rows
    assert [{key: row[key] for key in rows[0]} for row in read_back] == rows


def test_families_group_the_rows_and_the_map_follows(page):
    colors = {"Rosé": "#ff0000", "Sky": "#0000ff", "Brick": "#cc0000", "Cherry": "#dd0011"}
    page.open([{"name": name, "hex": color} for name, color in colors.items()])
    assert set(colors.values()) <= page.painted()
    assert page.texts("#groups button") == ["red 3", "blue 1"]
    Select(page["#group-by"]).select_by_value("color_family")
    assert page.texts("#body tr > :first-child") == [
        "red 3", "Rosé", "Brick", "Cherry", "blue 1", "Sky"
    ]  # fmt: skip
    page["#groups button[value=blue]"].send_keys(Keys.ENTER)
    assert page.column("name") == ["Sky"] and "#ff0000" not in page.painted()
    page.press(Keys.ESCAPE, "/", "rose")
    assert page.column("name") == ["Rosé"]


def test_the_map_picks_near_colours_by_keyboard(page, paints):
    page.open(paints)
    page["#map"].send_keys(Keys.ARROW_LEFT, Keys.ARROW_LEFT)
    pointed = page["#tip bdi"].text
    page.press(Keys.ENTER)
    assert page.column("name")[0] == pointed and 12 <= len(page.column("name")) < 100
    page["#near"].click()
    assert page["#status"].text.endswith(f"of {len(paints):,}")


def test_two_colours_are_two_and_no_colour_is_none(page):
    both = {"name": "Red/Blue", "estimate": "#ff0000", "other_estimates": ["#0000ff"]}
    page.open(
        [both | {"hex": None, "kind": "multi"}, {"name": "XL", "estimate": None, "kind": "none"}]
    )
    assert page.column("estimate") == ["#ff0000 #0000ff", "no colour"]
    Select(page["#view"]).select_by_visible_text("swatches")
    stripes = page["#swatches .swatch"].value_of_css_property("background-image")
    assert "rgb(255, 0, 0)" in stripes and "rgb(0, 0, 255)" in stripes
    assert len(page.texts("#swatches .empty")) == 1
