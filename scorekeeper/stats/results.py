"""What a finished game adds to each player's record."""

from typing import NamedTuple

from scorekeeper.game.rules import Reason, Ruling
from scorekeeper.game.sheet import Sheet


class Result(NamedTuple):
    """`best_hand` is the fewest points laid in one round, if the player laid any.

    `escape` is the smallest margin by which the player outlasted the one eaten, if ever.
    `comeback` is, for the winner, the furthest behind the lowest survivor after any round.
    """

    seat: int
    place: int
    total: int
    best_hand: int | None
    escape: int | None
    comeback: int | None
    went_home: bool = False


def results(sheet: Sheet) -> list[Result]:
    """One result per seat; none at all unless the game is finished."""
    winner = sheet.winner
    if not winner:
        return []
    # The totals after each round. One that someone forfeited was no contest of totals.
    contests = [
        (each.eaten, {seat: sheet.total(seat, each.number) for seat in each.seats})
        for each in sheet.rounds
        if each.eaten and not each.gone
    ]
    found = []
    for seat in sheet.seats:
        played = [each for each in sheet.rounds if seat in each.seats]
        points = [each.hands[seat].points for each in played if seat in each.hands]
        margins, deficits = [], []
        for eaten, totals in contests:
            if seat in totals and seat != eaten:
                lowest = min(total for other, total in totals.items() if other != eaten)
                margins.append(totals[eaten] - totals[seat])
                deficits.append(totals[seat] - lowest)
        found.append(
            Result(
                seat=seat,
                place=1 if seat == winner else len(played[-1].seats),
                total=sum(points),
                best_hand=min(points, default=None),
                # A round kept as played can leave a survivor above the one eaten: no escape.
                escape=min((margin for margin in margins if margin >= 0), default=None),
                comeback=(max(deficits, default=0) or None) if seat == winner else None,
                went_home=played[-1].ruling == Ruling(seat, Reason.LEFT),
            )
        )
    return found
