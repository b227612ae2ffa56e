"""The evening in a club: who is here, and at which tables it is being played."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count

from scorekeeper.game.game import Game
from scorekeeper.services import clock
from scorekeeper.services.club.membership import Member
from scorekeeper.services.history.ordering import in_order
from scorekeeper.store import games, nights, players
from scorekeeper.store.clubs import Club
from scorekeeper.store.database import Reader, Store
from scorekeeper.store.games import Table
from scorekeeper.store.players import Player

# A table that dealt this lately is still sitting, even if the night has changed meanwhile.
SITTING_MINUTES = 180
MOST_USUAL = 32


@dataclass(frozen=True)
class Night:
    """`dealt` are the games from `start` until `end`, in the order of play.

    `here` are those who came and have not gone home, in the order of their coming.
    `latest` grows whenever a game is dealt. It takes in those that are dated after `end`, so that a
    phone that holds one does not wait to hear of its table.
    """

    start: str
    end: str
    here: Sequence[Player]
    dealt: Sequence[Table]
    latest: int

    def includes(self, at: str | None) -> bool:
        return self.start <= (at or "") < self.end

    @property
    def tables(self) -> dict[int, Table]:
        """Each table's latest game, by the table's number, which a rematch keeps."""
        return self._numbered[0]

    def games_at(self, number: int) -> int:
        """How many that table has had tonight, without the abandoned."""
        return self._numbered[1][number]

    @cached_property
    def _numbered(self) -> tuple[dict[int, Table], Counter[int]]:
        tables: dict[int, Table] = {}
        played: Counter[int] = Counter()
        sits_in: dict[str, str] = {}
        for game in self.dealt:
            own = next((number for number, last in tables.items() if last.next_id == game.id), 0)
            tables.pop(own, None)
            if not game.abandoned:
                sits_in.update(dict.fromkeys(game.player_ids, game.id))
                tables = {n: last for n, last in tables.items() if _stays(last, sits_in)}
                if game.together and not own:
                    # A new round of tables takes the numbers of all that have finished.
                    tables = {
                        number: last
                        for number, last in tables.items()
                        if last.running or last.played_at == game.played_at
                    }
                own = own or next(number for number in count(1) if number not in tables)
                tables[own] = game
                played[own] += 1
        # A table whose rematch is dated on another night has moved on from its last game here.
        followers = {None, *(game.id for game in self.dealt)}
        standing = {n: last for n, last in sorted(tables.items()) if last.next_id in followers}
        return standing, played

    @cached_property
    def _last_games(self) -> dict[str | None, Table]:
        running = [table for table in self.tables.values() if table.running]
        in_order = (*self.dealt, *sorted(running))
        return {player_id: game for game in in_order for player_id in game.player_ids}

    def last_table(self, player_id: str | None) -> Table | None:
        """The running game that the player sits in, else their latest."""
        return self._last_games.get(player_id)

    def seat_of(self, player_id: str | None) -> Table | None:
        own = self.last_table(player_id)
        return own if own and own.running and own in self.tables.values() else None

    @property
    def waiting(self) -> list[Player]:
        """Those here who are not in a running game."""
        return [player for player in self.here if not self.seat_of(player.id)]

    def landing(self, player_id: str | None) -> str | None:
        """The game that a screen opens on: its player's, else the newest, a running one first."""
        best = max(
            self.tables.values(),
            key=lambda table: (player_id in table.player_ids, table.running, table.serial),
            default=None,
        )
        return best.id if best else None


def _stays(game: Table, sits_in: Mapping[str, str]) -> bool:
    seats = len(game.player_ids)
    still_here = sum(sits_in[player_id] == game.id for player_id in game.player_ids)
    # Someone who was eaten may sit down elsewhere, but a game that most have left is dead.
    return still_here >= (max(2, seats / 2) if game.running else seats)


def tonight(store: Store, member: Member) -> Night:
    with store.read() as db:
        return night_in(db, member.club)


def night_in(db: Reader, club: Club) -> Night:
    start, end = night_start(db, club), clock.tonight_end(club.timezone)
    came, since = players.arrived_since(db, club.id, start), games.tables_since(db, club.id, start)
    dealt = list(in_order(db, club, (start, end), (g for g in since if g.played_at < end)))
    # A clock that was ahead for one game has misdated their coming, but has sent nobody home.
    played = {player_id for game in dealt for player_id in game.player_ids}
    return Night(
        start,
        end,
        here=[each for each in came if (each.arrived_at or "") < end or each.id in played],
        dealt=dealt,
        latest=max((game.serial for game in since), default=0),
    )


def is_tonights(db: Reader, club: Club, game: Game) -> bool:
    """Whether what happens in the game says anything of who is here."""
    start, end = night_start(db, club), clock.tonight_end(club.timezone)
    return not game.undated and start <= game.played_at < end


def night_start(db: Reader, club: Club) -> str:
    start, lately = clock.tonight_start(club.timezone), clock.now(-SITTING_MINUTES)
    early = games.tables_since(db, club.id, lately) if lately < start else []
    if early and early[0].played_at < start:
        return clock.night_start(clock.night_of(lately, club.timezone), club.timezone)
    return start


def usual_players(db: Reader, club: Club, night: Night) -> list[Player]:
    """Until tonight has a game, those of the last night: its last game's first, in their seats."""
    last_played = not night.dealt and nights.last_played_before(db, club.id, night.start)
    if not last_played:
        return []
    began = clock.night_start(clock.night_of(last_played, club.timezone), club.timezone)
    span = began, night.start
    played = list(in_order(db, club, span, nights.games_between(db, club.id, *span)))
    ids = list(dict.fromkeys(each for game in reversed(played) for each in game.player_ids))
    found = players.with_ids(db, club.id, ids[:MOST_USUAL])
    found.sort(key=lambda player: ids.index(player.id))
    return [player for player in found if not player.guest and not player.retired]


def last_dealt(db: Reader, club: Club, night: Night) -> str | None:
    """The id of tonight's latest game, or else of the latest before it."""
    return night.dealt[-1].id if night.dealt else games.last_played(db, club.id, night.start)


def game_to_return_to(store: Store, member: Member) -> Game | None:
    """The unfinished game that Home leads back to: this phone's own, or else the club's newest."""
    with store.read() as db:
        night = night_in(db, member.club)
        game_id = night.landing(member.player_id) or last_dealt(db, member.club, night)
        game = games.load(db, member.club.id, game_id) if game_id else None
    return game if game and not game.sheet.is_over else None
