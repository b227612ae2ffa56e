"""Games by date, and their results, read without folding any journal."""

from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from scorekeeper.game.faces import Face, distinct
from scorekeeper.game.rules import Status
from scorekeeper.stats.results import Result
from scorekeeper.stats.standings import Outcome
from scorekeeper.store.database import Reader
from scorekeeper.store.players import stored_name


class Position(NamedTuple):
    """A point in the order played. `serial` orders the games of one second."""

    played_at: str
    serial: int = 0


class Dealt(NamedTuple):
    """`stored_at` is what the clock said when the game was first stored, here or in another club.

    It is `redated` if a person has changed its date since.
    """

    serial: int
    id: str
    played_at: str
    stored_at: str
    next_id: str | None
    by_phone: bool
    imported: bool
    redated: bool


class Placed(NamedTuple):
    """`place` is None until the game is finished. `face` is distinct at its table."""

    name: str
    face: Face
    place: int | None
    went_home: bool


class Tally(NamedTuple):
    games: int
    wins: int


class Summary(NamedTuple):
    """A game as a list shows it. Its `players` are from the winner down, or else in seat order."""

    id: str
    played_at: str
    status: Status
    imported: bool
    undated: bool
    players: list[Placed]


# Each reads one index in its order, so a page costs the same in a club of any size.
_OF_CLUB = "SELECT id, played_at, serial FROM games WHERE club_id = :whose"
_OF_PLAYER = """
    SELECT game_id AS id, game_played_at AS played_at, game_serial AS serial
    FROM seats WHERE player_id = :whose
"""
_DATED_OF_CLUB = f"{_OF_CLUB} AND NOT undated"
_DATED_OF_PLAYER = f"{_OF_PLAYER} AND NOT (SELECT undated FROM games WHERE serial = game_serial)"


def _games(player_id: str | None, with_undated: bool) -> str:
    if with_undated:
        return _OF_PLAYER if player_id else _OF_CLUB
    return _DATED_OF_PLAYER if player_id else _DATED_OF_CLUB


def latest_before(
    db: Reader,
    club_id: str,
    player_id: str | None,
    since: str,
    before: Position,
    most: int,
    with_undated: bool = True,
) -> list[tuple[str, Position]]:
    """The ids of the club's games, or of one of its players', latest first. -1 is no `most`."""
    games = _games(player_id, with_undated)
    # Two ranges, since for a row value SQLite seeks by the date alone, and an import of undated
    # games gives thousands the same one.
    sql = f"""
        SELECT * FROM ({games}) WHERE played_at = :at AND serial < :serial AND :at >= :since
        UNION ALL
        SELECT * FROM ({games}) WHERE played_at < :at AND played_at >= :since
        ORDER BY played_at DESC, serial DESC LIMIT :most
    """
    bounds = {"since": since, "at": before.played_at, "serial": before.serial, "most": most}
    rows = db.execute(sql, {"whose": player_id or club_id, **bounds})
    return [(game_id, Position(played_at, serial)) for game_id, played_at, serial in rows]


def summary(db: Reader, game_id: str) -> Summary:
    sql = """
        SELECT played_at, status, origin, undated,
            name, guest_night, erased, creature, colour, place, went_home
        FROM games JOIN seats ON seats.game_id = games.id JOIN players ON players.id = player_id
        LEFT JOIN results ON results.game_id = games.id AND results.seat = seats.seat
        WHERE games.id = ? ORDER BY seats.seat
    """
    seats = db.execute(sql, [game_id]).fetchall()
    played_at, status, origin, undated = seats[0][:4]
    faces = distinct([Face(*seat[7:9]) for seat in seats])
    placed = [
        Placed(stored_name(*seat[4:7]), face, place, bool(went_home))
        for (*seat, place, went_home), face in zip(seats, faces, strict=True)
    ]
    placed.sort(key=lambda each: each.place or 0)
    return Summary(game_id, played_at, Status(status), bool(origin), bool(undated), placed)


