"""Dealing a game from the seating page: who each box means, and what may be running already."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import chain, count
from typing import NamedTuple

from scorekeeper.game.dealing import dealer_among
from scorekeeper.game.game import Game
from scorekeeper.game.rules import PLAYERS, USUAL_PLAYERS, deals_for
from scorekeeper.message import Message
from scorekeeper.names import GuestName, bare_letters, clean_name, name_key, new_name
from scorekeeper.refusals import Invalid
from scorekeeper.services.club.membership import Member
from scorekeeper.services.night import attendance
from scorekeeper.services.night.rotation import Night, night_in
from scorekeeper.services.play import changes, dealing
from scorekeeper.services.play.game_edits import GameEdit, apply_edit
from scorekeeper.services.play.moves import Amendment, ChosenRules
from scorekeeper.store import phones, players
from scorekeeper.store.database import Store, Writer
from scorekeeper.store.players import Player

NEW_GUEST = "guest"


class Box(NamedTuple):
    """A seat as it was sent: `who` is a player's id or `NEW_GUEST`, or else a name was `typed`."""

    who: str = ""
    typed: str = ""


class Spelling(StrEnum):
    """Whether a typed name means the regular who is spelt almost so."""

    SAME = "same"
    OTHER = "other"


class Instead(StrEnum):
    """What to do about a game that is running with some of these people."""

    MEND = "mend"
    REPLACE = "replace"
    BESIDE = "beside"


@dataclass(frozen=True)
class Seating:
    """`after` is the game whose rematch this is, and `latest` is `Night.latest` as the page saw it.

    The last two answer the questions below.
    """

    boxes: Sequence[Box]
    rules: ChosenRules
    after: str | None = None
    latest: int = 0
    spelling: Spelling | None = None
    instead: Instead | None = None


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
    def __init__(self, game: Game, choices: Sequence[Instead]) -> None:
        super().__init__(Message("A game is running with %(names)s.", names=list(game.sheet.names)))
        self.game = game
        self.choices = choices


def deal(store: Store, member: Member, seating: Seating) -> Game:
    """The game for these seats. The same seats sent twice, or from two phones, give one game."""
    with store.write() as db:
        tonight = night_in(db, member.club)
        named = _named(tonight, seating.boxes)
        meant = regulars_meant(tonight.roster, [name for name in named if name], seating.spelling)
        named = [meant.get(name or "", name) for name in named]
        running = _in_the_way(db, member, tonight, named, seating.after)
        kept = running if seating.instead is not Instead.BESIDE else None
        names = _with_guests(tonight, named, kept)
        rules = seating.rules
        if rules.deal not in deals_for(len(names)):
            # The page hides the other deals from five players on, and says why.
            rules = rules.model_copy(update={"deal": None})
        is_news = kept and any(
            t.id == kept.id and t.serial > seating.latest for t in tonight.tables
        )
        if kept and is_news and _keys(kept.sheet.names) == _keys(names):
            return kept
        if kept and (game := _settle(db, member, kept, names, seating.instead)):
            return game
        last = changes.find_game(db, member, seating.after) if seating.after else None
        if last and not last.next_id:
            dealer = dealer_among(last.sheet, names)
            game = dealing.deal_after(db, member, last, names, rules, dealer)
        else:
            game = dealing.deal_first(db, member, names, rules)
        _dismiss_guests(db, member)
        return game


def _keys(names: Sequence[str]) -> list[str]:
    return [name_key(name) for name in names]


def _named(tonight: Night, boxes: Sequence[Box]) -> list[str | None]:
    """A name for each seat, or None for a new guest. An empty box is no seat."""
    named: list[str | None] = []
    for who, typed in boxes:
        if who == NEW_GUEST:
            named.append(None)
        elif who in tonight.people:
            named.append(tonight.people[who].name)
        elif who:
            raise Invalid(Message("One of these players was just retired or merged. Check them."))
        elif typed.strip():
            named.append(clean_name(typed))
    if len(named) < min(PLAYERS):
        named += [None] * (USUAL_PLAYERS - len(named))
    return named


