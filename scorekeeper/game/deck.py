"""The deck model: could one deck have dealt the cards on a sheet?

`reshuffle` checks each round against a whole deck. The other deals sort each rank's laid cards into
piles, and `_fits` has the conditions on those.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from enum import Enum, auto
from typing import NamedTuple

from scorekeeper.game.cards import JOKER, SUITS, Card
from scorekeeper.game.rules import Deal, Rules, Turn
from scorekeeper.game.sheet import Sheet
from scorekeeper.message import Message
from scorekeeper.refusals import Refusal

JOKERS = 2


class Impossible(Refusal):
    """The deck cannot have dealt `card` to `turn`, because of the hands in `holders`.

    `fixes` are rules under which it could have.
    """

    code = "impossible"

    def __init__(
        self, message: Message, card: Card, turn: Turn, holders: Sequence[Turn] = ()
    ) -> None:
        super().__init__(message)
        self.card = card
        self.turn = turn
        self.holders = list(holders)
        self.fixes: list[Rules] = []


class Pile(Enum):
    GONE = auto()  # laid before the final, and cannot come back
    BACK = auto()  # laid before the final, and shuffled back for it
    FINAL = auto()


class Laid(NamedTuple):
    card: Card
    turn: Turn
    pile: Pile


def capacity(rank: str, rules: Rules) -> int:
    return JOKERS * rules.jokers if rank == JOKER else len(SUITS)


def laid_cards(sheet: Sheet, rules: Rules) -> list[Laid]:
    """Every card on the sheet, with the pile that the deal puts it in."""
    finalists = sheet.current.seats if sheet.current.is_final else ()
    laid = []
    for turn, hand in sheet.hands():
        if turn.round == sheet.final_number:
            pile = Pile.FINAL
        elif finalists and rules.deal is (Deal.FINALISTS if turn.seat in finalists else Deal.FRESH):
            pile = Pile.BACK
        else:
            pile = Pile.GONE
        laid += [Laid(card, turn, pile) for card in hand.cards]
    return laid


def find_clash(sheet: Sheet, rules: Rules, new: Collection[Turn] = ()) -> Impossible | None:
    """Why the sheet cannot have been dealt under `rules`, blaming a `new` hand where it can."""
    groups: dict[tuple[str, int], list[Laid]] = defaultdict(list)
    alone = rules.deal is Deal.RESHUFFLE
    for laid in sorted(laid_cards(sheet, rules), key=lambda each: each.turn in new):
        groups[laid.card.rank, laid.turn.round if alone else 0].append(laid)
    for (rank, _), group in groups.items():
        most = capacity(rank, rules)
        if not _fits(group, most):
            count = next(n for n in range(len(group)) if not _fits(group[: n + 1], most))
            return _explain(sheet, group[count], group[:count], most)
    return None


def _fits(group: Sequence[Laid], most: int) -> bool:
    """Whether a rank of `most` cards can have supplied all of these.

    A card that was shuffled back may be laid again in the final, and no other may be laid twice:

    1. The gone and the shuffled-back cards repeat no suit, and fit in the rank.
    2. So do the gone cards and the final's.
    3. The gone cards, plus each different suit named among the rest, fit in the rank.
    """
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
    card, name = last.card, sheet.name(last.turn.seat)
    if not most:
        message = Message("%(name)s laid a joker, but this game has jokers off.", name=name)
        return Impossible(message, card, last.turn)
    twin = next((e for e in earlier if e.card == card and not _fits([e, last], most)), None)
    if twin and twin.turn == last.turn:
        message = Message("%(card)s is twice in %(name)s’s hand.", card=card, name=name)
        return Impossible(message, card, last.turn)
    if twin:
        message = Message(
            "%(card)s is already out: %(name)s laid it in round %(round)s.",
            card=card,
            name=sheet.name(twin.turn.seat),
            round=twin.turn.round,
        )
        return Impossible(message, card, last.turn, [twin.turn])
    # Any card whose removal would make room may be the typo.
    suspects = [e for e in earlier if _fits([*(o for o in earlier if o is not e), last], most)]
    turns = list(dict.fromkeys(each.turn for each in suspects or earlier))
    hands = [
        Message("%(name)s in round %(round)s", name=sheet.name(seat), round=number)
        for number, seat in turns
    ]
    if card.rank == JOKER:
        message = Message("Both jokers are already played, by %(hands)s.", hands=hands)
    else:
        message = Message(
            "All four %(rank)ss are already played, by %(hands)s. This %(card)s would be a fifth.",
            card=card,
            rank=Card(card.rank),
            hands=hands,
        )
    return Impossible(message, card, last.turn, [p for p in turns if p != last.turn])
