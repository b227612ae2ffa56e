"""Why a request was not carried out. A refusal changes nothing."""

from typing import ClassVar

from scorekeeper.message import Message


class Refusal(Exception):
    """`code` is the API's name for the kind; `message` is something that a player can act on."""

    code: ClassVar[str]

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class Invalid(Refusal):
    """The request makes no sense: a bad name, a seat that the game does not have."""

    code = "invalid"


class Full(Invalid):
    """The game or the club is at one of its limits."""

    code = "full"


class Unreadable(Refusal):
    """The text is not three cards."""

    code = "unreadable"


class Ambiguous(Unreadable):
    """The text has two readings, and the message names both."""


class NotPlaying(Refusal):
    """The game is not at a point where this can happen."""

    code = "not_playing"


class Stale(Refusal):
    """Someone else filled or changed that turn."""

    code = "stale"


class Forbidden(Refusal):
    """Only the club's owner may do this."""

    code = "forbidden"


class NotFound(Refusal):
    """The club has no such game, player or phone."""

    code = "not_found"


class NotSaved(Refusal):
    """The disk is full or the database is locked. Sending the same again later is safe."""

    code = "not_saved"
