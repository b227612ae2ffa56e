"""Playing a game: load it, ask the referee, store the answer."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from scorekeeper.game import referee
from scorekeeper.game.dealing import dealer_among, next_dealer, rules_after
from scorekeeper.game.game import Change, Game
from scorekeeper.game.journal import Entry
from scorekeeper.game.referee import Typed
from scorekeeper.game.rules import Resolve, Rules, deals_for
from scorekeeper.game.sheet import Sheet
from scorekeeper.message import Message
from scorekeeper.refusals import NotFound
from scorekeeper.services import clock
from scorekeeper.services.arrivals import seat_player
from scorekeeper.services.dating import next_game_at
from scorekeeper.services.ids import new_id
from scorekeeper.services.membership import Member
from scorekeeper.store import clubs, games, players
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
    played_at: str | None = None,
) -> Game:
    """A new game, dealt by lot unless `dealer` says. The same `request_key` gives the same game."""
    with store.write() as db:
        if request_key and (known := games.requested_with(db, member.club.id, request_key)):
            return find_game(db, member, known)
        return deal_first(db, member, names, rules, dealer, request_key, played_at)


def deal_first(
    db: Writer,
    member: Member,
    names: Sequence[str],
    rules: RuleChoices,
    dealer: int | None = None,
    request_key: str | None = None,
    played_at: str | None = None,
) -> Game:
    if dealer is None:
        dealer = secrets.randbelow(len(names) or 1) + 1
    return deal(db, member, names, _rules(Rules(), names, rules), dealer, request_key, played_at)


def rematch(
    store: Store,
    member: Member,
    game_id: str,
    names: Sequence[str] | None = None,
    rules: RuleChoices | None = None,
    dealer: int | None = None,
    played_at: str | None = None,
) -> tuple[Game, bool]:
    """The game after this one, and whether this call made it. A game has only one.

    Without `names` it has the same seats, less those who went home or were retired.
    """
    with store.write() as db:
        last = find_game(db, member, game_id)
        if last.next_id:
            return find_game(db, member, last.next_id), False
        if names is None:
            names = _still_here(db, last)
            dealer = dealer or dealer_among(last.sheet, names)
        dealer = dealer or next_dealer(last.sheet, len(names))
        return deal_after(db, member, last, names, rules or {}, dealer, played_at), True


def deal_after(
    db: Writer,
    member: Member,
    last: Game,
    names: Sequence[str],
    rules: RuleChoices,
    dealer: int,
    played_at: str | None = None,
) -> Game:
    chosen = _rules(rules_after(last.sheet), names, rules)
    game = deal(db, member, names, chosen, dealer, played_at=played_at)
    games.set_next(db, last.id, game.id)
    return game


def enter_hands(
    store: Store,
    member: Member,
    game_id: str,
    hands: Sequence[Typed],
    seen: int | None = None,
    resolve: Resolve | None = None,
    preview: bool = False,
    rules: RuleChoices | None = None,
) -> Game:
    """Any change of `rules` is made with the hands, or not at all."""

    def decide(sheet: Sheet) -> list[Entry]:
        chosen = sheet.rules._replace(**rules or {})
        return referee.enter_hands_under(sheet, chosen, hands, seen, resolve, preview)

    return _ask_referee(store, member, game_id, decide)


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
        return games.append(db, game, change_by(member, entries)) if entries else game


def change_by(member: Member, entries: list[Entry]) -> Change:
    phone = member.phone.number if member.phone else None
    return Change(clock.now(), member.player_id, phone, entries)


def _rules(usual: Rules, names: Sequence[str], chosen: RuleChoices) -> Rules:
    deals = deals_for(len(names))
    return usual._replace(deal=usual.deal if usual.deal in deals else deals[0])._replace(**chosen)


def _still_here(db: Reader, last: Game) -> list[str]:
    names = []
    for seat, player_id in enumerate(last.player_ids, 1):
        player = players.by_id(db, last.club_id, player_id)
        went_home = seat in last.sheet.left
        if player and not player.retired and (player.arrived_at or not went_home):
            names.append(player.name)
    return names


def deal(
    db: Writer,
    member: Member,
    typed: Sequence[str],
    rules: Rules,
    dealer: int,
    request_key: str | None = None,
    played_at: str | None = None,
) -> Game:
    played_at = played_at or next_game_at(db, member.club.id)
    seated = [seat_player(db, member.club, name, played_at) for name in typed]
    names = [player.name for player in seated]
    change = change_by(member, referee.start(names, rules, dealer))
    sheet = Sheet.read(names, [change.entries])
    game = Game(new_id(), member.club.id, played_at, [p.id for p in seated], [change], sheet)
    games.add(db, game, request_key)
    clubs.update(db, member.club.id, seating_since=None)
    return game
