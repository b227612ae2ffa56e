import os
import tomllib

import pytest

from scorekeeper import cli
from tests.clients import Club, InProcess
from tests.server import ROOT, scorekeeper
from tests.table import G

SHEET = "round,player,cards\n1,Ann,2S 3S 4S\n1,Борис,8C 9C KC\n"
CP1252 = os.environ | {"PYTHONIOENCODING": "cp1252"}


def test_clubs_gives_links_that_work_and_the_last_to_play_first(app, store, capsys):
    played, idle = Club(InProcess(app), name="Friday sharks"), Club(InProcess(app))
    played.play(G)
    where = ["--data-dir", str(store.path.parent)]
    cli.main([*where, "clubs", "--public-url", "https://cards.test"])
    assert capsys.readouterr().out.splitlines() == [
        "Friday sharks (Ann, Bob, Cy, Dee)",
        f"  Invite: https://cards.test/join/{played.key}",
        f"  Owner:  https://cards.test/join/{played.owner_key}",
        "A club with no name (no players yet)",
        f"  Invite: https://cards.test/join/{idle.key}",
        f"  Owner:  https://cards.test/join/{idle.owner_key}",
    ]


@pytest.mark.slow
def test_no_name_commands_or_crashes_the_terminal(club, store):
    club.play(players=["Бабушка 🦈", "Zoë"])
    with store.write() as db:
        db.execute("UPDATE clubs SET name = ?", ["\x1b[2J\u202eA\nB"])
    done = scorekeeper("clubs", "--data-dir", store.path.parent, env=CP1252, encoding="cp1252")
    assert done.stdout.splitlines()[0] == "?[2J?A?B (Zoë, ??????? ?)"


@pytest.mark.parametrize("command", [["clubs"], ["check"], ["backup", "games.db"]])
def test_a_folder_with_no_database_is_named_and_not_made(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit, match=r"no database in .*mistyped"):
        cli.main([*command, "--data-dir", "mistyped"])
    assert list(tmp_path.iterdir()) == []


@pytest.mark.slow
def test_score_prints_utf_8_whatever_the_locale(tmp_path):
    (tmp_path / "sheet.csv").write_text(SHEET, encoding="utf-8")
    done = scorekeeper("score", tmp_path / "sheet.csv", env=CP1252)
    assert done.stdout == "game,place,player,total\n1,1,Ann,9\n1,2,Борис,30\n"


def test_score_names_the_row_and_the_cause_of_a_bad_sheet(tmp_path, capsys):
    (tmp_path / "sheet.csv").write_text(SHEET.replace("KC", "ZZ"), encoding="utf-8")
    with pytest.raises(SystemExit, match=r"(?i)row 3.*ZZ"):
        cli.main(["score", str(tmp_path / "sheet.csv")])
    assert capsys.readouterr().out == ""


def test_score_names_a_file_that_is_not_there(tmp_path):
    with pytest.raises(SystemExit, match=r"Cannot read .*gone\.csv"):
        cli.main(["score", str(tmp_path / "gone.csv")])


def test_version(capsys):
    release = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    with pytest.raises(SystemExit, match="0"):
        cli.main(["--version"])
    assert capsys.readouterr().out == f"scorekeeper {release}\n"
