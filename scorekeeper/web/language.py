"""Each phone's language, and messages and cards put into it."""

import io
import unicodedata
from functools import cache

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import NullTranslations, Translations
from flask import Flask, g, request, session
from flask_babel import Babel, Domain, gettext, pgettext

from scorekeeper.game.cards import Card, Hand
from scorekeeper.game.message import Message
from scorekeeper.settings import PACKAGE

LANGUAGES = {"en": "English", "ru": "Русский"}
SUIT_SYMBOLS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣", "": ""}


class Catalogs(Domain):
    """Reads the .po files themselves, so that there is no compiled copy to fall behind."""

    def get_translations(self) -> NullTranslations:
        return _catalog(language())


def install(app: Flask) -> None:
    babel = Babel(app, locale_selector=language)
    babel.domain_instance = Catalogs()
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    app.jinja_env.globals.update(language=language, languages=LANGUAGES, say=say, isolated=isolated)


def language() -> str:
    """The one chosen on this phone, else the browser's."""
    chosen: str | None = g.get("language")
    if not chosen:
        asked = (code.lower().split("-")[0] for code, weight in request.accept_languages if weight)
        codes = (session.get("language"), *asked, "en")
        chosen = g.language = next(code for code in codes if code in LANGUAGES)
    return chosen


def say(message: Message) -> str:
    """The message for a page, with cards as they look on the table."""
    return message.render(_catalog(language()).gettext, _show)


def say_plainly(message: Message) -> str:
    """The message for a program, with cards in the written notation."""
    return message.render(_catalog(language()).gettext, str)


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
    return rank_letter(card.rank) + SUIT_SYMBOLS[card.suit]


def _show(value: object) -> str:
    if isinstance(value, Card):
        return card_text(value)
    if isinstance(value, Hand):
        return " ".join(map(card_text, value.cards))
    return isolated(str(value))


def isolated(text: str) -> str:
    """A name for use inside a sentence, where right-to-left letters would pull numbers about."""
    if not text.isascii() and any(unicodedata.bidirectional(c) in ("R", "AL") for c in text):
        return f"\u2068{text}\u2069"
    return text


@cache
def _catalog(code: str) -> NullTranslations:
    if code == "en":
        return NullTranslations()
    compiled = io.BytesIO()
    with (PACKAGE / "translations" / f"{code}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return Translations(compiled)
