"""Export then import gives the same games."""

import csv
import io

from scorekeeper.store.cookie_secret import cookie_secret
from tests.clients import Club, InProcess
from tests.formats.files import by_name, counts, send
from tests.history import add_eventful_games
from tests.table import HOSTILE_NAMES, NAMES, G

GAMES = 60


def as_played(club):
    """The finished games as the API shows them, less what a score sheet does not hold."""
    return [
        (
            [game[field] for field in ("played_at", "rules", "rounds", "winner")],
            [
                (player["name"], player["guest"], player["total"], player["place"])
                for player in game["players"]
            ],
        )
        for game in club.ok("GET", f"/games?limit={GAMES}")["games"]
        if game["status"] == "finished"
    ]


def test_an_archive_loses_nothing(app, store):
    club = Club(InProcess(app), name="Sharks", timezone="Asia/Kolkata")
    add_eventful_games(store, club.id, 0, GAMES)
    archive, other = club.ok("GET", "/export.json"), Club(InProcess(app))
    kinds = {e["kind"] for g in archive["games"] for change in g["log"] for e in change["entries"]}
    assert len(kinds) >= 12
    assert any(player.get("guest") for player in archive["players"])
    assert counts(send(other, archive, key=other.owner_key)) == (GAMES, 0)
    assert by_name(other.ok("GET", "/export.json")) == by_name(archive)
    assert other.call("GET", "/export.csv").data == club.call("GET", "/export.csv").data
    assert counts(send(other, archive)) == (0, GAMES)
    assert counts(send(club, other.ok("GET", "/export.json"))) == (0, GAMES)


def test_a_sheet_keeps_every_finished_game(app, store, club):
    add_eventful_games(store, club.id, 0, GAMES)
    sheet, other = club.call("GET", "/export.csv").data, Club(InProcess(app))
    assert all(
        word in sheet for word in (b",table,", b",as-played,", b"JOKER", b"went-home", b",true\r")
    )
    played = as_played(club)
    assert {len(players) for _, players in played} == set(range(2, 9))
    assert counts(send(other, sheet)) == (len(played), 0)
    assert as_played(other) == played
    assert other.call("GET", "/export.csv").data == sheet
    assert counts(send(other, sheet)) == counts(send(club, sheet)) == (0, len(played))


def test_imported_rows_are_those_of_a_game_played_here(app, store, club):
    add_eventful_games(store, club.id, 0, 20)
    other = Club(InProcess(app))
    send(other, club.ok("GET", "/export.json"))
    sql = """
        SELECT coalesce(origin, games.id), status, name, name_key, game_played_at = played_at,
               game_serial = serial, seat, place, total, best_hand, "escape", comeback
        FROM games JOIN seats ON game_id = games.id JOIN players ON players.id = player_id
        LEFT JOIN results USING (game_id, seat) WHERE games.club_id = ? ORDER BY serial, seat
    """
    with store.read() as db:
        assert db.execute(sql, [other.id]).fetchall() == db.execute(sql, [club.id]).fetchall()


def exported_rows(club):
    data = club.call("GET", "/export.csv").data
    assert data.startswith(b"\xef\xbb\xbfgame,played_at,deal,jokers,ties,round,seat,player,cards,")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_the_sheet_has_ann_first_and_dee_last(club):
    club.play(G)
    club.play("2 3 4")
    club.ok("PATCH", f"/games/{club.play(G)['id']}", {"abandoned": True})
    rows = exported_rows(club)
    assert len(rows) == 9
    assert {row["player"]: (row["total"], row["eaten"], row["place"]) for row in rows} == {
        "Ann": ("39", "", "1"),
        "Bob": ("53", "highest", "2"),
        "Cy": ("49", "highest", "3"),
        "Dee": ("30", "highest", "4"),
    }


def test_names_stay_text_beside_the_right_score(club):
    hands = ["2 3 4", "5 6 7", "8 9 10", "J Q K", "A A A"]
    club.play("/".join("|".join(hands[:left]) for left in (5, 4, 3, 2)), HOSTILE_NAMES)
    assert [(row["player"], row["points"]) for row in exported_rows(club)[:5]] == [
        ('Lee, "Jr"', "9"),
        ("'=1+1", "18"),
        ("<b>Al</b>", "27"),
        ("سارة", "36"),
        ("Бабушка 🦈", "45"),
    ]


def test_no_export_holds_a_secret(club, store):
    club.play(G)
    for path in ("/export.csv", "/export.json"):
        text = club.call("GET", path, key=club.owner_key).text
        assert "Ann" in text
        assert not any(
            secret in text for secret in (club.key, club.owner_key, cookie_secret(store))
        )


def test_a_sheet_keeps_a_game_whose_last_leaver_had_laid_before_the_winner(app, club):
    game = club.play("2 3 4", NAMES[:3])
    club.ok("PATCH", f"/games/{game['id']}", {"left": [2, 1]})
    other = Club(InProcess(app))
    assert counts(send(other, club.call("GET", "/export.csv").data)) == (1, 0)
    assert as_played(other) == as_played(club)
