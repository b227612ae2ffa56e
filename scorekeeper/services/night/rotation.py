"""The evening in a club: who waits for a seat, and which game each screen belongs at."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from scorekeeper.game.game import Game
from scorekeeper.game.rules import USUAL_PLAYERS
from scorekeeper.names import GuestName
from scorekeeper.services import clock
from scorekeeper.services.club.membership import Member
from scorekeeper.store import clubs, games, phones, players
from scorekeeper.store.clubs import Club
from scorekeeper.store.database import Reader, Store
from scorekeeper.store.games import Table
from scorekeeper.store.players import Player

SEATING_MINUTES = 30
# A table that dealt this lately is still sitting, even if the night has changed meanwhile.
SITTING_MINUTES = 180


class Bench(NamedTuple):
    """What a table's rotation rests on, besides the places. Phones work it out from this too.

    `coming` wait for it, the longest first. `sat` is, by seat, higher the longer its player has
    sat. `gone` are the ids of its players who went home or to another table.
    """

    coming: list[Player]
    sat: list[int]
    gone: list[str]


@dataclass(frozen=True)
class Night:
    """`tables` are the games since `start`, oldest first. `with_phones` and `retired` are ids.

    A game that its players have left unfinished for a newer one does not count as running.
    """

    start: str
    roster: Sequence[Player]
    guests: Sequence[Player]
    tables: Sequence[Table]
    with_phones: Sequence[str]
    retired: Sequence[str]

    @cached_property
    def people(self) -> dict[str, Player]:
        """Everyone who can be given a seat, by id."""
        return {player.id: player for player in (*self.roster, *self.guests)}

    @property
    def latest(self) -> int:
        """Grows whenever a game is dealt."""
        return max((table.serial for table in self.tables), default=0)

    @property
    def running(self) -> list[Table]:
        return [table for table in self.tables if table.running]

    @cached_property
    def _last_tables(self) -> dict[str | None, Table]:
        in_order = (*self.tables, *self.running)
        return {player_id: table for table in in_order for player_id in table.player_ids}

    def last_table(self, player_id: str | None) -> Table | None:
        """The running game that the player sits in, else their latest."""
        return self._last_tables.get(player_id)

    def seat_of(self, player_id: str | None) -> Table | None:
        own = self.last_table(player_id)
        return own if own and own.running else None

    @property
    def here(self) -> list[Player]:
        """Those who came and have not gone home, in the order of their coming."""
        came = [each for each in self.people.values() if (each.arrived_at or "") >= self.start]
        return sorted(came, key=lambda player: player.arrived_at or "")

    @cached_property
    def waiting(self) -> list[Player]:
        """Those here who are not in a running game, whoever has waited longest first."""
        free = [player for player in self.here if not self.seat_of(player.id)]
        return sorted(free, key=self._last_sat)

    def benches(self) -> dict[str, Bench]:
        """By game, for each table whose next game would not have the same seats."""
        found = {}
        for table in self.tables:
            own = [each for each in table.player_ids if self.last_table(each) is table]
            if own and not table.next_id:
                bench = self._bench(table.id, table.player_ids)
                if bench.coming or bench.gone:
                    found[table.id] = bench
        return found

    def rotation(self, last: Game, most: int | None = None) -> list[Player]:
        """The seats after `last`: those who waited longest replace those who sat longest.

        A seat whose player is gone is filled first, or else dropped, and a small table grows to
        four before anyone gets up. With `most`, fewer sit.
        """
        bench = self._bench(last.id, last.player_ids)
        seats = [self._stayer(last, seat, bench) for seat in last.sheet.seats]

        def turn_to_leave(seat: int) -> tuple[bool, int, int]:
            return not seats[seat - 1], bench.sat[seat - 1], last.sheet.finishing_place(seat) or 0

        leaving = sorted(last.sheet.seats, key=turn_to_leave, reverse=True)
        too_many = max(len(seats) - (most or len(seats)), 0)
        extra = range(len(seats) + 1, USUAL_PLAYERS + 1)
        vacant = seats.count(None)
        leaving = [*leaving[:vacant], *extra, *leaving[vacant:]]
        seats += [None] * len(extra)
        for seat, player in zip(leaving, [None] * too_many + bench.coming, strict=False):
            seats[seat - 1] = player
        return [player for player in seats if player]

    def has_to_wait(self, player_id: str | None, game: Game) -> bool:
        """Whether more people are ahead of the player than that game has seats."""
        coming = self._bench(game.id, game.player_ids).coming
        seats = max(len(game.player_ids), USUAL_PLAYERS)
        return any(player.id == player_id for player in coming[seats:])

    def guest_seats(self, player_id: str | None) -> list[Player]:
        """The guests, at each table's latest game, whom this player might turn out to be."""
        sat = [table for table in self.tables if player_id in table.player_ids]
        met = {other for table in sat for other in table.player_ids}
        return [
            guest
            for guest in self.guests
            if guest.id not in met and guest.arrived_at and self.last_table(guest.id)
        ]

    def landing(self, member: Member) -> str | None:
        """The game for a phone that opens the club, or None while a deal is awaited."""
        if own := self.seat_of(member.player_id):
            return own.id
        if is_seating(member.club):
            return None
        last = self.last_table(member.player_id)
        return last.id if last and not last.next_id and self._is_intact(last) else self.on_show()

    def own_or_on_show(self, player_id: str | None) -> str | None:
        """The game that a phone keeps for later: its player's latest, else the one on show."""
        own = self.last_table(player_id)
        return own.id if own else self.on_show()

    def on_show(self, asked: str | None = None) -> str | None:
        """`asked` while it is its table's latest, else the newest running game, else the newest."""
        if any(t.id == asked and (t.running or self._is_intact(t)) for t in self.tables):
            return asked
        shown = self.running or self.tables
        return shown[-1].id if shown else None

    def following(self, player_id: str | None, watching: Game | None, since: int) -> Table | None:
        """Where a screen goes when games were dealt after `since`; None to stay.

        Another table's rematch is no business of a phone.
        """
        newer = {table.id: table for table in self.tables if table.serial > since}
        own = self.last_table(player_id)
        if own and own.id in newer:
            return own
        if watching:
            rematch = newer.get(watching.next_id or "")
            while rematch and rematch.next_id in newer:
                rematch = newer[rematch.next_id]
            if rematch:
                return rematch
            if any(table.id == watching.id for table in self.running):
                return None
            # Its players may have sat down again without a rematch.
            sat = set(watching.player_ids)
            for table in reversed(newer.values()):
                if len(sat.intersection(table.player_ids)) * 2 > len(sat):
                    return table
        rematches = {table.next_id for table in self.tables}
        fresh = [t for t in newer.values() if t.running and t.id not in rematches]
        return fresh[-1] if fresh else None

    def _last_sat(self, player: Player) -> int:
        table = self.last_table(player.id)
        return table.serial if table else 0

    def _is_intact(self, table: Table) -> bool:
        """Whether it is still the latest game of all its players."""
        return all(self.last_table(each) is table for each in table.player_ids)

    def _between_games(self, player: Player) -> bool:
        """Whether the player belongs to one of several tables, which has yet to deal again."""
        table = self.last_table(player.id)
        return bool(table and not (table.abandoned or table.next_id) and self._is_intact(table))

    def _bench(self, game_id: str, player_ids: Sequence[str]) -> Bench:
        own = [table for table in self.tables if not set(player_ids).isdisjoint(table.player_ids)]
        this = next((table for table in own if table.id == game_id), None)
        dealt, next_id = (this.serial, this.next_id) if this else (0, None)
        coming = [
            player
            for player in self.waiting
            if player.id not in player_ids and not self._between_games(player)
        ]
        sat, gone = [], []
        for player_id in player_ids:
            played = [player_id in table.player_ids for table in reversed(own)]
            # Games in a row count first, and games in all only among equals.
            sat.append(sum(takewhile(bool, played)) * (len(own) + 1) + sum(played))
            player, busy_at = self.people.get(player_id), self.seat_of(player_id)
            went_home = any(played) and player and not player.arrived_at
            if went_home or (busy_at and busy_at.serial > dealt and busy_at.id != next_id):
                gone.append(player_id)
        return Bench(coming, sat, gone)

    def _stayer(self, last: Game, seat: int, bench: Bench) -> Player | None:
        player_id, name = last.player_ids[seat - 1], last.sheet.name(seat)
        if player_id in bench.gone or seat in last.sheet.left:
            return None
        if isinstance(name, GuestName) and player_id not in self.people:
            # A guest of an earlier night, in whose place one of tonight would sit.
            return Player(player_id, name, guest_night="")
        return self.people.get(player_id)


