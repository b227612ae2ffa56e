"""Works out what a file would do to a club, and what has to be asked first."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import islice
from typing import NamedTuple

from scorekeeper.formats.questions import Answers, Question, doubtful_date
from scorekeeper.game.game import Game
from scorekeeper.giving_way import give_way
from scorekeeper.message import Message, quoted
from scorekeeper.refusals import Invalid
from scorekeeper.services import clock
from scorekeeper.services.club.membership import Member
from scorekeeper.services.imports import comparing, player_matching
from scorekeeper.services.imports.game_matching import Matches, match
from scorekeeper.services.imports.incoming import PHONE_ID, Contents, Incoming
from scorekeeper.services.imports.replacing import replacement
from scorekeeper.stats.night_changes import night_changes
from scorekeeper.store import games, import_export, imports, players
from scorekeeper.store.database import Reader
from scorekeeper.store.game_rows import Packed, pack
from scorekeeper.store.phones import Role
from scorekeeper.store.players import Player

MOST_DOUBTS = 20
MOST_DIFFERENCES_TOLD = 3


class Fate(StrEnum):
    """An `OPEN` one waits for an answer."""

    OPEN = "open"
    UPDATED = "updated"
    ADDED = "added"
    SKIPPED = "skipped"


class Replacement(NamedTuple):
    """A stored game `before` and `after`. `keys` are the file's names for the seats of `after`."""

    before: Packed
    after: Packed
    keys: Sequence[str]


@dataclass(slots=True)
class Item:
    """A game of the file. A changed copy of a stored game has `differences`.

    One that the file has elsewhere too has the key of its question in `repeat`.
    """

    place: int
    game: Incoming
    fate: Fate = Fate.ADDED
    stored_id: str | None = None
    by_id: bool = False
    replacement: Replacement | None = None
    differences: Sequence[Message] | None = None
    repeat: str | None = None
    left_out: bool = False

    @property
    def is_doubtful(self) -> bool:
        return self.differences is not None or self.repeat is not None


@dataclass
class Plan:
    """`seated` says who each of the file's players is. `remarks` need no answer."""

    items: Sequence[Item] = ()
    seated: dict[str, Player] = field(default_factory=dict)
    new_players: Sequence[Player] = ()
    questions: list[Question] = field(default_factory=list)
    remarks: Sequence[Message] = ()
    takes_name: bool = False

    def having(self, fate: Fate) -> list[Item]:
        return [item for item in self.items if item.fate == fate]

    def player_id(self, key: str) -> str:
        """A replacement's players have their ids already."""
        return self.seated[key].id if key in self.seated else key

    def listed(self) -> tuple[list[Item], list[Item]]:
        """The games that could be stored, doubtful ones first, and those that the club has."""
        latest_first = sorted(self.items, key=lambda item: item.game.rows.played_at)[::-1]
        known = {item.place for item in self.items if item.fate is Fate.SKIPPED}
        known -= {item.place for item in self.items if item.left_out or item.is_doubtful}
        others = (item for item in latest_first if item.place not in known)
        return (
            sorted(others, key=lambda item: not item.is_doubtful),
            [item for item in latest_first if item.place in known],
        )

    def by_place(self, item: Item) -> list[Player]:
        """From the winner down, or by seat if the game is not finished."""
        keys, results = item.game.rows.players, item.game.rows.results
        placed = [keys[each.seat - 1] for each in sorted(results, key=lambda each: each.place)]
        return [self.seated[key] for key in placed or keys]

    @property
    def similar(self) -> int:
        return sum(item.is_doubtful for item in self.items)

    @property
    def undated(self) -> int:
        return sum(not item.game.day for item in self.having(Fate.ADDED))

    @property
    def stores_something(self) -> bool:
        return bool(self.new_players or self.having(Fate.ADDED) or self.having(Fate.UPDATED))


