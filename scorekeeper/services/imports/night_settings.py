"""A club's targets and endings, out to an archive and back. Its champions follow from its games."""

from collections.abc import Iterator, Sequence
from datetime import date

from scorekeeper.formats.archive.schema import ArchivedNight
from scorekeeper.services.club.membership import Member
from scorekeeper.services.night import race
from scorekeeper.store import clubs, games, imports, nights
from scorekeeper.store.database import Reader, Writer
from scorekeeper.store.imports import Setting


def archived_nights(db: Reader, member: Member) -> Iterator[ArchivedNight]:
    """Each night on which a target was set, and tonight if it has been played or ended."""
    targets = nights.targets_set(db, member.club.id)
    tonight = race.score_of(db, member, race.tonight(member))
    is_under_way = tonight.games or tonight.ended
    for night in sorted({*targets, tonight.date} if is_under_way else targets):
        archived = ArchivedNight(date=night.isoformat())
        if night in targets:
            archived["target"] = targets[night]
        if night == tonight.date and is_under_way:
            archived["ended"] = tonight.ended
        yield archived


def adopt_nights(db: Writer, member: Member, archived: Sequence[ArchivedNight]) -> list[Setting]:
    """Once the games are stored. What the club has set itself stays, and so does its own night.

    Returns what it has set, so that it can be taken back.
    """
    # The import may just have given the club the archive's time zone.
    member = member._replace(club=clubs.by_key(db, member.club.owner_key) or member.club)
    club_id, tonight = member.club.id, race.tonight(member)
    before, own = imports.night_settings(db, club_id), nights.targets_set(db, club_id)
    is_in_use = games.last_played(db, club_id) is not None
    target = nights.target(db, club_id, tonight)
    for each in archived:
        night = date.fromisoformat(each["date"])
        if "target" in each and night not in own and not (is_in_use and night >= tonight):
            nights.set_target(db, club_id, night, each["target"])
    if is_in_use and nights.target(db, club_id, tonight) != target:
        nights.set_target(db, club_id, tonight, target)
    for each in archived:
        if each["date"] == tonight.isoformat() and "ended" in each and not is_in_use:
            race.set_ended(db, member, tonight, each["ended"])
    return sorted(imports.night_settings(db, club_id) - before)
