"""The pages, by subject. Each module has a screen or a few, and a blueprint `pages`."""

from typing import cast

from flask import Flask
from flask.json.provider import DefaultJSONProvider

from scorekeeper.game.cards import Card
from scorekeeper.game.dealing import acting_dealer, instruction
from scorekeeper.game.rules import Deal, deals_for
from scorekeeper.web.display import dates, labels, night_words
from scorekeeper.web.display.announcement import announcement
from scorekeeper.web.pages.club import (
    arriving,
    home,
    host,
    joining,
    ownership,
    phones,
    roster,
    watching,
)
from scorekeeper.web.pages.history import history, recap, standings
from scorekeeper.web.pages.imports import import_export, restoring
from scorekeeper.web.pages.night import nights, seating, tv
from scorekeeper.web.pages.play import game, hands, offline, practice, seats

SCREENS = (
    arriving, game, hands, history, home, host, import_export, joining, nights, offline,
    ownership, phones, practice, recap, restoring, roster, seating, seats, standings, tv, watching,
)  # fmt: skip


def install(app: Flask) -> None:
    app.jinja_env.trim_blocks = True
    app.jinja_env.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    # The order of keys has a meaning: a night's games are numbered by it.
    cast(DefaultJSONProvider, app.json).sort_keys = False
    app.jinja_env.globals.update(
        card_faces=labels.card_faces,
        cards=labels.cards,
        ordinal=labels.ordinal,
        deal_name=labels.deal_name,
        deal_explained=labels.deal_explained,
        reason_text=labels.reason_text,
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
        Card=Card,
        Deal=Deal,
    )
    for screen in SCREENS:
        app.register_blueprint(screen.pages)
