"""A file of either format, read into games that are ready to be stored in a club."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from datetime import date, datetime, time
from typing import NamedTuple
from zoneinfo import ZoneInfo

from scorekeeper.formats.archive.loading import Archive, looks_like_json
from scorekeeper.formats.archive.schema import ArchivedClub, ArchivedNight
from scorekeeper.formats.decoding import guess_warning
from scorekeeper.formats.limits import EXPORTED_ID
from scorekeeper.formats.sheet.date_checks import date_games, doubt_about_order
from scorekeeper.formats.sheet.dates import DateOrder
from scorekeeper.formats.sheet.error_locations import on_tab, row_says
from scorekeeper.formats.sheet.game_grouping import Listing
from scorekeeper.formats.sheet.reading import read_sheet
from scorekeeper.formats.sheet.replay import play
from scorekeeper.game.game import Change, Game
from scorekeeper.game.sheet import Sheet
from scorekeeper.message import Message
from scorekeeper.names import GuestName
from scorekeeper.services import clock
from scorekeeper.services.club.membership import check_timezone
from scorekeeper.services.ids import id_from, new_id
from scorekeeper.store.game_rows import Packed, pack
from scorekeeper.store.players import Player

# The hour given to a date without one: in that date's night, and on that date in most of the world.
UNKNOWN_HOUR = time(12)
# What a phone calls a game that it dealt. It is too long to be a label such as "new-year".
_PHONE_ID = re.compile("new-[0-9a-z]{14,36}")
_NO_DATES = Message("For another day, give the sheet a column headed “date”.")


class Options(NamedTuple):
    """How to read a file. With `asking`, a person is there to be asked what a program is told."""

    date_order: DateOrder | None = None
    encoding: str | None = None
    asking: bool = False


class Incoming(NamedTuple):
    """A game of a file, where `label`, `rematch` and the players of `rows` are the file's names.

    `day` is None for an undated game. `hands` are as `hands_by_seat` gives them. `remark` says
    why its date may be wrong, or that it has none.
    """

    label: str
    rematch: str | None
    day: date | None
    hands: Sequence[str]
    rows: Packed
    remark: Message | None
    from_sheet: bool


class Contents(NamedTuple):
    """`players` are by the file's name for each; only an archive's have an id, and a `club`.

    `warnings` are whole once `games` has come to its end.
    """

    players: Mapping[str, Player]
    size: int
    games: Iterator[Incoming]
    warnings: Callable[[], list[Message]]
    club: ArchivedClub | None = None
    nights: Sequence[ArchivedNight] = ()


def open_file(data: bytes, timezone: str, options: Options) -> Contents:
    """A fault in a game is raised only when `games` comes to it."""
    read = _archive if looks_like_json(data) else _sheet
    return read(data, timezone, options)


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


def _archive(data: bytes, timezone: str, options: Options) -> Contents:
    archive = Archive(data, options.encoding)
    check_timezone(archive.club["timezone"])
    players = {
        key: Player(key, each["name"], each["retired"], guest_night=each.get("night"))
        for key, each in archive.players.items()
    }
    dated = ((game, _day(game.played_at, timezone), None) for game in archive.games())
    games = _packed(dated, archive.count, False)
    return Contents(
        players,
        archive.count,
        games,
        lambda: _guess(archive.encoding, options),
        archive.club,
        archive.nights,
    )


def _sheet(data: bytes, timezone: str, options: Options) -> Contents:
    sheet, now = read_sheet(data, options.encoding), clock.now()
    sheet.remarks.extend(_guess(sheet.encoding, options))
    today = clock.local(now, timezone).date()
    starts = date_games(sheet.games, options.date_order, today, mixed=options.asking)
    if not options.date_order and (doubt := doubt_about_order(sheet.games)):
        if options.asking:
            raise doubt
        sheet.remarks.append(doubt.message)
    times = [_stamp(when, timezone, now) if when else now for when, _, _ in starts]

    def player_of(name: str, at: str) -> Player:
        is_guest = isinstance(name, GuestName)
        night = clock.night_of(at, timezone).isoformat() if is_guest else None
        return Player("", name, guest_night=night)

    players: dict[str, Player] = {}
    for listing, at in zip(sheet.games, times, strict=True):
        for name in dict.fromkeys(row.player for row in listing.rows):
            player = player_of(name, at)
            players.setdefault(player.key, player)
    keys = {key: key for key in players}

    def games() -> Iterator[tuple[Game, date | None, Message | None]]:
        for listing, (when, doubt, evening), at in zip(sheet.games, starts, times, strict=True):
            played, journal = play(listing)
            changes = [Change(at, None, None, entries) for entries in journal]
            # Through `keys`, all of a player's games share one string.
            seated = [keys[player_of(name, at).key] for name in played.names]
            game = Game(listing.label, "", at, seated, changes, played)
            # A game is known again by the date on its sheet, with or without a time beside it.
            day = evening or _day(at, timezone) if when else None
            yield game, day, doubt if when else _undated(listing)
            listing.rows.clear()  # The rows of a large sheet weigh more than its games.

    return Contents(
        players,
        len(sheet.games),
        _packed(games(), len(sheet.games), True),
        sheet.warnings,
    )


def _guess(encoding: str, options: Options) -> list[Message]:
    """A person is shown the other readings instead."""
    return [] if options.encoding or options.asking else guess_warning(encoding)


def _undated(game: Listing) -> Message:
    row = game.rows[0]
    if "played_at" not in row.columns.at:
        return _NO_DATES
    cause = Message(
        "Column %(column)s has no date for this game.", column=row.columns.title("played_at")
    )
    return on_tab(game.tab, row_says(row.number, cause))


def _day(at: str, timezone: str) -> date:
    return clock.local(at, timezone).date()


def _stamp(when: date, timezone: str, now: str) -> str:
    if isinstance(when, datetime):
        return clock.stamp(when.replace(tzinfo=when.tzinfo or ZoneInfo(timezone)))
    at = clock.stamp(datetime.combine(when, UNKNOWN_HOUR, ZoneInfo(timezone)))
    # This morning's games must not stand above those that are dealt before noon.
    return min(at, now) if when == clock.night_of(now, timezone) else at


def _packed(
    games: Iterable[tuple[Game, date | None, Message | None]], count: int, from_sheet: bool
) -> Iterator[Incoming]:
    alike: Counter[str] = Counter()
    # With rising ids, each batch of rows fills a few pages of the database, not a row of each.
    ids = iter(sorted(new_id() for _ in range(count)))
    for game, day, remark in games:
        hands, origin = hands_by_seat(game.sheet), game.id
        if not EXPORTED_ID.fullmatch(origin) and not _PHONE_ID.fullmatch(origin):
            # Named after what the file says, it is known again after a rename or a correction.
            said = id_from(day, *sorted(zip(game.player_ids, hands, strict=True)))
            origin = id_from(said, alike[said])
            alike[said] += 1
        rows = pack(game)._replace(id=next(ids), origin=origin)
        yield Incoming(game.id, game.next_id, day, hands, rows, remark, from_sheet)
