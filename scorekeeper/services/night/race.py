"""The race of a night, its target and its ending; and a club's nights, a page at a time."""

from collections import Counter
from datetime import date
from types import EllipsisType
from typing import NamedTuple

from scorekeeper.game.cards import Hand
from scorekeeper.game.faces import Face, distinct
from scorekeeper.game.game import Game
from scorekeeper.game.rules import TARGETS
from scorekeeper.message import Message
from scorekeeper.refusals import Invalid, NotFound
from scorekeeper.services import clock
from scorekeeper.services.club.membership import Member
from scorekeeper.services.history import game_list
from scorekeeper.services.history.ordering import in_order
from scorekeeper.services.play.changes import find_game
from scorekeeper.stats.night_results import (
    Feat,
    Highlights,
    NightGame,
    highlights,
    most_wins,
    times_eaten_first,
)
from scorekeeper.store import nights, players
from scorekeeper.store.database import Reader, Store, Writer
from scorekeeper.store.nights import Word
from scorekeeper.store.players import Player


class Runner(NamedTuple):
    """A player in the race. Equal wins share a `rank`. `number` is by their first game.

    `face` is the player's, made distinct among those of the night.
    """

    player: Player
    face: Face
    number: int
    rank: int
    wins: int
    games: int
    eaten_first: int


class NightScore(NamedTuple):
    """`race` holds everyone who was dealt in, most wins first."""

    date: date
    past: bool
    target: int | None
    word: Word
    games: list[NightGame]
    race: list[Runner]

    @property
    def finished(self) -> int:
        return sum(runner.wins for runner in self.race)

    @property
    def ahead(self) -> bool:
        """Whether it has a game that is dated in the future."""
        return any(clock.is_ahead(game.played_at) for game in self.games)

    @property
    def target_reached(self) -> bool:
        return any(self._needs(runner) <= 0 for runner in self.race)

    @property
    def ended(self) -> bool:
        """static/js/night/tonight.js works it out in the same way."""
        return self.past or (self.target_reached if self.word.ended is None else self.word.ended)

    @property
    def leaders(self) -> list[Runner]:
        return [runner for runner in self.race if runner.rank == 1 and runner.wins]

    @property
    def champions(self) -> list[Runner]:
        return self.leaders if self.ended else []

    def _needs(self, runner: Runner) -> float:
        return self.target - runner.wins if self.target else float("inf")


class Story(NamedTuple):
    """A night with what stood out in it, and the cards of its best hand."""

    score: NightScore
    highlights: Highlights
    best_cards: Hand | None


class Page(NamedTuple):
    """`next` is the cursor for the earlier nights, if there are any."""

    nights: list[NightScore]
    next: str | None


def named(member: Member, typed: str) -> date:
    """The night that an address names, by its date or as `tonight`."""
    return tonight(member) if typed == "tonight" else game_list.read_date(typed)


def tonight(member: Member) -> date:
    return clock.tonight(member.club.timezone)


def is_settled(member: Member, game: Game) -> bool:
    """Whether the game was played to its end on a past night, whose result it then bears on."""
    night = clock.night_of(game.played_at, member.club.timezone)
    return not game.undated and night < tonight(member) and game.sheet.current.ruling is not None


def story(store: Store, member: Member, night: date) -> Story:
    with store.read() as db:
        _check_exists(db, member, night)
        return story_of(db, member, night)


def story_of(db: Reader, member: Member, night: date) -> Story:
    score = score_of(db, member, night)
    stood_out = highlights(score.games)
    return Story(score, stood_out, cards_of(db, member, stood_out.best_hand))


def page(store: Store, member: Member, limit: int, cursor: str = "") -> Page:
    """The nights that have a game, latest first, from the one that `cursor` names."""
    found: list[NightScore] = []
    with store.read() as db:
        _, until = game_list.nights(member, None, game_list.read_date(cursor) if cursor else None)
        while played_at := nights.last_played_before(db, member.club.id, until):
            night = clock.night_of(played_at, member.club.timezone)
            if len(found) == min(limit, game_list.LONGEST_PAGE):
                return Page(found, night.isoformat())
            found.append(score_of(db, member, night))
            until = min(played_at, clock.night_start(night, member.club.timezone))
    return Page(found, None)


