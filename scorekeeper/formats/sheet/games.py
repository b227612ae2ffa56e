"""Plays one game's rows before the referee, and holds what the sheet claims against the cards."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta
from typing import Any

from scorekeeper.formats.sheet.dates import DateOrder
from scorekeeper.formats.sheet.faults import at_row
from scorekeeper.formats.sheet.rows import Row
from scorekeeper.formats.sheet.rulings import rule_round
from scorekeeper.game import referee
from scorekeeper.game.journal import Entry
from scorekeeper.game.message import Message, quoted
from scorekeeper.game.names import name_key
from scorekeeper.game.referee import Typed
from scorekeeper.game.refusals import Impossible, Refusal
from scorekeeper.game.rules import Place, Rules, Ties, deals_for
from scorekeeper.game.sheet import Sheet

LONGEST_GAME = timedelta(hours=12)

Journal = list[list[Entry]]


def play_rows(rows: Sequence[Row]) -> tuple[Sheet, Journal]:
    """The finished game, with a change for its start and one for each round."""
    try:
        return _judge(rows)
    except Refusal as refusal:
        # A slip in the game column shows up as a fault in some other row.
        which = Message("That row is in game “%(game)s”.", game=rows[0].game)
        refusal.message = refusal.message.then(which)
        raise


def _judge(rows: Sequence[Row]) -> tuple[Sheet, Journal]:
    names, placed = _place(rows)
    deal, jokers, ties = (_agreed(rows, column) for column in Rules._fields)
    if jokers is None:
        jokers = any(card.called for row in rows for card in row.cards or ())
    rules = Rules(deal or deals_for(len(names))[0], jokers, ties or Ties.HIGH_CARD)
    played = _play(names, rules, placed, any_tied=not ties)
    # The table settled some tie in its own way, so that was the rule of this game.
    played = played or _play(names, rules._replace(ties=Ties.ASK), placed, any_tied=True)
    assert played, "under `ask`, any of the tied may leave"
    _check_claims(played[0], placed)
    return played


def date_of(rows: Sequence[Row], order: DateOrder) -> date | None:
    """When the game began, if any of its rows says."""
    dates: dict[date, int] = {}
    for row in rows:
        if not row.played_at:
            continue
        when = row.played_at.under(order)
        if not when:
            cause = Message(
                "“%(typed)s” has day and month in another order than the other dates.",
                typed=quoted(row.played_at.text),
            )
            raise at_row(row.number, cause)
        dates.setdefault(when, row.number)
        first = next(iter(dates))
        if when != first and not _one_sitting(first, when):
            raise _differs(row.number, "played_at", dates[first])
    return min(dates, default=None)


def _one_sitting(one: date, other: date) -> bool:
    """Whether these may be the times at which two hands of one game were written down."""
    if not (isinstance(one, datetime) and isinstance(other, datetime)):
        return False
    return bool(one.tzinfo) == bool(other.tzinfo) and abs(one - other) < LONGEST_GAME


def _differs(number: int, column: str, other: int) -> Refusal:
    cause = Message(
        "Column %(column)s disagrees with row %(other)s of the same game.",
        column=column,
        other=other,
    )
    return at_row(number, cause)


def _agreed(rows: Sequence[Row], column: str) -> Any:
    """The one value that these rows have in the column, where they have any."""
    filled = [row for row in rows if getattr(row, column) is not None]
    for row in filled:
        if getattr(row, column) != getattr(filled[0], column):
            raise _differs(row.number, column, filled[0].number)
    return getattr(filled[0], column) if filled else None


def _place(rows: Sequence[Row]) -> tuple[list[str], dict[Place, Row]]:
    """The names in seat order, and the row for each place on the sheet."""
    by_player: dict[str, list[Row]] = {}
    for row in sorted(rows, key=lambda each: each.round):
        by_player.setdefault(name_key(row.player), []).append(row)
    seated: dict[int, list[Row]] = {}
    for own in sorted(by_player.values(), key=lambda own: all(row.seat is None for row in own)):
        free = [seat for seat in range(1, len(by_player) + 1) if seat not in seated]
        seat, first = _agreed(own, "seat"), own[0]
        if first.round > 1:
            cause = Message("%(name)s has no hand in round %(round)s.", name=first.player, round=1)
            raise at_row(first.number, cause)
        if seat is not None and seat not in free:
            cause = Message(
                "Seat %(seat)s is taken, or a player before it is missing. Seats count from 1.",
                seat=seat,
            )
            raise at_row(first.number, cause)
        seated[seat or free[0]] = own
    placed: dict[Place, Row] = {}
    for seat, own in seated.items():
        for row in own:
            other = placed.setdefault(Place(row.round, seat), row)
            if other is not row:
                cause = Message(
                    "%(name)s already has a hand in round %(round)s, in row %(other)s. "
                    "Each game needs its own number in column game.",
                    name=row.player,
                    round=row.round,
                    other=other.number,
                )
                raise at_row(row.number, cause)
    return [seated[seat][0].player for seat in sorted(seated)], placed


def _play(
    names: list[str], rules: Rules, placed: dict[Place, Row], any_tied: bool
) -> tuple[Sheet, Journal] | None:
    try:
        journal = [referee.start(names, rules, dealer=None)]
    except Refusal as refusal:
        raise at_row(min(row.number for row in placed.values()), refusal.message) from None
    sheet = Sheet.read(names, journal)
    while not sheet.is_over:
        entries = rule_round(sheet, _enter_round(sheet, placed), placed, any_tied)
        if not entries:
            return None
        journal.append(entries)
        sheet = sheet.after(entries)
    return sheet, journal


def _enter_round(sheet: Sheet, placed: dict[Place, Row]) -> list[Entry]:
    number, hands = sheet.current.number, []
    for seat in sheet.current.seats:
        row = placed.get(Place(number, seat))
        if not row or not row.cards:
            cause = Message(
                "%(name)s has no hand in round %(round)s.", name=sheet.name(seat), round=number
            )
            raise at_row((row or placed[Place(number - 1, seat)]).number, cause)
        hands.append(Typed(Place(number, seat), " ".join(map(str, row.cards))))
    try:
        return referee.enter_hands(sheet, hands)
    except Impossible as clash:
        cause = clash.message
        if clash.fixes and clash.fixes[0].deal is not sheet.rules.deal:
            hint = Message(
                "If that is right, put %(deal)s in column deal.", deal=clash.fixes[0].deal
            )
            cause = cause.then(hint)
        clash.message = at_row(placed[clash.place].number, cause).message
        raise


def _check_claims(sheet: Sheet, placed: dict[Place, Row]) -> None:
    for place, row in placed.items():
        name = sheet.name(place.seat)
        hand = sheet.hand(place) if place.round else None
        if not place.round or (row.cards and place.round > sheet.final_number):
            cause = Message("This game has no round %(round)s.", round=place.round)
        elif row.cards and not hand:
            cause = Message(
                "%(name)s was eaten before round %(round)s.", name=name, round=place.round
            )
        elif hand and row.points not in (None, hand.points):
            cause = Message(
                "The points for %(cards)s are %(right)s, not %(wrong)s.",
                cards=hand,
                right=hand.points,
                wrong=row.points,
            )
        elif row.place not in (None, sheet.finishing_place(place.seat)):
            cause = Message(
                "By the order of leaving, the place of %(name)s is %(right)s, not %(wrong)s.",
                name=name,
                right=sheet.finishing_place(place.seat),
                wrong=row.place,
            )
        else:
            continue
        raise at_row(row.number, cause)
