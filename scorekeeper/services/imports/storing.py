"""Stores what an import has decided on, in one transaction."""

from collections.abc import Sequence

from scorekeeper.services import clock
from scorekeeper.services.club.membership import Member
from scorekeeper.services.ids import new_id
from scorekeeper.services.imports.comparing import name_mark
from scorekeeper.services.imports.incoming import Contents
from scorekeeper.services.imports.night_settings import adopt_nights
from scorekeeper.services.imports.plan import Fate, Item, Plan
from scorekeeper.store import clubs, game_rows, import_export, imports, limits, players
from scorekeeper.store.database import Store
from scorekeeper.store.game_rows import Packed

# What a game takes in the database, for each character of its journal, with the indexes.
BYTES_A_CHARACTER = 3
LONGEST_FILE_NAME = 100


def store_import(
    store: Store,
    member: Member,
    contents: Contents,
    plan: Plan,
    landmarks: list[object],
    file_name: str | None,
) -> str | None:
    """The import's id. None, with nothing stored, if the club has changed since `landmarks`."""
    club, new_ids = member.club, [player.id for player in plan.new_players]
    added = sorted((item.game.rows for item in plan.having(Fate.ADDED)), key=lambda g: g.played_at)
    updated = [item.replacement for item in plan.having(Fate.UPDATED) if item.replacement]
    stored = [_stored(item) for item in plan.items if item.fate in (Fate.ADDED, Fate.UPDATED)]
    written = (*added, *(game for each in updated for game in (each.before, each.after)))
    characters = sum(len(line[-1]) for game in written for line in game.journal)
    limits.check_room(store, BYTES_A_CHARACTER * characters)
    record = imports.Record(
        new_id(),
        clock.now(),
        new_ids,
        file_name and file_name[-LONGEST_FILE_NAME:],
        member.player_id,
        member.phone.number if member.phone else None,
    )
    with store.write() as db:
        if (
            import_export.landmarks(db, club.id) != landmarks
            or not import_export.unchanged(db, [each.before for each in updated])
            # A phone may have sent one of the file's games in the meantime.
            or import_export.any_requested(db, club.id, (game.origin for game in added))
        ):
            return None
        players.add_imported(db, club.id, plan.new_players)
        game_rows.add(db, club.id, added, plan.player_id)
        game_rows.replace(db, club.id, [each.after for each in updated], plan.player_id)
        import_export.link_rematches(db, _rematches(plan.items))
        if contents.club and plan.takes_name:
            name, timezone = contents.club["name"], contents.club["timezone"]
            clubs.update(db, club.id, name=name, timezone=timezone)
            renaming = {"before": [club.name, club.timezone], "after": [name, timezone]}
            record = record._replace(club=renaming)
        record = record._replace(nights=adopt_nights(db, member, contents.nights))
        imports.add(db, club.id, record, stored)
        if updated:
            # A name that was only a slip leaves the roster with its last game.
            seated_before = {player_id for each in updated for player_id in each.before.players}
            imports.drop_unused(db, club.id, list(seated_before))
        db.announce(club.id)
    return record.id


def _stored(item: Item) -> tuple[str, imports.Imprint, Packed | None]:
    before, after, keys = None, item.game.rows, item.game.rows.players
    if item.replacement and item.fate is Fate.UPDATED:
        before, after, keys = item.replacement
    marks = [name_mark(after.id, key) for key in keys]
    return after.id, imports.Imprint(len(after.journal), item.game.exported, marks), before


def _rematches(items: Sequence[Item]) -> dict[str, str]:
    """By the id of a game, the added one that followed it."""
    added = {item.game.label: item.game.rows.id for item in items if item.fate is Fate.ADDED}
    ids = ((added.get(item.game.label) or item.stored_id, item.game.rematch) for item in items)
    return {game_id: added[rematch] for game_id, rematch in ids if game_id and rematch in added}
