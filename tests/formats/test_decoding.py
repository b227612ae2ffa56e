"""Unicode is read exactly. Any other file does not say how it is encoded."""

import pytest

from scorekeeper import cli
from scorekeeper.formats.decoding import SAMPLE_BYTES, find_encoding, readings
from tests.clients import body, refusal
from tests.formats.files import as_csv, places, rows_of, send
from tests.table import G

GUESSED = [
    ("cp1252", ["José", "Jääskeläinen"]),
    ("cp1252", ["Þórður", "Zoë à Paris"]),
    ("cp1251", ["Борис", "Лёв"]),
    ("cp1251", ["Ann", "Пётр"]),
    ("cp1251", ["Аня", "Бoб iPhoneом"]),
    ("mac-roman", ["Chloé", "Björn"]),
    ("cp1254", ["Gökçe", "Işıl"]),
    ("cp1253", ["Μαρία", "Γιώργος"]),
    ("cp1250", ["Łukasz", "Jiří"]),
]
# Too few letters for a detector to tell.
ONLY_OFFERED = [
    ("cp1252", ["O’Neil", "Šime"]),
    ("cp1251", ["Я", "Ян"]),
    ("gb18030", ["刘洋", "陈静"]),
]
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


def sheet(encoding, names=("Gökçe", "Işıl")):
    return as_csv(rows_of("2 3 4 | 5 6 7", names), lineterminator="\r\n").encode(encoding)


@pytest.mark.parametrize(
    ("encoding", "names"), [*((each, ["Zoë", "Борис"]) for each in UNICODE), *GUESSED]
)
def test_names_survive_each_encoding(encoding, names):
    scored = places(sheet(encoding, names))
    assert scored.splitlines()[1:] == [f"1,1,{names[0]},9", f"1,2,{names[1]},18"]


def test_the_guess_goes_by_the_names_and_not_by_the_cards_or_the_top_of_the_file():
    game = as_csv(rows_of(G, ["Jürgen", "Käthe", "Cy", "Dee"])).encode("cp1252")
    assert find_encoding(b"\n" * 3 * SAMPLE_BYTES + game) == "cp1252"


@pytest.mark.parametrize(("encoding", "names"), ONLY_OFFERED)
def test_the_right_reading_is_among_those_offered(encoding, names):
    offered = readings(sheet(encoding, names))
    assert offered[0].encoding == find_encoding(sheet(encoding, names))
    assert ", ".join(names) in [each.words for each in offered]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_unicode_has_no_other_readings(encoding):
    assert readings(sheet(encoding)) == []


def test_latin_ranks_with_cyrillic_suits_are_read_in_the_named_encoding():
    data = "Game No,round,player,cards\n7,1,Ян,Kч Qп 4\n7,1,Bob,Jб 6 7\n".encode("cp1251")
    assert places(data, "cp1251").splitlines()[1:] == ["7,1,Bob,24", "7,2,Ян,29"]


def test_a_program_is_told_of_the_guess_and_can_name_the_encoding(club):
    names = ["O’Neil", "Šime"]
    guessed = body(send(club, sheet("cp1252", names), "?dry_run"))
    assert guessed["warnings"][0].startswith("The encoding is a guess: ")
    told = body(send(club, sheet("cp1252", names), "?encoding=windows-1252"))
    assert told["new_players"] == names
    assert "encoding" not in " ".join(told["warnings"])


def test_an_encoding_that_is_none_or_does_not_fit_is_refused(club):
    for name in ("klingon", "hex", "rot13", "unicode_escape", "utf-16", "%00", "ascii"):
        assert refusal(send(club, sheet("cp1254"), f"?encoding={name}")) == (422, "invalid"), name


def test_score_says_when_it_has_guessed(tmp_path, capsys):
    (tmp_path / "games.csv").write_bytes(sheet("cp1254"))
    cli.main(["score", str(tmp_path / "games.csv")])
    assert "encoding" in capsys.readouterr().err
    cli.main(["score", "--encoding", "windows-1254", str(tmp_path / "games.csv")])
    assert capsys.readouterr() == ("game,place,player,total\n1,1,Gökçe,9\n1,2,Işıl,18\n", "")
