"""Each finalist's chance before the final is dealt.

Two small errors pull against each other. Any unseen card is taken to be as likely a discard as
another, though discards run high, which helps the leader. A tie counts as half a win, though the
high-card rule gives most ties to the other finalist, who laid the lower hand.
"""

from fractions import Fraction
from typing import NamedTuple

from scorekeeper.game.sheet import Sheet
from scorekeeper.stats.chance.pool import Pool, count_deals, final_pool


class Duel(NamedTuple):
    """Of so many deals, those that one finalist wins and those that end in equal totals."""

    wins: int
    ties: int
    deals: int


def duel(pool: Pool, lead: int) -> Duel:
    """For the finalist whose total is lower by `lead`."""
    counts = count_deals(pool, (1, -1))
    wins = sum(deals for lost, deals in counts.items() if lost < lead)
    return Duel(wins, counts.get(lead, 0), sum(counts.values()))


def final_odds(sheet: Sheet) -> dict[int, Fraction]:
    """The chances by seat, whatever was laid in the final; none before the finalists are known.

    Nor are there any when a finalist has gone home.
    """
    final = sheet.current
    if not final.is_final or final.gone:
        return {}
    first, second = final.seats
    lead = sheet.total(second, final.number - 1) - sheet.total(first, final.number - 1)
    wins, ties, deals = duel(final_pool(sheet), lead)
    chance = Fraction(2 * wins + ties, 2 * deals)
    return {first: chance, second: 1 - chance}
