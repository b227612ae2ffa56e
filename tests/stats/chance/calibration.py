"""Holds luck and odds against real piles of cards: `python -m tests.stats.chance.calibration`."""

import random
from collections import defaultdict
from statistics import fmean

from scorekeeper.game import referee
from scorekeeper.game.cards import RANKS, SUITS, cards_by_code
from scorekeeper.game.rules import Deal, Status
from scorekeeper.stats.chance.luck import luck
from scorekeeper.stats.chance.odds import final_odds
from tests.game.test_real_piles import deal_round
from tests.table import correct, play

DECK = [rank + suit for rank in RANKS for suit in SUITS]
POINTS = {code: cards_by_code()[code].points for code in DECK}


def leaders_shortfall(rng, sheet, pool):
    """How much more often the leader wins from the real pool than the odds say."""
    odds = final_odds(sheet)
    seats = sorted(odds, key=odds.get, reverse=True)

    def standing(seat, six):
        laid = sorted(map(POINTS.get, six))[:3]
        return sheet.total(seat) + sum(laid), laid[::-1], rng.random()

    deals = (rng.sample(pool, 12) for _ in range(100))
    won = fmean(standing(seats[0], deal[:6]) < standing(seats[1], deal[6:]) for deal in deals)
    return won - odds[seats[0]]


def calibrate(deal, games):
    """For four who lay their lowest three: the mean luck by round, and the leader's shortfall."""
    rng, lucks, shortfalls = random.Random(1), defaultdict(list), []
    for _ in range(games):
        sheet = play("", deal=deal)
        piles = {"held": {}, "laid": defaultdict(list)}
        while not sheet.winner:
            now = sheet.current
            deal_round(rng, deal, DECK, piles, now.seats)
            if now.is_final:
                dealt = [card for seat in now.seats for card in piles["held"][seat]]
                shortfalls.append(leaders_shortfall(rng, sheet, piles["stock"] + dealt))
            for seat in now.seats:
                held = sorted(piles["held"][seat], key=POINTS.get)
                piles["held"][seat] = held[3:]
                piles["laid"][seat] += held[:3]
                sheet = correct(sheet, {(now.number, seat): held[:3]})
            if sheet.status is Status.TIED:
                sheet = sheet.after(referee.break_tie(sheet, now.number, rng.choice))
        for turn, share in luck(sheet).items():
            lucks[turn.round].append(share)
    return [fmean(shares) for shares in lucks.values()], fmean(shortfalls)


if __name__ == "__main__":
    for each in Deal:
        by_round, shortfall = calibrate(each, 500)
        print(each, *(f"{mean:.0%}" for mean in by_round), f"leader {shortfall:+.1%}", flush=True)
