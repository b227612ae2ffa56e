"""What Home says of a club: its latest night, and who leads. Neither grows with the history."""

from datetime import date
from typing import NamedTuple

from scorekeeper.services import clock
from scorekeeper.services.club.membership import Member
from scorekeeper.services.history.game_list import nights
from scorekeeper.services.night import race
from scorekeeper.services.night.race import NightScore
from scorekeeper.store import history, players
from scorekeeper.store.database import Reader, Store
from scorekeeper.store.history import Tally
from scorekeeper.store.players import Player

MOST_GAMES = 1000
MOST_FACES = 8


class Lead(NamedTuple):
    """Those with the most wins in `year`, and the first one's tally.

    A year of more than `MOST_GAMES` is not counted: `year` is then None, and the lead is over
    that many of the club's latest games.
    """

    year: int | None
    names: list[str]
    tally: Tally


class News(NamedTuple):
    """`night` is the latest with a finished game, and `usual` are its players."""

    night: NightScore | None
    lead: Lead | None
    usual: list[Player]


def news(store: Store, member: Member) -> News:
    _, until = nights(member, None, race.tonight(member))
    with store.read() as db:
        latest = _played_before(db, member, until)
        if not latest:
            return News(None, None, players.regulars(db, member.club.id)[:MOST_FACES])
        night = race.score_of(db, member, latest)
        seated = [runner.player._replace(face=runner.face) for runner in night.race]
        usual = [each for each in seated if not (each.guest or each.retired or each.erased)]
        return News(night, _lead(db, member, latest), usual[:MOST_FACES])


def _played_before(db: Reader, member: Member, until: str) -> date | None:
    played_at = history.last_finished_before(db, member.club.id, until)
    return clock.night_of(played_at, member.club.timezone) if played_at else None


def _lead(db: Reader, member: Member, latest: date) -> Lead | None:
    club_id = member.club.id
    start, end = nights(member, latest, latest)
    # After a year's first night, its leader is only that night's champion again.
    before = _played_before(db, member, start)
    year = before.year if before and before.year == latest.year - 1 else latest.year
    since, until = nights(member, date(year, 1, 1), min(latest, date(year, 12, 31)))
    is_whole = history.count_finished(db, club_id, since, until, MOST_GAMES + 1) <= MOST_GAMES
    tallies = history.tallies(db, club_id, since, until if is_whole else end, MOST_GAMES)
    most = max((tally.wins for tally in tallies.values()), default=0)
    if not most:
        return None
    best = players.with_ids(db, club_id, [who for who, own in tallies.items() if own.wins == most])
    return Lead(year if is_whole else None, [each.name for each in best], tallies[best[0].id])
