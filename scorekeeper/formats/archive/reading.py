"""Reads an archive a game at a time, trusting nothing in it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import UTC, date, datetime

from pydantic import TypeAdapter, ValidationError

from scorekeeper.formats.archive.members import Item, members
from scorekeeper.formats.archive.shape import (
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
from scorekeeper.game.game import Change, Game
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
    """Its keys may be in any order, so the file is walked once for each of these steps."""

    def __init__(self, data: bytes, encoding: str | None = None) -> None:
        check_size(data)
        # Lists and objects cost the most to parse, and a change in a log takes about four.
        check_counts(hands=sum(map(data.count, b"[{")) // 6)
        self._data, self.encoding = data, find_encoding(data, encoding)
        self.count = 0
        self._nights: dict[str, ArchivedNight] = {}
        self.club = self._read_heading()
        self.players = self._read_players()

    @property
    def nights(self) -> list[ArchivedNight]:
        return list(self._nights.values())

    def games(self) -> Iterator[Game]:
        """Each game under the file's own ids. Nothing is sound until the last one has come."""
        rematches: dict[str, str | None] = {}
        for member in self._items("games"):
            with _blaming(member):
                game = self._game(_GAME.validate_json(member.text))
                if game.id in rematches:
                    raise _twice(game.id)
            rematches[game.id] = game.next_id
            yield game
        _check_rematches(rematches)

    def _items(self, key: str) -> Iterator[Item]:
        for member in members(self._data, self.encoding, _LISTS):
            if member.key == key and member.number:
                yield member

    def _read_heading(self) -> ArchivedClub:
        found: dict[str, Item] = {}
        changes = 0
        unread_nights: list[Item] = []
        for member in members(self._data, self.encoding, _LISTS):
            if not member.number:
                # No sound value outside the lists is this long, and a hundred huge ones add up.
                found[member.key] = member._replace(value=None, text=member.text[:4096])
            elif member.key == "players":
                check_counts(players=member.number)
            elif member.key == "nights":
                unread_nights.append(member._replace(value=None, text=member.text[:1024]))
                check_counts(games=member.number)
            else:
                log = member.value.get("log") if isinstance(member.value, dict) else None
                changes += len(log) if isinstance(log, list) else 0
                self.count = member.number
                check_counts(games=self.count, hands=changes)
        # Version 1 has no nights.
        texts = {"nights": "[]"} | {key: member.text for key, member in found.items()}
        _check_version(texts)
        if set(texts) != {"format", "version", "club", *_LISTS} or any(
            texts[key] != "[]" for key in _LISTS
        ):
            raise Invalid(
                Message("An archive holds just format, version, club, players, nights and games.")
            )
        with _blaming(found["club"]):
            club = _CLUB.validate_json(texts["club"])
            club["name"] = None if club["name"] is None else clean_name(club["name"])
        for member in unread_nights:
            with _blaming(member):
                self._add_night(_NIGHT.validate_json(member.text))
        return club

    def _add_night(self, night: ArchivedNight) -> None:
        try:
            date.fromisoformat(night["date"])
        except ValueError:
            cause = Message("“%(typed)s” is not a date such as 2026-03-06.", typed=night["date"])
            raise Invalid(cause) from None
        if night["date"] in self._nights:
            raise _twice(night["date"])
        self._nights[night["date"]] = night

    def _read_players(self) -> dict[str, ArchivedPlayer]:
        players: dict[str, ArchivedPlayer] = {}
        keys = set()
        for member in self._items("players"):
            with _blaming(member):
                player = _PLAYER.validate_json(member.text)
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
                return Dated(_checked_time(old), _checked_time(new))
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
        return Game(data["id"], "", played_at, data["players"], changes, sheet, data["rematch"])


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


def _check_version(texts: dict[str, str]) -> None:
    version = texts.get("version", "")
    if texts.get("format") != f'"{FORMAT}"' or not re.fullmatch("[1-9][0-9]{0,8}", version):
        raise Invalid(Message("That JSON file is not an archive that this scorekeeper exported."))
    if int(version) > VERSION:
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
    """Games follow each other in lines. Phones would chase a ring of them for ever."""
    left = dict(rematches)
    for first in rematches.keys() - rematches.values():
        game_id: str | None = first
        while game_id in left:
            game_id = left.pop(game_id)
        if game_id in rematches:
            raise _twice(game_id)
    if left:
        raise Invalid(Message("The archive’s rematches go round in a ring."))


def _twice(text: str) -> Invalid:
    return Invalid(Message("“%(typed)s” is in the archive twice.", typed=text))


@contextmanager
def _blaming(member: Item) -> Iterator[None]:
    """Has a refusal say where in the file its cause is."""
    where = f"{member.key} {member.number}" if member.number else member.key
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
