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


def test_redirected_output_has_the_addresses_but_no_link_or_key(tmp_path, club, store):
    club.play()
    desktop, public = OnTerminal(tmp_path), "http://table.test:8000"
    with Server(store.path.parent, "--public-url", public, env=desktop.env) as server:
        for key in (club.key, club.owner_key):
            for method, tail in (("GET", ""), ("POST", ""), ("GET", "/x"), ("GET", "%00")):
                server.request(method, f"/join/{key}{tail}")
        server.stop()
    log = server.log.read_text()
    assert server.url in log and public in log
    assert [each for each in (club.key, club.owner_key, "Scan", "/host") if each in log] == []
    assert not desktop.opened.exists()
