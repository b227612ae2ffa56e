"""The forms that look after a club, its players and its phones."""

from wtforms import StringField

from scorekeeper.web.forms import Form, pressed


class SettingsForm(Form):
    """A field that is left out stays as it is."""

    name = StringField()
    timezone = StringField()


class RetireForm(Form):
    bring_back = pressed()


class ConfirmForm(Form):
    """`confirmed` is the id of the club in which the question was asked."""

    confirmed = StringField()


class RemovePhoneForm(ConfirmForm):
    change_invite = pressed()


class DeleteClubForm(ConfirmForm):
    sure = pressed()
