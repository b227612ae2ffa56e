"""The database's format, one migration per version. A released migration is never edited."""

import secrets

from sqlite_utils import Database
from sqlite_utils.migrations import Migrations

migrations = Migrations("scorekeeper")


@migrations(name="format_1")
def clubs_and_their_games(db: Database) -> None:
    # Plain DDL, because Table.create() offers no WITHOUT ROWID, AUTOINCREMENT or CHECK.
    schema = """
        CREATE TABLE install (secret TEXT NOT NULL) STRICT;

        CREATE TABLE clubs (
            id TEXT PRIMARY KEY,
            name TEXT,
            timezone TEXT NOT NULL,
            key TEXT NOT NULL UNIQUE,
            owner_key TEXT NOT NULL UNIQUE,
            created_at TEXT NOT NULL,
            seating_since TEXT
        ) STRICT;

        CREATE TABLE players (
            id TEXT PRIMARY KEY,
            club_id TEXT NOT NULL REFERENCES clubs ON DELETE CASCADE,
            name TEXT NOT NULL,
            name_key TEXT NOT NULL,
            retired INTEGER NOT NULL DEFAULT 0,
            arrived_at TEXT,
            UNIQUE (club_id, name_key)
        ) STRICT;

        CREATE TABLE phones (
            club_id TEXT NOT NULL REFERENCES clubs ON DELETE CASCADE,
            number INTEGER NOT NULL,
            browser TEXT,
            role TEXT NOT NULL CHECK (role IN ('owner', 'member', 'tv')),
            player_id TEXT REFERENCES players ON DELETE SET NULL,
            seen_at TEXT NOT NULL,
            PRIMARY KEY (club_id, number),
            UNIQUE (browser, club_id)
        ) STRICT;
        CREATE INDEX phones_by_player ON phones (player_id);

        CREATE TABLE codes (
            code TEXT PRIMARY KEY,
            club_id TEXT NOT NULL REFERENCES clubs ON DELETE CASCADE,
            expires_at TEXT NOT NULL
        ) STRICT;

        CREATE TABLE games (
            serial INTEGER PRIMARY KEY AUTOINCREMENT,
            id TEXT NOT NULL UNIQUE,
            club_id TEXT NOT NULL REFERENCES clubs ON DELETE CASCADE,
            played_at TEXT NOT NULL,
            status TEXT NOT NULL,
            next_id TEXT REFERENCES games (id) ON DELETE SET NULL,
            request_key TEXT,
            origin TEXT,
            UNIQUE (club_id, request_key)
        ) STRICT;
        CREATE INDEX games_by_date ON games (club_id, played_at, serial);
        CREATE INDEX games_dealt_here ON games (club_id, played_at, serial) WHERE origin IS NULL;
        CREATE INDEX games_by_next ON games (next_id);

        CREATE TABLE seats (
            game_id TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
            seat INTEGER NOT NULL,
            player_id TEXT NOT NULL REFERENCES players,
            -- Copied from the game, so that one player's games are indexed in the order played.
            game_played_at TEXT NOT NULL,
            game_serial INTEGER NOT NULL,
            PRIMARY KEY (game_id, seat)
        ) STRICT, WITHOUT ROWID;
        CREATE UNIQUE INDEX seats_by_player ON seats (player_id, game_played_at, game_serial);

        CREATE TABLE journal (
            game_id TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
            version INTEGER NOT NULL,
            at TEXT NOT NULL,
            player_id TEXT,
            phone INTEGER,
            entries TEXT NOT NULL,
            PRIMARY KEY (game_id, version)
        ) STRICT, WITHOUT ROWID;

        CREATE TABLE results (
            game_id TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
            seat INTEGER NOT NULL,
            place INTEGER NOT NULL,
            total INTEGER NOT NULL,
            best_hand INTEGER NOT NULL,
            "escape" INTEGER,
            comeback INTEGER,
            PRIMARY KEY (game_id, seat)
        ) STRICT, WITHOUT ROWID;

        CREATE TABLE news (
            serial INTEGER PRIMARY KEY AUTOINCREMENT,
            topic TEXT NOT NULL
        ) STRICT
    """
    for statement in schema.split(";"):
        db.execute(statement)
    # It signs the cookies. Kept here, so that phones are still known after a restore.
    db.table("install").insert({"secret": secrets.token_hex(32)})
