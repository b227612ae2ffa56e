"""The one live page. Each of its addresses has a plain template, which its script takes over."""

from typing import Any

from flask import render_template

from scorekeeper.game.game import Game
from scorekeeper.services.club.membership import Member
from scorekeeper.web.sync.live import live_state


def live_page(template: str, member: Member, game: Game | None, **context: Any) -> str:
    state = live_state(member, game)
    return render_template(template, member=member, game=game, state=state, **context)
