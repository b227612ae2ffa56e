"""The first two games of some simulated evenings, in Chromium through a relay that fails."""

import json
import random
import time
from contextlib import suppress

import pytest
from playwright.sync_api import TimeoutError as Missed

from tests.browser.phones import BOUNCE_SECONDS, button, expect_saved, key, next_round
from tests.node import node
from tests.server import eventually
from tests.table import NAMES

GLANCE = """() => ({
    mode: document.body.dataset.mode,
    heading: document.querySelector("#heading").textContent,
    whose: document.querySelector("#whose")?.textContent,
    tray: document.querySelectorAll("#slots .card").length,
    filled: [...document.querySelectorAll(".seat")].map((seat) => !!seat.querySelector(".cards")),
})"""


class Table:
    def __init__(self, plan, wifi, luck):
        self.plan, self.wifi, self.luck = plan, wifi, luck

    def enter(self, page, game, number, seat, cards):
        """Taps towards the hand until it is in. A screen that lags is waited for."""
        give_up = time.monotonic() + 60
        while time.monotonic() < give_up:
            screen = page.evaluate(GLANCE)
            # The screen may change between the glance and the tap.
            with suppress(Missed):
                if self.tap_towards(page, screen, game, number, seat, cards):
                    return
        pytest.fail(f"Game {game}, round {number}, seat {seat} is out of reach of {screen}")

    def tap_towards(self, page, screen, game, number, seat, cards):
        name, mode = NAMES[seat - 1], screen["mode"]
        title = "Final" if number == self.plan["size"] - 1 else f"Round {number} "
        is_this_game = f"{NAMES[game]} deals" in screen["heading"]
        is_this_round = is_this_game and screen["heading"].startswith(title)
        is_filled = is_this_round and screen["filled"] and screen["filled"][seat - 1]
        if mode == "entering" and is_this_round and screen["whose"] == f"{name}’s cards":
            card = cards[screen["tray"]]
            is_last = screen["tray"] == 2
            self.tap(key(page, card), may_bounce=is_last or card[-1] in "SHDC")
            return is_last
        if mode == "result":
            self.tap(next_round(page))
        elif is_filled:
            return True
        elif is_this_round and mode in ("entering", "waiting"):
            self.tap(page.locator(f"#seat-{seat}"))
        elif game and not is_this_game and button(page, "Play again").is_visible():
            self.tap(button(page, "Play again"))
        else:
            self.wifi.mend()
            page.wait_for_timeout(200)
        return False

    def tap(self, control, may_bounce=True):
        bounces = may_bounce and self.luck.random() < 0.25
        control.click(click_count=1 + bounces, timeout=2000)
        time.sleep(BOUNCE_SECONDS)

    def make_trouble(self, page):
        wifi = self.wifi
        fault = self.luck.choice([wifi.cut, wifi.silence, wifi.lose_replies, wifi.mend, None])
        wifi.delay = self.luck.choice([0, 0.4])
        if fault:
            return fault()
        wifi.mend()
        return page.reload()


def ranks_of(cards):
    return sorted(card.rstrip("SHDC") for card in cards)


def as_stored(club, game_id):
    played = club.reread({"id": game_id})["rounds"]
    return [
        ({str(hand["seat"]): ranks_of(hand["cards"]) for hand in each["hands"]}, each["eaten"])
        for each in played
    ]


def as_played(rounds):
    return [
        ({seat: ranks_of(cards) for seat, cards in each["hands"].items()}, each["eaten"])
        for each in rounds
    ]


def until_the_last_hand(entries):
    """Without a second entry of the round's last hand, which its result would cover up."""
    seats = [entry["seat"] for entry in entries]
    return entries[: seats.index(seats[-1]) + 1]


# One, two and four phones, with neither jokers nor ties.
@pytest.mark.parametrize("seed", [22, 36, 3])
def test_an_evening_on_bad_wifi_is_stored_as_it_was_played(far_phones, wifi, club, seed):
    plan = json.loads(node("tests/js/simulation/plan.js", seed))
    first = club.play(players=NAMES[: plan["size"]], **plan["rules"])
    pages = [
        far_phones.of(NAMES[seat - 1], club, first) if seat else far_phones.at(club, first)
        for seat in plan["phones"]
    ]
    table = Table(plan, wifi, random.Random(seed))
    games = plan["games"][:2]
    for game, rounds in enumerate(games):
        for number, played in enumerate(rounds, 1):
            for entry in until_the_last_hand(played["entries"]):
                page = pages[entry["phone"]]
                table.make_trouble(page)
                table.enter(page, game, number, entry["seat"], entry["cards"])

    wifi.mend()
    for page in pages:
        expect_saved(page)
        eventually(lambda page=page: page.evaluate(GLANCE)["mode"] == "over", seconds=30)
    (last,) = {page.url.rpartition("/")[2] for page in pages}
    assert [as_stored(club, first["id"]), as_stored(club, last)] == list(map(as_played, games))
    assert len(club.ok("GET", "/games")["games"]) == 2
