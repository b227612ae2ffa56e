"""Imports a file whole or not at all. It is read and checked without the write lock."""

import threading
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from scorekeeper.formats import limits
from scorekeeper.formats.questions import Answers, Question
from scorekeeper.giving_way import give_way
from scorekeeper.message import Message
from scorekeeper.refusals import NotSaved, Refusal
from scorekeeper.services.club.membership import Member
from scorekeeper.services.imports.incoming import Contents, Incoming, ask_encoding, open_file
from scorekeeper.services.imports.plan import Plan
from scorekeeper.services.imports.planning import make_plan
from scorekeeper.services.imports.storing import store_import
from scorekeeper.store import import_export
from scorekeeper.store.database import Store

MOST_WAITING = 4
WAIT_SECONDS = 60
GAMES_A_REPORT = 250

# One at a time bounds the memory, and a short queue leaves the server's threads to the tables.
_running = threading.Lock()
_queue = threading.BoundedSemaphore(MOST_WAITING + 1)


class Progress(NamedTuple):
    checked: int
    games: int


class Report(NamedTuple):
    """`questions` are all that the file raises, and `open` those that keep it from being stored.

    `refusal` may be the fault of how the file was read, so it comes with the questions about that.
    """

    plan: Plan
    questions: Sequence[Question]
    open: Sequence[Question]
    refusal: Refusal | None = None
    import_id: str | None = None


class Import:
    """A file on its way into a club. `finish` does whatever `check` has not been asked to."""

    def __init__(self, store: Store, member: Member, data: bytes, answers: Answers) -> None:
        self._store, self._member, self._answers = store, member, answers
        self._questions: list[Question] = []
        self._games: list[Incoming] = []
        self._contents: Contents | None = None
        self._refusal: Refusal | None = None
        self._steps = self._read(data)

    def check(self) -> Iterator[Progress]:
        """Plays the file's games before the referee, which is most of the work."""
        return self._steps

    def _read(self, data: bytes) -> Iterator[Progress]:
        limits.check_size(data)
        self._questions += ask_encoding(data)
        try:
            contents = open_file(
                data, self._member.club.timezone, self._answers, self._questions.append
            )
            for game in contents.games:
                if not len(self._games) % GAMES_A_REPORT:
                    yield Progress(len(self._games), contents.size)
                self._games.append(game)
                give_way()
        except Refusal as refusal:
            if not self._questions:
                raise
            self._refusal = refusal
        else:
            self._contents = contents
            yield Progress(len(self._games), contents.size)

    def finish(
        self,
        dry_run: bool,
        is_person: bool = False,
        left_out: Container[int] = (),
        file_name: str | None = None,
    ) -> Report:
        """Stores nothing while a question is open. A program is asked only what it can answer."""
        for _ in self._steps:
            pass
        member, contents = self._member, self._contents
        while contents:
            with self._store.read() as db:
                before = import_export.landmarks(db, member.club.id)
                plan = make_plan(db, member, contents, self._games, self._answers, left_out)
            report = self._report(plan, is_person)
            if dry_run or report.open or not plan.stores_something:
                return report
            if import_id := store_import(self._store, member, contents, plan, before, file_name):
                return report._replace(import_id=import_id)
        return self._report(Plan(), is_person)

    def _report(self, plan: Plan, is_person: bool) -> Report:
        questions = [*self._questions, *plan.questions]
        unanswered = (each for each in questions if each.key not in self._answers)
        open_ = [each for each in unanswered if is_person or each.about]
        return Report(plan, questions, open_, self._refusal)


@contextmanager
def begin(
    store: Store, member: Member, read: Callable[[], bytes], answers: Answers
) -> Iterator[Import]:
    """Waits for the file's turn, and only then calls `read`."""
    busy = NotSaved(Message("Not saved: other files are being imported. Try again in a minute."))
    if not _queue.acquire(blocking=False):
        raise busy
    try:
        if not _running.acquire(timeout=WAIT_SECONDS):
            raise busy
        try:
            yield Import(store, member, read(), answers)
        finally:
            _running.release()
    finally:
        _queue.release()