def outcomes(
    db: Reader, club_id: str, player_id: str | None, since: str, until: str, with_undated: bool
) -> list[Outcome]:
    """The club's finished games, or one of its players', oldest first."""
    sql = f"""
        SELECT id, played_at, player_id FROM ({_games(player_id, with_undated)})
        JOIN results ON results.game_id = id JOIN seats USING (game_id, seat)
        WHERE played_at >= :since AND played_at < :until ORDER BY played_at, serial, place
    """
    rows = db.execute(sql, {"whose": player_id or club_id, "since": since, "until": until})
    return [
        Outcome(game_id, played_at, [row[2] for row in seated])
        for (game_id, played_at), seated in groupby(rows, itemgetter(0, 1))
    ]


_LATEST_FINISHED = """
    SELECT id, played_at FROM games
    WHERE club_id = ? AND played_at >= ? AND played_at < ? AND status = 'finished' AND NOT undated
    ORDER BY played_at DESC, serial DESC LIMIT ?
"""


def last_finished_before(db: Reader, club_id: str, until: str) -> str | None:
    """The time of that game."""
    found = db.execute(_LATEST_FINISHED, [club_id, "", until, 1]).fetchone()
    return found[1] if found else None


def count_finished(db: Reader, club_id: str, since: str, until: str, most: int) -> int:
    """Counting no further than `most`."""
    sql = f"SELECT count(*) FROM ({_LATEST_FINISHED})"
    return int(db.execute(sql, [club_id, since, until, most]).fetchone()[0])


def tallies(db: Reader, club_id: str, since: str, until: str, most: int) -> dict[str, Tally]:
    """By player, over the latest `most` of those games. No guest has one."""
    sql = f"""
        SELECT player_id, count(*), sum(place = 1) FROM ({_LATEST_FINISHED}) AS game
        JOIN results ON results.game_id = game.id JOIN seats USING (game_id, seat)
        GROUP BY player_id HAVING (SELECT guest_night IS NULL FROM players WHERE id = player_id)
    """
    rows = db.execute(sql, [club_id, since, until, most])
    return {player_id: Tally(games, wins) for player_id, games, wins in rows}


def undated_ids(db: Reader, club_id: str) -> set[str]:
    sql = "SELECT id FROM games WHERE club_id = ? AND undated"
    return {game_id for (game_id,) in db.execute(sql, [club_id])}


def out_of_turn(db: Reader, club_id: str, since: str, until: str) -> list[str]:
    """The times of games that are dated after one that was stored later, or after their rematch."""
    within = "club_id = :club AND played_at >= :since AND played_at < :until"
    sql = f"""
        SELECT played_at FROM (
            SELECT played_at, serial < lag(serial) OVER (ORDER BY played_at, serial) AS overtaken
            FROM games WHERE {within} AND origin IS NULL
        ) WHERE overtaken
        UNION ALL
        SELECT played_at FROM games AS game WHERE {within} AND origin NOT NULL
        AND played_at > (SELECT played_at FROM games WHERE id = game.next_id)
    """
    return [at for (at,) in db.execute(sql, {"club": club_id, "since": since, "until": until})]


def dealt_between(db: Reader, club_id: str, since: str, until: str) -> list[Dealt]:
    sql = """
        SELECT serial, id, played_at, at, next_id, phone NOT NULL, origin NOT NULL,
            EXISTS (SELECT 1 FROM journal WHERE game_id = id AND instr(entries, '"dated"'))
        FROM games JOIN journal ON game_id = id AND version = 1
        WHERE club_id = ? AND played_at >= ? AND played_at < ?
    """
    return [Dealt(*row) for row in db.execute(sql, [club_id, since, until])]


def results_of(db: Reader, player_id: str) -> dict[str, Result]:
    """By game."""
    sql = """
        SELECT game_id, seat, place, total, best_hand, "escape", comeback, went_home
        FROM seats JOIN results USING (game_id, seat)
        WHERE player_id = :whose
    """
    return {game_id: Result(*result) for game_id, *result in db.execute(sql, {"whose": player_id})}
