"""Runs the units and the nginx file in deploy/, and the upgrade of docs/hosting.md."""

import os
import re
import shlex
import shutil
import signal
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest
import requests

from scorekeeper.web.invite import qr_svg
from tests.clients import Club, body, csrf_token
from tests.server import ROOT, Server, eventually, free_port, listening, play_while_listening
from tests.table import G
from tests.web.security.uploading import assert_refused_on_headers

AT_HOME, ON_THE_INTERNET, NGINX = (
    (ROOT / "deploy" / name).read_text()
    for name in ("home.service", "internet.service", "nginx.conf")
)
NAME = "cards.example.org"
PUBLIC = f"https://{NAME}"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="They are for Linux.")


def program(name):
    found = shutil.which(name, path=f"{os.environ['PATH']}:/usr/sbin")
    return found or pytest.skip(f"{name} is not installed.")


def moved(text, places):
    """The text with its paths and ports replaced by the test's."""
    return re.sub("|".join(map(re.escape, places)), lambda found: str(places[found[0]]), text)


def here(unit):
    return moved(unit, {"/opt/scorekeeper/.venv": sys.prefix, "/opt/scorekeeper": ROOT})


class Service(Server):
    """A unit's command and environment, without systemd."""

    def __init__(self, unit, data_dir, *flags):
        super().__init__(data_dir, *flags)
        self.unit = moved(here(unit), {"/var/lib/scorekeeper": data_dir, "8000": self.port})
        self.env |= dict(re.findall(r"^Environment=(\w+)=(.*)", self.unit, re.MULTILINE))

    def command(self):
        line = re.search(r"^ExecStart=(.*)", self.unit.replace("\\\n", " "), re.MULTILINE)[1]
        return [*shlex.split(line), *self.flags]

    def __exit__(self, *_):
        # A kill would orphan gunicorn's workers.
        self.stop(signal.SIGTERM)


class Nginx(Server):
    """Our file, inside what matters of Debian's nginx.conf."""

    def __init__(self, folder, service, path="", name=NAME):
        super().__init__(folder / "nginx")
        self.folder, self.plain_port, self.name = folder, free_port(), name
        self.url = f"https://127.0.0.1:{self.port}"
        certificate = "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem"
        names = ["-subj", f"/CN={NAME}", "-addext", "subjectAltName=IP:127.0.0.1,IP:::1"]
        subprocess.run([program("openssl"), *certificate.split(), *names], cwd=folder, check=True)
        places = {
            "listen 80": f"listen 127.0.0.1:{self.plain_port}",
            "listen 443": f"listen 127.0.0.1:{self.port}",
            "listen [::]:80": f"listen [::1]:{self.plain_port}",
            "listen [::]:443": f"listen [::1]:{self.port}",
            ":8000": f":{service.port}",
            f"/etc/letsencrypt/live/{NAME}": folder,
            "/var/log/nginx": folder,
            "location /": f"location {path}/",
        }
        spools = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        (folder / "nginx.conf").write_text(f"""
            daemon off; master_process off; pid nginx.pid; error_log error.log; events {{}}
            http {{
                access_log access.log; gzip on; tcp_nopush on;
                {"".join(f"{kind}_temp_path {kind};" for kind in spools)}
                {moved(NGINX, places)}
            }}""")

    def command(self):
        return [program("nginx"), "-p", self.folder, "-c", "nginx.conf", "-e", "error.log"]

    def request(self, method, path, headers=None, **options):
        usual = {"verify": self.folder / "fullchain.pem", "allow_redirects": False}
        headers = {"Host": self.name} | (headers or {})
        return super().request(method, path, headers=headers, **usual | options)


@pytest.fixture(scope="module")
def gunicorn(tmp_path_factory):
    with Service(ON_THE_INTERNET, tmp_path_factory.mktemp("gunicorn") / "data") as service:
        yield service


@pytest.fixture(scope="module")
def site(tmp_path_factory, gunicorn):
    with Nginx(tmp_path_factory.mktemp("nginx"), gunicorn) as nginx:
        yield nginx


