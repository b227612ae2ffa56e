"""Who left in a round of a score sheet: by its mark, by who plays on, and by the cards."""

from dataclasses import replace

from scorekeeper.formats.sheet.faults import at_row
from scorekeeper.formats.sheet.rows import Row
from scorekeeper.game import referee
from scorekeeper.game.journal import Entry, HandEntered, RoundRuled
from scorekeeper.game.message import Message
from scorekeeper.game.names import name_key
from scorekeeper.game.rules import Place, Reason, Ruling, Ties
from scorekeeper.game.sheet import Sheet
from scorekeeper.game.verdict import Verdict, verdict


def rule_round(
    before: Sheet, entries: list[Entry], placed: dict[Place, Row], any_tied: bool
) -> list[Entry] | None:
    """The referee's `entries` for the current round, ending in the ruling that the sheet shows.

    With `any_tied` the sheet names no rule for ties, and None means that it was not high card.
    """
    sheet, number = before.after(entries), before.current.number
    rows = {seat: placed[Place(number, seat)] for seat in before.current.seats}
    found = verdict(sheet, number)
    left = _marked(sheet, rows) or _missing_next(rows, placed)
    if not left:
        by_cards = _under(Ties.HIGH_CARD, sheet, number) if any_tied else found
        if len(by_cards.seats) > 1:
            cause = Message(
                "%(names)s tie in round %(round)s. Mark who left in column eaten.",
                names=[sheet.name(seat) for seat in by_cards.seats],
                round=number,
            )
            raise at_row(rows[by_cards.seats[0]].number, cause)
        left = by_cards.seats[0]
    mark = rows[left].eaten
    if mark is Reason.AS_PLAYED and found.seats != (left,):
        hands = [entry for entry in entries if isinstance(entry, HandEntered)]
        return [*hands, RoundRuled(number, Ruling(left, Reason.AS_PLAYED))]
    overruled = left not in found.seats or (mark, found.reason) == (Reason.TABLE, Reason.HIGH_CARD)
    if any_tied and overruled and left in _under(Ties.ASK, sheet, number).seats:
        return None
    if left not in found.seats:
        cause = Message(
            "The sheet has %(name)s leave in round %(round)s, but the cards point to %(others)s. "
            "If it was played so, put as-played in column eaten.",
            name=sheet.name(left),
            round=number,
            others=[sheet.name(seat) for seat in found.seats],
        )
        raise at_row(rows[left].number, cause)
    if found.reason is Reason.TABLE:
        return entries + referee.break_tie(sheet, number, left)
    return entries


def _under(ties: Ties, sheet: Sheet, number: int) -> Verdict:
    return verdict(replace(sheet, rules=sheet.rules._replace(ties=ties)), number)


def _marked(sheet: Sheet, rows: dict[int, Row]) -> int | None:
    """A mark is about the player of its row, unless it is another player's name."""
    seats = {name_key(sheet.name(seat)): seat for seat in sheet.seats}
    marked: dict[int, Row] = {}
    for seat, row in rows.items():
        if row.eaten and (meant := seats.get(row.mark or "", seat)) in rows:
            marked.setdefault(meant, row)
    if len(marked) > 1:
        first, second, *_ = marked.values()
        cause = Message(
            "Only one player is eaten in a round, and row %(other)s has that mark too.",
            other=first.number,
        )
        raise at_row(second.number, cause)
    return next(iter(marked), None)


def _missing_next(rows: dict[int, Row], placed: dict[Place, Row]) -> int | None:
    """The one seat that lays no cards in the next round, if there is just one."""
    following = {seat: placed.get(Place(row.round + 1, seat)) for seat, row in rows.items()}
    gone = [seat for seat, row in following.items() if not (row and row.cards)]
    return gone[0] if len(gone) == 1 and len(rows) > 2 else None
