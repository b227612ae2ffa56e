"""The things that can happen in a game. A game is stored as a list of these, never edited."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from scorekeeper.game.cards import Hand, cards_by_code
from scorekeeper.game.rules import Deal, Reason, Rules, Ruling, Ties, Turn


@dataclass(frozen=True, slots=True)
class Started:
    """A game from a score sheet has no `dealer`."""

    rules: Rules
    dealer: int | None


@dataclass(frozen=True, slots=True)
class HandEntered:
    turn: Turn
    hand: Hand


@dataclass(frozen=True, slots=True)
class HandTakenBack:
    turn: Turn


@dataclass(frozen=True, slots=True)
class HandStruck:
    """The hand was played after a round that is now replayed."""

    turn: Turn


@dataclass(frozen=True, slots=True)
class RoundRuled:
    round: int
    ruling: Ruling


@dataclass(frozen=True, slots=True)
class RoundTied:
    round: int
    seats: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class RoundReopened:
    """The round's ruling or tie is gone, and later rounds have not begun."""

    round: int


@dataclass(frozen=True, slots=True)
class RulesChanged:
    rules: Rules


@dataclass(frozen=True, slots=True)
class Abandoned:
    pass


@dataclass(frozen=True, slots=True)
class Resumed:
    pass


@dataclass(frozen=True, slots=True)
class WentHome:
    """The seat's player went home during that round."""

    turn: Turn


@dataclass(frozen=True, slots=True)
class CameBack:
    """The seat's going home is taken back."""

    seat: int


@dataclass(frozen=True, slots=True)
class SeatGiven:
    """`old` and `new` are players' ids. The seat keeps its hands."""

    seat: int
    old: str
    new: str


@dataclass(frozen=True, slots=True)
class Dated:
    """`old` and `new` are times at which the game was said to be played."""

    old: str
    new: str


Entry = (
    Started
    | HandEntered
    | HandTakenBack
    | HandStruck
    | RoundRuled
    | RoundTied
    | RoundReopened
    | RulesChanged
    | Abandoned
    | Resumed
    | WentHome
    | CameBack
    | SeatGiven
    | Dated
)


def entry_to_data(entry: Entry) -> dict[str, Any]:
    """The entry as the database and the archive hold it. Released forms never change."""
    match entry:
        case Started(rules, dealer):
            return {"kind": "started", "dealer": dealer, **rules._asdict()}
        case HandEntered(turn, hand):
            return {"kind": "hand", **turn._asdict(), "cards": str(hand), "points": hand.points}
        case HandTakenBack(turn):
            return {"kind": "taken-back", **turn._asdict()}
        case HandStruck(turn):
            return {"kind": "struck", **turn._asdict()}
        case RoundRuled(number, ruling):
            return {"kind": "ruled", "round": number, **ruling._asdict()}
        case RoundTied(number, seats):
            return {"kind": "tied", "round": number, "seats": list(seats)}
        case RoundReopened(number):
            return {"kind": "reopened", "round": number}
        case RulesChanged(rules):
            return {"kind": "rules", **rules._asdict()}
        case Abandoned():
            return {"kind": "abandoned"}
        case Resumed():
            return {"kind": "resumed"}
        case WentHome(turn):
            return {"kind": "went-home", **turn._asdict()}
        case CameBack(seat):
            return {"kind": "came-back", "seat": seat}
        case SeatGiven(seat, old, new):
            return {"kind": "seat-given", "seat": seat, "old": old, "new": new}
        case Dated(old, new):
            return {"kind": "dated", "old": old, "new": new}


def entry_from_data(data: Mapping[str, Any]) -> Entry:
    """The reverse of `entry_to_data`. Raises KeyError or ValueError for an unknown form."""
    match data["kind"]:
        case "hand":
            cards = tuple(map(cards_by_code().__getitem__, data["cards"].split()))
            return HandEntered(Turn(data["round"], data["seat"]), Hand(cards, data["points"]))
        case "ruled":
            return RoundRuled(data["round"], Ruling(data["eaten"], Reason(data["reason"])))
        case "started":
            return Started(_rules(data), data["dealer"])
        case "taken-back":
            return HandTakenBack(Turn(data["round"], data["seat"]))
        case "struck":
            return HandStruck(Turn(data["round"], data["seat"]))
        case "tied":
            return RoundTied(data["round"], tuple(data["seats"]))
        case "reopened":
            return RoundReopened(data["round"])
        case "rules":
            return RulesChanged(_rules(data))
        case "abandoned":
            return Abandoned()
        case "resumed":
            return Resumed()
        case "went-home":
            return WentHome(Turn(data["round"], data["seat"]))
        case "came-back":
            return CameBack(data["seat"])
        case "seat-given":
            return SeatGiven(data["seat"], data["old"], data["new"])
        case "dated":
            return Dated(data["old"], data["new"])
    raise ValueError(f"unknown kind of entry: {data['kind']!r}")


def _rules(data: Mapping[str, Any]) -> Rules:
    return Rules(Deal(data["deal"]), data["jokers"], Ties(data["ties"]))
