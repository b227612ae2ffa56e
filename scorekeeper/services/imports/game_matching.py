"""Holds a file's games against a club's: which are new, which it has, and which it has worse."""

import re
from collections.abc import Container, Mapping, Sequence
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from scorekeeper.game.game import Game
from scorekeeper.giving_way import give_way
from scorekeeper.services.ids import id_from
from scorekeeper.services.imports.incoming import Incoming
from scorekeeper.services.imports.near_duplicates import (
    Original,
    days_of,
    find_originals,
    mends,
    seats_of,
)
from scorekeeper.services.imports.player_matching import check_seats
from scorekeeper.store import games, import_export
from scorekeeper.store.clubs import Club
from scorekeeper.store.database import Reader
from scorekeeper.store.game_rows import Packed, pack
from scorekeeper.store.import_export import Listed
from scorekeeper.store.players import Player

_PLAYER_IDS = re.compile(r'(?<="kind":"seat-given")[^}]*')


class Similar(StrEnum):
    """What to do with a mended copy of an imported game."""

    ADD = "add"
    REPLACE = "replace"
    SKIP = "skip"


class Pair(NamedTuple):
    """A game of the file, and the club's own version of it, whose players have these `names`."""

    game: Incoming
    stored: Packed
    names: Sequence[str]

    @classmethod
    def of(cls, game: Incoming, stored: Game) -> "Pair":
        return cls(game, pack(stored), stored.sheet.names)

    def replacement(self) -> Packed:
        """The file's game under the stored one's id, so that links to it keep working."""
        rows, stored = self.game.rows, self.stored
        # An archive knows a game by its id, and a sheet by what it says.
        by_sheet = self.game.from_sheet and _as_imported_from_a_sheet(stored)
        return rows._replace(
            id=stored.id,
            origin=rows.origin if by_sheet else stored.origin,
            played_at=rows.played_at if self.game.day else stored.played_at,
        )


class Plan(NamedTuple):
    """Each of the `similar` is also in one of the other lists, once it is known what to do with it.

    The rematches give, by the id of a game, the added one that followed it.
    """

    added: list[Incoming]
    updated: list[Pair]
    skipped: list[Incoming]
    similar: list[Pair]
    rematches: dict[str, str]


def sort_out(
    db: Reader,
    club: Club,
    incoming: Sequence[Incoming],
    seated: Mapping[str, Player],
    similar: Similar | None,
) -> Plan:
    listing = import_export.listing(db, club.id)
    twins = _twins(db, club, incoming, seated, listing)
    unknown = [game for game in incoming if game.rows.id not in twins]
    originals = find_originals(db, club, unknown, seated, {twin.id for twin in twins.values()})
    plan = Plan([], [], [], [], {})
    # By its label in the file, the id under which the club will know each game.
    ids: dict[str, str] = {}
    handled: set[str | None] = set()
    for game in incoming:
        twin, stored_id = twins.get(game.rows.id), originals.get(game.rows.id)
        ids[game.label] = twin.id if twin else game.rows.id
        exported_as = twin.id if twin else game.rows.origin
        # No two games of a club may be exported under one id.
        if exported_as in handled:
            plan.skipped.append(game)
        elif twin and (earlier := _earlier_state(db, club, game, twin)):
            plan.updated.append(Pair.of(game, earlier))
        elif twin and (edited := _edited_export(db, club, game, twin, seated)):
            choice = Similar.SKIP if similar is Similar.ADD else similar
            _place_copy(plan, Pair.of(game, edited), choice)
        elif twin:
            plan.skipped.append(game)
        elif stored_id and (original := games.load(db, club.id, stored_id)):
            _place_copy(plan, Pair.of(game, original), similar)
            ids[game.label] = game.rows.id if similar is Similar.ADD else stored_id
        else:
            plan.added.append(game)
        handled.add(exported_as)
        if twin or stored_id:
            give_way()
    for game in (*plan.added, *(pair.game for pair in plan.updated)):
        check_seats(game, seated)
    plan.added.sort(key=lambda game: game.rows.played_at)
    _link_rematches(plan, incoming, ids)
    return plan