def is_seating(club: Club) -> bool:
    """Whether someone has lately tapped `Start a game`, and not dealt yet."""
    return (club.seating_since or "") > clock.now(-SEATING_MINUTES)


def tonight(store: Store, member: Member) -> Night:
    with store.read() as db:
        return night_in(db, member.club)


def night_in(db: Reader, club: Club) -> Night:
    start, lately = clock.tonight_start(club.timezone), clock.now(-SITTING_MINUTES)
    if lately < start:
        early = games.tables_since(db, club.id, lately)
        if early and early[0].played_at < start:
            start = clock.night_start(clock.night_of(lately, club.timezone), club.timezone)
    everyone = players.of_club(db, club.id)
    return Night(
        start,
        [player for player in everyone if not player.retired],
        players.guests_since(db, club.id, clock.night_of(start, club.timezone).isoformat()),
        _without_deserted(games.tables_since(db, club.id, start)),
        phones.players_seen_since(db, club.id, start),
        [player.id for player in everyone if player.retired and not player.erased],
    )


def _without_deserted(tables: Sequence[Table]) -> list[Table]:
    """Stops counting a game as running once most of its players sit in newer ones."""
    reseated: set[str] = set()
    newest_first = []
    for table in reversed(tables):
        remaining = len(set(table.player_ids) - reseated)
        deserted = remaining < max(2, len(table.player_ids) / 2)
        newest_first.append(table._replace(running=table.running and not deserted))
        if not table.abandoned:
            reseated.update(table.player_ids)
    return newest_first[::-1]


def game_to_return_to(store: Store, member: Member) -> Game | None:
    """The unfinished game that Home leads back to: this phone's own, or else the club's newest."""
    with store.read() as db:
        now = night_in(db, member.club)
        own = now.seat_of(member.player_id)
        game_id = own.id if own else now.on_show() or games.last_played(db, member.club.id)
        game = games.load(db, member.club.id, game_id) if game_id else None
    return game if game and not game.sheet.is_over else None


def open_seating(store: Store, member: Member) -> None:
    with store.write() as db:
        clubs.update(db, member.club.id, seating_since=clock.now())
