"""A game that a phone dealt by itself, perhaps long before the server hears of it."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from scorekeeper.formats.limits import EXPORTED_ID
from scorekeeper.game import referee
from scorekeeper.game.faces import NO_FACE
from scorekeeper.game.game import Game
from scorekeeper.game.rules import Rules
from scorekeeper.message import Message
from scorekeeper.names import GuestName, new_name
from scorekeeper.refusals import Invalid
from scorekeeper.services import clock
from scorekeeper.services.club import roster
from scorekeeper.services.club.membership import Member
from scorekeeper.services.ids import id_from
from scorekeeper.services.night import attendance
from scorekeeper.services.night.claims import hand_over
from scorekeeper.services.night.evening import night_in, night_start
from scorekeeper.services.play import changes, dealing
from scorekeeper.services.play.deal_request import PhoneDeal
from scorekeeper.services.play.deal_time import time_of_deal
from scorekeeper.services.play.rival_deals import Taken, find_rival
from scorekeeper.store import claims, deleted_games, games, imports, player_ids, players
from scorekeeper.store.clubs import Club
from scorekeeper.store.database import Reader, Store, Writer
from scorekeeper.store.players import Player

FaceGiver = Callable[[Iterable[str], Iterable[str]], None]


class SeatRefused(Invalid):
    """The phone can give that seat of its own game to someone else."""

    def __init__(self, seat: int, message: Message) -> None:
        super().__init__(message)
        self.seat = seat


def take_deal(store: Store, member: Member, dealt: PhoneDeal) -> Taken:
    club = member.club
    with store.write() as db:
        known = games.requested_with(db, club.id, dealt.key)
        # Someone may have imported the phone's sheet of it.
        if known := known or imports.game_from(db, club.id, dealt.key):
            return Taken(changes.find_game(db, member, known), ours=True)
        # Another phone may have sent it again, after a restore.
        if stored := games.load(db, club.id, _game_id(club, dealt.key)):
            return Taken(stored, ours=True)
        last = games.load(db, club.id, dealt.after)
        dealt_at = (dealt.lost and dealt.played_at) or time_of_deal(dealt, club.timezone)
        if rival := find_rival(db, member, dealt, last, dealt_at):
            return rival

        played_at = clock.stamp(dealt_at)
        give_faces = _face_giver(db, club, dealt)
        if dealt.lost:
            _bring_players_back(db, club, dealt, played_at)
        game = _deal_tables(db, member, dealt, last, played_at, give_faces)
        if played_at >= night_start(db, club):
            _take_attendance(db, member, dealt, last, played_at, give_faces)
        return Taken(game, ours=True)


def _face_giver(db: Writer, club: Club, dealt: PhoneDeal) -> FaceGiver:
    """Only a player whom the deal adds to the club gets the face that the phone has shown."""
    known = players.names(db, club.id) if dealt.faces else {}

    def give(ids_on_phone: Iterable[str], ids: Iterable[str]) -> None:
        for on_phone, player_id in zip(ids_on_phone, ids, strict=False):
            face = dealt.faces.get(on_phone, NO_FACE)
            if face.is_known and player_id not in known:
                players.set_face(db, club.id, player_id, face)

    return give


def _deal_tables(
    db: Writer,
    member: Member,
    dealt: PhoneDeal,
    last: Game | None,
    played_at: str,
    give_faces: FaceGiver,
) -> Game:
    """Deals them in the lobby's order, and returns the phone's own."""
    club, place = member.club, min(dealt.place, len(dealt.others))
    name_of = partial(_name, db, club, dealt, last, played_at)
    tables = [*dealt.others[:place], dealt, *dealt.others[place:]]
    # The phone can only be asked about its own table. Another can name its guest itself.
    seated = [
        [
            name_of(player_id) or attendance.new_guest(db, club, played_at).name
            for player_id in table.players
        ]
        for table in dealt.others
    ]
    seated.insert(place, _own_names(dealt, last, name_of))
    referee.check_names([name for names in seated for name in names])
    games_dealt: list[Game] = []
    for table, names in zip(tables, seated, strict=True):
        key, rules = dealt.key if table is dealt else None, table.rules.over(Rules())
        game_id = _game_id(club, key or f"{dealt.key} {len(games_dealt)}")
        games_dealt.append(
            games.load(db, club.id, game_id)
            or dealing.deal(
                db,
                member,
                names,
                rules,
                table.dealer,
                key,
                played_at,
                _unless_taken(db, club, game_id),
            )
        )
        give_faces(table.players, games_dealt[-1].player_ids)
    own = games_dealt[place]
    if last and not last.next_id:
        games.set_next(db, last.id, own.id)
    for game in games_dealt:
        if dealt.others:
            games.set_together(db, game.id)
        # The phone dealt before it heard of the claim.
        for guest_id, player_id in claims.holders(db, game.player_ids).items():
            hand_over(db, member, game.id, guest_id, player_id)
    return changes.find_game(db, member, own.id)


def _game_id(club: Club, key: str) -> str:
    """The same whenever the deal is sent, and by whom, so a restore cannot make it two games."""
    return key if EXPORTED_ID.fullmatch(key) else id_from(club.id, key)


def _unless_taken(db: Reader, club: Club, game_id: str) -> str | None:
    is_taken = games.club_of(db, game_id) or deleted_games.has(db, club.id, game_id)
    return None if is_taken else game_id


def _bring_players_back(db: Writer, club: Club, dealt: PhoneDeal, played_at: str) -> None:
    """Under their old ids, by which other games and other phones know them."""
    night = clock.night_of(played_at, club.timezone).isoformat()
    for player_id in dealt.players:
        given = dealt.newcomers.get(player_id)
        if not given or not EXPORTED_ID.fullmatch(player_id) or player_ids.is_taken(db, player_id):
            continue
        if isinstance(given, int):
            guest = Player(player_id, GuestName.numbered(given), guest_night=night)
            if all(guest.name != other.name for other in players.guests_of(db, club.id, night)):
                players.add(db, club.id, guest)
            continue
        # A name that is refused is asked about with its seat.
        with suppress(Invalid):
            if not roster.called(db, club, given):
                players.add(db, club.id, Player(player_id, new_name(given)))


def _own_names(
    dealt: PhoneDeal, last: Game | None, name_of: Callable[[str], str | None]
) -> list[str]:
    names = []
    for seat, player_id in enumerate(dealt.players, 1):
        try:
            names.append(name_of(player_id) or _merged_into(dealt, last, seat))
        except Invalid as refusal:
            raise SeatRefused(seat, refusal.message) from None
    return names


def _name(
    db: Writer, club: Club, dealt: PhoneDeal, last: Game | None, played_at: str, player_id: str
) -> str | None:
    """A guest whom that night does not have is a new person, unless the phone brought them."""
    night = clock.night_of(played_at, club.timezone).isoformat()
    player = players.by_id(db, club.id, player_id)
    if player and player.guest_night in (None, night):
        return player.name
    given = GuestName(player.name).number if player else dealt.newcomers.get(player_id)
    if given is None:
        return None
    if isinstance(given, str):
        known = roster.called(db, club, given)
        return known.name if known else new_name(given)
    for guest in players.guests_of(db, club.id, night):
        if guest.name == GuestName.numbered(given) and _came_with(db, guest, last):
            return guest.name
    return attendance.new_guest(db, club, played_at, [given]).name


def _came_with(db: Reader, guest: Player, last: Game | None) -> bool:
    """Whether the guest sat at the last deal, at any of its tables, or has only waited so far."""
    if not players.games_sat(db, guest.id, most=1):
        return guest.arrived_at is not None
    return last is not None and any(
        guest.id in table.player_ids
        for table in games.tables_since(db, last.club_id, last.played_at)
        if table.id == last.id or (table.together and table.played_at == last.played_at)
    )


def _merged_into(dealt: PhoneDeal, last: Game | None, seat: int) -> str:
    """Whoever took in a player who has vanished now has that seat in the last game too."""
    has_moved = dealt.reseated or dealt.players[seat - 1] in dealt.moved
    if not last or has_moved or len(last.player_ids) != len(dealt.players):
        raise Invalid(
            Message(
                "The player in seat %(seat)s is no longer in the club, "
                "or was merged with another name.",
                seat=seat,
            )
        )
    return last.sheet.name(seat)


def _take_attendance(
    db: Writer,
    member: Member,
    dealt: PhoneDeal,
    last: Game | None,
    played_at: str,
    give_faces: FaceGiver,
) -> None:
    club = member.club
    for player in night_in(db, club).waiting:
        if player.id in dealt.gone:
            attendance.depart(db, club, player.id)
    names = [_name(db, club, dealt, last, played_at, player_id) for player_id in dealt.waiting]
    for on_phone, name in zip(dealt.waiting, names, strict=True):
        if name:
            give_faces([on_phone], [attendance.seat_player(db, club, name, played_at).id])
