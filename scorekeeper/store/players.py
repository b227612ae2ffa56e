"""The people of a club. Games point at them, so a rename touches no journal."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from scorekeeper.game.faces import NO_FACE, Face, filled_in
from scorekeeper.names import ErasedName, GuestName, alphabetical, check_visible, name_key
from scorekeeper.store import limits
from scorekeeper.store.database import Reader, Writer

MOST_REGULARS = 100


class Player(NamedTuple):
    """`arrived_at` is when they joined their latest night, unless they have gone home.

    A guest is an unnamed seat of one night, whose date is in `guest_night`.
    """

    id: str
    name: str
    retired: bool = False
    arrived_at: str | None = None
    guest_night: str | None = None
    face: Face = NO_FACE

    @property
    def guest(self) -> bool:
        return self.guest_night is not None

    @property
    def key(self) -> str:
        """Equal for two players exactly when a club cannot hold both."""
        return f"{name_key(self.name)}\n{self.guest_night}" if self.guest else name_key(self.name)

    @property
    def erased(self) -> bool:
        return isinstance(self.name, ErasedName)


def stored_name(name: str, guest_night: str | None, erased: int) -> str:
    """The name of a row, as a stand-in where it is one."""
    if guest_night:
        return GuestName(name)
    return ErasedName(name) if erased else name


def _select(db: Reader, where: str, *values: str) -> list[Player]:
    sql = f"""
        SELECT id, name, retired, arrived_at, guest_night, erased, creature, colour FROM players
        WHERE {where} ORDER BY guest_night
    """
    found = [
        Player(player_id, stored_name(name, night, erased), bool(retired), at, night, Face(*face))
        for player_id, name, retired, at, night, erased, *face in db.execute(sql, values)
    ]
    return sorted(found, key=lambda player: alphabetical(player.name))


def of_club(db: Reader, club_id: str) -> list[Player]:
    """The roster, on which no guest is."""
    return _select(db, "club_id = ? AND guest_night IS NULL", club_id)


def with_ids(db: Reader, club_id: str, ids: Sequence[str]) -> list[Player]:
    # The plus keeps SQLite from reading the whole club's index instead.
    where = "+club_id = ? AND id IN (SELECT value FROM json_each(?))"
    return _select(db, where, club_id, json.dumps(ids))


def arrived_since(db: Reader, club_id: str, since: str) -> list[Player]:
    """In the order of their coming."""
    found = _select(db, "club_id = ? AND arrived_at >= ?", club_id, since)
    return sorted(found, key=lambda player: player.arrived_at or "")


def regulars(db: Reader, club_id: str, retired: bool = False) -> list[Player]:
    """By name, those of the roster who came last."""
    where = f"""id IN (
        SELECT id FROM players
        WHERE club_id = ? AND guest_night IS NULL AND NOT erased AND retired = {retired:d}
        ORDER BY arrived_at DESC LIMIT {MOST_REGULARS}
    )"""
    return _select(db, where, club_id)


def guests_of(db: Reader, club_id: str, night: str) -> list[Player]:
    return _select(db, "club_id = ? AND guest_night = ?", club_id, night)


def with_guests(db: Reader, club_id: str) -> list[Player]:
    """The roster, and the guests of every night."""
    return _select(db, "club_id = ?", club_id)


def names(db: Reader, club_id: str) -> dict[str, str]:
    """Everyone in the club by id, the retired and the guests too."""
    return {player.id: player.name for player in with_guests(db, club_id)}


def by_id(db: Reader, club_id: str, player_id: str) -> Player | None:
    return next(iter(_select(db, "club_id = ? AND id = ?", club_id, player_id)), None)


def by_name(db: Reader, club_id: str, name: str) -> Player | None:
    """Never a guest: a name that someone gives is a real player's."""
    where = "club_id = ? AND name_key = ? AND guest_night IS NULL"
    return next(iter(_select(db, where, club_id, name_key(name))), None)


def add(db: Writer, club_id: str, player: Player) -> Player:
    """The player as stored, with a face."""
    if not player.guest:
        check_visible(player.name)
        limits.check_new_player(db, club_id)
    return add_imported(db, club_id, [player])[0]


