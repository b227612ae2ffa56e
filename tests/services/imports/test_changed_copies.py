"""Changed copies of stored games, and later archives."""

import pytest

from scorekeeper.services.club import membership
from scorekeeper.services.night import time_zone
from tests.clients import Club, InProcess, body
from tests.formats.files import as_csv, by_name, rows_of, send, without_faces
from tests.formats.workbooks import as_xlsx
from tests.services.imports.steps import (
    FIRST,
    MENDS,
    archive,
    asked,
    correct,
    games,
    imported,
    is_sound,
    names,
    rename,
    take_back,
    tally,
)
from tests.table import G1, NAMES, G


@pytest.mark.parametrize("mend", MENDS)
def test_a_mended_copy_replaces_its_original_until_that_is_taken_back(app, club, store, mend):
    imported(club, FIRST)
    before, (game,) = archive(club), club.ok("GET", "/games")["games"]
    assert asked(club, MENDS[mend]) == ["similar"]
    answer = imported(club, MENDS[mend], "?similar=replace")
    assert tally(answer) == [0, 1, 0, 1]
    fresh = Club(InProcess(app))
    imported(fresh, MENDS[mend])
    assert without_faces(archive(club)) == without_faces(archive(fresh))
    assert [each["id"] for each in club.ok("GET", "/games")["games"]] == [game["id"]]
    assert tally(imported(club, MENDS[mend], "?similar=replace")) == [0, 0, 1, 0]
    assert take_back(club, answer) == {"removed": 0, "restored": 1}
    assert (archive(club), club.ok("GET", "/games")["games"]) == (before, [game])
    assert is_sound(store)


@pytest.mark.parametrize(
    ("query", "expected", "count"),
    [
        ("?similar=add", [1, 0, 0, 1], 2),
        ("?dry_run", [0, 0, 0, 1], 1),
        ("?similar=skip", [0, 0, 1, 1], 1),
        ("?similar=replace&dry_run", [0, 1, 0, 1], 1),
    ],
)
def test_what_else_can_be_done_with_a_copy(club, query, expected, count):
    imported(club, FIRST)
    answer = imported(club, MENDS["name"], query)
    assert (tally(answer), len(archive(club)["games"])) == (expected, count)
    assert len(archive(club)["players"]) == 3 + count
    assert bool(answer["import"]) == (count == 2)


def test_an_undated_sheet_gets_its_dates_later_and_an_undated_mend_keeps_them(club):
    imported(club, as_csv(rows_of()))
    assert tally(imported(club, FIRST, "?similar=replace")) == [0, 1, 0, 1]
    assert tally(imported(club, as_csv(rows_of()).replace("KC", "QC"), "?similar=replace"))[1] == 1
    assert [game["played_at"] for game in archive(club)["games"]] == ["2025-05-02T12:00:00Z"]


def test_a_dry_run_lists_the_same_questions(club):
    imported(club, FIRST)
    refused = body(send(club, MENDS["card"]))
    assert refused["detail"].endswith("Game “1”: Dee, round 1: 8C 9C KC → 8C 9C QC.")
    assert imported(club, MENDS["card"], "?dry_run")["questions"] == refused["questions"]
    assert imported(club, MENDS["card"], "?dry_run&similar=skip")["questions"] == []


def test_a_game_with_under_half_of_the_hands_is_another_game(club):
    imported(club, FIRST)
    other = rows_of(
        G1 + " / 2D 6C 7H | 3C 8S 9S | 10H JH QH / 4C 5C 6S | 2H 7S JS", date="2025-05-02"
    )
    assert tally(imported(club, as_csv(other))) == [1, 0, 0, 0]


def test_a_sheet_in_its_right_encoding_mends_the_names(club):
    file = as_csv(rows_of(G, ["Łukasz", "Paweł", "Małgorzata", "Żaneta"])).encode("cp1250")
    imported(club, file, "?encoding=cp1252")
    assert asked(club, file, "?encoding=cp1250") == ["similar"]
    imported(club, file, "?encoding=cp1250&similar=replace")
    assert names(club) == ["Małgorzata", "Paweł", "Łukasz", "Żaneta"]


def test_so_does_an_export_that_a_spreadsheet_saved_again(app, club):
    source = Club(InProcess(app))
    source.play(G, ["Łukasz", *NAMES[1:4]])
    file = source.call("GET", "/export.csv").data.decode("utf-8-sig").encode("cp1250")
    imported(club, file, "?encoding=cp1252")
    imported(club, file, "?encoding=cp1250&similar=replace")
    assert names(club) == names(source)


