"""What all forms share, and the parts that the pages of several subjects use."""

from typing import Any, Self

from flask import request
from flask_wtf import FlaskForm
from wtforms import BooleanField, SelectField, StringField

from scorekeeper.game.rules import Deal, Ties
from scorekeeper.message import Message
from scorekeeper.refusals import Invalid
from scorekeeper.services.play.moves import ChosenRules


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

    def rules(self) -> ChosenRules:
        return ChosenRules(
            deal=Deal(self.deal.data) if self.deal.data else None,
            jokers=self.jokers.data,
            ties=Ties(self.ties.data) if self.ties.data else None,
        )


class NameForm(Form):
    name = StringField(default="")


class ConfirmForm(Form):
    """`confirmed` is the id of the club in which the question was asked."""

    confirmed = StringField()
