"""An evening of six people at four seats."""

from collections import Counter

from playwright.sync_api import expect

from tests.browser.phones import button, expect_status, expect_tray, say_who, scan, tap
from tests.table import NAMES, G

LOW_TO_HIGH = [
    ["2S 3S 4S", "2H 3H 5H", "2D 3D 6D", "AS AH AD"],
    ["5S 6S 7S", "6H 7H 8H", "KS KH KD"],
    ["8S 9S 4H", "QS QH QD"],
]


def seated(page):
    expect(page.get_by_role("heading", name="Round 1 of 3")).to_be_visible()
    return page.locator(".seat bdi").all_inner_texts()


def play(page, winner):
    """One phone enters a game that the winner takes, and the others leave from the last seat."""
    names = seated(page)
    order = sorted(names, key=lambda name: name != winner)
    for hands in LOW_TO_HIGH:
        for name, cards in zip(order, hands, strict=False):
            page.locator(f"#seat-{names.index(name) + 1}").click()
            expect_tray(page, f"{name}’s cards")
            tap(page, cards)
        expect_status(page, f"{order[len(hands) - 1]} is eaten" if len(hands) > 2 else "wins")
    return order


def test_a_night_with_a_rotation_a_rename_and_a_correction(phones):
    host = phones.new()
    button(host, "Start a game").click()
    invite, club = scan(host), host.url.removesuffix("/seating")
    guests = {name: phones.new(invite) for name in NAMES[:5]}
    for name, phone in guests.items():
        say_who(phone, name)
    host.get_by_text("Someone without a phone").click()
    host.get_by_label("Their name").fill("Flo")
    button(host, "Add to those waiting").click()
    expect(host.get_by_role("group", name="Waiting")).to_contain_text("Eve×Flo")
    tv = host.context.new_page()
    tv.goto(f"{club}/tv")
    button(host, "Deal").click()

    games, dealers = [], []

    def play_on(winner):
        names = seated(host)
        dealers.append(names.index(host.locator("#heading small").inner_text().split()[-2]))
        games.append(play(host, winner))
        for screen in (tv, *guests.values()):
            expect_status(screen, f"{winner} wins")

    play_on("Bob")
    expect(host.get_by_text("Waiting: Eve, Flo")).to_be_visible()
    host.get_by_role("link", name="Change seats").click()
    button(host, "Deal").click()
    assert seated(host) == ["Ann", "Bob", "Flo", "Eve"]
    expect_tray(guests["Eve"], "Eve’s cards")
    play_on("Flo")

    button(guests["Cy"], "Play again").click()
    play_on("Bob")
    host.locator("#hand-3-2").click()
    tap(host, "AC KC QC")
    button(host, "Make the change").click()
    expect_status(tv, "Ann wins")
    games[-1][:2] = ["Ann", "Bob"]

    roster = guests["Bob"].context.new_page()
    roster.goto(f"{club}/roster")
    roster.get_by_role("link", name="Edit Bob").click()
    roster.get_by_label("Name", exact=True).fill("Robert")
    button(roster, "Rename").click()
    roster.close()
    expect(tv.locator("#seat-2")).to_contain_text("Robert")
    games = [["Robert" if name == "Bob" else name for name in game] for game in games]

    host.get_by_role("link", name="Change seats").click()
    button(host, "Deal").click()
    assert sorted(seated(host)) == ["Cy", "Dee", "Eve", "Flo"]
    play_on("Flo")

    assert dealers == [(dealers[0] + number) % 4 for number in range(4)]
    wins = Counter(game[0] for game in games)
    host.goto(f"{club}/standings?period=tonight")
    rows = host.locator(".standings li").all()
    shown = {
        row.locator("bdi").inner_text(): int(row.locator("strong").inner_text()) for row in rows
    }
    assert shown == {name: wins[name] for game in games for name in game}


def test_open_pages_that_offer_names_follow_a_rename_and_a_merge(phones, club):
    first, second = club.play(G), club.play("2 3 4 | 5 6 7", ["Ann", "Robert"])
    seating, who = phones.at(club, second), phones.at(club, second)
    seating.get_by_role("link", name="Change seats").click()
    who.goto(f"/clubs/{club.id}/who")
    ann, bob = (player["id"] for player in first["players"][:2])
    seating.get_by_role("textbox", name="Player 1").fill("Ann")
    seating.get_by_role("textbox", name="Player 2").fill("Robert")
    club.ok("PATCH", f"/players/{ann}", {"name": "Anna"})
    robert = second["players"][1]["id"]
    club.ok("POST", f"/players/{robert}/merge", {"into": bob}, key=club.owner_key)
    expect(who.locator("#known button")).to_have_text(["Anna", "Bob", "Cy", "Dee"])
    expect(seating.get_by_role("textbox", name="Player 1")).to_have_value("Anna")
    expect(seating.get_by_role("textbox", name="Player 2")).to_have_value("")


def test_latecomers_are_told_that_they_wait_and_more_seats_take_them_in(phones, club):
    game = club.play()
    for name in ("Eve", "Flo"):
        phone = phones.at(club, game)
        phone.get_by_role("link", name="Someone else’s").click()
        say_who(phone, name)
        expect(phone.locator("#hint")).to_have_text("You are waiting for a seat")
    club.go_on(game, G)
    change = phone.get_by_role("link", name="Change seats")
    expect(change).to_be_in_viewport(ratio=1)
    change.click()
    phone.get_by_role("radio", name="6").check()
    phone.get_by_role("radio", name="4").check()
    # Someone from a seat that is now hidden must not end up in two.
    moved = phone.locator(".seat-list input").nth(4).input_value()
    phone.get_by_role("textbox", name="Player 1").fill(moved)
    phone.get_by_role("radio", name="6").check()
    button(phone, "Deal").click()
    expect(phone.locator(".seat")).to_have_count(6)
    assert sorted(phone.locator(".seat bdi").all_inner_texts()) == NAMES[:6]
