"""A file that is not Unicode does not say how it is encoded."""

import pytest

from scorekeeper import cli
from scorekeeper.formats.decoding import readings
from tests.clients import body, refusal
from tests.formats.files import as_csv, rows_of, send

NAMES = {
    "mac_roman": ["Chloé", "Björn"],
    "cp1254": ["Gökçe", "Işıl"],
    "cp1253": ["Μαρία", "Γιώργος"],
    "gb18030": ["刘洋", "陈静"],
    "cp1250": ["Łukasz", "Jiří"],
}


def sheet(encoding):
    return as_csv(rows_of("2 3 4 | 5 6 7", NAMES[encoding])).encode(encoding)


@pytest.mark.parametrize("encoding", NAMES)
def test_the_right_reading_is_among_those_offered(encoding):
    assert ", ".join(NAMES[encoding]) in [each.words for each in readings(sheet(encoding))]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_unicode_has_no_other_readings(encoding):
    assert readings(as_csv(rows_of("2 3 4 | 5 6 7", NAMES["cp1253"])).encode(encoding)) == []


@pytest.mark.parametrize("encoding", NAMES)
def test_a_program_is_told_of_the_guess_and_can_name_the_encoding(club, encoding):
    guessed = body(send(club, sheet(encoding), "?dry_run"))
    assert guessed["warnings"][0].startswith("The encoding is a guess: Windows-125")
    told = body(send(club, sheet(encoding), f"?encoding={encoding}"))
    assert told["new_players"] == NAMES[encoding]
    assert "encoding" not in " ".join(told["warnings"])


@pytest.mark.parametrize(
    "name", ["klingon", "hex", "rot13", "unicode_escape", "utf-16", "%00", "ascii"]
)
def test_an_encoding_that_is_none_or_does_not_fit_is_refused(club, name):
    assert refusal(send(club, sheet("cp1254"), f"?encoding={name}")) == (422, "invalid")


def test_score_says_when_it_has_guessed(tmp_path, capsys):
    (tmp_path / "games.csv").write_bytes(sheet("cp1254"))
    cli.main(["score", str(tmp_path / "games.csv")])
    assert "encoding" in capsys.readouterr().err
    cli.main(["score", "--encoding", "windows-1254", str(tmp_path / "games.csv")])
    assert capsys.readouterr() == ("game,place,player,total\n1,1,Gökçe,9\n1,2,Işıl,18\n", "")
