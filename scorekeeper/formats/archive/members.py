"""Walks a large JSON object a value at a time. Parsed whole, 64 MB of `[],` takes gigabytes."""

import json
import re
from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from scorekeeper.formats.decoding import open_text
from scorekeeper.giving_way import give_way
from scorekeeper.message import Message
from scorekeeper.refusals import Invalid

LONGEST_VALUE = 1_000_000
MOST_KEYS = 100

_SPACE = re.compile("[ \t\n]*")
_decode = json.JSONDecoder().raw_decode


class Item(NamedTuple):
    """The value of a key or, where `number` counts from 1, one item of its list."""

    key: str
    number: int
    value: Any
    text: str


def members(data: bytes, encoding: str, lists: Collection[str]) -> Iterator[Item]:
    """The object's values, with those of the keys in `lists` item by item."""
    window = _Window(data, encoding)
    keys: set[str] = set()
    for _ in window.items("{", "}"):
        key, _text = window.value()
        if not isinstance(key, str) or key in keys or len(keys) == MOST_KEYS:
            raise window.broken()
        keys.add(key)
        window.expect(":")
        if key in lists and window.peek() == "[":
            yield Item(key, 0, [], "[]")
            for number in window.items("[", "]"):
                yield Item(key, number, *window.value())
        else:
            yield Item(key, 0, *window.value())
    if window.peek():
        raise window.broken()


class _Window:
    """The part of the text that is in memory: always enough to hold the next value."""

    def __init__(self, data: bytes, encoding: str) -> None:
        self.source = open_text(data, encoding)
        self.text, self.at, self.lines_before = "", 0, 0

    def peek(self) -> str:
        """The next character that is not white space; empty at the end."""
        while True:
            space = _SPACE.match(self.text, self.at)
            self.at = space.end() if space else self.at
            if len(self.text) - self.at > LONGEST_VALUE or not self._slide():
                return self.text[self.at : self.at + 1]

    def expect(self, mark: str) -> None:
        if self.peek() != mark:
            raise self.broken()
        self.at += 1

    def items(self, opening: str, closing: str) -> Iterator[int]:
        """Stops before each item between the brackets, which the caller must then read."""
        self.expect(opening)
        count = 0
        while self.peek() != closing:
            if count:
                self.expect(",")
            count += 1
            if not count % 100:
                give_way()
            yield count
        self.at += 1

    def value(self) -> tuple[Any, str]:
        self.peek()
        try:
            value, end = _decode(self.text, self.at)
        except RecursionError:
            raise Invalid(Message("That file is nested more deeply than any archive.")) from None
        except ValueError as error:
            end = getattr(error, "pos", self.at)
            if end - self.at <= LONGEST_VALUE:
                self.at = end
                raise self.broken() from None
        if end - self.at > LONGEST_VALUE:
            raise Invalid(Message("One game or value in that file is too long for an archive."))
        start, self.at = self.at, end
        return value, self.text[start:end]

    def broken(self) -> Invalid:
        return Invalid(
            Message(
                "The archive is cut short or damaged at line %(line)s.",
                line=self.lines_before + self.text.count("\n", 0, self.at) + 1,
            )
        )

    def _slide(self) -> bool:
        more = self.source.read(LONGEST_VALUE)
        if more:
            self.lines_before += self.text.count("\n", 0, self.at)
            self.text, self.at = self.text[self.at :] + more, 0
        return bool(more)
