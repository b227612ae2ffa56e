"""What all forms share, and those of a game. What they carry is judged by the referee."""

import re
from collections.abc import Iterator
from types import EllipsisType
from typing import Any, Self

from flask import request
from flask_wtf import FlaskForm
from wtforms import BooleanField, IntegerField, SelectField, StringField
from wtforms.validators import InputRequired, Optional, Regexp

from scorekeeper.game.referee import Typed
from scorekeeper.game.rules import Deal, Resolve, Ties, Turn
from scorekeeper.message import Message
from scorekeeper.refusals import Invalid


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


def one_of(*values: str) -> Any:
    return SelectField(choices=["", *values], default="")


def pressed() -> Any:
    """A button or a box, which counts once it is sent at all, even with no value."""
    return BooleanField(false_values=())


class RulesForm(Form):
    deal = one_of(*Deal)
    jokers = BooleanField()
    ties = one_of(*Ties)

    def rules(self) -> dict[str, Any]:
        chosen: dict[str, Any] = {"jokers": self.jokers.data}
        if self.deal.data:
            chosen["deal"] = Deal(self.deal.data)
        if self.ties.data:
            chosen["ties"] = Ties(self.ties.data)
        return chosen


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

    def rules(self) -> dict[str, Any]:
        deal, _, jokers = self.fix.data.partition("+")
        return {"deal": Deal(deal), "jokers": bool(jokers)} if deal else {}


class TieForm(Form):
    """`choice` is "ROUND-SEAT-VERSION", with seat 0 for lots: a button has only one value."""

    choice = StringField(validators=[InputRequired(), Regexp(r"[1-9]-[0-9]-[0-9]{1,9}\Z")])


class AbandonForm(Form):
    resume = pressed()


class LanguageForm(Form):
    language = StringField(default="")
    back = StringField(default="")


class NameForm(Form):
    name = StringField(default="")


class TargetForm(Form):
    """`target` is 0 for none. `was_target` is what the page showed before anyone touched it."""

    target = IntegerField(validators=[Optional()])
    was_target = IntegerField(validators=[Optional()])

    def chosen_target(self) -> int | EllipsisType | None:
        """Left alone, the field must not undo what another phone has set since."""
        if self.target.data in (None, self.was_target.data):
            return ...
        return self.target.data or None
