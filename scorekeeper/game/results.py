"""What a finished game adds to each player's record."""

from typing import NamedTuple

from scorekeeper.game.sheet import Sheet


class Result(NamedTuple):
    """`best_hand` is the fewest points laid in one round.

    `escape` is the smallest margin by which the player outlasted the one eaten, if ever.
    `comeback` is, for the winner, the furthest behind the lowest survivor after any round.
    """

    seat: int
    place: int
    total: int
    best_hand: int
    escape: int | None
    comeback: int | None


def results(sheet: Sheet) -> list[Result]:
    """One result per seat; none at all unless the game is finished."""
    if not sheet.winner:
        return []
    found = []
    for seat in sheet.seats:
        played = [each for each in sheet.rounds if seat in each.seats]
        margins, deficits = [], []
        for each in played:
            if each.eaten and each.eaten != seat:
                totals = {other: sheet.total(other, each.number) for other in each.seats}
                margins.append(totals.pop(each.eaten) - totals[seat])
                deficits.append(totals[seat] - min(totals.values()))
        found.append(
            Result(
                seat=seat,
                place=1 if seat == sheet.winner else len(played[-1].seats),
                total=sheet.total(seat),
                best_hand=min(each.hands[seat].points for each in played),
                # A round kept as played can leave a survivor above the one eaten: no escape.
                escape=min((margin for margin in margins if margin >= 0), default=None),
                comeback=(max(deficits) or None) if seat == sheet.winner else None,
            )
        )
    return found
