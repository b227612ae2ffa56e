"""A game's latest result, for the plain page's status region."""

from scorekeeper.game.sheet import Sheet
from scorekeeper.message import Message


def announcement(sheet: Sheet) -> Message | None:
    """The latest result, for the status region."""
    if sheet.abandoned:
        return Message("This game is abandoned")
    if sheet.winner:
        return Message("%(name)s wins", name=sheet.name(sheet.winner))
    if sheet.current.tied:
        return Message("%(names)s are tied", names=[sheet.name(s) for s in sheet.current.tied])
    if (ruled := sheet.last_ruled) and ruled.eaten:
        if sheet.went_home(ruled.eaten):
            return Message("%(name)s went home", name=sheet.name(ruled.eaten))
        return Message("%(name)s is eaten", name=sheet.name(ruled.eaten))
    return None
