"""Keys are long, and turn up only where they are asked for."""

import logging
from base64 import urlsafe_b64decode

import pytest

from scorekeeper.services.club import membership
from scorekeeper.services.ids import CODE_LETTERS, new_code
from scorekeeper.store.cookie_secret import cookie_secret
from scorekeeper.store.keys import new_key
from tests.clients import Phone
from tests.web.cast import Cast
from tests.web.routes import ROUTES, request_for, send, values, walk


def test_a_key_has_144_random_bits():
    keys = [int.from_bytes(urlsafe_b64decode(new_key())) for _ in range(100)]
    assert all({key >> bit & 1 for key in keys} == {0, 1} for bit in range(144))


def test_a_code_has_no_look_alike_characters():
    drawn = set("".join(new_code() for _ in range(300)))
    assert drawn == set(CODE_LETTERS)
    assert not drawn & set("0OQD1IL2Z5S6G8BUV")


def test_keys_are_shown_only_on_the_pages_that_exist_to_show_them(app):
    cast = Cast(app)
    invites, owner_links = set(), set()
    for name, _, response in walk(cast, ["owner", "member", "tv"]):
        for key, found in ((cast.club.key, invites), (cast.club.owner_key, owner_links)):
            assert key not in str(response.headers), name
            if key in response.text:
                found.add(name.rpartition("/")[2])
                assert "public" not in response.headers["Cache-Control"], name
        assert cookie_secret(cast.store) not in response.text, name
    assert invites == {"invite", "seating", "tables", "move"}
    assert owner_links == {"owner-link"}


@pytest.mark.parametrize("which", ["key", "owner_key", "wrong"])
def test_an_invite_leaves_the_address_bar_and_the_cookie_holds_no_key(app, club, which):
    key, phone = getattr(club, which, new_key()), Phone(app)
    response = phone.get(f"/join/{key}")
    assert response.status_code in (302, 303)
    assert key not in response.location
    with phone.client.session_transaction() as session:
        assert key not in str(dict(session))


def test_a_refused_invite_is_not_passed_on_as_a_referrer(app, club):
    response = Phone(app).get(f"/join/{club.key}/")
    assert response.status_code == 404
    assert response.headers["Referrer-Policy"] == "no-referrer"


def test_a_crash_on_an_invite_is_logged_without_its_key(app, club, caplog, monkeypatch):
    monkeypatch.setattr(membership, "admit", None)
    app.testing = False
    assert Phone(app).get(f"/join/{club.key}").status_code == 500
    logging.getLogger("waitress").error("Exception while serving %s", f"/join/{club.key}")
    assert caplog.text.count("/join/...") == 2
    assert club.key not in caplog.text


@pytest.mark.parametrize("query", ["back=/{}", "back=/games/{}", "at={}", "other={}", "{}"])
def test_a_page_that_shows_a_key_repeats_nothing_free_form(app, query):
    cast, guess, tried = Cast(app), "SomeonesGuess", set()
    given = values(cast)
    for name in ROUTES:
        if name.rpartition("/")[2] in ("invite", "seating", "tables", "move", "owner-link"):
            who = "member" if name.endswith("/move") else "owner"
            request = request_for(cast, who, name, given)
            request["query_string"] += "&" + query.format(guess)
            page = send(cast, who, request).text
            if cast.club.key in page or cast.club.owner_key in page:
                tried.add(name.rpartition("/")[2])
                assert guess not in page, name
    assert len(tried) == 5
