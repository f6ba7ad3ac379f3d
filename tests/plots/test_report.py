import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.by import By
from support import ct

HOSTILE = "</script><img src=x onerror=\"document.title='ran'\"> red"

pytestmark = pytest.mark.skipif(
    not (shutil.which("chromium") and shutil.which("chromedriver")),
    reason="needs chromium and chromedriver",
)


@pytest.fixture
def browser(tmp_path):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    flags += f" disable-component-update disable-sync user-data-dir={tmp_path / 'profile'}"
    for flag in flags.split() + ["no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


def test_a_page_of_30000_rows_sorts_filters_and_keeps_names_as_text(browser, paints, tmp_path):
    rows = [row | {"id": str(number)} for number, row in enumerate((paints * 10)[:29_999])]
    rows.append({"name": HOSTILE, "hex": "#00ffee", "id": "29999"})
    assert ct("plot", "-o", tmp_path / "report.html", stdin=ct("estimate", stdin=rows)).status == 0
    browser.get((tmp_path / "report.html").as_uri())

    def texts(selector):
        return browser.execute_script(
            "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector
        )

    assert texts("#status") == ["1–100 of 30,000"] and len(texts("#worst .pair")) == 12
    column = texts("th").index("id")
    for _ in range(2):
        browser.find_elements(By.CSS_SELECTOR, "th button")[column].click()
    assert texts(f"td:nth-child({column + 1})")[:2] == ["29999", "29998"]
    browser.find_element(By.ID, "next").click()
    assert texts(f"td:nth-child({column + 1})")[0] == "29899"
    browser.find_element(By.ID, "search").send_keys("onerror")
    assert texts("td:first-child") == [HOSTILE]
    assert browser.title == "Colour names" and browser.get_log("browser") == []
    assert browser.execute_script("return performance.getEntriesByType('resource').length") == 0
