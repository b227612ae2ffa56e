"""Replays one game's rows by the rules, and refuses points or places that do not match."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from scorekeeper.formats.sheet.eliminations import going_home, rule_round
from scorekeeper.formats.sheet.error_locations import at_row, naming_tab, row_says, see_row
from scorekeeper.formats.sheet.game_grouping import Listing
from scorekeeper.formats.sheet.rows import Row
from scorekeeper.formats.sheet.seat_order import agreed, hands_a_round, seat_rows
from scorekeeper.game import referee
from scorekeeper.game.cards import Hand
from scorekeeper.game.deck import Impossible
from scorekeeper.game.journal import Entry, HandEntered, WentHome
from scorekeeper.game.rules import Rules, Ties, Turn, deals_for
from scorekeeper.game.sheet import Sheet
from scorekeeper.message import Message
from scorekeeper.names import name_key
from scorekeeper.refusals import Refusal

Journal = list[list[Entry]]


def play(game: Listing) -> tuple[Sheet, Journal]:
    """The finished game, with a change for its start and one for each round."""
    rows, columns = game.rows, game.rows[0].columns
    if "out" in columns.at:
        with suppress(Refusal):
            return _judge(rows)
        # A column headed `Out` may hold something else than who was eaten.
        cause = Message(
            "The marks in column %(column)s do not fit this game’s cards, and are not read.",
            column=columns.title("out"),
        )
        columns.doubt("out", rows[0].number, rows[0].number, cause)
        rows = [row._replace(eaten=None) for row in rows]
    with naming_tab(game.tab):
        try:
            return _judge(rows)
        except Refusal as refusal:
            # A slip in the game column shows up as a fault in some other row.
            if "game" in columns.at:
                which = Message("That row is in game “%(game)s”.", game=game.label)
                refusal.message = refusal.message.then(which)
            raise


def _judge(rows: Sequence[Row]) -> tuple[Sheet, Journal]:
    names, by_turn = seat_rows(rows)
    deal, jokers, ties = (agreed(rows, column) for column in Rules._fields)
    if jokers is None:
        jokers = any(card.called for row in rows for card in row.cards or ())
    rules = Rules(deal or deals_for(len(names))[0], jokers, ties or Ties.HIGH_CARD)
    played = _play(names, rules, by_turn, any_tied=not ties)
    # The table settled some tie in its own way, so that was the rule of this game.
    played = played or _play(names, rules._replace(ties=Ties.ASK), by_turn, any_tied=True)
    assert played, "under `ask`, any of the tied may leave"
    _check_claims(played[0], by_turn)
    _check_winner(played[0], rows)
    return played


def _play(
    names: list[str], rules: Rules, by_turn: dict[Turn, Row], any_tied: bool
) -> tuple[Sheet, Journal] | None:
    try:
        journal = [referee.start(names, rules, dealer=None)]
    except Refusal as refusal:
        raise at_row(min(row.number for row in by_turn.values()), refusal.message) from None
    sheet = Sheet.read(names, journal)
    while not sheet.is_over:
        entries = rule_round(sheet, _enter_round(sheet, by_turn), by_turn, any_tied)
        if not entries:
            return None
        journal.append(entries)
        sheet = sheet.after(entries)
    return sheet, journal


def _enter_round(sheet: Sheet, by_turn: dict[Turn, Row]) -> list[Entry]:
    played, going = sheet.current, going_home(sheet, by_turn)
    staying = [seat for seat in played.staying if seat not in going]
    changes: list[Entry] = []
    for seat in played.staying:
        turn = Turn(played.number, seat)
        row = by_turn.get(turn)
        if row and row.cards:
            changes.append(HandEntered(turn, Hand.of(row.cards)))
        elif seat in staying and len(staying) > 1:
            raise _no_hand(sheet, turn, by_turn)
    changes += [WentHome(Turn(played.number, seat)) for seat in going]
    try:
        return referee.rule_anew(sheet, changes, played.number, resolve=None, preview=False)
    except Impossible as clash:
        clash.message = row_says(by_turn[clash.turn].number, _explain(sheet, clash, by_turn))
        raise


def _no_hand(sheet: Sheet, turn: Turn, by_turn: dict[Turn, Row]) -> Refusal:
    own = [row for (number, seat), row in by_turn.items() if seat == turn.seat]
    row = [row for row in own if row.round <= turn.round][-1]
    cause = Message(
        "%(name)s has no hand in round %(round)s.", name=sheet.name(turn.seat), round=turn.round
    )
    before = sheet.last_ruled
    stand_in = before and before.eaten and by_turn.get(Turn(turn.round, before.eaten))
    if stand_in and stand_in.cards:
        advice = Message(
            "Row %(other)s has %(name)s there, who was eaten before.",
            other=stand_in.number,
            name=stand_in.player,
        )
    else:
        advice = Message("Add the hand, or write went-home in its place if they left the table.")
    return at_row(row.number, cause.then(advice))


def _explain(sheet: Sheet, clash: Impossible, by_turn: dict[Turn, Row]) -> Message:
    cause, row = clash.message, by_turn[clash.turn]
    others = sorted({by_turn[turn].number for turn in clash.holders} - {row.number})
    if others:
        cause = cause.then(Message("The mistake may also be in row %(others)s.", others=others))
    if not clash.fixes or clash.fixes[0].deal is sheet.rules.deal:
        return cause
    deal = clash.fixes[0].deal
    if "deal" in row.columns.at:
        title = row.columns.title("deal")
        return cause.then(
            Message("If that is right, put %(deal)s in column %(column)s.", deal=deal, column=title)
        )
    # One card twice is a slip, which another deal would only hide.
    laid = Counter(card for each in by_turn.values() for card in each.cards or () if card.suit)
    if laid.total() - len(laid) < 2:
        return cause
    hint = Message(
        "If laid cards were shuffled back, add a column headed “deal” that says %(deal)s.",
        deal=deal,
    )
    return cause.then(hint)


def _check_claims(sheet: Sheet, by_turn: dict[Turn, Row]) -> None:
    for turn, row in by_turn.items():
        name = sheet.name(turn.seat)
        hand = sheet.hand(turn) if turn.round else None
        if not turn.round or (row.cards and turn.round > sheet.final_number):
            cause = Message("This game has no round %(round)s.", round=turn.round)
            cause = cause.then(hands_a_round(len(sheet.names), row))
        elif row.cards and not hand:
            cause = _laid_when_out(sheet, turn, by_turn)
        elif hand and row.points not in (None, hand.points):
            cause = Message(
                "The points for %(cards)s are %(right)s, not %(wrong)s.",
                cards=hand,
                right=hand.points,
                wrong=row.points,
            )
        elif row.place not in (None, sheet.finishing_place(turn.seat)):
            cause = Message(
                "By the cards, %(name)s finished in place %(right)s, not %(wrong)s.",
                name=name,
                right=sheet.finishing_place(turn.seat),
                wrong=row.place,
            )
        else:
            continue
        raise at_row(row.number, cause)


def _check_winner(sheet: Sheet, rows: Sequence[Row]) -> None:
    """A warning and no refusal, since such a column may also be about a round or a night."""
    name = sheet.name(sheet.seats_by_place[0])
    for row in rows:
        if row.winner and name_key(row.winner) != name_key(name):
            cause = Message(
                "Column %(column)s gives the win to “%(typed)s”, but by the cards %(name)s wins.",
                column=row.columns.title("winner"),
                typed=row.winner,
                name=name,
            )
            row.columns.doubt("winner", rows[0].number, row.number, cause)


def _laid_when_out(sheet: Sheet, turn: Turn, by_turn: dict[Turn, Row]) -> Message:
    values = {"name": sheet.name(turn.seat), "round": turn.round}
    if turn.seat in sheet.left:
        cause = Message("%(name)s went home before round %(round)s.", **values)
    else:
        cause = Message("%(name)s was eaten before round %(round)s.", **values)
    last = by_turn.get(Turn(sheet.last_round_of(turn.seat), turn.seat))
    return see_row(cause, last.number) if last else cause
