"""Holds the games that a phone has seen against the database, which may have been restored."""

from collections.abc import Sequence
from typing import NamedTuple

from pydantic import BaseModel, Field

from scorekeeper.game.game import Game
from scorekeeper.game.history_marks import history_marks
from scorekeeper.store import clubs, deleted_games, games, imports
from scorekeeper.store.database import Reader, Store

MOST_SEEN = 200


class SeenGame(BaseModel):
    """As the phone last had it from the server. `mark` is that of its version."""

    id: str
    mark: str
    next: str | None
    names: list[str]


class SeenGames(BaseModel):
    games: list[SeenGame] = Field(max_length=MOST_SEEN)


class Differences(NamedTuple):
    """The stored games that are not as they were seen, and the ids of those that are not stored."""

    changed: list[Game]
    deleted: list[str]
    lost: list[str]


def compare(store: Store, club_id: str, seen: Sequence[SeenGame]) -> Differences:
    found = Differences([], [], [])
    with store.read() as db:
        for each in seen:
            game = games.load(db, club_id, each.id)
            if not game:
                (found.lost if _is_lost(db, club_id, each.id) else found.deleted).append(each.id)
            elif (each.mark, each.next, each.names) != _outline(game):
                found.changed.append(game)
    return found


def is_lost(store: Store, club_id: str, game_id: str) -> bool:
    """Of a game that the club does not have."""
    with store.read() as db:
        return _is_lost(db, club_id, game_id)


def club_is_lost(store: Store, club_id: str) -> bool:
    with store.read() as db:
        return clubs.is_lost(db, club_id)


def lacks_any(store: Store, club_id: str, seen: Sequence[SeenGame]) -> bool:
    """Whether the club is still there, but without something that the phone saw in it."""
    with store.read() as db:
        if not clubs.exists(db, club_id):
            return False
    marks = {each.id: each.mark for each in seen}
    changed, _, lost = compare(store, club_id, seen)
    return bool(lost) or any(
        not game.origin and marks[game.id] not in history_marks(game.changes) for game in changed
    )


def _is_lost(db: Reader, club_id: str, game_id: str) -> bool:
    return not deleted_games.has(db, club_id, game_id) and not imports.game_from(
        db, club_id, game_id
    )


def _outline(game: Game) -> tuple[str, str | None, list[str]]:
    return history_marks(game.changes)[-1], game.next_id, list(game.sheet.names)
