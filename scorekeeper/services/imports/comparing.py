"""What a file says of a stored game that the club does not know.

What the game once was here is no news: a file that was made before a correction, a rename or a new
date agrees with it.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from scorekeeper.game.game import NO_DATE, Game
from scorekeeper.game.journal import Dated, SeatGiven
from scorekeeper.game.likeness import adds_nothing, cards_in_common, hands_by_seat, in_order
from scorekeeper.game.rules import Turn
from scorekeeper.game.sheet import Sheet
from scorekeeper.message import Message
from scorekeeper.services import clock
from scorekeeper.services.ids import id_from
from scorekeeper.services.imports.game_matching import days_of
from scorekeeper.services.imports.incoming import Incoming
from scorekeeper.store.game_rows import Packed, pack, sheet_of
from scorekeeper.store.imports import Imprint
from scorekeeper.store.players import Player

_PLAYER_IDS = re.compile(r'(?<="kind":"seat-given")[^}]*')

# For each seat: its player's id, its hands and its place.
_State = list[tuple[str, str, int | None]]


class Comparison(NamedTuple):
    """For each seat of the file's game, from 0: the stored game's seat, and who should sit there.

    `renamed` gives the id of each player whom the file calls by a name that they had before.
    A copy with another number of players has no `seats`.
    """

    seats: Sequence[int]
    player_ids: Sequence[str]
    renamed: Mapping[str, str]
    new_date: bool
    new_play: bool


def name_mark(game_id: str, key: str) -> str:
    return id_from(game_id, key)[-4:]


def continues(game: Incoming, stored: Game) -> bool:
    """Whether the stored game's log is the start of an archive's."""
    version = len(stored.changes)
    if game.from_sheet or len(game.rows.journal) <= version:
        return False
    is_it = game.rows.origin in (stored.id, stored.origin)
    return is_it and _log(pack(stored)) == _log(game.rows)[:version]


def finishes(game: Incoming, stored: Game, compared: Comparison) -> bool:
    """Whether a sheet only adds the hands that a running game lacks, as a phone's own may."""
    laid = hands_by_seat(stored.sheet)
    return (
        not (stored.sheet.is_over or compared.new_date)
        and [stored.player_ids[seat] for seat in compared.seats] == compared.player_ids
        and all(
            f"{hands}/".startswith(f"{laid[seat]}/") or not laid[seat]
            for hands, seat in zip(game.rows.hands, compared.seats, strict=True)
        )
    )


def _log(game: Packed) -> list[tuple[str, str]]:
    """Without the players' ids, of which each club has its own."""
    return [(at, _PLAYER_IDS.sub("", entries)) for at, _, _, entries in game.journal]


def compare(
    game: Incoming,
    stored: Game,
    imprints: Sequence[Imprint],
    by_id: bool,
    seated: Mapping[str, Player],
    roster: Mapping[str, Player],
    timezone: str,
) -> Comparison:
    """`seated` are the file's players, by their names alone. `roster` is the club's, by id."""
    keys, marks = game.rows.players, imprints[0].names if imprints else []
    states = list(_states(stored, imprints))
    then, now = stored.holders(imprints[0].version if imprints else 1), list(stored.player_ids)
    by_mark = {mark: then[seat] for seat, mark in enumerate(marks) if marks.count(mark) == 1}
    ids = [by_mark.get(name_mark(stored.id, key), seated[key].id) for key in keys]
    new_date = _is_new_date(game, stored, imprints, by_id, timezone)
    if len(ids) != len(now):
        return Comparison([], ids, {}, new_date, new_play=True)
    seats = _pair_seats(ids, game.rows.hands, states[-1], then)

    for at, (key, seat) in enumerate(zip(keys, seats, strict=True)):
        holder = roster[now[seat]]
        kept_name = bool(marks) and marks[seat] == name_mark(stored.id, holder.key)
        was_renamed = by_id and not kept_name and ids[at] not in roster
        is_same_guest = holder.guest and holder.name == seated[key].name and not new_date
        if (was_renamed or is_same_guest) and holder.id not in ids:
            ids[at] = holder.id
    renamed = {
        key: player_id
        for key, player_id, seat in zip(keys, ids, seats, strict=True)
        if player_id == now[seat]
        and (then[seat] == now[seat] or not marks)
        and seated[key].id != player_id
        and not seated[key].guest
    }

    places = {result.seat - 1: result.place for result in game.rows.results}
    said = [(ids[at], hands, places.get(at)) for at, hands in enumerate(game.rows.hands)]
    if not any(_agrees(said, state) for state in states):
        return Comparison(seats, ids, renamed, new_date, new_play=True)
    if new_date:  # A guest belongs to one night.
        for key, seat in zip(keys, seats, strict=True):
            if seated[key].guest and roster[now[seat]].guest:
                now[seat] = seated[key].id
    return Comparison(seats, [now[seat] for seat in seats], renamed, new_date, new_play=False)


