"""The score sheet: a journal arranged by round and seat, without judging it again."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from scorekeeper.game.cards import Hand
from scorekeeper.game.journal import (
    Abandoned,
    CameBack,
    Entry,
    HandEntered,
    HandStruck,
    HandTakenBack,
    Resumed,
    RoundReopened,
    RoundRuled,
    RoundTied,
    RulesChanged,
    Started,
    WentHome,
)
from scorekeeper.game.rules import Reason, Rules, Ruling, Status, Turn


@dataclass(slots=True)
class Round:
    """`seats` are those still in; `tied` are those that the table has yet to choose from.

    `gone` are those of `seats` who have gone home, in the order in which they went.
    """

    number: int
    seats: tuple[int, ...]
    hands: dict[int, Hand] = field(default_factory=dict)
    ruling: Ruling | None = None
    tied: tuple[int, ...] = ()
    gone: tuple[int, ...] = ()

    def copy(self) -> "Round":
        return Round(self.number, self.seats, dict(self.hands), self.ruling, self.tied, self.gone)

    @property
    def is_final(self) -> bool:
        return len(self.seats) == 2

    @property
    def staying(self) -> list[int]:
        return [seat for seat in self.seats if seat not in self.gone]

    @property
    def waiting_for(self) -> list[int]:
        """Nobody who has gone home is waited for, nor is the last one left at the table."""
        staying = self.staying
        return [seat for seat in staying if seat not in self.hands] if len(staying) > 1 else []

    @property
    def eaten(self) -> int | None:
        return self.ruling.eaten if self.ruling else None


@dataclass(slots=True)
class Sheet:
    """`rounds` are those that have begun. `version` counts the changes in the journal.

    `left` gives, for each seat that went home and in that order, the round in which it went.
    `taken_back` has every hand that was ever taken back.
    """

    names: Sequence[str]
    rules: Rules = field(default_factory=Rules)
    dealer: int | None = None
    rounds: list[Round] = field(default_factory=list)
    abandoned: bool = False
    version: int = 0
    hand_changed_in: dict[Turn, int] = field(default_factory=dict)
    ruling_changed_in: dict[int, int] = field(default_factory=dict)
    left: dict[int, int] = field(default_factory=dict)
    left_changed_in: dict[int, int] = field(default_factory=dict)
    taken_back: tuple[tuple[Turn, Hand], ...] = ()

    @classmethod
    def read(cls, names: Sequence[str], changes: Iterable[Iterable[Entry]]) -> "Sheet":
        """The sheet that a journal gives. Each change is the entries of one request."""
        sheet = cls(names)
        for entries in changes:
            sheet.version += 1
            for entry in entries:
                sheet.write(entry)
        return sheet

    def after(self, entries: Iterable[Entry]) -> "Sheet":
        """A copy with one more change on it."""
        sheet = Sheet(
            self.names,
            self.rules,
            self.dealer,
            [played.copy() for played in self.rounds],
            self.abandoned,
            self.version + 1,
            dict(self.hand_changed_in),
            dict(self.ruling_changed_in),
            dict(self.left),
            dict(self.left_changed_in),
            self.taken_back,
        )
        for entry in entries:
            sheet.write(entry)
        return sheet

    def write(self, entry: Entry) -> None:
        """Puts one entry on this sheet, as part of its latest change."""
        match entry:
            case HandEntered(turn, hand):
                self.round(turn.round).hands[turn.seat] = hand
                self.hand_changed_in[turn] = self.version
            case RoundRuled(number, ruling):
                ruled = self.round(number)
                ruled.ruling, ruled.tied = ruling, ()
                self.ruling_changed_in[number] = self.version
                if ruled is self.current and not ruled.is_final:
                    survivors = tuple(seat for seat in ruled.seats if seat != ruling.eaten)
                    self.rounds.append(Round(number + 1, survivors))
                    self._mark_gone()
            case Started(rules, dealer):
                self.rules, self.dealer = rules, dealer
                self.rounds = [Round(1, tuple(self.seats))]
            case HandTakenBack(turn) | HandStruck(turn):
                hand = self.round(turn.round).hands.pop(turn.seat)
                self.hand_changed_in[turn] = self.version
                if isinstance(entry, HandTakenBack):
                    self.taken_back += ((turn, hand),)
            case RoundTied(number, seats):
                self.round(number).tied = seats
            case RoundReopened(number):
                del self.rounds[number:]
                self.current.ruling, self.current.tied = None, ()
                self.ruling_changed_in[number] = self.version
            case RulesChanged(rules):
                self.rules = rules
            case Abandoned() | Resumed():
                self.abandoned = isinstance(entry, Abandoned)
            case WentHome(turn):
                self.left[turn.seat] = turn.round
                self.left_changed_in[turn.seat] = self.version
                self._mark_gone()
            case CameBack(seat):
                del self.left[seat]
                self.left_changed_in[seat] = self.version
                self._mark_gone()

    def _mark_gone(self) -> None:
        for played in self.rounds:
            played.gone = tuple(
                seat
                for seat, since in self.left.items()
                if since <= played.number and seat in played.seats
            )

    @property
    def seats(self) -> range:
        return range(1, len(self.names) + 1)

    @property
    def final_number(self) -> int:
        return len(self.names) - 1

    @property
    def current(self) -> Round:
        """The last round that has begun."""
        return self.rounds[-1]

    @property
    def status(self) -> Status:
        if self.abandoned:
            return Status.ABANDONED
        if self.current.ruling:
            return Status.FINISHED
        return Status.TIED if self.current.tied else Status.PLAYING

    @property
    def is_over(self) -> bool:
        return self.abandoned or self.current.ruling is not None

    @property
    def winner(self) -> int | None:
        if self.status is not Status.FINISHED:
            return None
        return next(seat for seat in self.current.seats if seat != self.current.eaten)

    @property
    def last_ruled(self) -> Round | None:
        return next((played for played in reversed(self.rounds) if played.ruling), None)

    @property
    def seats_by_place(self) -> list[int]:
        """Those still in, or the winner, and then the eaten from the last to the first."""
        return sorted(self.seats, key=lambda seat: self.finishing_place(seat) or 0)

    def last_round_of(self, seat: int) -> int:
        return sum(seat in played.seats for played in self.rounds)

    def went_home(self, seat: int) -> bool:
        """Whether that, and not the shark, ended the seat's game."""
        last = self.round(self.last_round_of(seat))
        if last.eaten == seat:
            return last.ruling == Ruling(seat, Reason.LEFT)
        return seat in last.gone

    def name(self, seat: int) -> str:
        return self.names[seat - 1]

    def round(self, number: int) -> Round:
        return self.rounds[number - 1]

    def hand(self, turn: Turn) -> Hand | None:
        begun = turn.round <= len(self.rounds)
        return self.round(turn.round).hands.get(turn.seat) if begun else None

    def hands(self) -> Iterator[tuple[Turn, Hand]]:
        """Every hand on the sheet, by round and then by seat."""
        for played in self.rounds:
            for seat in sorted(played.hands):
                yield Turn(played.number, seat), played.hands[seat]

    def has_hands_after(self, number: int) -> bool:
        return any(later.hands for later in self.rounds[number:])

    def total(self, seat: int, through: int | None = None) -> int:
        """The seat's points, in all or up to and including round `through`."""
        return sum(r.hands[seat].points for r in self.rounds[:through] if seat in r.hands)

    def finishing_place(self, seat: int) -> int | None:
        """1 for the winner, and the last place for the first one eaten. Never from totals."""
        for played in self.rounds:
            if played.eaten == seat:
                return len(played.seats)
        return 1 if seat == self.winner else None
