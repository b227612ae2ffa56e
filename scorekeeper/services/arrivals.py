"""Who is here tonight, and whose phone is whose."""

from scorekeeper.game.names import clean_name
from scorekeeper.services import clock
from scorekeeper.services.ids import new_id
from scorekeeper.services.membership import Member
from scorekeeper.services.roster import find_player
from scorekeeper.store import phones, players
from scorekeeper.store.clubs import Club
from scorekeeper.store.database import Store, Writer
from scorekeeper.store.players import Player


def welcome(db: Writer, club: Club, typed: str) -> Player:
    """The club's player of that name, new if need be, and now here tonight."""
    name = clean_name(typed)
    player = players.by_name(db, club.id, name)
    if not player:
        player = Player(new_id(), name)
        players.add(db, club.id, player)
    if player.retired or (player.arrived_at or "") < clock.tonight_start(club.timezone):
        player = player._replace(retired=False, arrived_at=clock.now())
        players.save(db, club.id, player)
    return player


def say_who(store: Store, member: Member, name: str | None) -> None:
    """Makes this the phone of the named player, or of nobody."""
    assert member.phone
    with store.write() as db:
        player_id = None if name is None else welcome(db, member.club, name).id
        number = member.phone.number
        phones.update(db, member.club.id, number, player_id=player_id, seen_at=clock.now())


def check_in(store: Store, member: Member) -> None:
    """Counts a phone, and its player, as here. It writes once a night."""
    club, phone = member.club, member.phone
    if phone and phone.seen_at < clock.tonight_start(club.timezone):
        with store.write() as db:
            phones.update(db, club.id, phone.number, seen_at=clock.now())
            if player := players.by_id(db, club.id, phone.player_id or ""):
                welcome(db, club, player.name)


def add_to_queue(store: Store, member: Member, name: str) -> None:
    """Someone without a phone is here and waits for a seat."""
    with store.write() as db:
        welcome(db, member.club, name)


def go_home(store: Store, member: Member, player_id: str) -> None:
    with store.write() as db:
        player = find_player(db, member.club, player_id)
        players.save(db, member.club.id, player._replace(arrived_at=None))
