"""A game that a phone both saves as a sheet and sends counts once, whichever comes first."""

import pytest

from scorekeeper.services import clock
from scorekeeper.services.club import membership
from scorekeeper.services.imports import importing, storing
from scorekeeper.services.play import dealing
from scorekeeper.services.play.moves import ChosenRules
from scorekeeper.store import imports
from tests.clients import Club, InProcess, Phone, body
from tests.formats.files import as_csv, counts, rows_of, send
from tests.services.imports.steps import asked, is_sound
from tests.table import G1, NAMES, G

PHONE_ID = "new-mjtk3x0a4fzyo82m"
OLD_SERVER_ID = "da2c0e5dadf5ab7"
pytestmark = pytest.mark.usefixtures("evening")
either_id = pytest.mark.parametrize("key", [PHONE_ID, OLD_SERVER_ID])


def saved(key, names=NAMES[:4], game=G):
    return as_csv(rows_of(game, names, game=key, played_at=clock.now()))


def sent(store, club, key, hands=""):
    member = membership.with_key(store, club.key)
    game = dealing.start_game(store, member, NAMES[:4], ChosenRules(), 1, key)
    return club.go_on(club.reread({"id": game.id}), hands)


def found(store, club, key):
    with store.read() as db:
        return imports.game_from(db, club.id, key)


def ids(club):
    return [game["id"] for game in club.ok("GET", "/games")["games"]]


@either_id
def test_the_sheet_of_a_sent_game_changes_nothing(store, club, key):
    sent(store, club, key, G)
    before = club.ok("GET", "/export.json")
    for names in (NAMES[:4], ["Wim", "Xan", "Yul", "Zed"]):
        assert counts(send(club, saved(key, names))) == (0, 1)
    assert club.ok("GET", "/export.json") == before


@either_id
@pytest.mark.parametrize("hands", ["", "2S 3S 4S", G1])
def test_the_sheet_finishes_a_game_whose_last_hands_never_arrived(store, club, key, hands):
    game = sent(store, club, key, hands)
    assert body(send(club, saved(key)))["updated"] == 1
    assert ids(club) == [game["id"]] and is_sound(store)
    assert club.reread(game)["rounds"] == club.play(G)["rounds"]


def test_but_not_unasked_if_the_club_has_other_hands(store, club):
    sent(store, club, PHONE_ID, "2S 3S 5S")
    assert asked(club, saved(PHONE_ID)) == ["similar"]


def test_the_other_games_of_that_sheet_are_added(store, club):
    sent(store, club, PHONE_ID, G)
    rows = rows_of(game=PHONE_ID) + rows_of("2 3 4 | 5 6 7", game="new-mjtk4b7c0p1d9qe5")
    assert counts(send(club, as_csv(rows))) == (1, 1)


@pytest.mark.parametrize("path", ["/export.csv", "/export.json"])
def test_a_deleted_game_that_was_sent_again_is_known_in_an_older_export(app, store, club, path):
    deleted = club.play(G)
    export = club.call("GET", path).data
    Phone(app, club.owner_key).post(f"/games/{deleted['id']}/delete", {"sure": "on"})
    again = sent(store, club, deleted["id"], G)
    assert counts(send(club, export)) == (0, 1)
    assert ids(club) == [again["id"]]


@either_id
def test_a_game_that_is_sent_while_its_sheet_is_matched_counts_once(store, club, monkeypatch, key):
    def send_first(*arguments):
        monkeypatch.undo()
        sent(store, club, key, G)
        return storing.store_import(*arguments)

    club.play()  # New players would have the file matched again anyway.
    monkeypatch.setattr(importing, "store_import", send_first)
    assert counts(send(club, saved(key))) == (0, 1)


@either_id
def test_an_imported_game_is_found_by_the_phone_s_id_until_it_is_taken_back(store, club, key):
    answer = body(send(club, saved(key)))
    assert [found(store, club, key)] == ids(club)
    assert found(store, club, "new-mjtk4b7c0p1d9qe5") is None
    club.ok("DELETE", f"/imports/{answer['import']}", key=club.owner_key)
    assert found(store, club, key) is None


def test_a_mended_sheet_is_still_that_game(store, club):
    send(club, saved(PHONE_ID))
    mended = saved(PHONE_ID).replace("KC", "QC")
    assert counts(send(club, mended, "?similar=add")) == (0, 1)
    assert body(send(club, mended, "?similar=replace"))["updated"] == 1
    assert [found(store, club, PHONE_ID)] == ids(club)


@pytest.mark.parametrize("path", ["/export.csv", "/export.json"])
def test_the_phone_s_id_outlasts_an_export(app, store, club, path):
    send(club, saved(PHONE_ID))
    export, other = club.call("GET", path).data, Club(InProcess(app))
    assert counts(send(club, export)) == (0, 1)
    assert counts(send(other, export)) == (1, 0)
    assert [found(store, other, PHONE_ID)] == ids(other)


def test_a_phone_s_id_never_reaches_into_another_club(app, store, club):
    other = Club(InProcess(app))
    sent(store, other, PHONE_ID)
    assert counts(send(club, saved(PHONE_ID))) == (1, 0)
    assert found(store, other, PHONE_ID) is None


@pytest.mark.parametrize("label", ["1", "new-year", "new-championship"])
def test_a_label_is_no_phone_s_id(store, club, label):
    sent(store, club, label)
    assert counts(send(club, saved(label))) == (1, 0)
    assert counts(send(club, saved(label, game="2 3 4 | 5 6 7"))) == (1, 0)
    assert found(store, club, label) is None
