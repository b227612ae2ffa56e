"""Arriving and sitting down, on the smallest phone."""

from playwright.sync_api import expect

from tests.browser.checks import expect_accessible_in_both_themes, expect_no_sideways_scroll
from tests.browser.phones import button, say_who, scan
from tests.clients import Browser
from tests.table import G1, NAMES, G
from tests.web.people import seated


def at_seating(phones, club, query="", **options):
    page = phones.new(f"/join/{club.key}", **options)
    page.goto(f"/clubs/{club.id}/seating{query}")
    return page


def box(page, seat):
    return page.get_by_role("textbox", name=f"Player {seat}", exact=True)


def dealt(page, club):
    button(page, "Deal").click()
    page.wait_for_url("**/games/*")
    return seated(club.ok("GET", f"/games/{page.url.rpartition('/')[2]}"))


def test_enter_goes_to_the_next_box_and_six_names_are_six_seats(phones, club):
    page = at_seating(phones, club)
    expect(page.get_by_role("textbox", name="Player")).to_have_count(4)
    expect(button(page, "Deal")).to_be_in_viewport(ratio=1)
    box(page, 1).click()
    for seat, name in enumerate(NAMES[:6], 1):
        expect(box(page, seat)).to_be_focused()
        page.keyboard.type(name)
        page.keyboard.press("Enter")
    assert club.ok("GET", "/games")["games"] == []
    assert dealt(page, club) == NAMES[:6]


def test_without_a_script_enter_deals_nothing_and_seats_can_be_added(phones, club):
    page = at_seating(phones, club, java_script_enabled=False)
    for seat, name in enumerate(NAMES[:4], 1):
        box(page, seat).fill(name)
    box(page, 1).press("Enter")
    button(page, "Add a seat").click()
    box(page, 5).fill("Eve")
    assert dealt(page, club) == NAMES[:5]


def test_seats_are_emptied_put_in_order_and_given_to_a_guest(phones, club):
    page = at_seating(phones, club, f"?after={club.play(G)['id']}")
    button(page, "Move seat 2 up").click()
    button(page, "Empty seat 3").click()
    expect(page.get_by_role("group", name="Waiting")).to_contain_text("Cy")
    button(page, "Add a guest").click()
    assert dealt(page, club) == ["Bob", "Ann", "Player 3", "Dee"]


def test_arrivals_fill_the_seats_see_each_other_and_follow_the_deal(phones, club):
    host = at_seating(phones, club)
    guests = [phones.new(f"/join/{club.key}") for _ in range(2)]
    for phone, name in zip(guests, NAMES, strict=False):
        say_who(phone, name)
    expect(guests[0].get_by_role("listitem")).to_have_text(["Ann", "Bob"])
    expect(box(host, 2)).to_have_value("Bob")
    assert dealt(host, club) == ["Ann", "Bob"]
    for phone in guests:
        expect(phone).to_have_url(host.url)


def test_more_seats_take_in_those_who_wait(phones, club):
    game, page = club.play(G), at_seating(phones, club)
    page.get_by_text("Someone without a phone").click()
    for name in ("Eve", "Flo"):
        page.get_by_label("Their name").fill(name)
        button(page, "Add to those waiting").click()
        expect(page.get_by_label("Their name")).to_have_value("")
    page.goto(f"/clubs/{club.id}/seating?after={game['id']}")
    for _ in range(2):
        button(page, "Add a seat").click()
    assert sorted(dealt(page, club)) == NAMES[:6]


def test_the_open_seating_follows_a_rename_and_a_merge(phones, club):
    first, second = club.play(G), club.play("2 3 4 | 5 6 7", ["Ann", "Robert"])
    page = at_seating(phones, club, f"?after={second['id']}")
    button(page, "Empty seat 1").click()
    button(page, "Ann").click()
    ann, bob = (player["id"] for player in first["players"][:2])
    club.ok("PATCH", f"/players/{ann}", {"name": "Anna"})
    expect(box(page, 1)).to_have_value("Anna")
    button(page, "Empty seat 1").click()
    button(page, "Empty seat 2").click()
    button(page, "Robert").click()
    robert = second["players"][1]["id"]
    club.ok("POST", f"/players/{robert}/merge", {"into": bob}, key=club.owner_key)
    expect(box(page, 1)).to_have_value("")


def test_an_open_page_shows_the_new_code_when_the_invite_changes(phones, server, club):
    seating = at_seating(phones, club)
    invite = seating.context.new_page()
    invite.goto(f"/clubs/{club.id}/invite")
    Browser(server, club.owner_key).post(f"/clubs/{club.id}/new-invite")
    for page in (invite, seating):
        page.bring_to_front()
        expect(page.get_by_role("main")).not_to_contain_text(club.key)
        assert scan(page) == page.locator(".invitation .link").inner_text()


def test_an_icon_on_the_home_screen_is_told_how_to_get_its_club_back(phones, club):
    club.play()
    page = phones.new("/rules")
    page.add_init_script("navigator.standalone = true")
    page.goto("/")
    button(page, "Start a game").click()
    expect(page.get_by_role("main")).to_contain_text("Get the code in the browser")


def people_scenes(phones, club, **options):
    """Yields (name, page) for each page of arriving and mending, in any language."""
    host = at_seating(phones, club, **options)
    yield "seating", host
    for seat, name in enumerate(["Ann", "Bartholomew", "Cy"]):
        host.locator(f"[name=player-{seat}]").fill(name)
    host.locator("[value=guest][name=add]").click()
    yield "seating-filled", host
    host.locator("#seating > .primary").click()
    host.wait_for_url("**/games/*")
    game = host.url
    club.go_on({"id": game.rpartition("/")[2], "round": 1, "waiting_for": [1]}, G1)
    for name in ("seats", "seats/2", "seats/4"):
        host.goto(f"{game}/{name}")
        yield name.replace("/", "-"), host
    host.goto(f"/clubs/{club.id}/seating")
    host.locator("[name=player-0]").fill("Ann")
    with host.expect_navigation():
        host.locator("#seating > .primary").click()
    yield "seating-running", host

    guest = phones.new("/", **options)
    steps = [
        ("played-before", lambda: guest.locator("#start button").click()),
        ("outside", lambda: guest.goto(game)),
        ("who", lambda: guest.goto(f"/join/{club.key}")),
        (
            "doubt",
            lambda: (guest.locator("[name=name]").fill("Anna"), guest.keyboard.press("Enter")),
        ),
        ("claim", lambda: guest.locator("[value=new]").click()),
        ("lobby", lambda: guest.locator("main a.button").click()),
    ]
    for name, step in steps:
        with guest.expect_navigation():
            step()
        yield name, guest


def test_every_page_of_arriving_is_accessible(phones, club):
    for _, page in people_scenes(phones, club, locale="ru-RU", reduced_motion="reduce"):
        expect_accessible_in_both_themes(page)
        expect_no_sideways_scroll(page)
