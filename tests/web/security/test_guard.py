"""Host names, cookies and forwarded headers."""

import pytest

from scorekeeper.app import create_app
from scorekeeper.settings import Settings
from scorekeeper.web.public_path import own_page
from tests.clients import Club, Phone, body
from tests.server import Server

FORWARDED = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "cards.lan"}


def cookie_flags(response):
    return {flag.strip().split("=")[0] for flag in response.headers["Set-Cookie"].split(";")[1:]}


@pytest.mark.parametrize(
    "host",
    [
        *("localhost", "raspberrypi:8000", "192.168.1.7:8000", "10.0.0.2", "[fe80::1]:8000"),
        *("pi.local", "PI.Local.:80", "a.lan", "a.home.arpa", "a.internal", "table.test"),
    ],
)
def test_names_of_a_home_network_are_answered(app, host):
    assert app.test_client().get("/", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "host",
    [
        *("other.example", "localhost.example", "192.168.1.7.example", "a.local.example", "a.xlan"),
        *("a.example:80@pi", "a.example#.lan", "a.example/.lan", "pi:99999", "[::1", "é.example"),
    ],
)
def test_other_names_are_told_of_public_url(app, host):
    for path in ("/", "/api/openapi.json", "/nowhere"):
        response = app.test_client().get(path, environ_overrides={"HTTP_HOST": host})
        assert (response.status_code, "--public-url" in response.text) == (400, True), path


@pytest.mark.parametrize("host", ["x" * 64, "a..b"])
def test_a_host_that_is_no_name_at_all_is_refused_in_plain_text(app, host):
    answer = app.test_client().get("/", headers={"Host": host})
    assert (answer.status_code, answer.mimetype) == (400, "text/plain")


def test_a_name_with_an_underscore_is_told_what_is_wrong_with_it(app):
    response = app.test_client().get("/", environ_overrides={"HTTP_HOST": "my_laptop:8000"})
    assert response.status_code == 400
    assert "cannot hold an underscore" in response.text


def test_the_public_name_is_answered_and_its_neighbours_are_not(tmp_path):
    app = create_app(Settings(tmp_path, public_url="https://cards.example.org"))
    hosts = ("cards.example.org", "CARDS.example.org:443", "x.cards.example.org", "example.org")
    answers = [app.test_client().get("/", headers={"Host": host}).status_code for host in hosts]
    app.extensions["site"].store.close()
    assert answers == [200, 200, 400, 400]


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_cookie_flags(app, club, scheme):
    response = app.test_client().get(f"/join/{club.key}", base_url=f"{scheme}://pi.local")
    flags = cookie_flags(response)
    assert flags - {"Secure"} == {"HttpOnly", "SameSite", "Expires", "Max-Age", "Path"}
    assert ("Secure" in flags) == (scheme == "https")
    assert "SameSite=Lax" in response.headers["Set-Cookie"]


def test_a_cookie_is_worth_nothing_to_another_install(app, club, tmp_path):
    other = create_app(Settings(tmp_path / "other"))
    other.extensions["site"].store.close()
    ours = app.config["SESSION_COOKIE_NAME"]
    assert other.config["SESSION_COOKIE_NAME"] != ours

    phone = Phone(app, club.key)
    with phone.client.session_transaction() as session:
        held = dict(session)
    for signer, status in ((app, 200), (other, 404)):
        signed = signer.session_interface.get_signing_serializer(signer).dumps(held)
        phone.client.set_cookie(ours, signed)
        assert phone.get(f"/clubs/{club.id}/roster").status_code == status


@pytest.mark.slow
@pytest.mark.parametrize("behind_proxy", [False, True])
def test_forwarded_headers_count_only_behind_a_proxy(tmp_path, behind_proxy):
    with Server(tmp_path / "data", *["--behind-proxy"] * behind_proxy) as server:
        key = Club(server).key
        joined = server.request("GET", f"/join/{key}", headers=FORWARDED, allow_redirects=False)
        link = body(server.request("POST", "/api/clubs", headers=FORWARDED))["join_url"]
    assert ("Secure" in cookie_flags(joined)) == behind_proxy
    assert link.startswith("https://cards.lan/join/") == behind_proxy


def test_forwarded_headers_are_ignored_under_a_server_that_passes_them_on(app):
    link = body(app.test_client().post("/api/clubs", headers=FORWARDED))["join_url"]
    assert link.startswith("http://") and "cards.lan" not in link


@pytest.mark.parametrize(
    "address", ["//a.example", "/\\a.example", "https://a.example", "javascript:1", "/a\n", "/\t/a"]
)
def test_back_never_leads_to_another_site(app, address):
    with app.test_request_context():
        assert own_page(address) == "/"
