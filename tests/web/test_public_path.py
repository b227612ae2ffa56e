"""--public-url with a path: every address that the app gives out lies under it."""

import re

import pytest

from scorekeeper.app import create_app
from scorekeeper.settings import Settings
from tests.clients import Club, InProcess, Phone, body
from tests.web.cast import Cast
from tests.web.routes import walk
from tests.web.test_markup import Markup, markup_in


@pytest.fixture
def under(tmp_path):
    made = []

    def make(path):
        made.append(create_app(Settings(tmp_path, public_url=f"https://cards.test{path}")))
        return made[-1]

    yield make
    for app in made:
        app.extensions["site"].store.close()


def addresses_in(response):
    """Whatever begins with a slash in a header, an attribute, or the JSON in either."""
    texts = [response.location or ""]
    if response.mimetype == "application/json" and "openapi" not in response.text:
        texts.append(response.text)
    for html in markup_in(response):
        texts += [value or "" for _, more in Markup(html).tags for value in more.values()]
    return [found for text in texts for found in re.findall(r'(?:^|")(/[^"]*)', text)]


def test_no_page_leads_out_of_the_path(under):
    cast = Cast(under("/club/cards"))
    seen = set()
    for name, _, response in walk(cast, ["owner", "member", "tv", "stranger"]):
        assert response.status_code < 500, name
        found = addresses_in(response)
        assert [each for each in found if not each.startswith("/club/cards/")] == [], name
        seen.update(found)
    assert len(seen) > 60


@pytest.mark.parametrize("path", ["/cards", "/games", "/api"])
@pytest.mark.parametrize("passed_on", [True, False])
def test_a_proxy_may_pass_the_path_on_or_take_it_off(under, path, passed_on):
    app = under(path)
    club = Club(InProcess(app))
    game = club.play()
    assert game["url"] == f"https://cards.test{path}/games/{game['id']}"
    phone, start = Phone(app, club.key), path if passed_on else ""
    assert "Round 1 of 3" in phone.get(f"{start}/games/{game['id']}").text
    assert body(phone.get(f"{start}/api/openapi.json"))["servers"] == [{"url": path}]
    assert phone.get(f"{start}/").status_code == 200
    assert phone.get(f"{start}/nothing").status_code == 404


def test_the_bare_path_leads_home(under):
    answer = under("/cards").test_client().get("/cards")
    assert answer.location == "http://localhost/cards/"


@pytest.mark.parametrize(
    ("back", "reached"), [("/cards/rules", "/cards/rules"), ("/shop/rules", "/cards/")]
)
def test_a_way_back_stays_under_the_path(under, back, reached):
    answer = Phone(under("/cards")).post("/cards/language", {"language": "de", "back": back})
    assert answer.location == reached


def test_the_invite_gives_addresses_with_the_path(under):
    app = under("/cards")
    club = Club(InProcess(app))
    page = Phone(app, club.key).get(f"/cards/clubs/{club.id}/invite").text
    for end in (f"/join/{club.key}", "/tv", "/join"):
        assert f">https://cards.test/cards{end}<" in page
