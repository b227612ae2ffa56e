"""Server-sent events: whole snapshots, one at the start and one after each change."""

import json
import queue
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from flask import Response, request, stream_with_context

from scorekeeper.game.record import Game
from scorekeeper.game.refusals import NotSaved, Refusal
from scorekeeper.services import play
from scorekeeper.services.membership import Member
from scorekeeper.store.watch import News
from scorekeeper.web.site import site, store

HEARTBEAT_SECONDS = 10
# A phone that vanished is never noticed, so no stream may keep its slot for ever.
LIFETIME_SECONDS = 15 * 60

to_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


@dataclass(frozen=True)
class Frame:
    """One snapshot. `event` is empty for the API, whose events have only a `data:` line."""

    event: str
    data: str
    version: int = 0

    @property
    def stamp(self) -> str:
        """What a page quotes in `?have=`, to be spared a snapshot that it shows already."""
        return f"{zlib.crc32(self.data.encode()):08x}"

    @cached_property
    def encoded(self) -> bytes:
        head = f"event: {self.event}\nid: {self.stamp}\n" if self.event else ""
        return f"{head}data: {self.data}\n\n".encode()


def game_in(news: News, member: Member, game_id: str) -> Game:
    """The game as of this news, loaded once for all its listeners."""
    return news.game or news.once(game_id, lambda: play.load_game(store(), member, game_id))


def stream(
    admit: Callable[[], Member],
    game_id: str | None,
    frames: Callable[[Member, News], Sequence[Frame]],
    for_page: bool,
) -> Response:
    """Streams `frames` for each piece of news about the member's club or this game.

    `admit` runs again whenever the club changes, so that losing access ends the stream.
    With no slot free, the first snapshot is the only one, and the client asks again.
    """
    member = admit()
    club_id, watch = member.club.id, store().watch
    # Listen before the first snapshot, or a change between the two would be missed.
    listener = watch.listen([club_id, game_id] if game_id else [club_id], site().streams)
    sent: dict[str, Frame] = {}

    def fresh(latest: Sequence[Frame], have: Sequence[str] = ()) -> bytes:
        text = b""
        for frame in latest:
            last = sent.get(frame.event)
            if not last or (frame.version >= last.version and frame != last):
                sent[frame.event] = frame
                text += b"" if have and frame.stamp in have else frame.encoded
        return text

    def events() -> Iterator[bytes]:
        nonlocal member
        heartbeat = b"event: alive\ndata:\n\n" if for_page else b":\n\n"
        yield first + heartbeat * for_page
        ends_at = time.monotonic() + LIFETIME_SECONDS
        beat_at = time.monotonic() + HEARTBEAT_SECONDS
        while listener and time.monotonic() < ends_at:
            try:
                news = listener.inbox.get(timeout=max(0, beat_at - time.monotonic()))
            except queue.Empty:
                beat_at = time.monotonic() + HEARTBEAT_SECONDS
                yield heartbeat
                continue
            if news is None:
                return
            try:
                member = admit() if news.topic == club_id else member
                text = fresh(frames(member, news))
            except NotSaved:
                return
            except Refusal:
                yield b"event: gone\ndata:\n\n" * for_page
                return
            if text:
                yield text
        yield b"event: again\ndata:\n\n" * for_page

    def leave() -> None:
        if listener:
            watch.leave(listener)

    try:
        # Access may have ended before the listener was there to hear of it.
        first = fresh(frames(admit(), News(club_id)), request.args.getlist("have"))
    except BaseException:
        leave()
        raise
    response = Response(stream_with_context(events()), mimetype="text/event-stream")
    response.headers.update({"Cache-Control": "no-store", "X-Accel-Buffering": "no"})
    response.call_on_close(leave)
    return response
