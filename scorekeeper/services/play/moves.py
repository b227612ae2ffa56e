"""Each kind of change to a game, and the entries that the referee makes of it.

Phones send these as JSON and keep unsent ones across releases, so a field keeps its name and
meaning. `seen` is the game's version as the sender last saw it.
"""

import secrets
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from scorekeeper.game import leaving, referee
from scorekeeper.game.audit import audit
from scorekeeper.game.cards import Hand
from scorekeeper.game.game import Game
from scorekeeper.game.journal import Entry
from scorekeeper.game.notation import read_hand
from scorekeeper.game.referee import Typed
from scorekeeper.game.rules import PLAYERS, Deal, Reason, Resolve, Rules, Ruling, Ties, Turn
from scorekeeper.game.sheet import Round
from scorekeeper.game.undo import entries_back_to, leavers_back_to

Seat = Annotated[int, Field(ge=1, le=max(PLAYERS))]


class ChosenRules(BaseModel):
    """What is left out stays as it is."""

    deal: Deal | None = None
    jokers: bool | None = None
    ties: Ties | None = None

    def over(self, rules: Rules) -> Rules:
        return rules._replace(**self.model_dump(exclude_none=True))


class SentHand(BaseModel):
    round: int
    seat: int
    cards: str | Sequence[str] | None


class Hands(BaseModel):
    """Any change of `rules` is made with the hands, or not at all.

    With `preview`, any change to who was eaten needs `resolve`.
    """

    kind: Literal["hands"] = "hands"
    hands: Sequence[SentHand]
    resolve: Resolve | None = None
    rules: ChosenRules | None = None
    preview: bool = False

    def entries(self, game: Game, seen: int | None) -> list[Entry]:
        sheet = game.sheet
        hands = [Typed(Turn(hand.round, hand.seat), hand.cards) for hand in self.hands]
        rules = self.rules.over(sheet.rules) if self.rules else sheet.rules
        return referee.enter_hands_under(sheet, rules, hands, seen, self.resolve, self.preview)


class TieBreak(BaseModel):
    kind: Literal["tie"] = "tie"
    round: int
    eaten: int | Literal["lots"]

    def entries(self, game: Game, seen: int | None) -> list[Entry]:
        eaten = secrets.choice if self.eaten == "lots" else self.eaten
        return referee.break_tie(game.sheet, self.round, eaten, seen)


class Amendment(BaseModel):
    """Sets the rules, whether the game is abandoned, and the seats that have gone home.

    What is left out stays as it is. `resolve` goes with `left`.
    """

    kind: Literal["amend", "left"] = "amend"
    rules: ChosenRules | None = None
    abandoned: bool | None = None
    left: list[Seat] | None = Field(default=None, max_length=max(PLAYERS))
    resolve: Resolve | None = None

    def entries(self, game: Game, seen: int | None) -> list[Entry]:
        """A game is resumed before the other changes, and abandoned after them."""
        sheet = game.sheet
        abandoned = sheet.abandoned if self.abandoned is None else self.abandoned
        rules = self.rules.over(sheet.rules) if self.rules else sheet.rules
        entries = referee.amend(sheet, rules, abandoned and sheet.abandoned)
        if self.left is not None:
            entries += leaving.set_left(sheet.after(entries), self.left, seen, self.resolve)
        return entries + referee.amend(sheet.after(entries), rules, abandoned)


class SentTurn(BaseModel):
    round: int
    seat: Seat


class SentRound(BaseModel):
    seats: tuple[Seat, ...]
    hands: dict[Seat, list[str]]
    eaten: Seat | None
    reason: Reason | None
    tied: tuple[Seat, ...]

    def as_round(self, number: int) -> Round:
        hands = {seat: Hand.of(read_hand(cards)) for seat, cards in self.hands.items()}
        ruling = Ruling(self.eaten, self.reason) if self.eaten and self.reason else None
        return Round(number, self.seats, hands, ruling, self.tied)


class Restoration(BaseModel):
    """A phone's `Undo` that changing hands alone cannot bring about."""

    kind: Literal["restore"]
    rules: ChosenRules
    rounds: list[SentRound] = Field(max_length=max(PLAYERS))
    left: list[SentTurn] = Field([], max_length=max(PLAYERS))

    def entries(self, game: Game, seen: int | None) -> list[Entry]:
        sheet = game.sheet
        referee.check_not_abandoned(sheet)
        rounds = [sent.as_round(number) for number, sent in enumerate(self.rounds, 1)]
        entries = entries_back_to(sheet, self.rules.over(sheet.rules), rounds)
        left = [Turn(turn.round, turn.seat) for turn in self.left]
        entries += leavers_back_to(sheet, left)
        audit(sheet.names, [*(change.entries for change in game.changes), entries])
        return entries


class Undeal(BaseModel):
    """Takes back the game that the phone dealt under `key`, unless the table has played in it."""

    kind: Literal["undeal"]
    key: str = Field(max_length=64)


Move = Hands | TieBreak | Amendment | Restoration


class PhoneMove(BaseModel):
    """`mark` is that of the version `seen`. What an earlier release left on a phone has none."""

    seen: int
    mark: str | None = None
    move: Move | Undeal = Field(discriminator="kind")
