"""Walks every route of a club with hostile names, and reads what comes back as a browser would."""

import json
from contextlib import closing
from html.parser import HTMLParser

import pytest

from scorekeeper.app import create_app
from scorekeeper.settings import Settings
from tests.table import HOSTILE_NAMES
from tests.web.cast import Cast
from tests.web.routes import walk

TRAP = "</title></script>'\"><x-trap x-trap>"


class Markup(HTMLParser):
    """`tags` are (name, attributes); `text` is what a reader sees."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


def markup_in(response):
    """The page or picture, if it is one."""
    return [response.text] if response.mimetype in ("text/html", "image/svg+xml") else []


@pytest.fixture(scope="module")
def every_response(tmp_path_factory):
    """(route's name, who, response), from a club in which every name is a trap."""
    app = create_app(Settings(tmp_path_factory.mktemp("markup")))
    with closing(app.extensions["site"].store):
        cast, found = Cast(app, [f"{TRAP}{seat}" for seat in range(5)], club_name=TRAP), []
        for game in (cast.tied, cast.finished, cast.running):
            found += walk(cast, ["owner"], game_id=game["id"])
        return [*found, *walk(cast, ["member", "tv", "stranger"])]


def test_every_page_has_a_strict_policy_and_nothing_inline(every_response):
    pages = 0
    for name, _, response in every_response:
        assert response.headers["X-Content-Type-Options"] == "nosniff", name
        assert response.headers["Referrer-Policy"] in ("same-origin", "no-referrer"), name
        if response.mimetype in ("text/html", "image/svg+xml"):
            pages += 1
            policy = response.headers["Content-Security-Policy"]
            assert "default-src 'self';" in policy and "frame-ancestors 'none'" in policy, name
            assert "unsafe" not in policy and "*" not in policy, name
        for html in markup_in(response):
            for tag, attributes in Markup(html).tags:
                assert tag != "style" and "style" not in attributes, name
                assert not [each for each in attributes if each.startswith("on")], name
                assert tag != "script" or attributes["src"].startswith("/static/"), name
    assert pages > 100


def test_every_file_that_a_page_names_is_there(app, every_response):
    named = {
        value
        for _, _, response in every_response
        for html in markup_in(response)
        for _, attributes in Markup(html).tags
        for value in attributes.values()
        if value and value.startswith("/static/")
    }
    assert len(named) > 20
    assert [each for each in named if app.test_client().get(each).status_code != 200] == []


def test_no_field_is_autocorrected(every_response):
    fields = [
        (name, attributes)
        for name, _, response in every_response
        for html in markup_in(response)
        for tag, attributes in Markup(html).tags
        if tag == "input" and attributes.get("type", "text") == "text"
    ]
    assert {"name", "code", "player-0"} <= {attributes["name"] for _, attributes in fields}
    assert {name for name, attributes in fields if attributes.get("autocorrect") != "off"} == set()


def test_names_never_become_markup_or_headers(every_response):
    shown = set()
    for name, _, response in every_response:
        assert response.status_code < 500, name
        assert "<x-trap" not in str(response.headers), name
        for html in markup_in(response):
            page = Markup(html)
            assert not [tag for tag, more in page.tags if "x-trap" in (tag, *more)], name
            # Escaped twice, a name would be safe but not as typed.
            assert "&lt;" not in page.text, name
            if TRAP in page.text:
                shown.add(name)
    assert {"GET /games/<game_id>", "GET /clubs/<club_id>/tv"} <= shown


@pytest.mark.parametrize("name", [*HOSTILE_NAMES, "%(x)s {0} {{ 1 }} %d", "a\\n\\u2028"])
def test_a_name_is_shown_as_typed_and_breaks_no_page(app, name):
    cast = Cast(app, [name, "Bob", "Cy", "Dee", "Eve"], club_name=name)
    shown = set()
    for route, _, response in walk(
        cast, ["owner"], game_id=cast.finished["id"], player_id=cast.ids[0]
    ):
        assert response.status_code < 500, route
        # Waitress sends headers as Latin-1, and fails on anything else.
        assert str(response.headers).isascii(), route
        if any(name in Markup(html).text for html in markup_in(response)):
            shown.add(route.removeprefix("GET /clubs/<club_id>/"))
    assert {"GET /games/<game_id>", "tv", "roster", "who"} <= shown


def test_a_line_break_in_a_name_cannot_forge_an_event(club):
    game = club.play(players=["A\n\nevent: gone\r\ndata:\u2028B", "\u202eBob"])
    (line,) = club.call("GET", f"/games/{game['id']}/events").text.strip().splitlines()
    names = [seat["name"] for seat in json.loads(line.removeprefix("data: "))["players"]]
    assert names == ["A event: gone data: B", "Bob"]
