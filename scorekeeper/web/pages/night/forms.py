"""The plain form of seats."""

from wtforms import FieldList, StringField
from wtforms.validators import InputRequired, Length

from scorekeeper.game.rules import PLAYERS
from scorekeeper.services.night.seating import Spelling
from scorekeeper.web.forms import RulesForm, one_of, pressed

MOST = max(PLAYERS)


class SeatingForm(RulesForm):
    player = FieldList(StringField(default=""), min_entries=MOST, max_entries=MOST)
    key = StringField(validators=[InputRequired(), Length(max=64)])
    plays_on = pressed()
    spelling = one_of(*Spelling)
    abandons = StringField(default="")
