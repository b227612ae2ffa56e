"""Holds a file against a club: who its players are there, and which games the club has."""

import time
from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from scorekeeper.game.message import Message
from scorekeeper.game.names import name_key
from scorekeeper.game.refusals import Invalid
from scorekeeper.services import clock
from scorekeeper.services.ids import id_from, new_id
from scorekeeper.services.transfer.incoming import Contents, Incoming, hands_by_seat
from scorekeeper.store import games, players, transfer
from scorekeeper.store.clubs import Club
from scorekeeper.store.database import Reader
from scorekeeper.store.players import Player
from scorekeeper.store.transfer import Packed


class Plan(NamedTuple):
    """`links` pair an added game with one of the club's, whose rematch it is."""

    added: Sequence[Packed]
    skipped: Sequence[Packed]
    links: Sequence[tuple[str, str]]


def identify(
    db: Reader, club: Club, contents: Contents
) -> tuple[dict[str, Player], dict[str, Player]]:
    """Who each of the file's players is in this club, and those of them that it lacks."""
    roster = players.of_club(db, club.id)
    by_id, by_name = {p.id: p for p in roster}, {name_key(p.name): p for p in roster}
    seated, new = {}, {}
    for key, player in contents.players.items():
        # An archive's player gets an id that finds them again after a rename.
        own_id = id_from(club.id, player.id) if player.id else new_id()
        known = by_id.get(player.id) or by_id.get(own_id) or by_name.get(name_key(player.name))
        seated[key] = known or player._replace(id=own_id)
        if not known:
            new[key] = seated[key]
    return seated, new


def sort_out(
    db: Reader, club: Club, incoming: Sequence[Incoming], seated: Mapping[str, Player]
) -> Plan:
    """Parts the games that the club lacks from those that it has."""
    listing = transfer.listing(db, club.id)
    known = {name: game_id for game_id, origin, _ in listing for name in (game_id, origin)}
    wanted = {each.day for each in incoming if each.game.origin not in known}
    alike: dict[tuple[date | None, str], str] = {}
    for game_id, _, played_at in listing:
        # On paper, a game after midnight may bear the date of its evening.
        night = clock.night_of(played_at, club.timezone)
        days = {clock.local(played_at, club.timezone).date(), night, None}
        if wanted & days and (game := games.load(db, club.id, game_id)):
            likeness = _likeness(game.player_ids, hands_by_seat(game.sheet))
            alike.update({(day, likeness): game_id for day in days})
            time.sleep(0)
    added, skipped, before = [], [], {}
    for packed, day, hands in incoming:
        player_ids = [seated[key].id for key in packed.players]
        twin = known.get(packed.origin) or alike.get((day, _likeness(player_ids, hands)))
        if twin:
            skipped.append(packed)
            before[packed.rematch] = twin
        else:
            check_seats(packed, seated)
            added.append(packed)
            # No two games of a club may be exported under one id.
            known[packed.origin] = packed.id
    added.sort(key=lambda each: each.played_at)
    return Plan(added, skipped, [(g.id, before[g.label]) for g in added if g.label in before])


def _likeness(player_ids: Sequence[str], hands: Sequence[str]) -> str:
    return id_from(*sorted(zip(player_ids, hands, strict=True)))


def check_seats(game: Packed, seated: Mapping[str, Player]) -> None:
    at_table = [seated[key] for key in game.players]
    if len(set(at_table)) < len(at_table):
        raise Invalid(
            Message(
                "Two players of one game in that file are both %(name)s in this club. "
                "Give that player another name, then import again.",
                name=max(at_table, key=at_table.count).name,
            )
        )


def needed(plan: Plan, new: Mapping[str, Player]) -> list[Player]:
    """Someone met only in games that the club has is here already, under another name."""
    if plan.skipped and not plan.added:
        return []
    renamed = _named_in(plan.skipped) - _named_in(plan.added)
    return [player for key, player in new.items() if key not in renamed]


def _named_in(packed: Iterable[Packed]) -> set[str | None]:
    return {key for game in packed for key in (*game.players, *(row[1] for row in game.journal))}
