"""Stores what an import has decided on, in one transaction."""

from scorekeeper.services import clock
from scorekeeper.services.club.membership import Member
from scorekeeper.services.ids import new_id
from scorekeeper.services.imports.incoming import Contents
from scorekeeper.services.imports.night_settings import adopt_nights
from scorekeeper.services.imports.reports import Report
from scorekeeper.store import clubs, game_rows, games, import_export, imports, players
from scorekeeper.store.database import Store, Writer
from scorekeeper.store.phones import Role


def store_import(
    store: Store, member: Member, contents: Contents, report: Report, landmarks: list[object]
) -> str | None:
    """The import's id. None, with nothing stored, if the club has changed since `landmarks`."""
    club_id, plan = member.club.id, report.plan
    replaced = [pair.stored for pair in plan.updated]
    new_ids = [player.id for player in report.new_players]
    record = imports.Record(new_id(), clock.now(), len(plan.added), len(replaced), new_ids, None)
    with store.write() as db:
        if (
            import_export.landmarks(db, club_id) != landmarks
            or not import_export.unchanged(db, replaced)
            # A phone may have sent one of the file's games in the meantime.
            or import_export.any_requested(db, club_id, (game.rows.origin for game in plan.added))
        ):
            return None
        imports.add(db, club_id, record)
        for player in report.new_players:
            players.add_imported(db, club_id, player)
        game_rows.add(db, club_id, [game.rows for game in plan.added], report.player_id)
        imports.note_added(db, record.id, (game.rows.id for game in plan.added))
        import_export.link_rematches(db, plan.rematches)
        _adopt_name(db, member, contents, record)
        _replace_games(db, club_id, record, report)
        adopt_nights(db, member, contents.nights)
        db.announce(club_id)
    return record.id


def _replace_games(db: Writer, club_id: str, record: imports.Record, report: Report) -> None:
    updated = report.plan.updated
    if not updated:
        return
    game_rows.replace(db, club_id, [pair.replacement() for pair in updated], report.player_id)
    imports.note_replaced(db, record.id, [pair.stored for pair in updated])
    # A name that was only a slip leaves the roster with its last game.
    seated_before = {each for pair in updated for each in pair.stored.players}
    imports.drop_unused(db, club_id, list(seated_before))


def _adopt_name(db: Writer, member: Member, contents: Contents, record: imports.Record) -> None:
    """An owner's unused club takes an archive's name and time zone."""
    club = member.club
    untouched = not club.name and not games.last_played(db, club.id)
    if contents.club and untouched and member.role is Role.OWNER:
        name, timezone = contents.club["name"], contents.club["timezone"]
        clubs.update(db, club.id, name=name, timezone=timezone)
        renaming = {"before": [club.name, club.timezone], "after": [name, timezone]}
        imports.note_renaming(db, record.id, renaming)
