"""A watcher's page follows the game, and ends with the invite."""

from contextlib import ExitStack

from playwright.sync_api import expect

from scorekeeper.cli.serving import STREAMS
from scorekeeper.web.sync.streams import WATCHERS_SHARE
from tests.browser.phones import Phones, button, expect_status
from tests.browser.scenes.watch import watch_path
from tests.clients import Browser, Club
from tests.server import listening
from tests.table import G1


def test_a_watcher_follows_the_night_until_the_invite_changes(phones, club, server):
    game = club.play()
    watcher = phones.new(watch_path(club))
    expect(watcher.locator("body[data-scene]")).to_be_attached()
    club.go_on(game, G1)
    expect_status(watcher, "Dee is eaten")
    expect(watcher.get_by_role("img", name="QR code")).to_have_count(0)

    watcher.get_by_role("link", name="History").click()
    watcher.get_by_role("link", name="Watch live").click()
    expect(watcher.locator("body[data-scene]")).to_be_attached()

    Browser(server, club.owner_key).post(f"/clubs/{club.id}/new-invite")
    expect(watcher.get_by_role("heading", name="This watch link has ended")).to_be_visible()


def test_a_watcher_with_no_stream_still_follows_the_game(chromium, own_server):
    club = Club(own_server)
    game = club.play()
    with ExitStack() as streams, Phones(chromium, own_server) as phones:
        for _ in range(int(STREAMS * WATCHERS_SHARE)):
            streams.enter_context(listening(club, game))
        watcher = phones.new("about:blank")
        with watcher.expect_response("**/events?*") as first:
            watcher.goto(watch_path(club))
        first.value.finished()
        club.go_on(game, G1)
        expect_status(watcher, "Dee is eaten")


def test_the_link_is_copied_even_on_plain_http(phones, club):
    page = phones.new(f"/join/{club.key}")
    page.goto(f"/clubs/{club.id}/watch-link")
    page.evaluate("addEventListener('copy', () => (window.copied = String(getSelection())))")
    button(page, "Copy the link").click()
    expect(page.get_by_role("status")).to_contain_text("Copied")
    assert page.evaluate("copied").strip() == phones.origin + watch_path(club)


def test_the_link_goes_to_the_share_sheet_where_there_is_one(phones, club):
    page = phones.new(f"/join/{club.key}")
    page.add_init_script("navigator.share = async ({ url }) => { window.shared = url }")
    page.goto(f"/clubs/{club.id}/watch-link")
    button(page, "Share the link").click()
    assert page.evaluate("shared") == phones.origin + watch_path(club)
