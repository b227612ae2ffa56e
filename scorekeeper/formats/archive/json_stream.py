"""Walks a large JSON object with ijson. Parsed whole, 64 MB of `[],` takes gigabytes."""

import re
from collections.abc import Collection, Iterator
from typing import Any

import ijson

from scorekeeper.formats.decoding import open_text
from scorekeeper.giving_way import give_way
from scorekeeper.message import Message
from scorekeeper.refusals import Invalid

LONGEST_VALUE = 1_000_000
MOST_KEYS = 100
MOST_DEPTH = 100

# Without `use_float`, a number of 5,000 digits crashes ijson 3.6, and the process with it.
_OPTIONS = {"use_float": True, "buf_size": 16 * 1024}
_DEPTH = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}
# Half of an escaped pair, which ijson would silently read as a question mark.
_HALF_A_LETTER = re.compile(r"\\u(?<!\\\\u)[dD][89abAB]..(?:[^\\]|\\[^u]|\\u[^dD])")


def outline(data: bytes, encoding: str, lists: Collection[str]) -> Iterator[tuple[str, int | None]]:
    """Checks the syntax, and the size and depth of each value, but keeps none of them.

    Gives each key with None. For a list under one of `lists`, it gives 0, then each item's number.
    """
    source = _CheckedSource(data, encoding)
    events = ijson.basic_parse(source, **_OPTIONS)
    keys: set[str] = set()
    try:
        if next(events)[0] != "start_map":
            raise source.damaged()
        for event, key in events:
            if event == "end_map":
                continue
            if key in keys or len(keys) == MOST_KEYS:
                raise source.damaged()
            keys.add(key)
            first, _ = next(events)
            if key in lists and first == "start_array":
                yield key, 0
                for number, (first, _) in enumerate(events, 1):
                    if first == "end_array":
                        break
                    _skip_value(first, events, source)
                    yield key, number
            else:
                _skip_value(first, events, source)
                yield key, None
    except (ijson.JSONError, UnicodeError):
        raise source.damaged() from None


def values(data: bytes, encoding: str, path: str) -> Iterator[Any]:
    """The values at a path such as `games.item`, in a file that `outline` has walked to its end."""
    found: Iterator[Any] = ijson.items(_Source(data, encoding), path, **_OPTIONS)
    return found


class _Source:
    """The file in UTF-8, which is all that ijson reads."""

    def __init__(self, data: bytes, encoding: str) -> None:
        self.text = open_text(data, encoding)

    def read(self, size: int) -> bytes:
        give_way()
        return self.text.read(size).encode()


class _CheckedSource:
    """The same a line at a time, since ijson does not say where a fault is."""

    def __init__(self, data: bytes, encoding: str) -> None:
        self.text = open_text(data, encoding)
        self.line = self.next_line = 1
        self.value_length = self.since_pause = 0

    def read(self, size: int) -> bytes:
        if self.value_length > LONGEST_VALUE:
            raise Invalid(Message("One game or value in that file is too long for an archive."))
        part = self.text.readline(size)
        self.value_length += len(part)
        self.line = self.next_line
        self.next_line += part.endswith("\n")
        if _HALF_A_LETTER.search(part):
            raise self.damaged()
        self.since_pause += len(part)
        if self.since_pause > size:
            self.since_pause = 0
            give_way()
        return part.encode()

    def damaged(self) -> Invalid:
        return Invalid(
            Message("The archive is cut short or damaged at line %(line)s.", line=self.line)
        )


def _skip_value(first: str, events: Iterator[tuple[str, Any]], source: _CheckedSource) -> None:
    if depth := _DEPTH.get(first, 0):
        for event, _ in events:
            if event in _DEPTH:
                depth += _DEPTH[event]
                if depth > MOST_DEPTH:
                    raise Invalid(Message("That file is nested more deeply than any archive."))
                if not depth:
                    break
    source.value_length = 0