def regulars_meant(
    roster: Sequence[Player], names: Sequence[str], answer: Spelling | None
) -> dict[str, str]:
    """The regular for each new name that is spelt almost as theirs. With no answer, it asks."""
    exact, seated = {name_key(player.name) for player in roster}, set(_keys(names))
    regulars = {bare_letters(p.name): p.name for p in roster if name_key(p.name) not in seated}
    new = [n for n in names if not isinstance(n, GuestName) and name_key(n) not in exact]
    meant = {name: regulars[bare_letters(name)] for name in new if bare_letters(name) in regulars}
    if meant and not answer:
        raise NearlySpelt(list(meant), list(meant.values()))
    return meant if answer is Spelling.SAME else {}


def _in_the_way(
    db: Writer, member: Member, tonight: Night, named: Sequence[str | None], after: str | None
) -> Game | None:
    """A running game with any of these people, or with guests whom this phone has seated."""
    keys = {name_key(name) for name in named if name}
    for table in reversed(tonight.running):
        game = changes.find_game(db, member, table.id)
        dealt_here = member.phone and game.changes[0].phone == member.phone.number
        has_guests = any(isinstance(name, GuestName) for name in game.sheet.names)
        shared = keys & set(map(name_key, game.sheet.names))
        if table.id != after and (shared or (dealt_here and has_guests)):
            return game
    return None


def _with_guests(tonight: Night, named: Sequence[str | None], replaced: Game | None) -> list[str]:
    """A new guest is numbered after their seat, unless someone at any table goes by that."""
    others = [table for table in tonight.running if not replaced or table.id != replaced.id]
    elsewhere = {player_id for table in others for player_id in table.player_ids}
    taken = {name_key(name) for name in named if name}
    taken |= {name_key(guest.name) for guest in tonight.guests if guest.id in elsewhere}
    names = []
    for seat, name in enumerate(named, 1):
        numbered = map(GuestName.numbered, chain([seat], count(len(named) + 1)))
        names.append(name or next(each for each in numbered if name_key(each) not in taken))
        taken.add(name_key(names[-1]))
    return names


def _settle(
    db: Writer,
    member: Member,
    running: Game,
    names: Sequence[str],
    instead: Instead | None,
) -> Game | None:
    """The running game if its names are mended, or None to deal anew."""
    old, new = _keys(running.sheet.names), _keys(names)
    if instead is Instead.MEND and len(old) == len(new):
        return _mend_names(db, member, running, names)
    if instead is not Instead.REPLACE and set(old) != set(new):
        named = {name_key(name) for name in running.sheet.names if not isinstance(name, GuestName)}
        choices = [Instead.MEND] if len(old) == len(new) else []
        choices += [Instead.REPLACE] if named & set(new) else [Instead.REPLACE, Instead.BESIDE]
        raise StillRunning(running, choices)
    # A game with hands is left as it is unless someone says so: a phone may hold more of them.
    if instead is Instead.REPLACE or not any(running.sheet.hands()):
        changes.change_game(db, member, running, Amendment(abandoned=True))
    return None


def _mend_names(db: Writer, member: Member, game: Game, names: Sequence[str]) -> Game:
    """A name that was typed for this game alone is respelt, so that the typo is in no roster."""
    club, seats = member.club, {}
    keys = set(map(name_key, names))
    with_phones = {phone.player_id for phone in phones.of_club(db, club.id)}
    for seat, (player_id, name) in enumerate(zip(game.player_ids, names, strict=True), 1):
        is_new = not isinstance(name, GuestName) and not players.by_name(db, club.id, name)
        only_here = players.games_sat(db, player_id, most=2) == 1 and player_id not in with_phones
        if is_new and only_here and name_key(game.sheet.name(seat)) not in keys:
            players.save(db, club.id, Player(player_id, new_name(name), arrived_at=game.played_at))
        else:
            seats[seat] = name
    edited = apply_edit(db, member, changes.find_game(db, member, game.id), GameEdit(seats=seats))
    _dismiss_guests(db, member)
    return edited


def _dismiss_guests(db: Writer, member: Member) -> None:
    """A guest whom the seating left out was never there, or has gone, and waits for nothing."""
    for player in night_in(db, member.club).waiting:
        if player.guest:
            attendance.depart(db, member.club, player.id)
