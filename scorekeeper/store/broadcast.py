"""Wakes the listeners of a game or a club once a change to it is on disk."""

import queue
import threading
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar, cast

from scorekeeper.game.game import Game

T = TypeVar("T")


@dataclass
class News:
    """`topic` is a game's or a club's id. `game` spares listeners a query, where it is known."""

    topic: str
    game: Game | None = None
    _made: dict[Hashable, Any] = field(default_factory=dict)
    _lock: threading.RLock = field(default_factory=threading.RLock)

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """Lets all the listeners at a table share one query or one rendering."""
        with self._lock:
            if key not in self._made:
                self._made[key] = make()
            return cast(T, self._made[key])


class Listener:
    """`inbox` gets news of its topics in the order of the commits, and None at shutdown."""

    def __init__(self, topics: Sequence[str]) -> None:
        self.topics = topics
        self.inbox: queue.SimpleQueue[News | None] = queue.SimpleQueue()


class Broadcast:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._everyone: set[Listener] = set()
        self._by_topic: dict[str, set[Listener]] = defaultdict(set)
        self._closed = False

    def listen(self, topics: Sequence[str], most: int) -> Listener | None:
        """A new listener, or None when there are `most` already."""
        with self._lock:
            if self._closed or len(self._everyone) >= most:
                return None
            listener = Listener(topics)
            self._everyone.add(listener)
            for topic in topics:
                self._by_topic[topic].add(listener)
            return listener

    def leave(self, listener: Listener) -> None:
        with self._lock:
            self._everyone.discard(listener)
            for topic in listener.topics:
                self._by_topic[topic].discard(listener)
                if not self._by_topic[topic]:
                    del self._by_topic[topic]

    def tell(self, news: News) -> None:
        with self._lock:
            for listener in self._by_topic.get(news.topic, ()):
                listener.inbox.put(news)

    def close(self) -> None:
        """Ends every stream, so that the server can stop with phones connected."""
        with self._lock:
            self._closed = True
            for listener in self._everyone:
                listener.inbox.put(None)
