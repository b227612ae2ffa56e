"""Who a file's players are in a club."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from scorekeeper.message import Message
from scorekeeper.names import close_to, name_key
from scorekeeper.refusals import Invalid
from scorekeeper.services.ids import id_from, new_id
from scorekeeper.services.imports.incoming import Contents, Incoming
from scorekeeper.store import players
from scorekeeper.store.clubs import Club
from scorekeeper.store.database import Reader
from scorekeeper.store.game_rows import holders_in
from scorekeeper.store.players import Player

# A form takes 20 fields, and every new name is held against every known one.
MOST_OFFERS = 10
MOST_NAMES_COMPARED = 300


class Offer(NamedTuple):
    """The file's player `key`, called `name`, may be the one who is called `other`."""

    key: str
    name: str
    other: str

    @property
    def id(self) -> str:
        return id_from(self.name, self.other)


def identify(
    db: Reader, club: Club, contents: Contents, taken: Iterable[Offer] = ()
) -> tuple[dict[str, Player], dict[str, Player]]:
    """Who each of the file's players is in this club, and those of them that it lacks."""
    roster = players.with_guests(db, club.id)
    by_id, by_name = {p.id: p for p in roster}, {p.key: p for p in roster}
    seated, new = {}, {}
    for key, player in contents.players.items():
        # An archive's player gets an id that finds them again after a rename.
        own_id = id_from(club.id, player.id) if player.id else new_id()
        known = by_id.get(player.id) or by_id.get(own_id) or by_name.get(player.key)
        seated[key] = known or player._replace(id=own_id)
        if not known:
            new[key] = seated[key]
    everyone = by_name | {player.key: player for player in new.values()}
    for offer in taken:
        if name_key(offer.other) in everyone:
            del new[offer.key]
            seated[offer.key] = everyone[name_key(offer.other)]
    return seated, new


def offers(
    db: Reader,
    club: Club,
    games: Sequence[Incoming],
    seated: Mapping[str, Player],
    new: Mapping[str, Player],
) -> list[Offer]:
    """New names that are close to a player's, or to one that the same sheet has more often."""
    played = Counter(key for game in games for key in game.rows.players)
    known = [p.name for p in players.of_club(db, club.id) if not p.erased][:MOST_NAMES_COMPARED]
    found: list[Offer] = []
    newcomers = [key for key, _ in played.most_common() if key in new and not new[key].guest]
    for key in newcomers[:MOST_NAMES_COMPARED]:
        name = new[key].name
        close = [other for other in known if close_to(name, other)]
        if close:
            tables = (game.rows.players for game in games if key in game.rows.players)
            beside = {seated[each].name for table in tables for each in table}
            close = [other for other in close if other not in beside]
        if close:
            found.append(Offer(key, name, close[0]))
        elif games[0].from_sheet:
            known.append(name)
    return found[:MOST_OFFERS]


def check_seats(game: Incoming, seated: Mapping[str, Player]) -> None:
    at_table = [seated[key] for key in game.rows.players]
    if len(set(at_table)) < len(at_table):
        raise Invalid(
            Message(
                "Two players of one game in that file are both %(name)s in this club. "
                "Give that player another name, then import again.",
                name=max(at_table, key=at_table.count).name,
            )
        )


def needed(
    stored: Sequence[Incoming],
    passed_over: Sequence[Incoming],
    seated: Mapping[str, Player],
    new: Mapping[str, Player],
) -> list[Player]:
    """Someone met only in games that the club has is here already, under another name."""
    if passed_over and not stored:
        return []
    renamed = _named_in(passed_over, seated) - _named_in(stored, seated)
    return [player for player in new.values() if player.id not in renamed]


def _named_in(games: Iterable[Incoming], seated: Mapping[str, Player]) -> set[str]:
    keys: set[str | None] = set()
    for game in games:
        keys.update(game.rows.players)
        for _, author, _, entries in game.rows.journal:
            keys.update([author], holders_in(entries))
    return {seated[key].id for key in keys if key}
