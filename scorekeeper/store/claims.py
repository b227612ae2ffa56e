"""Which player a guest has turned out to be. The guest is kept, so that it can be undone."""

import json
from collections.abc import Sequence

from scorekeeper.store.database import Reader, Writer


def holders(db: Reader, guest_ids: Sequence[str]) -> dict[str, str]:
    """The player's id for each of these guests that is claimed."""
    sql = (
        "SELECT guest_id, player_id FROM claims WHERE guest_id IN (SELECT value FROM json_each(?))"
    )
    return dict(db.execute(sql, [json.dumps(guest_ids)]))


def add(db: Writer, guest_id: str, player_id: str) -> None:
    db.table("claims").insert({"guest_id": guest_id, "player_id": player_id})


def delete(db: Writer, guest_id: str) -> None:
    db.execute("DELETE FROM claims WHERE guest_id = ?", [guest_id])