def _agrees(said: _State, state: _State) -> bool:
    known = {player_id: (hands, place) for player_id, hands, place in state}
    return all(
        player_id in known
        and adds_nothing(hands, known[player_id][0])
        and place == known[player_id][1]
        for player_id, hands, place in said
    )


def _states(game: Game, imprints: Sequence[Imprint]) -> Iterator[_State]:
    """The game each time that it stood finished since a file last gave its cards, and now."""
    versions = (each.version for each in imprints if each.version <= len(game.changes))
    since = next((version for version in versions if not _only_dates(game, version)), 1)
    sheet = Sheet(game.sheet.names)
    for version, change in enumerate(game.changes, 1):
        for entry in change.entries:
            sheet.write(entry)
        if version == len(game.changes) or (version >= since and sheet.winner):
            places = map(sheet.finishing_place, sheet.seats)
            yield list(zip(game.holders(version), hands_by_seat(sheet), places, strict=True))


def _only_dates(game: Game, version: int) -> bool:
    entries = game.changes[version - 1].entries
    return any(isinstance(entry, Dated) for entry in entries) and all(
        isinstance(entry, Dated | SeatGiven) for entry in entries
    )


def _pair_seats(
    ids: Sequence[str], hands: Sequence[str], state: _State, then: Sequence[str]
) -> list[int]:
    """A player is paired with their own seat, and the others with the seat most like theirs."""
    pairs = (
        (ids[at] == then[seat], ids[at] == holder, cards_in_common(hands[at], own), -at, -seat)
        for at in range(len(ids))
        for seat, (holder, own, _) in enumerate(state)
    )
    paired: dict[int, int] = {}
    for *_, at, seat in sorted(pairs, reverse=True):
        if -at not in paired and -seat not in paired.values():
            paired[-at] = -seat
    return [paired[at] for at in range(len(ids))]


def _is_new_date(
    game: Incoming, stored: Game, imprints: Sequence[Imprint], by_id: bool, timezone: str
) -> bool:
    if not game.day or stored.undated:
        return game.day is not None
    since, at = imprints[0].version if imprints else 0, game.rows.played_at
    entries = (entry for change in stored.changes[since:] for entry in change.entries)
    earlier = (entry.old for entry in entries if isinstance(entry, Dated) and entry.old != NO_DATE)
    times = [stored.played_at, *earlier]
    nights = {clock.night_of(each, timezone) for each in times}
    # A game with a date alone keeps that date, and not its time, when the club changes its zone.
    if game.night in nights and clock.local(times[0], timezone).time() == clock.UNKNOWN_HOUR:
        return False
    if clock.local(at, timezone).time() != clock.UNKNOWN_HOUR:
        return clock.night_of(at, timezone) not in nights
    # The digest by which a sheet's game is known covers its date.
    is_same_text = by_id and not game.has_id
    return not is_same_text and not any(game.day in days_of(each, timezone) for each in times)


def differences(
    game: Incoming, stored: Game, compared: Comparison, names: Mapping[str, str], timezone: str
) -> Iterator[Message]:
    """From the stored game to the file's. `names` are by player's id."""
    if compared.new_date:
        old = Message("No date") if stored.undated else clock.night_of(stored.played_at, timezone)
        new = clock.night_of(game.rows.played_at, timezone)
        yield Message("%(old)s → %(new)s", old=old, new=new)
    if not compared.new_play:
        return
    own, theirs = sheet_of(game.rows), stored.sheet
    if not compared.seats:
        seated = [names[player_id] for player_id in compared.player_ids]
        yield Message("%(old)s → %(new)s", old=list(theirs.names), new=seated)
        return
    for at, (seat, player_id) in enumerate(zip(compared.seats, compared.player_ids, strict=True)):
        name = names[player_id]
        if name != theirs.names[seat]:
            yield Message("%(old)s → %(new)s", old=theirs.names[seat], new=name)
        for number in range(1, own.final_number + 1):
            said, known = own.hand(Turn(number, at + 1)), theirs.hand(Turn(number, seat + 1))
            if not adds_nothing(*(in_order(hand) if hand else "" for hand in (said, known))):
                yield Message(
                    "%(name)s, round %(round)s: %(old)s → %(new)s",
                    name=name,
                    round=number,
                    old=known or "–",
                    new=said or "–",
                )
    if own.winner and theirs.winner and compared.seats[own.winner - 1] != theirs.winner - 1:
        winner = names[compared.player_ids[own.winner - 1]]
        yield Message("Winner: %(old)s → %(new)s", old=theirs.name(theirs.winner), new=winner)
