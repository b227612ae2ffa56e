"""An evening behind the manual's nginx, with the app under a path of a larger site."""

from playwright.sync_api import expect

from tests.browser.hosted import Hosted, fill_seats, follow, wait_until_kept
from tests.browser.phones import (
    button,
    expect_saved,
    expect_status,
    press,
    say_who,
    scan,
    start_a_club,
    tap,
)

PATH = "/cards"


def test_the_whole_app_works_under_a_path(tmp_path, chromium):
    with Hosted(tmp_path, chromium, PATH) as hosted:
        host = hosted.phones.new(f"{PATH}/")
        start_a_club(host)
        invite = scan(host)
        assert invite.startswith(f"{hosted.origin}{PATH}/join/")
        guest = hosted.phones.new(invite)
        say_who(guest, "Bob")
        expect(host.get_by_role("textbox", name="Player 1", exact=True)).to_have_value("Bob")
        fill_seats(host, "Bob", "Ann")
        press(host, "Start game")
        expect(button(guest, "2 of spades")).to_be_visible()
        tap(guest, "8C 9C KC")
        tap(host, "2S 3S 4S")
        expect_status(guest, "Ann wins")

        wait_until_kept(host)
        guest.close()
        with hosted.app_stopped():
            host.reload()
            press(host, "Play again")
            host.locator("#seat-1").click()
            tap(host, "2D 3D 4D | 8H 9H KH")
            expect_status(host, "Bob wins")
        expect_saved(host)
        host.goto(f"{PATH}/")
        follow(host, "Standings")
        expect(host.locator("main")).to_contain_text("2 games")

    asked = [line.split()[6] for line in (tmp_path / "scorekeeper.log").read_text().splitlines()]
    assert {path for path in asked if not path.startswith(f"{PATH}/")} <= {"/healthz"}
    key = invite.rpartition("/")[2]
    assert [log.name for log in tmp_path.glob("*.log") if key in log.read_text()] == []
