"""The pages, one module for each screen or group of screens, each with a blueprint `pages`."""

from typing import cast

from flask import Flask
from flask.json.provider import DefaultJSONProvider

from scorekeeper.game.cards import Card
from scorekeeper.game.dealing import acting_dealer, instruction, stock
from scorekeeper.game.rules import Deal, deals_for
from scorekeeper.web.display import dates, faces, night_words
from scorekeeper.web.display.announcement import announcement
from scorekeeper.web.pages import (
    arriving,
    away,
    game,
    hands,
    history,
    home,
    host,
    joining,
    live,
    moves,
    nights,
    ownership,
    phones,
    recap,
    restoring,
    roster,
    seating,
    seats,
    standings,
    tables,
    transfer,
    tv,
)

SCREENS = (
    arriving, away, game, hands, history, home, host, joining, live, moves, nights, ownership,
    phones, recap, restoring, roster, seating, seats, standings, tables, transfer, tv,
)  # fmt: skip


def install(app: Flask) -> None:
    app.jinja_env.trim_blocks = True
    app.jinja_env.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    # The order of keys has a meaning: a night's games are numbered by it.
    cast(DefaultJSONProvider, app.json).sort_keys = False
    app.jinja_env.globals.update(
        faces=faces.faces,
        cards=faces.cards,
        ordinal=faces.ordinal,
        deal_name=faces.deal_name,
        deal_explained=faces.deal_explained,
        reason_text=faces.reason_text,
        day=dates.day,
        night_date=dates.night_date,
        night_in_full=dates.night_in_full,
        night_words=night_words,
        known_time=dates.known_time,
        time_in=dates.time_in,
        time_of_day=dates.time_of_day,
        deals_for=deals_for,
        acting_dealer=acting_dealer,
        announcement=announcement,
        instruction=instruction,
        stock=stock,
        Card=Card,
        Deal=Deal,
    )
    for screen in SCREENS:
        app.register_blueprint(screen.pages)
