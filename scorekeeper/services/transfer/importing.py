"""Imports a file whole or not at all. Only the storing holds the write lock."""

import threading
import time
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from scorekeeper.formats.sheet.dates import DateOrder
from scorekeeper.game.message import Message
from scorekeeper.game.refusals import NotSaved
from scorekeeper.services.membership import Member
from scorekeeper.services.transfer.incoming import Contents, Incoming, open_file
from scorekeeper.services.transfer.matching import Plan, check_seats, identify, needed, sort_out
from scorekeeper.store import clubs, games, transfer
from scorekeeper.store.database import Store, Writer
from scorekeeper.store.phones import Role
from scorekeeper.store.players import Player

MOST_WAITING = 4
WAIT_SECONDS = 60
GAMES_A_REPORT = 250
GAMES_SHOWN = 5

# One at a time bounds the memory, and a short queue leaves the server's threads to the tables.
_running = threading.Lock()
_queue = threading.BoundedSemaphore(MOST_WAITING + 1)


class Progress(NamedTuple):
    checked: int
    games: int


class Glimpse(NamedTuple):
    played_at: str
    names: Sequence[str]
    winner: str | None


class Outcome(NamedTuple):
    """What an import did, or would do. `undated` and `latest` are of the games added."""

    added: int
    undated: int
    skipped: int
    new_players: Sequence[str]
    first_played_at: str | None
    latest: Sequence[Glimpse]


def import_file(
    store: Store, member: Member, read: Callable[[], bytes], order: DateOrder | None, dry_run: bool
) -> Generator[Progress | Outcome, None, None]:
    """Reports its progress, and last its outcome. `read` is called when the file's turn comes."""
    club = member.club
    with _turn():
        contents = open_file(read(), club.timezone, order)
        incoming: list[Incoming] = []
        for game in contents.games:
            if not len(incoming) % GAMES_A_REPORT:
                yield Progress(len(incoming), contents.size)
            incoming.append(game)
            time.sleep(0)  # Lets a hand be saved meanwhile.
        yield Progress(len(incoming), contents.size)
        while True:
            with store.read() as db:
                before = transfer.last_imported(db, club.id)
                seated, new = identify(db, club, contents)
                plan = sort_out(db, club, incoming, seated)
            if dry_run or (plan.skipped and not plan.added):
                break
            with store.write() as db:
                # Another process may have imported the same games since.
                if transfer.last_imported(db, club.id) == before:
                    seated, new = identify(db, club, contents)
                    _store(db, member, contents, plan, seated, needed(plan, new))
                    break
    yield _outcome(plan, seated, needed(plan, new), incoming)


@contextmanager
def _turn() -> Iterator[None]:
    busy = NotSaved(Message("Not saved: other files are being imported. Try again in a minute."))
    if not _queue.acquire(blocking=False):
        raise busy
    try:
        if not _running.acquire(timeout=WAIT_SECONDS):
            raise busy
        try:
            yield
        finally:
            _running.release()
    finally:
        _queue.release()


def _store(
    db: Writer,
    member: Member,
    contents: Contents,
    plan: Plan,
    seated: Mapping[str, Player],
    new: Sequence[Player],
) -> None:
    club = member.club
    untouched = not club.name and not games.last_played(db, club.id)
    if contents.club and untouched and member.role is Role.OWNER:
        clubs.update(db, club.id, **contents.club)
    for game in plan.added:
        check_seats(game, seated)  # Again: two players may have been merged since.
    transfer.add_players(db, club.id, new)
    transfer.add_games(db, club.id, plan.added, {key: p.id for key, p in seated.items()})
    transfer.link_rematches(db, plan.links)
    db.announce(club.id)


def _outcome(
    plan: Plan, seated: Mapping[str, Player], new: Sequence[Player], incoming: Sequence[Incoming]
) -> Outcome:
    latest = []
    for game in reversed(plan.added[-GAMES_SHOWN:]):
        names = [seated[key].name for key in game.players]
        by_place = [names[r.seat - 1] for r in sorted(game.results, key=lambda r: r.place)]
        latest.append(Glimpse(game.played_at, by_place or names, next(iter(by_place), None)))
    first = plan.added[0].played_at if plan.added else None
    undated = {each.game.id for each in incoming if not each.day} & {g.id for g in plan.added}
    names = [player.name for player in new]
    return Outcome(len(plan.added), len(undated), len(plan.skipped), names, first, latest)
