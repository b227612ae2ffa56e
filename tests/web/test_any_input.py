"""Spoils one sound request after another. None may give a 500."""

import json
from urllib.parse import parse_qsl, quote, urlencode

import pytest
import requests
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st

from scorekeeper.app import create_app
from scorekeeper.cli.serving import STREAMS
from scorekeeper.settings import Settings
from tests.clients import Club
from tests.web.cast import Cast
from tests.web.routes import ROUTES, request_for, send, values

AWKWARD = [
    *("", " ", "\0", "a\r\nb: c", "\ud800", "\u202e", "%s %(x)s {}", "../..", "'\"<", "x" * 5000),
    *("-1", "0", str(2**63), "9" * 5000, "1e999", "nan", "٣", "²"),
    *("0001-01-01", "9999-12-31", "2026-02-30", "9999-12-31T23:59:59Z"),
]
HEADERS = [
    *("Accept", "Accept-Encoding", "Accept-Language", "Authorization", "Content-Type", "Host"),
    *("Idempotency-Key", "If-None-Match", "Last-Event-ID", "Range", "Referer", "X-CSRFToken"),
]
texts = st.sampled_from(AWKWARD) | st.text(max_size=20) | st.integers().map(str)
anything = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=2),
    max_leaves=4,
)


@pytest.fixture(scope="module")
def cast(tmp_path_factory):
    """Shared, since every request is undone."""
    app = create_app(Settings(tmp_path_factory.mktemp("any"), rate_limits=False))
    app.testing = True
    yield Cast(app)
    app.extensions["site"].store.close()


def raw(text):
    return text.encode(errors="surrogatepass")


def form(fields):
    return urlencode([(raw(name), raw(text)) for name, text in fields.items()])


def multipart(fields, as_files=()):
    parts = [
        f'--cut\r\nContent-Disposition: form-data; name="{name}"'
        + '; filename="a"' * (name in as_files)
        + f"\r\n\r\n{text}\r\n"
        for name, text in fields.items()
    ]
    return {
        "data": raw("".join(parts) + "--cut--\r\n"),
        "content_type": "multipart/form-data; boundary=cut",
    }


def with_body(request, fields):
    if "json" in request:
        return request | {"json": None, "data": json.dumps(fields)}
    return request | {"data": form(fields), "content_type": "application/x-www-form-urlencoded"}


def fields_of(request):
    found = request.get("json") or request.get("data")
    return found if isinstance(found, dict) else {}


def assert_answered(cast, request, restore):
    try:
        # In testing mode the app raises the error behind a 500.
        assert send(cast, "owner", request).status_code < 500
    finally:
        restore()


@pytest.mark.parametrize("name", ROUTES)
def test_each_awkward_value_in_each_place(cast, name):
    sound, restore = values(cast), cast.save()
    request = request_for(cast, "owner", name, sound)
    query, fields = dict(parse_qsl(request["query_string"], True)), fields_of(request)
    for text in AWKWARD:
        spoilt = [request | {"query_string": form(query | {key: text})} for key in query]
        spoilt += [with_body(request, fields | {key: text}) for key in fields]
        for key in sound:
            if f"<{key}>" in name:
                spoilt.append(request_for(cast, "owner", name, sound | {key: quote(raw(text))}))
        for each in spoilt:
            assert_answered(cast, each, restore)


def each_part_replaced(data, value):
    yield value
    if isinstance(data, dict):
        for key, part in data.items():
            yield from (data | {key: new} for new in each_part_replaced(part, value))
    elif isinstance(data, list):
        for index, part in enumerate(data):
            for new in each_part_replaced(part, value):
                yield [*data[:index], new, *data[index + 1 :]]


@pytest.mark.parametrize("name", [name for name, route in ROUTES.items() if route.is_json])
def test_each_awkward_value_in_each_part_of_a_phones_json(cast, name):
    request, restore = request_for(cast, "owner", name, values(cast)), cast.save()
    for value in (
        None,
        True,
        -1,
        0,
        999,
        2**63,
        1e300,
        [],
        {},
        "",
        "\0",
        "\u2800",
        "a",
        cast.ids[1],
    ):
        for spoilt in each_part_replaced(request["json"], value):
            assert_answered(cast, with_body(request, spoilt), restore)


def test_a_field_sent_as_a_file(cast):
    sound, restore = values(cast), cast.save()
    for name in ROUTES:
        request = request_for(cast, "owner", name, sound)
        if "json" not in request:
            for key in (fields := fields_of(request)):
                assert_answered(cast, request | multipart(fields, [key]), restore)


@pytest.mark.parametrize("header", ["", "a"])
def test_each_request_twice(cast, header):
    sound, restore = values(cast), cast.save()
    for name in ROUTES:
        request = request_for(cast, "owner", name, sound)
        request.setdefault("headers", {})["Idempotency-Key"] = header
        send(cast, "owner", request)
        assert_answered(cast, request, restore)


def test_any_mixture(cast):
    sound, restore = values(cast), cast.save()

    @seed(5)
    @settings(max_examples=400, deadline=None, database=None, suppress_health_check=HealthCheck)
    @given(st.sampled_from(list(ROUTES)), st.data())
    def spoil(name, data):
        def changed(fields, others):
            if not fields:
                return fields
            keys = st.sampled_from([key for key in fields if key != "csrf_token"] or ["check"])
            gone = data.draw(st.sets(keys, max_size=2))
            kept = {key: value for key, value in fields.items() if key not in gone}
            return kept | data.draw(st.dictionaries(keys, others, max_size=2))

        game = getattr(cast, data.draw(st.sampled_from(["tied", "running", "finished"])))
        request = request_for(cast, "owner", name, sound | {"game_id": game["id"]})
        query = dict(parse_qsl(request["query_string"], True))
        request["query_string"] = form(changed(query, texts))
        fields = changed(fields_of(request), anything if "json" in request else texts)
        shape = data.draw(st.sampled_from(["usual", "usual", "multipart", "bytes"]))
        if request["method"] == "GET":
            request["method"] = data.draw(st.sampled_from(["GET", "HEAD"]))
        elif shape == "bytes":
            request |= {"json": None, "data": data.draw(st.binary())}
        elif shape == "multipart" and "json" not in request and fields:
            request |= multipart(fields, data.draw(st.sets(st.sampled_from(list(fields)))))
        elif fields:
            request = with_body(request, fields)
        headers = data.draw(st.dictionaries(st.sampled_from(HEADERS), texts, max_size=1))
        # As a server passes them on: one line of Latin-1.
        request["environ_overrides"] = {
            f"HTTP_{header}".upper().replace("-", "_").replace("HTTP_CONTENT", "CONTENT"): (
                raw(text).decode("latin-1").replace("\r", "").replace("\n", "")
            )
            for header, text in headers.items()
        }
        assert_answered(cast, request, restore)

    spoil()


def test_head_on_a_stream_ends_at_once_and_frees_its_slot(server):
    club = Club(server)
    game = club.play()
    path, key = f"/api/games/{game['id']}/events", {"Authorization": f"Bearer {club.key}"}
    with requests.Session() as session:
        session.trust_env = False
        for _ in range(STREAMS + 1):
            assert session.head(server.url + path, headers=key, timeout=30).status_code == 200
        with session.get(server.url + path, headers=key, stream=True, timeout=30) as stream:
            events = (line for line in stream.iter_lines(chunk_size=None) if line[:5] == b"data:")
            next(events)
            club.go_on(game, "2 3 4")
            assert json.loads(next(events)[5:])["version"] == game["version"] + 1
