"""Making a club, and its watch link."""

from typing_extensions import TypedDict

from scorekeeper.services.club import membership
from scorekeeper.services.club.membership import Member
from scorekeeper.web.api.routing import Body, Operation
from scorekeeper.web.invite import api_origin, join_link, watch_link
from scorekeeper.web.security import new_clubs
from scorekeeper.web.site import store


class NewClub(Body):
    name: str | None = None
    timezone: str | None = None


class ClubKeys(TypedDict):
    id: str
    key: str
    owner_key: str
    join_url: str


class WatchLink(TypedDict):
    url: str


@Operation("POST", "/clubs", {201: ClubKeys}, body=NewClub, needs_key=False)
def make_club(body: NewClub) -> ClubKeys:
    """Makes a club. `timezone` is a name such as Europe/Paris, and UTC when left out."""
    with new_clubs.permit():
        club = membership.make_club(store(), body.name, body.timezone)
    link = join_link(api_origin(), club.key)
    return ClubKeys(id=club.id, key=club.key, owner_key=club.owner_key, join_url=link)


@Operation("POST", "/watch-link", {200: WatchLink})
def get_watch_link(member: Member) -> WatchLink:
    """A link to the live night and the history, read-only. It lasts until the invite changes."""
    return WatchLink(url=watch_link(api_origin(), member.club))
