"""What the server does for the person at its terminal."""

import pytest
import requests

from tests.clients import Club
from tests.server import Server, eventually
from tests.terminal import OnTerminal

pytest.importorskip("pty")
pytestmark = pytest.mark.slow


def owns_after_opening(link):
    with requests.Session() as browser:
        browser.trust_env = False
        return "Continue a club" in browser.get(link, timeout=30).text


def test_the_browser_opens_on_a_link_that_works_once(tmp_path):
    with OnTerminal(tmp_path) as server:
        Club(server)
        opened = eventually(lambda: server.opened.exists() and server.opened.read_text().strip())
        links = [opened, opened, server.printed()]
        assert [owns_after_opening(link) for link in links] == [True, False, True]


def test_no_browser_opens_when_asked_not_to(tmp_path):
    with OnTerminal(tmp_path, "--no-browser") as server:
        Club(server)
        assert owns_after_opening(server.printed())
    assert not server.opened.exists()


def test_redirected_output_gets_no_link_and_opens_no_browser(tmp_path):
    desktop = OnTerminal(tmp_path)
    with Server(tmp_path / "data", env=desktop.env) as server:
        Club(server)
    assert "/host" not in server.log.read_text()
    assert not desktop.opened.exists()
