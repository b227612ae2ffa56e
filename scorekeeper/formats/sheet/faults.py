"""Every fault in a sheet is told with its row."""

from scorekeeper.game.message import Message
from scorekeeper.game.refusals import Invalid, Refusal


def at_row(number: int, cause: Message, kind: type[Refusal] = Invalid) -> Refusal:
    return kind(Message("Row %(row)s: %(cause)s", row=number, cause=cause))
