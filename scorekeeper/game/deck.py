"""The deck model: could one deck have dealt the cards on a sheet? See docs/rules.md."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from enum import Enum, auto
from typing import NamedTuple

from scorekeeper.game.cards import JOKER, SUITS, Card
from scorekeeper.game.message import Message
from scorekeeper.game.refusals import Impossible
from scorekeeper.game.rules import Deal, Place, Rules
from scorekeeper.game.sheet import Sheet

JOKERS = 2


class Pile(Enum):
    GONE = auto()  # laid before the final, and cannot come back
    BACK = auto()  # laid before the final, and shuffled back for it
    FINAL = auto()


class Laid(NamedTuple):
    card: Card
    place: Place
    pile: Pile


def capacity(rank: str, rules: Rules) -> int:
    return JOKERS * rules.jokers if rank == JOKER else len(SUITS)


def laid_cards(sheet: Sheet, rules: Rules) -> list[Laid]:
    """Every card on the sheet, with the pile that the deal puts it in."""
    finalists = sheet.current.seats if sheet.current.is_final else ()
    laid = []
    for place, hand in sheet.hands():
        if place.round == sheet.final_number:
            pile = Pile.FINAL
        elif finalists and rules.deal is (
            Deal.FINALISTS if place.seat in finalists else Deal.FRESH
        ):
            pile = Pile.BACK
        else:
            pile = Pile.GONE
        laid += [Laid(card, place, pile) for card in hand.cards]
    return laid


def cards_out(sheet: Sheet) -> list[Laid]:
    """The laid cards that cannot be laid again in the current round."""
    laid = laid_cards(sheet, sheet.rules)
    if sheet.rules.deal is Deal.RESHUFFLE:
        return [each for each in laid if each.place.round == sheet.current.number]
    return [each for each in laid if each.pile is not Pile.BACK]


def keys_out(sheet: Sheet) -> dict[str, Place]:
    """For each card or bare rank that is out, the hand that took it, or the last of its rank."""
    out = {}
    left: dict[str, int] = {}
    for card, place, _ in cards_out(sheet):
        if card.suit:
            out[str(card)] = place
        left[card.rank] = left.get(card.rank, capacity(card.rank, sheet.rules)) - 1
        if not left[card.rank]:
            for suit in ("",) if card.called else ("", *SUITS):
                out.setdefault(card.rank + suit, place)
    return out


def find_clash(sheet: Sheet, rules: Rules, new: Collection[Place] = ()) -> Impossible | None:
    """Why the sheet cannot have been dealt under `rules`, blaming a `new` hand where it can."""
    groups: dict[tuple[str, int], list[Laid]] = defaultdict(list)
    alone = rules.deal is Deal.RESHUFFLE
    for laid in sorted(laid_cards(sheet, rules), key=lambda each: each.place in new):
        groups[laid.card.rank, laid.place.round if alone else 0].append(laid)
    for (rank, _), group in groups.items():
        most = capacity(rank, rules)
        if not _fits(group, most):
            count = next(n for n in range(len(group)) if not _fits(group[: n + 1], most))
            return _explain(sheet, group[count], group[:count], most)
    return None


def _fits(group: Sequence[Laid], most: int) -> bool:
    """The three conditions on the cards of one rank."""
    suits = [laid.card.suit for laid in group if laid.card.suit]
    if len(group) <= most and len(set(suits)) == len(suits):
        return True
    gone, back, final = ([laid.card.suit for laid in group if laid.pile is p] for p in Pile)
    for together in (gone + back, gone + final):
        named = list(filter(None, together))
        if len(together) > most or len(set(named)) < len(named):
            return False
    return len(gone) + len(set(filter(None, back + final))) <= most


def _explain(sheet: Sheet, last: Laid, earlier: list[Laid], most: int) -> Impossible:
    card, name = last.card, sheet.name(last.place.seat)
    if not most:
        message = Message("%(name)s laid a joker, but this game has jokers off.", name=name)
        return Impossible(message, card, last.place)
    twin = next((e for e in earlier if e.card == card and not _fits([e, last], most)), None)
    if twin and twin.place == last.place:
        message = Message("%(card)s is twice in %(name)s’s hand.", card=card, name=name)
        return Impossible(message, card, last.place)
    if twin:
        message = Message(
            "%(card)s is already out: %(name)s laid it in round %(round)s.",
            card=card,
            name=sheet.name(twin.place.seat),
            round=twin.place.round,
        )
        return Impossible(message, card, last.place, [twin.place])
    # Any card whose removal would make room may be the typo.
    suspects = [e for e in earlier if _fits([*(o for o in earlier if o is not e), last], most)]
    places = list(dict.fromkeys(each.place for each in suspects or earlier))
    message = Message(
        "%(card)s is one too many: the deck has only %(most)s of that rank, laid by %(hands)s.",
        card=card,
        most=most,
        hands=[
            Message("%(name)s in round %(round)s", name=sheet.name(seat), round=number)
            for number, seat in places
        ],
    )
    return Impossible(message, card, last.place, [p for p in places if p != last.place])
