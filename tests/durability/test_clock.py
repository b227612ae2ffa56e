"""No change of the server's clock costs a phone its club or a hand, or misdates a later game."""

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
        first, _, wrong, last = (datetime.fromisoformat(game["played_at"]) for game in dealt)
        assert first <= last <= datetime.now(UTC)
        assert first <= wrong - timedelta(seconds=seconds) <= last


@pytest.mark.parametrize(("ahead", "works"), [(timedelta(minutes=2), True), (timedelta(9), False)])
def test_a_short_code_does_not_outlive_a_clock_that_was_far_ahead(club, store, ahead, works):
    member = membership.with_key(store, club.key)
    with time_machine.travel(datetime.now(UTC) + ahead):
        code = membership.short_code(store, member)
    assert bool(membership.with_code(store, code)) == works
    assert membership.with_code(store, membership.short_code(store, member))
