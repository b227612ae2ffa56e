"""In a container, phones are never sent to its own address, which they cannot reach."""

import pytest

from scorekeeper.cli import greeting, terminal
from scorekeeper.settings import Settings
from scorekeeper.web import invite
from tests.clients import body, words
from tests.server import ROOT

OWN = "172.17.0.2"
PAGES = ["seating", "invite", "tv"]


@pytest.fixture(autouse=True)
def in_container(monkeypatch, set_up_as):
    for module in (invite, terminal):
        monkeypatch.setattr(module, "lan_addresses", lambda: [OWN])
    set_up_as(in_container=True)


def opened_at(origin, app, club, page):
    browser = app.test_client()
    browser.get(f"/join/{club.owner_key}", base_url=origin)
    return browser.get(f"/clubs/{club.id}/{page}", base_url=origin)


@pytest.mark.parametrize("origin", ["http://192.168.1.5:8080", "http://nas.local:8000"])
def test_the_qr_code_holds_the_address_that_was_opened(app, club, origin):
    assert opened_at(origin, app, club, "qr.svg").data == invite.qr_svg(f"{origin}/join/{club.key}")
    assert OWN not in opened_at(origin, app, club, "invite").text


@pytest.mark.parametrize("page", PAGES)
def test_localhost_is_told_what_to_open_for_a_qr_code(app, club, page):
    shown = opened_at("http://localhost:8080", app, club, page)
    assert "open the app at this computer’s IP address" in words(shown)
    assert [each for each in ("qr.svg", "Scan to join", OWN) if each in shown.text] == []


@pytest.mark.parametrize("page", PAGES)
def test_with_a_public_url_localhost_has_a_qr_code(app, club, set_up_as, page):
    set_up_as(public_url="http://nas.local:8000")
    assert "qr.svg?at=http://nas.local:8000" in opened_at("http://localhost", app, club, page).text


def test_the_api_and_the_commands_do_not_name_it_either(app):
    assert body(app.test_client().post("/api/clubs"))["join_url"].startswith("http://localhost/")
    assert terminal.phone_origins(Settings(ROOT, in_container=True)) == ["http://localhost:8000"]


@pytest.mark.parametrize(
    ("public_url", "said"),
    [(None, "this machine’s address on the network"), ("https://cards.test", "https://cards.test")],
)
def test_the_greeting_does_not_send_the_host_to_localhost(store, capsys, public_url, said):
    greeting.greet(Settings(ROOT, public_url=public_url, in_container=True), store)
    printed = capsys.readouterr().out
    assert (f"Open:    {said}" in printed, "localhost" in printed) == (True, False)
