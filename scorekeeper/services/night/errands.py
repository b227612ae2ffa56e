"""What a phone says that is no move in a game: of the night, a guest or a face, or who has gone.

A phone sends it again when no answer comes, so a copy can arrive after it was taken back.
"""

from abc import abstractmethod
from datetime import date

from pydantic import BaseModel, Field

from scorekeeper.game.faces import Face
from scorekeeper.game.rules import TARGETS
from scorekeeper.message import Message
from scorekeeper.refusals import Invalid
from scorekeeper.services.club.membership import Member
from scorekeeper.services.club.roster import check_face, find_player
from scorekeeper.services.night import attendance, claims, race
from scorekeeper.store import errands, nights, players
from scorekeeper.store.database import Store, Writer

LONGEST_UNSENT_DAYS = 3650


class Errand(BaseModel):
    """It is of one night, and its copies have the same `key`."""

    date: date
    key: str = Field(min_length=1, max_length=64)

    @abstractmethod
    def run(self, db: Writer, member: Member) -> None: ...


class Word(Errand):
    """What is left out stays as it is."""

    target: int | None = Field(None, ge=min(TARGETS), le=max(TARGETS))
    word: bool | None = None

    def run(self, db: Writer, member: Member) -> None:
        if "target" in self.model_fields_set:
            nights.set_target(db, member.club.id, self.date, self.target)
        if "word" in self.model_fields_set:
            nights.set_word(db, member.club.id, self.date, self.word)


class Claim(Errand):
    """Without `mine`, it takes this phone's claim back."""

    guest: str
    mine: bool

    def run(self, db: Writer, member: Member) -> None:
        claims.take_claim(db, member, self.guest, self.mine)
        nights.advance(db, member.club.id, self.date)


class Presence(Errand):
    player: str
    here: bool

    def run(self, db: Writer, member: Member) -> None:
        player = find_player(db, member.club, self.player)
        # Who went home last week says nothing of who is here now.
        if self.date == race.tonight(member):
            attendance.set_here(db, member.club, player, self.here)
            nights.advance(db, member.club.id, self.date)


class NewFace(Errand):
    player: str
    creature: str
    colour: int

    def run(self, db: Writer, member: Member) -> None:
        face = check_face(Face(self.creature, self.colour))
        players.set_face(db, member.club.id, find_player(db, member.club, self.player).id, face)


def take(store: Store, member: Member, errand: Errand) -> int:
    """The first version of the night that had the errand in it."""
    club_id, night = member.club.id, errand.date
    if not 0 <= (race.tonight(member) - night).days <= LONGEST_UNSENT_DAYS:
        raise Invalid(Message("This phone’s date is not the server’s."))
    with store.write() as db:
        version = errands.version_after(db, club_id, night, errand.key)
        if version is None:
            errand.run(db, member)
            version = nights.word(db, club_id, night).version
            errands.add(db, club_id, night, errand.key, version)
        return version
