"""The club's players: adding, renaming, retiring, merging, erasing and deleting them."""

from itertools import count

from scorekeeper.game.faces import CREATURES, Face
from scorekeeper.message import Message
from scorekeeper.names import ErasedName, clean_name, close_to, new_name
from scorekeeper.refusals import Invalid, NotFound
from scorekeeper.services.club.membership import Member, as_owner
from scorekeeper.services.ids import new_id
from scorekeeper.store import imports, phones, player_deletion, players
from scorekeeper.store.clubs import Club
from scorekeeper.store.database import Reader, Store, Writer
from scorekeeper.store.erase import erase_from_files
from scorekeeper.store.players import Player


class NameTaken(Invalid):
    """`holder` has that name already, and may be the same person."""

    def __init__(self, holder: Player) -> None:
        super().__init__(Message("The club already has a player named %(name)s.", name=holder.name))
        self.holder = holder


def find_player(db: Reader, club: Club, player_id: str) -> Player:
    player = players.by_id(db, club.id, player_id)
    if not player:
        raise NotFound(Message("This club has no such player."))
    return player


def called(db: Reader, club: Club, typed: str) -> Player | None:
    """The player whom someone means by typing that name. An erased one is refused."""
    player = players.by_name(db, club.id, clean_name(typed))
    if player and player.erased:
        raise _erased(player)
    return player


def close_names(db: Reader, club: Club, name: str) -> list[Player]:
    """The players of whose names this may be another spelling."""
    return [p for p in players.of_club(db, club.id) if not p.erased and close_to(p.name, name)]


def mistakable(store: Store, member: Member, name: str) -> list[Player]:
    """The players who may be meant by the name, if nobody has exactly that one."""
    with store.read() as db:
        return [] if called(db, member.club, name) else close_names(db, member.club, name)


def everyone(store: Store, member: Member) -> list[Player]:
    """By name, the retired too."""
    with store.read() as db:
        return players.of_club(db, member.club.id)


def regulars(store: Store, member: Member) -> list[Player]:
    with store.read() as db:
        return players.regulars(db, member.club.id)


def names(store: Store, member: Member) -> dict[str, str]:
    with store.read() as db:
        return players.names(db, member.club.id)


def load_player(store: Store, member: Member, player_id: str) -> Player:
    with store.read() as db:
        return find_player(db, member.club, player_id)


def has_games(store: Store, player: Player) -> bool:
    with store.read() as db:
        return bool(players.games_sat(db, player.id, most=1))


def add(store: Store, member: Member, typed: str) -> None:
    """A retired player of that name is brought back."""
    name = clean_name(typed)
    with store.write() as db:
        known = called(db, member.club, name)
        if not known:
            players.add(db, member.club.id, Player(new_id(), name))
            db.announce(member.club.id)
        elif known.retired:
            players.save(db, member.club.id, known._replace(retired=False))
        else:
            raise NameTaken(known)


def rename(store: Store, member: Member, player_id: str, typed: str) -> Player:
    """Naming a guest gives their night's games to the player of that name, new or not."""
    with store.write() as db:
        return _rename(db, member, find_player(db, member.club, player_id), typed)


def change_face(
    store: Store,
    member: Member,
    player_id: str,
    creature: str | None = None,
    colour: int | None = None,
    name: str | None = None,
) -> Player:
    """What is left out stays as it is. A new name is given with it, or neither is."""
    with store.write() as db:
        player = find_player(db, member.club, player_id)
        if name is not None:
            player = _rename(db, member, player, name)
        own = player.face
        face = Face(
            own.creature if creature is None else creature, own.colour if colour is None else colour
        )
        players.set_face(db, member.club.id, player.id, check_face(face))
        return player._replace(face=face)


def check_face(face: Face) -> Face:
    if not face.is_known:
        raise Invalid(
            Message(
                "Choose a colour from 1 to 8, and one of these creatures: %(creatures)s",
                creatures=" ".join(CREATURES),
            )
        )
    return face


