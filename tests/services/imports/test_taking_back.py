"""Taking an import back."""

import json

import pytest

from tests.clients import Club, InProcess, Phone, body, refusal
from tests.formats.files import FORMAT_1, as_csv, rows_of, send, without_faces
from tests.services.imports.steps import (
    FIRST,
    MENDS,
    archive,
    correct,
    games,
    imported,
    names,
    player_id,
    take_back,
    tally,
)
from tests.table import G1, G


def test_taking_back_an_archive_leaves_the_club_as_it_was(club):
    before = archive(club)
    answer = body(send(club, (FORMAT_1 / "archive.json").read_bytes(), key=club.owner_key))
    assert archive(club)["club"] != before["club"]
    assert take_back(club, answer) == {"removed": 6, "restored": 0}
    assert archive(club) == before


def test_only_the_owner_takes_back_and_only_once(app, club):
    path, other = f"/imports/{imported(club, FIRST)['import']}", Club(InProcess(app))
    assert refusal(club.call("DELETE", path)) == (403, "forbidden")
    assert refusal(other.call("DELETE", path, key=other.owner_key)) == (404, "not_found")
    club.ok("DELETE", path, key=club.owner_key)
    assert refusal(club.call("DELETE", path, key=club.owner_key)) == (404, "not_found")
    assert tally(imported(club, FIRST)) == [1, 0, 0, 0]


def test_players_who_have_played_since_stay(club):
    answer = imported(club, FIRST)
    club.play("2 3 4", ["Ann", "Zed"])
    take_back(club, answer)
    assert [player["name"] for player in archive(club)["players"]] == ["Ann", "Zed"]


@pytest.mark.parametrize("order", [(0, 1, 2), (1, 0, 2), (1, 2, 0), (2, 1, 0), (0, 2, 1)])
def test_imports_can_be_taken_back_in_any_order(app, club, order):
    files = [FIRST, MENDS["name"], MENDS["date and name"]]
    answers = dict(enumerate(imported(club, file, "?similar=replace") for file in files))
    for number in order:
        take_back(club, answers.pop(number))
        fresh = Club(InProcess(app))
        if answers:
            imported(fresh, files[max(answers)])
        assert without_faces(archive(club)) == without_faces(archive(fresh))


def test_a_replaced_game_follows_a_merge(club):
    imported(club, FIRST)
    club.play("2 3 4", ["Dora", "Zed"])
    answer = imported(club, MENDS["date"], "?similar=replace")
    merge = f"/players/{player_id(club, 'Dee')}/merge"
    club.ok("POST", merge, {"into": player_id(club, "Dora")}, key=club.owner_key)
    take_back(club, answer)
    restored = club.ok("GET", "/games")["games"][-1]
    assert (restored["played_at"][:10], restored["players"][3]["name"]) == ("2025-05-02", "Dora")


@pytest.mark.parametrize(("query", "left"), [("", 1), ("?changed=undo", 0)])
def test_a_game_that_was_corrected_here_stays_unless_the_owner_chooses(club, query, left):
    answer = imported(club, as_csv(rows_of(game=1) + rows_of("2 3 4 | 5 6 7", game=2)))
    corrected = correct(club, games(club)[0], {(1, 2): "5 6 8"})
    done = take_back(club, answer, query)
    assert (done["removed"], done.get("kept", 0)) == (2 - left, left)
    assert games(club) == [corrected][:left]


def test_so_does_one_that_was_played_on(app, club):
    source = Club(InProcess(app), timezone="Asia/Tokyo")
    source.play(G1)
    answer = body(send(club, archive(source), key=club.owner_key))
    finished = club.go_on(games(club)[0], G.removeprefix(G1))
    assert take_back(club, answer) == {"removed": 0, "restored": 0, "kept": 1}
    assert games(club) == [finished]
    assert archive(club)["club"]["timezone"] == "Asia/Tokyo"


def test_a_correction_between_two_imports_outlasts_both(club):
    first = imported(club, FIRST)
    corrected = correct(club, games(club)[0], {(1, 2): "3H 5H 7H"})
    second = imported(club, MENDS["card"], "?similar=replace")
    assert take_back(club, first) == {"removed": 0, "restored": 0, "kept": 1}
    assert take_back(club, second) == {"removed": 0, "restored": 1}
    assert games(club) == [corrected]


@pytest.mark.usefixtures("evening")
@pytest.mark.parametrize("in_use", [False, True])
def test_the_targets_that_it_brought_go_and_the_club_s_own_stay(club, in_use):
    if in_use:
        club.play()
    nights = [{"date": "2025-05-02", "target": 3}, {"date": "2025-05-09", "target": 5}]
    file = json.loads((FORMAT_1 / "archive.json").read_bytes()) | {"version": 2, "nights": nights}
    before, answer = archive(club), imported(club, file)
    assert archive(club)["nights"][:2] == nights
    take_back(club, answer)
    assert archive(club) == before
    assert club.ok("GET", "/nights/tonight")["target"] is None


@pytest.mark.parametrize("erased", ["Dora", "Deedee"])
def test_erasing_a_player_leaves_no_name_that_a_mended_sheet_replaced(app, club, store, erased):
    imported(club, FIRST.replace("Dee", "Deedee"))
    answer = imported(club, MENDS["name"], "?similar=replace")
    club.play("2 3 4", [erased, "Zed"])
    Phone(app, club.owner_key).post(f"/clubs/{club.id}/roster/{player_id(club, erased)}/erase")
    assert erased not in names(club)
    for path in store.path.parent.glob("scorekeeper.db*"):
        assert b"deedee" not in path.read_bytes().lower()
    take_back(club, answer)
    assert games(club)[-1]["players"][3]["name"] == "Former player 1"
