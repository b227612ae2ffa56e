"""No change of the server's clock costs a phone its club or a hand, or reorders the games."""

import sys
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from scorekeeper.services.club import membership
from tests.clients import Browser, Club
from tests.server import Server
from tests.table import G

DAY = 24 * 60 * 60


class ServerWithClock(Server):
    seconds_off = 0

    def command(self):
        arguments = super().command()[3:]
        module = "tests.durability.wrong_clock"
        return [sys.executable, "-m", module, str(self.seconds_off), *arguments]

    def reboot(self, seconds_off):
        self.stop()
        self.seconds_off = seconds_off
        self.start()


@pytest.mark.parametrize("seconds", [-120, -20 * 365 * DAY, 500 * DAY])
def test_a_reboot_with_a_wrong_clock_and_another_with_the_right_one(tmp_path, seconds):
    with ServerWithClock(tmp_path / "data") as server:
        club = Club(server)
        owner = Browser(server, club.owner_key)
        dealt = [club.play(G), club.play()]
        running = dealt[-1]

        for seat, (off, cards) in enumerate([(seconds, "2S 3S 4S"), (0, "3H 5H 6H")], 1):
            queued = {f"hand-1-{seat}": cards, "seen": 1}
            server.reboot(off)
            assert owner.post(f"/games/{running['id']}/hands", queued).status_code == 303
            assert owner.post(f"/clubs/{club.id}/owner-link").status_code == 200
            # The cookie is signed anew, by this clock.
            assert "Set-Cookie" in owner.request("GET", f"/join/{club.key}").headers
            dealt.append(club.play(G))

        assert club.reread(running)["waiting_for"] == [3, 4]
        listed = club.ok("GET", "/games")["games"]
        assert [game["id"] for game in listed] == [game["id"] for game in reversed(dealt)]
        assert "The clock is behind" in server.log.read_text()


def test_dates_follow_the_clock_again_once_it_has_caught_up(club):
    dates = []
    for hour in (20, 19, 21):
        with time_machine.travel(datetime(2026, 3, 6, hour, tzinfo=UTC), tick=False):
            dates.append(club.play()["played_at"])
    assert dates == ["2026-03-06T20:00:00Z", "2026-03-06T20:00:00Z", "2026-03-06T21:00:00Z"]


def test_a_game_that_a_person_dated_ahead_does_not_move_later_games(club):
    with time_machine.travel(datetime(2026, 3, 6, 20, tzinfo=UTC), tick=False):
        club.ok("POST", "/games", {"players": ["Ann", "Bob"], "played_at": "2026-03-07T19:00:00Z"})
        assert club.play()["played_at"] == "2026-03-06T20:00:00Z"


def test_correcting_the_date_of_a_clock_that_was_ahead_frees_later_games(club):
    with time_machine.travel(datetime(2036, 3, 6, 19, tzinfo=UTC), tick=False):
        wrong = club.play()
    with time_machine.travel(datetime(2026, 3, 6, 20, tzinfo=UTC), tick=False):
        assert club.play()["played_at"] == wrong["played_at"]
        club.ok("PATCH", f"/games/{wrong['id']}", {"played_at": "2026-03-06T19:00:00Z"})
        assert club.play()["played_at"] == "2026-03-06T20:00:00Z"


@pytest.mark.parametrize(("ahead", "works"), [(timedelta(minutes=2), True), (timedelta(9), False)])
def test_a_short_code_does_not_outlive_a_clock_that_was_far_ahead(club, store, ahead, works):
    member = membership.with_key(store, club.key)
    with time_machine.travel(datetime.now(UTC) + ahead):
        code = membership.short_code(store, member)
    assert bool(membership.with_code(store, code)) == works
    assert membership.with_code(store, membership.short_code(store, member))