def _rename(db: Writer, member: Member, player: Player, typed: str) -> Player:
    renamed = player._replace(name=new_name(typed), guest_night=None)
    holder = called(db, member.club, renamed.name)
    if holder and player.guest:
        return _join(db, member, player.id, holder.id)
    if holder and holder.id != player.id:
        raise NameTaken(holder)
    players.save(db, member.club.id, renamed)
    return renamed


def set_retired(store: Store, member: Member, player_id: str, retired: bool) -> None:
    """A retired player keeps their games, and is no longer offered a seat."""
    with store.write() as db:
        player = find_player(db, member.club, player_id)
        if player.erased and not retired:
            raise Invalid(
                Message(
                    "This player’s name was erased. To bring them back, give them a name first."
                )
            )
        arrived_at = None if retired else player.arrived_at
        players.save(db, member.club.id, player._replace(retired=retired, arrived_at=arrived_at))


def check_merge(
    store: Store, member: Member, player_id: str, into_id: str
) -> tuple[Player, Player]:
    """The two players, if they can be one person."""
    with store.read() as db:
        return _one_person(db, member, player_id, into_id)


def merge(store: Store, member: Member, player_id: str, into_id: str) -> Player:
    """Makes two players one, who has the id and name of `into_id`."""
    with as_owner(store, member) as db:
        return _join(db, member, player_id, into_id)


def erase(store: Store, member: Member, player_id: str) -> None:
    """Retires the player under a numbered stand-in. Their games stay."""
    with as_owner(store, member) as db:
        player = find_player(db, member.club, player_id)
        if player.erased or player.guest:
            return
        numbered = map(ErasedName.numbered, count(1))
        name = next(name for name in numbered if not players.by_name(db, member.club.id, name))
        phones.release_all(db, player.id)
        imports.erase_aside(db, member.club.id, player)
        players.save(db, member.club.id, Player(player.id, name, retired=True))
    erase_from_files(store)


def delete(store: Store, member: Member, player_id: str) -> None:
    """Any member may, since only a player with no games can be deleted."""
    with store.write() as db:
        player_deletion.delete(db, member.club.id, _without_games(db, member, player_id))
    erase_from_files(store)


def check_delete(store: Store, member: Member, player_id: str) -> Player:
    """The player, if they can be deleted."""
    with store.read() as db:
        return _without_games(db, member, player_id)


def _without_games(db: Reader, member: Member, player_id: str) -> Player:
    player = find_player(db, member.club, player_id)
    if players.games_sat(db, player.id, most=1):
        raise Invalid(Message("This player has games, and so cannot be deleted."))
    return player


def _join(db: Writer, member: Member, player_id: str, into_id: str) -> Player:
    player, into = _one_person(db, member, player_id, into_id)
    merged = into._replace(
        retired=player.retired and into.retired,
        arrived_at=max(player.arrived_at or "", into.arrived_at or "") or None,
    )
    players.merge(db, member.club.id, player.id, into.id)
    if into.erased:
        merged = into
        phones.release_all(db, into.id)
    players.save(db, member.club.id, merged)
    return merged


def _one_person(db: Reader, member: Member, player_id: str, into_id: str) -> tuple[Player, Player]:
    player, into = (find_player(db, member.club, each) for each in (player_id, into_id))
    if player.id == into.id:
        raise Invalid(Message("Choose two different players to merge."))
    if into.guest:
        raise Invalid(Message("A guest belongs to one night, and cannot take anyone’s games."))
    if players.sat_together(db, player.id, into.id):
        raise Invalid(
            Message(
                "%(names)s sat in the same game, so they cannot be one person.",
                names=[player.name, into.name],
            )
        )
    return player, into


def some_names(store: Store, club: Club) -> list[str]:
    """A few regulars, by which a club with no name can be told from another."""
    with store.read() as db:
        playing = [player for player in players.of_club(db, club.id) if not player.retired]
    playing.sort(key=lambda player: player.arrived_at or "", reverse=True)
    return [player.name for player in playing[:4]]


def _erased(player: Player) -> Invalid:
    return Invalid(
        Message("“%(name)s” stands for a name that was erased. Type a real one.", name=player.name)
    )
