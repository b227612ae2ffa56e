"""Seats a crowd at several tables in one go. All of them feed the night's one race."""

from collections.abc import Sequence
from enum import StrEnum
from random import SystemRandom
from typing import NamedTuple

from scorekeeper.game.game import Game
from scorekeeper.game.rules import Rules, deals_for
from scorekeeper.message import Message
from scorekeeper.refusals import Invalid, Stale
from scorekeeper.services import clock
from scorekeeper.services.club.membership import Member
from scorekeeper.services.club.roster import find_player
from scorekeeper.services.night import race
from scorekeeper.services.night.attendance import welcome
from scorekeeper.services.night.race import NightScore
from scorekeeper.services.night.seating import Spelling, regulars_meant
from scorekeeper.services.night.table_plans import CROWD, leaders_together, mixed
from scorekeeper.services.play import changes, dealing
from scorekeeper.store import games, nights, players
from scorekeeper.store.database import Reader, Store
from scorekeeper.store.players import Player


class Way(StrEnum):
    MIXED = "mixed"
    LEADERS = "leaders"


class Room(NamedTuple):
    """Tonight's tables by number, and the people who could be seated at new ones."""

    score: NightScore
    latest: int
    tables: dict[int, Game]
    free: list[Player]
    playing: list[Player]
    absent: list[Player]

    @property
    def rules(self) -> Rules:
        """Those of the tables so far. Only one of five has had to reshuffle."""
        smallest = min(self.tables.values(), key=lambda game: len(game.player_ids), default=None)
        return smallest.sheet.rules if smallest else Rules()


def room(store: Store, member: Member) -> Room:
    with store.read() as db:
        return _room(db, member)


def deal(
    store: Store,
    member: Member,
    player_ids: Sequence[str],
    newcomers: Sequence[str],
    way: Way,
    jokers: bool,
    seen: int,
    spelling: Spelling | None,
) -> None:
    """Deals all the tables or none. `seen` is the room's `latest` as the sender knew it."""
    lots = SystemRandom()
    with store.write() as db:
        # A double tap, or two phones that deal from the same list, get one round of tables.
        if games.requested_with(db, member.club.id, _key(member, seen, 1)):
            return
        before = _room(db, member)
        if before.latest != seen:
            raise Stale(Message("A game was dealt in the meantime. Check who is free, and deal."))
        people = [find_player(db, member.club, player_id) for player_id in player_ids]
        roster = [player for player in players.of_club(db, member.club.id) if not player.retired]
        meant = regulars_meant(roster, newcomers, spelling)
        people += [welcome(db, member.club, meant.get(name, name)) for name in newcomers]
        names = {player.id: player.name for player in people}
        if len(names) not in CROWD:
            raise Invalid(
                Message("Several tables take 8 to 32 people, not %(count)s.", count=len(names))
            )
        if way is Way.LEADERS:
            wins = {runner.player.id: runner.wins for runner in before.score.race}
            plan = leaders_together(list(names), wins, lots)
        else:
            plan = mixed(list(names), [game.player_ids for game in before.score.games], lots)
        for number, table in enumerate(plan, 1):
            deals = deals_for(len(table))
            rules = before.rules._replace(jokers=jokers)
            rules = rules if rules.deal in deals else rules._replace(deal=deals[0])
            seated = [names[player_id] for player_id in table]
            dealer = lots.randint(1, len(table))
            dealing.deal(db, member, seated, rules, dealer, _key(member, seen, number))


def _key(member: Member, seen: int, table: int) -> str:
    return f"{nights.TOGETHER} {race.tonight(member)} {seen} {table}"


def _room(db: Reader, member: Member) -> Room:
    club = member.club
    score = race.score_of(db, member, race.tonight(member))
    tables = {
        number: changes.find_game(db, member, game.id) for number, game in score.tables.items()
    }
    busy = {who for game in score.tables.values() if not game.finished for who in game.player_ids}
    everyone = players.of_club(db, club.id) + players.guests_of(db, club.id, score.date.isoformat())
    start = clock.tonight_start(club.timezone)
    found = Room(score, nights.latest_deal(db, club.id, start), tables, [], [], [])
    for player in everyone:
        if player.retired:
            continue
        if player.id in busy:
            found.playing.append(player)
        elif (player.arrived_at or "") < start:
            found.absent.append(player)
        else:
            found.free.append(player)
    return found
