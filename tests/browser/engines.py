"""A phone in WebKit or Firefox, driven through Selenium by the names that a screen reader says.

The server is each browser's proxy. So table.test is a plain-HTTP origin, and whatever else a
browser asks for stays on this machine.
"""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import JavascriptException, StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.proxy import Proxy

from tests.browser.phones import BOUNCE_SECONDS, SMALLEST, key_name
from tests.server import eventually
from tests.table import hands_of

ORIGIN = "http://table.test"
# A quick first sieve: asking the driver for each control's name would take seconds.
MAY_BE_NAMED = """
    return [...document.querySelectorAll("a, button, input, summary")].filter((each) =>
        [each.getAttribute("aria-label"), each.textContent, each.labels?.[0]?.textContent]
            .some((text) => text?.trim().startsWith(arguments[0])));
"""


class EnginePhone:
    def __init__(self, driver):
        self.driver = driver

    def open(self, path):
        self.driver.get(ORIGIN + path)

    def wait_for_script(self):
        """It draws the page anew, and a click is lost if that happens while the button is down."""
        eventually(
            lambda: self.driver.find_elements(By.CSS_SELECTOR, "body[data-mode]"), what="the script"
        )

    def shown(self, name):
        """The controls in sight with that name. A button's second line may follow it."""
        with suppress(StaleElementReferenceException, JavascriptException):
            found = self.driver.execute_script(MAY_BE_NAMED, name) or []  # none in mid-navigation
            return [each for each in found if each.is_displayed() and _is_named(each, name)]
        return []

    def control(self, name):
        return eventually(lambda: self.shown(name), what=f"“{name}” in sight")[0]

    def click(self, name):
        def clicked():
            # The script may draw the page anew between finding a control and clicking it.
            with suppress(StaleElementReferenceException):
                self.control(name).click()
                return True

        eventually(clicked, what=f"a click on “{name}”")

    def press(self, name):
        self.control(name)
        # Simpler than working out whether it lies on the spot of the last tap.
        time.sleep(BOUNCE_SECONDS)
        self.click(name)

    def tap(self, sheet):
        """No card may follow one of its own rank, as that could be a bounce."""
        first, *others = map(key_name, " ".join(hands_of(sheet)).split())
        self.press(first)
        for name in others:
            self.click(name)

    def expect_status(self, text):
        def said():
            with suppress(StaleElementReferenceException):
                regions = self.driver.find_elements(By.CSS_SELECTOR, "[role=status]")
                return any(text in each.get_property("textContent") for each in regions)

        eventually(said, what=f"the status “{text}”")

    def expect_path(self, part):
        eventually(lambda: part in self.driver.current_url, what=f"the address {part}")


def _is_named(control, name):
    label = control.get_dom_attribute("aria-label")
    if not label and control.tag_name == "input":
        # Firefox works out no accessible name while a page is still loading.
        label = control.get_property("labels")[0].text
    return label == name if label else name in (control.accessible_name, *control.text.split("\n"))


def program(name, package):
    return shutil.which(name) or pytest.skip(f"No {name}: install {package}.")


def through(port, options):
    address = f"127.0.0.1:{port}"
    options.proxy = Proxy({"proxyType": "MANUAL", "httpProxy": address, "sslProxy": address})
    return options


@contextmanager
def firefox(port, folder):
    options = through(port, webdriver.FirefoxOptions())
    options.binary_location = shutil.which("firefox-esr") or program("firefox", "Firefox")
    options.add_argument("-headless")
    options.set_preference("intl.accept_languages", "en-US")
    options.enable_bidi = True
    service = webdriver.FirefoxService(
        program("geckodriver", "conda-forge's geckodriver"), log_output=str(folder / "driver.log")
    )
    with webdriver.Firefox(options, service) as driver:
        # The window itself cannot be as narrow as a phone.
        viewport = dict(zip(("width", "height"), SMALLEST, strict=True))
        driver.browsing_context.set_viewport(
            context=driver.current_window_handle, viewport=viewport
        )
        yield EnginePhone(driver)


@contextmanager
def webkit(port, folder):
    driver_path = program("WebKitWebDriver", "Debian's webkit2gtk-driver")
    options = through(port, webdriver.WebKitGTKOptions())
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    # The toolbar's buttons would keep the window wider than a phone.
    (folder / "gtk-3.0").mkdir()
    (folder / "gtk-3.0/gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0 }")
    with _screen() as display:
        own = {"DISPLAY": display, "GDK_BACKEND": "x11", "XDG_CONFIG_HOME": str(folder)}
        service = webdriver.WebKitGTKService(
            driver_path, env=os.environ | own | {"LC_ALL": "C.UTF-8", "LANGUAGE": "en_US"}
        )
        with webdriver.WebKitGTK(options, service) as driver:
            toolbar = driver.execute_script("return outerHeight - innerHeight")
            driver.set_window_size(SMALLEST[0], SMALLEST[1] + toolbar)
            yield EnginePhone(driver)


@contextmanager
def _screen():
    """An X display of its own, since WebKitGTK has no headless mode."""
    command = [program("Xvfb", "Debian's xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()