def make_plan(
    db: Reader,
    member: Member,
    contents: Contents,
    incoming: Sequence[Incoming],
    answers: Answers,
    left_out: Container[int],
) -> Plan:
    club = member.club
    roster = {player.id: player for player in players.with_guests(db, club.id)}
    plan = Plan([Item(place, game) for place, game in enumerate(incoming)])
    plan.seated = player_matching.identify(club.id, roster, contents)
    # An owner's unused club takes an archive's name and time zone.
    is_unused = not club.name and not import_export.has_games(db, club.id)
    plan.takes_name = bool(contents.club) and is_unused and member.role is Role.OWNER

    matches = match(db, club, incoming)
    for key, player_id in _compare_all(db, member, plan, matches, roster).items():
        if player_matching.can_be(key, roster[player_id], incoming, plan.seated):
            plan.seated[key] = roster[player_id]
    _mark_repeats(plan, matches, left_out)
    for item in plan.items:
        if item.place in left_out and item.fate is not Fate.SKIPPED:
            item.fate, item.left_out = Fate.SKIPPED, True
    _ask_about_copies(plan, answers)
    _ask_about_names(plan, roster, answers)
    plan.questions += _date_questions(plan, club.timezone)

    for item in plan.items:
        if item.fate is Fate.ADDED or (item.fate is Fate.UPDATED and item.differences is None):
            player_matching.check_seats(item.game, plan.seated)
    plan.new_players = _new_players(plan, roster)
    undated = (item.game.remark for item in plan.having(Fate.ADDED) if not item.game.day)
    plan.remarks = [
        *contents.warnings(),
        *islice(filter(None, dict.fromkeys(undated)), MOST_DOUBTS),
    ]
    return plan


def _compare_all(
    db: Reader, member: Member, plan: Plan, matches: Matches, roster: dict[str, Player]
) -> dict[str, str]:
    """Gives each game that the club has its fate. Returns the players who were renamed since."""
    zone = member.club.timezone
    renamed: dict[str, str] = {}
    names = {player.id: player.name for player in (*plan.seated.values(), *roster.values())}
    for place, game_id in matches.stored.items():
        item, game = plan.items[place], plan.items[place].game
        item.fate, item.stored_id, item.by_id = Fate.SKIPPED, game_id, place in matches.by_id
        stored = games.load(db, member.club.id, game_id)
        if not stored or len(stored.player_ids) != len(game.rows.players):
            continue
        imprints = imports.imprints(db, game_id)
        compared = comparing.compare(game, stored, imprints, item.by_id, plan.seated, roster, zone)
        renamed |= compared.renamed
        # A game that goes on differently here is not an archive's to finish.
        is_settled = game.rows.results and (game.from_sheet or stored.sheet.winner)
        if comparing.continues(game, stored):
            rows = game.rows._replace(id=stored.id, origin=stored.origin)
            item.fate = Fate.UPDATED
            item.replacement = Replacement(pack(stored), rows, game.rows.players)
        elif is_settled and (compared.new_date or compared.new_play):
            rows, seats = replacement(member, game, stored, compared)
            keys = [key for _, key in sorted(zip(seats, game.rows.players, strict=True))]
            rows = rows._replace(origin=_origin(db, game, stored))
            item.fate, item.replacement = Fate.OPEN, Replacement(pack(stored), rows, keys)
            if comparing.finishes(game, stored, compared):
                item.fate = Fate.UPDATED
            else:
                item.differences = list(comparing.differences(game, stored, compared, names, zone))
        give_way()
    return renamed


def _origin(db: Reader, game: Incoming, stored: Game) -> str | None:
    has_id = import_export.has_exported_id(db, stored.id) or PHONE_ID.fullmatch(stored.origin or "")
    return stored.origin if has_id else game.rows.origin


def _mark_repeats(plan: Plan, matches: Matches, left_out: Container[int]) -> None:
    """No two games of a club may be exported under one id."""
    firsts: dict[str | None, Packed] = {}
    for item in plan.items:
        rows = item.game.rows
        first = firsts.setdefault(rows.origin, rows)
        if (first.hands, first.players, first.played_at) != (
            rows.hands,
            rows.players,
            rows.played_at,
        ):
            cause = Message("Game “%(game)s” is in the file twice, and differs.", game=rows.origin)
            raise Invalid(cause)
        other = matches.twice.get(item.place, matches.alike.get(item.place))
        if first is not rows:
            item.fate = Fate.SKIPPED
        elif other is not None and (other not in left_out or other in matches.stored):
            item.fate, item.repeat = Fate.OPEN, "twice" if item.place in matches.twice else "alike"


