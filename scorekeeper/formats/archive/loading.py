"""Reads an archive a game at a time, trusting nothing in it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime
from itertools import islice
from typing import Any

from pydantic import TypeAdapter, ValidationError

from scorekeeper.formats.archive.json_stream import outline, values
from scorekeeper.formats.archive.schema import (
    FORMAT,
    VERSION,
    ArchivedClub,
    ArchivedGame,
    ArchivedNight,
    ArchivedPlayer,
)
from scorekeeper.formats.decoding import find_encoding
from scorekeeper.formats.limits import YEARS, check_counts, check_size
from scorekeeper.game.audit import audit
from scorekeeper.game.game import NO_DATE, Change, Game
from scorekeeper.game.journal import Dated, Entry, SeatGiven, entry_from_data
from scorekeeper.message import Message, quoted
from scorekeeper.names import ErasedName, GuestName, clean_name, name_key
from scorekeeper.refusals import Invalid, Refusal

_LISTS = ("players", "nights", "games")
_CLUB = TypeAdapter(ArchivedClub)
_PLAYER = TypeAdapter(ArchivedPlayer)
_NIGHT = TypeAdapter(ArchivedNight)
_GAME = TypeAdapter(ArchivedGame)


def looks_like_json(data: bytes) -> bool:
    start = data[:1024]
    # A mark or the zeros of UTF-16 may come first; a sheet's title may begin with a bracket.
    text = re.sub(rb"[\s\0\xef\xbb\xbf\xfe\xff]", b"", start)
    return bool(re.match(rb'\{["}]|\[[\[\]{"]', text))


class Archive:
    """An archive whose club, players and nights are checked. Its keys may be in any order."""

    def __init__(self, data: bytes, encoding: str | None = None) -> None:
        check_size(data)
        # Lists and objects cost the most to parse, and a change in a log takes about four.
        check_counts(hands=sum(map(data.count, b"[{")) // 6)
        self._data, self.encoding = data, find_encoding(data, encoding)
        self._counts = self._count_items()
        self._check_heading()
        self.count = self._counts["games"] or 0
        self.club = self._read_club()
        self.nights = self._read_nights()
        self.players = self._read_players()

    def games(self) -> Iterator[Game]:
        """Each game, with the file's ids. A refusal can come even after the last game."""
        rematches: dict[str, str | None] = {}
        changes = 0
        for where, item in self._items("games"):
            with _blaming(where):
                game = self._game(_GAME.validate_python(item))
                if game.id in rematches:
                    raise _twice(game.id)
            changes += len(game.changes)
            check_counts(hands=changes)
            rematches[game.id] = game.next_id
            yield game
        _check_rematches(rematches)

    def _count_items(self) -> dict[str, int | None]:
        """Every key, with the length of its list if it is one of the three."""
        counts = {}
        for key, count in outline(self._data, self.encoding, _LISTS):
            counts[key] = count
            if count and key == "players":
                check_counts(players=count)
            elif count:
                check_counts(games=count)
        # Version 1 has no nights.
        return {"nights": 0} | counts

    def _value(self, key: str) -> Any:
        return next(values(self._data, self.encoding, key)) if key in self._counts else None

    def _items(self, key: str) -> Iterator[tuple[str, Any]]:
        """Each item of a list, after the words that say where it is."""
        items = islice(values(self._data, self.encoding, f"{key}.item"), self._counts[key])
        for number, item in enumerate(items, 1):
            yield f"{key} {number}", item

    def _check_heading(self) -> None:
        _check_version(self._value("format"), self._value("version"))
        lists = {key for key, count in self._counts.items() if count is not None}
        if lists != set(_LISTS) or self._counts.keys() - lists != {"format", "version", "club"}:
            raise Invalid(
                Message("An archive holds just format, version, club, players, nights and games.")
            )

    def _read_club(self) -> ArchivedClub:
        with _blaming("club"):
            club = _CLUB.validate_python(self._value("club"))
            club["name"] = None if club["name"] is None else clean_name(club["name"])
        return club

    def _read_nights(self) -> list[ArchivedNight]:
        nights: dict[str, ArchivedNight] = {}
        for where, item in self._items("nights"):
            with _blaming(where):
                night = _NIGHT.validate_python(item)
                _check_date(night["date"])
                if night["date"] in nights:
                    raise _twice(night["date"])
            nights[night["date"]] = night
        return list(nights.values())

    def _read_players(self) -> dict[str, ArchivedPlayer]:
        players: dict[str, ArchivedPlayer] = {}
        keys = set()
        for where, item in self._items("players"):
            with _blaming(where):
                player = _PLAYER.validate_python(item)
                name = player["name"] = _name_of(player)
                key = player.get("night"), name_key(name)
                if player["id"] in players or key in keys:
                    raise _twice(player["id"] if player["id"] in players else name)
            players[player["id"]] = player
            keys.add(key)
        return players

    def _entry(self, data: Mapping[str, object]) -> Entry:
        match entry := entry_from_data(data):
            case SeatGiven(seat, old, new):
                return SeatGiven(seat, self.players[old]["id"], self.players[new]["id"])
            case Dated(old, new):
                return Dated(old if old == NO_DATE else _checked_time(old), _checked_time(new))
        return entry

    def _game(self, data: ArchivedGame) -> Game:
        try:
            names = [self.players[player_id]["name"] for player_id in data["players"]]
            changes = [
                Change(
                    _checked_time(change["at"]),
                    change["by"] and self.players[change["by"]]["id"],
                    change["phone"],
                    [self._entry(entry) for entry in change["entries"]],
                )
                for change in data["log"]
            ]
        except KeyError as unknown:
            raise Invalid(
                Message("“%(typed)s” is not a known player or card.", typed=quoted(unknown.args[0]))
            ) from None
        sheet = audit(names, [change.entries for change in changes])
        played_at = _checked_time(data["played_at"])
        return Game(
            data["id"],
            "",
            played_at,
            data["players"],
            changes,
            sheet,
            data["rematch"],
            undated="undated" in data,
        )


