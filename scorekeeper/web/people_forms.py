"""The forms with which people join, sit down and change seats."""

from typing import Self

from wtforms import BooleanField, DateTimeLocalField, FieldList, IntegerField, StringField
from wtforms.validators import InputRequired, Optional

from scorekeeper.game.rules import PLAYERS, Resolve, Rules
from scorekeeper.services.night.seating import Box, Instead, Spelling
from scorekeeper.web.forms import Form, NameForm, RulesForm, TargetForm, one_of, pressed

MOST = max(PLAYERS)


class StartForm(Form):
    """`new_club` says that the person wants one, whatever they may have had before."""

    timezone = StringField(default="")
    new_club = pressed()
    installed = BooleanField()


class CodeForm(Form):
    code = StringField(default="")


class ClubForm(Form):
    club = StringField(default="")


class WhoForm(NameForm):
    """Either a `player`'s id or a `name`. `answer` is to the question "Is that you?"."""

    player = StringField(default="")
    answer = one_of("yes", "new", "respell")
    nobody = pressed()


class ClaimForm(Form):
    guest = StringField(validators=[InputRequired()])


class QueueForm(NameForm):
    gone = StringField(default="")
    player = StringField(default="")


class SeatingForm(RulesForm, TargetForm):
    """A box means `who` for as long as its text is the one in `was`."""

    player = FieldList(StringField(default=""), min_entries=MOST, max_entries=MOST)
    who = FieldList(StringField(default=""), min_entries=MOST, max_entries=MOST)
    was = FieldList(StringField(default=""), min_entries=MOST, max_entries=MOST)
    latest = IntegerField(validators=[Optional()])
    add = one_of("seat", "guest")
    spelling = one_of(*Spelling)
    instead = one_of(*Instead)

    @classmethod
    def showing(cls, rules: Rules) -> Self:
        return cls(**rules._asdict())

    def boxes(self) -> list[Box]:
        sent = zip(self.player.data, self.who.data, self.was.data, strict=True)
        return [Box(who if typed == was else "", typed) for typed, who, was in sent]


class SeatForm(NameForm):
    """The seat's new holder, by `player`'s id or by `name`."""

    player = StringField(default="")
    how = one_of("takes-over", "all-night", "undo")


class LeftForm(Form):
    back = BooleanField()
    resolve = one_of(*Resolve)


class DateForm(Form):
    played_at = DateTimeLocalField(validators=[InputRequired()])
