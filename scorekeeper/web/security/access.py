"""Who is asking. Every route that touches a club gets its member from here, or ends here."""

import re

from flask import request, session

from scorekeeper.message import Message
from scorekeeper.refusals import Forbidden, NotFound, Refusal
from scorekeeper.services.club import membership, watching
from scorekeeper.services.club.membership import Member
from scorekeeper.store.clubs import Club
from scorekeeper.store.keys import new_key
from scorekeeper.store.phones import Role
from scorekeeper.web.site import store

PURPOSE_HEADERS = ("Sec-Purpose", "Purpose", "X-Purpose", "X-Moz")
# A cookie holds 4 KB.
MOST_CLUBS_WATCHED = 20


class Unauthorized(Refusal):
    code = "unauthorized"


class Outsider(NotFound):
    """The browser is not in the club, if there is such a club. Its page offers the way in."""


class WatchEnded(NotFound):
    """The invite has changed, or the club is gone, or there never was such a link."""

    def __init__(self) -> None:
        super().__init__(Message("Ask someone in the club for a new link."))


def bearer() -> Member:
    """The holder of the key in the Authorization header. The API never reads a cookie."""
    scheme, _, key = request.headers.get("Authorization", "").partition(" ")
    found = membership.with_key(store(), key.strip()) if scheme.lower() == "bearer" else None
    if not found:
        raise Unauthorized(Message("Send the club’s key in the header Authorization: Bearer."))
    return found


def memberships() -> list[Member]:
    """This browser in each of its clubs, the one that Home shows first."""
    _take_up_invite()
    browser = session.get("browser")
    found = membership.of_browser(store(), browser) if browser else []
    return sorted(found, key=lambda member: member.club.id != session.get("club"))


def browser() -> str:
    """The name of a browser that is posting a form.

    A new one is named after what its cookie holds, as a second tap can overtake the first's answer.
    """
    return str(session.setdefault("browser", session["csrf_token"]))


def is_outside(club_id: str) -> bool:
    return all(found.club.id != club_id for found in memberships())


def viewer(club_id: str | None) -> Member:
    """This browser in that club, even if it is only a TV."""
    for found in memberships():
        if found.club.id == club_id:
            return found
    if _watcher(club_id):
        raise Outsider(
            Message("Scan the table’s QR code to play. The watch link only lets you look.")
        )
    if club_id in _watch_passes():
        raise WatchEnded
    # The same answer whether or not it exists, so that an outsider learns nothing.
    raise Outsider(Message("Scan the table’s QR code to join. This phone is not in that club."))


def member(club_id: str | None) -> Member:
    """This browser in that club, with the right to play."""
    found = viewer(club_id)
    if not found.can_play:
        raise Forbidden(Message("This screen can only watch. Scan the QR code to play."))
    return found


def viewer_or_watcher(club_id: str | None) -> Member:
    """Whoever may see the live night."""
    watcher = _watcher(club_id)
    return watcher if watcher and is_outside(watcher.club.id) else viewer(club_id)


def member_or_watcher(club_id: str | None) -> Member:
    """Whoever may read the history."""
    watcher = _watcher(club_id)
    return watcher if watcher and not _plays_in(watcher.club) else member(club_id)


def member_at(game_id: str) -> Member:
    """This browser in the club that the game belongs to, with the right to play."""
    return member(_club_of(game_id))


def member_or_watcher_at(game_id: str) -> Member:
    return member_or_watcher(_club_of(game_id))


def _club_of(game_id: str) -> str:
    """Refuses a game outside this browser's clubs in the same words whether or not it exists."""
    club_id = membership.club_of_game(store(), game_id)
    known = [*memberships(), *filter(None, map(_watcher, _watch_passes()))]
    if club_id and any(each.club.id == club_id for each in known):
        return club_id
    if any(membership.has_deleted(store(), each, game_id) for each in known):
        raise NotFound(Message("This game was deleted."))
    if _watch_passes() and not known:
        raise WatchEnded
    raise Outsider(Message("Scan the table’s QR code to see this game."))


def owner(club_id: str) -> Member:
    """This browser in that club, as its owner."""
    found = member(club_id)
    found.must_own()
    return found


def let_in(club: Club, role: Role) -> Member:
    """Looking at another club's invite leaves Home as it is, until the phone joins."""
    admitted = membership.admit(store(), session.setdefault("browser", new_key()), club, role)
    if role is Role.OWNER or session.get("club", club.id) == club.id:
        remember(admitted)
    if admitted.can_play and club.id in _watch_passes():
        # Or the phone would go on watching once it has left or been removed.
        session["watching"] = _passes_except(club)
    return admitted


def let_watch(club: Club) -> None:
    """Only the cookie remembers a watcher, so a crowd or a link preview stores nothing."""
    if not _plays_in(club):
        passes = [*_passes_except(club), [club.id, watching.watch_pass(club)]]
        session["watching"] = passes[-MOST_CLUBS_WATCHED:]
        session.permanent = True


def _plays_in(club: Club) -> bool:
    return any(each.club.id == club.id and each.can_play for each in memberships())


def _watch_passes() -> dict[str, str]:
    """By the club's id, the oldest first. Some may have ended."""
    return dict(session.get("watching", []))


def _passes_except(club: Club) -> list[list[str]]:
    return [[club_id, held] for club_id, held in _watch_passes().items() if club_id != club.id]


def _watcher(club_id: str | None) -> Member | None:
    held = _watch_passes().get(club_id or "")
    return watching.watcher(store(), club_id, held) if club_id and held else None


def invite_in(invited: Member, key: str) -> None:
    """Lets the browser in once it is seen to keep a cookie, which a link preview does not."""
    if "browser" in session or "csrf_token" in session:
        _take_up_invite()
        let_in(invited.club, invited.role)
    else:
        # Named now, so that two requests that bring this cookie back make one phone.
        session.update(invite=[key, new_key()])
        session.permanent = True


def _take_up_invite() -> None:
    if "invite" in session:
        key, browser = session.pop("invite")
        session.setdefault("browser", browser)
        if invited := membership.with_key(store(), key):
            let_in(invited.club, invited.role)


def is_only_a_look() -> bool:
    """Whether a link is being fetched ahead of anyone's opening it."""
    purposes = (request.headers.get(name, "") for name in PURPOSE_HEADERS)
    return request.method == "HEAD" or any(re.search("prefetch|preview", p) for p in purposes)


def remember(used: Member) -> None:
    """Makes this the browser's club on the home page, and renews its cookie."""
    session["club"] = used.club.id
    session.permanent = True
