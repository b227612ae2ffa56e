"""A game that a phone dealt by itself, perhaps long before the server hears of it."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import partial
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field

from scorekeeper.game import referee
from scorekeeper.game.game import Game
from scorekeeper.game.rules import PLAYERS, Rules
from scorekeeper.game.sheet import Sheet
from scorekeeper.message import Message
from scorekeeper.names import GuestName, clean_name, new_name
from scorekeeper.refusals import Invalid
from scorekeeper.services import clock
from scorekeeper.services.club import roster
from scorekeeper.services.club.membership import Member
from scorekeeper.services.ids import id_from, new_id
from scorekeeper.services.night import attendance
from scorekeeper.services.night.claims import hand_over
from scorekeeper.services.night.evening import night_in, night_start
from scorekeeper.services.play import changes
from scorekeeper.services.play.deal_time import DealTime, time_of_deal
from scorekeeper.services.play.moves import ChosenRules
from scorekeeper.store import claims, deleted_games, games, imports, nights, player_ids, players
from scorekeeper.store.clubs import Club
from scorekeeper.store.database import Reader, Store, Writer
from scorekeeper.store.players import Player

# Two deals so close are of one game: there was no time to play another between them.
TOGETHER = timedelta(minutes=1)
LONGEST_GAME = timedelta(minutes=15)
# A paper sheet's games are dated at noon.
LONGEST_NIGHT = timedelta(hours=18)
SERVERS_ID = re.compile("[a-f][0-9a-f]{14}")
HANDS_OF_ONE_GAME = 2
MOST_TABLES = 8
MOST_LISTED = 100


class Seats(BaseModel):
    players: list[str] = Field(min_length=min(PLAYERS), max_length=max(PLAYERS))
    rules: ChosenRules
    dealer: int


class PhoneDeal(Seats, DealTime):
    """`key` names the game on the phone.

    It follows the game `after`, and the table has said that it is none of the games in `apart`.
    The phone had heard of the games up to the serial `latest`. With `onward` it knew of the
    rematch, and wants the game that the table had got to. `newcomers` gives a name, or a guest's
    number, for each id that the club may not have. Those in `moved` had another seat in `after`,
    or none.

    A game that the server has `lost` has its old id as its key, and `opening` is the cards of its
    first round, by seat.

    A game from the lobby is `reseated`: its seats owe nothing to those of `after`. The lobby also
    tells who is `waiting`, who has `gone`, and of `others` tables, `place` of which come first.
    """

    key: str = Field(min_length=1, max_length=64)
    after: str
    latest: int = 0
    onward: bool = False
    apart: list[str] = []
    newcomers: dict[str, Annotated[int, Field(ge=1, le=999)] | str] = {}
    moved: list[str] = []
    lost: bool = False
    opening: dict[int, list[str]] = {}
    reseated: bool = False
    waiting: list[str] = Field([], max_length=MOST_LISTED)
    gone: list[str] = Field([], max_length=MOST_LISTED)
    others: list[Seats] = Field([], max_length=MOST_TABLES - 1)
    place: int = Field(0, ge=0)

    @property
    def seated(self) -> list[str]:
        return [player_id for table in (self, *self.others) for player_id in table.players]


class Taken(NamedTuple):
    """The phone's game as stored. Or, if not `ours`, one from another phone that it may be.

    `together`: both were dealt at about one time. `covered`: all of its people have seats.
    """

    game: Game
    ours: bool
    together: bool = True
    covered: bool = False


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
        people = _ids_in_club(db, member, dealt)
        if dealt.lost:
            rival = _entered_anew(db, member, dealt, people, dealt_at)
        else:
            rival = last and _rematch(db, member, dealt, last, dealt_at)
            rival = rival or _unseen_game(db, member, dealt, people, last, dealt_at)
        if rival:
            # Its people may be catching up with a game that was passed over, whatever the time.
            is_skipping = dealt.onward and last is not None and rival.id != last.next_id
            together = _gap(rival.played_at, dealt_at) <= TOGETHER and not is_skipping
            return Taken(rival, False, together, all(map(night_in(db, club).seat_of, people)))

        played_at = clock.stamp(dealt_at)
        if dealt.lost:
            _bring_players_back(db, club, dealt, played_at)
        game = _deal_tables(db, member, dealt, last, played_at)
        if played_at >= night_start(db, club):
            _take_attendance(db, member, dealt, last, played_at)
        return Taken(game, ours=True)


def _deal_tables(
    db: Writer, member: Member, dealt: PhoneDeal, last: Game | None, played_at: str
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
            or _deal(db, member, game_id, names, rules, table.dealer, key, played_at)
        )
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
    return key if SERVERS_ID.fullmatch(key) else id_from(club.id, key)


def _deal(
    db: Writer,
    member: Member,
    game_id: str,
    typed: Sequence[str],
    rules: Rules,
    dealer: int,
    key: str | None,
    played_at: str,
) -> Game:
    club = member.club
    if games.club_of(db, game_id) or deleted_games.has(db, club.id, game_id):
        game_id = new_id()
    seated = [attendance.seat_player(db, club, name, played_at) for name in typed]
    names, ids = [player.name for player in seated], [player.id for player in seated]
    change = changes.change_by(member, referee.start(names, rules, dealer))
    sheet = Sheet.read(names, [change.entries])
    games.add(db, Game(game_id, club.id, played_at, ids, [change], sheet), key)
    return changes.find_game(db, member, game_id)


def _bring_players_back(db: Writer, club: Club, dealt: PhoneDeal, played_at: str) -> None:
    """Under their old ids, by which other games and other phones know them."""
    night = clock.night_of(played_at, club.timezone).isoformat()
    for player_id in dealt.players:
        given = dealt.newcomers.get(player_id)
        if not given or not SERVERS_ID.fullmatch(player_id) or player_ids.is_taken(db, player_id):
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
    db: Writer, member: Member, dealt: PhoneDeal, last: Game | None, played_at: str
) -> None:
    club = member.club
    for player in night_in(db, club).waiting:
        if player.id in dealt.gone:
            attendance.depart(db, club, player.id)
    names = [_name(db, club, dealt, last, played_at, player_id) for player_id in dealt.waiting]
    for name in filter(None, names):
        attendance.seat_player(db, club, name, played_at)


def _ids_in_club(db: Reader, member: Member, dealt: PhoneDeal) -> set[str]:
    """Those to be seated, but for new guests. A name that the club has by now gets its id."""
    found = set()
    for player_id in dealt.seated:
        given = dealt.newcomers.get(player_id)
        named = isinstance(given, str) and players.by_name(db, member.club.id, clean_name(given))
        if not isinstance(given, int):
            found.add(named.id if named else player_id)
    return found


def _rematch(
    db: Reader, member: Member, dealt: PhoneDeal, last: Game, dealt_at: datetime
) -> Game | None:
    if not last.next_id or last.next_id in dealt.apart:
        return None
    rematch = changes.find_game(db, member, last.next_id)
    while dealt.onward and rematch.next_id and rematch.next_id not in dealt.apart:
        following = changes.find_game(db, member, rematch.next_id)
        if following.played_at > clock.stamp(dealt_at + TOGETHER):
            break
        rematch = following
    return rematch


def _unseen_game(
    db: Reader,
    member: Member,
    dealt: PhoneDeal,
    people: set[str],
    last: Game | None,
    dealt_at: datetime,
) -> Game | None:
    """Another phone's game of these people that is nearest in time; of any of them, for a lobby's.

    A phone that was out of reach can have missed whole games, and so can the server.
    """

    def is_theirs(seated: Sequence[str]) -> bool:
        return not people.isdisjoint(seated) if dealt.reseated else people == set(seated)

    seen = max(dealt.latest, last.serial if last else 0)
    theirs: Iterable[Game] = (
        changes.find_game(db, member, table.id)
        for table in games.tables_since(db, member.club.id, clock.stamp(dealt_at - LONGEST_GAME))
        if table.serial > seen
        and _gap(table.played_at, dealt_at) <= LONGEST_GAME
        and is_theirs(table.player_ids)
        and not (table.abandoned or table.id in dealt.apart)
    )
    own_number = member.phone and member.phone.number
    unseen = (game for game in theirs if game.changes[0].phone != own_number)
    return min(unseen, key=lambda game: _gap(game.played_at, dealt_at), default=None)


def _entered_anew(
    db: Reader, member: Member, dealt: PhoneDeal, people: set[str], dealt_at: datetime
) -> Game | None:
    """A stored game that the lost one may be: dealt by another phone too, typed or imported."""
    own_number = member.phone and member.phone.number
    span = clock.stamp(dealt_at - LONGEST_NIGHT), clock.stamp(dealt_at + LONGEST_NIGHT)
    for table in list(nights.games_between(db, member.club.id, *span)):
        gap, seated = _gap(table.played_at, dealt_at), table.player_ids
        if len(seated) != len(dealt.players) or people - set(seated) or table.id in dealt.apart:
            continue
        game = changes.find_game(db, member, table.id)
        alike = [
            _ranks(map(str, hand.cards)) == _ranks(dealt.opening[seat])
            for seat, hand in game.sheet.rounds[0].hands.items()
            if seat in dealt.opening
        ]
        is_dealt_twice = gap <= TOGETHER and game.changes[0].phone != own_number and all(alike)
        if is_dealt_twice or sum(alike) >= HANDS_OF_ONE_GAME:
            return game
    return None


def _ranks(cards: Iterable[str]) -> list[str]:
    return sorted(card.rstrip("SHDC") for card in cards)


def _gap(played_at: str, moment: datetime) -> timedelta:
    return abs(datetime.fromisoformat(played_at) - moment)
