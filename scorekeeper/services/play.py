"""Playing a game: load it, ask the referee, store the answer."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from scorekeeper.game import referee
from scorekeeper.game.dealing import next_dealer
from scorekeeper.game.journal import Entry
from scorekeeper.game.message import Message
from scorekeeper.game.record import Change, Game
from scorekeeper.game.referee import Typed
from scorekeeper.game.refusals import NotFound
from scorekeeper.game.rules import Resolve, Rules, deals_for
from scorekeeper.game.sheet import Sheet
from scorekeeper.services import clock
from scorekeeper.services.arrivals import welcome
from scorekeeper.services.ids import new_id
from scorekeeper.services.membership import Member
from scorekeeper.store import clubs, games
from scorekeeper.store.database import Reader, Store, Writer

# Some of the fields of Rules, by name. Those left out stay as they are.
RuleChoices = Mapping[str, Any]


def find_game(db: Reader, member: Member, game_id: str) -> Game:
    game = games.load(db, member.club.id, game_id)
    if not game:
        raise NotFound(Message("This club has no such game."))
    return game


def load_game(store: Store, member: Member, game_id: str) -> Game:
    with store.read() as db:
        return find_game(db, member, game_id)


def start_game(
    store: Store,
    member: Member,
    names: Sequence[str],
    rules: RuleChoices,
    dealer: int | None = None,
    request_key: str | None = None,
) -> Game:
    """A new game, dealt by lot unless `dealer` says. The same `request_key` gives the same game."""
    with store.write() as db:
        if request_key and (known := games.requested_with(db, member.club.id, request_key)):
            return find_game(db, member, known)
        if dealer is None:
            dealer = secrets.randbelow(len(names) or 1) + 1
        return _deal(db, member, names, _rules(Rules(), names, rules), dealer, request_key)


def rematch(
    store: Store,
    member: Member,
    game_id: str,
    names: Sequence[str] | None = None,
    rules: RuleChoices | None = None,
) -> tuple[Game, bool]:
    """The game after this one, and whether this call made it. A game has only one."""
    with store.write() as db:
        last = find_game(db, member, game_id)
        if last.next_id:
            return find_game(db, member, last.next_id), False
        names = last.sheet.names if names is None else names
        dealer = next_dealer(last.sheet, len(names))
        game = _deal(db, member, names, _rules(last.sheet.rules, names, rules or {}), dealer)
        games.set_next(db, last.id, game.id)
        return game, True


def enter_hands(
    store: Store,
    member: Member,
    game_id: str,
    hands: Sequence[Typed],
    seen: int | None = None,
    resolve: Resolve | None = None,
    preview: bool = False,
) -> Game:
    return _ask_referee(
        store,
        member,
        game_id,
        lambda sheet: referee.enter_hands(sheet, hands, seen, resolve, preview),
    )


def break_tie(
    store: Store, member: Member, game_id: str, number: int, eaten: int | None, seen: int | None
) -> Game:
    """With no seat in `eaten`, lots are drawn."""
    choice = secrets.choice if eaten is None else eaten
    return _ask_referee(
        store, member, game_id, lambda sheet: referee.break_tie(sheet, number, choice, seen)
    )


def amend_game(
    store: Store, member: Member, game_id: str, rules: RuleChoices, abandoned: bool | None = None
) -> Game:
    def decide(sheet: Sheet) -> list[Entry]:
        given_up = sheet.abandoned if abandoned is None else abandoned
        return referee.amend(sheet, sheet.rules._replace(**rules), given_up)

    return _ask_referee(store, member, game_id, decide)


def _ask_referee(
    store: Store, member: Member, game_id: str, decide: Callable[[Sheet], list[Entry]]
) -> Game:
    with store.write() as db:
        game = find_game(db, member, game_id)
        entries = decide(game.sheet)
        return games.append(db, game, _change(member, entries)) if entries else game


def _change(member: Member, entries: list[Entry]) -> Change:
    phone = member.phone.number if member.phone else None
    return Change(clock.now(), member.player_id, phone, entries)


def _rules(usual: Rules, names: Sequence[str], chosen: RuleChoices) -> Rules:
    deals = deals_for(len(names))
    return usual._replace(deal=usual.deal if usual.deal in deals else deals[0])._replace(**chosen)


def _deal(
    db: Writer,
    member: Member,
    typed: Sequence[str],
    rules: Rules,
    dealer: int,
    request_key: str | None = None,
) -> Game:
    seated = [welcome(db, member.club, name) for name in typed]
    names = [player.name for player in seated]
    change = _change(member, referee.start(names, rules, dealer))
    sheet = Sheet.read(names, [change.entries])
    game = Game(new_id(), member.club.id, change.at, [p.id for p in seated], [change], sheet)
    games.add(db, game, request_key)
    clubs.update(db, member.club.id, seating_since=None)
    return game
