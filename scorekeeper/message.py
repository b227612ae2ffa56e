"""A sentence for a player, kept unformatted so that each phone reads it in its own language."""

import html
from collections.abc import Callable
from typing import ClassVar


class Message:
    """An English gettext template and its values.

    A value may be another message, or a list, which reads as "Ann, Bob and Cy".
    """

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def render(self, translate: Callable[[str], str], show: Callable[[object], str]) -> str:
        """The sentence, with `translate` applied to templates and `show` to plain values."""

        def text(value: object) -> str:
            if isinstance(value, Phrase):
                value = value.message
            if isinstance(value, Message):
                return value.render(translate, show)
            if not isinstance(value, list):
                return show(value)
            *others, last = [text(item) for item in value]
            if not others:
                return last
            return Message("%(first)s and %(last)s", first=", ".join(others), last=last).render(
                translate, str
            )

        return translate(self.template) % {key: text(value) for key, value in self.values.items()}

    def then(self, other: "Message") -> "Message":
        """This sentence followed by another."""
        return Message("%(first)s %(second)s", first=self, second=other)

    def __str__(self) -> str:
        return self.render(str, str)


class Phrase(str):
    """English text that stands where a name does, and that each page says in its own language."""

    # The web layer puts the reader's language here.
    say: ClassVar[Callable[[Message], str]] = str

    @property
    def message(self) -> Message:
        raise NotImplementedError

    def __html__(self) -> str:
        """Templates call this wherever they write a value, also inside a translated sentence."""
        return html.escape(Phrase.say(self.message))


def quoted(typed: str) -> str:
    """Raw input made short and printable enough to repeat in a message."""
    shown = "".join(char if char.isprintable() else "\ufffd" for char in typed[:40])
    return shown + "…" * (len(typed) > 40)
