"""Finds a stored game that a phone's deal may be, so that one game is not stored twice."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from scorekeeper.game.game import Game
from scorekeeper.game.likeness import ranks_of
from scorekeeper.names import clean_name
from scorekeeper.services import clock
from scorekeeper.services.club.membership import Member
from scorekeeper.services.night.evening import night_in
from scorekeeper.services.play import changes
from scorekeeper.services.play.deal_request import PhoneDeal
from scorekeeper.store import games, nights, players
from scorekeeper.store.database import Reader

# Two deals so close are of one game: there was no time to play another between them.
TOGETHER = timedelta(minutes=1)
LONGEST_GAME = timedelta(minutes=15)
# A paper sheet's games are dated at noon.
LONGEST_NIGHT = timedelta(hours=18)
HANDS_OF_ONE_GAME = 2


class Taken(NamedTuple):
    """The phone's game as stored. Or, if not `ours`, one from another phone that it may be.

    `together`: both were dealt at about one time. `covered`: all of its people have seats.
    """

    game: Game
    ours: bool
    together: bool = True
    covered: bool = False


def find_rival(
    db: Reader, member: Member, dealt: PhoneDeal, last: Game | None, dealt_at: datetime
) -> Taken | None:
    club = member.club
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
    return None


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
            ranks_of(str(hand)) == ranks_of(" ".join(dealt.opening[seat]))
            for seat, hand in game.sheet.rounds[0].hands.items()
            if seat in dealt.opening
        ]
        is_dealt_twice = gap <= TOGETHER and game.changes[0].phone != own_number and all(alike)
        # A game that was here before the lost one was dealt cannot be its copy.
        is_later = game.origin or game.changes[0].at >= clock.stamp(dealt_at)
        if is_dealt_twice or (is_later and sum(alike) >= HANDS_OF_ONE_GAME):
            return game
    return None


def _gap(played_at: str, moment: datetime) -> timedelta:
    return abs(datetime.fromisoformat(played_at) - moment)
