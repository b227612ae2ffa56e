"""The database's format, one migration per version. A released migration is never edited."""

import json
import secrets
from contextlib import suppress

from sqlite_utils import Database
from sqlite_utils.migrations import Migrations

from scorekeeper.game.journal import entry_from_data
from scorekeeper.game.likeness import hands_by_seat
from scorekeeper.game.sheet import Sheet
from scorekeeper.store import card_index
from scorekeeper.store.file.night_under_way import words_under_way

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


@migrations(name="format_2")
def guests_and_leavers(db: Database) -> None:
    # SQLite cannot drop a constraint, so both tables are built anew.
    steps = """
        CREATE TABLE new_players (
            id TEXT PRIMARY KEY,
            club_id TEXT NOT NULL REFERENCES clubs ON DELETE CASCADE,
            name TEXT NOT NULL,
            name_key TEXT NOT NULL,
            retired INTEGER NOT NULL DEFAULT 0,
            arrived_at TEXT,
            -- For a guest, the date of their one night.
            guest_night TEXT,
            erased INTEGER NOT NULL DEFAULT 0
        ) STRICT;
        INSERT INTO new_players SELECT *, NULL, 0 FROM players;
        DROP TABLE players;
        ALTER TABLE new_players RENAME TO players;
        CREATE UNIQUE INDEX players_by_name ON players (club_id, name_key)
            WHERE guest_night IS NULL;
        CREATE UNIQUE INDEX players_by_night ON players (club_id, guest_night, name_key);

        CREATE TABLE new_results (
            game_id TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
            seat INTEGER NOT NULL,
            place INTEGER NOT NULL,
            total INTEGER NOT NULL,
            best_hand INTEGER,
            "escape" INTEGER,
            comeback INTEGER,
            went_home INTEGER NOT NULL DEFAULT 0,
            PRIMARY KEY (game_id, seat)
        ) STRICT, WITHOUT ROWID;
        INSERT INTO new_results SELECT *, 0 FROM results;
        DROP TABLE results;
        ALTER TABLE new_results RENAME TO results
    """
    for statement in steps.split(";"):
        db.execute(statement)


@migrations(name="format_3")
def nights_and_their_targets(db: Database) -> None:
    steps = """
        CREATE TABLE nights (
            club_id TEXT NOT NULL REFERENCES clubs ON DELETE CASCADE,
            date TEXT NOT NULL,
            -- 0 for none, and NULL for that of the night before.
            target INTEGER,
            -- The table's word, when it was given, and the serial of the newest game by then.
            ended INTEGER,
            said_at TEXT,
            said_after INTEGER,
            PRIMARY KEY (club_id, date)
        ) STRICT, WITHOUT ROWID;

        ALTER TABLE games ADD COLUMN finished_after INTEGER
    """
    for statement in steps.split(";"):
        db.execute(statement)


@migrations(name="format_4")
def imports_to_take_back(db: Database) -> None:
    steps = """
        CREATE TABLE imports (
            serial INTEGER PRIMARY KEY AUTOINCREMENT,
            id TEXT NOT NULL UNIQUE,
            club_id TEXT NOT NULL REFERENCES clubs ON DELETE CASCADE,
            at TEXT NOT NULL,
            added INTEGER NOT NULL,
            updated INTEGER NOT NULL,
            -- As JSON: the ids of the players that it added, and what else it changed in the club.
            players TEXT NOT NULL,
            club TEXT NOT NULL
        ) STRICT;
        CREATE INDEX imports_by_club ON imports (club_id, serial);

        CREATE TABLE imported_games (
            game_id TEXT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
            import_serial INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
            -- The game's rows before the import, as JSON. NULL if the import added it.
            replaced TEXT,
            PRIMARY KEY (game_id, import_serial)
        ) STRICT, WITHOUT ROWID;
        CREATE INDEX imported_games_by_import ON imported_games (import_serial);

        CREATE TABLE players_aside (
            id TEXT PRIMARY KEY,
            club_id TEXT NOT NULL REFERENCES clubs ON DELETE CASCADE,
            player TEXT NOT NULL
        ) STRICT
    """
    for statement in steps.split(";"):
        db.execute(statement)


@migrations(name="format_5")
def no_hidden_clubs(db: Database) -> None:
    # Format 4 kept half-done imports and deletions in hidden clubs, and a crash could leave one.
    hidden = "GLOB 'hidden-*'"
    # Foreign keys are off during a migration, so nothing cascades.
    for table in ("seats", "journal", "results", "imported_games"):
        db.execute(
            f"DELETE FROM {table} WHERE game_id IN (SELECT id FROM games WHERE club_id {hidden})"
        )
    db.execute(f"""
        DELETE FROM imported_games
        WHERE import_serial IN (SELECT serial FROM imports WHERE club_id {hidden})
    """)
    for table in ("games", "imports", "players"):
        db.execute(f"DELETE FROM {table} WHERE club_id {hidden}")
    db.execute(f"DELETE FROM clubs WHERE id {hidden}")


