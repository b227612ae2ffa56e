"""Going home in the middle of a game, and taking that back.

Whoever goes is the one eaten in that round, whatever the totals, and no change of cards overturns
it. That settles a tie too. A hand that they laid stays on the sheet, and none is waited for.
"""

from collections.abc import Sequence

from scorekeeper.game import referee
from scorekeeper.game.journal import CameBack, Entry, WentHome
from scorekeeper.game.rules import Resolve, Turn
from scorekeeper.game.sheet import Sheet
from scorekeeper.message import Message
from scorekeeper.refusals import Invalid, NotPlaying, Stale


def set_left(
    sheet: Sheet,
    left: Sequence[int],
    seen: int | None = None,
    resolve: Resolve | None = None,
    preview: bool = False,
) -> list[Entry]:
    """Makes `left` the seats that have gone home, in that order, and rules what follows.

    Taking a seat off the list is a correction: `seen`, `resolve` and `preview` work as for a hand.
    """
    for seat in left:
        referee.check_seat(len(sheet.names), seat)
    if len(set(left)) < len(left):
        raise Invalid(Message("A player can go home only once."))
    kept = _unchanged(list(sheet.left), left)
    returning = [seat for seat in sheet.left if seat not in kept]
    going = left[len(kept) :]
    if not returning and not going:
        return []
    referee.check_not_abandoned(sheet)
    changed_in = max(sheet.left_changed_in.get(seat, 0) for seat in (*returning, *going))
    if (returning and seen is None) or (seen is not None and changed_in > seen):
        raise Stale(Message("Someone else has changed who went home."))

    # A seat named in place of another went when the other was thought to.
    first = min([sheet.current.number, *(sheet.left[seat] for seat in returning)])
    changes: list[Entry] = [CameBack(seat) for seat in returning]
    for seat in going:
        _check_may_leave(sheet.after(changes), Turn(first, seat))
        changes.append(WentHome(Turn(first, seat)))
    if going and not returning and sheet.winner:
        raise NotPlaying(Message("This game is over."))
    return referee.rule_anew(sheet, changes, first, resolve, preview)


def _unchanged(old: Sequence[int], new: Sequence[int]) -> list[int]:
    """The longest start of `new` that `old` holds in the same order."""
    kept: list[int] = []
    for seat in old:
        if len(kept) < len(new) and seat == new[len(kept)]:
            kept.append(seat)
    return kept


def _check_may_leave(sheet: Sheet, turn: Turn) -> None:
    played, name = sheet.round(turn.round), sheet.name(turn.seat)
    if turn.seat not in played.seats:
        raise NotPlaying(Message("%(name)s is already out of this game.", name=name))
    if played.staying == [turn.seat]:
        raise NotPlaying(Message("%(name)s is the last one in, and cannot leave.", name=name))
