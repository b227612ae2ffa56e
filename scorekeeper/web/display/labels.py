"""Cards, places and rules in the words and markup of the phone's language."""

from collections.abc import Mapping

from flask_babel import gettext
from markupsafe import Markup

from scorekeeper.game.cards import JOKER, Card, Hand, cards_by_code
from scorekeeper.game.rules import Deal, Reason
from scorekeeper.web.language import SUIT_SYMBOLS, language, rank_letter

_faces: dict[str, dict[Card, Markup]] = {}


def card_faces() -> Mapping[Card, Markup]:
    """The markup of every card. A live update shows up to a hundred, so it is made once."""
    code = language()
    if code not in _faces:
        _faces[code] = {card: _face(card) for card in cards_by_code().values()}
    return _faces[code]


def cards(hand: Hand) -> Markup:
    face = card_faces()
    return Markup(f'<span class="cards">{"".join(face[card] for card in hand.cards)}</span>')


def _face(card: Card) -> Markup:
    if card.rank == JOKER:
        return Markup('<b class="card joker" translate="no">{}<i>★</i></b>').format(card.called)
    pip = Markup("<i>{}</i>").format(SUIT_SYMBOLS[card.suit]) if card.suit else ""
    face = Markup('<b class="card {}" translate="no">{}{}</b>')
    return face.format(card.suit, rank_letter(card.rank), pip)


def ordinal(place: int) -> str:
    match place:
        case 1:
            return str(gettext("1st"))
        case 2:
            return str(gettext("2nd"))
        case 3:
            return str(gettext("3rd"))
    return str(gettext("%(place)sth", place=place))


def deal_name(deal: Deal) -> str:
    names = {
        Deal.CLASSIC: gettext("Classic"),
        Deal.FINALISTS: gettext("Finalists’ cards return"),
        Deal.FRESH: gettext("Fresh hands"),
        Deal.RESHUFFLE: gettext("Reshuffle everything"),
    }
    return str(names[deal])


def deal_explained(deal: Deal) -> str:
    meanings = {
        Deal.CLASSIC: gettext("Keep 3 and draw 3. Laid cards never come back."),
        Deal.FINALISTS: gettext(
            "Keep 3 and draw 3. The finalists’ laid cards are shuffled back for the final."
        ),
        Deal.FRESH: gettext(
            "6 new cards each round. The eaten players’ laid cards are shuffled back for the final."
        ),
        Deal.RESHUFFLE: gettext("The whole deck is shuffled before each round. A house rule."),
    }
    return str(meanings[deal])


def reason_text(reason: Reason) -> str:
    """Why a player was eaten, where the totals alone do not show it."""
    match reason:
        case Reason.HIGH_CARD:
            return str(gettext("tied, with the higher card"))
        case Reason.TABLE:
            return str(gettext("tied, and chosen at the table"))
        case Reason.AS_PLAYED:
            return str(gettext("kept as played"))
        case Reason.LEFT:
            return str(gettext("went home"))
    return ""
