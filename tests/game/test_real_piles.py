"""Moves real piles of cards as the dealer is told to, and enters whatever is laid."""

import random

import pytest

from scorekeeper.game import referee
from scorekeeper.game.cards import RANKS, SUITS
from scorekeeper.game.dealing import stock
from scorekeeper.game.rules import PLAYERS, Deal, Status, deals_for
from tests.table import correct, play


def deal_round(rng, deal, deck, piles, seats):
    held, laid = piles["held"], piles["laid"]
    if deal is Deal.RESHUFFLE or not held:
        piles["stock"] = list(deck)
        held.clear()
    elif len(seats) == 2:
        if deal is Deal.FRESH:
            piles["stock"] += [card for seat in laid if seat not in seats for card in laid[seat]]
        else:
            piles["stock"] += [card for seat in seats for card in held[seat]]
        if deal is Deal.FINALISTS:
            piles["stock"] += [card for seat in seats for card in laid[seat]]
        held.clear()
    elif deal is Deal.FRESH:
        held.clear()
    rng.shuffle(piles["stock"])
    for seat in seats:
        hand = held.setdefault(seat, [])
        hand += [piles["stock"].pop() for _ in range(6 - len(hand))]
        rng.shuffle(hand)


def as_typed(rng, card):
    if card == "JOKER":
        return f"JOKER={rng.randint(1, 15)}"
    return card if rng.random() < 0.7 else card[:-1]


@pytest.mark.parametrize(
    ("players", "deal"), [(players, deal) for players in PLAYERS for deal in deals_for(players)]
)
def test_no_real_game_is_refused(players, deal):
    rng = random.Random(f"{players} {deal}")
    for _ in range(240 // players):
        jokers = rng.random() < 0.5
        deck = [rank + suit for rank in RANKS for suit in SUITS] + ["JOKER"] * 2 * jokers
        sheet = play("", players, deal, jokers)
        piles = {"held": {}, "laid": {seat: [] for seat in sheet.seats}}
        while sheet.status is Status.PLAYING:
            number, seats = sheet.current.number, sheet.current.seats
            deal_round(rng, deal, deck, piles, seats)
            assert stock(sheet) == len(piles["stock"])
            for seat in rng.sample(seats, len(seats)):
                cards = [piles["held"][seat].pop() for _ in range(3)]
                piles["laid"][seat] += cards
                sheet = correct(sheet, {(number, seat): [as_typed(rng, card) for card in cards]})
            if sheet.status is Status.TIED:
                sheet = sheet.after(referee.break_tie(sheet, number, rng.choice))
        assert sorted(map(sheet.finishing_place, sheet.seats)) == list(sheet.seats)