@pytest.fixture
def site_to_stop(tmp_path):
    with Service(ON_THE_INTERNET, tmp_path / "data") as service, Nginx(tmp_path, service) as nginx:
        yield nginx, service


def cookie_of(response):
    return {"Cookie": response.headers["Set-Cookie"].split(";")[0]}


@pytest.mark.parametrize("unit", [AT_HOME, ON_THE_INTERNET], ids=["home", "internet"])
def test_systemd_finds_no_fault_in_the_unit(unit, tmp_path):
    path = tmp_path / "scorekeeper.service"
    path.write_text(here(unit))
    done = subprocess.run([program("systemd-analyze"), "verify", path], capture_output=True)
    # An unknown key is only a warning.
    assert (done.returncode, b"scorekeeper.service" in done.stderr) == (0, False), done.stderr


def test_the_manuals_upgrade_brings_a_service_the_new_release(tmp_path):
    def run(script, folder):
        subprocess.run(["bash", "-ec", script], cwd=folder, check=True, timeout=60)

    def git_lines(heading):
        section = (ROOT / "docs/hosting.md").read_text("utf-8").partition(f"## {heading}\n")[2]
        script = re.search(r"```sh\n(.*?)```", section, re.DOTALL)[1].replace("sudo ", "")
        lines = re.findall("^git .*", script, re.MULTILINE)
        return "\n".join(lines).replace("/opt/scorekeeper", shlex.quote(str(tmp_path / "service")))

    commit = f"{program('git')} -c user.name=Test -c user.email=test@example.org commit"
    release = f"echo {{0}} > release; git add release; {commit} --no-gpg-sign -m {{0}}".format
    run(f"git init upstream; cd upstream; {release('old')}; git clone . ../clone", tmp_path)
    run(git_lines("As a service"), tmp_path / "clone")
    run(release("new"), tmp_path / "upstream")
    run(git_lines("Upgrading"), tmp_path / "clone")
    assert (tmp_path / "service/release").read_text() == "new\n"


def test_the_unit_for_home_plays_a_game(tmp_path):
    with Service(AT_HOME, tmp_path / "data", "--host", "127.0.0.1") as service:
        assert Club(service).play(G)["winner"] == 1
    assert service.process.returncode == 0
    assert (tmp_path / "data/scorekeeper.db").exists()


def test_each_hand_comes_through_nginx_before_the_next_is_sent(site):
    game = play_while_listening(Club(site))
    assert (game["winner"], game["url"]) == (1, f"{PUBLIC}/games/{game['id']}")


def test_a_browser_gets_a_secure_cookie_and_the_public_invite(site):
    club = Club(site)
    forged = {"X-Forwarded-Host": "forged.test", "X-Forwarded-Proto": "http"}
    joined = site.request("GET", f"/join/{club.key}", forged)
    assert "; Secure" in joined.headers["Set-Cookie"]
    page = site.request("GET", f"/clubs/{club.id}/invite", forged | cookie_of(joined))
    assert f"{PUBLIC}/join/{club.key}" in page.text
    picture = site.request("GET", f"/clubs/{club.id}/qr.svg", cookie_of(joined)).content
    assert picture == qr_svg(f"{PUBLIC}/join/{club.key}")


@pytest.mark.parametrize("address", ["127.0.0.1", "[::1]"])
def test_a_form_works_on_any_port_over_ipv4_and_ipv6(site, address, monkeypatch):
    monkeypatch.setattr(site, "url", f"https://{address}:{site.port}")
    host = {"Host": f"{NAME}:{site.port}"}
    page = site.request("GET", "/", host)
    headers = host | cookie_of(page) | {"Referer": f"{PUBLIC}:{site.port}/"}
    started = site.request("POST", "/start", headers, data={"csrf_token": csrf_token(page)})
    assert started.status_code == 303


def test_gunicorn_refuses_an_upload_on_its_headers(gunicorn):
    assert_refused_on_headers(gunicorn)


