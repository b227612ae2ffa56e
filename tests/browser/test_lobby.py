"""Arriving and sitting down, on the smallest phone."""

from playwright.sync_api import expect

from tests.browser.phones import (
    box,
    button,
    by_keyboard,
    expect_mode,
    expect_tray,
    hit,
    holding,
    press,
    say_who,
    scan,
    wait_for_script,
)
from tests.clients import Browser
from tests.table import NAMES, G
from tests.web.people import seated


def in_lobby(phones, club):
    page = phones.new(f"/join/{club.key}")
    page.goto(f"/clubs/{club.id}/seating")
    wait_for_script(page)
    return page


def dealt(page, club):
    page.wait_for_url("**/games/*")
    return club.ok("GET", f"/games/{page.url.rpartition('/')[2]}")


def test_the_keyboard_alone_fills_the_lobby_sets_the_rules_and_starts(phones, club):
    page = in_lobby(phones, club)
    expect(page.get_by_role("textbox", name="Player")).to_have_count(4)
    by_keyboard(box(page, 1), press=None)
    for seat, name in enumerate(NAMES[:6], 1):
        expect(box(page, seat)).to_be_focused()
        page.keyboard.type(f"{name}\n")
    expect(box(page, 7)).to_be_focused()
    page.keyboard.press("Enter")
    expect(button(page, "Start game")).to_be_focused()
    by_keyboard(button(page, "Move seat 2 up"), button(page, "Empty seat 3"))
    by_keyboard(button(page, "Add a guest"), button(page, "No jokers · Change"))
    by_keyboard(page.get_by_label("Jokers"), press="Space")
    by_keyboard(button(page, "Done"))
    assert club.ok("GET", "/games")["games"] == []
    by_keyboard(button(page, "Start game"))
    game = dealt(page, club)
    assert seated(game) == ["Bob", "Ann", "Dee", "Eve", "Flo", "Player 6"]
    assert game["rules"]["jokers"]
    assert page.evaluate("document.activeElement !== document.body")


def test_enter_passes_over_a_box_that_holds_a_name(phones, club):
    page = in_lobby(phones, club)
    box(page, 2).fill("Bob")
    box(page, 1).fill("Ann")
    page.keyboard.press("Enter")
    expect(box(page, 3)).to_be_focused()


def test_what_is_typed_before_the_script_arrives_is_kept(phones, club):
    def type_around_the_script(path, type_first, rest):
        page = phones.new(f"/join/{club.key}")
        with holding(page, "**/pages/live.js") as held:
            page.goto(f"/clubs/{club.id}/{path}", wait_until="commit")
        type_first(page)
        expect(page.locator("body[data-mode]")).to_have_count(0)
        held[0].continue_()
        wait_for_script(page)
        page.keyboard.type(rest)
        return page

    def seats(page):
        box(page, 1).fill("Ann")
        page.get_by_label("Jokers").check()
        page.get_by_text("More players").click()
        box(page, 6).press_sequentially("Bo")

    host = type_around_the_script("seating", seats, "b")
    guest = type_around_the_script(
        "who", lambda page: page.get_by_label("Your name").press_sequentially("C"), "y\n"
    )
    expect(box(host, 2)).to_have_value("Cy")
    press(host, "Start game")
    game = dealt(host, club)
    assert (seated(game), game["rules"]["jokers"]) == (["Ann", "Cy", "Bob"], True)
    expect_tray(guest, "Cy’s cards")


def test_seats_that_the_server_sent_back_with_a_question_are_kept(phones, club):
    page = phones.new(f"/join/{club.key}")
    page.route("**/pages/live.js", lambda route: route.abort(), times=1)
    page.goto(f"/clubs/{club.id}/seating")
    for seat in (1, 2):
        box(page, seat).fill("Sam")
    button(page, "Start game").click()
    expect_mode(page, "lobby")
    for seat, name in enumerate(["Sam", "Sam", "", ""], 1):
        expect(box(page, seat)).to_have_value(name)
    expect(page.get_by_role("textbox")).to_have_count(4)


def test_it_opens_with_the_last_nights_players_and_the_regulars_in_view(phones, club):
    for day, names in ((1, NAMES[3:7]), (8, NAMES[:4])):
        past = club.ok("POST", "/games", {"players": names, "played_at": f"2024-03-0{day}T20:00"})
        club.go_on(past, G)
    page = in_lobby(phones, club)
    # Only a server that no phone can reach has this warning, as the tests' does.
    page.locator(".invitation > .hint").evaluate("warning => warning.remove()")
    for part in (page.locator(".qr"), box(page, 5), button(page, "Gus")):
        expect(part).to_be_in_viewport(ratio=1)
    press(page, "Empty seat 2", "Flo", "Start game")
    assert seated(dealt(page, club)) == ["Ann", "Cy", "Dee", "Flo"]


def test_an_arrival_takes_neither_the_box_nor_the_focus_of_a_host_who_is_typing(phones, club):
    host, guest = in_lobby(phones, club), phones.new(f"/join/{club.key}")
    hit(box(host, 1))
    say_who(guest, "Bob")
    expect(box(host, 2)).to_have_value("Bob")
    host.keyboard.type("Ann")
    press(host, "Start game")
    assert seated(dealt(host, club)) == ["Ann", "Bob"]
    expect(guest).to_have_url(host.url)


def test_the_qr_code_and_the_short_code_follow_a_new_invite(phones, server, club):
    lobby, invite = in_lobby(phones, club), in_lobby(phones, club)
    hit(invite.get_by_label("Show the QR code"))
    expect_mode(invite, "invite")
    old = lobby.locator(".code").inner_text()
    Browser(server, club.owner_key).post(f"/clubs/{club.id}/new-invite")
    for page in (lobby, invite):
        expect(page.locator(".code")).not_to_have_text(old)
        link = page.locator(".link", has_text="/join/").text_content()
        assert scan(page) == link and club.key not in link


def test_the_short_code_is_renewed_in_time_or_else_taken_down(phones, club):
    page = in_lobby(phones, club)
    page.clock.install()
    page.reload()
    wait_for_script(page)
    fresh = {"html": '<span class="code">NEW ONE</span>'}
    page.route("**/invite", lambda route: route.fulfill(json=fresh))
    page.clock.fast_forward("06:00")
    expect(page.locator(".code")).to_have_text("NEW ONE")
    # The server answers no more, and is asked again every few seconds.
    page.route("**/invite", lambda route: route.abort())
    for wait in ("05:10", "03:00", "03:00"):
        with page.expect_event("requestfailed", lambda request: request.url.endswith("/invite")):
            page.clock.fast_forward(wait)
    expect(page.locator(".code")).to_have_count(0)


def test_a_face_picked_by_keyboard_shows_in_the_lobby_and_then_at_the_table(phones, club):
    host, guest = in_lobby(phones, club), phones.new(f"/join/{club.key}")
    box(host, 1).fill("Ann")
    typed = host.locator(".boxes .face").get_attribute("data-creature")
    say_who(guest, "Bob")
    by_keyboard(button(guest, "Pick another creature"), button(guest, "Shrimp"))
    expect(button(guest, "Shrimp")).to_be_focused()
    expect(host.locator(".boxes .face").last).to_have_attribute("data-creature", "🦐")
    guest.keyboard.press("Escape")
    expect_mode(guest, "arrived")
    press(host, "Start game")
    assert [each["creature"] for each in dealt(host, club)["players"]] == [typed, "🦐"]
