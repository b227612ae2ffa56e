"""Walks every route as every kind of visitor."""

import pytest

from tests.web.cast import NAMES
from tests.web.routes import ANYONE, OUTSIDERS, ROUTES, request_for, send, values, walk


def leaks(cast, response):
    secrets = [*NAMES, "Friday Fins", cast.club.key, cast.club.owner_key, cast.watch_key]
    return [secret for secret in secrets if secret in f"{response.text} {response.headers}"]


def test_the_table_has_every_route_and_no_other(app):
    assert set(ROUTES) == {
        f"{method} {rule}"
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }


@pytest.mark.parametrize("who", sorted(ANYONE))
def test_each_visitor_gets_what_the_table_says(cast, who):
    cast.code()
    before = cast.dump()
    for name, _, response in walk(cast, [who]):
        route, status = ROUTES[name], response.status_code
        if who in route.refused:
            assert status in route.refused_with, name
        elif who in route.allowed:
            assert status in (200, 201, 302, 303), (name, response.text)
        else:
            if "/api/" in name:
                assert status == {"member": 403, "rival": 404}.get(who, 401), name
            else:
                assert status == (403 if who in ("member", "tv") else 404), name
            assert cast.dump() == before, name
        if who in OUTSIDERS:
            assert not leaks(cast, response), name


@pytest.mark.parametrize("who", sorted(ANYONE))
def test_head_is_guarded_like_get_and_options_tells_nothing(cast, who):
    given = values(cast)
    for name, route in ROUTES.items():
        request = request_for(cast, who, name, given)
        assert not send(cast, who, request | {"method": "OPTIONS"}).data, name
        if name.startswith("GET") and who not in route.allowed:
            status = send(cast, who, request | {"method": "HEAD"}).status_code
            assert status in (401, 403, 404), name


@pytest.mark.parametrize("who", ["stranger", "rival"])
def test_an_outsider_cannot_tell_a_club_from_none(cast, who):
    made_up = dict.fromkeys(("club_id", "game_id", "player_id"), "a0123456789abcd")

    def answers(**given):
        for name, _, response in walk(cast, [who], **given):
            if who not in ROUTES[name].allowed:
                yield name, response.status_code, len(response.data)

    assert list(answers()) == list(answers(**made_up))


def test_our_ids_are_of_no_use_inside_another_club(cast):
    def ours():
        marks = (cast.club.id, *cast.ids, cast.tied["id"])
        return [row for row in cast.dump().splitlines() if any(mark in row for mark in marks)]

    cast.code()
    before = ours()
    theirs = {"club_id": cast.other_club.id, "key": cast.other_club.key, "code": "none"}
    for name, _, response in walk(cast, ["rival"], **theirs):
        assert response.status_code < 500, name
        assert not leaks(cast, response), name
        assert ours() == before, name


@pytest.mark.parametrize("token", ["none", "another phone's"])
def test_every_change_made_with_a_cookie_needs_its_token(cast, token):
    given, before = values(cast), cast.dump()
    changes = [name for name in ROUTES if not name.startswith("GET") and "/api/" not in name]
    assert len(changes) > 20
    for name in changes:
        request = request_for(cast, "owner", name, given)
        place, field = ("headers", "X-CSRFToken") if "json" in request else ("data", "csrf_token")
        del request[place][field]
        if token != "none":
            request[place][field] = cast.rival.token
        response = send(cast, "owner", request)
        assert response.status_code == 400, name
        assert "out of date" in response.text, name
    assert cast.dump() == before


def test_no_link_changes_anything_but_the_invite(cast):
    """Another site can make a browser follow a link, and a link carries no token."""
    given, before = values(cast), cast.dump()
    for name in ROUTES:
        if name.startswith("GET") and name != "GET /join/<key>":
            send(cast, "owner", request_for(cast, "owner", name, given))
            assert cast.dump() == before, name
