"""The forms of the pages that play a game. What they carry is judged by the referee."""

import re
from collections.abc import Iterator
from typing import Any, Self

from flask import request
from flask_wtf import FlaskForm
from wtforms import BooleanField, FieldList, IntegerField, SelectField, StringField
from wtforms.validators import InputRequired, NumberRange, Optional, Regexp

from scorekeeper.game.message import Message
from scorekeeper.game.referee import Typed
from scorekeeper.game.refusals import Invalid
from scorekeeper.game.rules import PLAYERS, Deal, Place, Resolve, Ties


class Form(FlaskForm):
    class Meta:
        csrf = False  # CSRFProtect has checked every post by now; see guard.py

    @classmethod
    def sent(cls) -> Self:
        """The posted form. Only a page that was tampered with, or is out of date, fails here."""
        form = cls(formdata=request.form)  # by default, a file could stand in for any field
        if not form.validate():  # type: ignore[no-untyped-call]
            field = next(iter(form.errors))
            raise Invalid(Message("The form’s field “%(field)s” is not valid.", field=field))
        return form


def _one_of(*values: str) -> Any:
    return SelectField(choices=["", *values], default="")


class RulesForm(Form):
    deal = _one_of(*Deal)
    jokers = BooleanField()
    ties = _one_of(*Ties)

    def rules(self) -> dict[str, Any]:
        chosen: dict[str, Any] = {"jokers": self.jokers.data}
        if self.deal.data:
            chosen["deal"] = Deal(self.deal.data)
        if self.ties.data:
            chosen["ties"] = Ties(self.ties.data)
        return chosen


class SeatingForm(RulesForm):
    seats = IntegerField(validators=[InputRequired(), NumberRange(min(PLAYERS), max(PLAYERS))])
    player = FieldList(StringField(), min_entries=max(PLAYERS), max_entries=max(PLAYERS))
    latest = StringField()


class HandsForm(Form):
    """Hands come as `hand-ROUND-SEAT`; one that equals its `was-ROUND-SEAT` was not touched."""

    seen = IntegerField(validators=[InputRequired()])
    overwrite = IntegerField(validators=[Optional()])
    resolve = _one_of(*Resolve)
    confirmed = BooleanField()
    fix = _one_of(*Deal, *(f"{deal}+jokers" for deal in Deal))

    def hands(self) -> Iterator[Typed]:
        for name, cards in request.form.items():
            found = re.fullmatch("hand-([1-9])-([1-9])", name)
            if found and cards.strip() != request.form.get(name.replace("hand", "was")):
                yield Typed(Place(int(found[1]), int(found[2])), cards.strip() or None)

    def rules(self) -> dict[str, Any]:
        deal, _, jokers = self.fix.data.partition("+")
        return {"deal": Deal(deal), "jokers": bool(jokers)} if deal else {}


class TieForm(Form):
    """`choice` is "ROUND-SEAT-VERSION", with seat 0 for lots: a button has only one value."""

    choice = StringField(validators=[InputRequired(), Regexp(r"[1-9]-[0-9]-[0-9]{1,9}\Z")])


class NameForm(Form):
    name = StringField(default="")
