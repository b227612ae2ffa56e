import os
import time

import pytest

from scorekeeper.store.background import Background
from scorekeeper.store.file import backups, schedule
from scorekeeper.store.file.files import DataError, backups_in
from scorekeeper.store.file.restoring import restore
from tests.server import eventually
from tests.store.file.folders import as_if_killed, contents, dump, filled, ruin_a_page, sql


@pytest.fixture
def path(tmp_path):
    # A URI would end at these characters, unless they are quoted.
    return filled(tmp_path / "da%20ta #1")


@pytest.fixture
def backup(tmp_path, path):
    backups.back_up(path, tmp_path / "games.db", force=False)
    return tmp_path / "games.db"


def test_a_backup_is_one_file_with_what_was_still_in_the_wal(tmp_path, path):
    as_if_killed(path, "UPDATE clubs SET name = 'Only in the wal'")
    backups.back_up(path, tmp_path / "games.db", force=False)
    assert [each.name for each in tmp_path.glob("games*")] == ["games.db"]
    assert sql(tmp_path / "games.db", "SELECT name FROM clubs") == [("Only in the wal",)]
    assert dump(tmp_path / "games.db") == dump(path)


def test_neither_overwrites_without_force(tmp_path, path, backup):
    sql(path, "UPDATE clubs SET name = 'Later'")
    before = contents(tmp_path)
    with pytest.raises(DataError, match="--force"):
        backups.back_up(path, backup, force=False)
    with pytest.raises(DataError, match="--force"):
        restore(backup, path.parent, force=False)
    assert contents(tmp_path) == before
    backups.back_up(path, backup, force=True)
    assert dump(backup) == dump(path)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("scorekeeper.db", "live database"),
        ("scorekeeper.db-wal", "live database"),
        (".", "is a folder"),
        ("missing/games.db", "Cannot use"),
    ],
)
def test_a_backup_goes_nowhere_that_it_would_do_harm(path, name, said):
    before = contents(path.parent)
    with pytest.raises(DataError, match=said):
        backups.back_up(path, path.parent / name, force=True)
    assert contents(path.parent) == before


def test_restoring_into_a_new_folder(tmp_path, path, backup):
    assert restore(backup, tmp_path / "new/data", force=False).aside is None
    assert dump(tmp_path / "new/data/scorekeeper.db") == dump(path)


@pytest.mark.parametrize("spoil", [ruin_a_page, lambda path: path.write_text("Junk. " * 999)])
def test_restoring_over_a_damaged_database_keeps_it_aside(path, backup, spoil):
    spoil(path)
    damaged = path.read_bytes()
    aside = restore(backup, path.parent, force=True).aside
    assert dump(path) == dump(backup)
    assert (aside / path.name).read_bytes() == damaged


def test_a_wal_whose_database_is_gone_is_not_played_into_the_restored_one(path, backup):
    as_if_killed(path, "DELETE FROM journal")
    path.unlink()
    restore(backup, path.parent, force=False)
    assert dump(path) == dump(backup)


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda backup: backup.write_text("game,round,player\n" * 99), "not a backup"),
        (lambda backup: backup.write_bytes(b""), "empty"),
        (lambda backup: backup.unlink(), "no file"),
        (ruin_a_page, "damaged"),
        (lambda backup: sql(backup, "UPDATE _sqlite_migrations SET name = name || 'x'"), "newer"),
        (lambda backup: sql(backup, "DROP TABLE _sqlite_migrations"), "another program"),
    ],
)
def test_restoring_what_is_no_backup_changes_nothing(tmp_path, path, backup, spoil, said):
    spoil(backup)
    before = contents(tmp_path)
    with pytest.raises(DataError, match=said):
        restore(backup, path.parent, force=True)
    assert contents(tmp_path) == before


@pytest.fixture
def earlier(path):
    """A full week of daily backups."""
    (path.parent / "backups").mkdir()
    made = [path.parent / f"backups/2020-01-0{day}-daily.db" for day in range(1, 8)]
    for each in made:
        each.touch()
    return made


def test_a_daily_backup_replaces_the_oldest_and_no_other_kind(path, earlier):
    folder = earlier[0].parent
    kept, cut_short = folder / "2019-01-01-before-format_2.db", folder / "old.db.1.part"
    for each in (kept, cut_short):
        each.touch()
        os.utime(each, (0, 0))
    backups.daily(path)
    today = folder / time.strftime("%Y-%m-%d-daily.db")
    assert set(folder.iterdir()) == {kept, *earlier[1:], today}
    assert dump(today) == dump(path)

    sql(path, "UPDATE clubs SET name = 'Later that day'")
    before = contents(folder)
    backups.daily(path)
    assert contents(folder) == before


def test_a_stop_leaves_the_daily_backup_alone_and_is_outdated_by_the_next(path):
    backups.daily(path)
    (daily,) = backups_in(path.parent)
    morning = dump(daily)
    sql(path, "UPDATE clubs SET name = 'In the evening'")
    backups.at_stop(path)
    _, stop = backups_in(path.parent)
    assert (dump(daily), dump(stop)) == (morning, dump(path))
    daily.unlink()
    backups.daily(path)
    assert backups_in(path.parent) == [daily]


def test_a_damaged_database_pushes_out_no_daily_backup(path, earlier):
    ruin_a_page(path)
    with pytest.raises(DataError, match="damaged"):
        backups.daily(path)
    assert sorted(earlier[0].parent.iterdir()) == earlier


def test_a_running_server_tries_again_after_a_backup_fails(path, monkeypatch, caplog):
    monkeypatch.setattr(schedule, "CHECK_SECONDS", 0.02)
    in_the_way = path.parent / "backups"
    in_the_way.touch()
    background = Background()
    schedule.keep_daily_backups(path, background)
    eventually(lambda: "backup was not made" in caplog.text)
    in_the_way.unlink()
    (backup,) = eventually(lambda: list(path.parent.glob("backups/*-daily.db")))
    background.stop()
    assert dump(backup) == dump(path)
