"""What only the sender of a file can settle. The page, the API and `score` all get these."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import NamedTuple

from scorekeeper.message import Message
from scorekeeper.refusals import Refusal

# By each question's `key`, the choice that was made.
Answers = Mapping[str, str]


class Question(NamedTuple):
    """`choices` give each answer's label, the likeliest first. One answer settles a whole `key`.

    `about` is the API's option that answers it. Where there is none, a program is only warned.
    """

    key: str
    detail: Message
    choices: Mapping[str, Message | str]
    about: str | None = None


def doubtful_date(detail: Message) -> Question:
    return Question("dates", detail, {"right": Message("That is right")})


class NeedsAnswer(Refusal):
    code = "needs_answer"

    def __init__(self, questions: Sequence[Question]) -> None:
        super().__init__(reduce(Message.then, (each.detail for each in questions)))
        self.questions = questions
