"""Who left in a round of a score sheet: by its mark, by who plays on, and by the cards."""

from dataclasses import replace

from scorekeeper.formats.sheet.error_locations import at_row, see_row
from scorekeeper.formats.sheet.rows import Row
from scorekeeper.game import referee
from scorekeeper.game.corrections import forfeits
from scorekeeper.game.journal import Entry, HandEntered, RoundRuled, WentHome
from scorekeeper.game.rules import Reason, Ruling, Ties, Turn
from scorekeeper.game.sheet import Sheet
from scorekeeper.game.verdict import Verdict, verdict
from scorekeeper.message import Message
from scorekeeper.names import name_key
from scorekeeper.refusals import Refusal


def going_home(sheet: Sheet, by_turn: dict[Turn, Row]) -> list[int]:
    """The seats that go home in the current round, in the order in which they went.

    When several go at once, each is marked in the round that they forfeit, and lays nothing before.
    If the only one who stays has no hand, all the others had gone by then, whatever they laid.
    """
    played = sheet.current
    marked: dict[int, tuple[int, int]] = {}
    for (number, seat), row in by_turn.items():
        if row.eaten is Reason.LEFT and seat in played.staying and number >= played.number:
            marked[seat] = min(marked.get(seat, (number, row.number)), (number, row.number))
    laid = {
        seat for (number, seat), row in by_turn.items() if number == played.number and row.cards
    }
    stayers = set(played.staying) - marked.keys()
    is_walkover = len(stayers) == 1 and not stayers & laid
    seats = sorted(marked, key=marked.__getitem__)
    # Whoever forfeits an earlier round than someone who is gone now has gone too.
    while seats and not is_walkover and seats[-1] in laid and marked[seats[-1]][0] > played.number:
        seats.pop()
    if len(seats) == len(played.staying):
        cause = Message(
            "%(name)s is the last one in, and cannot leave.", name=sheet.name(seats[-1])
        )
        raise at_row(marked[seats[-1]][1], cause)
    return seats


def rule_round(
    before: Sheet, entries: list[Entry], by_turn: dict[Turn, Row], any_tied: bool
) -> list[Entry] | None:
    """The referee's `entries` for the current round, ending in the ruling that the sheet shows.

    With `any_tied` the sheet names no rule for ties, and None means that it was not high card.
    """
    sheet, number = before.after(entries), before.current.number
    turns = (Turn(number, seat) for seat in before.current.seats)
    rows = {turn.seat: by_turn[turn] for turn in turns if turn in by_turn}
    found, marked = verdict(sheet, number), _marked(sheet, rows)
    if found.reason is Reason.LEFT and not marked:
        return entries
    left = marked or _missing_next(rows, by_turn) or _by_cards(sheet, rows, found, any_tied)
    mark = rows[left].eaten
    if mark is Reason.AS_PLAYED and found.seats != (left,):
        kept: list[Entry] = [each for each in entries if isinstance(each, HandEntered | WentHome)]
        kept.append(RoundRuled(number, Ruling(left, Reason.AS_PLAYED)))
        return kept + forfeits(before.after(kept))
    overruled = left not in found.seats or (mark, found.reason) == (Reason.TABLE, Reason.HIGH_CARD)
    if any_tied and overruled and left in _under(Ties.ASK, sheet, number).seats:
        return None
    if left not in found.seats:
        raise _against_the_cards(sheet, rows[left], found, by_turn, bool(marked))
    if found.reason is Reason.TABLE:
        return entries + referee.break_tie(sheet, number, left)
    return entries


def _by_cards(sheet: Sheet, rows: dict[int, Row], found: Verdict, any_tied: bool) -> int:
    number = next(iter(rows.values())).round
    seats = _under(Ties.HIGH_CARD, sheet, number).seats if any_tied else found.seats
    if len(seats) == 1:
        return seats[0]
    row = rows[seats[0]]
    cause = Message(
        "%(names)s tie in round %(round)s. Write “out” after the cards of the one who left.",
        names=[sheet.name(seat) for seat in seats],
        round=number,
    )
    if "eaten" in row.columns.at:
        cause = Message(
            "%(names)s tie in round %(round)s. Mark who left in column %(column)s.",
            column=row.columns.title("eaten"),
            **cause.values,
        )
    raise at_row(row.number, cause)


def _against_the_cards(
    sheet: Sheet, row: Row, found: Verdict, by_turn: dict[Turn, Row], marked: bool
) -> Refusal:
    number, seat = row.round, found.seats[0]
    own, following = by_turn.get(Turn(number, seat)), by_turn.get(Turn(number + 1, seat))
    if found.reason is Reason.LEFT:
        cause = Message("%(name)s went home, and so forfeits this round.", name=sheet.name(seat))
        return at_row(row.number, see_row(cause, own.number) if own else cause)
    cause = Message(
        "The sheet has %(name)s leave in round %(round)s, but the cards point to %(others)s.",
        name=row.player,
        round=number,
        others=[sheet.name(seat) for seat in found.seats],
    )
    if own:
        cause = see_row(cause, own.number)
    if following and following.cards and not marked:
        advice = Message(
            "Check the cards, and whether the hand of %(wrong)s in row %(other)s is %(name)s’s.",
            wrong=following.player,
            other=following.number,
            name=row.player,
        )
    elif marked and "eaten" in row.columns.at:
        advice = Message(
            "Check the mark and the cards. Only if the table really played on without %(name)s, "
            "put as-played in column %(column)s.",
            name=row.player,
            column=row.columns.title("eaten"),
        )
    else:
        advice = Message("Check the names and the cards.")
    return at_row(row.number, cause.then(advice))


def _under(ties: Ties, sheet: Sheet, number: int) -> Verdict:
    return verdict(replace(sheet, rules=sheet.rules._replace(ties=ties)), number)


def _marked(sheet: Sheet, rows: dict[int, Row]) -> int | None:
    """A mark is about the player of its row, unless it is another player's name."""
    seats = {name_key(sheet.name(seat)): seat for seat in sheet.seats}
    marked: dict[int, Row] = {}
    for seat, row in rows.items():
        if (
            row.eaten not in (None, Reason.LEFT)
            and (meant := seats.get(row.mark or "", seat)) in rows
        ):
            marked.setdefault(meant, row)
    if len(marked) > 1:
        first, second, *_ = marked.values()
        cause = Message(
            "Only one player is eaten in a round, and row %(other)s has that mark too.",
            other=first.number,
        )
        raise at_row(second.number, cause)
    return next(iter(marked), None)


def _missing_next(rows: dict[int, Row], by_turn: dict[Turn, Row]) -> int | None:
    """The one seat that neither lays cards in the next round nor goes home, if there is one."""
    leavers = {turn.seat for turn, row in by_turn.items() if row.eaten is Reason.LEFT}
    following = {seat: by_turn.get(Turn(row.round + 1, seat)) for seat, row in rows.items()}
    gone = [seat for seat, row in following.items() if not (row and row.cards)]
    gone = [seat for seat in gone if seat not in leavers]
    return gone[0] if len(gone) == 1 and len(rows) > 2 else None
