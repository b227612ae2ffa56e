"""The end of a round, of a game and of the night."""

from playwright.sync_api import expect

from tests.browser.scenes import EIGHT_1, MAIN_BUTTON, TIE, Walker, tap_codes
from tests.table import G1, G2, NAMES, G

HIGH_CARD = "2S 3S 4S | 3H 5H 6H | 4D 5D 6D | 2C 3C 10C"
FOUR_TIED = "8S 9S KS | 8H 9H KH | 8D 9D KD | 8C 9C KC | 2 2 2 | 3 3 3 | 4 4 4 | 5 5 5"
THREE_HANDS, LAST_HAND = G1.rsplit(" | ", 1)


def first_seat_wins(players):
    """A whole game, by ranks alone: the higher the seat, the sooner it is eaten."""
    hands = [f"{rank} {rank} {rank}" for rank in range(2, players + 2)]
    return " / ".join(" | ".join(hands[:left]) for left in range(players, 1, -1))


def walk(phones, club, names=NAMES, **options):
    phone = Walker(phones, club, names, **options)
    page, at, touch, showing = phone.page, phone.at, phone.touch, phone.showing

    def score_sheet():
        touch(".menu > summary")
        touch("#correct")
        return showing("cards")

    def end_the_night(ended=True):
        club.ok("PATCH", "/nights/tonight", {"ended": ended})
        expect(page.locator(".taken")).to_have_count(int(ended))

    at(G1 + " / 2H 6S 7S | 3D 8H 9H")
    tap_codes(page, "10D JD QD")
    yield "result", showing("result")
    at(HIGH_CARD.removesuffix("2C 3C 10C"))
    tap_codes(page, "2C 3C 10C")
    yield "high-card", showing("result")
    at(G1 + " / 2H 6S 7S | 3D 8H 9H")
    tap_codes(page, "2D 6D 10D")
    yield "high-card-before-final", showing("result")
    at(TIE)
    yield "tie", showing("tied")
    touch(".actions .own")
    yield "tie-settled", showing("result")
    game = at(G2)
    club.ok("PATCH", game, {"abandoned": True})
    yield "abandoned", showing("over")
    at(G)
    yield "win", showing("over")
    yield "cards", score_sheet()
    touch(MAIN_BUTTON)
    touch("#heading a")
    yield "tonight", showing("night")
    touch(MAIN_BUTTON)

    for first in (1, 1, 2, 0):
        club.play(G, names[first:4] + names[:first])
    club.ok("PATCH", "/nights/tonight", {"target": 3})
    at(G)
    expect(page.locator(".podium")).to_be_visible()
    yield "podium", page
    club.ok("PATCH", "/nights/tonight", {"target": 10})
    end_the_night(False)

    at(EIGHT_1.removesuffix("AC KC QC"), players=8)
    tap_codes(page, "AC KC QC")
    yield "eight-result", showing("result")
    at(first_seat_wins(8), players=8)
    yield "eight-win", showing("over")
    yield "eight-cards", score_sheet()
    touch(MAIN_BUTTON)
    touch("#heading a")
    yield "eight-tonight", showing("night")
    touch(MAIN_BUTTON)
    end_the_night()
    yield "eight-podium", page
    end_the_night(False)

    game = at(THREE_HANDS)
    club.ok("PATCH", game, {"left": [4]})
    yield "went-home", showing("result")

    game = club.play(THREE_HANDS, names[:4])
    loser = phones.of(names[3], club, game, **options)
    club.go_on(game, LAST_HAND)
    expect(loser.locator(".to-me")).to_be_visible()
    yield "my-bite", loser
    club.play(G, names[3::-1])
    expect(loser.locator(".win + .to-me")).to_be_visible()
    yield "my-win", loser

    at(FOUR_TIED, players=8)
    yield "eight-tie", showing("tied")
