"""Stores what an import has decided on: out of sight in batches, and then all at once."""

from scorekeeper.services import clock
from scorekeeper.services.ids import new_id
from scorekeeper.services.membership import Member
from scorekeeper.services.transfer.nights import adopt_nights
from scorekeeper.services.transfer.reading import Contents, Incoming
from scorekeeper.services.transfer.reports import Report
from scorekeeper.store import clubs, game_rows, games, imports, players, transfer
from scorekeeper.store.database import Reader, Store, Writer
from scorekeeper.store.phones import Role
from scorekeeper.store.players import Player
from scorekeeper.store.staging import Stage, rows_of_game, stage_for

# A row that is written by a statement of its own takes about as long as this many in a batch.
ROW_ALONE = 4


def store_import(
    store: Store, member: Member, contents: Contents, report: Report, landmarks: list[object]
) -> str | None:
    """The import's id. None, with nothing stored, if the club has changed since `landmarks`."""
    club_id, plan = member.club.id, report.plan
    replaced = [pair.stored for pair in plan.updated]

    def still_holds(db: Reader) -> bool:
        return transfer.landmarks(db, club_id) == landmarks and transfer.unchanged(db, replaced)

    new_ids = [player.id for player in report.new_players]
    record = imports.Record(new_id(), clock.now(), len(plan.added), len(replaced), new_ids, None)
    with stage_for(store, club_id) as stage:
        # Another process may have imported the same games while this one waited.
        with store.read() as db:
            if not still_holds(db):
                return None
        _stage(stage, record, report)
        with store.write() as db:
            stage.keep(db)
            if not still_holds(db):
                return None
            stage.show(db)
            _adopt_name(db, member, contents, record)
            _change_stored_games(db, stage, club_id, record, report)
            adopt_nights(db, member, contents.nights)
            db.announce(club_id)
    return record.id


def _stage(stage: Stage, record: imports.Record, report: Report) -> None:
    added = report.plan.added

    def add_record(db: Writer, _: object) -> None:
        imports.add(db, stage.id, record)

    def add_players(db: Writer, batch: list[Player]) -> None:
        for player in batch:
            players.add_imported(db, stage.id, player)

    def add_games(db: Writer, batch: list[Incoming]) -> None:
        game_rows.add(db, stage.id, [game.rows for game in batch], report.player_id)
        imports.note_added(db, record.id, [game.rows.id for game in batch])

    def link(db: Writer, batch: list[tuple[str, str]]) -> None:
        transfer.link_rematches(db, dict(batch))

    stage.fill([record], lambda _: 1, add_record)
    stage.fill(report.new_players, lambda _: ROW_ALONE, add_players)
    stage.fill(added, lambda game: rows_of_game(len(game.rows.journal)), add_games)
    stage.fill(report.plan.rematches_of_added.items(), lambda _: 1, link)


def _change_stored_games(
    db: Writer, stage: Stage, club_id: str, record: imports.Record, report: Report
) -> None:
    updated = report.plan.updated
    transfer.link_rematches(db, report.plan.rematches_of_stored)
    if not updated:
        return
    game_rows.replace(db, [pair.replacement() for pair in updated], report.player_id)
    imports.note_replaced(db, record.id, [pair.stored for pair in updated])
    # A name that was only a slip leaves the roster with its last game.
    seated_before = {each for pair in updated for each in pair.stored.players}
    imports.drop_unused(db, club_id, list(seated_before), stage.id)


def _adopt_name(db: Writer, member: Member, contents: Contents, record: imports.Record) -> None:
    """An owner's unused club takes an archive's name and time zone."""
    club = member.club
    untouched = not club.name and not games.last_played(db, club.id)
    if contents.club and untouched and member.role is Role.OWNER:
        name, timezone = contents.club["name"], contents.club["timezone"]
        clubs.update(db, club.id, name=name, timezone=timezone)
        renaming = {"before": [club.name, club.timezone], "after": [name, timezone]}
        imports.note_renaming(db, record.id, renaming)
