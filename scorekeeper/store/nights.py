"""What is stored of a night: its target, the table's word, and its games without journals."""

from collections.abc import Iterator
from datetime import date
from itertools import groupby

from scorekeeper.stats.night_results import Moment, NightGame, Seated, Word
from scorekeeper.stats.results import Result
from scorekeeper.store.database import Reader, Writer

# In the column `target`, where NULL stands for that of the night before.
NO_TARGET = 0
# Begins the request key of each game that was dealt in one go with other tables.
TOGETHER = "tables"


def games_between(db: Reader, club_id: str, since: str, until: str) -> Iterator[NightGame]:
    """Finished or running, oldest first. An abandoned game counts in nothing."""
    columns = ", ".join(f'results."{column}"' for column in Result._fields)
    sql = f"""
        SELECT id, played_at, serial, finished_after, next_id, origin, request_key,
               player_id, {columns}
        FROM games JOIN seats ON seats.game_id = id
        LEFT JOIN results ON results.game_id = id AND results.seat = seats.seat
        WHERE club_id = ? AND played_at >= ? AND played_at < ? AND status != 'abandoned'
        ORDER BY played_at, serial, seats.seat
    """
    rows = db.execute(sql, [club_id, since, until])
    for game, own in groupby(rows, lambda row: row[:7]):
        game_id, at, serial, finished_after, next_id, origin, key = game
        seats = [Seated(row[7], Result(*row[8:]) if row[8] else None) for row in own]
        # A game that came in whole was over before the next was dealt.
        finished = Moment(at, finished_after or serial) if seats[0].result else None
        together = (key or "").startswith(TOGETHER)
        yield NightGame(
            game_id, Moment(at, serial), finished, seats, next_id, bool(origin), together
        )


def played_at(db: Reader, game_id: str) -> str:
    return str(db.execute("SELECT played_at FROM games WHERE id = ?", [game_id]).fetchone()[0])


def last_played_before(db: Reader, club_id: str, until: str) -> str | None:
    sql = "SELECT max(played_at) FROM games WHERE club_id = ? AND played_at < ?"
    latest: str | None = db.execute(sql, [club_id, until]).fetchone()[0]
    return latest


def latest_deal(db: Reader, club_id: str, since: str) -> int:
    """Grows whenever a game is dealt."""
    sql = "SELECT max(serial) FROM games WHERE club_id = ? AND played_at >= ? AND origin IS NULL"
    return db.execute(sql, [club_id, since]).fetchone()[0] or 0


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


def word(db: Reader, club_id: str, night: date) -> Word | None:
    sql = "SELECT ended, said_at, said_after FROM nights WHERE club_id = ? AND date = ?"
    row = db.execute(sql, [club_id, night.isoformat()]).fetchone()
    return Word(bool(row[0]), Moment(row[1], row[2])) if row and row[1] else None


def set_target(db: Writer, club_id: str, night: date, wins: int | None) -> None:
    sql = """
        INSERT INTO nights (club_id, date, target) VALUES (?, ?, ?)
        ON CONFLICT (club_id, date) DO UPDATE SET target = excluded.target
    """
    db.execute(sql, [club_id, night.isoformat(), wins or NO_TARGET])
    db.announce(club_id)


def set_word(db: Writer, club_id: str, night: date, given: Word | None) -> None:
    """None takes the word back."""
    sql = """
        INSERT INTO nights (club_id, date, ended, said_at, said_after) VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (club_id, date) DO UPDATE
        SET ended = excluded.ended, said_at = excluded.said_at, said_after = excluded.said_after
    """
    columns = (given.ended, *given.said) if given else (None, None, None)
    db.execute(sql, [club_id, night.isoformat(), *columns])
    db.announce(club_id)


def newest_serial(db: Reader) -> int:
    """Every game stored from now on has a higher one."""
    return db.execute("SELECT max(serial) FROM games").fetchone()[0] or 0
