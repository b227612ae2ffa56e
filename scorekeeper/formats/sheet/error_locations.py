"""Puts the row's number, and a workbook's tab, in front of an error or a warning."""

from collections.abc import Iterator
from contextlib import contextmanager

from scorekeeper.message import Message
from scorekeeper.refusals import Invalid, Refusal


def row_says(number: int, cause: Message) -> Message:
    """Row 0 is a tab's name."""
    return Message("Row %(row)s: %(cause)s", row=number, cause=cause) if number else cause


def at_row(number: int, cause: Message, kind: type[Refusal] = Invalid) -> Refusal:
    return kind(row_says(number, cause))


def see_row(cause: Message, number: int) -> Message:
    return cause.then(Message("See row %(other)s.", other=number))


def on_tab(tab: str, cause: Message) -> Message:
    return Message("Tab “%(tab)s”: %(cause)s", tab=tab, cause=cause) if tab else cause


@contextmanager
def naming_tab(tab: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        refusal.message = on_tab(tab, refusal.message)
        raise
