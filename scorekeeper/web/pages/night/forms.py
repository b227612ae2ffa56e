"""The forms with which people wait for a seat and sit down."""

from typing import Self

from wtforms import FieldList, IntegerField, StringField
from wtforms.validators import Optional

from scorekeeper.game.rules import PLAYERS, Rules
from scorekeeper.services.night.seating import Box, Instead, Spelling
from scorekeeper.web.forms import NameForm, RulesForm, TargetForm, one_of

MOST = max(PLAYERS)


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
