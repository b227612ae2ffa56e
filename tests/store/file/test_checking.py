import pytest

from scorekeeper import cli
from scorekeeper.store.file import opening
from tests.store.file.folders import contents, filled, sql

FIRST = "(SELECT id FROM games WHERE serial = 1)"


def in_the_log(old, new):
    return (
        f"UPDATE journal SET entries = replace(entries, '{old}', '{new}') WHERE game_id = {FIRST}"
    )


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (f"UPDATE results SET total = 1 WHERE game_id = {FIRST}", "stored results"),
        (f"DELETE FROM results WHERE game_id = {FIRST} AND seat = 2", "stored results"),
        ("UPDATE games SET status = 'playing' WHERE serial = 1", "by its log it is finished"),
        ("UPDATE games SET played_at = '2001-01-01T00:00:00Z'", "another date"),
        ("DELETE FROM players WHERE name = 'Bob'", "seats points at a row of players"),
        (f"DELETE FROM seats WHERE game_id = {FIRST}", "no players"),
        (f"DELETE FROM journal WHERE game_id = {FIRST}", "Game "),
        (f"DELETE FROM journal WHERE game_id = {FIRST} AND version = 3", "does not fit"),
        ("UPDATE journal SET version = 99 WHERE version = 10", "Game "),
        (in_the_log('"points":30', '"points":3'), "does not follow"),
        (in_the_log("3H 5H 6H", "3S 5H 6H"), "3S"),
        (in_the_log("{", "("), "cannot be read"),
        (in_the_log("KC", "ZZ"), "cannot be read"),
    ],
)
def test_check_finds_what_does_not_follow_from_the_logs(tmp_path, capsys, damage, said):
    sql(opening.prepare(filled(tmp_path).parent), damage)
    before = contents(tmp_path)
    with pytest.raises(SystemExit, match="faults found"):
        cli.main(["check", "--data-dir", str(tmp_path)])
    assert said in capsys.readouterr().err
    assert contents(tmp_path) == before
