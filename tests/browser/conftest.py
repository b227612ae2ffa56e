import os
from contextlib import closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.phones import Phones, find_chromium, launch
from tests.browser.wifi import WiFi
from tests.clients import Club
from tests.server import Server

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def driver():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def chromium(driver):
    if not find_chromium(driver):
        how = (
            "No browser: install Chromium or Chrome (on Debian: apt install chromium), "
            "or name one in SCOREKEEPER_TEST_BROWSER."
        )
        (pytest.fail if os.environ.get("CI") else pytest.skip)(how)
    return launch(driver)


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("shared") / "data") as running:
        yield running


@pytest.fixture
def server(shared_server):
    """Clubs share nothing, so tests that leave the server running can share one."""
    return shared_server


@pytest.fixture
def club(server):
    return Club(server)


@pytest.fixture
def phones(chromium, server):
    with Phones(chromium, server) as made:
        yield made


@pytest.fixture
def wifi(server):
    with closing(WiFi(server)) as relay:
        yield relay


@pytest.fixture
def far_phones(chromium, wifi):
    """Phones that reach the server through `wifi`."""
    with Phones(chromium, wifi) as made:
        yield made


@pytest.fixture
def own_server(tmp_path):
    """A server that the test may restart."""
    with Server(tmp_path / "data") as running:
        yield running
