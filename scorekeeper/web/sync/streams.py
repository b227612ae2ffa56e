"""Server-sent events: whole snapshots, one at the start and one after each change."""

import json
import queue
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from flask import Response, stream_with_context

from scorekeeper.game.game import Game
from scorekeeper.refusals import NotSaved, Refusal
from scorekeeper.services import clock
from scorekeeper.services.club.membership import Member
from scorekeeper.services.play import changes
from scorekeeper.store.broadcast import Listener, News
from scorekeeper.web.site import site, store

API_HEARTBEAT_SECONDS = 10
# A page connects anew when it misses one, which is how it notices a stalled stream.
PAGE_HEARTBEAT_SECONDS = 4
# A phone that vanished is never noticed, so no stream may keep its slot for ever.
LIFETIME_SECONDS = 15 * 60
# Watchers give way to players: once this share of the streams is in use, they poll, and slowly.
WATCHERS_SHARE = 0.25
WATCHERS_POLL_MS = 5000

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


@dataclass(frozen=True)
class Frame:
    """One snapshot. `event` is empty for the API, whose events have only a `data:` line.

    `about` tells apart the games of a stream that has several.
    """

    event: str
    data: str
    version: int = 0
    about: str = ""

    @cached_property
    def encoded(self) -> bytes:
        head = f"event: {self.event}\n" if self.event else ""
        return f"{head}data: {self.data}\n\n".encode()


FrameMaker = Callable[[Member, News], Sequence[Frame]]


def game_in(news: News, member: Member, game_id: str) -> Game:
    """The game as of this news, loaded once for all its listeners."""
    return news.game or news.once(game_id, lambda: changes.load_game(store(), member, game_id))


def signal(name: str) -> bytes:
    """An event with no data, which only pages are sent."""
    return f"event: {name}\ndata:\n\n".encode()


class Feed:
    """One listener's frames, less those that it has had and those that are older."""

    def __init__(self, admit: Callable[[], Member], frames: FrameMaker) -> None:
        self.admit, self.frames = admit, frames
        self.member = admit()
        self.sent: dict[str, Frame] = {}

    def text_for(self, news: News) -> bytes:
        if news.topic == self.member.club.id:
            # Losing access is a change to the club, and ends the stream.
            self.member = self.admit()
        text = b""
        for frame in self.frames(self.member, news):
            last = self.sent.get(frame.event + frame.about)
            if not last or (frame.version >= last.version and frame != last):
                self.sent[frame.event + frame.about] = frame
                text += frame.encoded
        return text


def stream(
    admit: Callable[[], Member], game_ids: Sequence[str], frames: FrameMaker, for_page: bool
) -> Response:
    """Streams `frames` for each piece of news about the member's club or these games.

    With no slot free, the first snapshot is the only one, and the client asks again.
    """
    feed = Feed(admit, frames)
    club_id, broadcast = feed.member.club.id, store().broadcast
    # Listen before the first snapshot, or a change between the two would be missed.
    most = int(site().streams * WATCHERS_SHARE) if feed.member.is_watcher else site().streams
    listener = broadcast.listen([club_id, *game_ids], most)

    def leave() -> None:
        if listener:
            broadcast.leave(listener)

    try:
        first = feed.text_for(News(club_id))
    except BaseException:
        leave()
        raise
    events = (_page_events if for_page else _api_events)(first, feed, listener)
    response = Response(stream_with_context(events), mimetype="text/event-stream")
    response.headers.update({"Cache-Control": "no-store", "X-Accel-Buffering": "no"})
    response.call_on_close(leave)
    return response


def _page_events(first: bytes, feed: Feed, listener: Listener | None) -> Iterator[bytes]:
    yield first + Frame("time", to_json(clock.now())).encoded + signal("alive")
    try:
        yield from _changes(feed, listener, signal("alive"), PAGE_HEARTBEAT_SECONDS)
    except NotSaved:
        return
    except Refusal:
        yield signal("gone")
        return
    if feed.member.is_watcher and not listener:
        yield Frame("again", to_json(WATCHERS_POLL_MS)).encoded
    else:
        yield signal("again")


def _api_events(first: bytes, feed: Feed, listener: Listener | None) -> Iterator[bytes]:
    yield first
    with suppress(Refusal):
        yield from _changes(feed, listener, b":\n\n", API_HEARTBEAT_SECONDS)


def _changes(
    feed: Feed, listener: Listener | None, heartbeat: bytes, seconds_apart: int
) -> Iterator[bytes]:
    """Frames and heartbeats, until the stream has had its time or the server stops."""
    ends_at = time.monotonic() + LIFETIME_SECONDS
    beat_at = time.monotonic() + seconds_apart
    while listener and time.monotonic() < ends_at:
        try:
            news = listener.inbox.get(timeout=max(0, beat_at - time.monotonic()))
        except queue.Empty:
            beat_at = time.monotonic() + seconds_apart
            yield heartbeat
            continue
        if news is None:
            return
        if text := feed.text_for(news):
            yield text