def test_a_mended_date_keeps_a_correction_and_a_rename_that_were_made_here(club, store):
    imported(club, FIRST)
    correct(club, games(club)[0], {(1, 2): "3H 5H 7H"})
    rename(club, "Bob", "Robert")
    (before,) = games(club)
    for day in ("09", "16", "02"):
        file = FIRST.replace("05-02", f"05-{day}")
        assert asked(club, file) == ["similar"]
        assert imported(club, file, "?similar=replace")["new_players"] == []
        (after,) = games(club)
        assert after["played_at"] == f"2025-05-{day}T12:00:00Z"
        assert (after["rounds"], after["players"]) == (before["rounds"], before["players"])
        assert tally(imported(club, file)) == [0, 0, 1, 0]
    assert is_sound(store)


def test_a_sheet_that_has_grown_gives_its_new_games_to_the_renamed_player(club):
    imported(club, FIRST)
    rename(club, "Bob", "Robert")
    more = rows_of("2 3 4 | 5 6 7", game=2, date="2025-05-09")
    imported(club, as_csv(rows_of(game=1, date="2025-05-02") + more))
    assert names(club) == ["Ann", "Cy", "Dee", "Robert"]
    # Without a game in common, nothing says that this is the same Bob.
    imported(club, as_csv(rows_of("8 9 10 | J Q K")))
    assert "Bob" in names(club)


@pytest.mark.parametrize(("time", "similar"), [("21:30", 0), ("01:30", 1)])
def test_a_mended_time_counts_if_it_changes_the_night(club, time, similar):
    imported(club, FIRST.replace("05-02", "05-02 19:00"))
    assert imported(club, FIRST.replace("05-02", f"05-02 {time}"), "?dry_run")["similar"] == similar


def test_a_date_that_was_mended_here_stays(club):
    imported(club, FIRST)
    club.ok("PATCH", f"/games/{games(club)[0]['id']}", {"played_at": "2025-06-06T19:00:00Z"})
    imported(club, MENDS["card"], "?similar=replace")
    assert games(club)[0]["played_at"] == "2025-06-06T19:00:00Z"


@pytest.mark.parametrize("mend", MENDS)
def test_a_game_that_was_played_here_is_corrected_and_keeps_its_log(app, club, store, mend):
    played, fresh = club.play(G), Club(InProcess(app))
    log = archive(club)["games"][0]["log"]
    assert asked(club, MENDS[mend]) == ["similar"]
    answer = imported(club, MENDS[mend], "?similar=replace")
    imported(fresh, MENDS[mend])

    def outcome(game):
        return game["played_at"], {p["name"]: (p["total"], p["place"]) for p in game["players"]}

    assert [outcome(game) for game in games(club)] == [outcome(games(fresh)[0])]
    assert archive(club)["games"][0]["log"][:-1] == log and is_sound(store)
    assert tally(imported(club, MENDS[mend])) == [0, 0, 1, 0]
    take_back(club, answer)
    assert games(club) == [played]


def test_paper_by_rank_is_the_game_that_was_entered_with_suits(club):
    played = club.play(G)
    by_rank = rows_of(G.translate(dict.fromkeys(b"SHDC")))
    assert tally(imported(club, as_csv(by_rank))) == [0, 0, 1, 0]
    imported(club, as_csv([row | {"date": "2025-05-02"} for row in by_rank]), "?similar=replace")
    assert games(club)[0]["rounds"] == played["rounds"]


def test_the_loser_of_a_tied_final_can_be_mended(club):
    sheet = "round,player,cards,eaten\n1,Ann,2S 3S 4S,{}\n1,Bob,2H 3H 4H,{}\n"
    imported(club, sheet.format("x", ""))
    imported(club, sheet.format("", "x"), "?similar=replace")
    assert [game["winner"] for game in games(club)] == [1]


@pytest.mark.parametrize(("similar", "count"), [("add", 2), ("skip", 1), ("replace", 1)])
def test_the_same_game_twice_in_one_file_is_a_question(club, similar, count):
    file = as_csv(rows_of(game=1, date="2025-05-02") + rows_of(game=2, date="2025-05-02"))
    assert asked(club, file) == ["similar"]
    imported(club, file, f"?similar={similar}")
    assert len(games(club)) == count


