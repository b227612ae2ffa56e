import multiprocessing
import os
import sqlite3
from concurrent.futures import ProcessPoolExecutor

import pytest
from sqlite_utils.migrations import Migrations

from scorekeeper import cli
from scorekeeper.app import create_app
from scorekeeper.settings import Settings
from scorekeeper.store.file import backups, files, opening
from scorekeeper.store.file.migrations import migrations
from tests.server import scorekeeper
from tests.store.file.folders import (
    as_if_killed,
    bound_by_modes,
    contents,
    dump,
    filled,
    ruin_a_page,
    sql,
)

SERVE = ["serve", "--host", "127.0.0.1", "--port", "0", "--data-dir"]
NEWER = "INSERT INTO _sqlite_migrations (migration_set, name) VALUES ('scorekeeper', 'format_99')"


def cut_short(path):
    path.write_bytes(path.read_bytes()[:20_000])


def overwritten(path):
    path.write_text("A shopping list. " * 500)


def garbled_schema(path):
    path.write_bytes(path.read_bytes().replace(b"CREATE TABLE clubs", b"CREATE \xff\xfeBLE clubs"))


def ruined_with_a_wal(path):
    ruin_a_page(path)
    as_if_killed(path, "UPDATE clubs SET name = 'Renamed'")


def emptied_beside_backups(path):
    (path.parent / "backups").mkdir()
    path.rename(path.parent / "backups/2026-03-06-daily.db")
    path.touch()


def another_programs(path):
    path.unlink()
    sql(path, "CREATE TABLE recipes (name)")


UNUSABLE = {
    "cut short": (cut_short, "is damaged"),
    "overwritten": (overwritten, "is damaged"),
    "garbled schema": (garbled_schema, "is damaged"),
    "ruined page": (ruin_a_page, "scorekeeper restore"),
    "ruined page and a wal": (ruined_with_a_wal, "is damaged"),
    "emptied": (emptied_beside_backups, '2026-03-06-daily.db" --force'),
    "newer": (lambda path: sql(path, NEWER), "newer release"),
    "newer in the wal": (lambda path: as_if_killed(path, NEWER), "newer release"),
    "another program's": (another_programs, "another program"),
}


@pytest.mark.parametrize(("spoil", "said"), UNUSABLE.values(), ids=UNUSABLE)
def test_an_unusable_database_is_explained_and_left_untouched(tmp_path, spoil, said):
    spoil(filled(tmp_path))
    before = contents(tmp_path)
    with pytest.raises(files.DataError, match=said):
        create_app(Settings(tmp_path))
    for command in (["check"], ["clubs"], ["backup", str(tmp_path / "copy.db")]):
        with pytest.raises(SystemExit, match=said):
            cli.main([*command, "--data-dir", str(tmp_path)])
    assert contents(tmp_path) == before


@pytest.mark.slow
@pytest.mark.parametrize("case", ["ruined page and a wal", "newer in the wal"])
def test_a_server_that_refuses_a_database_leaves_its_wal_alone_as_it_exits(tmp_path, case):
    spoil, said = UNUSABLE[case]
    spoil(filled(tmp_path))
    before = contents(tmp_path)
    done = scorekeeper(*SERVE, tmp_path)
    assert (done.returncode, "Traceback" in done.stderr) == (1, False)
    assert said in done.stderr
    assert contents(tmp_path) == before


@pytest.mark.slow
@pytest.mark.parametrize("locked", ["data", "data/scorekeeper.db"])
def test_read_only_data_is_explained_and_can_still_be_copied_out(tmp_path, locked):
    data_dir, before = tmp_path / "data", bound_by_modes()
    path = filled(data_dir)
    (tmp_path / locked).chmod(0o500)
    untouched = contents(data_dir)
    done = scorekeeper(*SERVE, data_dir, before=before)
    assert done.returncode == 1
    assert f"{tmp_path / locked} (it is read-only)" in done.stderr
    copied = scorekeeper("backup", tmp_path / "copy.db", "--data-dir", data_dir, before=before)
    assert copied.returncode == 0, copied.stderr
    assert contents(data_dir) == untouched
    assert dump(tmp_path / "copy.db") == dump(path)


