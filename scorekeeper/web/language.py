"""Each phone's language, and messages and cards put into it."""

import unicodedata
from collections.abc import Iterable
from datetime import date

from babel.support import NullTranslations
from flask import Flask, g, request, session
from flask_babel import Babel, Domain, format_date, gettext, pgettext
from markupsafe import Markup

from scorekeeper.game.cards import Card, Hand
from scorekeeper.languages import LANGUAGES, catalog
from scorekeeper.message import Message, Phrase
from scorekeeper.names import alphabetical
from scorekeeper.store.players import Player
from scorekeeper.web.region import Region, region_of

SUIT_SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣", "": ""}
NOT_AS_EMOJI = "\ufe0e"


class Catalogs(Domain):
    def get_translations(self) -> NullTranslations:
        return catalog(language())


def install(app: Flask) -> None:
    babel = Babel(app, locale_selector=lambda: region().locale)
    babel.domain_instance = Catalogs()
    Phrase.say = say
    app.jinja_env.filters.update(as_read=as_read, in_order=in_order, named=named)
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    app.jinja_env.globals.update(language=language, languages=LANGUAGES, region=region)
    app.jinja_env.globals.update(say=say_in_markup, named=named, isolated=isolated)


def language() -> str:
    """The one chosen on this phone, else the browser's."""
    chosen: str | None = g.get("language")
    if not chosen:
        asked = (code.lower().split("-")[0] for code, weight in request.accept_languages if weight)
        codes = (session.get("language"), *asked, "en")
        chosen = g.language = next(code for code in codes if code in LANGUAGES)
    return chosen


def region() -> Region:
    """How this phone writes dates and times. The menu changes the language, not the country."""
    return region_of(language(), tuple(code for code, weight in request.accept_languages if weight))


def say(message: Message) -> str:
    """The message for a page, with cards as they look on the table."""
    return message.render(catalog(language()).gettext, _show)


def say_in_markup(message: Message) -> Markup:
    """As `say`, with its names and cards kept from a browser that translates the page."""
    kept: list[str] = []

    def set_aside(value: object) -> str:
        if isinstance(value, int):
            return str(value)
        kept.append(_show(value))
        return f"\0{len(kept) - 1}\0"

    pieces = message.render(catalog(language()).gettext, set_aside).split("\0")
    # Every second piece is the number of a value.
    return Markup().join(
        named(kept[int(piece)]) if at % 2 else piece for at, piece in enumerate(pieces)
    )


def named(name: str) -> Markup:
    """A name for a page's text, which a browser's translation leaves alone."""
    return Markup('<bdi translate="no">{}</bdi>').format(name)


def say_plainly(message: Message) -> str:
    """The message for a program, with cards in the written notation."""
    return message.render(catalog(language()).gettext, str)


def rank_letter(rank: str) -> str:
    letters = {
        "J": pgettext("on a card", "J"),
        "Q": pgettext("on a card", "Q"),
        "K": pgettext("on a card", "K"),
        "A": pgettext("on a card", "A"),
    }
    return str(letters.get(rank, rank))


def card_text(card: Card) -> str:
    if card.called:
        return str(gettext("joker=%(points)s", points=card.called))
    suit = SUIT_SYMBOLS[card.suit] + NOT_AS_EMOJI if card.suit else ""
    return rank_letter(card.rank) + suit


def _show(value: object) -> str:
    if isinstance(value, Card):
        return card_text(value)
    if isinstance(value, Hand):
        return " ".join(map(card_text, value.cards))
    if isinstance(value, date):
        return str(format_date(value, "long"))
    return isolated(str(value))


def name_order(name: str) -> tuple[list[tuple[int, int]], str]:
    """A sort key by the reader's alphabet."""
    return alphabetical(
        as_read(name), pgettext("the alphabet that names sort by", "abcdefghijklmnopqrstuvwxyz")
    )


def in_order(players: Iterable[Player]) -> list[Player]:
    return sorted(players, key=lambda player: name_order(player.name))


def as_read(name: str) -> str:
    """The name as this page shows it, for whatever takes it apart."""
    return say(name.message) if isinstance(name, Phrase) else name


def isolated(text: str) -> str:
    """A name for use inside a sentence, where right-to-left letters would pull numbers about."""
    if isinstance(text, Phrase):
        return say(text.message)
    if not text.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in text):
        return f"\u2068{text}\u2069"
    return text
