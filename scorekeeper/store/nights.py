"""What is stored of a night: its target, the table's word, and its games without journals."""

from collections.abc import Iterator
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from scorekeeper.stats.night_results import NightGame, Seated
from scorekeeper.stats.results import Result
from scorekeeper.store.database import Reader, Writer

# In the column `target`, where NULL stands for that of the night before.
NO_TARGET = 0


class Word(NamedTuple):
    """`ended`: True once the table has ended the night, False once it plays on past the target.

    `version` grows with each change to that, to the target, to a claim or to who has gone home.
    """

    ended: bool | None = None
    version: int = 0


class Filed(NamedTuple):
    """A game of a night, even an abandoned one."""

    id: str
    played_at: str
    imported: bool
    winner: str | None
    player_ids: list[str]


def dated_games(db: Reader, club_id: str) -> list[Filed]:
    """All of the club's, by date."""
    sql = """
        SELECT id, played_at, origin NOT NULL,
            (SELECT player_id FROM results JOIN seats USING (game_id, seat)
             WHERE game_id = id AND place = 1),
            (SELECT group_concat(player_id, ' ') FROM seats WHERE game_id = id)
        FROM games WHERE club_id = ? AND NOT undated ORDER BY played_at, serial
    """
    return [
        Filed(game_id, at, bool(imported), winner, seated.split())
        for game_id, at, imported, winner, seated in db.execute(sql, [club_id])
    ]


def games_between(
    db: Reader, club_id: str, since: str, until: str, with_undated: bool = False
) -> Iterator[NightGame]:
    """Finished or running, by date. An abandoned game counts in nothing."""
    columns = ", ".join(f'results."{column}"' for column in Result._fields)
    sql = f"""
        SELECT id, played_at, player_id, {columns}
        FROM games JOIN seats ON seats.game_id = id
        LEFT JOIN results ON results.game_id = id AND results.seat = seats.seat
        WHERE club_id = ? AND played_at >= ? AND played_at < ? AND status != 'abandoned'
        AND (? OR NOT undated)
        ORDER BY played_at, serial, seats.seat
    """
    rows = db.execute(sql, [club_id, since, until, with_undated])
    for (game_id, at), own in groupby(rows, itemgetter(0, 1)):
        seats = [Seated(row[2], Result(*row[3:]) if row[3] else None) for row in own]
        yield NightGame(game_id, at, seats)


def played_at(db: Reader, game_id: str) -> str:
    return str(db.execute("SELECT played_at FROM games WHERE id = ?", [game_id]).fetchone()[0])


def last_played_before(db: Reader, club_id: str, until: str) -> str | None:
    sql = "SELECT max(played_at) FROM games WHERE club_id = ? AND played_at < ? AND NOT undated"
    latest: str | None = db.execute(sql, [club_id, until]).fetchone()[0]
    return latest


def target(db: Reader, club_id: str, night: date) -> int | None:
    """The one set for this night, else for the latest night before it."""
    sql = """
        SELECT target FROM nights WHERE club_id = ? AND date <= ? AND target NOT NULL
        ORDER BY date DESC LIMIT 1
    """
    row = db.execute(sql, [club_id, night.isoformat()]).fetchone()
    return row[0] if row and row[0] != NO_TARGET else None


def targets_set(db: Reader, club_id: str) -> dict[date, int | None]:
    """By the night on which each was set. None dropped the target."""
    sql = "SELECT date, target FROM nights WHERE club_id = ? AND target NOT NULL"
    return {date.fromisoformat(night): wins or None for night, wins in db.execute(sql, [club_id])}


def word(db: Reader, club_id: str, night: date) -> Word:
    sql = "SELECT ended, version FROM nights WHERE club_id = ? AND date = ?"
    ended, version = db.execute(sql, [club_id, night.isoformat()]).fetchone() or Word()
    return Word(None if ended is None else bool(ended), version)


def set_target(db: Writer, club_id: str, night: date, wins: int | None) -> None:
    _set(db, club_id, night, "target", wins or NO_TARGET)


def set_word(db: Writer, club_id: str, night: date, ended: bool | None) -> None:
    _set(db, club_id, night, "ended", ended)


def forget(db: Writer, club_id: str, first: date, last: date) -> None:
    """Drops the targets and words of those nights. The rows stay, since a version only grows."""
    sql = """
        UPDATE nights SET target = NULL, ended = NULL, version = version + 1
        WHERE club_id = ? AND date BETWEEN ? AND ?
    """
    db.execute(sql, [club_id, first.isoformat(), last.isoformat()])
    db.announce(club_id)


def advance(db: Writer, club_id: str, night: date) -> None:
    set_word(db, club_id, night, word(db, club_id, night).ended)


def _set(db: Writer, club_id: str, night: date, column: str, value: int | None) -> None:
    sql = f"""
        INSERT INTO nights (club_id, date, {column}, version) VALUES (?, ?, ?, 1)
        ON CONFLICT (club_id, date) DO UPDATE
        SET {column} = excluded.{column}, version = version + 1
    """
    db.execute(sql, [club_id, night.isoformat(), value])
    db.announce(club_id)
