"""Whom a form means by a name that is typed for someone else."""

from collections.abc import Collection

from flask import render_template
from wtforms import StringField

from scorekeeper.names import clean_name
from scorekeeper.services.club import roster
from scorekeeper.services.club.membership import Member
from scorekeeper.web.forms import NameForm, pressed
from scorekeeper.web.site import store


class PersonForm(NameForm):
    """A `player`'s id, or a `name`. `is_new` says that the name is none of the club's players."""

    player = StringField(default="")
    is_new = pressed()

    def question(self, member: Member, ruled_out: Collection[str] = ()) -> str | None:
        """The page that asks about a name close to a player's, apart from those with these ids."""
        if self.player.data:
            return None
        name = clean_name(self.name.data or "")
        close = [p for p in roster.mistakable(store(), member, name) if p.id not in ruled_out]
        if not close or self.is_new.data:
            return None
        return render_template("club/same_person.html", member=member, name=name, close=close)