def repeat_question(key: str, count: int) -> Question:
    choices = {"skip": Message("Count each once"), "add": Message("They are different games")}
    if key == "twice":
        detail = Message("Games that are in this file twice: %(count)s.", count=count)
        return Question(key, detail, choices, about="similar")
    detail = Message("Games with the same cards as another in this file: %(count)s.", count=count)
    return Question(key, detail, choices)


def _ask_about_copies(plan: Plan, answers: Answers) -> None:
    undecided = plan.having(Fate.OPEN)
    if copies := [item for item in undecided if not item.repeat]:
        choices = {
            "replace": Message("Use this file’s version"),
            "skip": Message("Keep the club’s version"),
            "add": Message("Keep both: they are different games"),
        }
        if all(item.by_id for item in copies):
            del choices["add"]
        detail = Message(
            "Games that the club has in another version: %(count)s.", count=len(copies)
        )
        if shown := list(copies[0].differences or ())[:MOST_DIFFERENCES_TOLD]:
            detail = detail.then(
                Message(
                    "Game “%(game)s”: %(changes)s.",
                    game=quoted(copies[0].game.label),
                    changes=shown,
                )
            )
        plan.questions.append(Question("similar", detail, choices, about="similar"))
    for key, count in Counter(item.repeat for item in undecided if item.repeat).items():
        plan.questions.append(repeat_question(key, count))
    for item in undecided:
        answer = answers.get(item.repeat or "similar")
        if answer == "add" and not item.by_id:
            item.fate = Fate.ADDED
        elif answer == "replace" and item.replacement:
            item.fate = Fate.UPDATED
        elif answer:
            item.fate = Fate.SKIPPED


def _ask_about_names(plan: Plan, roster: dict[str, Player], answers: Answers) -> None:
    added, seated = [item.game for item in plan.having(Fate.ADDED)], plan.seated
    # A name that a changed copy brings is meant to differ from the one that it mends.
    meant = {
        player_id
        for item in plan.items
        if item.replacement and item.fate in (Fate.OPEN, Fate.UPDATED)
        for player_id in item.replacement.after.players
    }
    new = {
        player.name: key
        for key, player in seated.items()
        if player.id not in roster and player.id not in meant and not player.guest
    }
    known = {p.name: p for p in roster.values() if not p.guest and not p.erased}
    tables = [[seated[key].name for key in game.rows.players] for game in added]
    close = player_matching.close_names(
        tables, new, list(known), bool(added and added[0].from_sheet)
    )
    for name, other in list(islice(close, player_matching.MOST_ASKED)):
        plan.questions.append(player_matching.name_question(name, other))
        if answers.get(plan.questions[-1].key) == "yes":
            seated[new[name]] = known.get(other) or seated[new[other]]


def _date_questions(plan: Plan, timezone: str) -> Iterator[Question]:
    taken = [item.game for item in plan.items if item.fate is not Fate.SKIPPED]
    doubts = (game.remark for game in taken if game.day and game.remark)
    yield from map(doubtful_date, islice(doubts, MOST_DOUBTS))
    changes = night_changes(
        (game.night, clock.night_of(game.rows.played_at, timezone), _winner(game.rows))
        for game in taken
        if game.night and not plan.takes_name
    )
    if changes.moved:
        detail = Message("This file is from a club in another time zone.").then(changes.message)
        yield Question("nights", detail, {"move": Message("Use this club’s time zone")})


def _winner(game: Packed) -> str | None:
    return next((game.players[each.seat - 1] for each in game.results if each.place == 1), None)


def _new_players(plan: Plan, roster: dict[str, Player]) -> list[Player]:
    """Those of the games that would be stored, and an archive's players who never played."""
    taken = [
        item.replacement.after
        if item.replacement and item.fate is not Fate.ADDED
        else item.game.rows
        for item in plan.items
        if item.fate is not Fate.SKIPPED
    ]
    if plan.items and not taken:
        return []
    idle = plan.seated.keys() - player_matching.named_in(item.game.rows for item in plan.items)
    needed = set(map(plan.player_id, player_matching.named_in(taken) | idle)) - roster.keys()
    return list({p.id: p for p in plan.seated.values() if p.id in needed}.values())
