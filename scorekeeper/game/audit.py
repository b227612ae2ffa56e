"""Checks a journal that the referee may not have written: an archive's, or a damaged file's."""

from collections.abc import Sequence

from scorekeeper.game import referee
from scorekeeper.game.cards import CARDS_LAID, Hand
from scorekeeper.game.deck import find_clash
from scorekeeper.game.journal import (
    CameBack,
    Entry,
    HandEntered,
    HandStruck,
    HandTakenBack,
    RoundReopened,
    RoundRuled,
    RoundTied,
    RulesChanged,
    SeatGiven,
    Started,
    WentHome,
)
from scorekeeper.game.rules import Reason, deals_for
from scorekeeper.game.sheet import Round, Sheet
from scorekeeper.game.verdict import verdict
from scorekeeper.message import Message
from scorekeeper.refusals import Invalid


def audit(names: Sequence[str], changes: Sequence[Sequence[Entry]]) -> Sheet:
    """The journal's sheet, if it is possible and every ruling fits it; otherwise a refusal."""
    opening = changes[0][0] if changes and changes[0] else None
    if not isinstance(opening, Started):
        raise Invalid(Message("The game’s log does not begin with its start."))
    referee.start(names, opening.rules, opening.dealer)
    sheet = Sheet(names)
    for entries in changes:
        sheet.version += 1
        for entry in entries:
            if sheet.rounds and not _follows(sheet, entry):
                raise Invalid(
                    Message(
                        "Change %(version)s in the game’s log does not follow from those before.",
                        version=sheet.version,
                    )
                )
            sheet.write(entry)
    for played in sheet.rounds:
        if not _ruled_rightly(sheet, played):
            raise Invalid(
                Message(
                    "The result of round %(round)s does not fit its cards.", round=played.number
                )
            )
    if clash := find_clash(sheet, sheet.rules):
        raise clash
    return sheet


def _follows(sheet: Sheet, entry: Entry) -> bool:
    begun = range(1, len(sheet.rounds) + 1)
    match entry:
        case HandEntered(turn, hand):
            seated = turn.round in begun and turn.seat in sheet.round(turn.round).seats
            return seated and len(hand.cards) == CARDS_LAID and hand == Hand.of(hand.cards)
        case HandTakenBack(turn) | HandStruck(turn):
            return turn.round in begun and sheet.hand(turn) is not None
        case RoundRuled(number, ruling) if number in begun:
            played = sheet.round(number)
            return ruling.eaten in played.seats and played.eaten in (None, ruling.eaten)
        case RoundTied(number, seats) if number == sheet.current.number:
            return not sheet.current.ruling and set(seats) <= set(sheet.current.seats)
        case RoundReopened(number):
            return number in begun and not sheet.has_hands_after(number)
        case WentHome(turn):
            seated = turn.round in begun and turn.seat in sheet.round(turn.round).seats
            return seated and turn.seat not in sheet.left
        case CameBack(seat):
            return seat in sheet.left
        case SeatGiven(seat):
            return seat in sheet.seats
        case RulesChanged(rules):
            return rules.deal in deals_for(len(sheet.names)) and rules.ties is sheet.rules.ties
    return not isinstance(entry, Started | RoundRuled | RoundTied)


def _ruled_rightly(sheet: Sheet, played: Round) -> bool:
    if played.waiting_for:
        return not played.ruling and not played.tied
    found, ruling = verdict(sheet, played.number), played.ruling
    if not ruling:
        return found.reason is Reason.TABLE and found.seats == played.tied
    fits = ruling.eaten in found.seats and ruling.reason is found.reason
    return fits or ruling.reason is Reason.AS_PLAYED
