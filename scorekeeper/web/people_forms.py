"""The forms with which people join, sit down and change seats."""

import re
from typing import Self

from wtforms import BooleanField, DateTimeLocalField, FieldList, IntegerField, StringField
from wtforms.validators import InputRequired, NumberRange, Optional

from scorekeeper.game.rules import PLAYERS, Resolve, Rules
from scorekeeper.services.seating import NEW_GUEST, Box, Instead, Spelling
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
    back = StringField(default="")


class ClaimForm(Form):
    guest = StringField(validators=[InputRequired()])


class QueueForm(NameForm):
    gone = StringField(default="")
    player = StringField(default="")


class SeatingForm(RulesForm, TargetForm):
    """A box means `who` for as long as its text is the one in `was`.

    The first release's page sends a count of `seats`, and a game's id as `latest`.
    """

    player = FieldList(StringField(default=""), min_entries=MOST, max_entries=MOST)
    who = FieldList(StringField(default=""), min_entries=MOST, max_entries=MOST)
    was = FieldList(StringField(default=""), min_entries=MOST, max_entries=MOST)
    latest = StringField(default="")
    seats = IntegerField(validators=[Optional(), NumberRange(min(PLAYERS), MOST)])
    add = one_of("seat", "guest")
    spelling = one_of(*Spelling)
    instead = one_of(*Instead)

    @classmethod
    def showing(cls, rules: Rules) -> Self:
        return cls(**rules._asdict())

    def boxes(self) -> list[Box]:
        sent = zip(self.player.data, self.who.data, self.was.data, strict=True)
        boxes = [Box(who if typed == was else "", typed) for typed, who, was in sent]
        if not self.seats.data:
            return boxes
        return [box if box.typed.strip() else Box(NEW_GUEST) for box in boxes[: self.seats.data]]

    def latest_deal(self) -> int:
        serial = self.latest.data or ""
        return int(serial) if re.fullmatch("[0-9]{1,12}", serial) else 0


class SeatForm(NameForm):
    """The seat's new holder, by `player`'s id or by `name`."""

    player = StringField(default="")
    how = one_of("takes-over", "all-night", "undo")


class LeftForm(Form):
    back = BooleanField()
    resolve = one_of(*Resolve)


class DateForm(Form):
    played_at = DateTimeLocalField(validators=[InputRequired()])
