"""A game that a phone dealt by itself, perhaps long before the server hears of it."""

from datetime import datetime, timedelta
from itertools import dropwhile
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field

from scorekeeper.game.game import Game
from scorekeeper.game.rules import PLAYERS, Rules
from scorekeeper.message import Message
from scorekeeper.names import GuestName
from scorekeeper.refusals import Invalid
from scorekeeper.services import clock
from scorekeeper.services.club.membership import Member
from scorekeeper.services.play import changes, dealing
from scorekeeper.services.play.game_time import next_game_at
from scorekeeper.services.play.moves import ChosenRules
from scorekeeper.store import games, players
from scorekeeper.store.database import Reader, Store

LONGEST_AGO = timedelta(days=3650)
# Two deals so close are of one game: there was no time to play another between them.
TOGETHER = timedelta(minutes=1)
LONGEST_GAME = timedelta(minutes=15)


class PhoneDeal(BaseModel):
    """`key` names the game on the phone, and `ago` is the seconds since it was dealt.

    It follows the game `after`, and the table has said that it is none of the games in `apart`.
    With `onward` the phone knew of the rematch, and wants the game that the table had got to.
    If it was `reseated`, its seats owe nothing to those of `after`. `newcomers` gives a name, or
    a guest's number, for each id that the phone made up.
    """

    key: str = Field(min_length=1, max_length=64)
    after: str
    onward: bool = False
    apart: list[str] = []
    reseated: bool = False
    players: list[str] = Field(min_length=min(PLAYERS), max_length=max(PLAYERS))
    newcomers: dict[str, Annotated[int, Field(ge=1, le=99)] | str] = {}
    rules: ChosenRules
    dealer: int
    ago: int = Field(ge=0)


class Taken(NamedTuple):
    """The phone's game as stored. Or, if not `ours`, one from another phone that it may be."""

    game: Game
    ours: bool
    together: bool = True


def take_deal(store: Store, member: Member, dealt: PhoneDeal) -> Taken:
    with store.write() as db:
        if known := games.requested_with(db, member.club.id, dealt.key):
            return Taken(changes.find_game(db, member, known), ours=True)
        last = games.load(db, member.club.id, dealt.after)
        ago = timedelta(seconds=min(dealt.ago, LONGEST_AGO.total_seconds()))
        dealt_at = datetime.fromisoformat(next_game_at(db, member.club.id)) - ago
        if last and (rival := _rival(db, member, dealt, last, dealt_at)):
            # Its people may be catching up with a game that was passed over, whatever the time.
            is_skipping = dealt.onward and rival.id != last.next_id
            together = _gap(rival, dealt_at) <= TOGETHER and not is_skipping
            return Taken(rival, ours=False, together=together)

        played_at = max(clock.stamp(dealt_at), last.played_at if last else "")
        names = _names(db, member, dealt, last)
        rules = dealt.rules.over(Rules())
        game = dealing.deal(db, member, names, rules, dealt.dealer, dealt.key, played_at)
        if last and not last.next_id:
            games.set_next(db, last.id, game.id)
        return Taken(game, ours=True)


def _rival(
    db: Reader, member: Member, dealt: PhoneDeal, last: Game, dealt_at: datetime
) -> Game | None:
    """The rematch of `last`; or else the same players' game that is nearest in time.

    A phone that was out of reach can have missed whole games, and so can the server.
    """
    if last.next_id and last.next_id not in dealt.apart:
        rematch = changes.find_game(db, member, last.next_id)
        while dealt.onward and rematch.next_id and rematch.next_id not in dealt.apart:
            following = changes.find_game(db, member, rematch.next_id)
            if following.played_at > clock.stamp(dealt_at + TOGETHER):
                break
            rematch = following
        return rematch

    tables = games.tables_since(db, member.club.id, last.played_at)
    later = list(dropwhile(lambda table: table.id != last.id, tables))[1:]
    theirs = [
        changes.find_game(db, member, table.id)
        for table in later
        if set(table.player_ids) == set(dealt.players) and table.id not in dealt.apart
    ]
    near = [game for game in theirs if _gap(game, dealt_at) <= LONGEST_GAME]
    return min(near, key=lambda game: _gap(game, dealt_at), default=None)


def _gap(game: Game, moment: datetime) -> timedelta:
    return abs(datetime.fromisoformat(game.played_at) - moment)


def _names(db: Reader, member: Member, dealt: PhoneDeal, last: Game | None) -> list[str]:
    names = []
    for seat, player_id in enumerate(dealt.players, 1):
        if player := players.by_id(db, member.club.id, player_id):
            names.append(player.name)
        elif newcomer := dealt.newcomers.get(player_id):
            names.append(GuestName.numbered(newcomer) if isinstance(newcomer, int) else newcomer)
        elif last and not dealt.reseated and len(last.player_ids) == len(dealt.players):
            # The player was merged into another, who now has that seat in the last game too.
            names.append(last.sheet.name(seat))
        else:
            cause = Message(
                "The player in seat %(seat)s is no longer in the club, "
                "or was merged with another name.",
                seat=seat,
            )
            raise Invalid(cause)
    return names
