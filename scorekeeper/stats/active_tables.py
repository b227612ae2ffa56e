"""The tables at which a night is being played just now, and the number that each goes by."""

from collections.abc import Mapping, Sequence
from itertools import count

from scorekeeper.stats.night_results import Moment, NightGame


def active_tables(games: Sequence[NightGame]) -> dict[int, NightGame]:
    """Each table's latest game. A rematch keeps its table's number."""
    tables: dict[int, NightGame] = {}
    sits_in: dict[str, str] = {}
    for game in games:
        if game.imported:
            continue
        sits_in.update(dict.fromkeys(game.player_ids, game.id))
        own = next((number for number, last in tables.items() if last.next_id == game.id), None)
        since = tables.pop(own).dealt if own else game.dealt
        tables = {number: last for number, last in tables.items() if _stays(last, sits_in, since)}
        tables[own or next(number for number in count(1) if number not in tables)] = game
    return dict(sorted(tables.items()))


def _stays(game: NightGame, sits_in: Mapping[str, str], since: Moment) -> bool:
    seats = len(game.seats)
    still_here = sum(sits_in[player] == game.id for player in game.player_ids)
    if game.finished:
        # It waits for the other tables, until it has sat out a whole game of theirs.
        return still_here == seats and game.finished.serial >= since.serial
    # Someone who was eaten may sit down elsewhere, but a game that most have left is dead.
    return still_here >= max(2, seats / 2)
