"""Imports a file whole or not at all. It is read and checked without the write lock."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from types import MappingProxyType
from typing import NamedTuple

from scorekeeper.giving_way import give_way
from scorekeeper.message import Message
from scorekeeper.refusals import NotSaved
from scorekeeper.services.club.membership import Member
from scorekeeper.services.imports.game_matching import Similar, sort_out
from scorekeeper.services.imports.incoming import Incoming, Options, open_file
from scorekeeper.services.imports.player_matching import identify, needed, offers
from scorekeeper.services.imports.reports import Report
from scorekeeper.services.imports.storing import store_import
from scorekeeper.store import import_export
from scorekeeper.store.database import Reader, Store

MOST_WAITING = 4
WAIT_SECONDS = 60
GAMES_A_REPORT = 250

# One at a time bounds the memory, and a short queue leaves the server's threads to the tables.
_running = threading.Lock()
_queue = threading.BoundedSemaphore(MOST_WAITING + 1)


class Progress(NamedTuple):
    checked: int
    games: int


class Answers(NamedTuple):
    """`same` says, by an offer's id, whether the two names are one player's."""

    similar: Similar | None
    same: Mapping[str, bool] = MappingProxyType({})
    dates_are_right: bool = False

    def settle(self, report: Report) -> bool:
        return (
            (self.similar is not None or not report.plan.similar)
            and all(offer.id in self.same for offer in report.offers)
            and (self.dates_are_right or not report.doubts)
        )


class Import:
    """A file on its way into a club. `finish` does whatever `check` has not been asked to."""

    def __init__(self, store: Store, member: Member, data: bytes, options: Options) -> None:
        self._store, self._member, self._asking = store, member, options.asking
        self._contents = open_file(data, member.club.timezone, options)
        self._games: list[Incoming] = []

    def check(self) -> Iterator[Progress]:
        """Plays the file's games before the referee, which is most of the work."""
        for game in self._contents.games:
            if not len(self._games) % GAMES_A_REPORT:
                yield Progress(len(self._games), self._contents.size)
            self._games.append(game)
            give_way()
        yield Progress(len(self._games), self._contents.size)

    def finish(self, answers: Answers, dry_run: bool) -> Report:
        """Stores nothing while the person who is being asked has left a question open."""
        for _ in self.check():
            pass
        club_id = self._member.club.id
        while True:
            with self._store.read() as db:
                before = import_export.landmarks(db, club_id)
                report = self._report(db, answers)
            changes = report.plan.added or report.plan.updated or report.new_players
            if dry_run or not changes or (self._asking and not answers.settle(report)):
                return report
            if import_id := store_import(self._store, self._member, self._contents, report, before):
                return report._replace(import_id=import_id)

    def _report(self, db: Reader, answers: Answers) -> Report:
        club, contents = self._member.club, self._contents
        seated, new = identify(db, club, contents)
        plan = sort_out(db, club, self._games, seated, answers.similar)
        # A name that a mended copy brings is meant to differ from the one that it mends.
        meant = {key for pair in plan.similar for key in pair.game.rows.players}
        unsure = {key: player for key, player in new.items() if key not in meant}
        offered = offers(db, club, plan.added, seated, unsure)
        if taken := [offer for offer in offered if answers.same.get(offer.id)]:
            seated, new = identify(db, club, contents, taken)
            plan = sort_out(db, club, self._games, seated, answers.similar)
        stored = plan.added + [pair.game for pair in plan.updated]
        undecided = [] if answers.similar else [pair.game for pair in plan.similar]
        newcomers = needed(stored + undecided, plan.skipped, seated, new)
        return Report(plan, seated, newcomers, offered, contents.warnings())


@contextmanager
def begin(
    store: Store, member: Member, read: Callable[[], bytes], options: Options
) -> Iterator[Import]:
    """Waits for the file's turn, and only then calls `read`."""
    busy = NotSaved(Message("Not saved: other files are being imported. Try again in a minute."))
    if not _queue.acquire(blocking=False):
        raise busy
    try:
        if not _running.acquire(timeout=WAIT_SECONDS):
            raise busy
        try:
            yield Import(store, member, read(), options)
        finally:
            _running.release()
    finally:
        _queue.release()
