"""Version 1 of each file opens whole, and an archive is trusted in nothing."""

import json

import pytest

from scorekeeper.formats import limits
from tests.clients import body
from tests.formats.files import FORMAT_1, by_name, counts, send, without_faces

ARCHIVE = (FORMAT_1 / "archive.json").read_text("utf-8")
FINISHED = [
    ("2026-03-06T19:13:03Z", [("Ann", 39, 1), ("Bob", 53, 2), ("Cy", 49, 3), ("Dee", 30, 4)]),
    ("2026-03-06T19:15:02Z", [("Ann", 39, 1), ("Bob", 53, 2), ("Cy", 73, 3), ("Dee", 30, 4)]),
    ("2026-03-06T19:17:01Z", [('Lee, "Jr"', 30, 3), ("=1+1", 36, 1), ("<b>Al</b>", 45, 2)]),
    ("2026-03-06T19:18:25Z", [("سارة", 30, 1), ("Бабушка 🦈", 30, 2)]),
]


def oldest_first(club):
    return club.ok("GET", "/games")["games"][::-1]


def summary(game):
    return game["played_at"], [(p["name"], p["total"], p["place"]) for p in game["players"]]


def test_a_version_1_archive_opens_whole(club):
    assert counts(send(club, ARCHIVE, key=club.owner_key)) == (6, 0)
    *finished, abandoned, running = oldest_first(club)
    assert list(map(summary, finished)) == FINISHED
    assert (abandoned["status"], running["status"]) == ("abandoned", "playing")
    exported, released = without_faces(club.ok("GET", "/export.json")), by_name(json.loads(ARCHIVE))
    assert [exported[key] == released[key] for key in ("club", "players", "games")] == [True] * 3
    assert club.call("POST", f"/games/{finished[0]['id']}/rematch").json["id"] == finished[1]["id"]
    assert club.go_on(running, "5 6 7")["waiting_for"] == [3, 4, 5]


def test_a_version_2_archive_opens_whole(club):
    saved = (FORMAT_1.with_name("format_2") / "archive.json").read_text("utf-8")
    assert counts(send(club, saved)) == (1, 0)
    (game,) = oldest_first(club)
    assert (game["left"], game["played_at"]) == ([1], "2026-03-06T19:00:00Z")
    assert [(each["name"], each["guest"], each["place"]) for each in game["players"]] == [
        ("Ann", False, 2),
        ("Eve", False, 1),
        ("Former player 1", False, 3),
        ("Player 4", True, 4),
    ]
    exported, fixture = without_faces(club.ok("GET", "/export.json")), by_name(json.loads(saved))
    assert [exported[key] == fixture[key] for key in ("players", "games")] == [True] * 2
    assert club.ok("GET", "/nights/2026-03-06")["target"] == 3


def test_a_version_3_archive_opens_whole(club):
    saved = (FORMAT_1.with_name("format_3") / "archive.json").read_text("utf-8")
    assert counts(send(club, saved)) == (2, 0)
    assert [game["undated"] for game in oldest_first(club)] == [False, True]
    assert [night["date"] for night in club.ok("GET", "/nights")["nights"]] == ["2026-03-06"]
    exported, fixture = without_faces(club.ok("GET", "/export.json")), by_name(json.loads(saved))
    assert [exported[key] == fixture[key] for key in ("players", "games")] == [True] * 2


def test_a_version_4_archive_opens_whole(club):
    saved = (FORMAT_1.with_name("format_4") / "archive.json").read_text("utf-8")
    assert counts(send(club, saved)) == (1, 0)
    exported, fixture = by_name(club.ok("GET", "/export.json")), by_name(json.loads(saved))
    assert [exported[key] == fixture[key] for key in ("players", "games")] == [True] * 2
    assert (exported["players"][1]["creature"], exported["players"][1]["colour"]) == ("🐧", 8)


def test_a_version_1_sheet_opens_whole(club):
    sheet = (FORMAT_1 / "sheet.csv").read_bytes()
    assert counts(send(club, sheet)) == (4, 0)
    assert list(map(summary, oldest_first(club))) == FINISHED
    exported = club.call("GET", "/export.csv").data.splitlines()
    for line, released in zip(exported, sheet.splitlines(), strict=True):
        assert line.startswith(released + b",")


