"""Dealing a game: the first of a table, or the one after another."""

import secrets
from collections.abc import Sequence

from scorekeeper.game import referee
from scorekeeper.game.dealing import dealer_among, next_dealer, rules_after
from scorekeeper.game.game import Game
from scorekeeper.game.rules import Rules, deals_for
from scorekeeper.game.sheet import Sheet
from scorekeeper.services import clock
from scorekeeper.services.club.membership import Member
from scorekeeper.services.ids import new_id
from scorekeeper.services.night import race
from scorekeeper.services.night.attendance import seat_player
from scorekeeper.services.play.changes import change_by, find_game
from scorekeeper.services.play.moves import ChosenRules
from scorekeeper.store import games, players
from scorekeeper.store.database import Reader, Store, Writer


def start_game(
    store: Store,
    member: Member,
    names: Sequence[str],
    rules: ChosenRules,
    dealer: int | None = None,
    request_key: str | None = None,
    played_at: str | None = None,
) -> Game:
    """A new game, dealt by lot unless `dealer` says. The same `request_key` gives the same game.

    Unless it is dated, and so may be one of earlier, it opens an ended night again.
    """
    with store.write() as db:
        if request_key and (known := games.requested_with(db, member.club.id, request_key)):
            return find_game(db, member, known)
        if not played_at:
            race.play_on(db, member)
        return deal_first(db, member, names, rules, dealer, request_key, played_at)


def deal_first(
    db: Writer,
    member: Member,
    names: Sequence[str],
    rules: ChosenRules,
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
    played_at: str | None = None,
    plays_on: bool = True,
) -> tuple[Game, bool]:
    """The game after this one, and whether this call made it. A game has only one.

    Without `names` it has the same seats, less those who went home or were retired.
    With `plays_on`, one that is not dated opens an ended night again.
    """
    with store.write() as db:
        last = find_game(db, member, game_id)
        if last.next_id:
            return find_game(db, member, last.next_id), False
        if plays_on and not played_at:
            race.play_on(db, member)
        if names is None:
            names = _still_here(db, last)
            dealer = dealer_among(last.sheet, names)
        else:
            dealer = next_dealer(last.sheet, len(names))
        return deal_after(db, member, last, names, ChosenRules(), dealer, None, played_at), True


def deal_after(
    db: Writer,
    member: Member,
    last: Game,
    names: Sequence[str],
    rules: ChosenRules,
    dealer: int,
    request_key: str | None = None,
    played_at: str | None = None,
) -> Game:
    chosen = _rules(rules_after(last.sheet), names, rules)
    game = deal(db, member, names, chosen, dealer, request_key, played_at)
    games.set_next(db, last.id, game.id)
    return game


def deal(
    db: Writer,
    member: Member,
    typed: Sequence[str],
    rules: Rules,
    dealer: int,
    request_key: str | None = None,
    played_at: str | None = None,
    game_id: str | None = None,
) -> Game:
    played_at = played_at or clock.now()
    seated = [seat_player(db, member.club, name, played_at) for name in typed]
    names = [player.name for player in seated]
    change = change_by(member, referee.start(names, rules, dealer))
    sheet = Sheet.read(names, [change.entries])
    ids = [player.id for player in seated]
    game = Game(game_id or new_id(), member.club.id, played_at, ids, [change], sheet)
    games.add(db, game, request_key)
    return find_game(db, member, game.id)


def _rules(usual: Rules, names: Sequence[str], chosen: ChosenRules) -> Rules:
    deals = deals_for(len(names))
    return chosen.over(usual if usual.deal in deals else usual._replace(deal=deals[0]))


def _still_here(db: Reader, last: Game) -> list[str]:
    names = []
    for seat, player_id in enumerate(last.player_ids, 1):
        player = players.by_id(db, last.club_id, player_id)
        went_home = seat in last.sheet.left
        if player and not player.retired and (player.arrived_at or not went_home):
            names.append(player.name)
    return names
