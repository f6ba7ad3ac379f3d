"""Start a browser that makes no connection of its own, and work a page in it."""

import csv
import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait
from support import ct

DESK, PHONE = (1280, 800), (390, 700)

CHROMIUM_FLAGS = """headless disable-gpu disable-quic no-first-run disable-background-networking
    disable-component-update disable-sync disable-features=BackForwardCache"""
FIREFOX_SETTINGS = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.region.network.url": "",
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    # Without its cache of whole pages, Back loads the page again and refills the controls.
    "browser.sessionhistory.max_total_viewers": 0,
    "browser.download.folderList": 2,
    "browser.download.alwaysOpenPanel": False,
}


def program(*names):
    if path := next(filter(None, map(shutil.which, names)), None):
        return path
    pytest.skip(f"needs {names[0]}")


def chromium(downloads):
    options = webdriver.ChromeOptions()
    options.binary_location = program("chromium")
    for flag in CHROMIUM_FLAGS.split() + ["no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    options.add_experimental_option("prefs", {"download.default_directory": str(downloads)})
    options.enable_bidi = True
    return webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))


def firefox(downloads):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    for name, value in {**FIREFOX_SETTINGS, "browser.download.dir": str(downloads)}.items():
        options.set_preference(name, value)
    options.enable_bidi = True
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


class Page:
    """A page in a browser. `errors` are those that the page's scripts have thrown."""

    def __init__(self, browser, folder):
        self.browser, self.folder, self.errors = browser, folder, []
        self.run = browser.execute_script
        self._opened = 0
        browser.script.add_javascript_error_handler(lambda error: self.errors.append(error.text))

    def open(self, rows, *flags, size=DESK):
        self._opened += 1
        path = self.folder / str(self._opened) / "paints.html"
        path.parent.mkdir()
        made = ct("plot", "-o", path, *flags, stdin=rows)
        assert made.status == 0, made.errors
        self.show(path, size)

    def show(self, path, size=DESK):
        self.browser.browsing_context.set_viewport(
            context=self.browser.current_window_handle,
            viewport={"width": size[0], "height": size[1]},
        )
        self.browser.get(path.as_uri())

    def __getitem__(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)"
        return self.run(script, selector)

    def column(self, key):
        return self.texts(f"#body td:nth-child({self.texts('#head th').index(key) + 1})")

    def names(self):
        return self.texts("#results bdi")

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def search(self, text):
        self["#search"].clear()
        self["#search"].send_keys(text)
        return self.names()

    def select(self, menu, text):
        Select(self[menu]).select_by_visible_text(text)

    def click_at(self, x, y):
        actions = ActionChains(self.browser, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(x, y).click()
        actions.perform()

    def is_in_sight(self, selector):
        """Tell whether the element is on the screen, with nothing over it."""
        script = """
            const box = arguments[0].getBoundingClientRect();
            const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
            return arguments[0].contains(top);
        """
        return self.run(script, self[selector])

    def cut_off(self):
        """The texts and controls that reach past the side of the screen, or of their own box."""
        script = """
            return [...document.querySelectorAll("body *")].filter(element => {
                const box = element.getBoundingClientRect();
                const isClipped = getComputedStyle(element).overflowX !== "visible"
                    && element.scrollWidth > element.clientWidth + 1;
                return box.width && (box.left < 0 || box.right > innerWidth || isClipped);
            }).map(element => element.outerHTML.slice(0, 80));
        """
        return self.run(script)

    def download(self, name="paints - rows.csv", button="#download"):
        path = self.folder / name
        path.unlink(missing_ok=True)
        self[button].send_keys(Keys.ENTER)
        WebDriverWait(self.browser, 20, 0.05).until(lambda _: path.exists() and path.stat().st_size)
        return path


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