def test_a_forged_address_does_not_get_round_a_rate_limit(site):
    page = site.request("GET", "/join")
    form = {"csrf_token": csrf_token(page), "code": "A"}
    headers = cookie_of(page) | {"Referer": f"{PUBLIC}/join"}
    answers = [
        site.request("POST", "/join", headers | {"X-Forwarded-For": f"127.0.1.{n}"}, data=form)
        for n in range(31)
    ]
    assert (answers[0].status_code, answers[-1].status_code) == (404, 429)


def test_an_import_of_64_mb_reaches_the_app(site):
    workbook = b"PK\x03\x04".ljust(64 * 1024 * 1024, b"\0")
    answer = Club(site).call("POST", "/import", data=workbook, headers={"Content-Type": "text/csv"})
    assert answer.status_code == 422
    assert "CSV" in body(answer)["detail"]


@pytest.mark.parametrize("kind", ["join", "watch"])
def test_no_log_holds_the_key_of_a_link(site_to_stop, tmp_path, kind):
    site, gunicorn = site_to_stop
    club = Club(site)
    watch_key = club.ok("POST", "/watch-link")["url"].removeprefix(f"{PUBLIC}/watch/")
    key = club.key if kind == "join" else watch_key
    invite = f"/{kind}/{key}"
    assert site.request("GET", invite).status_code == 303
    with requests.Session() as plain:
        plain.trust_env = False
        sent_on, wrong_port = (
            plain.get(f"http://127.0.0.1:{port}{invite}", allow_redirects=False, timeout=30)
            for port in (site.plain_port, site.port)
        )
    assert (sent_on.headers["Location"], wrong_port.status_code) == (PUBLIC + invite, 400)
    with listening(club, club.play()):
        assert gunicorn.stop(signal.SIGTERM) == 0
    assert [site.request("GET", path).status_code for path in (invite, "/rules")] == [502, 502]

    eventually(lambda: "/rules" in (tmp_path / "scorekeeper.log").read_text())
    assert "/rules" in (tmp_path / "error.log").read_text()
    assert [log.name for log in tmp_path.glob("*.log") if key in log.read_text()] == []


def test_a_wait_for_the_lock_does_not_freeze_a_gevent_worker(gunicorn):
    club = Club(gunicorn)
    game = club.play()
    other_program = sqlite3.connect(gunicorn.data_dir / "scorekeeper.db")
    with ThreadPoolExecutor() as pool, closing(other_program):
        other_program.execute("BEGIN IMMEDIATE")
        waiting = pool.submit(club.send, game, {(1, 1): "2S 3S 4S"})
        # A frozen worker would answer these only after it had given the hand up.
        for _ in range(10):
            assert not wait([waiting], timeout=0.03).done
            assert club.reread(game) == game
        other_program.rollback()
        assert waiting.result().status_code == 200


def test_several_workers_start_on_an_empty_folder_and_keep_one_daily_backup(tmp_path):
    service = Service(ON_THE_INTERNET, tmp_path / "data", "--workers", "3")
    with service:
        assert Club(service).play(G)["winner"] == 1
    # A worker that was slow to start may have taken today's backup in mid-game.
    for early in service.data_dir.glob("backups/*.db"):
        early.unlink()
    with service:
        eventually(lambda: list(service.data_dir.glob("backups/*-daily.db")))
    (backup,) = service.data_dir.glob("backups/*.db")
    with closing(sqlite3.connect(backup)) as copy:
        assert copy.execute("SELECT status FROM games").fetchall() == [("finished",)]
    assert "Traceback" not in service.log.read_text()
    assert "not made" not in service.log.read_text()


def test_gunicorn_gives_up_on_a_damaged_database_and_says_why(tmp_path):
    service = Service(ON_THE_INTERNET, tmp_path / "data")
    service.data_dir.mkdir()
    (service.data_dir / "scorekeeper.db").write_text("Not a database at all.")
    done = subprocess.run(
        service.command(), env=service.env, cwd=ROOT, capture_output=True, text=True, timeout=60
    )
    assert done.returncode == 3
    assert "scorekeeper.db is damaged" in done.stderr
