"""A file of either format, read into games that are ready to be stored in a club."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from scorekeeper.formats.archive.loading import Archive, looks_like_json
from scorekeeper.formats.archive.schema import ArchivedClub, ArchivedNight
from scorekeeper.formats.decoding import encoding_question
from scorekeeper.formats.limits import EXPORTED_ID
from scorekeeper.formats.questions import Answers, Question
from scorekeeper.formats.sheet.date_checks import date_games, order_question
from scorekeeper.formats.sheet.dates import DateOrder
from scorekeeper.formats.sheet.error_locations import on_tab, row_says
from scorekeeper.formats.sheet.game_grouping import Listing
from scorekeeper.formats.sheet.reading import read_sheet
from scorekeeper.formats.sheet.replay import play
from scorekeeper.formats.workbook.tabs import is_workbook
from scorekeeper.game.faces import NO_FACE, Face
from scorekeeper.game.game import Change, Game
from scorekeeper.message import Message
from scorekeeper.names import GuestName
from scorekeeper.refusals import Invalid
from scorekeeper.services import clock
from scorekeeper.services.club.membership import check_timezone
from scorekeeper.services.ids import id_from, new_id
from scorekeeper.store.game_rows import Packed, pack
from scorekeeper.store.players import Player

# What a phone calls a game that it dealt. It is too long to be a label such as "new-year".
PHONE_ID = re.compile("new-[0-9a-z]{14,36}")
FURTHEST_ZONE = timedelta(hours=14)
LOCAL_TIME = Message(
    "Column local_time is not read. To give a game another date, change played_at."
)
_NO_DATES = Message("To date them, give the sheet a column headed “date”.")


class Incoming(NamedTuple):
    """A game of a file, where `label`, `rematch` and the players of `rows` are the file's names.

    `day` is None for an undated game. `remark` says why its date may be wrong, or that it has
    none. `night` is the one that it had in the club that exported it.
    """

    label: str
    rematch: str | None
    day: date | None
    rows: Packed
    remark: Message | None
    night: date | None
    from_sheet: bool

    @property
    def has_id(self) -> bool:
        """Whether it came with an id. Otherwise its origin is a digest of what the file says."""
        return self.rows.origin == self.label

    @property
    def exported(self) -> bool:
        return bool(EXPORTED_ID.fullmatch(self.label))


class Contents(NamedTuple):
    """`players` are by the file's name for each; only an archive's have an id, and a `club`.

    `warnings` are whole once `games` has come to its end.
    """

    players: Mapping[str, Player]
    size: int
    games: Iterator[Incoming]
    warnings: Callable[[], list[Message]] = list
    club: ArchivedClub | None = None
    nights: Sequence[ArchivedNight] = ()


# A game as it was read, with its `day`, `remark` and `night`.
_Read = tuple[Game, date | None, Message | None, date | None]


def ask_encoding(data: bytes) -> list[Question]:
    question = None if is_workbook(data) else encoding_question(data)
    return [question] if question else []


def open_file(
    data: bytes, timezone: str, answers: Answers, ask: Callable[[Question], None]
) -> Contents:
    """What is not answered is read in the likeliest way. `games` raises each game's fault."""
    if looks_like_json(data):
        return _archive(data, timezone, answers)
    return _sheet(data, timezone, answers, ask)


def _archive(data: bytes, timezone: str, answers: Answers) -> Contents:
    archive = Archive(data, answers.get("encoding"))
    own_zone = check_timezone(archive.club["timezone"])
    players = {
        key: Player(
            key,
            each["name"],
            each["retired"],
            guest_night=each.get("night"),
            face=Face(each.get("creature", NO_FACE.creature), each.get("colour", NO_FACE.colour)),
        )
        for key, each in archive.players.items()
    }

    def games() -> Iterator[_Read]:
        for game in archive.games():
            if game.undated:
                yield game, None, None, None
            else:
                at = game.played_at
                yield game, _day(at, timezone), None, clock.night_of(at, own_zone)

    packed = _packed(games(), archive.count, from_sheet=False)
    return Contents(players, archive.count, packed, club=archive.club, nights=archive.nights)


