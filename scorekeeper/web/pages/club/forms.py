"""The forms with which people join a club, and look after it."""

from wtforms import BooleanField, StringField

from scorekeeper.game.faces import COLOURS, CREATURES
from scorekeeper.web.forms import ConfirmForm, Form, NameForm, one_of, pressed


class StartForm(Form):
    """`new_club` says that the person wants one, whatever they may have had before.

    `key` is new on each page, and makes one club however often it is sent.
    """

    key = StringField(default="")
    timezone = StringField(default="")
    new_club = pressed()
    installed = BooleanField()


class LanguageForm(Form):
    language = StringField(default="")
    back = StringField(default="")


class CodeForm(Form):
    code = StringField(default="")


class ClubForm(Form):
    club = StringField(default="")


class WhoForm(NameForm):
    """Either a `player`'s id or a `name`. `answer` is to the question "Is that you?".

    `former` says whether the player whose phone this was is here.
    """

    player = StringField(default="")
    answer = one_of("yes", "new", "respell")
    former = one_of("here", "absent")
    nobody = pressed()

    def former_is_here(self) -> bool | None:
        return self.former.data == "here" if self.former.data else None


class SettingsForm(ConfirmForm):
    """A field that is left out stays as it is."""

    name = StringField()
    timezone = StringField()


class PlayerForm(NameForm):
    creature = one_of(*CREATURES)
    colour = one_of(*map(str, COLOURS))


class RetireForm(Form):
    bring_back = pressed()


class RemovePhoneForm(ConfirmForm):
    change_invite = pressed()


class DeleteClubForm(ConfirmForm):
    sure = pressed()