def add_imported(db: Writer, club_id: str, new: Sequence[Player]) -> list[Player]:
    """Without the checks of a newcomer: a file may hold whatever a club could ever store."""
    faces = filled_in([player.face for player in new], _faces_in_use(db, club_id))
    stored = [player._replace(face=face) for player, face in zip(new, faces, strict=True)]
    sql = """
        INSERT INTO players (
            club_id, name_key, id, name, retired, arrived_at, guest_night, erased, creature, colour
        ) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
    """
    for each in stored:
        db.execute(sql, [club_id, name_key(each.name), *each[:-1], each.erased, *each.face])
    return stored


def _faces_in_use(db: Reader, club_id: str) -> list[Face]:
    """Of the roster and the latest night's guests, those who came last first."""
    sql = """
        SELECT creature, colour, arrived_at FROM players
        WHERE club_id = :club AND guest_night IS NULL AND NOT retired
        UNION ALL
        SELECT creature, colour, arrived_at FROM players WHERE club_id = :club
        AND guest_night = (SELECT max(guest_night) FROM players WHERE club_id = :club)
        ORDER BY arrived_at DESC
    """
    return [Face(creature, colour) for creature, colour, _ in db.execute(sql, {"club": club_id})]


def set_face(db: Writer, club_id: str, player_id: str, face: Face) -> None:
    db.execute("UPDATE players SET creature = ?, colour = ? WHERE id = ?", [*face, player_id])
    db.announce(club_id)


def save(db: Writer, club_id: str, player: Player) -> None:
    """All but the face."""
    sql = """
        UPDATE players
        SET name_key = ?, name = ?, retired = ?, arrived_at = ?, guest_night = ?, erased = ?
        WHERE id = ?
    """
    db.execute(sql, [name_key(player.name), *player[1:-1], player.erased, player.id])
    db.announce(club_id)


def games_sat(db: Reader, player_id: str, most: int) -> int:
    """In how many games the player has a seat, counting no further than `most`."""
    sql = "SELECT 1 FROM seats WHERE player_id = ? LIMIT ?"
    return len(db.execute(sql, [player_id, most]).fetchall())


def sat_together(db: Reader, one_id: str, other_id: str) -> bool:
    sql = """
        SELECT 1 FROM seats AS one JOIN seats AS other USING (game_id)
        WHERE one.player_id = ? AND other.player_id = ? LIMIT 1
    """
    return db.execute(sql, [one_id, other_id]).fetchone() is not None


def merge(db: Writer, club_id: str, player_id: str, into_id: str) -> None:
    """Gives the player's seats, phones and lines in the logs to another, and deletes the player."""
    ids = {"club": club_id, "player": player_id, "into": into_id}
    db.execute("UPDATE seats SET player_id = :into WHERE player_id = :player", ids)
    db.execute("UPDATE phones SET player_id = :into WHERE player_id = :player", ids)
    db.execute("UPDATE claims SET player_id = :into WHERE player_id = :player", ids)
    # They may have entered hands in games that they did not sit in.
    sql = """
        UPDATE journal SET player_id = :into
        WHERE player_id = :player AND game_id IN (SELECT id FROM games WHERE club_id = :club)
    """
    db.execute(sql, ids)
    # A seat that changed hands names its players in the entry itself.
    sql = """
        UPDATE journal SET entries = replace(entries, json_quote(:player), json_quote(:into))
        WHERE instr(entries, json_quote(:player))
        AND game_id IN (SELECT id FROM games WHERE club_id = :club)
    """
    db.execute(sql, ids)
    db.execute("UPDATE imports SET player_id = :into WHERE player_id = :player", ids)
    readdress_replaced(db, club_id, player_id, into_id)
    db.execute("DELETE FROM players WHERE id = :player", ids)
    db.announce(club_id)


def readdress_replaced(db: Writer, club_id: str, player_id: str, into_id: str) -> None:
    """A game that an import replaced may yet come back, and is then the other player's."""
    sql = """
        UPDATE imported_games SET replaced = replace(replaced, :player, :into)
        WHERE instr(replaced, :player)
        AND import_serial IN (SELECT serial FROM imports WHERE club_id = :club)
    """
    db.execute(sql, {"club": club_id, "player": player_id, "into": into_id})
