import re
import shlex
import shutil

import pytest

from scorekeeper.web.invite import qr_svg
from tests.clients import Browser, Club, words
from tests.container.image import Container, Image
from tests.server import ROOT
from tests.table import G

MANUAL = (ROOT / "docs/hosting.md").read_text("utf-8")

# The first test waits for Debian and every library to be downloaded.
pytestmark = pytest.mark.timeout(1200)


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    built = Image(tmp_path_factory.mktemp("image"))
    try:
        built.build()
        yield built
    finally:
        # Several copies of Debian.
        shutil.rmtree(built.folder)


@pytest.fixture
def container(image, tmp_path):
    with Container(image, tmp_path / "volume") as running:
        yield running


def from_the_manual(word):
    """What the manual runs in the container for this."""
    line = re.search(rf"^docker compose (?:exec|run).* app (.*\b{word}\b[^<\n]*)", MANUAL, re.M)
    return shlex.split(line[1])


def test_a_game_outlasts_its_container(image, container):
    club = Club(container)
    game = club.play(G)
    phone = Browser(container, club.key)
    assert container.stop() == 0
    assert list(container.data_dir.glob("backups/*-stop.db"))

    with Container(image, container.data_dir) as another:
        club.transport = phone.server = another
        assert club.reread(game)["players"] == game["players"]
        assert "Ann wins" in words(phone.request("GET", f"/games/{game['id']}"))
    assert club.key not in container.log.read_text() + another.log.read_text()


def test_it_is_not_root_and_has_one_volume(image, container):
    assert set(container.server_process().uids()) == {1000}
    assert image.config["Volumes"] == {"/data": {}}
    assert container.run("touch", "/opt/scorekeeper/bin/scorekeeper").returncode == 1
    assert container.run("test", "-e", "/src").returncode == 1


def test_the_health_check_fails_without_the_database_or_the_server(image, container):
    form, *check = image.config["Healthcheck"]["Test"]
    assert (form, container.run(*check).returncode) == ("CMD", 0)
    (container.data_dir / "scorekeeper.db").unlink()
    assert container.run(*check).returncode == 1
    container.stop()
    assert container.run(*check).returncode == 1


def test_the_qr_code_holds_the_address_that_the_host_opened(container):
    club = Club(container)
    # Only named in a header. The connection is to loopback.
    opened = {"Host": "192.168.1.5:8000", "Cookie": Browser(container, club.key).cookie}
    picture = container.request("GET", f"/clubs/{club.id}/qr.svg", headers=opened)
    assert picture.content == qr_svg(f"http://192.168.1.5:8000/join/{club.key}")
    page = Browser(container, club.key).request("GET", f"/clubs/{club.id}/invite")
    assert "For a QR code, open" in words(page)


def test_the_manuals_command_lets_the_owner_in(container):
    club = Club(container)
    listed = container.run(*from_the_manual("clubs"), text=True).stdout
    owner = Browser(container, re.search(r"Owner: +\S+/join/(\S+)", listed)[1])
    assert "You own this club" in words(owner.request("GET", f"/clubs/{club.id}/roster"))


def test_the_manuals_backup_is_restored_on_a_new_volume(image, container, tmp_path):
    club = Club(container)
    game = club.play(G)
    assert container.run(*from_the_manual("backup")).returncode == 0

    elsewhere = Container(image, tmp_path / "new volume")
    backup = (container.data_dir / "games.db").read_bytes()
    assert elsewhere.run(*from_the_manual("restore"), input=backup).returncode == 0
    with elsewhere:
        club.transport = elsewhere
        assert club.reread(game)["players"] == game["players"]
