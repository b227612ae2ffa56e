"""Makes a stored game say what its changed copy says."""

from collections.abc import Iterator, Sequence

from scorekeeper.game.deck import find_clash
from scorekeeper.game.game import NO_DATE, Game
from scorekeeper.game.journal import (
    CameBack,
    Dated,
    Entry,
    HandEntered,
    HandStruck,
    HandTakenBack,
    Resumed,
    RoundReopened,
    RoundRuled,
    RulesChanged,
    SeatGiven,
    WentHome,
)
from scorekeeper.game.likeness import adds_nothing, hands_by_seat, in_order
from scorekeeper.game.rules import Reason, Ruling, Turn
from scorekeeper.game.sheet import Sheet
from scorekeeper.game.verdict import verdict
from scorekeeper.services.club.membership import Member
from scorekeeper.services.imports.comparing import Comparison
from scorekeeper.services.imports.incoming import Incoming
from scorekeeper.services.play.changes import change_by
from scorekeeper.store.game_rows import Packed, pack, sheet_of


def replacement(
    member: Member, game: Incoming, stored: Game, compared: Comparison
) -> tuple[Packed, Sequence[int]]:
    """The stored game's new rows, and the seat in them, from 0, of each seat of the file's game.

    A game that is only a sheet's copy is copied anew, and so is one whose number of players
    changes. Any other has a log worth keeping, and the difference is added to that as a correction.
    """
    dated = game.rows if compared.new_date else stored
    seats = compared.seats
    if not seats or (_is_only_a_copy(stored) and not _lacks_suits(game, stored, seats)):
        rows = game.rows._replace(id=stored.id, players=compared.player_ids)
        rows = rows._replace(played_at=dated.played_at, undated=dated.undated)
        return rows, range(len(rows.players))
    player_ids = [each for _, each in sorted(zip(compared.seats, compared.player_ids, strict=True))]
    entries: list[Entry] = [
        SeatGiven(seat, old, new)
        for seat, (old, new) in enumerate(zip(stored.player_ids, player_ids, strict=True), 1)
        if old != new
    ]
    if compared.new_date:
        entries.append(Dated(NO_DATE if stored.undated else stored.played_at, game.rows.played_at))
    if compared.new_play:
        sheet = stored.sheet.after([])
        for entry in _corrections(sheet, sheet_of(game.rows), compared.seats):
            entries.append(entry)
            sheet.write(entry)
    rows = pack(stored.after(change_by(member, entries)))._replace(players=player_ids)
    return rows._replace(played_at=dated.played_at, undated=dated.undated), compared.seats


def _is_only_a_copy(game: Game) -> bool:
    """A sheet gives a line for the start, and one for each round that has hands."""
    first = game.changes[0]
    is_untouched = all(change[:3] == first[:3] for change in game.changes)
    return game.sheet.dealer is None and is_untouched and len(game.changes) <= len(game.player_ids)


def _lacks_suits(game: Incoming, stored: Game, seats: Sequence[int]) -> bool:
    known = hands_by_seat(stored.sheet)
    return any(
        hands != known[seat] and adds_nothing(hands, known[seat])
        for hands, seat in zip(game.rows.hands, seats, strict=True)
    )


def _corrections(sheet: Sheet, wanted: Sheet, seats: Sequence[int]) -> Iterator[Entry]:
    """Each entry must be written on `sheet` before the next is asked for."""
    own = {at: seat + 1 for at, seat in enumerate(seats, 1)}
    left = {own[seat]: number for seat, number in wanted.left.items()}
    if sheet.abandoned:
        yield Resumed()
    if list(left.items()) != list(sheet.left.items()):
        yield from [CameBack(seat) for seat in sheet.left]
    for played in wanted.rounds:
        number, eaten = played.number, own[played.eaten or 0]
        now = sheet.round(number)
        if now.tied or now.eaten not in (None, eaten):
            yield from [HandStruck(turn) for turn, _ in sheet.hands() if turn.round > number]
            yield RoundReopened(number)
        for at in played.seats:
            turn, hand = Turn(number, own[at]), played.hands.get(at)
            laid = sheet.hand(turn)
            if hand and not (laid and adds_nothing(in_order(hand), in_order(laid))):
                yield HandEntered(turn, hand)
            elif laid and not hand:
                yield HandTakenBack(turn)
        going = [seat for seat, since in left.items() if since == number and seat not in sheet.left]
        yield from [WentHome(Turn(number, seat)) for seat in going]
        found = verdict(sheet, number)
        ruling = Ruling(eaten, found.reason if eaten in found.seats else Reason.AS_PLAYED)
        if ruling != now.ruling:
            yield RoundRuled(number, ruling)
    if find_clash(sheet, sheet.rules):
        yield RulesChanged(wanted.rules._replace(ties=sheet.rules.ties))
    if clash := find_clash(sheet, sheet.rules):  # With a suit that only the stored game has.
        raise clash