def _link_rematches(plan: Plan, incoming: Sequence[Incoming], ids: Mapping[str, str]) -> None:
    new = {game.label for game in plan.added}
    for game in incoming:
        if game.rematch and game.rematch in new:
            plan.rematches[ids[game.label]] = ids[game.rematch]


def _place_copy(plan: Plan, pair: Pair, choice: Similar | None) -> None:
    plan.similar.append(pair)
    if choice is Similar.ADD:
        plan.added.append(pair.game)
    elif choice is Similar.REPLACE:
        plan.updated.append(pair)
    elif choice is Similar.SKIP:
        plan.skipped.append(pair.game)


def _twins(
    db: Reader,
    club: Club,
    incoming: Sequence[Incoming],
    seated: Mapping[str, Player],
    listing: Sequence[Listed],
) -> dict[str, Listed]:
    """The stored game that each is: known by its id, or else by its date, players and hands."""
    # A phone sends a game with the id that it knows it by, and saves it as a sheet under the same.
    by_name = {each.request_key: each for each in listing}
    by_name |= {name: each for each in listing for name in (each.id, each.origin)}
    twins = {
        game.rows.id: by_name[game.rows.origin] for game in incoming if game.rows.origin in by_name
    }
    others = [game for game in incoming if game.rows.id not in twins]
    alike = _by_likeness(db, club, listing, {game.day for game in others})
    for game in others if alike else ():
        if twin := alike.get((game.day, _likeness(seats_of(game, seated)))):
            twins[game.rows.id] = twin
    return twins


def _by_likeness(
    db: Reader, club: Club, listing: Sequence[Listed], wanted: Container[date | None]
) -> dict[tuple[date | None, str], Listed]:
    alike: dict[tuple[date | None, str], Listed] = {}
    for each in listing:
        days = [day for day in (*days_of(each.played_at, club.timezone), None) if day in wanted]
        if days and (game := games.load(db, club.id, each.id)):
            likeness = _likeness(Original.of(game, club.timezone).seats)
            alike.update({(day, likeness): each for day in days})
            give_way()
    return alike


def _likeness(seats: frozenset[tuple[str, str]]) -> str:
    return id_from(*sorted(seats))


def _earlier_state(db: Reader, club: Club, game: Incoming, twin: Listed) -> Game | None:
    """The stored game, if its log is the start of the archive's."""
    longer = not game.from_sheet and len(game.rows.journal) > twin.version
    if not longer or game.rows.origin not in (twin.id, twin.origin):
        return None
    stored = games.load(db, club.id, twin.id)
    begins_it = stored and _log(pack(stored)) == _log(game.rows)[: twin.version]
    return stored if begins_it else None


def _log(game: Packed) -> list[tuple[str, str]]:
    """Without the players' ids, of which each club has its own."""
    return [(at, _PLAYER_IDS.sub("", entries)) for at, _, _, entries in game.journal]


def _edited_export(
    db: Reader, club: Club, game: Incoming, twin: Listed, seated: Mapping[str, Player]
) -> Game | None:
    """The stored game, if it came from an exported sheet that has been mended since."""
    if not game.from_sheet or twin.origin != game.label:
        return None
    stored = games.load(db, club.id, twin.id)
    # A game that was corrected here differs from the file too, and so does a renamed player.
    if not stored or not _as_imported_from_a_sheet(pack(stored)):
        return None
    if {seated[key].id for key in game.rows.players} != set(stored.player_ids):
        return None
    original = Original.of(stored, club.timezone)
    return stored if mends(game.day, seats_of(game, seated), original) else None


def _as_imported_from_a_sheet(game: Packed) -> bool:
    return len({at for at, _, _, _ in game.journal}) == 1
