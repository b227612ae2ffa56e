"""A table plays on after the server's clock was a year ahead for one game."""

import pytest
from playwright.sync_api import expect

from tests.browser.phones import expect_saved, press, tap
from tests.durability.test_clock import DAY, ServerWithClock
from tests.table import NAMES, G


@pytest.fixture
def server(tmp_path):
    with ServerWithClock(tmp_path / "served") as running:
        yield running


@pytest.mark.parametrize("games_before", [0, 1])
def test_play_again_deals_the_same_people_tonight(phones, server, club, games_before):
    for _ in range(games_before):
        club.play(G)
    server.reboot(365 * DAY)
    ahead = club.play(G)
    phone = phones.at(club, ahead)
    expect(phone.get_by_text("A clock is wrong.")).to_be_visible()
    server.reboot(0)
    expect(phone.get_by_text("A clock is wrong.")).to_be_hidden(timeout=20_000)
    press(phone, "Play again")
    tap(phone, "2S 3S 4S")
    expect_saved(phone)
    _, dealt, *_ = club.ok("GET", "/games")["games"]
    assert [player["name"] for player in dealt["players"]] == NAMES[:4]
    assert dealt["played_at"] < ahead["played_at"] and dealt["waiting_for"] == [2, 3, 4]
