"""What belongs to this install as a whole, and to no club."""

from scorekeeper.store.database import Store


def cookie_secret(store: Store) -> str:
    """It is kept in the database, so that phones are still known after a restore."""
    with store.read() as db:
        return str(db.execute("SELECT secret FROM install").fetchone()[0])
