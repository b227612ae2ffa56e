"""A browser's own new club."""

from scorekeeper.services import clock
from scorekeeper.services.ids import id_from
from scorekeeper.store import clubs, limits, phones
from scorekeeper.store.clubs import Club
from scorekeeper.store.database import Store
from scorekeeper.store.keys import new_key
from scorekeeper.store.phones import Role


def found_club(store: Store, browser: str, request_key: str, timezone: str) -> str:
    """The id of a club that the browser owns. An unknown time zone counts as UTC.

    The same key again makes no second club, and gives the browser no right that it has lost.
    """
    club_id = id_from(browser, request_key)
    zone = timezone if timezone in clock.timezones() else "UTC"
    with store.write() as db:
        if not clubs.exists(db, club_id):
            limits.check_room(store)
            clubs.add(db, Club(club_id, None, zone, new_key(), new_key(), clock.now()))
            phones.add(db, club_id, browser, Role.OWNER, clock.now())
    return club_id
