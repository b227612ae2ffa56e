"""Whom the cards of a complete round give to the shark."""

from typing import NamedTuple

from scorekeeper.game.rules import Reason, Ruling, Ties
from scorekeeper.game.sheet import Sheet


class Verdict(NamedTuple):
    """One seat and why, or with `Reason.TABLE` the several that the table chooses from."""

    seats: tuple[int, ...]
    reason: Reason

    def supports(self, ruling: Ruling) -> bool:
        settled = self.reason is not Reason.TABLE or ruling.reason is Reason.TABLE
        return settled and ruling.eaten in self.seats


def verdict(sheet: Sheet, number: int) -> Verdict:
    played = sheet.round(number)
    if played.gone:
        return Verdict(played.gone[:1], Reason.LEFT)
    totals = {seat: sheet.total(seat, number) for seat in played.seats}
    highest = max(totals.values())
    seats = tuple(seat for seat in played.seats if totals[seat] == highest)
    if len(seats) == 1:
        return Verdict(seats, Reason.HIGHEST)
    if sheet.rules.ties is Ties.HIGH_CARD:
        ranked = {
            seat: sorted((card.points for card in played.hands[seat].cards), reverse=True)
            for seat in seats
        }
        seats = tuple(seat for seat in seats if ranked[seat] == max(ranked.values()))
    return Verdict(seats, Reason.HIGH_CARD if len(seats) == 1 else Reason.TABLE)
