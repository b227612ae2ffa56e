"""What an import adds to a club, and what it leaves alone."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from scorekeeper.services import clock
from scorekeeper.services.club import membership
from scorekeeper.services.imports import importing, storing
from scorekeeper.services.night import evening
from scorekeeper.store import database
from scorekeeper.store.file import room
from tests.clients import Club, InProcess, Phone, body, refusal
from tests.formats.files import FORMAT_1, as_csv, counts, rows_of, send
from tests.server import Server
from tests.store.file.folders import dump, sql
from tests.table import NAMES, G

ARCHIVE = json.loads((FORMAT_1 / "archive.json").read_bytes())


def sheet(**columns):
    return as_csv(rows_of(**columns))


def listed(club):
    return club.ok("GET", "/games")["games"]


def roster(club):
    return {player["name"]: player["id"] for player in club.ok("GET", "/export.json")["players"]}


def rename(club, old, new):
    club.ok("PATCH", f"/players/{roster(club)[old]}", {"name": new})


@pytest.mark.parametrize("query", ["?dry_run=1", "?dry_run"])
def test_a_dry_run_only_counts(club, query):
    answer = body(send(club, sheet(), query))
    assert answer.items() >= {"added": 1, "skipped": 0, "undated": 1}.items()
    assert answer["new_players"] == NAMES[:4]
    assert not listed(club) and not roster(club)


@pytest.mark.parametrize("query", ["?dryrun=1", "?dry-run", "?dry-run=", "?dry_run&encodng"])
def test_a_misspelt_option_imports_nothing(club, query):
    assert send(club, sheet(), query).status_code == 422
    assert not listed(club)


def test_one_bad_game_stops_the_whole_file(club):
    response = send(club, as_csv(rows_of(game=1) + rows_of(game=2)[:-1]))
    assert body(response)["detail"].startswith("Row 16: Bob has no hand in round 3.")
    assert not listed(club) and not roster(club)


@pytest.mark.parametrize(
    "file",
    [sheet(), sheet(game=1, date="2026-03-06"), (FORMAT_1 / "sheet.csv").read_bytes(), ARCHIVE],
    ids=["undated", "dated", "exported", "archive"],
)
def test_a_second_import_adds_nothing_after_a_rename_and_a_correction(club, file):
    added, _ = counts(send(club, file))
    game = listed(club)[-1]
    assert club.send(game, {(1, 2): "3H 5H 7H"}, seen=game["version"]).status_code == 200
    for name in roster(club).keys() & {"Bob", "Zed"}:
        rename(club, name, f"{name}by")
    before = club.ok("GET", "/export.json")
    assert counts(send(club, file)) == (0, added)
    assert club.ok("GET", "/export.json") == before


def test_a_later_archive_adds_its_new_games_to_the_renamed_player(club):
    send(club, ARCHIVE | {"games": ARCHIVE["games"][:1]})
    rename(club, "Bob", "Robert")
    assert counts(send(club, ARCHIVE)) == (5, 1)
    assert "Bob" not in roster(club)
    *_, second, first = listed(club)
    assert second["players"][1]["name"] == "Robert"
    assert club.ok("POST", f"/games/{first['id']}/rematch", {})["id"] == second["id"]


def test_two_seats_never_fall_to_one_player(club):
    send(club, ARCHIVE | {"games": [], "players": ARCHIVE["players"][2:3]})
    rename(club, "Ann", "Bob")
    assert "both Bob in this club" in body(send(club, ARCHIVE))["detail"]


def test_a_game_is_known_by_its_date_players_and_hands(club):
    today = clock.night_of(club.play(G)["played_at"], "UTC")
    retyped = [r | {"cards": r["cards"].lower().split()[::-1]} for r in reversed(rows_of())]
    retyped = [r | {"cards": " ".join(r["cards"]), "player": r["player"].upper()} for r in retyped]
    assert counts(send(club, as_csv(retyped))) == counts(send(club, sheet(date=today))) == (0, 1)


def test_a_label_is_not_an_id(club):
    assert counts(send(club, sheet(game=1))) == (1, 0)
    assert counts(send(club, as_csv(rows_of("2 3 4 | 5 6 7", game=1)))) == (1, 0)


@pytest.mark.parametrize("path", ["/export.csv", "/export.json"])
def test_an_exported_id_never_reaches_into_another_club(app, club, path):
    game, other = club.play(G), Club(InProcess(app))
    assert counts(send(other, club.call("GET", path).data)) == (1, 0)
    assert listed(other)[0]["id"] != game["id"]
    assert not set(roster(other).values()) & set(roster(club).values())
    assert other.call("GET", f"/games/{game['id']}").status_code == 404
    assert listed(club) == [game]


def test_only_an_owner_s_unused_club_takes_the_archive_s_name(app, club):
    named = Club(InProcess(app), name="Ours")
    send(club, ARCHIVE)
    send(named, ARCHIVE, key=named.owner_key)
    assert club.ok("GET", "/export.json")["club"] == {"name": None, "timezone": "UTC"}
    assert named.ok("GET", "/export.json")["club"] == {"name": "Ours", "timezone": "UTC"}


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "America/New_York", "Etc/GMT+12"])
@pytest.mark.parametrize("typed", ["2026-03-06", "2026-03-06 21:30", "2026-03-07 00:20"])
def test_friday_s_games_land_on_friday_s_night(app, zone, typed):
    club = Club(InProcess(app), timezone=zone)
    send(club, sheet(date=typed))
    played_at = listed(club)[0]["played_at"]
    assert str(clock.night_of(played_at, zone)) == "2026-03-06"
    assert f"{clock.local(played_at, zone):%Y-%m-%d %H:%M}".startswith(typed)


def test_paper_games_take_their_place_by_the_date_played(club):
    live = club.play(G)["played_at"]
    dates = {10: "6.3.2020", 2: "6.3.2020", 1: "13.3.2020"}
    rows = [
        row
        for game, date in dates.items()
        for row in rows_of("2 3 4 | 5 6 7", ["Ann", f"In {game}"], game=game, date=date)
    ]
    send(club, as_csv(rows))
    assert [(game["played_at"][:10], game["players"][1]["name"]) for game in listed(club)] == [
        (live[:10], "Bob"),
        ("2020-03-13", "In 1"),
        ("2020-03-06", "In 10"),
        ("2020-03-06", "In 2"),
    ]


def test_the_order_of_day_and_month_can_be_chosen(club):
    file = sheet(date="03/04/2026")
    (question,) = body(send(club, file))["questions"]
    assert question["about"] == "date_order"
    assert question["detail"].startswith("Row 2: “03/04/2026” could be")
    assert counts(send(club, file, "?date_order=month-first")) == (1, 0)
    assert listed(club)[0]["played_at"].startswith("2026-03-04")


@pytest.mark.parametrize(
    ("rows", "said"),
    [
        (rows_of(game=1, date="25/03/2026") + rows_of(game=2, date="03/25/2026"), "Row 11: “03/25"),
        (rows_of(date="2026-03-06")[:4] + rows_of(date="2026-03-13")[4:], "Row 6: Column date"),
    ],
)
def test_dates_that_contradict_each_other_are_refused(club, rows, said):
    assert body(send(club, as_csv(rows)))["detail"].startswith(said)


@pytest.mark.parametrize("date", ["1900-01-01 00:01+23:59", "2199-12-31 23:59-23:59"])
def test_the_furthest_dates_break_nothing(app, date):
    club = Club(InProcess(app), timezone="Pacific/Kiritimati")
    assert counts(send(club, sheet(game="da2c0e5dadf5ab7", date=date))) == (1, 0)
    phone, game = Phone(app, club.key), listed(club)[0]
    pages = ["", "history", "standings", f"players/{game['players'][0]['id']}"]
    for path in ["/", f"/games/{game['id']}", *(f"/clubs/{club.id}/{page}" for page in pages)]:
        assert phone.get(path, follow_redirects=True).status_code == 200, path
    assert counts(send(Club(InProcess(app)), club.ok("GET", "/export.json"))) == (1, 0)


def test_an_import_seats_nobody_and_moves_no_phone(club, store):
    running = club.play("2 3 4", ["Ann", "Zed"])
    send(club, sheet())
    tonight = evening.tonight(store, membership.with_key(store, club.key))
    assert tonight.waiting == []
    assert tonight.last_table(running["players"][0]["id"]).id == running["id"]


def test_one_file_sent_to_two_processes_at_once_is_added_once(server):
    club = Club(server)
    rows = [row for n in range(100) for row in rows_of(game=n, date=f"{1900 + n}-03-06")]
    with Server(server.data_dir) as second, ThreadPoolExecutor(4) as pool:

        def through(transport):
            headers = {"Authorization": f"Bearer {club.key}"}
            return counts(
                transport.request("POST", "/api/import", data=as_csv(rows), headers=headers)
            )

        assert sorted(pool.map(through, [server, second] * 2)) == [(0, 100)] * 3 + [(100, 0)]


def test_an_import_that_fails_at_its_last_step_stores_nothing(club, store, monkeypatch):
    def fill_the_disk(*_):
        raise database.disk_full()

    monkeypatch.setattr(storing, "adopt_nights", fill_the_disk)
    before = dump(store.path)
    assert refusal(send(club, sheet())) == (503, "not_saved")
    assert dump(store.path) == before


def test_while_an_import_is_written_none_of_it_shows_and_a_hand_is_told_to_try_again(
    club, monkeypatch
):
    game, hand, seen = club.play(), {(1, 1): "2 3 4"}, []

    def look():
        return len(listed(club)), refusal(club.send(game, hand))

    monkeypatch.setattr(database, "WAIT_SECONDS", 0.01)
    with ThreadPoolExecutor(1) as pool:
        monkeypatch.setattr(
            storing, "adopt_nights", lambda *_: seen.append(pool.submit(look).result())
        )
        assert counts(send(club, sheet())) == (1, 0)
    assert seen == [(1, (503, "not_saved"))]
    assert body(club.send(game, hand))["version"] == game["version"] + 1


def test_a_player_who_joins_while_a_file_is_matched_is_not_added_twice(club, monkeypatch):
    def join_first(*arguments):
        monkeypatch.undo()
        club.play(players=["Newt", "Zed"])
        return storing.store_import(*arguments)

    monkeypatch.setattr(importing, "store_import", join_first)
    assert counts(send(club, as_csv(rows_of("2 3 4 | 5 6 7", ["Ann", "Newt"])))) == (1, 0)
    names = [player["name"] for player in club.ok("GET", "/export.json")["players"]]
    assert names == ["Ann", "Newt", "Zed"]


def row_counts(store):
    tables = (
        "clubs",
        "players",
        "games",
        "seats",
        "journal",
        "results",
        "game_hands",
        "card_keys",
        "imported_games",
        "imports",
    )
    return {table: sql(store.path, f"SELECT count(*) FROM {table}") for table in tables}


def test_taking_an_import_back_and_deleting_a_club_leave_no_row_behind(app, club, store):
    club.play(G)
    without_the_club, other = row_counts(store), Club(InProcess(app))
    other.play(G)
    without_the_import = row_counts(store)
    file = as_csv(rows_of("2 3 4 | 5 6 7", ["Ann", "Newt"]))
    other.ok("DELETE", f"/imports/{body(send(other, file))['import']}", key=other.owner_key)
    assert row_counts(store) == without_the_import
    assert counts(send(other, file)) == (1, 0)
    Phone(app, other.owner_key).post(f"/clubs/{other.id}/delete", {"sure": "on"})
    assert row_counts(store) == without_the_club


def test_an_import_that_finds_the_queue_full_is_told_to_try_again(club, store, monkeypatch):
    monkeypatch.setattr(importing, "_queue", threading.BoundedSemaphore(1))
    member = membership.with_key(store, club.key)
    with importing.begin(store, member, sheet().encode, {}):
        assert body(send(club, sheet()))["code"] == "not_saved"
    assert counts(send(club, sheet())) == (1, 0)


def test_an_evenings_date_written_once_holds_for_its_games(club):
    rows = ["1,2020-01-01,1,A,2 3 4", ",,,B,5 6 7", "2,,1,A,2 3 5", ",,,B,5 6 7"]
    send(club, "\n".join(["game,Played on,round,player,cards", *rows]))
    assert [game["played_at"] for game in listed(club)] == ["2020-01-01T12:00:00Z"] * 2


@pytest.mark.parametrize(
    ("date", "similar"), [("2026-03-06", 0), ("2026-03-07", 0), ("2026-03-08", 1)]
)
def test_a_game_after_midnight_is_known_by_its_date_and_by_its_nights(club, date, similar):
    send(club, sheet(played_at="2026-03-07T00:20:00Z"))
    assert body(send(club, sheet(played_at=date), "?dry_run"))["similar"] == similar


@pytest.mark.usefixtures("evening")
def test_undated_games_leave_an_ended_night_as_it_was(club):
    club.play("2 3 4 | 5 6 7", ["Zed", "Ann"])
    before = club.ok("PATCH", "/nights/tonight", {"ended": True})
    guest = rows_of("8 9 10 | J Q K", ["Ann", "Player 2"], game=2)
    guest[1]["guest"] = "true"
    assert body(send(club, as_csv(rows_of(game=1) + guest)))["undated"] == 2
    assert [game["undated"] for game in listed(club)].count(True) == 2
    assert club.ok("GET", "/nights/tonight") == before
    assert club.ok("GET", "/standings")["players"][0]["wins"] == 2


@pytest.mark.parametrize("path", ["/export.csv", "/export.json"])
def test_an_undated_game_stays_undated_through_an_export(app, club, path):
    send(club, sheet())
    club.play("2 3 4 | 5 6 7", ["Zed", "Ann"])
    export, other = club.call("GET", path).data, Club(InProcess(app))
    assert body(send(other, export))["undated"] == 1
    assert counts(send(club, export)) == counts(send(other, export)) == (0, 2)


def test_an_import_is_refused_while_the_disk_still_has_room_for_games(club, monkeypatch):
    game = club.play()
    monkeypatch.setattr(room, "fits_growth", lambda *_: False)
    assert refusal(send(club, sheet())) == (503, "not_saved")
    assert club.send(game, {(1, 1): "2 3 4"}).status_code == 200
