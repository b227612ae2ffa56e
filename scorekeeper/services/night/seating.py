"""Dealing a game from the plain form of names, for a browser that runs no script."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from scorekeeper.game.dealing import dealer_among
from scorekeeper.game.game import Game
from scorekeeper.game.rules import PLAYERS, USUAL_PLAYERS
from scorekeeper.message import Message
from scorekeeper.names import bare_letters, clean_name, name_key
from scorekeeper.refusals import Invalid
from scorekeeper.services import clock
from scorekeeper.services.club import roster
from scorekeeper.services.club.membership import Member
from scorekeeper.services.night import attendance, race
from scorekeeper.services.night.evening import night_in, usual_players
from scorekeeper.services.play import changes, dealing
from scorekeeper.services.play.moves import Amendment, ChosenRules
from scorekeeper.store import games, players
from scorekeeper.store.database import Reader, Store, Writer


class Spelling(StrEnum):
    """Whether a typed name means the regular who is spelt almost so."""

    SAME = "same"
    OTHER = "other"


class Seating(NamedTuple):
    """`key` is the form's own, and `after` the game whose rematch this is.

    With `plays_on`, the page showed the night's end. The last two answer the questions below.
    """

    names: Sequence[str]
    rules: ChosenRules
    key: str
    after: str | None
    plays_on: bool
    spelling: Spelling | None
    abandons: str


class NearlySpelt(Invalid):
    def __init__(self, typed: Sequence[str], regulars: Sequence[str]) -> None:
        super().__init__(
            Message(
                "The club already has %(regulars)s. Is that who you mean by %(typed)s?",
                regulars=list(regulars),
                typed=list(typed),
            )
        )


class StillRunning(Invalid):
    """`game` is the newest of those in the way. To abandon it is to abandon them all."""

    def __init__(self, running: Sequence[Game]) -> None:
        names = [name for game in running for name in game.sheet.names]
        super().__init__(Message("A game is running with %(names)s.", names=names))
        self.game = running[-1]


def names_to_offer(store: Store, member: Member, last: Game | None) -> list[str]:
    """The last game's players who are still here, or else those who wait and the usual ones."""
    with store.read() as db:
        night = night_in(db, member.club)
        people = [*usual_players(db, member.club, night), *night.waiting]
    if last:
        by_id = {player.id: player for player in people}
        people = [by_id[each] for each in last.player_ids if each in by_id]
    return list(dict.fromkeys(each.name for each in people if not each.guest))[: max(PLAYERS)]


def deal(store: Store, member: Member, seating: Seating) -> Game:
    """With fewer than two names, guests fill the table. The same form sent twice gives one game."""
    club = member.club
    with store.write() as db:
        if known := games.requested_with(db, club.id, seating.key):
            return changes.find_game(db, member, known)
        typed = [clean_name(name) for name in seating.names if name.strip()]
        names = _as_meant(db, member, typed, seating.spelling)
        _make_way(db, member, names, seating.abandons)
        _send_guests_home(db, member, seating.after)
        if len(names) < min(PLAYERS):
            seats = range(len(names) + 1, USUAL_PLAYERS + 1)
            names += [attendance.new_guest(db, club, clock.now(), [seat]).name for seat in seats]
        if seating.plays_on:
            race.play_on(db, member)
        last = changes.find_game(db, member, seating.after) if seating.after else None
        if not last or last.next_id:
            return dealing.deal_first(db, member, names, seating.rules, request_key=seating.key)
        dealer = dealer_among(last.sheet, names)
        return dealing.deal_after(db, member, last, names, seating.rules, dealer, seating.key)


def _send_guests_home(db: Writer, member: Member, after: str | None) -> None:
    """The form has no box for a guest. Those of another table may play on there."""
    night = night_in(db, member.club)
    elsewhere = [table.player_ids for table in night.tables.values() if table.id != after]
    for player in night.waiting:
        if player.guest and not any(player.id in seated for seated in elsewhere):
            attendance.depart(db, member.club, player.id)


def _as_meant(db: Reader, member: Member, names: list[str], answer: Spelling | None) -> list[str]:
    """A new name that is spelt almost as a regular's is asked about."""
    new = [name for name in names if not roster.called(db, member.club, name)]
    seated = set(map(name_key, names))
    regulars = {
        bare_letters(player.name): player.name
        for player in (players.of_club(db, member.club.id) if new else [])
        if not player.retired and name_key(player.name) not in seated
    }
    meant = {name: regulars[bare_letters(name)] for name in new if bare_letters(name) in regulars}
    if meant and not answer:
        raise NearlySpelt(list(meant), list(meant.values()))
    return [meant.get(name, name) for name in names] if answer is Spelling.SAME else names


def _make_way(db: Writer, member: Member, names: list[str], abandons: str) -> None:
    """Nobody sits in two running games, and no table of guests is dealt beside another unasked."""
    keys = set(map(name_key, names))
    tables = sorted(table for table in night_in(db, member.club).tables.values() if table.running)
    running = (changes.find_game(db, member, table.id) for table in tables)
    in_the_way = [game for game in running if not keys or keys & {*map(name_key, game.sheet.names)}]
    if in_the_way and in_the_way[-1].id != abandons:
        raise StillRunning(in_the_way)
    for game in in_the_way:
        changes.change_game(db, member, game, Amendment(abandoned=True))
