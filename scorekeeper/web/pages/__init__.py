"""The pages, one module for each screen or group of screens, each with a blueprint `pages`."""

from importlib import import_module
from pkgutil import iter_modules

from flask import Flask

from scorekeeper.game.cards import JOKER_CALLS, RANKS, Card
from scorekeeper.game.dealing import acting_dealer, next_dealer
from scorekeeper.game.rules import PLAYERS, Deal, deals_for
from scorekeeper.game.verdict import verdict
from scorekeeper.web.display import dates, faces


def install(app: Flask) -> None:
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.globals.update(
        faces=faces.faces,
        cards=faces.cards,
        card_name=faces.card_name,
        ordinal=faces.ordinal,
        deal_name=faces.deal_name,
        reason_text=faces.reason_text,
        day=dates.day,
        night_date=dates.night_date,
        time_of_day=dates.time_of_day,
        deals_for=deals_for,
        acting_dealer=acting_dealer,
        next_dealer=next_dealer,
        verdict=verdict,
        Card=Card,
        Deal=Deal,
        JOKER_CALLS=JOKER_CALLS,
        PLAYERS=PLAYERS,
        RANKS=RANKS,
    )
    for screen in iter_modules(__path__):
        app.register_blueprint(import_module(f"{__name__}.{screen.name}").pages)
