"""The evening in a club: who waits for a seat, and which game each screen belongs at."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from scorekeeper.game.record import Game
from scorekeeper.services import clock
from scorekeeper.services.membership import Member
from scorekeeper.store import clubs, games, phones, players
from scorekeeper.store.database import Store
from scorekeeper.store.games import Table
from scorekeeper.store.players import Player

SEATING_MINUTES = 30


@dataclass(frozen=True)
class Night:
    """`tables` are tonight's games, oldest first. `with_phones` are players' ids."""

    start: str
    roster: Sequence[Player]
    tables: Sequence[Table]
    with_phones: Sequence[str]

    @property
    def latest(self) -> int:
        """Grows whenever a game is dealt."""
        return max((table.serial for table in self.tables), default=0)

    def last_table(self, player_id: str | None) -> Table | None:
        return next((t for t in reversed(self.tables) if player_id in t.player_ids), None)

    def number_of(self, game: Game) -> int | None:
        return next((n for n, table in enumerate(self.tables, 1) if table.id == game.id), None)

    @property
    def waiting(self) -> list[Player]:
        """Those here who are not in a running game, whoever has waited longest first."""
        free = []
        for player in self.roster:
            table = self.last_table(player.id)
            if (player.arrived_at or "") >= self.start and not (table and table.running):
                free.append((table.serial if table else 0, player.arrived_at or "", player))
        return [player for *_, player in sorted(free, key=lambda each: each[:2])]

    def rotation(self, last: Game) -> list[str]:
        """Names for the game after `last`: those who waited replace those who sat longest."""

        def turn_to_leave(seat: int) -> tuple[bool, int, int, int]:
            player_id = last.player_ids[seat - 1]
            sat = [player_id in table.player_ids for table in reversed(own)]
            in_a_row = sum(takewhile(bool, sat))
            return player_id in gone, in_a_row, sum(sat), last.sheet.finishing_place(seat) or 0

        own = [table for table in self.tables if set(table.player_ids) & set(last.player_ids)]
        gone = {player.id for player in self.roster if not player.arrived_at}
        names = list(last.sheet.names)
        leaving = sorted(last.sheet.seats, key=turn_to_leave, reverse=True)
        coming = [player for player in self.waiting if player.id not in last.player_ids]
        for seat, player in zip(leaving, coming, strict=False):
            names[seat - 1] = player.name
        return names

    def landing(self, member: Member) -> str | None:
        """The game for a phone that opens the club, or None for the seating."""
        own = self.last_table(member.player_id)
        if own and own.running:
            return own.id
        if (member.club.seating_since or "") > clock.now(-SEATING_MINUTES):
            return None
        return self.on_show()

    def on_show(self) -> str | None:
        """The newest game still being played, else the newest."""
        shown = [table for table in self.tables if table.running] or self.tables
        return shown[-1].id if shown else None

    def following(
        self, player_id: str | None, watching: Game | None, since: int, any_table: bool
    ) -> Table | None:
        """Where a screen goes when games were dealt after `since`; None to stay.

        Another table's rematch is no business of a phone, but a TV takes `any_table`.
        """
        newer = {table.id: table for table in self.tables if table.serial > since}
        rematch = newer.get(watching.next_id or "") if watching else None
        while rematch and rematch.next_id in newer:
            rematch = newer[rematch.next_id]
        own = self.last_table(player_id)
        at_play = watching and not watching.sheet.is_over and not rematch
        if own and own.id in newer:
            return own
        if rematch or at_play:
            return rematch
        rematches = set() if any_table else {table.next_id for table in self.tables}
        fresh = [t for t in newer.values() if t.running and t.id not in rematches]
        return fresh[-1] if fresh else None


def tonight(store: Store, member: Member) -> Night:
    club = member.club
    start = clock.tonight_start(club.timezone)
    with store.read() as db:
        return Night(
            start,
            [player for player in players.of_club(db, club.id) if not player.retired],
            games.tables_since(db, club.id, start),
            phones.players_seen_since(db, club.id, start),
        )


def last_game(store: Store, member: Member) -> Game | None:
    with store.read() as db:
        game_id = games.last_played(db, member.club.id)
        return games.load(db, member.club.id, game_id) if game_id else None


def open_seating(store: Store, member: Member) -> None:
    with store.write() as db:
        clubs.update(db, member.club.id, seating_since=clock.now())
