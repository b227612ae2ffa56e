"""Who a file's players are in a club."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence

from scorekeeper.formats.questions import Question
from scorekeeper.message import Message
from scorekeeper.names import close_to
from scorekeeper.refusals import Invalid
from scorekeeper.services.ids import id_from, new_id
from scorekeeper.services.imports.incoming import Contents, Incoming
from scorekeeper.store.game_rows import Packed, holders_in
from scorekeeper.store.players import Player

# A form takes 20 fields.
MOST_ASKED = 10
# Every new name is held against every known one.
MOST_NAMES_COMPARED = 300


def identify(club_id: str, roster: Mapping[str, Player], contents: Contents) -> dict[str, Player]:
    """Who each of the file's players is in this club. A new one has an id that `roster` lacks."""
    by_name = {player.key: player for player in roster.values()}
    seated = {}
    for key, player in contents.players.items():
        # An archive's player gets an id that finds them again after a rename.
        own_id = id_from(club_id, player.id) if player.id else new_id()
        known = roster.get(player.id) or roster.get(own_id) or by_name.get(player.key)
        seated[key] = known or player._replace(id=own_id)
    return seated


def close_names(
    tables: Sequence[Sequence[str]], new: Container[str], known: Sequence[str], from_sheet: bool
) -> Iterator[tuple[str, str]]:
    """Each `new` name that is close to a `known` one, or to one that a sheet has more often."""
    known = list(known[:MOST_NAMES_COMPARED])
    played = Counter(name for table in tables for name in table if name in new)
    for name, _ in played.most_common(MOST_NAMES_COMPARED):
        close = [other for other in known if close_to(name, other)]
        if close:
            beside = {each for table in tables if name in table for each in table}
            close = [other for other in close if other not in beside]
        if close:
            yield name, close[0]
        elif from_sheet:
            known.append(name)


def name_question(name: str, other: str) -> Question:
    detail = Message("Is %(name)s the same person as %(other)s?", name=name, other=other)
    choices = {
        "yes": Message("That is %(name)s", name=other),
        "no": Message("%(name)s is a new player", name=name),
    }
    return Question(f"same-{id_from(name, other)}", detail, choices)


def can_be(
    key: str, player: Player, games: Iterable[Incoming], seated: Mapping[str, Player]
) -> bool:
    """Whether the file's `key` never sits at a table with that player."""
    tables = (game.rows.players for game in games if key in game.rows.players)
    return not any(
        seated[each].id == player.id for table in tables for each in table if each != key
    )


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


def named_in(games: Iterable[Packed]) -> set[str]:
    """Whoever has a seat in these games, had one, or made a change."""
    named: set[str] = set()
    for game in games:
        named.update(game.players)
        for _, author, _, entries in game.journal:
            named.update([author] if author else [], holders_in(entries))
    return named
