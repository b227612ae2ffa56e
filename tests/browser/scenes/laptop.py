"""The live page on a wide screen, while every player has a phone."""

from tests.browser.phones import expect_mode, expect_saved, wait_for_script
from tests.browser.scenes import EIGHT, tap_codes
from tests.clients import Browser
from tests.table import G2, NAMES

LAPTOP = (1280, 720)


def give_phones(club, players):
    for player in players:
        browser = Browser(club.transport, club.key)
        browser.post(f"/clubs/{club.id}/who", {"player": player["id"]})


def open_game(page, game):
    page.goto(f"/games/{game['id']}")
    wait_for_script(page)
    return page


def walk(phones, club, names=NAMES, **options):
    options = {"size": LAPTOP} | options
    game = club.play("2S 3S 4S", names[:4])
    give_phones(club, game["players"])
    laptop = phones.at(club, game, **options)
    yield "laptop", laptop
    for scene, sheet, players in (("laptop-final", G2, 4), ("laptop-eight", EIGHT, 8)):
        laptop.goto("about:blank")
        game = club.play(sheet, names[:players])
        give_phones(club, game["players"][4:])
        open_game(laptop, game)
        if sheet == G2:
            laptop.locator(".big-seat small").first.get_by_text("%").wait_for()
        yield scene, laptop
    laptop.locator("#seat-3").click()
    expect_mode(laptop, "entering")
    tap_codes(laptop, "10D JD QD")
    expect_mode(laptop, "waiting")
    expect_saved(laptop)
    yield "laptop-entered", laptop
