"""What a phone did by its own rules, stored only on the very version that it was worked out on."""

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
from scorekeeper.services.membership import Member
from scorekeeper.services.mending import follow_leavers
from scorekeeper.services.play import change_by, find_game
from scorekeeper.store import games
from scorekeeper.store.database import Store, Writer

Seat = Annotated[int, Field(ge=1, le=max(PLAYERS))]


class ChosenRules(BaseModel):
    deal: Deal | None = None
    jokers: bool | None = None
    ties: Ties | None = None

    def over(self, rules: Rules) -> Rules:
        return rules._replace(**self.model_dump(exclude_none=True))


class SentHand(BaseModel):
    round: int
    seat: int
    cards: list[str] | None


class Hands(BaseModel):
    kind: Literal["hands"]
    hands: list[SentHand]
    resolve: Resolve | None = None
    rules: ChosenRules | None = None

    def entries(self, game: Game) -> list[Entry]:
        sheet = game.sheet
        hands = [Typed(Turn(hand.round, hand.seat), hand.cards) for hand in self.hands]
        rules = self.rules.over(sheet.rules) if self.rules else sheet.rules
        return referee.enter_hands_under(sheet, rules, hands, sheet.version, self.resolve)


class TieBreak(BaseModel):
    kind: Literal["tie"]
    round: int
    eaten: int

    def entries(self, game: Game) -> list[Entry]:
        return referee.break_tie(game.sheet, self.round, self.eaten, game.sheet.version)


class Amendment(BaseModel):
    kind: Literal["amend"]
    rules: ChosenRules = ChosenRules()
    abandoned: bool

    def entries(self, game: Game) -> list[Entry]:
        return referee.amend(game.sheet, self.rules.over(game.sheet.rules), self.abandoned)


class Leaving(BaseModel):
    kind: Literal["left"]
    left: list[Seat] = Field(max_length=max(PLAYERS))
    resolve: Resolve | None = None

    def entries(self, game: Game) -> list[Entry]:
        return leaving.set_left(game.sheet, self.left, game.sheet.version, self.resolve)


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
    kind: Literal["restore"]
    rules: ChosenRules
    rounds: list[SentRound] = Field(max_length=max(PLAYERS))
    left: list[SentTurn] = Field([], max_length=max(PLAYERS))

    def entries(self, game: Game) -> list[Entry]:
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

    def carry_out(self, db: Writer, member: Member) -> None:
        game_id = games.requested_with(db, member.club.id, self.key)
        dealt = find_game(db, member, game_id) if game_id else None
        is_own = dealt and member.phone and dealt.changes[0].phone == member.phone.number
        if dealt and is_own and not any(dealt.sheet.hands()) and not dealt.next_id:
            games.delete(db, member.club.id, dealt.id)


class Move(BaseModel):
    seen: int
    move: Hands | TieBreak | Amendment | Leaving | Restoration | Undeal = Field(
        discriminator="kind"
    )


def make_move(store: Store, member: Member, game_id: str, sent: Move) -> tuple[Game, bool]:
    """The game now, and whether the move is in it. If not, the phone works it out again."""
    with store.write() as db:
        game = find_game(db, member, game_id)
        if game.sheet.version != sent.seen:
            return game, False
        if isinstance(sent.move, Undeal):
            sent.move.carry_out(db, member)
            return find_game(db, member, game_id), True
        entries = sent.move.entries(game)
        if not entries:
            return game, True
        moved = games.append(db, game, change_by(member, entries))
        follow_leavers(db, member.club, game, moved)
        return moved, True
