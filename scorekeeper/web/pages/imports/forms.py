"""The form that comes with a file: how to read it, and the answers to the preview's questions."""

from flask import request
from werkzeug.datastructures import FileStorage
from wtforms import BooleanField, SelectField

from scorekeeper.formats.decoding import LEGACY
from scorekeeper.formats.sheet.dates import DateOrder
from scorekeeper.services.imports.game_matching import Similar
from scorekeeper.services.imports.importing import Answers
from scorekeeper.services.imports.incoming import Options
from scorekeeper.web.forms import Form, pressed


class ImportForm(Form):
    """Each offer of a player is answered in a field `same-ID`, with yes or no."""

    date_order = SelectField(choices=["", *DateOrder], default="")
    encoding = SelectField(choices=["", *LEGACY], default="")
    similar = SelectField(choices=["", *Similar], default="")
    dates_are_right = BooleanField()
    confirm = pressed()

    @property
    def confirmed(self) -> bool:
        return bool(self.confirm.data)

    @property
    def file(self) -> FileStorage | None:
        return request.files.get("file")

    def options(self) -> Options:
        order = DateOrder(self.date_order.data) if self.date_order.data else None
        return Options(order, self.encoding.data or None, asking=True)

    def answers(self) -> Answers:
        same = {
            name.removeprefix("same-"): answer == "yes"
            for name, answer in request.form.items()
            if name.startswith("same-")
        }
        similar = Similar(self.similar.data) if self.similar.data else None
        return Answers(similar, same, self.dates_are_right.data)
