"""The Caddyfile under real Caddy, and the app with the settings that compose.yaml gives it."""

import signal

import pytest
import requests

from tests.clients import Club, body, csrf_token
from tests.container.compose import services
from tests.server import ROOT, Server, eventually, free_port, listening, play_while_listening


class Caddy(Server):
    """On loopback, where the name `localhost` gets a certificate from Caddy's own authority."""

    def __init__(self, folder):
        super().__init__(folder / "caddy")
        self.url, self.plain_port = f"https://localhost:{self.port}", free_port()
        compose = services(DOMAIN=f"localhost:{self.port}")
        self.app = Server(folder / "data", env=compose["app"]["environment"])
        self.env |= compose["caddy"]["environment"]
        self.env |= {"XDG_DATA_HOME": str(folder), "XDG_CONFIG_HOME": str(folder)}
        self.authority = folder / "caddy/pki/authorities/local/root.crt"
        on_loopback = f"""{{
            admin off
            default_bind 127.0.0.1
            http_port {self.plain_port}
            skip_install_trust
        """
        text = (ROOT / "deploy/Caddyfile").read_text().replace("{\n", on_loopback, 1)
        self.file = folder / "Caddyfile"
        self.file.write_text(text.replace("app:8000", f"127.0.0.1:{self.app.port}"))

    def command(self):
        return ["caddy", "run", "--config", self.file]

    def request(self, method, path, **options):
        eventually(lambda: "certificate obtained" in self.log.read_text(), what="a certificate")
        usual = {"verify": self.authority, "allow_redirects": False}
        return super().request(method, path, **usual | options)


@pytest.fixture
def site(tmp_path):
    caddy = Caddy(tmp_path)
    with caddy.app, caddy:
        yield caddy


def test_each_hand_comes_through_before_the_next_is_sent(site):
    game = play_while_listening(Club(site))
    assert (game["winner"], game["url"]) == (1, f"{site.url}/games/{game['id']}")


def test_a_browser_starts_a_club_and_cannot_forge_where_it_comes_from(site):
    forged = {"X-Forwarded-Host": "forged.test", "X-Forwarded-Proto": "http"}
    page = site.request("GET", "/", headers=forged)
    cookie, *flags = page.headers["Set-Cookie"].split("; ")
    assert ("Secure" in flags, "Strict-Transport-Security" in page.headers) == (True, True)

    def post(path, address="127.0.0.1"):
        headers = forged | {"Cookie": cookie, "Referer": site.url, "X-Forwarded-For": address}
        form = {"csrf_token": csrf_token(page), "code": "A"}
        return site.request("POST", path, headers=headers, data=form).status_code

    assert post("/start") == 303
    wrong_codes = [post("/join", f"127.0.1.{n}") for n in range(31)]
    assert (wrong_codes[0], wrong_codes[-1]) == (404, 429)


def test_an_import_of_64_mb_reaches_the_app(site):
    workbook = b"PK\x03\x04".ljust(64 * 1024 * 1024, b"\0")
    answer = Club(site).call("POST", "/import", data=workbook, headers={"Content-Type": "text/csv"})
    assert (answer.status_code, "CSV" in body(answer)["detail"]) == (422, True)


def test_no_log_holds_a_key(site):
    club = Club(site)
    watch_key = club.ok("POST", "/watch-link")["url"].rpartition("/")[2]
    keys = {"join": club.key, "watch": watch_key, "host": "one-time-pass"}
    links = [f"/{kind}/{key}" for kind, key in keys.items()]
    assert [site.request("GET", link).status_code for link in links] == [303] * 3
    with requests.Session() as plain:
        plain.trust_env = False
        address = f"http://localhost:{site.plain_port}{links[0]}"
        sent_on = plain.get(address, allow_redirects=False, timeout=30)
    assert sent_on.headers["Location"] == site.url + links[0]

    with listening(club, club.play()):
        site.app.stop(signal.SIGKILL)
    came_from = {"Referer": site.url + links[0]}
    assert [site.request("GET", link, headers=came_from).status_code for link in links] == [502] * 3
    eventually(lambda: site.log.read_text().count("connection refused") >= 3)
    logs = site.log.read_text() + site.app.log.read_text()
    assert [kind for kind, key in keys.items() if key in logs] == []
