"""A club with games, and one browser of every kind that can knock at its door."""

import sqlite3
from contextlib import closing

from scorekeeper.services import clock
from scorekeeper.services.club import membership
from scorekeeper.services.club.membership import Member
from scorekeeper.services.club.watching import watch_key
from scorekeeper.services.ids import new_id
from scorekeeper.store import clubs, imports
from scorekeeper.store.phones import Role
from tests.clients import Club, InProcess, Phone
from tests.table import G

NAMES = ["Annabelle", "Bartholomew", "Cyprian", "Deirdre", "Robertson"]
TIE = "2S 3S 4S | 3H 5H 6H | 9D 10D JD | 8C 9C KC"
PHONES = {"owner": 1, "member": 2, "spare": 3, "tv": 4, "removed": 5}


class Cast:
    """The first four names played `finished` and `tied`; the fifth sat only in `running`.

    `member` and `spare` are two phones of the second name. `removed` knows `old_key`.
    `stranger` has no club, and `rival` owns `other_club`. `watcher` has opened the watch link, and
    `ex_watcher` the one from before the invite changed.
    """

    def __init__(self, app, names=NAMES, club_name="Friday Fins"):
        self.app, self.store = app, app.extensions["site"].store
        self.club = club = Club(InProcess(app), name=club_name)
        self.url = f"/clubs/{club.id}"
        self.finished = club.play(G, names[:4])
        self.running = club.play("2 3 4", [names[0], names[4]])
        self.tied = club.play(TIE, names[:4], ties="ask")
        self.ids = [seat["id"] for seat in (*self.finished["players"], self.running["players"][1])]

        self.import_id = new_id()
        with self.store.write() as db:
            record = imports.Record(self.import_id, clock.now(), [], "games.csv", None, 1)
            imports.add(db, club.id, record, [])

        self.owner = Phone(app, club.owner_key)
        self.member, self.spare = Phone(app, club.key), Phone(app, club.key)
        for phone in (self.member, self.spare):
            phone.post(f"{self.url}/who", {"player": self.ids[1], "answer": "yes"})
        self.tv = Phone(app)
        self.tv.post("/tv", {"code": self.code()})
        self.old_watch_key = watch_key(self.stored())
        self.ex_watcher = self.watching()
        self.removed, self.old_key = Phone(app, club.key), club.key
        self.owner.post(f"{self.url}/phones/{PHONES['removed']}/remove", {"change_invite": "on"})
        club.key = self.stored().key
        self.watch_key, self.watcher = watch_key(self.stored()), self.watching()

        self.stranger, self.other_club = Phone(app), Club(InProcess(app))
        self.rival = Phone(app, self.other_club.owner_key)

    def stored(self):
        """The club's row, with the keys that it has now."""
        with self.store.read() as db:
            return next(each for each in clubs.every(db) if each.id == self.club.id)

    def watching(self):
        """A new browser that has opened the watch link."""
        phone = Phone(self.app)
        phone.get(f"/watch/{watch_key(self.stored())}")
        return phone

    def code(self):
        return membership.short_code(self.store, Member(self.stored(), Role.OWNER))

    def sql(self, query, *values):
        with self.store.read() as db:
            return db.execute(query, values).fetchall()

    def dump(self):
        """Everything in the database, as text."""
        with closing(sqlite3.connect(self.store.path)) as db:
            return "\n".join(db.iterdump())

    def save(self):
        """A function that puts the database back as it is now."""
        db, copy = sqlite3.connect(self.store.path), sqlite3.connect(":memory:")
        db.execute("PRAGMA synchronous = OFF")
        db.backup(copy)
        restored = db.execute("PRAGMA data_version").fetchone()

        def restore():
            # Most requests write nothing, and after a copy the app must read the schema again.
            nonlocal restored
            if (version := db.execute("PRAGMA data_version").fetchone()) != restored:
                copy.backup(db)
                restored = version

        return restore