def _name_of(player: ArchivedPlayer) -> str:
    name = clean_name(player["name"])
    if not player.keys() & {"guest", "night", "erased"}:
        return name
    stand_in: str | None = None
    if "erased" in player:
        stand_in = None if player.keys() & {"guest", "night"} else ErasedName.read(name)
    elif "guest" in player:
        with suppress(ValueError):
            date.fromisoformat(player.get("night", ""))
            stand_in = GuestName.read(name)
    if not stand_in:
        raise Invalid(
            Message(
                "“%(typed)s” is neither a guest with a number and a night, nor an erased name.",
                typed=name,
            )
        )
    return stand_in


def _check_date(text: str) -> None:
    try:
        date.fromisoformat(text)
    except ValueError:
        cause = Message("“%(typed)s” is not a date such as 2026-03-06.", typed=text)
        raise Invalid(cause) from None


def _check_version(format_: object, version: object) -> None:
    if format_ != FORMAT or type(version) is not int or version < 1:
        raise Invalid(Message("That JSON file is not an archive that this scorekeeper exported."))
    if version > VERSION:
        raise Invalid(
            Message(
                "That archive is version %(version)s, from a newer release. "
                "Update the scorekeeper, then import it again.",
                version=version,
            )
        )


def _checked_time(text: str) -> str:
    """The time as it is stored. Some JSON tools write times again with an offset."""
    with suppress(ValueError, OverflowError, OSError):
        written = datetime.fromisoformat(text)
        moment = written.astimezone(UTC)
        # In UTC, a sheet's first or last day can lie just outside its year.
        if written.tzinfo and YEARS.start - 1 <= moment.year <= YEARS.stop:
            return moment.isoformat(timespec="seconds").replace("+00:00", "Z")
    raise Invalid(
        Message(
            "“%(typed)s” is not a time such as 2026-03-06T19:12:00Z, between 1900 and 2199.",
            typed=quoted(text),
        )
    )


def _check_rematches(rematches: dict[str, str | None]) -> None:
    """Refuses a shared rematch, and a cycle of rematches, which phones would follow for ever."""
    left = dict(rematches)
    for first in rematches.keys() - rematches.values():
        game_id: str | None = first
        while game_id in left:
            game_id = left.pop(game_id)
        if game_id in rematches:
            raise _twice(game_id)
    if left:
        raise Invalid(Message("The archive’s rematches refer to each other in a circle."))


def _twice(text: str) -> Invalid:
    return Invalid(Message("“%(typed)s” is in the archive twice.", typed=text))


@contextmanager
def _blaming(where: str) -> Iterator[None]:
    """Puts `where` in front of any refusal or validation error."""
    try:
        yield
    except ValidationError as error:
        raise Invalid(_in_archive(where, _cause(error))) from None
    except Refusal as refusal:
        refusal.message = _in_archive(where, refusal.message)
        raise


def _cause(error: ValidationError) -> Message:
    """In our own words, since pydantic's are English only."""
    first = error.errors(include_input=False)[0]
    path = ".".join(quoted(str(part)) for part in first["loc"])
    if not path:
        return Message("Invalid JSON, or a value that does not belong there.")
    if first["type"] == "missing":
        return Message("%(field)s is missing.", field=path)
    if first["type"] == "extra_forbidden":
        return Message("%(field)s is not a field of an archive.", field=path)
    return Message("%(field)s has a value of the wrong kind or size.", field=path)


def _in_archive(where: str, cause: Message) -> Message:
    return Message("In the archive, at %(where)s: %(cause)s", where=where, cause=cause)
