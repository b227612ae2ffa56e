"""Unicode is read exactly. Any other file does not say how it is encoded."""

import pytest

from scorekeeper import cli
from scorekeeper.formats.decoding import SAMPLE_BYTES, encoding_question, find_encoding
from tests.clients import body, refusal
from tests.formats.files import as_csv, places, rows_of, send, warnings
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
    offered = encoding_question(sheet(encoding, names)).choices
    assert next(iter(offered)) == find_encoding(sheet(encoding, names))
    assert ", ".join(names) in offered.values()


@pytest.mark.parametrize("encoding", UNICODE)
def test_unicode_raises_no_question(encoding):
    assert encoding_question(sheet(encoding)) is None


def test_latin_ranks_with_cyrillic_suits_are_read_in_the_named_encoding():
    data = "Game No,round,player,cards\n7,1,Ян,Kч Qп 4\n7,1,Bob,Jб 6 7\n".encode("cp1251")
    assert places(data, "cp1251").splitlines()[1:] == ["7,1,Bob,24", "7,2,Ян,29"]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Łukasz", "Paweł", "Małgorzata"]),
        ("cp1250", ["Jiří", "Zdeněk", "Šťastný"]),
        ("cp1253", ["Νίκος", "Άννα", "Ελένη"]),
        ("mac-roman", ["Jürgen", "Käthe", "Jörg"]),
    ],
)
def test_a_program_is_asked_and_told_the_likeliest_names(club, encoding, names):
    file = as_csv(rows_of("2 3 4 | 5 6 7 | 8 9 10 / 2 3 5 | 6 7 K", names)).encode(encoding)
    response = send(club, file)
    assert refusal(response) == (409, "needs_answer")
    (question,) = body(response)["questions"]
    assert question["about"] == "encoding"
    assert all(word in question["detail"] for word in (encoding, *names))
    assert body(send(club, file, "?dry_run"))["questions"] == [question]
    assert club.ok("GET", "/export.json")["players"] == []
    assert body(send(club, file, f"?encoding={encoding}"))["new_players"] == names


def test_a_file_that_the_guess_cannot_read_is_a_question_too(club):
    file = sheet("cp1251", ["Ян", "Bob"]).replace(b"2 3 4", "Kч Qп 4".encode("cp1251"))
    assert refusal(send(club, file)) == (409, "needs_answer")
    assert body(send(club, file, "?encoding=cp1251"))["added"] == 1


@pytest.mark.parametrize(
    ("saved_in", "charset", "status"),
    [("cp1254", "windows-1254", 200), ("utf-8", "iso-8859-1", 200), ("cp1254", "utf-8", 409)],
)
def test_a_charset_answers_the_question_and_never_garbles_unicode(club, saved_in, charset, status):
    headers = {"Content-Type": f"text/csv; charset={charset}"}
    response = club.call("POST", "/import", data=sheet(saved_in), headers=headers)
    assert response.status_code == status
    assert status == 409 or body(response)["new_players"] == ["Gökçe", "Işıl"]


def test_an_encoding_that_is_none_or_does_not_fit_is_refused(club):
    for name in ("klingon", "hex", "rot13", "unicode_escape", "utf-16", "%00", "ascii"):
        assert refusal(send(club, sheet("cp1254"), f"?encoding={name}")) == (422, "invalid"), name


def test_score_says_when_it_has_guessed(tmp_path, capsys):
    (tmp_path / "games.csv").write_bytes(sheet("cp1254"))
    cli.main(["score", str(tmp_path / "games.csv")])
    assert "encoding" in capsys.readouterr().err
    cli.main(["score", "--encoding", "windows-1254", str(tmp_path / "games.csv")])
    assert capsys.readouterr() == ("game,place,player,total\n1,1,Gökçe,9\n1,2,Işıl,18\n", "")


def test_score_prints_what_an_import_would_ask():
    rows = [
        *rows_of(G, game=1, date="03/04/2025"),
        *rows_of(G, game=2, date="03/04/2025"),
        *rows_of("2 3 4 | 5 6 7", ["Ann.", "Bob"], game=3, date="03/04/2025"),
    ]
    order, twice, name = warnings(as_csv(rows))
    assert "day or the month" in order and "same cards" in twice
    assert name == "Is Ann. the same person as Ann?"