def change(
    store: Store,
    member: Member,
    night: date,
    target: int | EllipsisType | None = ...,
    ended: bool | None = None,
) -> None:
    """Sets the target, or with None drops it; ends the night, or lets it go on."""
    with store.write() as db:
        _check_exists(db, member, night)
        if target is not ...:
            _set_target(db, member, night, target)
        if ended is not None:
            set_ended(db, member, night, ended)


def score_of(db: Reader, member: Member, night: date) -> NightScore:
    club_id = member.club.id
    span = game_list.nights(member, night, night)
    games = list(in_order(db, member.club, span, nights.games_between(db, club_id, *span)))
    target, past = nights.target(db, club_id, night), night < tonight(member)
    word = nights.word(db, club_id, night)
    return NightScore(night, past, target, word, games, _race(db, club_id, games))


def nights_won(db: Reader, member: Member, winners: dict[date, list[str]]) -> Counter[str]:
    """How often each player was a champion, given the winners of each night's games."""
    today = tonight(member)
    return Counter(
        champion
        for night, won in winners.items()
        if night < today or score_of(db, member, night).ended
        for champion in most_wins(won)
    )


def cards_of(db: Reader, member: Member, best_hand: Feat | None) -> Hand | None:
    """The hand as its first holder laid it."""
    if not best_hand:
        return None
    game = find_game(db, member, best_hand.game_id)
    seat = game.player_ids.index(best_hand.holders[0]) + 1
    own = (hand for turn, hand in game.sheet.hands() if turn.seat == seat)
    return next((hand for hand in own if hand.points == best_hand.figure), None)


def _race(db: Reader, club_id: str, games: list[NightGame]) -> list[Runner]:
    wins = Counter(game.winner for game in games)
    played = Counter(seat.player_id for game in games if game.winner for seat in game.seats)
    eaten_first = times_eaten_first(games)
    arrived = dict.fromkeys(player_id for game in games for player_id in game.player_ids)
    numbers = {player_id: number for number, player_id in enumerate(arrived)}
    seated = players.with_ids(db, club_id, list(numbers))
    faces = distinct([each.face for each in sorted(seated, key=lambda each: numbers[each.id])])
    ranks: dict[int, int] = {}
    return [
        Runner(
            player,
            face=faces[numbers[player.id]],
            number=numbers[player.id],
            rank=ranks.setdefault(wins[player.id], position),
            wins=wins[player.id],
            games=played[player.id],
            eaten_first=eaten_first[player.id],
        )
        for position, player in enumerate(sorted(seated, key=lambda each: -wins[each.id]), 1)
    ]


def _has_games(db: Reader, member: Member, night: date) -> bool:
    since, until = game_list.nights(member, night, night)
    return (nights.last_played_before(db, member.club.id, until) or "") >= since


def _check_exists(db: Reader, member: Member, night: date) -> None:
    if night != tonight(member) and not _has_games(db, member, night):
        raise NotFound(Message("This club played no game on %(date)s.", date=night.isoformat()))


def _set_target(db: Writer, member: Member, night: date, target: int | None) -> None:
    if target is not None and target not in TARGETS:
        raise Invalid(Message("A target is from 1 to %(most)s wins.", most=max(TARGETS)))
    club_id = member.club.id
    plays_on = nights.word(db, club_id, night).ended is False
    if plays_on and target != nights.target(db, club_id, night):
        # The table chose to play on past the old target, not past this one.
        nights.set_word(db, club_id, night, None)
    nights.set_target(db, club_id, night, target)


def set_ended(db: Writer, member: Member, night: date, ended: bool) -> None:
    score = score_of(db, member, night)
    if score.past and not ended:
        raise Invalid(Message("A past night has ended, and cannot be opened again."))
    if ended and not score.past:
        nights.set_word(db, member.club.id, night, True)
    elif score.ended and not ended:
        # A target that nobody has reached yet still stands.
        nights.set_word(db, member.club.id, night, False if score.target_reached else None)


def forget_if_unplayed(db: Writer, member: Member, left_at: str) -> None:
    """Once a game of that time has been deleted or dated anew.

    What a table said under a clock that was ahead must not come true when that night does.
    """
    night = clock.night_of(left_at, member.club.timezone)
    if night > tonight(member) and not _has_games(db, member, night):
        nights.forget(db, member.club.id, night, night)


def play_on(db: Writer, member: Member) -> None:
    """Opens tonight again, if it has ended."""
    set_ended(db, member, tonight(member), False)
