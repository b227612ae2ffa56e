"""The forms of one game. What they carry is judged by the referee."""

import re
from collections.abc import Iterator

from flask import request
from wtforms import (
    BooleanField,
    DateTimeLocalField,
    IntegerField,
    StringField,
)
from wtforms.validators import InputRequired, Optional, Regexp

from scorekeeper.game.referee import Typed
from scorekeeper.game.rules import Deal, Resolve, Turn
from scorekeeper.services.play.game_edits import Origin
from scorekeeper.services.play.moves import ChosenRules
from scorekeeper.web.forms import Form, one_of, pressed
from scorekeeper.web.naming import PersonForm


class HandsForm(Form):
    """Hands come as `hand-ROUND-SEAT`; one that equals its `was-ROUND-SEAT` was not touched.

    `refused` is what the deck refused last time, so that a second refusal can be told.
    """

    seen = IntegerField(validators=[InputRequired()])
    overwrite = IntegerField(validators=[Optional()])
    resolve = one_of(*Resolve)
    confirmed = BooleanField()
    check = pressed()
    refused = StringField(default="")
    fix = one_of(*Deal, *(f"{deal}+jokers" for deal in Deal))

    def hands(self) -> Iterator[Typed]:
        for name, cards in request.form.items():
            found = re.fullmatch("hand-([1-9])-([1-9])", name)
            if found and cards.strip() != request.form.get(name.replace("hand", "was")):
                yield Typed(Turn(int(found[1]), int(found[2])), cards.strip() or None)

    def rules(self) -> ChosenRules:
        deal, _, jokers = self.fix.data.partition("+")
        return ChosenRules(deal=Deal(deal), jokers=bool(jokers)) if deal else ChosenRules()


class TieForm(Form):
    """`choice` is "ROUND-SEAT-VERSION", with seat 0 for lots: a button has only one value."""

    choice = StringField(validators=[InputRequired(), Regexp(r"[1-9]-[0-9]-[0-9]{1,9}\Z")])


class AbandonForm(Form):
    resume = pressed()


class SeatForm(PersonForm):
    """The seat's new holder."""

    how = one_of("takes-over", "all-night", "back")


class UndoSeatForm(Form):
    """The ids of the seat's `old` and `new` holders, and where the new one came from."""

    old = StringField(default="")
    new = StringField(default="")
    origin = one_of(*Origin)


class LeftForm(Form):
    back = BooleanField()
    resolve = one_of(*Resolve)


class DateForm(Form):
    played_at = DateTimeLocalField(validators=[InputRequired()])