def _sheet(
    data: bytes, timezone: str, answers: Answers, ask: Callable[[Question], None]
) -> Contents:
    sheet, now = read_sheet(data, answers.get("encoding")), clock.now()
    order = DateOrder(answers["date_order"]) if "date_order" in answers else None
    if question := order_question(sheet.games):
        ask(question)
    starts = date_games(sheet.games, order, clock.local(now, timezone))
    for listing, start in zip(sheet.games, starts, strict=True):
        # An export always opens, also with a game that a wrong clock dated.
        if start.ahead and start.doubt and not EXPORTED_ID.fullmatch(listing.label):
            raise Invalid(start.doubt)
    times = [_stamp(start.when, timezone, now) if start.when else None for start in starts]

    def player_of(name: str, at: str | None) -> Player:
        if not isinstance(name, GuestName):
            return Player("", name)
        night = clock.night_of(at, timezone) if at else clock.NO_NIGHT
        return Player("", name, guest_night=night.isoformat())

    players: dict[str, Player] = {}
    for listing, at in zip(sheet.games, times, strict=True):
        for name in dict.fromkeys(row.player for row in listing.rows):
            player = player_of(name, at)
            players.setdefault(player.key, player)
    keys = {key: key for key in players}

    def games() -> Iterator[_Read]:
        for listing, start, at in zip(sheet.games, starts, times, strict=True):
            played, journal = play(listing)
            changes = [Change(at or now, None, None, entries) for entries in journal]
            # Through `keys`, all of a player's games share one string.
            seated = [keys[player_of(name, at).key] for name in played.names]
            game = Game(listing.label, "", at or now, seated, changes, played, undated=not at)
            if at:
                # A game is known again by the date on its sheet, with or without a time beside it.
                day, night = start.evening or _day(at, timezone), _own_night(listing)
                is_odd = listing.rows[0].local_time and not night
                yield game, day, start.doubt or (LOCAL_TIME if is_odd else None), night
            else:
                yield game, None, _undated(listing), None
            listing.rows.clear()  # The rows of a large sheet weigh more than its games.

    count = len(sheet.games)
    return Contents(players, count, _packed(games(), count, from_sheet=True), sheet.warnings)


def _undated(game: Listing) -> Message:
    row = game.rows[0]
    if "played_at" not in row.columns.at:
        return _NO_DATES
    cause = Message(
        "Column %(column)s has no date for this game.", column=row.columns.title("played_at")
    )
    return on_tab(game.tab, row_says(row.number, cause))


def _own_night(game: Listing) -> date | None:
    """By an export's local time, unless that was left as it was when `played_at` was mended."""
    row = game.rows[0]
    with suppress(ValueError, OverflowError):
        local = datetime.fromisoformat(row.local_time).replace(tzinfo=UTC)
        when = row.played_at and row.played_at.day_first
        if isinstance(when, datetime) and when.tzinfo and abs(local - when) <= FURTHEST_ZONE:
            return clock.night_of(clock.stamp(local), "UTC")
    return None


def _day(at: str, timezone: str) -> date:
    return clock.local(at, timezone).date()


def _stamp(when: date, timezone: str, now: str) -> str:
    if isinstance(when, datetime):
        return clock.stamp(when.replace(tzinfo=when.tzinfo or ZoneInfo(timezone)))
    at = clock.stamp(datetime.combine(when, clock.UNKNOWN_HOUR, ZoneInfo(timezone)))
    # This morning's games must not stand above those that are dealt before noon.
    return min(at, now) if when == clock.night_of(now, timezone) else at


def _packed(games: Iterable[_Read], count: int, from_sheet: bool) -> Iterator[Incoming]:
    alike: Counter[str] = Counter()
    # With rising ids, each batch of rows fills a few pages of the database, not a row of each.
    ids = iter(sorted(new_id() for _ in range(count)))
    for game, day, remark, night in games:
        rows, origin = pack(game), game.id
        if not EXPORTED_ID.fullmatch(origin) and not PHONE_ID.fullmatch(origin):
            said = id_from(day, *sorted(zip(game.player_ids, rows.hands, strict=True)))
            origin = id_from(said, alike[said])
            alike[said] += 1
        rows = rows._replace(id=next(ids), origin=origin)
        yield Incoming(game.id, game.next_id, day, rows, remark, night, from_sheet)