@migrations(name="format_6")
def the_tables_word_and_claims(db: Database) -> None:
    words = list(words_under_way(db))
    steps = """
        -- `ended` is 1 when the table has ended the night, and 0 when it plays on past the target.
        UPDATE nights SET ended = NULL;
        ALTER TABLE nights DROP COLUMN said_at;
        ALTER TABLE nights DROP COLUMN said_after;
        ALTER TABLE nights ADD COLUMN version INTEGER NOT NULL DEFAULT 0;

        ALTER TABLE games DROP COLUMN finished_after;
        ALTER TABLE games ADD COLUMN together INTEGER NOT NULL DEFAULT 0;
        UPDATE games SET together = 1 WHERE request_key GLOB 'tables *';

        ALTER TABLE clubs DROP COLUMN seating_since;
        CREATE INDEX players_by_arrival ON players (club_id, arrived_at);
        CREATE INDEX regulars_by_arrival ON players (club_id, retired, arrived_at)
            WHERE guest_night IS NULL AND NOT erased;

        CREATE TABLE claims (
            guest_id TEXT PRIMARY KEY REFERENCES players ON DELETE CASCADE,
            player_id TEXT NOT NULL REFERENCES players ON DELETE CASCADE
        ) STRICT, WITHOUT ROWID;
        CREATE INDEX claims_by_player ON claims (player_id)
    """
    for statement in steps.split(";"):
        db.execute(statement)
    sql = """
        INSERT INTO nights (club_id, date, ended) VALUES (?, ?, ?)
        ON CONFLICT (club_id, date) DO UPDATE SET ended = excluded.ended
    """
    for word in words:
        db.execute(sql, word)


@migrations(name="format_7")
def errands_taken(db: Database) -> None:
    db.execute("""
        CREATE TABLE errands (
            serial INTEGER PRIMARY KEY,
            club_id TEXT NOT NULL REFERENCES clubs ON DELETE CASCADE,
            date TEXT NOT NULL,
            key TEXT NOT NULL,
            version INTEGER NOT NULL,
            UNIQUE (club_id, date, key)
        ) STRICT
    """)


@migrations(name="format_8")
def games_known_by_their_cards(db: Database) -> None:
    steps = """
        ALTER TABLE games ADD COLUMN undated INTEGER NOT NULL DEFAULT 0;
        CREATE INDEX games_by_origin ON games (club_id, origin) WHERE origin NOT NULL;

        CREATE TABLE game_hands (
            serial INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
            hands TEXT NOT NULL
        ) STRICT;
        CREATE TABLE card_keys (
            key INTEGER NOT NULL,
            serial INTEGER NOT NULL REFERENCES game_hands ON DELETE CASCADE,
            PRIMARY KEY (key, serial)
        ) STRICT, WITHOUT ROWID;
        CREATE INDEX card_keys_by_game ON card_keys (serial);

        ALTER TABLE imports ADD COLUMN file_name TEXT;
        ALTER TABLE imports ADD COLUMN player_id TEXT REFERENCES players ON DELETE SET NULL;
        ALTER TABLE imports ADD COLUMN phone INTEGER;
        ALTER TABLE imports ADD COLUMN nights TEXT NOT NULL DEFAULT '[]';
        CREATE INDEX imports_by_player ON imports (player_id);

        ALTER TABLE imported_games ADD COLUMN version INTEGER NOT NULL DEFAULT 1;
        ALTER TABLE imported_games ADD COLUMN exported INTEGER NOT NULL DEFAULT 0;
        ALTER TABLE imported_games ADD COLUMN names TEXT;
        -- A sheet's lines all bear the time of the game, which may be later than the import.
        UPDATE imported_games SET version = (
            SELECT coalesce(max(line.version), 1)
            FROM journal AS line JOIN journal AS first USING (game_id), imports
            WHERE game_id = imported_games.game_id AND first.version = 1
            AND serial = import_serial AND (line.at <= imports.at OR line.at = first.at)
        )
    """
    for statement in steps.split(";"):
        db.execute(statement)
    sql = """
        SELECT serial, id, club_id, (SELECT count(*) FROM seats WHERE game_id = id)
        FROM games WHERE status = 'finished'
    """
    for serial, game_id, club_id, seats in db.execute(sql).fetchall():
        sql = "SELECT entries FROM journal WHERE game_id = ? ORDER BY version"
        lines = db.execute(sql, [game_id]).fetchall()
        # One damaged log must not keep the server from starting. `check` names it.
        with suppress(LookupError, TypeError, ValueError):
            changes = (map(entry_from_data, json.loads(entries)) for (entries,) in lines)
            hands = hands_by_seat(Sheet.read([""] * seats, changes))
            card_index.add(db, club_id, [(serial, hands)])


@migrations(name="format_9")
def deleted_on_purpose(db: Database) -> None:
    db.execute("""
        CREATE TABLE deleted_games (
            club_id TEXT NOT NULL REFERENCES clubs ON DELETE CASCADE,
            id TEXT NOT NULL,
            PRIMARY KEY (club_id, id)
        ) STRICT, WITHOUT ROWID
    """)
    db.execute("CREATE TABLE deleted_clubs (id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID")


@migrations(name="format_10")
def faces(db: Database) -> None:
    """Those who played last come first, so that a club's usual players all differ."""
    db.execute("ALTER TABLE players ADD COLUMN creature TEXT NOT NULL DEFAULT '🐙'")
    db.execute("ALTER TABLE players ADD COLUMN colour INTEGER NOT NULL DEFAULT 1")
    db.execute("""
        UPDATE players
        SET creature = substr('🐙🐢🦀🐡🐬🐳🐠🦑🐧🦐🐚🐟', turn % 12 + 1, 1), colour = turn % 8 + 1
        FROM (
            SELECT id AS whose, row_number() OVER (
                PARTITION BY club_id, guest_night ORDER BY retired,
                (SELECT max(game_played_at) FROM seats WHERE player_id = id) DESC, name_key
            ) - 1 + iif(guest_night IS NULL, 0, regulars) AS turn
            FROM players JOIN (
                SELECT club_id, sum(guest_night IS NULL AND NOT retired) AS regulars
                FROM players GROUP BY club_id
            ) USING (club_id)
        ) WHERE id = whose
    """)
