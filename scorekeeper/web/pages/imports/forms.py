"""The answers that come with a file, and with taking an import back."""

import re

from flask import request
from werkzeug.datastructures import FileStorage
from wtforms import BooleanField, SelectMultipleField

from scorekeeper.formats.decoding import LEGACY
from scorekeeper.formats.questions import Answers
from scorekeeper.formats.sheet.dates import DateOrder
from scorekeeper.web.forms import Form, one_of, pressed


class ImportForm(Form):
    """A field for each question's key. One about a name is answered in `same-ID`."""

    encoding = one_of(*LEGACY)
    date_order = one_of(*DateOrder)
    similar = one_of("add", "replace", "skip")
    twice = one_of("add", "skip")
    alike = one_of("add", "skip")
    deleted = one_of("add", "skip")
    dates = one_of("right")
    nights = one_of("move")
    leave_out = SelectMultipleField(validate_choice=False)
    confirm = pressed()

    @property
    def confirmed(self) -> bool:
        return bool(self.confirm.data)

    @property
    def file(self) -> FileStorage | None:
        return request.files.get("file")

    def left_out(self) -> set[int]:
        """A form takes few fields, so the page's script sends all of these places in one."""
        return set(map(int, re.findall("[0-9]{1,6}", " ".join(self.leave_out.data or ()))))

    def answers(self) -> Answers:
        chosen = {field.name: field.data for field in self if field.type == "SelectField"}
        names = {key: answer for key, answer in request.form.items() if key.startswith("same-")}
        return {key: str(answer) for key, answer in (chosen | names).items() if answer}


class TakeBackForm(Form):
    """`promised` are the numbers that the question gave."""

    promised = SelectMultipleField(coerce=int, validate_choice=False)
    changed_too = BooleanField()
