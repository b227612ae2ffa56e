"""Why a request was not carried out. A refusal changes nothing."""

from collections.abc import Sequence
from typing import ClassVar

from scorekeeper.game.cards import Card
from scorekeeper.game.message import Message
from scorekeeper.game.rules import Place, Resolve, Rules


class Refusal(Exception):
    """`code` is the API's name for the kind; `message` is something that a player can act on."""

    code: ClassVar[str]

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


class Invalid(Refusal):
    """The request makes no sense: a bad name, a seat that the game does not have."""

    code = "invalid"


class Unreadable(Refusal):
    """The text is not three cards."""

    code = "unreadable"


class Ambiguous(Unreadable):
    """The text has two readings, and the message names both."""


class Impossible(Refusal):
    """The deck cannot have dealt `card` to `place`, because of the hands in `holders`.

    `fixes` are rules under which it could have.
    """

    code = "impossible"

    def __init__(
        self, message: Message, card: Card, place: Place, holders: Sequence[Place] = ()
    ) -> None:
        super().__init__(message)
        self.card = card
        self.place = place
        self.holders = list(holders)
        self.fixes: list[Rules] = []


class NotPlaying(Refusal):
    """The game is not at a point where this can happen."""

    code = "not_playing"


class Stale(Refusal):
    """Someone else filled or changed that place."""

    code = "stale"


class ChangesOutcome(Refusal):
    """The correction changes who was eaten. `choices` says what each way forward would do.

    `strikes` is whether a replay would strike out later hands.
    """

    code = "changes_outcome"

    def __init__(self, message: Message, choices: dict[Resolve, Message], strikes: bool) -> None:
        super().__init__(message)
        self.choices = choices
        self.strikes = strikes


class Forbidden(Refusal):
    """Only the club's owner may do this."""

    code = "forbidden"


class NotFound(Refusal):
    """The club has no such game, player or phone."""

    code = "not_found"


class NotSaved(Refusal):
    """The disk is full or the database is locked. Sending the same again later is safe."""

    code = "not_saved"
