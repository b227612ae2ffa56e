"""Making a club, getting into one, and knowing who is asking."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from scorekeeper.message import Message, quoted
from scorekeeper.names import new_name
from scorekeeper.refusals import Forbidden, Invalid, NotFound
from scorekeeper.services import clock
from scorekeeper.services.ids import new_code, new_id
from scorekeeper.store import clubs, deleted_games, games, limits, phones
from scorekeeper.store.clubs import Club
from scorekeeper.store.database import Store, Writer
from scorekeeper.store.keys import KEY_STEM, new_key
from scorekeeper.store.phones import Phone, Role

CODE_MINUTES = 15
CODE_MINUTES_PROMISED = 10
# Leaves room for a clock that is put back a little.
CODE_MINUTES_AT_MOST = 30
# What a code's letters are taken for on a Russian keyboard.
_LOOK_ALIKES = str.maketrans("АСЕНКМРТХУЗ", "ACEHKMPTXY3")


class Member(NamedTuple):
    """Someone let into a club: a phone, or with no `phone` a program or a watcher."""

    club: Club
    role: Role
    phone: Phone | None = None

    @property
    def player_id(self) -> str | None:
        return self.phone.player_id if self.phone else None

    @property
    def is_watcher(self) -> bool:
        return self.role is Role.WATCHER

    @property
    def can_play(self) -> bool:
        return self.role in (Role.OWNER, Role.MEMBER)

    def once_had(self, key: str) -> bool:
        """Whether that is a former key of this club, going by how it starts."""
        return key[:KEY_STEM] in (self.club.key[:KEY_STEM], self.club.owner_key[:KEY_STEM])

    def must_own(self) -> None:
        if self.role is not Role.OWNER:
            raise Forbidden(Message("Only the club’s owner can do that."))


@contextmanager
def as_owner(store: Store, member: Member) -> Iterator[Writer]:
    """A write for the owner, who must still be one: two hand-overs can cross."""
    member.must_own()
    with store.write() as db:
        if member.phone:
            roles = {phone.number: phone.role for phone in phones.of_club(db, member.club.id)}
            owns = roles.get(member.phone.number) is Role.OWNER
        else:
            owns = clubs.by_key(db, member.club.owner_key) is not None
        member._replace(role=Role.OWNER if owns else Role.MEMBER).must_own()
        yield db


def check_timezone(timezone: str) -> str:
    if timezone not in clock.timezones():
        raise Invalid(
            Message("“%(typed)s” is not a time zone such as Europe/Paris.", typed=quoted(timezone))
        )
    return timezone


def make_club(store: Store, name: str | None = None, timezone: str | None = None) -> Club:
    club = Club(
        id=new_id(),
        name=new_name(name) if name else None,
        timezone=check_timezone(timezone) if timezone else "UTC",
        key=new_key(),
        owner_key=new_key(),
        created_at=clock.now(),
    )
    with store.write() as db:
        limits.check_room(store)
        clubs.add(db, club)
    return club


def with_key(store: Store, key: str) -> Member | None:
    with store.read() as db:
        club = clubs.by_key(db, key)
    return Member(club, Role.OWNER if key == club.owner_key else Role.MEMBER) if club else None


def with_code(store: Store, typed: str) -> Club | None:
    code = "".join(filter(str.isalnum, typed.upper())).translate(_LOOK_ALIKES)
    with store.read() as db:
        return clubs.by_code(db, code, clock.now(), clock.now(CODE_MINUTES_AT_MOST))


def of_browser(store: Store, browser: str) -> list[Member]:
    """The browser in each of its clubs, the one used last first."""
    with store.read() as db:
        return [Member(club, phone.role, phone) for club, phone in phones.of_browser(db, browser)]


def any_game_played(store: Store) -> bool:
    """In any club of this server."""
    with store.read() as db:
        return games.exist(db)


def every_club(store: Store) -> list[Club]:
    with store.read() as db:
        return clubs.every(db)


def club_of_game(store: Store, game_id: str) -> str | None:
    with store.read() as db:
        return games.club_of(db, game_id)


def has_deleted(store: Store, member: Member, game_id: str) -> bool:
    with store.read() as db:
        return deleted_games.has(db, member.club.id, game_id)


def admit(store: Store, browser: str, club: Club, role: Role) -> Member:
    """Lets the browser in. A lesser invite never takes away a role that it has."""
    with store.write() as db:
        # The key may have been changed since it was looked up, to shut out this very browser.
        if not clubs.by_key(db, club.owner_key if role is Role.OWNER else club.key):
            raise NotFound(
                Message("That invite no longer works. Scan the QR code at the table again.")
            )
        known = {each.id: phone for each, phone in phones.of_browser(db, browser)}.get(club.id)
        if known:
            phone = known._replace(role=min(role, known.role, key=list(Role).index))
            phones.update(db, club.id, phone.number, role=phone.role)
        else:
            phone = phones.add(db, club.id, browser, role, clock.now())
    return Member(club, phone.role, phone)


def short_code(store: Store, member: Member) -> str:
    """A code for a TV or a phone that cannot scan, good for `CODE_MINUTES_PROMISED` at least."""
    with store.write() as db:
        until, horizon = clock.now(CODE_MINUTES_PROMISED), clock.now(CODE_MINUTES_AT_MOST)
        code = clubs.code_lasting(db, member.club.id, until, horizon)
        while not code:
            drawn = new_code()
            if clubs.add_code(db, member.club.id, drawn, clock.now(), clock.now(CODE_MINUTES)):
                code = drawn
        return code
