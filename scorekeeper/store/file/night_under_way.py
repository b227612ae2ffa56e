"""Part of the migration to format 6: how each club's latest nights stood in format 5.

There, a game that was dealt after the end opened the night again. Now only a stored word does.
"""

from collections import Counter
from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from sqlite_utils import Database


def words_under_way(db: Database) -> Iterator[tuple[str, str, bool]]:
    """A club, a date, and whether the table has ended that night or plays on past its target."""
    sql = """
        SELECT clubs.id, timezone, coalesce(max(played_at), created_at)
        FROM clubs LEFT JOIN games ON club_id = clubs.id GROUP BY clubs.id
    """
    for club_id, timezone, last_played in db.execute(sql).fetchall():
        zone = ZoneInfo(timezone)
        latest = (datetime.fromisoformat(last_played).astimezone(zone) - timedelta(hours=6)).date()
        # The clock may be wrong. Tonight can have no game yet, or a game can be dated tomorrow.
        nights = {latest, latest - timedelta(days=1)}
        sql = "SELECT date FROM nights WHERE club_id = ? AND ended NOT NULL"
        nights.update(date.fromisoformat(night) for (night,) in db.execute(sql, [club_id]))
        for night in nights:
            word = _word(db, club_id, night, zone)
            if word is not None:
                yield club_id, night.isoformat(), word


def _start(night: date, zone: ZoneInfo) -> str:
    return datetime.combine(night, time(6), zone).astimezone(UTC).isoformat().replace("+00:00", "Z")


def _word(db: Database, club_id: str, day: date, zone: ZoneInfo) -> bool | None:
    night, span = day.isoformat(), [_start(day, zone), _start(day + timedelta(days=1), zone)]
    sql = """
        SELECT played_at, serial, coalesce(finished_after, serial) AS finished,
               (SELECT player_id FROM results JOIN seats USING (game_id, seat)
                WHERE game_id = id AND place = 1)
        FROM games WHERE club_id = ? AND played_at >= ? AND played_at < ? AND status != 'abandoned'
        ORDER BY finished, played_at, serial
    """
    games = db.execute(sql, [club_id, *span]).fetchall()
    sql = "SELECT ended, said_at, said_after FROM nights WHERE club_id = ? AND date = ?"
    ended, said_at, said_after = db.execute(sql, [club_id, night]).fetchone() or (None, "", 0)
    sql = """
        SELECT target FROM nights WHERE club_id = ? AND date <= ? AND target NOT NULL
        ORDER BY date DESC LIMIT 1
    """
    [target] = db.execute(sql, [club_id, night]).fetchone() or [None]

    def dealt_after(at: str, newest: int) -> bool:
        return any(serial > newest and played_at >= at for played_at, serial, *_ in games)

    if ended and not dealt_after(said_at, said_after):
        return True
    wins: Counter[str] = Counter()
    for played_at, _, finished, winner in games:
        wins[winner] += 1
        if winner and wins[winner] == target:
            plays_on = dealt_after(played_at, finished) or (ended == 0 and said_after >= finished)
            return False if plays_on else None
    return None
