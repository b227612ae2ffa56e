"""An evening of six people at four seats."""

from collections import Counter

from playwright.sync_api import expect

from tests.browser.phones import (
    button,
    correct,
    expect_status,
    expect_tray,
    hit,
    next_round,
    press,
    say_who,
    scan,
    seat,
    start_a_club,
    tap,
)
from tests.table import NAMES

LOW_TO_HIGH = [
    ["2S 3S 4S", "2H 3H 5H", "2D 3D 6D", "AS AH AD"],
    ["5S 6S 7S", "6H 7H 8H", "KS KH KD"],
    ["8S 9S 4H", "QS QH QD"],
]


def seated(page):
    expect(page.get_by_role("heading", name="Round 1 of 3")).to_be_visible()
    expect(page.locator(".seat")).to_have_count(4)
    return page.locator(".seat bdi").all_inner_texts()


def play(page, winner):
    """One phone enters a game that the winner takes, and the others leave from the last seat."""
    names = seated(page)
    order = sorted(names, key=lambda name: name != winner)
    for number, hands in enumerate(LOW_TO_HIGH):
        if number:
            hit(next_round(page))
        for name, cards in zip(order, hands, strict=False):
            hit(seat(page, name))
            expect_tray(page, f"{name}’s cards")
            tap(page, cards)
        expect_status(page, f"{order[len(hands) - 1]} is eaten" if len(hands) > 2 else "wins")
    return order


def test_a_night_with_a_rotation_a_rename_and_a_correction(phones):
    host = phones.new()
    start_a_club(host)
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
    hit(host.get_by_role("link", name="Change seats"))
    button(host, "Deal").click()
    assert seated(host) == ["Ann", "Bob", "Flo", "Eve"]
    expect_tray(guests["Eve"], "Eve’s cards")
    play_on("Flo")

    button(guests["Cy"], "Same seats").click()
    play_on("Bob")
    correct(host, 3, 2)
    tap(host, "AC KC QC")
    press(host, "Make the change")
    expect_status(tv, "Ann wins")
    games[-1][:2] = ["Ann", "Bob"]

    roster = guests["Bob"].context.new_page()
    roster.goto(f"{club}/roster")
    roster.get_by_role("link", name="Edit Bob").click()
    roster.get_by_label("Name", exact=True).fill("Robert")
    button(roster, "Rename").click()
    # Closing a page while it navigates can hang Chromium's driver for good.
    expect(roster.get_by_role("link", name="Edit Robert")).to_be_visible()
    roster.close()
    expect(tv.locator("main")).to_contain_text("Robert")
    games = [["Robert" if name == "Bob" else name for name in game] for game in games]

    hit(host.get_by_role("link", name="Change seats"))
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
