"""Plays games written as a score sheet: `|` parts the seats still in, `/` the rounds."""

from scorekeeper.game import referee
from scorekeeper.game.referee import Typed
from scorekeeper.game.rules import Deal, Rules, Ties, Turn, deals_for
from scorekeeper.game.sheet import Sheet

NAMES = ["Ann", "Bob", "Cy", "Dee", "Eve", "Flo", "Gus", "Hal"]
HOSTILE_NAMES = ['Lee, "Jr"', "=1+1", "<b>Al</b>", "سارة", "Бабушка 🦈"]
ANN, BOB, CY, DEE = 1, 2, 3, 4

G1 = "2S 3S 4S | 3H 5H 6H | 4D 5D 7D | 8C 9C KC"
G2 = G1 + " / 2H 6S 7S | 3D 8H 9H | 10D JD QD"
G = G2 + " / 4H 5S 6D | 2C 7C 10C"


def hands_of(game):
    return [hand.strip() for hand in game.replace("/", "|").split("|") if hand.strip()]


def play(game, players=4, deal=None, jokers=False, ties="high-card"):
    rules = Rules(Deal(deal or deals_for(players)[0]), jokers, Ties(ties))
    sheet = Sheet.read(NAMES[:players], [referee.start(NAMES[:players], rules, 1)])
    for cards in hands_of(game):
        sheet = correct(sheet, {(sheet.current.number, sheet.current.waiting_for[0]): cards})
    return sheet


def correct(sheet, hands, resolve=None, preview=False):
    """The sheet after sending `{(round, seat): cards}` from a phone that is up to date."""
    typed = [Typed(Turn(*turn), cards) for turn, cards in hands.items()]
    return sheet.after(referee.enter_hands(sheet, typed, sheet.version, resolve, preview))


def totals(sheet):
    return [sheet.total(seat) for seat in sheet.seats]


def eaten(sheet):
    return [each.eaten for each in sheet.rounds if each.eaten]
