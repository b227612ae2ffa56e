"""A restore lets nobody back in, or says that it could not know."""

import shutil
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from scorekeeper import cli
from scorekeeper.services.club import founding, membership, ownership, phones, roster, watching
from scorekeeper.services.imports import importing
from scorekeeper.services.play import changes, dealing, lost_games
from scorekeeper.services.play.moves import ChosenRules
from scorekeeper.store.database import Store
from scorekeeper.store.file import backups, files, opening
from scorekeeper.store.phones import Role
from tests.store.file.folders import filled, ruin_a_page, sql

BROWSERS = ("ann", "bob", "cy", "dee")


class Host:
    """Ann's browser owns a club that Bob's and Cy's are in."""

    def __init__(self, folder, capsys):
        self.folder, self.capsys = folder, capsys
        self.path = folder / files.DATABASE
        with closing(Store(folder)) as store:
            founding.found_club(store, "ann", "first", "UTC")
        with self.serving() as (store, owner):
            self.first = owner.club
            for browser in ("bob", "cy"):
                membership.admit(store, browser, owner.club, Role.MEMBER)

    @contextmanager
    def serving(self, browser="ann"):
        with closing(Store(self.folder)) as store:
            yield store, membership.of_browser(store, browser)[0]

    def back_up(self, name):
        backups.back_up(self.path, self.folder.parent / name, force=False)
        return self.folder.parent / name

    def restore(self, backup):
        """What the command says."""
        cli.main(["restore", str(backup), "--force", "--data-dir", str(self.folder)])
        return self.capsys.readouterr().out

    def roles(self):
        with closing(Store(self.folder)) as store:
            found = ((each, membership.of_browser(store, each)) for each in BROWSERS)
            return {browser: places[0].role for browser, places in found if places}

    def keys(self):
        return sql(self.path, "SELECT key, owner_key FROM clubs ORDER BY id")

    def shut_bob_out(self):
        with self.serving() as (store, owner):
            phones.remove(store, owner, 2, change_invite=True)


@pytest.fixture
def host(tmp_path, capsys):
    return Host(tmp_path / "data", capsys)


@pytest.mark.parametrize("spoil", [lambda _: None, ruin_a_page], ids=["sound", "games damaged"])
def test_a_removed_phone_a_changed_invite_and_its_code_stay_dead(host, spoil):
    with host.serving() as (store, owner):
        code = membership.short_code(store, owner)
    backup = host.back_up("games.db")
    host.shut_bob_out()
    keys = host.keys()
    spoil(host.path)
    assert "Removed phones stay out" in host.restore(backup)
    assert (host.roles(), host.keys()) == ({"ann": "owner", "cy": "member"}, keys)
    with host.serving() as (store, _):
        assert membership.with_key(store, host.first.key) is None
        assert membership.with_code(store, code) is None


def test_a_watch_link_that_was_ended_stays_so(host):
    backup = host.back_up("before.db")
    host.shut_bob_out()
    with host.serving() as (_, owner):
        old, new = watching.watch_key(host.first), watching.watch_key(owner.club)
    host.restore(backup)
    with host.serving() as (store, owner):
        assert [watching.club_with_key(store, key) for key in (old, new)] == [None, owner.club]
        assert not watching.watcher(store, owner.club.id, watching.watch_pass(host.first))


def test_a_club_stays_with_its_new_owner_who_joined_after_the_backup(host):
    backup = host.back_up("games.db")
    with host.serving() as (store, owner):
        roster.add(store, owner, "Dee")
        membership.admit(store, "dee", owner.club, Role.MEMBER)
        phones.hand_over(store, owner, 4)
    sql(host.path, "UPDATE phones SET player_id = (SELECT id FROM players) WHERE number = 4")
    keys = host.keys()
    host.restore(backup)
    assert host.roles() == {"ann": "member", "bob": "member", "cy": "member", "dee": "owner"}
    assert host.keys() == keys != [(host.first.key, host.first.owner_key)]
    assert sql(host.path, "PRAGMA foreign_key_check") == []


def garble_a_phone(path):
    path.write_bytes(path.read_bytes().replace(b"annowner", b"anxowner"))


@pytest.mark.parametrize("spoil", [lambda p: p.write_text("Junk"), Path.unlink, garble_a_phone])
def test_it_says_what_to_do_when_the_database_cannot_be_read(host, spoil):
    backup = host.back_up("games.db")
    host.shut_bob_out()
    spoil(host.path)
    said = host.restore(backup)
    assert "A phone that was removed, or an invite or owner link that was changed" in said
    assert "Phones and TVs" in said
    assert "stay out" not in said


def test_a_later_backup_stands_in_for_a_database_that_cannot_be_read(host):
    backup = host.back_up("games.db")
    host.shut_bob_out()
    backups.at_stop(host.path)
    keys = host.keys()
    host.path.write_text("Junk")
    assert "has more history than this backup" in host.restore(backup)
    assert ("bob" in host.roles(), host.keys()) == (False, keys)