def test_so_is_a_mended_copy_beside_its_original(club):
    imported(club, FIRST)
    mended = rows_of(G.replace("KC", "QC"), game=2, date="2025-05-09")
    assert asked(club, as_csv(rows_of(game=1, date="2025-05-02") + mended)) == ["similar"]


def test_a_program_is_warned_of_the_same_cards_on_another_date(club):
    answer = imported(
        club, as_csv(rows_of(game=1, date="2025-05-02") + rows_of(game=2, date="2025-05-09"))
    )
    assert answer["warnings"] == ["Games with the same cards as another in this file: 1."]


@pytest.mark.parametrize("path", ["/export.csv", "/export.json"])
def test_games_with_different_exported_ids_are_different_games(app, club, path):
    source = Club(InProcess(app))
    for each in (club, source, source):
        each.play(G)
    assert tally(imported(club, source.call("GET", path).data)) == [2, 0, 0, 0]


def test_an_archive_s_game_is_known_in_a_club_that_has_it_from_paper(app, club):
    source = Club(InProcess(app))
    source.play(G)
    imported(club, FIRST)
    imported(club, archive(source), "?similar=replace")
    assert by_name(archive(club))["games"] == by_name(archive(source))["games"]


def test_one_id_for_two_different_games_is_refused(club):
    tab = [line.split(",") for line in as_csv(rows_of(game="da2c0e5dadf5ab7")).splitlines()]
    other = [[cell.replace("KC", "QC") for cell in row] for row in tab]
    assert "twice, and differs" in body(send(club, as_xlsx(a=tab, b=other)))["detail"]
    assert tally(imported(club, as_xlsx(a=tab, b=tab))) == [1, 0, 1, 0]


def test_an_exported_sheet_can_be_mended_too_but_is_never_doubled(app, club):
    source = Club(InProcess(app))
    imported(source, FIRST)
    exported = source.call("GET", "/export.csv").text
    imported(club, exported)
    mended = exported.replace("05-02", "05-09")
    assert tally(imported(club, mended, "?similar=add")) == [0, 0, 1, 1]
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


THREE = "2 3 4 | 5 6 7 | 8 9 10 / 6 8 9 | 2 3 4"


@pytest.mark.parametrize(
    "mended",
    [
        "2 3 4 | 5 6 7 | 8 9 J / 6 8 10 | 2 3 5",
        "2 3 4 | 5 6 7 | 8 9 10 | K K K / 6 8 9 | 2 3 4 | J J J / 2 2 3 | 5 5 6",
    ],
    ids=["a card in three hands of five", "a forgotten player"],
)
def test_a_small_game_by_rank_is_known_after_a_large_mend(app, club, store, mended):
    imported(club, as_csv(rows_of(THREE, date="2026-03-06")))
    before, file, fresh = (
        archive(club),
        as_csv(rows_of(mended, date="2026-03-06")),
        Club(InProcess(app)),
    )
    assert asked(club, file) == ["similar"]
    answer = imported(club, file, "?similar=replace")
    imported(fresh, file)
    assert by_name(archive(club)) == by_name(archive(fresh)) and is_sound(store)
    take_back(club, answer)
    assert archive(club) == before


def test_an_old_name_is_the_renamed_player_in_a_paper_copy_of_a_game_played_here(club):
    imported(club, FIRST)
    rename(club, "Bob", "Robert")
    club.play(THREE, ["Ann", "Robert", "Cy"])
    paper = rows_of(THREE, game=2, date="2025-05-09")
    imported(club, as_csv(rows_of(game=1, date="2025-05-02") + paper), "?similar=replace")
    assert names(club) == ["Ann", "Cy", "Dee", "Robert"]
    assert [game["played_at"][:10] for game in games(club)] == ["2025-05-09", "2025-05-02"]


def test_an_export_is_still_the_club_s_own_after_a_change_of_zone(app, store):
    club = Club(InProcess(app), timezone="America/New_York")
    imported(club, FIRST)
    export = club.call("GET", "/export.csv").data
    with store.write() as db:
        time_zone.change(db, membership.with_key(store, club.key).club, "Pacific/Auckland")
    answer = imported(club, export)
    assert (tally(answer), answer["warnings"]) == ([0, 0, 1, 0], [])


def test_a_mend_in_an_export_s_local_time_is_not_passed_over_unsaid(club):
    imported(club, FIRST)
    export = club.call("GET", "/export.csv").text.replace("2025-05-02 12", "2025-05-09 12")
    (said,) = imported(club, export)["warnings"]
    assert "change played_at" in said
