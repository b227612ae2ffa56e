"""What the dealer does with the real cards before each round."""

from collections.abc import Sequence

from scorekeeper.game.cards import CARDS_DEALT, CARDS_LAID, RANKS, SUITS
from scorekeeper.game.deck import JOKERS, Pile, laid_cards
from scorekeeper.game.rules import Deal, Rules, deals_for
from scorekeeper.game.sheet import Sheet
from scorekeeper.message import Message


def deck_size(sheet: Sheet) -> int:
    return len(RANKS) * len(SUITS) + JOKERS * sheet.rules.jokers


def stock(sheet: Sheet) -> int:
    """How many cards the stock holds once the current round is dealt."""
    deal = sheet.rules.deal
    left = deck_size(sheet) - CARDS_DEALT * len(sheet.current.seats)
    if deal is Deal.RESHUFFLE:
        return left
    for earlier in sheet.rounds[:-1]:
        # Under `fresh` everyone discards their unplayed cards; otherwise only the eaten player.
        discarding = len(earlier.seats) if deal is Deal.FRESH else 1
        left -= CARDS_LAID * len(earlier.seats) + (CARDS_DEALT - CARDS_LAID) * discarding
    return left + sum(laid.pile is Pile.BACK for laid in laid_cards(sheet, sheet.rules))


def instruction(sheet: Sheet) -> Message:
    """How to deal the current round."""
    deal, now = sheet.rules.deal, sheet.current
    if now.number == 1:
        return Message(
            "%(dealer)s shuffles all %(deck)s cards and deals 6 each. "
            "Lay your 3 lowest and call “Shark attacks!”",
            dealer=sheet.name(acting_dealer(sheet)),
            deck=deck_size(sheet),
        )
    players = [sheet.name(seat) for seat in now.staying]
    eaten = [sheet.name(seat) for seat in sheet.seats if seat not in now.seats]
    last_eaten = next(sheet.name(s) for s in sheet.rounds[-2].seats if s not in now.seats)
    if deal is Deal.RESHUFFLE:
        return Message(
            "Shuffle all %(deck)s cards together and deal 6 to each player still in.",
            deck=deck_size(sheet),
        )
    if deal is Deal.FRESH and now.is_final:
        return Message(
            "All discard. Shuffle the draw pile with the cards laid by %(eaten)s, and deal 6 each.",
            eaten=eaten,
        )
    if deal is Deal.FRESH:
        return Message("All discard. Deal 6 new cards each to %(players)s.", players=players)
    if not now.is_final:
        return Message(
            "%(eaten)s discards. The others keep their 3 unplayed cards and draw 3.",
            eaten=last_eaten,
        )
    if deal is Deal.FINALISTS:
        return Message(
            "%(eaten)s discards. Shuffle the draw pile with the finalists’ cards, laid and "
            "unplayed, and deal 6 each.",
            eaten=last_eaten,
        )
    return Message(
        "%(eaten)s discards. Shuffle the draw pile with the finalists’ unplayed cards, "
        "and deal 6 each.",
        eaten=last_eaten,
    )


def acting_dealer(sheet: Sheet) -> int:
    """Who deals when the game is played on. Seat 1 stands in where nobody was recorded."""
    return sheet.dealer or 1


def next_dealer(sheet: Sheet, players: int) -> int:
    """The seat that deals the following game, which has so many players."""
    dealer = acting_dealer(sheet)
    return dealer + 1 if dealer < players else 1


def dealer_among(sheet: Sheet, names: Sequence[str]) -> int:
    """The seat among `names` that deals the following game.

    The deal passes to the next seat, and stays with that seat's player if they have moved. If
    they are out, whoever took their seat deals, or else the next player who is still in.
    """
    dealer, count = acting_dealer(sheet), len(sheet.names)
    for step in range(count):
        seat = (dealer + step) % count + 1
        if sheet.name(seat) in names:
            return names.index(sheet.name(seat)) + 1
        if len(names) == count and names[seat - 1] not in sheet.names:
            return seat
    return next_dealer(sheet, len(names))


def rules_after(sheet: Sheet) -> Rules:
    """The rules that the following game starts from. A deal that a big table forced is dropped."""
    forced = len(deals_for(len(sheet.names))) == 1
    return sheet.rules._replace(deal=Rules().deal) if forced else sheet.rules