def test_a_folder_that_cannot_be_made_is_explained(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(files.DataError, match="--data-dir"):
        opening.prepare(tmp_path / "file" / "data")


def test_an_sqlite_without_strict_tables_is_explained(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    with pytest.raises(files.DataError, match=r"3\.37 or later"):
        opening.prepare(tmp_path)
    assert contents(tmp_path) == {}


@pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes.")
def test_only_the_owner_can_read_the_data(club, store):
    club.play()
    backups.daily(store.path)
    made = [store.path.parent, *store.path.parent.rglob("*")]
    assert {"scorekeeper.db-wal", "backups"} <= {path.name for path in made}
    assert [path for path in made if path.stat().st_mode & 0o077] == []


def test_the_writer_is_durable_and_checks_its_keys(store):
    with store.write() as db:
        names = ("journal_mode", "synchronous", "foreign_keys")
        assert [db.execute(f"PRAGMA {name}").fetchone()[0] for name in names] == ["wal", 2, 1]


@pytest.mark.slow
def test_processes_that_start_at_once_on_an_empty_folder_make_one_database(tmp_path):
    with ProcessPoolExecutor(4, multiprocessing.get_context("spawn")) as pool:
        for number in range(30):
            (path,) = set(pool.map(opening.prepare, [tmp_path / str(number)] * 4))
            assert sql(path, "SELECT count(*) FROM install") == [(1,)]


@pytest.fixture
def next_release(monkeypatch):
    """Registers a migration after those of today."""
    later = Migrations(migrations.name)
    for name in files.formats():
        later(name=name)(lambda db: pytest.fail("The fixture has had this one."))
    for module in (files, opening):
        monkeypatch.setattr(module, "migrations", later)
    return later(name="format_next")


def test_a_backup_is_made_before_a_migration(tmp_path, request):
    path = opening.prepare(filled(tmp_path).parent)
    as_if_killed(path, "UPDATE clubs SET name = 'Only in the wal'")
    request.getfixturevalue("next_release")(lambda db: db.execute("UPDATE clubs SET name = 'New'"))
    with pytest.raises(SystemExit, match="earlier release"):
        cli.main(["check", "--data-dir", str(tmp_path)])
    opening.prepare(tmp_path)
    (backup,) = tmp_path.glob("backups/*-before-format_next.db")
    assert sql(backup, "SELECT name FROM clubs") == [("Only in the wal",)]
    assert sql(path, "SELECT name FROM clubs") == [("New",)]


def test_a_migration_that_fails_halfway_changes_nothing(tmp_path, request):
    path = opening.prepare(filled(tmp_path).parent)
    before = dump(path)

    @request.getfixturevalue("next_release")
    def half_done(db):
        db.execute("DELETE FROM journal")
        raise RuntimeError

    with pytest.raises(RuntimeError):
        opening.prepare(tmp_path)
    assert dump(path) == before


def test_rebuilding_a_table_keeps_the_rows_that_point_at_it(tmp_path, request):
    path = opening.prepare(filled(tmp_path).parent)
    queries = [f"SELECT * FROM {table}" for table in ("games", "seats", "journal", "results")]
    before = [sql(path, query) for query in queries]
    ((schema,),) = sql(path, "SELECT sql FROM sqlite_master WHERE name = 'games'")

    @request.getfixturevalue("next_release")
    def rebuild(db):
        db.execute("CREATE TABLE rebuilt " + schema[schema.index("(") :])
        db.execute("INSERT INTO rebuilt SELECT * FROM games")
        db.execute("DROP TABLE games")
        db.execute("ALTER TABLE rebuilt RENAME TO games")

    opening.prepare(tmp_path)
    assert all(before)
    assert [sql(path, query) for query in queries] == before


def test_a_migration_that_leaves_rows_pointing_at_nothing_changes_nothing(tmp_path, request):
    path = opening.prepare(filled(tmp_path).parent)
    before = dump(path)
    request.getfixturevalue("next_release")(lambda db: db.execute("DELETE FROM games"))
    with pytest.raises(files.DataError, match=r"rows of .* would lose their games"):
        opening.prepare(tmp_path)
    assert dump(path) == before
