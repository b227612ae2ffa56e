"""Which backups stay, and which one is advised, whatever the clock says."""

import re
import shutil
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest

from scorekeeper.services.club import membership, ownership
from scorekeeper.services.play import dealing
from scorekeeper.services.play.moves import ChosenRules
from scorekeeper.store.database import Store
from scorekeeper.store.file import backups, files, opening
from scorekeeper.store.file.restoring import restore
from tests.store.file.folders import filled, ruin_a_page, sql

TODAY = datetime(2026, 9, 18, 12, tzinfo=UTC)
EPOCH = datetime(1970, 1, 1, 12, tzinfo=UTC)
CLOCKS = {
    "right": lambda start: TODAY + timedelta(days=start),
    "running backwards": lambda start: TODAY + timedelta(days=99 - start),
    "always 1970": lambda _: EPOCH,
}


def games(path):
    return sql(path, "SELECT count(*) FROM games")[0][0]


class Host:
    """Runs a data folder's server, as far as its backups can tell."""

    def __init__(self, folder, time_machine):
        self.folder, self.time_machine = folder, time_machine
        self.path = folder / files.DATABASE
        self.found_a_club()

    def found_a_club(self):
        with closing(Store(self.folder)) as store:
            self.owner = membership.with_key(store, membership.make_club(store).owner_key)

    def run(self, at, deals=0, stop=True):
        self.time_machine.move_to(at, tick=False)
        with closing(Store(self.folder)) as store:
            backups.daily(self.path)
            for _ in range(deals):
                dealing.start_game(store, self.owner, ["Ann", "Bob"], ChosenRules(), 1, None, None)
        if stop:
            backups.at_stop(self.path)

    def delete_the_club(self):
        with closing(Store(self.folder)) as store:
            ownership.delete_club(store, self.owner)

    def kept(self):
        """How many games each backup has, the fewest first."""
        return sorted(map(games, files.backups_in(self.folder)))

    def complaint(self):
        self.path.write_text("Junk. " * 999)
        with pytest.raises(files.DataError) as raised:
            opening.prepare(self.folder)
        return str(raised.value)

    def advised(self):
        return self.folder / re.search(r'scorekeeper restore "(.+?)"', self.complaint())[1]


@pytest.fixture
def host(tmp_path, time_machine):
    return Host(tmp_path / "data", time_machine)


def test_one_start_with_the_clock_a_year_ahead_hides_no_later_game(host):
    host.run(TODAY + timedelta(days=365), deals=1)
    host.run(TODAY + timedelta(days=366))
    host.run(TODAY, deals=20)
    restore(host.advised(), host.folder, force=True)
    assert games(host.path) == 21


@pytest.mark.parametrize("clock", CLOCKS.values(), ids=CLOCKS)
def test_the_last_seven_days_and_the_last_stop_are_kept(host, clock):
    for start in range(10):
        host.run(clock(start), deals=1)
    assert host.kept() == [3, 4, 5, 6, 7, 8, 9, 10]
    assert games(host.advised()) == 10


def test_a_start_makes_the_backup_that_a_power_cut_left_out(host):
    for _ in range(3):
        host.run(TODAY, deals=2, stop=False)
    assert host.kept() == [0, 4]


@pytest.mark.parametrize("clock", CLOCKS.values(), ids=CLOCKS)
def test_going_back_to_an_old_backup_costs_no_newer_one(host, clock):
    for start in range(7):
        host.run(clock(start), deals=2)
    oldest = min(files.backups_in(host.folder), key=games)
    assert games(restore(oldest, host.folder, force=True).fuller) == 14
    for start in range(6, 20):
        host.run(clock(start), deals=start == 6)
    assert host.kept() == [1] * 8 + [2, 4, 6, 8, 10, 12, 14]
    assert games(host.advised()) == 14
    assert "may have games that it lacks" in host.complaint()


def test_a_backup_that_a_restore_left_behind_has_a_week_once_it_is_overtaken(host):
    host.run(TODAY, deals=2)
    restore(min(files.backups_in(host.folder), key=games), host.folder, force=True)
    host.run(TODAY, deals=5)
    assert host.kept() == [0, 2, 5]
    for day in range(1, 8):
        host.run(TODAY + timedelta(days=day))
    assert host.kept() == [5] * 8
    assert "may have games" not in host.complaint()


def test_an_old_copy_put_in_place_by_hand_replaces_no_backup(host, tmp_path):
    old = shutil.copy(host.path, tmp_path / "old.db")
    host.run(TODAY, deals=3)
    shutil.copy(old, host.path)
    host.run(TODAY, deals=1)
    assert games(host.advised()) == 3


def test_a_database_that_was_emptied_replaces_no_backup_at_its_stop(host):
    host.run(TODAY, deals=3)
    sql(host.path, "DELETE FROM games")
    host.found_a_club()
    host.run(TODAY)
    assert 3 in host.kept()


def test_another_installs_database_pushes_out_none_of_this_ones_backups(host, tmp_path):
    host.run(TODAY, deals=1)
    other = Host(tmp_path / "other", host.time_machine)
    other.run(TODAY, deals=5)
    assert not restore(other.path, host.folder, force=True).knew_access
    for day in range(9):
        host.run(TODAY + timedelta(days=day))
    assert host.kept() == [0, 1] + [5] * 8


@pytest.mark.parametrize("clock", CLOCKS.values(), ids=CLOCKS)
def test_the_last_club_leaves_the_backups_a_week_after_it_is_deleted(host, clock):
    host.run(clock(0), deals=2)
    host.delete_the_club()
    for start in range(1, 8):
        assert 2 in host.kept()
        host.run(clock(start))
    assert host.kept() == [0] * 8


def test_a_damaged_backup_is_not_advised(host):
    host.run(TODAY, deals=1)
    host.run(TODAY + timedelta(days=1), deals=1)
    ruin_a_page(max(files.backups_in(host.folder), key=games))
    assert games(host.advised()) == 1
    shutil.rmtree(host.folder / "backups")
    assert "There is no sound backup" in host.complaint()


@pytest.mark.parametrize("version", files.formats())
def test_the_backups_of_every_release_say_how_much_history_they_hold(tmp_path, version):
    folder = tmp_path / "backups"
    early = filled(folder, version).rename(folder / "2099-01-01-daily.db")
    path = opening.prepare(filled(tmp_path, version).parent)
    with closing(Store(tmp_path)) as store:
        membership.make_club(store)
    backups.at_stop(path)
    held = files.lineages(files.backups_in(tmp_path))
    stop = files.fullest(held)
    assert stop.name.endswith("-stop.db")
    assert held[stop].changes - 1 == held[early].changes > 0


def test_an_upgrade_after_going_back_keeps_the_backup_of_the_first_upgrade(tmp_path, evening):
    path = filled(tmp_path, "format_7")
    sql(path, "INSERT INTO news (topic) VALUES ('more history')")
    opening.prepare(tmp_path)
    restore(filled(tmp_path / "older", "format_7"), tmp_path, force=True)
    opening.prepare(tmp_path)
    assert len(list(tmp_path.glob("backups/*-before-format_8.db"))) == 2
