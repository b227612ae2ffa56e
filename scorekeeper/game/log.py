"""A game's journal, told in sentences."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from scorekeeper.game import journal
from scorekeeper.game.game import Change, Game
from scorekeeper.game.rules import Deal, Reason
from scorekeeper.game.sheet import Sheet
from scorekeeper.message import Message


class Wording(NamedTuple):
    """What a journal holds only as codes: `names` by player's id, deals and stored times."""

    names: Mapping[str, str]
    deal: Callable[[Deal], str]
    time: Callable[[str], str]


def log(game: Game, wording: Wording) -> list[tuple[Change, list[Message]]]:
    """Each change, oldest first, with what it did. A seat goes by whose it was at the time."""
    names = _first_names(game, wording.names)
    sheet = Sheet(names)
    told = []
    for change in game.changes:
        sentences: list[Message] = []
        for entry in change.entries:
            sentences += _tell(sheet, entry, wording)
            sheet.write(entry)
            if isinstance(entry, journal.SeatGiven):
                names[entry.seat - 1] = wording.names[entry.new]
        told.append((change, sentences))
    return told


def _first_names(game: Game, names: Mapping[str, str]) -> list[str]:
    seats = zip(game.holders(0), game.player_ids, game.sheet.names, strict=True)
    return [name if first == last else names[first] for first, last, name in seats]


def _tell(before: Sheet, entry: journal.Entry, wording: Wording) -> Iterator[Message]:
    match entry:
        case journal.Started(_, int(dealer)):
            yield Message("The game starts, and %(name)s deals.", name=before.name(dealer))
        case journal.Started():
            yield Message("The game is copied from a score sheet.")
        case journal.HandEntered() | journal.HandTakenBack() | journal.HandStruck():
            yield _tell_hand(before, entry)
        case journal.RoundRuled(number, ruling):
            yield _tell_ruling(ruling.reason, round=number, name=before.name(ruling.eaten))
            played = before.round(number)
            if played.is_final and not played.ruling:
                (winner,) = set(played.seats) - {ruling.eaten}
                yield Message("%(name)s wins the game.", name=before.name(winner))
        case journal.RoundTied(number, seats):
            names = [before.name(seat) for seat in seats]
            yield Message("Round %(round)s: %(names)s are tied.", round=number, names=names)
        case journal.RoundReopened(number):
            yield Message("Round %(round)s is open again.", round=number)
        case journal.RulesChanged(rules):
            if rules.jokers and not before.rules.jokers:
                yield Message("Jokers are turned on.")
            if before.rules.jokers and not rules.jokers:
                yield Message("Jokers are turned off.")
            if rules.deal is not before.rules.deal:
                yield Message("The deal is changed to “%(deal)s”.", deal=wording.deal(rules.deal))
        case journal.Abandoned():
            yield Message("The game is abandoned.")
        case journal.Resumed():
            yield Message("The game is resumed.")
        case journal.WentHome(turn):
            name = before.name(turn.seat)
            yield Message("Round %(round)s: %(name)s goes home.", round=turn.round, name=name)
        case journal.CameBack(seat):
            yield Message("%(name)s has not gone home after all.", name=before.name(seat))
        case journal.SeatGiven(seat, _, new):
            yield Message(
                "Seat %(seat)s goes from %(old)s to %(new)s.",
                seat=seat,
                old=before.name(seat),
                new=wording.names[new],
            )
        case journal.Dated(old, new):
            yield Message(
                "The game’s date is changed from %(old)s to %(new)s.",
                old=wording.time(old),
                new=wording.time(new),
            )


def _tell_hand(
    before: Sheet, entry: journal.HandEntered | journal.HandTakenBack | journal.HandStruck
) -> Message:
    old = before.hand(entry.turn)
    values = {"round": entry.turn.round, "name": before.name(entry.turn.seat), "old": old}
    if isinstance(entry, journal.HandTakenBack):
        return Message("Round %(round)s: %(name)s’s %(old)s is taken back.", **values)
    if isinstance(entry, journal.HandStruck):
        return Message("Round %(round)s: %(name)s’s %(old)s is struck out for a replay.", **values)
    values["new"] = entry.hand
    if old:
        return Message("Round %(round)s: %(name)s’s %(old)s is corrected to %(new)s.", **values)
    return Message("Round %(round)s: %(name)s lays %(new)s.", **values)


def _tell_ruling(reason: Reason, **values: object) -> Message:
    match reason:
        case Reason.HIGHEST:
            return Message("%(name)s is eaten in round %(round)s.", **values)
        case Reason.HIGH_CARD:
            return Message("%(name)s is eaten in round %(round)s, on the higher card.", **values)
        case Reason.TABLE:
            return Message("%(name)s is eaten in round %(round)s, as the table decided.", **values)
        case Reason.AS_PLAYED:
            return Message("%(name)s stays eaten in round %(round)s, as it was played.", **values)
        case Reason.LEFT:
            return Message("%(name)s forfeits round %(round)s by going home.", **values)
