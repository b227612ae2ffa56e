"""Mended copies, later archives, and taking an import back."""

import pytest

from scorekeeper import cli
from tests.clients import Club, InProcess, body, refusal
from tests.formats.files import FORMAT_1, as_csv, by_name, rows_of, send
from tests.table import G1, G

FIRST = as_csv(rows_of(date="2025-05-02"))
MENDS = {
    "date": FIRST.replace("05-02", "05-09"),
    "name": FIRST.replace("Dee", "Dora"),
    "card": FIRST.replace("KC", "QC"),
    "card that changes the winner": FIRST.replace("4H 5S 6D", "AH AS AD"),
    "date and name": FIRST.replace("05-02", "05-09").replace("Dee", "Dora"),
}


def imported(club, file, query=""):
    answer = body(send(club, file, query))
    assert "added" in answer, answer
    return answer


def tally(answer):
    return [answer[count] for count in ("added", "updated", "skipped", "similar")]


def archive(club):
    return club.ok("GET", "/export.json")


def take_back(club, answer):
    return club.ok("DELETE", f"/imports/{answer['import']}", key=club.owner_key)


def player_id(club, name):
    return next(player["id"] for player in archive(club)["players"] if player["name"] == name)


@pytest.mark.parametrize("mend", MENDS)
def test_a_mended_copy_replaces_its_original_until_that_is_taken_back(app, club, store, mend):
    imported(club, FIRST)
    before, (game,) = archive(club), club.ok("GET", "/games")["games"]
    answer = imported(club, MENDS[mend], "?similar=replace")
    assert tally(answer) == [0, 1, 0, 1]
    fresh = Club(InProcess(app))
    imported(fresh, MENDS[mend])
    assert by_name(archive(club)) == by_name(archive(fresh))
    assert [each["id"] for each in club.ok("GET", "/games")["games"]] == [game["id"]]
    assert tally(imported(club, MENDS[mend], "?similar=replace")) == [0, 0, 1, 0]
    assert take_back(club, answer) == {"removed": 0, "restored": 1}
    assert (archive(club), club.ok("GET", "/games")["games"]) == (before, [game])
    cli.main(["check", "--data-dir", str(store.path.parent)])


@pytest.mark.parametrize(
    ("query", "expected", "games"),
    [
        ("", [1, 0, 0, 1], 2),
        ("?similar=skip", [0, 0, 1, 1], 1),
        ("?similar=replace&dry_run", [0, 1, 0, 1], 1),
    ],
)
def test_what_else_can_be_done_with_a_copy(club, query, expected, games):
    imported(club, FIRST)
    answer = imported(club, MENDS["name"], query)
    assert (tally(answer), len(archive(club)["games"])) == (expected, games)
    assert len(archive(club)["players"]) == 3 + games
    assert bool(answer["import"]) == (games == 2)


def test_an_undated_sheet_gets_its_dates_later_and_an_undated_mend_keeps_them(club):
    imported(club, as_csv(rows_of()))
    assert tally(imported(club, FIRST, "?similar=replace")) == [0, 1, 0, 1]
    assert tally(imported(club, as_csv(rows_of()).replace("KC", "QC"), "?similar=replace"))[1] == 1
    assert [game["played_at"] for game in archive(club)["games"]] == ["2025-05-02T12:00:00Z"]


@pytest.mark.parametrize(
    "other",
    [
        FIRST.replace("KC", "QC").replace("05-02", "05-09"),
        FIRST.replace("KC", "QC").replace("10C", "JC"),
        FIRST.replace("Dee", "Dora").replace("Ann", "Alf"),
        FIRST.replace("Dee", "Dora").replace("KC", "QC"),
    ],
)
def test_a_game_that_differs_more_is_another_game(club, other):
    imported(club, FIRST)
    assert tally(imported(club, other, "?similar=replace")) == [1, 0, 0, 0]


def test_neither_a_game_dealt_here_nor_one_that_the_file_still_has_is_replaced(app, club):
    club.play(G)
    assert tally(imported(club, FIRST, "?similar=replace")) == [1, 0, 0, 0]
    both = as_csv(rows_of(game=1, date="2025-05-02") + rows_of(game=2, date="2025-05-09"))
    assert tally(imported(club, both, "?similar=replace")) == [1, 0, 1, 0]


def test_an_exported_sheet_can_be_mended_too_but_is_never_doubled(app, club):
    source = Club(InProcess(app))
    imported(source, FIRST)
    exported = source.call("GET", "/export.csv").text
    imported(club, exported)
    mended = exported.replace("05-02", "05-09")
    assert tally(imported(club, mended)) == [0, 0, 1, 1]
    assert tally(imported(club, mended, "?similar=replace")) == [0, 1, 0, 1]
    assert club.call("GET", "/export.csv").text == mended


def test_a_later_archive_finishes_a_running_game(app, club):
    source = Club(InProcess(app))
    game = source.play(G1)
    early = archive(source)
    source.go_on(game, G.removeprefix(G1))
    imported(club, early)
    running = archive(club)
    answer = imported(club, archive(source))
    assert tally(answer) == [0, 1, 0, 0]
    assert by_name(archive(club)) == by_name(archive(source))
    assert club.ok("GET", "/standings")["players"][0]["wins"] == 1
    assert tally(imported(club, early)) == [0, 0, 1, 0]
    take_back(club, answer)
    assert archive(club) == running


def test_a_game_that_went_on_differently_here_is_left_alone(app, club):
    source = Club(InProcess(app))
    game = source.play(G1)
    imported(club, archive(source))
    club.go_on(club.ok("GET", "/games")["games"][0], "A A A")
    source.go_on(game, G.removeprefix(G1))
    assert tally(imported(club, archive(source))) == [0, 0, 1, 0]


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
        assert by_name(archive(club)) == by_name(archive(fresh))


def test_a_replaced_game_follows_a_merge(club):
    imported(club, FIRST)
    club.play("2 3 4", ["Dora", "Zed"])
    answer = imported(club, MENDS["date"], "?similar=replace")
    merge = f"/players/{player_id(club, 'Dee')}/merge"
    club.ok("POST", merge, {"into": player_id(club, "Dora")}, key=club.owner_key)
    take_back(club, answer)
    restored = club.ok("GET", "/games")["games"][-1]
    assert (restored["played_at"][:10], restored["players"][3]["name"]) == ("2025-05-02", "Dora")
