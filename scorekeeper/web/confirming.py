"""The page that asks before something that cannot be undone."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from flask import render_template

from scorekeeper.refusals import Forbidden, NotFound
from scorekeeper.services.club.membership import Member
from scorekeeper.web.forms import ConfirmForm


def confirm(member: Member, question: str, outcome: str, answer: str, back: str) -> str:
    """Its button, named `answer`, posts to the address that it was opened at."""
    return render_template(
        "club/confirm.html",
        member=member,
        question=question,
        outcome=outcome,
        answer=answer,
        back=back,
    )


@contextmanager
def unless_done(is_done: Callable[[], bool]) -> Iterator[None]:
    """Lets a second tap on the page's button pass, though the first has taken its object away."""
    try:
        yield
    except (NotFound, Forbidden):
        if not (ConfirmForm.sent().confirmed.data and is_done()):
            raise
