"""Every format's database still opens whole. The fixtures are never rewritten.

With a new migration, add tests/fixtures/NAME/scorekeeper.db: a copy of the last one, opened by the
new code and given whatever the format adds.
"""

import shutil

import pytest

from scorekeeper import cli
from scorekeeper.app import create_app
from scorekeeper.game.faces import COLOURS, CREATURES
from scorekeeper.settings import Settings
from scorekeeper.store.file import files, opening
from tests.clients import InProcess, Phone, body
from tests.store.file.folders import FIXTURES, filled, sql

KEY = {"Authorization": "Bearer fixture-invite"}
# In the order played: the status, then each seat's name, total and place.
GAMES = [
    ("finished", "Ann 39 1, Bob 53 2, Cy 49 3, Dee 30 4"),
    # Corrected: so that the win moves, kept as played, replayed, and a hand taken back.
    ("finished", "Ann 69 2, Bob 53 1, Cy 49 3, Dee 30 4"),
    ("finished", "Ann 39 1, Bob 53 2, Cy 73 3, Dee 30 4"),
    ("playing", "Ann 9 None, Bob 14 None, Cy 40 4, Dee 30 None"),
    ("playing", "Ann 39 None, Bob 34 None, Cy 49 3, Dee 30 4"),
    # A tie that is open, and one that the table settled.
    ("tied", "Ann 9 None, Bob 14 None, Cy 30 None, Dee 30 None"),
    ("finished", "Ann 30 2, Борис 30 1"),
    # Jokers were turned on, and it was abandoned, resumed and abandoned again.
    ("abandoned", "Ann 18 4, Bob 12 None, Cy 17 None, Dee 9 None"),
]
WINS = {"Ann": 2, "Bob": 1, "Cy": 0, "Dee": 0, "Борис": 1}


def schema(path):
    # How sqlite-utils spells its own table is its own affair.
    ours = "tbl_name != '_sqlite_migrations'"
    return sql(path, f"SELECT name, sql FROM sqlite_master WHERE {ours} ORDER BY name")


def test_every_migration_has_its_fixture(tmp_path):
    found = {path.parent.name for path in FIXTURES.glob("*/scorekeeper.db")}
    assert found == set(files.formats())
    for count, version in enumerate(files.formats(), 1):
        applied = sql(filled(tmp_path, version), "SELECT name FROM _sqlite_migrations ORDER BY id")
        assert [name for (name,) in applied] == files.formats()[:count]


@pytest.mark.parametrize("version", files.formats())
def test_an_old_database_ends_up_with_the_schema_of_a_new_one(tmp_path, version):
    old = opening.prepare(filled(tmp_path / "old", version).parent)
    assert schema(old) == schema(opening.prepare(tmp_path / "new"))


@pytest.mark.parametrize("version", files.formats())
def test_an_old_database_opens_with_the_same_results(tmp_path, capsys, version):
    app = create_app(Settings(filled(tmp_path, version).parent))
    api = InProcess(app)

    def get(path):
        return body(api.request("GET", f"/api{path}", headers=KEY))

    games = [get(f"/games/{game['id']}") for game in reversed(get("/games")["games"])]
    wins = {player["name"]: player["wins"] for player in get("/standings")["players"]}
    app.extensions["site"].store.close()

    seats = "{name} {total} {place}".format_map
    assert [(game["status"], ", ".join(map(seats, game["players"]))) for game in games] == GAMES
    assert wins == WINS
    cli.main(["check", "--data-dir", str(tmp_path)])
    assert f"is sound. Games checked: {len(GAMES)}." in capsys.readouterr().out


@pytest.mark.parametrize("version", ["format_1", "format_9"])
def test_an_old_club_s_players_and_guests_are_given_faces_of_their_own(tmp_path, version):
    path = opening.prepare(filled(tmp_path, version).parent)
    faces = sql(path, "SELECT creature, colour FROM players WHERE NOT retired")
    creatures, colours = zip(*faces, strict=True)
    assert len(set(creatures) & set(CREATURES)) == len(set(colours) & set(COLOURS)) == len(colours)


def test_what_a_crash_left_in_hidden_clubs_is_deleted_and_nothing_else(tmp_path, capsys):
    """Version 1.1 was stopped in an import, in taking one back and in deleting a club."""
    path = shutil.copyfile(FIXTURES / "format_4/interrupted.db", tmp_path / files.DATABASE)
    names = [b"Half Imported", b"Taken Back", b"Deleted One"]
    assert all(name in path.read_bytes() for name in names)

    opening.prepare(tmp_path)
    assert not any(name in path.read_bytes() for name in names)
    assert sql(path, "SELECT name FROM clubs ORDER BY 1") == [
        ("Friday sharks",),
        ("Took one back",),
    ]
    # The second club keeps its earlier import of one game, and can still take that back.
    assert sql(path, "SELECT added FROM imports") == [(1,)]
    assert sql(path, "SELECT replaced FROM imported_games") == [(None,)]
    cli.main(["check", "--data-dir", str(tmp_path)])
    assert f"is sound. Games checked: {len(GAMES) + 1}." in capsys.readouterr().out


@pytest.mark.parametrize("is_corrected", [False, True])
def test_an_earlier_release_s_import_is_known_by_its_cards_and_can_be_taken_back(
    tmp_path, is_corrected
):
    path = shutil.copyfile(FIXTURES / "format_4/interrupted.db", tmp_path / files.DATABASE)
    ((game_id, import_id, key),) = sql(
        path,
        """
        SELECT game_id, imports.id, owner_key FROM imported_games
        JOIN imports ON serial = import_serial JOIN clubs ON clubs.id = club_id
        WHERE name = 'Took one back'
        """,
    )
    if is_corrected:
        entries = '[{"kind":"dated","old":"2020-01-01T12:00:00Z","new":"2020-01-02T12:00:00Z"}]'
        line = f"game_id, max(version) + 1, '2099-01-01T00:00:00Z', NULL, NULL, '{entries}'"
        sql(path, f"INSERT INTO journal SELECT {line} FROM journal WHERE game_id = '{game_id}'")
    app = create_app(Settings(tmp_path))

    def call(method, path, **options):
        headers = {"Authorization": f"Bearer {key}"}
        return InProcess(app).request(method, f"/api{path}", headers=headers, **options)

    on_paper = call("GET", "/export.csv").text.replace("game,", "notes,", 1)
    assert body(call("POST", "/import", data=on_paper))["skipped"] == 1
    assert body(call("DELETE", f"/imports/{import_id}"))["removed"] == (not is_corrected)
    app.extensions["site"].store.close()


@pytest.mark.usefixtures("evening")
def test_a_night_under_way_stands_as_it_was_shown(tmp_path):
    """Each club is named after how its night went in format 3. Formats 4 and 5 stored the same."""
    path = shutil.copyfile(FIXTURES / "format_3/nights.db", tmp_path / files.DATABASE)
    app = create_app(Settings(tmp_path))
    shown = {}
    for club_id, name, key in sql(path, "SELECT id, name, key FROM clubs"):
        club = body(Phone(app, key).get(f"/clubs/{club_id}/holdings"))["club"]
        together = [table["running"] for table in club["tables"] if table["together"]]
        shown[name] = (club["night"]["ended"], club["night"]["word"], *together)
    app.extensions["site"].store.close()
    assert shown == {
        "ended by word": (True, True),
        "ended by target": (True, None),
        "dealt on after the word": (False, None),
        "dealt on after the target": (False, False),
        "opened again": (False, False),
        "ended before any game": (True, True),
        "ended with a game dated tomorrow": (True, True),
        "several tables": (True, None, True, False),
    }
