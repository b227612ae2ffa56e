"""The host goes back to a backup, with the real commands. tests/js/live/ has the cases."""

import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from scorekeeper.store.file.files import DATABASE
from tests.browser.hosted import follow
from tests.browser.phones import (
    expect_alert,
    expect_saved,
    expect_stored,
    expect_tray,
    press,
    stored,
    tap,
)
from tests.clients import Club
from tests.server import ROOT
from tests.table import G1


@pytest.fixture
def server(own_server):
    return own_server


def command(server, *words):
    where = ["--data-dir", server.data_dir]
    run = [sys.executable, "-m", "scorekeeper", *words, *where]
    subprocess.run(run, cwd=ROOT, check=True, capture_output=True, timeout=60)


def restore(server, backup):
    server.stop()
    command(server, "restore", backup, "--force")
    server.start()


def test_an_open_phone_offers_the_hands_that_a_restore_has_lost(phones, server, club, tmp_path):
    game = club.play()
    phone = phones.at(club, game)
    command(server, "backup", tmp_path / "backup.db")
    tap(phone, G1)
    expect_saved(phone)
    restore(server, tmp_path / "backup.db")
    expect_alert(phone, "The server has lost 4 hands that this phone still has.")
    expect(phone.get_by_role("listitem")).to_contain_text("Ann, Bob, Cy and Dee Round 2 of 3")
    assert stored(club, game) == ""
    press(phone, "Send again")
    expect_stored(club, game, G1)


def test_a_closed_phone_that_a_copied_backup_lacks_joins_again_and_offers_its_game(
    phones, server, club, tmp_path
):
    command(server, "backup", tmp_path / "backup.db")
    game = club.play()
    phone = phones.at(club, game)
    tap(phone, "2S 3S 4S")
    expect_saved(phone)
    phone.goto("about:blank")
    server.stop()
    for part in server.data_dir.glob(f"{DATABASE}*"):
        part.unlink()
    shutil.copy(tmp_path / "backup.db", server.data_dir / DATABASE)
    server.start()
    phone.goto(f"/games/{game['id']}")
    expect(phone.get_by_role("link", name="Join again to send them")).to_be_visible()
    phone.goto(f"/join/{club.key}")
    phone.goto("/rules")
    follow(phone, "The server has lost 1 hand")
    press(phone, "Send again")
    expect_tray(phone, "Bob’s cards")
    expect_saved(phone)
    assert stored(club, game) == "2S 3S 4S"


def test_the_games_of_a_club_that_the_backup_lacks_can_be_saved(phones, server, club, tmp_path):
    command(server, "backup", tmp_path / "backup.db")
    later = Club(server)
    phone = phones.at(later, later.play())
    tap(phone, G1)
    expect_saved(phone)
    restore(server, tmp_path / "backup.db")
    with phone.expect_download() as download:
        phone.get_by_role("button", name="Save as a score sheet").click()
    saved = download.value.path().read_text("utf-8-sig")
    assert all(hand in saved for hand in G1.split(" | "))