@pytest.mark.parametrize(
    "saved",
    [
        json.dumps(json.loads(ARCHIVE), sort_keys=True, indent=4),
        ARCHIVE.replace("\n", "\r\n").encode("utf-16"),
        ARCHIVE.replace("19:13:03Z", "20:13:03.000+01:00").encode("utf-8-sig"),
        ARCHIVE.replace("},\n", "}," + " " * 700_000),
    ],
    ids=["sorted keys", "UTF-16", "an offset", "wide gaps"],
)
def test_an_archive_that_a_tool_wrote_again(club, saved):
    assert counts(send(club, saved)) == (6, 0)
    assert by_name(club.ok("GET", "/export.json"))["games"] == by_name(json.loads(ARCHIVE))["games"]


def swap(old, new):
    assert old in ARCHIVE
    return ARCHIVE.replace(old, new, 1)


def test_a_version_1_game_may_have_no_dealer(club):
    saved = swap('"dealer":1', '"dealer":null')
    assert counts(send(club, saved)) == (6, 0)
    assert by_name(club.ok("GET", "/export.json"))["games"] == by_name(json.loads(saved))["games"]


FIRST, SECOND, THIRD = (game["id"] for game in json.loads(ARCHIVE)["games"][:3])
DAMAGED = {
    "from a newer release": swap('"version":1', '"seasons":[],"version":99'),
    "not an archive": '{"players": ["Ann"]}',
    "cut short or damaged at line 21": ARCHIVE[:-20],
    "damaged at line 22": ARCHIVE + ARCHIVE,
    "damaged at line 1": swap('"version":1', '"version":1,"version":1'),
    "damaged at line 16": swap('"points":9', '"points":' + "9" * 5000),
    "damaged at line 8": swap('"Cy"', '"\\udc00"'),
    "nested more deeply": swap('"rematch":null', '"rematch":' + "[" * 100_000),
    "too long for an archive": swap('"rematch":null', f'"rematch":[{"[]," * 800_000}[]]'),
    "One game or value": swap('"Bob"', '"' + "b" * 2_000_000),
    "holds just format": swap('"version":1', '"version":1,"key":"x"'),
    "games 1: log.1.entries.0.hand.points": swap('"points":9', '"points":"9"'),
    "games 1: log.0.entries.0.started.extra": swap('"dealer":1', '"dealer":1,"extra":1'),
    "games 1: log.0.phone": swap('"phone":null', f'"phone":{2**62}'),
    "games 1: Change 2": swap('"points":9', '"points":1'),
    "games 2: The result of round 1": swap('"as-played"', '"highest"'),
    "games 1: 2S is already out": swap("2H 6S 7S", "2S 6S 7S"),
    "“1S” is not a known": swap("2S 3S 4S", "1S 3S 4S"),
    "“nobody” is not a known": swap('"by":null', '"by":"nobody"'),
    "between 1900 and 2199": swap("2026-03-06T19:13:03Z", "0001-01-01T00:00:00+01:00"),
    "not a time zone": swap("America/New_York", "../../etc"),
    "“ann” is in the archive twice": swap('"Bob"', '"ann"'),
    "players 4: The name": swap('"Bob"', '"\\u001b[2J"'),
    "damaged at line 7": swap('"Bob"', '"\\ud800"'),
    f"games 3: “{FIRST}” is in the archive twice": swap(THIRD, FIRST),
    f"“{SECOND}” is in the archive twice": swap('"rematch":null', f'"rematch":"{SECOND}"'),
    "“Bob” is neither a guest": swap('"Bob"', '"Bob","guest":true,"night":"2026-03-06"'),
    "“Player 4” is neither": swap('"Bob"', '"Player 4","guest":true,"night":"2026-13-06"'),
    "in a circle": swap('"rematch":null', f'"rematch":"{FIRST}"'),
}


def test_a_bad_archive_is_refused_whole(club, subtests):
    for said, damaged in DAMAGED.items():
        with subtests.test(said):
            response = send(club, damaged)
            assert response.status_code == 422
            assert said in body(response)["detail"]
            left = club.ok("GET", "/export.json")
            assert left["games"] == left["players"] == []


def test_brackets_are_counted_before_anything_is_parsed(club):
    assert send(club, '{"games":[[' + "[]," * 3_100_000).status_code == 413


@pytest.mark.parametrize("name", ["archive.json", "sheet.csv"])
@pytest.mark.parametrize("limit", ["MOST_GAMES", "MOST_PLAYERS", "MOST_HANDS", "LARGEST_FILE"])
def test_a_file_past_a_limit_is_too_large(club, monkeypatch, name, limit):
    monkeypatch.setattr(limits, limit, 3)
    response = send(club, (FORMAT_1 / name).read_bytes())
    assert (response.status_code, body(response)["code"]) == (413, "too_large")