def test_going_back_and_forth_revives_nothing(host):
    early = host.back_up("early.db")
    with host.serving() as (store, owner):
        for name in ("Ann", "Bob", "Cy", "Dee"):
            roster.add(store, owner, name)
        founding.found_club(store, "dee", "second", "UTC")
    late = host.back_up("late.db")
    with host.serving("dee") as (store, owner):
        ownership.change_invite(store, owner)
    keys = set(host.keys()) - {(host.first.key, host.first.owner_key)}
    host.restore(early)
    host.shut_bob_out()
    keys |= set(host.keys())
    assert "had been deleted" not in host.restore(late)
    assert set(host.keys()) == keys
    assert host.roles() == {"ann": "owner", "cy": "member", "dee": "owner"}


def test_a_later_backup_from_elsewhere_gets_a_new_invite_if_the_two_differ(host):
    early = host.back_up("early.db")
    with host.serving() as (store, owner):
        for name in ("Ann", "Bob", "Cy", "Dee", "Eve"):
            roster.add(store, owner, name)
        phones.remove(store, owner, 3, change_invite=False)
    late = host.back_up("late.db")
    shutil.rmtree(host.folder)
    host.restore(early)
    host.shut_bob_out()
    ((changed, _),) = host.keys()
    assert "scorekeeper clubs" in host.restore(late)
    ((invite, owner_key),) = host.keys()
    assert invite not in (host.first.key, changed)
    assert (owner_key, host.roles()) == (host.first.owner_key, {"ann": "owner"})


def test_a_backup_that_is_ahead_of_the_folder_is_taken_as_it_is(host):
    backups.at_stop(host.path)
    host.shut_bob_out()
    late, keys = host.back_up("late.db"), host.keys()
    host.path.unlink()
    host.restore(late)
    assert ("bob" in host.roles(), host.keys()) == (False, keys)


def test_a_deleted_club_comes_back_with_nobody_in_it(host):
    backup = host.back_up("games.db")
    with host.serving() as (store, owner):
        ownership.delete_club(store, owner)
    said = host.restore(backup)
    assert "had been deleted" in said
    assert "scorekeeper clubs" in said
    ((invite, owner_key),) = host.keys()
    assert not {invite, owner_key} & {host.first.key, host.first.owner_key}
    with closing(Store(host.folder)) as store:
        founding.found_club(store, "ann", "first", "UTC")
        assert membership.with_key(store, owner_key).role is Role.OWNER
    assert host.roles() == {}


@pytest.mark.parametrize("version", files.formats())
def test_an_erased_name_and_an_invite_stay_gone_from_a_backup_of_any_format(host, version):
    backup = filled(host.folder.parent / "old", version)
    path = opening.prepare(shutil.copy(backup, host.path).parent)
    ((player_id, club_id),) = sql(path, "SELECT id, club_id FROM players ORDER BY name LIMIT 1")
    for each in (backup, path):
        sql(each, f"UPDATE players SET name = 'Zebedee' WHERE id = '{player_id}'")
    ((owner_key,),) = sql(path, f"SELECT owner_key FROM clubs WHERE id = '{club_id}'")
    with closing(Store(host.folder)) as store:
        owner = membership.with_key(store, owner_key)
        roster.erase(store, owner, player_id)
        ownership.change_invite(store, owner)
    keys = host.keys()
    host.restore(backup)
    assert b"Zebedee" not in path.read_bytes()
    with closing(Store(host.folder)) as store:
        assert roster.load_player(store, owner, player_id).name.startswith("Former player")
    assert host.keys() == keys
    cli.main(["check", "--data-dir", str(host.folder)])


def test_so_does_the_spelling_that_a_mended_sheet_replaced(host):
    def import_sheet(name):
        sheet = f"round,player,cards\n1,Ann,2S 3S 4S\n1,{name},5H 6H 7H".encode()
        with importing.begin(store, owner, lambda: sheet, {"similar": "replace"}) as under_way:
            return under_way.finish(dry_run=False).plan.new_players[-1]

    backup = host.folder.parent / "backup.db"
    with closing(Store(host.folder)) as store:
        founding.found_club(store, "ann", "first", "UTC")
        ((owner_key,),) = sql(store.path, "SELECT owner_key FROM clubs")
        owner = membership.with_key(store, owner_key)
        import_sheet("Zebedea")
        player = import_sheet("Zebedee")
        backups.back_up(store.path, backup, force=False)
        roster.erase(store, owner, player.id)
    assert b"Zebedea" in backup.read_bytes()
    host.restore(backup)
    assert b"Zebede" not in host.path.read_bytes()


def test_a_game_that_was_deleted_since_is_not_taken_for_lost(host):
    def deal():
        return dealing.start_game(store, owner, ["Ann", "Bob"], ChosenRules()).id

    with host.serving() as (store, owner):
        earlier, backup = deal(), host.back_up("games.db")
        deleted, lost = deal(), deal()
        for game_id in (earlier, deleted):
            ownership.delete_game(store, owner, game_id)
    assert "also any deleted since" in host.restore(backup)
    with host.serving() as (store, owner):
        assert changes.load_game(store, owner, earlier)
        found = [lost_games.is_lost(store, owner.club.id, each) for each in (deleted, lost)]
    assert found == [False, True]
