"""A server that is closed to new clubs."""

import pytest

from scorekeeper.settings import Settings
from tests.clients import Phone, refusal, words
from tests.table import G
from tests.web.pressing import press

OFFERS = ("Start another club", "No, start a new club", "Restore from an archive")


@pytest.fixture
def closed(club, set_up_as):
    set_up_as(new_clubs=False)


def test_the_variable_closes_it(monkeypatch):
    assert Settings.read().new_clubs
    monkeypatch.setenv("SCOREKEEPER_NEW_CLUBS", "off")
    assert not Settings.read().new_clubs


@pytest.mark.parametrize("is_member", [False, True])
def test_no_way_in_makes_a_club(app, store, club, closed, is_member):
    phone = Phone(app, club.owner_key if is_member else None)
    club.play()
    assert refusal(club.call("POST", "/clubs", {})) == (403, "forbidden")
    for answer in (phone.post("/start", {"new_club": ""}), phone.post("/restore")):
        assert "takes no new clubs" in words(answer, 403)
    with store.read() as db:
        assert db.table("clubs").count == 1


def test_no_page_offers_one(app, club, set_up_as):
    def offered():
        member, outsider = Phone(app, club.key), Phone(app)
        pages = [member.get("/"), outsider.get("/"), outsider.get("/start")]
        return [offer for offer in OFFERS if any(offer in words(page) for page in pages)]

    assert offered() == list(OFFERS)
    set_up_as(new_clubs=False)
    assert offered() == []


def test_home_shows_an_outsider_the_ways_into_a_club(app, closed):
    phone = Phone(app)
    home = phone.get("/")
    assert "Start a game" not in words(home)
    assert press(phone, home, "Join with a code").request.path == "/join"
    assert "I own the club" in words(press(phone, home, "Played here before?"))


def test_a_club_takes_new_phones_and_plays_on(app, club, closed):
    phone = Phone(app, club.key)
    assert press(phone, phone.get("/"), "Start a game").status_code == 200
    assert club.play(G)["winner"] == 1
