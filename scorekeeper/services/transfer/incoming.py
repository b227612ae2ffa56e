"""A file of either format, read into games that are ready to be stored in a club."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime, time
from typing import NamedTuple
from zoneinfo import ZoneInfo

from scorekeeper.formats.archive.reading import Archive, looks_like_json
from scorekeeper.formats.archive.shape import ArchivedClub
from scorekeeper.formats.sheet.dates import DateOrder, find_order
from scorekeeper.formats.sheet.games import date_of, play_rows
from scorekeeper.formats.sheet.rows import read_rows
from scorekeeper.game.names import name_key
from scorekeeper.game.record import Change, Game
from scorekeeper.game.sheet import Sheet
from scorekeeper.services import clock
from scorekeeper.services.ids import EXPORTED_ID, id_from, new_id
from scorekeeper.services.membership import check_timezone
from scorekeeper.services.transfer.scoring import counting_order
from scorekeeper.store.players import Player
from scorekeeper.store.transfer import Packed, pack

# The hour given to a date without one: in that date's night, and on that date in most of the world.
UNKNOWN_HOUR = time(12)


class Incoming(NamedTuple):
    """`day` is None for an undated game. `hands` are as `hands_by_seat` gives them."""

    game: Packed
    day: date | None
    hands: Sequence[str]


class Contents(NamedTuple):
    """`players` are by the file's name for each; only an archive's have an id, and a `club`."""

    players: Mapping[str, Player]
    size: int
    games: Iterator[Incoming]
    club: ArchivedClub | None = None


def open_file(data: bytes, timezone: str, order: DateOrder | None) -> Contents:
    """A fault in a game is raised only when `games` comes to it."""
    return _archive(data, timezone) if looks_like_json(data) else _sheet(data, timezone, order)


def hands_by_seat(sheet: Sheet) -> list[str]:
    """All that each player laid, the same in whatever order a hand's cards were typed."""
    return [
        "/".join(
            " ".join(sorted(map(str, played.hands[seat].cards)))
            for played in sheet.rounds
            if seat in played.hands
        )
        for seat in sheet.seats
    ]


def _archive(data: bytes, timezone: str) -> Contents:
    archive = Archive(data)
    check_timezone(archive.club["timezone"])
    players = {key: Player(key, p["name"], p["retired"]) for key, p in archive.players.items()}
    games = _packed(((game, True) for game in archive.games()), timezone)
    return Contents(players, archive.count, games, archive.club)


def _sheet(data: bytes, timezone: str, chosen: DateOrder | None) -> Contents:
    rows = read_rows(data)
    order = chosen or find_order(
        (row.number, row.played_at) for own in rows.values() for row in own if row.played_at
    )
    players: dict[str, Player] = {}
    for name in dict.fromkeys(row.player for own in rows.values() for row in own):
        players.setdefault(name_key(name), Player("", name))
    keys, now = {key: key for key in players}, clock.now()

    def games() -> Iterator[tuple[Game, bool]]:
        for label in sorted(rows, key=counting_order):
            own = rows.pop(label)
            (sheet, journal), when = play_rows(own), date_of(own, order)
            at = _stamp(when, timezone, now) if when else now
            changes = [Change(at, None, None, entries) for entries in journal]
            # Through `keys`, all of a player's games share one string.
            seated = [keys[name_key(name)] for name in sheet.names]
            yield Game(label, "", at, seated, changes, sheet), bool(when)

    return Contents(players, len(rows), _packed(games(), timezone))


def _stamp(when: date, timezone: str, now: str) -> str:
    if isinstance(when, datetime):
        return clock.stamp(when.replace(tzinfo=when.tzinfo or ZoneInfo(timezone)))
    at = clock.stamp(datetime.combine(when, UNKNOWN_HOUR, ZoneInfo(timezone)))
    # This morning's games must not stand above those that are dealt before noon.
    return min(at, now) if when == clock.night_of(now, timezone) else at


def _packed(games: Iterable[tuple[Game, bool]], timezone: str) -> Iterator[Incoming]:
    alike: Counter[str] = Counter()
    for game, dated in games:
        day = clock.local(game.played_at, timezone).date() if dated else None
        hands, origin = hands_by_seat(game.sheet), game.id
        if not EXPORTED_ID.fullmatch(origin):
            # Named after what the file says, it is known again after a rename or a correction.
            said = id_from(day, *sorted(zip(game.player_ids, hands, strict=True)))
            origin = id_from(said, alike[said])
            alike[said] += 1
        yield Incoming(pack(game, new_id(), origin), day, hands)
