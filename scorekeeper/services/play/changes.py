"""The one way in which a game changes: load it, ask the referee, store the answer."""

from collections.abc import Sequence

from scorekeeper.game.game import Change, Game
from scorekeeper.game.history_marks import history_marks
from scorekeeper.game.journal import Entry
from scorekeeper.message import Message
from scorekeeper.refusals import NotFound
from scorekeeper.services import clock
from scorekeeper.services.club.membership import Member
from scorekeeper.services.club.roster import find_player
from scorekeeper.services.night import attendance
from scorekeeper.services.night.evening import is_tonights, night_start
from scorekeeper.services.play.moves import Move, PhoneMove, Undeal
from scorekeeper.store import deleted_games, games, phones
from scorekeeper.store.clubs import Club
from scorekeeper.store.database import Reader, Store, Writer


def find_game(db: Reader, member: Member, game_id: str) -> Game:
    game = games.load(db, member.club.id, game_id)
    if not game and deleted_games.has(db, member.club.id, game_id):
        raise NotFound(Message("This game was deleted."))
    if not game:
        raise NotFound(Message("This club has no such game."))
    return game


def load_game(store: Store, member: Member, game_id: str) -> Game:
    with store.read() as db:
        return find_game(db, member, game_id)


def make_move(
    store: Store, member: Member, game_id: str, move: Move, seen: int | None = None
) -> Game:
    """For a form or a program. The referee refuses it if what it touches changed after `seen`."""
    with store.write() as db:
        return change_game(db, member, find_game(db, member, game_id), move, seen)


def make_phone_move(
    store: Store, member: Member, game_id: str, sent: PhoneMove
) -> tuple[Game, bool]:
    """The game now, and whether the move is in it.

    A move lands only on the version that it was worked out on. Else the phone works it out again.
    """
    with store.write() as db:
        game = find_game(db, member, game_id)
        is_same_history = sent.mark in (None, history_marks(game.changes)[-1])
        if game.sheet.version != sent.seen or not is_same_history:
            return game, False
        if isinstance(sent.move, Undeal):
            _take_deal_back(db, member, sent.move.key)
            return find_game(db, member, game_id), True
        return change_game(db, member, game, sent.move, sent.seen), True


def change_game(
    db: Writer,
    member: Member,
    game: Game,
    move: Move,
    seen: int | None = None,
    logged_with: Sequence[Entry] = (),
) -> Game:
    """Appends the move's entries, after any in `logged_with`, as one line of the log."""
    entries = [*logged_with, *move.entries(game, seen)]
    if not entries:
        return game
    _tell_of_shared_phone(db, member, game)
    changed = games.append(db, game, change_by(member, entries))
    _follow_leavers(db, member.club, game, changed)
    return changed


def change_by(member: Member, entries: list[Entry]) -> Change:
    phone = member.phone.number if member.phone else None
    return Change(clock.now(), member.player_id, phone, entries)


def delete_game(db: Writer, game: Game) -> None:
    games.delete(db, game.club_id, game.id)
    for known_as in filter(None, (game.id, game.origin)):
        deleted_games.add(db, game.club_id, known_as)


def _tell_of_shared_phone(db: Writer, member: Member, game: Game) -> None:
    """The other pads must hear when tonight's first phone with no name begins to keep score."""
    club, phone = member.club, member.phone
    if not phone or member.player_id:
        return
    # Its first change to a game is the only one that needs the query.
    if any(change.phone == phone.number for change in game.changes[1:]):
        return
    tonight = night_start(db, club), clock.tonight_end(club.timezone)
    if not phones.nameless_one_scored_between(db, club.id, *tonight):
        db.announce(club.id)


def _follow_leavers(db: Writer, club: Club, before: Game, after: Game) -> None:
    """Whoever goes home from tonight's game waits for no seat, until that is taken back."""
    if after.sheet.left == before.sheet.left:
        return
    if not is_tonights(db, club, after):
        return
    for seat, player_id in enumerate(after.player_ids, 1):
        was_gone, is_gone = seat in before.sheet.left, seat in after.sheet.left
        if is_gone and not was_gone:
            attendance.depart(db, club, player_id)
        elif was_gone and not is_gone:
            attendance.arrive(db, club, find_player(db, club, player_id))


def _take_deal_back(db: Writer, member: Member, key: str) -> None:
    game_id = games.requested_with(db, member.club.id, key)
    dealt = find_game(db, member, game_id) if game_id else None
    is_own = dealt and member.phone and dealt.changes[0].phone == member.phone.number
    if dealt and is_own and not any(dealt.sheet.hands()) and not dealt.next_id:
        delete_game(db, dealt)
