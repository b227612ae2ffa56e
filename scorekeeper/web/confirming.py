"""The page that asks before something that cannot be undone."""

from flask import render_template

from scorekeeper.services.membership import Member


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
